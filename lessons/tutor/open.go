package tutor

import (
	"context"
	"slices"
	"strconv"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/scene"
)

func (s *Session) openPlace(ctx context.Context, place string) error {
	lesson, step, err := s.pack.Find(place)
	if err != nil {
		return err
	}
	if step == nil {
		toDo := slices.IndexFunc(lesson.Steps, func(step *pack.Step) bool { return !s.book.Passed(step.Place()) })
		step = lesson.Steps[max(toDo, 0)]
	}
	return s.open(ctx, step)
}

// Header is that of a transcript which can be replayed on a step as it is now.
func Header(step *pack.Step, seed uint64) attempt.Header {
	return attempt.Header{Format: attempt.Format, Step: step.Place(), Seed: seed, Hash: step.Hash, Engine: strconv.Itoa(engine.Version)}
}

// open goes on with the latest attempt at a step, unless the step, the seed or the engine has changed since.
func (s *Session) open(ctx context.Context, step *pack.Step) error {
	// What keeps the file from being read also fails the save that follows, which tells the learner.
	transcript, _ := s.book.Latest(step.Place())
	if header := Header(step, s.seed); transcript == nil || transcript.Header != header {
		transcript = &attempt.Transcript{Header: header}
	}
	if err := s.openWith(ctx, step, transcript); err != nil {
		return err
	}
	s.book.Set(progress.Place, step.Place())
	s.beginExam()
	s.prepareAfter(step)
	return nil
}

// prepareAfter builds the next step's set-up while the learner reads this one. It
// starts once the step has been painted. A failure is told if that step is opened.
func (s *Session) prepareAfter(step *pack.Step) {
	const painted = 200 * time.Millisecond
	if s.stopPreparing != nil {
		s.stopPreparing()
	}
	ctx, stop := context.WithCancel(context.Background())
	p := s.pack
	prepare := func(ctx context.Context) {
		next, _ := p.Beside(step, 1)
		if next == nil {
			return
		}
		if plan, err := next.Plan(s.seed); err == nil {
			_, _ = check.New(plan, s.setups).Setup().Data(ctx)
		}
	}
	timer := time.AfterFunc(painted, func() { s.background(ctx, prepare) })
	s.stopPreparing = func() { timer.Stop(); stop() }
}

// openWith changes nothing if it fails.
func (s *Session) openWith(ctx context.Context, step *pack.Step, transcript *attempt.Transcript) error {
	if s.shared != nil {
		return text.Fail("live.no_lessons", "place", step.Place())
	}
	plan, err := step.Plan(s.seed)
	if err != nil {
		return err
	}
	st := &stage{plan: plan, grader: check.New(plan, s.setups)}
	st.grader.Shared = s.models
	attempt.Report(ctx, attempt.Progress{What: say("preparing")})
	a, err := attempt.Resume(ctx, st.grader.Setup(), transcript, st.witness)
	if err != nil {
		return err
	}
	if err := st.judge(ctx, a); err != nil {
		return err
	}
	s.attempt, s.stage, s.ticked = a, st, s.now()
	s.focus = focus{view: plan.View, key: plan.Key, hasKey: plan.Key != "" && a.Last() == nil}
	if st.chartsAtPass() && !st.passed {
		s.focus.view = pack.DataView
	}
	s.scenes = scene.Builder{}
	s.recordPass()
	return nil
}

func (s *Session) openSandbox(ctx context.Context) error {
	if s.shared != nil {
		return nil
	}
	now := s.now()
	transcript, start := s.sandbox(now)
	setup := s.setups.Sandbox(s.seed, start)
	if s.pack != nil {
		setup = setup.Under(attempt.Rules{Banned: s.pack.Banned})
	}
	a, err := attempt.Resume(ctx, setup, transcript, nil)
	if err != nil {
		return err
	}
	s.attempt, s.stage, s.ticked = a, nil, now
	s.focus, s.scenes = focus{view: pack.DataView}, scene.Builder{}
	return nil
}

// move opens the next step or, for -1, the one before. Past the end it asks for the menu.
func (s *Session) move(ctx context.Context, direction int) error {
	step, err := s.pack.Beside(s.stage.plan.Step, direction)
	switch {
	case err != nil:
		return err
	case step != nil:
		return s.open(ctx, step)
	case direction > 0:
		s.remark("", say("last_step"))
		s.outcome.Request = ShowMenu
	default:
		s.remark("", say("first_step"))
	}
	return nil
}
