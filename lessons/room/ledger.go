package room

import (
	"context"
	"sync"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/core"
	"kvtutor/lessons/attempt"
)

const (
	// slight memory is part of what a connection is allowed. It never waits, nor is it worth freeing.
	slight = 1 << 20
	// Work that has waited for memory this long is stopped.
	patience = 30 * time.Second
)

// resident is a session whose engine can be dropped.
type resident interface{ Rest(rested func()) bool }

// ledger keeps all engines, scratch ones too, and their replies inside the room's budget.
//
// An engine's own ceiling never changes, or a replay would give other replies.
// Instead, work borrows memory as it grows. When none is left, the engines that
// have been idle longest are dropped. If that is not enough, one piece of work
// goes on, in a reserve that is sure to be enough, and the others wait for it.
type ledger struct {
	setups   *attempt.Setups
	capacity int64 // without the connections' share and the reserve
	reserve  int64 // a learner's engine and a scratch one
	mostKept int64 // in set-ups

	mu        sync.Mutex
	residents map[resident]*account
	used      int64
	inReserve *debt
	freed     chan struct{} // closed when memory is given back
}

type account struct {
	weight int64
	used   time.Time
	busy   bool // it would not rest, and has not been heard from since
}

// debt is what one piece of work has borrowed.
type debt struct{ bytes int64 }

func newLedger(memory, each int64, setups *attempt.Setups) *ledger {
	return &ledger{
		setups: setups, capacity: memory - memory/4 - 2*each, reserve: 2 * each, mostKept: memory / 4,
		residents: map[resident]*account{}, freed: make(chan struct{}),
	}
}

// weigh records what a session holds between turns, and whether its learner has just used it.
func (l *ledger) weigh(who resident, weight int64, used bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.residents[who]
	if a == nil {
		a, used = new(account), true
		l.residents[who] = a
	}
	if used {
		a.used = time.Now()
	}
	l.change(weight - a.weight)
	if a.weight, a.busy = weight, false; weight < slight {
		l.change(-weight)
		delete(l.residents, who)
	}
}

func (l *ledger) change(bytes int64) {
	if l.used += bytes; bytes < 0 {
		close(l.freed)
		l.freed = make(chan struct{})
	}
}

// lend returns the context for a piece of a session's work, and what to call at the end.
func (l *ledger) lend(ctx context.Context, to resident) (context.Context, func()) {
	ctx, stop := context.WithCancel(ctx)
	d := new(debt)
	return core.WithLender(ctx, func(bytes int64) {
			if !l.borrow(ctx, to, d, bytes) {
				stop()
			}
		}), func() {
			stop()
			l.repay(d)
		}
}

// borrow reports false if the memory never came.
func (l *ledger) borrow(ctx context.Context, who resident, d *debt, bytes int64) bool {
	for giveUp := time.Now().Add(patience); ; {
		if l.grant(d, bytes, false) == nil {
			return true
		}
		if l.restOne(who, time.Now()) {
			continue
		}
		freed := l.grant(d, bytes, true)
		if freed == nil {
			return true
		}
		attempt.Report(ctx, attempt.Progress{What: text.M("room.waiting_for_memory")})
		select {
		case <-freed:
		case <-time.After(time.Until(giveUp)):
			return false
		case <-ctx.Done():
			return false
		}
	}
}

// grant adds to a debt if it can. If not, it returns what to wait on.
func (l *ledger) grant(d *debt, bytes int64, mayUseReserve bool) <-chan struct{} {
	kept := l.setups.Weight()
	l.mu.Lock()
	defer l.mu.Unlock()
	// Work may go through many scratch engines, but holds one at a time.
	bytes = min(bytes, l.reserve-d.bytes)
	switch {
	case bytes == 0 || d.bytes+bytes <= slight || l.used+kept+bytes <= l.capacity || l.inReserve == d:
	case mayUseReserve && l.inReserve == nil:
		l.inReserve = d
	default:
		return l.freed
	}
	d.bytes += bytes
	l.change(bytes)
	return nil
}

func (l *ledger) repay(d *debt) {
	l.setups.Shed(l.mostKept)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.inReserve == d {
		l.inReserve = nil
	}
	l.change(-d.bytes)
	d.bytes = 0
}

// restOne tries to drop the engine that has been idle longest, if since before
// some time. It reports false if there is none to try.
func (l *ledger) restOne(but resident, before time.Time) bool {
	l.mu.Lock()
	var idlest resident
	for who, a := range l.residents {
		if who != but && !a.busy && !a.used.After(before) {
			idlest, before = who, a.used
		}
	}
	if idlest != nil {
		l.residents[idlest].busy = true
	}
	l.mu.Unlock()
	if idlest != nil {
		idlest.Rest(func() { l.weigh(idlest, 0, false) })
	}
	return idlest != nil
}
