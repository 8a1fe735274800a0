package tutor

import (
	"context"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
)

// stage is the open step, and how the attempt stands in it.
type stage struct {
	plan   *pack.Plan
	grader *check.Grader
	verdict
	// model and solution are worked out when they are first to be shown.
	model    *check.Model
	solution []string
}

type verdict struct {
	// report stays as it was at a pass, so that the learner can go on playing.
	report check.Report
	passed bool
	asking bool // a prediction is still to be got right
}

// witness grades a replay at the point where it had passed.
func (st *stage) witness(ctx context.Context, e attempt.Event, r *attempt.Runner) (err error) {
	if e.Kind == attempt.Passed && st.plan.Kind.Practical() && !st.passed {
		st.report, err = st.grader.Grade(ctx, r)
		st.passed = st.report.Passed
	}
	return err
}

// judge brings the verdict up to date.
func (st *stage) judge(ctx context.Context, a *attempt.Attempt) error {
	tally := a.Tally()
	switch {
	case st.passed:
	case st.plan.Kind.Practical():
		report, err := st.grader.Grade(ctx, a.Runner())
		if err != nil {
			return err
		}
		st.report, st.passed = report, report.Passed
	case st.plan.Kind.Asks():
		result := st.grader.Unanswered()
		if n := len(tally.Guesses); n > 0 {
			var err error
			if result, err = st.grader.Guess(ctx, tally.Guesses[n-1]); err != nil {
				return err
			}
		}
		st.report.Results, st.asking = []check.Result{result}, !result.Passed
		st.passed = result.Passed && (tally.Scripted >= len(st.plan.Script) || st.plan.Kind == pack.Prediction && tally.Scripted > 0)
	default:
		st.passed = tally.Scripted >= len(st.plan.Script)
	}
	if !st.reveals(a) || st.model != nil {
		return nil
	}
	solution, err := st.grader.Solution(ctx)
	if err == nil {
		st.solution = solution
		st.model, err = st.grader.Model(ctx)
	}
	return err
}

// reveals reports whether the solution and the explanation are to be shown.
func (st *stage) reveals(a *attempt.Attempt) bool {
	_, toWatch := st.nextScripted(a)
	return !st.plan.Lesson.Exam && (st.passed && !toWatch || a.Transcript().SinceReset(attempt.Solved) > 0)
}

// chartsAtPass reports whether the step has a growth chart that would give its answer away.
func (st *stage) chartsAtPass() bool { return len(st.plan.Grow) > 0 && st.plan.Kind.Graded() }

// nextScripted returns the line of the script that Enter would run.
func (st *stage) nextScripted(a *attempt.Attempt) (pack.Line, bool) {
	if ran := a.Tally().Scripted; !st.asking && ran < len(st.plan.Script) {
		return st.plan.Script[ran], true
	}
	return pack.Line{}, false
}

// onTrack reports whether the learner's writes so far are the first lines of a right answer.
func (st *stage) onTrack(a *attempt.Attempt) bool {
	const longestAnswer = 50
	if st.passed || st.plan.Lesson.Exam || a.Tally().Lines > longestAnswer {
		return false
	}
	looks := func(l line.Line) bool { return l.IsBlank() || pack.Looks(l.Args) }
	var typed []line.Line
	for _, e := range a.Transcript().Standing() {
		if l, _ := line.Parse(e.Text); e.Kind == attempt.Typed && !looks(l) {
			typed = append(typed, l)
		}
	}
	// A longer answer than the model's may hold a mistake and its correction.
	most := len(slices.DeleteFunc(st.plan.Model().Lines(), looks))
	return len(typed) > 0 && len(typed) < most && slices.ContainsFunc(st.plan.Right, func(answer pack.Script) bool {
		acts := slices.DeleteFunc(answer.Lines(), looks)
		return len(acts) > len(typed) && slices.EqualFunc(acts[:len(typed)], typed, sameCommand)
	})
}

// judge updates the verdict, and reports whether it could.
func (s *Session) judge(ctx context.Context) bool {
	if s.stage == nil {
		return false
	}
	err := s.stage.judge(ctx, s.attempt)
	if s.recordPass(); err != nil && ctx.Err() == nil {
		s.refuse("", failure(err))
	}
	return err == nil
}

// grade judges the line that has just run, and says so if it was a costly look or came too late.
func (s *Session) grade(ctx context.Context) {
	wasOpen := s.stage != nil && !s.stage.passed
	if wasOpen && s.stage.plan.Kind.Practical() {
		defer s.noteWrong(s.stage.report)
	}
	if !s.judge(ctx) || !wasOpen || !s.stage.plan.Kind.Practical() || len(s.outcome.Entries) == 0 || s.pack.IsExam() {
		return
	}
	// The entry has not been handed out yet.
	entry := s.outcome.Entries[len(s.outcome.Entries)-1]
	if entry.Command != nil && s.stage.grader.CostlyLook(s.stage.report, s.attempt.Runner()) {
		entry.Notes = append(entry.Notes, say("costly_look", "steps", text.M("unit.steps", "count", text.Number(entry.Cost.Steps.Total()))))
	}
	if entry.Command != nil && s.stage.grader.HeldBack(ctx, s.stage.report, s.attempt.Runner()) {
		entry.Notes = append(entry.Notes, say("held_back"))
	}
}

func (s *Session) recordPass() {
	if !s.stage.passed {
		return
	}
	if !s.attempt.Tally().Passed {
		s.attempt.Log(attempt.Event{Kind: attempt.Passed})
		if s.stage.chartsAtPass() && !s.stage.plan.Lesson.Exam {
			s.focus.view = pack.GrowView
		}
	}
	if place := s.stage.plan.Place(); !s.book.Passed(place) {
		s.book.Pass(place)
		s.menu = nil
	}
}

// rewind lets an undo or a reset replace the attempt's state, and judges it afresh.
func (s *Session) rewind(ctx context.Context, back func(attempt.Witness) error) error {
	s.ticked = s.now()
	st := s.stage
	if st == nil {
		return back(nil)
	}
	before := st.verdict
	st.verdict = verdict{}
	if err := back(st.witness); err != nil {
		st.verdict = before
		return err
	}
	if s.focus.filled = false; s.attempt.Last() == nil {
		s.focus.key, s.focus.hasKey = st.plan.Key, st.plan.Key != ""
	}
	s.judge(context.WithoutCancel(ctx))
	return nil
}
