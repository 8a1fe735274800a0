package tutor

import (
	"context"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
)

// direct takes a colon line that is for the tutor, and does not act on the engine.
func (s *Session) direct(ctx context.Context, known colon.Line, l line.Line) {
	args := l.Args[1:]
	if len(args) > 0 && known.Usage == "" || len(args) > 1 && known.Takes != colon.TakesCommand {
		s.refuse(l.Text, known.Misuse())
		return
	}
	err := s.obey(ctx, known, l)
	if err != nil {
		s.refuse(l.Text, failure(err))
	} else if s.batch {
		s.spellOut(known, l)
	}
}

func (s *Session) obey(ctx context.Context, known colon.Line, l line.Line) error {
	if err := s.examAllows(known.Name); err != nil {
		return err
	}
	args := l.Args[1:]
	switch known.Name {
	case "help":
		s.outcome.Request, s.outcome.Topic = ShowHelp, strings.Join(args, " ")
	case "hand", "whoami":
		return s.askHost(known.Name, l.Text)
	case "quit":
		s.outcome.Request = Quit
	case "undo":
		return s.unlessShared(true, func() error { return s.undo(ctx, l.Text) })
	case "reset":
		return s.unlessShared(false, func() error { return s.reset(ctx, l.Text) })
	case "lang":
		return s.setLang(known, args)
	case "data", "xray":
		s.focus.view, s.focus.scroll = pack.View(known.Name), 0
		if len(args) > 0 {
			s.focus.key, s.focus.hasKey = args[0], true
		}
	case "grow":
		return s.grow(ctx, known, args)
	case "keys":
		s.outcome.Request, s.focus.search = ShowKeys, strings.Join(args, "")
	case "hint", "solution":
		if s.stage == nil {
			return text.Fail("tutor.no_task")
		}
		s.reveal(ctx, known.Name == "hint", l.Text)
	default:
		return s.navigate(ctx, known, args)
	}
	return nil
}

// navigate takes the lines that need someone at a screen.
func (s *Session) navigate(ctx context.Context, known colon.Line, args []string) error {
	switch name := known.Name; {
	case s.batch:
		return text.Fail("attempt.not_here", "name", ":"+name)
	case name == "replay":
		s.outcome.Request = ShowReplay
		s.holdPanes(replayTime)
	case name == "lessons" && len(args) > 0:
		return s.openPlace(ctx, args[0])
	case name == "lessons":
		// The menu is still right for this tutor if another's passes can't be read.
		_ = s.book.Refresh()
		s.outcome.Request, s.menu = ShowMenu, nil
	case name != "next" && name != "back":
		return text.Fail("tutor.screen_only", "name", ":"+name)
	case s.stage == nil:
		return text.Fail("tutor.no_task")
	case name == "next":
		return s.move(ctx, 1)
	default:
		return s.move(ctx, -1)
	}
	return nil
}

func (s *Session) undo(ctx context.Context, typed string) error {
	if s.attempt.Tally().Lines == 0 {
		s.remark(typed, say("nothing_to_undo"))
		return nil
	}
	var taken string
	err := s.rewind(ctx, func(witness attempt.Witness) (err error) {
		taken, err = s.attempt.Undo(ctx, witness)
		return err
	})
	if err == nil {
		const shownBytes = 60
		l, _ := line.Parse(taken)
		quoted := resp.Quote(l.Args...)
		if len(quoted) > shownBytes {
			quoted = strings.ToValidUTF8(quoted[:shownBytes], "") + "…"
		}
		s.remark(typed, say("undone", "line", quoted))
	}
	return err
}

func (s *Session) reset(ctx context.Context, typed string) error {
	err := s.rewind(ctx, func(attempt.Witness) error { return s.attempt.Reset(ctx) })
	if err == nil {
		s.remark(typed, say("was_reset"))
	}
	return err
}

func (s *Session) setLang(known colon.Line, args []string) error {
	lang, ok := text.ParseLang(strings.Join(args, ""))
	if !ok {
		return &text.Error{Message: known.Misuse()}
	}
	s.lang, s.menu = lang, nil
	if !s.batch {
		s.book.Set(progress.Language, string(lang))
	}
	return nil
}

// reveal shows the next hint, or else the solution.
func (s *Session) reveal(ctx context.Context, hint bool, typed string) {
	plan, transcript := s.stage.plan, s.attempt.Transcript()
	switch {
	case hint && transcript.SinceReset(attempt.Hinted) < len(plan.Words(s.lang).Hints):
		s.attempt.Log(attempt.Event{Kind: attempt.Hinted})
	case !plan.Kind.Graded():
		s.remark(typed, say("nothing_to_solve"))
	case hint:
		s.remark(typed, say("no_more_hints"))
	case !s.stage.reveals(s.attempt):
		s.attempt.Log(attempt.Event{Kind: attempt.Solved})
		s.judge(ctx)
	}
}
