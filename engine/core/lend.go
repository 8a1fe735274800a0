package core

import "context"

// Lender shares real memory between the engines of a process. It is told how
// many more bytes some work is about to take, and may make the work wait. It
// cannot refuse, so replies never depend on it.
type Lender func(bytes int64)

type lenderKey struct{}

// WithLender returns a context under which engines borrow what they grow by. A nil lender undoes that.
func WithLender(ctx context.Context, lend Lender) context.Context {
	return context.WithValue(ctx, lenderKey{}, lend)
}

// Borrow tells the context's lender, if it has one, of memory that is about to be taken.
func Borrow(ctx context.Context, bytes int64) {
	if lend, _ := ctx.Value(lenderKey{}).(Lender); lend != nil {
		lend(bytes)
	}
}

// loan is how far an engine may grow before it tells its lender again.
type loan struct {
	lend Lender
	upTo int64
}

const loanStep = 256 << 10

func (e *Engine) loanOf(ctx context.Context) loan {
	if lend, _ := ctx.Value(lenderKey{}).(Lender); lend != nil {
		return loan{lend, e.Footprint() + loanStep}
	}
	return loan{}
}

// borrow covers the data and what the running command has reserved.
func (e *Engine) borrow() {
	if e.loan.lend == nil {
		return
	}
	if need := e.Footprint() + e.reserved*realPerModelled; need > e.loan.upTo {
		e.loan.lend(need + loanStep - e.loan.upTo)
		e.loan.upTo = need + loanStep
	}
}
