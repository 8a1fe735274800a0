package report

import (
	"context"
	"errors"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

// outcome is a result with what the flags need.
type outcome struct {
	Result
	claimed bool // a transcript says that it passed
	cut     bool // an attempt went past a limit
}

// replayer judges attempts one after another, and keeps its grader while the step and the seed stay the same.
type replayer struct {
	setups  *attempt.Setups
	options Options
	plan    *pack.Plan
	grader  *check.Grader
}

// errPassed ends a replay that has nothing more to show.
var errPassed = errors.New("passed")

// mark grades one learner's attempts at one step. In an exam the last one counts, and otherwise the first that passes.
func (r *replayer) mark(ctx context.Context, step *pack.Step, m *marking, o *outcome) error {
	transcripts := m.byStep[step.Place()]
	if step.Lesson.Exam {
		transcripts = transcripts[max(len(transcripts)-1, 0):]
	}
	for _, t := range transcripts {
		if o.Passed || m.endless(r.options) {
			break
		}
		o.claimed = o.claimed || slices.ContainsFunc(t.Events, func(e attempt.Event) bool { return e.Kind == attempt.Passed })
		if r.plan == nil || r.plan.Step != step || r.plan.Seed != t.Seed {
			plan, err := step.Plan(t.Seed)
			if err != nil {
				return err
			}
			r.plan, r.grader = plan, check.New(plan, r.setups)
		}
		if r.plan.Answer == "" { // a choice is judged without the data
			if _, err := r.grader.Setup().Data(ctx); err != nil {
				return text.Fail("report.bad_setup", "step", step.Place(), "why", text.Of(err))
			}
		}
		seen, err := r.judge(ctx, t, m, &o.Result)
		if ctx.Err() != nil {
			r.plan = nil
			return nil
		} else if err != nil {
			o.cut, seen = true, len(t.Events)
			m.cuts.Add(1)
			// In practice, a runaway line that was taken back costs nothing.
			if standing := (&attempt.Transcript{Header: t.Header, Events: t.Standing()}); !step.Lesson.Exam && !m.endless(r.options) && slices.ContainsFunc(t.Events, takesBack) {
				_, _ = r.judge(ctx, standing, m, &o.Result) // the attempt is flagged either way
			}
			r.plan = nil
		}
		o.count(t.Events[:seen])
	}
	return nil
}

func takesBack(e attempt.Event) bool { return e.Kind == attempt.Undone || e.Kind == attempt.Reset }

// judge replays one attempt within the limits, and returns how many events led to the verdict.
func (r *replayer) judge(ctx context.Context, t *attempt.Transcript, m *marking, result *Result) (seen int, err error) {
	ctx, stop := context.WithTimeout(ctx, attemptTime)
	defer stop()
	ctx, allowance := attempt.WithAllowance(ctx, r.options.AttemptSteps)
	defer func() { m.steps.Add(min(allowance.Close(), r.options.AttemptSteps)) }()
	// One learner's lines must not cost the others their grades.
	defer func() {
		if recover() != nil {
			err = errors.New("the replay broke down")
		}
	}()
	if r.plan.Kind.Asks() {
		return r.answers(ctx, t, result)
	}
	return r.lines(ctx, t, result)
}

func (r *replayer) answers(ctx context.Context, t *attempt.Transcript, result *Result) (seen int, err error) {
	for i, e := range t.Events {
		if e.Kind != attempt.Guessed {
			continue
		}
		guess, err := r.grader.Guess(ctx, e.Text)
		if err != nil {
			return i, err
		}
		result.take(check.Report{Passed: guess.Passed, Results: []check.Result{guess}}, r.plan)
		if guess.Passed || r.plan.Lesson.Exam {
			return i + 1, nil
		}
	}
	return len(t.Events), nil
}

// lines judges where the tutor had seen a pass, before anything is taken back,
// and at the end. If the step or the engine has changed since, it judges after every line.
func (r *replayer) lines(ctx context.Context, t *attempt.Transcript, result *Result) (seen int, err error) {
	setup, changed, unjudged := r.grader.Setup(), t.Header != tutor.Header(r.plan.Step, t.Seed), false
	var last check.Report
	judge := func(ctx context.Context, runner *attempt.Runner) error {
		if !unjudged {
			return nil
		}
		attempt.Charge(ctx, int64(len(runner.Records())*len(r.plan.Checks)))
		report, err := r.grader.Grade(ctx, runner)
		if err != nil {
			return err
		}
		last, unjudged = report, false
		if result.take(report, r.plan); report.Passed {
			return errPassed
		}
		return nil
	}
	runner, err := attempt.Retrace(ctx, setup, t, func(ctx context.Context, e attempt.Event, runner *attempt.Runner) error {
		seen++
		switch e.Kind {
		case attempt.Hinted, attempt.Solved, attempt.Guessed:
			return nil
		case attempt.Passed:
			return judge(ctx, runner)
		case attempt.Undone, attempt.Reset:
			err := judge(ctx, runner)
			unjudged = true
			return err
		}
		if unjudged = true; changed && e.Kind == attempt.Typed {
			return judge(ctx, runner)
		}
		return nil
	})
	if err == nil {
		err = judge(ctx, runner)
	}
	switch {
	case errors.Is(err, errPassed):
		return seen, nil
	case err != nil || !r.plan.Lesson.Exam:
		return seen, err
	}
	if runner, err = setup.Start(ctx); err != nil {
		return seen, err
	}
	untouched, err := r.grader.Grade(ctx, runner)
	if err == nil {
		result.Score = check.Credit(last, untouched)
	}
	return seen, err
}

func (r *Result) take(report check.Report, plan *pack.Plan) {
	r.Passed, r.unmet = report.Passed, map[text.Lang][]text.Message{}
	if r.Passed {
		r.Score = 1
	}
	if r.Passed || plan.Lesson.Exam {
		r.Cost = report.Cost
	}
	for _, result := range report.Results {
		if !result.Passed && !result.Open && !plan.Kind.Asks() {
			for _, lang := range []text.Lang{text.English, text.Japanese} {
				r.unmet[lang] = append(r.unmet[lang], result.NameIn(plan, lang))
			}
		}
	}
}

func (e *Effort) count(events []attempt.Event) {
	fresh := true
	for _, event := range events {
		switch event.Kind {
		case attempt.Hinted:
			e.Hints++
		case attempt.Solved:
			e.Solutions++
		case attempt.Guessed:
			e.Attempts, fresh = e.Attempts+1, false
		case attempt.Reset:
			fresh = true
		case attempt.Typed:
			if fresh {
				e.Attempts, fresh = e.Attempts+1, false
			}
		}
	}
}
