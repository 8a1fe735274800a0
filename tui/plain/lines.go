package plain

import (
	"context"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/pane"
	"kvtutor/tui/theme"
)

// turn is what the learner entered, and what came of it. It is empty when only time has passed.
type turn struct {
	tutor.Outcome
	entered bool
	typed   string // cleaned
	asked   string // the name of its colon line, if it was one and was not refused
}

// take carries out a line, and says what came of it.
func (s *sitting) take(ctx context.Context, typed string) tutor.Request {
	l, _ := line.Parse(typed)
	t := turn{entered: true, typed: l.Text}
	if l.IsColon() {
		known, _ := colon.Lookup(l.Args[0])
		if t.asked = known.Name; s.ownLine(ctx, known, strings.ToLower(strings.Join(l.Args[1:], " "))) {
			return tutor.NoRequest
		}
	}
	s.work(ctx, func(ctx context.Context) { t.Outcome = s.session.Enter(ctx, typed) })
	if n := len(t.Entries); n > 0 && t.Entries[n-1].Refused {
		t.asked = ""
	}
	if t.Request == tutor.Quit {
		return t.Request
	}
	s.news(ctx, t)
	switch shot := s.session.Snapshot(); t.Request {
	case tutor.ShowHelp:
		s.help(t.Topic)
	case tutor.ShowMenu:
		s.menu(shot)
	case tutor.ShowKeys:
		s.say(shot.Scene.Keys.Describe()...)
		s.session.Search("")
	case tutor.ShowReplay:
		s.replay("play")
	}
	return t.Request
}

// ownLine carries out a colon line that is the front end's, and reports whether it was one.
func (s *sitting) ownLine(ctx context.Context, known colon.Line, argument string) bool {
	name, shot := known.Name, s.session.Snapshot()
	if (name == "zoom" || name == "focus") && slices.Contains(known.Words, argument) {
		name = argument
	} else if !known.Screen && (name != "replay" || argument == "") {
		return false
	}
	switch name {
	case "task":
		s.heard.step = nil
		s.task(shot, turn{asked: name})
	case "data":
		s.picture(ctx, shot, turn{asked: name})
	case "cost":
		s.rows(s.kit.CostInWords(shot, unwrapped))
	case "console":
		if shot.Last != nil {
			s.replies(shot.Last, true)
		}
	case "replay":
		if !slices.Contains(known.Words, argument) {
			s.say(known.Misuse())
			break
		}
		s.replay(argument)
	case "sandbox":
		if err := s.session.OpenSandbox(ctx); err != nil {
			s.say(text.Of(err))
		}
		s.news(ctx, turn{entered: true})
	default:
		s.say(text.M("tutor.screen_only", "name", ":"+name))
	}
	return true
}

func (s *sitting) help(topic string) {
	term := func(key, id string) pane.Term {
		return pane.Term{Name: canvas.Styled(theme.Plain, key), Meaning: canvas.Styled(theme.Plain, s.kit.Words.T(id))}
	}
	keys := []pane.Term{term("Enter", "manual.key_enter"), term("Ctrl+C", "manual.key_stop"), term("Ctrl+D", "colon.quit")}
	s.rows(s.kit.HelpInWords(topic, keys, unwrapped))
}

// menu lists the lessons, and the steps of the open one.
func (s *sitting) menu(shot *tutor.Snapshot) {
	var steps []text.Message
	for _, lesson := range shot.Menu {
		done := 0
		for _, step := range lesson.Steps {
			id := "plain.menu_step"
			if step.Passed {
				id, done = "plain.menu_step_done", done+1
			}
			if shot.Step != nil && shot.Step.Lesson == lesson.ID {
				steps = append(steps, text.M(id, "place", lesson.ID+"/"+step.ID, "title", step.Title))
			}
		}
		s.say(text.M("cli.lesson", "id", lesson.ID, "title", lesson.Title, "done", done, "steps", len(lesson.Steps)))
	}
	if steps != nil {
		s.say(text.M("plain.menu_steps"))
	}
	s.say(steps...)
	for _, skill := range tutor.Skills(shot.Menu) {
		s.say(text.M("mastery.say_skill", "skill", skill.ID, "percent", int(100*skill.Mastery)))
	}
	for _, step := range tutor.Revisit(shot.Menu) {
		s.say(text.M("mastery.say_revisit", "place", step.ID, "title", step.Title, "help", step.Aid()))
	}
	s.say(text.M("plain.menu_how"))
}

// replay says the last command's moves: the next, the one before, or a page of them.
func (s *sitting) replay(how string) {
	const page = 20
	picture, at := s.session.Snapshot().Scene, &s.heard.move
	total, count := picture.Frames(), 1
	switch {
	case total == 0:
		s.say(text.M("screen.nothing_to_replay"))
		return
	case how == "back":
		*at = max(*at-2, 0)
	case how == "play":
		*at, count = *at%total, page
	}
	for end := min(*at+count, total); *at < end; *at++ {
		s.say(text.M("plain.move", "number", *at+1, "what", picture.Sentence(*at)))
	}
	if left := total - *at; left == 0 {
		s.say(text.M("plain.replay_over"))
	} else if how == "play" {
		s.say(text.M("plain.replay_more", "count", text.Number(left)))
	}
}
