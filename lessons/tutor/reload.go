package tutor

import (
	"context"

	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

// Reload goes on in a newer copy of the pack, at the same step if it still has
// it. If the copy came with a mistake, or the step cannot be opened in it, the
// pack stays as it was and the snapshot says why.
func (s *Session) Reload(ctx context.Context, p *pack.Pack, mistake error) {
	defer s.guard()
	_, _ = s.act(ctx, func(ctx context.Context) error {
		if mistake == nil {
			mistake = s.adopt(ctx, p)
		}
		switch n := len(pack.ProblemsOf(mistake)); {
		case mistake == nil:
			s.mistake = text.Message{}
		case n > 1:
			s.mistake = text.M("packdir.mistakes", "count", n, "what", failure(mistake))
		default:
			s.mistake = text.M("packdir.mistake", "what", failure(mistake))
		}
		return nil
	})
}

func (s *Session) adopt(ctx context.Context, p *pack.Pack) error {
	before := s.pack
	s.pack, s.menu = p, nil
	if s.stage == nil {
		return nil
	}
	was := s.stage.plan.Step
	lesson, err := p.Lesson(was.Lesson.ID)
	if err != nil {
		err = s.openPlace(ctx, p.LessonIDs()[0])
	} else if _, step, _ := p.Find(was.Place()); step != nil {
		err = s.open(ctx, step)
	} else { // it was renamed or removed
		err = s.open(ctx, lesson.Steps[min(was.Index, len(lesson.Steps)-1)])
	}
	if err != nil {
		s.pack = before
	}
	return err
}

// notices are what the learner should read before the task.
func (s *Session) notices(exam *Exam) (notices []text.Message) {
	if !s.mistake.IsZero() {
		notices = append(notices, s.mistake)
	}
	switch {
	case exam == nil || s.stage == nil || exam.Answered && !exam.Over:
	case exam.Over:
		notices = append(notices, text.M("exam.over"))
	case s.stage.plan.Kind.Asks():
		notices = append(notices, text.M("exam.one_answer"))
	case s.stage.plan.Kind.Graded():
		notices = append(notices, text.M("exam.rules"))
	}
	return notices
}
