package attempt

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// Retrace goes through all of a transcript as the learner did, with what they
// took back. The witness is shown an undo or a reset just before it happens,
// and any other event just after. It may be nil.
func Retrace(ctx context.Context, setup *Setup, transcript *Transcript, witness Witness) (*Runner, error) {
	s, err := retrace(ctx, setup, transcript.Events, witness)
	return s.runner, err
}

// restore replays what stands or, in an exam, everything, as what was taken back still costs.
func restore(ctx context.Context, setup *Setup, transcript *Transcript, witness Witness) (state, error) {
	if !setup.rules.Exam {
		return replay(ctx, setup, transcript.Standing(), witness)
	}
	s, err := retrace(ctx, setup, transcript.Events, witness)
	if err == nil {
		err = s.runLab(ctx)
	}
	return s, err
}

func retrace(ctx context.Context, setup *Setup, events []Event, witness Witness) (state, error) {
	s, err := replay(ctx, setup, nil, nil)
	for i := 0; i < len(events) && err == nil; i++ {
		e := events[i]
		Report(ctx, Progress{say("replaying"), int64(i), int64(len(events))})
		s.follow(ctx, e)
		if err = ctx.Err(); err == nil && witness != nil {
			err = witness(ctx, e, s.runner)
		}
		if before := s.runner; err == nil && (e.Kind == Undone || e.Kind == Reset) {
			Charge(ctx, int64(i))
			if s, err = replay(ctx, setup, (&Transcript{Events: events[:i+1]}).Standing(), nil); err == nil {
				s.runner.succeed(before)
			}
		}
	}
	return s, err
}

// follow applies and counts an event. Time passes in strides, between which the context can stop it.
func (s *state) follow(ctx context.Context, e Event) {
	const stride = int64(10 * time.Second / time.Millisecond)
	for ; e.Kind == Advanced && e.N > stride && ctx.Err() == nil; e.N -= stride {
		s.add(s.apply(ctx, Event{Kind: Advanced, N: stride}))
		Charge(ctx, commandCharge)
	}
	if Charge(ctx, eventCharge); ctx.Err() == nil {
		s.add(s.apply(ctx, e))
		s.count(e)
	}
}

// ErrOverspent is the cause that ends a context whose allowance has run out.
var ErrOverspent = errors.New("the allowance of steps has run out")

// Work that counts no steps is charged as about so many: an event, a command, an item filled, and a kilobyte cloned.
const (
	eventCharge   = 50
	commandCharge = 10
	fillCharge    = 5
	bytesPerClone = 1024
)

// Allowance bounds, in steps, all that is run under a context. Building a set-up is free.
type Allowance struct {
	limit int64
	spent atomic.Int64
	end   context.CancelCauseFunc
}

type allowanceKey struct{}

// WithAllowance returns a context that ends once so many steps have been taken under it.
func WithAllowance(ctx context.Context, steps int64) (context.Context, *Allowance) {
	a := &Allowance{limit: steps}
	ctx, a.end = context.WithCancelCause(ctx)
	return context.WithValue(ctx, allowanceKey{}, a), a
}

// Close ends the allowance's context, and returns how much was spent.
func (a *Allowance) Close() int64 {
	a.end(nil)
	return a.spent.Load()
}

// Charge takes steps from the context's allowance, if it has one.
func Charge(ctx context.Context, steps int64) {
	if a, ok := ctx.Value(allowanceKey{}).(*Allowance); ok && a.spent.Add(steps) > a.limit {
		a.end(ErrOverspent)
	}
}

func freeOfCharge(ctx context.Context) context.Context {
	return context.WithValue(ctx, allowanceKey{}, nil)
}
