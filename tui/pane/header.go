package pane

import (
	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Header draws the top row: where the learner is, and the state of the engine.
func (k Kit) Header(c canvas.Canvas, s *tutor.Snapshot) {
	clock := k.say(theme.Muted, "screen.clock_paused")
	if s.Clock.Running {
		clock = k.say(theme.Muted, "screen.clock_running")
	}
	keys := k.say(theme.Muted, "unit.keys", "count", text.Number(s.Keys))
	right := canvas.Facts(clock, keys, canvas.Styled(theme.Muted, text.Bytes(s.Memory)))
	if s.Exam != nil {
		right = canvas.Facts(k.say(theme.Warn|theme.Bold, "exam.badge"), canvas.Styled(theme.Warn, k.Words.Say(s.Exam.Clock())), keys)
	}
	if !s.Warning.IsZero() {
		right = canvas.Styled(theme.Warn, theme.Note+" ").Then(k.say(theme.Warn, "screen.not_saving"))
	}
	room := c.Right(0, right) - 2

	name := canvas.Styled(theme.Accent|theme.Bold, "kvtutor")
	if s.Step == nil {
		c.Line(0, 0, name)
		return
	}
	lesson, place := canvas.Styled(theme.Title, s.Step.LessonTitle), canvas.Styled(theme.Plain, "  ")
	for _, l := range s.Menu {
		if l.ID == s.Step.Lesson {
			place = place.Then(dots(l, s.Step.ID))
		}
	}
	numbered := place.Add(theme.Plain, "  ").Then(k.say(theme.Muted, "screen.step", "number", s.Step.Number, "of", s.Step.Of))
	for _, line := range []canvas.Line{canvas.Facts(name, lesson).Then(numbered), lesson.Then(numbered), lesson.Then(place)} {
		if line.Width() <= room {
			c.Line(0, 0, line)
			return
		}
	}
	c.Line(0, 0, lesson.Truncate(room-place.Width()).Then(place).Truncate(room))
}

// dots is a mark for each of a lesson's steps: passed, open now, or still to do.
func dots(lesson tutor.Lesson, open string) canvas.Line {
	line := make(canvas.Line, len(lesson.Steps))
	for i, step := range lesson.Steps {
		line[i] = canvas.Span{Style: theme.Muted, Text: theme.Ring}
		if step.Passed {
			line[i] = canvas.Span{Style: theme.Good, Text: theme.Dot}
		}
		if step.ID == open && step.Passed {
			line[i].Text = theme.Diamond
		} else if step.ID == open {
			line[i] = canvas.Span{Style: theme.Accent, Text: theme.Diamond}
		}
	}
	return line
}

// Progress says how far long work has come, and how to stop it.
func (k Kit) Progress(p attempt.Progress) canvas.Line {
	const gauge = 16
	var done canvas.Line
	switch {
	case p.Total > 0:
		done = canvas.Gauge(theme.Accent, float64(p.Done)/float64(p.Total), gauge).
			Add(theme.Plain, " "+text.Number(100*min(p.Done, p.Total)/p.Total)+"%")
	case p.Done > 0:
		done = canvas.Styled(theme.Plain, text.Number(p.Done))
	}
	return canvas.Facts(canvas.Styled(theme.Title, k.Words.Say(p.What)), done, k.say(theme.Accent, "screen.stop"))
}
