package board

import (
	"strings"

	"kvtutor/lessons/attempt"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// A transcript shows so many columns of each line, and so many of each attempt's latest events.
const (
	mostColumns = 600
	mostEvents  = 500
)

func (m *model) drawTranscript(box canvas.Canvas) {
	l, _ := m.learner()
	passed, total := m.overview.Score(l)
	title := canvas.Facts(canvas.Styled(theme.Title, canvas.Escape(l.Name)), m.say(theme.Muted, "score", "passed", passed, "total", total))
	if !l.Hand.IsZero() {
		title = canvas.Facts(title, canvas.Styled(theme.Warn, theme.Triangle+" ").Then(m.say(theme.Warn, "hand")))
	}
	c := pane(box, true, title, m.say(theme.Muted, "pin", "pin", m.overview.PIN(l.Name)))
	var lines []canvas.Line
	for _, t := range m.transcripts {
		lines = append(lines, m.place(theme.Accent|theme.Bold, t.Step))
		if len(t.Events) > mostEvents {
			lines = append(lines, canvas.Styled(theme.Faint, "  "+theme.Ellipsis))
		}
		for _, e := range t.Events[max(len(t.Events)-mostEvents, 0):] {
			lines = append(lines, m.event(e, c.Width())...)
		}
		lines = append(lines, nil)
	}
	if len(lines) == 0 {
		c.Center(c.Height()/2, m.say(theme.Muted, "nothing_typed"))
	}
	last := max(len(lines)-1-c.Height(), 0)
	m.back = min(m.back, last)
	c.Lines(0, m.back-last, lines)
	box.Scrollbar(box.Width()-1, 1, c.Height(), last-m.back, len(lines)-1)
}

func (m *model) event(e attempt.Event, width int) []canvas.Line {
	// A backslash that was typed is left single, as the line is read as a whole.
	typed := strings.ReplaceAll(canvas.Clip(e.Text, mostColumns), `\\`, `\`)
	style, mark := theme.Muted, "·"
	switch e.Kind {
	case attempt.Typed:
		return canvas.Styled(theme.Plain, typed).Hang(canvas.Styled(theme.Accent, "  > "), width)
	case attempt.Scripted:
		return canvas.Styled(theme.Muted, typed).Hang(canvas.Styled(theme.Faint, "  > "), width)
	case attempt.Guessed:
		style = theme.Plain
	case attempt.Passed:
		style, mark = theme.Good, theme.Pass
	case attempt.Hinted, attempt.Solved:
		style, mark = theme.Warn, theme.Note
	case attempt.Cancelled, attempt.Undone, attempt.Reset:
	default:
		return nil
	}
	return m.say(style, "event_"+string(e.Kind), "text", typed).Hang(canvas.Styled(style, "  "+mark+" "), width)
}
