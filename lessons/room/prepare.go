package room

import (
	"context"
	"fmt"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

// A step can have several set-ups, and the first steps' must not be pushed out by the later ones'.
const mostPrepared = keptSetups / 3

// Prepare works out what all learners will share, while they are still arriving: the set-ups,
// labs and model answers of the first steps. An exam shares none. A step that fails
// is left for whoever opens it to hear of, so the only error is a panic.
func (r *Room) Prepare(ctx context.Context) (err error) {
	if r.info.Exam {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	for _, s := range r.info.Steps[:min(len(r.info.Steps), mostPrepared)] {
		if ctx.Err() != nil || r.setups.Weight() > r.ledger.mostKept/2 {
			break
		}
		if _, step, err := r.options.Pack.Find(s.Place); err == nil {
			r.prepare(ctx, step)
		}
	}
	return nil
}

func (r *Room) prepare(ctx context.Context, step *pack.Step) {
	plan, err := step.Plan(r.info.Seed)
	if err != nil {
		return
	}
	ctx, done := r.admit(ctx, nil)
	defer done()
	grader := check.New(plan, r.setups)
	grader.Shared = &r.models
	_, _ = attempt.Resume(ctx, grader.Setup(), &attempt.Transcript{Header: tutor.Header(step, plan.Seed)}, nil)
	_, _ = grader.Model(ctx)
}
