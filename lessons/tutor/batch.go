package tutor

import (
	"context"
	"io"

	"kvtutor/content/text"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/scene"
)

// Listener is given each entry that a file's lines lead to, with the number of
// the line, from 1, and the language to say its notes in. An error ends the file.
type Listener func(number int, entry *attempt.Entry, lang text.Lang) error

// Exec runs a file's lines in a fresh sandbox.
func (s *Session) Exec(ctx context.Context, file io.Reader, listen Listener) error {
	return s.fromFile(ctx, func(ctx context.Context) error {
		if err := s.openSandbox(ctx); err != nil {
			return err
		}
		return s.feed(ctx, file, listen)
	})
}

// Check grades a file's lines as a fresh attempt at "LESSON/STEP", and records it.
// It is judged once, as the last line leaves it. The snapshot then has the verdict.
func (s *Session) Check(ctx context.Context, place string, file io.Reader, listen Listener) error {
	lesson, step, err := s.pack.Find(place)
	switch {
	case err != nil:
		return err
	case step == nil:
		return text.Fail("tutor.name_a_step", "example", lesson.Steps[len(lesson.Steps)-1].Place())
	case !step.Kind.Graded():
		return text.Fail("tutor.not_graded", "step", step.Place())
	}
	return s.fromFile(ctx, func(ctx context.Context) error {
		if err := s.openWith(ctx, step, &attempt.Transcript{Header: Header(step, s.seed)}); err != nil {
			return err
		}
		if err := s.feed(ctx, file, listen); err != nil {
			return err
		}
		for _, wait := range s.stage.plan.Settle {
			s.run(ctx, wait.Line, attempt.Typed)
		}
		defer s.recordPass()
		return s.stage.judge(ctx, s.attempt)
	})
}

func (s *Session) fromFile(ctx context.Context, work func(context.Context) error) error {
	s.turn.Lock()
	defer s.turn.Unlock()
	s.batch = true
	defer func() { s.batch = false }()
	err := work(ctx)
	s.save()
	s.board.finish(s.snapshot())
	return err
}

func (s *Session) feed(ctx context.Context, file io.Reader, listen Listener) error {
	number := 0
	flush := func() error {
		entries := s.outcome.Entries
		s.outcome = Outcome{}
		for _, entry := range entries {
			if err := listen(number, entry, s.lang); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	for typed, err := range line.Read(file) {
		if number++; err != nil {
			return &text.Error{Message: say("at_line", "line", number, "what", failure(err))}
		}
		s.enter(ctx, typed)
		if s.outcome.Request == Quit {
			break
		}
		if err := flush(); err != nil {
			return err
		}
	}
	if s.attempt.Runner().Holding() {
		s.refuse("", text.M("attempt.no_end"))
	} else if s.stage == nil {
		s.waitOut()
	}
	return flush()
}

// waitOutBefore spares the lines that a file uses to deal with a wait itself.
func (s *Session) waitOutBefore(l line.Line) {
	if known, _ := colon.Lookup(l.Args[0]); known.Name != "client" && known.Name != "wait" && known.Name != "clock" {
		s.waitOut()
	}
}

// waitOut lets a blocked command time out before the next, as redis-cli would, but without the wait.
func (s *Session) waitOut() {
	if left := s.attempt.Runner().Patience(); left > 0 {
		s.tell(s.attempt.Advance(left))
	}
}

// spellOut answers in notes a line that would have changed the screen.
func (s *Session) spellOut(known colon.Line, l line.Line) {
	var notes []text.Message
	switch known.Name {
	case "help":
		if command := table.Find(l.Args[1:]...); command != nil {
			notes = append(notes, text.Plain(command.Synopsis()))
			break
		}
		for _, each := range colon.All() {
			notes = append(notes, each.Misuse())
		}
	case "keys":
		notes = s.scene().Keys.Describe()
	case string(pack.DataView):
		notes = scene.Describe(s.scene().Data...)
	case string(pack.XRayView):
		notes = scene.Describe(s.scene().XRay...)
	case "hint":
		if hints := s.step().Hints; len(hints) > 0 && len(s.outcome.Entries) == 0 {
			notes = append(notes, text.Plain(hints[len(hints)-1]))
		}
	case "solution":
		for _, each := range s.stage.solution {
			notes = append(notes, text.Plain(each))
		}
	}
	if len(notes) > 0 {
		s.remark(l.Text, notes...)
	}
}
