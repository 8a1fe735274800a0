package tui

import (
	"image"
	"slices"

	"kvtutor/content/text"
	"kvtutor/tui/canvas"
	"kvtutor/tui/console"
	"kvtutor/tui/prompt"
	"kvtutor/tui/theme"
)

// layOutLog lays the replies out at the console's width, and finds room for a note that would hide its reply.
func (m *model) layOutLog(p *picture) {
	entries, before := m.frame.entries, m.log.Len()
	m.log = m.log.With(entries[slices.Index(entries, m.cleared)+1:], console.Look{
		Words:    m.frame.kit.Words,
		Width:    p.inside(consolePane).Width(),
		Unfolded: m.zoomed && m.focus == consolePane,
		Clients:  m.frame.Prompt.Clients > 1,
	})
	if s := &m.scrolls[consolePane]; s.offset > 0 && s.total == before {
		s.offset += max(m.log.Len()-before, 0) // what the learner went back to read stays put
	}
	p.layout.lendToConsole(m.log.Noted() + 1)
}

// layOutConsole does the rest for the console that typing does not change.
func (m *model) layOutConsole(p *picture) {
	p.prompt = prompt.Frame{Words: m.frame.kit.Words, Marker: m.marker(), Placeholder: m.placeholder()}
	m.caption(p, consolePane, m.say(theme.Title, "screen.console"), m.moreAbove(p))
}

// moreAbove says how much of the last reply has run off the top of the console, and how to reach it.
func (m *model) moreAbove(p *picture) canvas.Line {
	above := m.log.Above(m.log.Len() - (p.inside(consolePane).Height() - 1) - m.scrolls[consolePane].offset)
	if above == 0 || p.shows(pagePane) {
		return nil
	}
	how := ":zoom console"
	if m.zoomed && m.focus == consolePane {
		how = "PgUp"
	}
	return canvas.Styled(theme.Accent, theme.Up+" ").Then(m.say(theme.Accent, "console.above", "count", text.Number(above), "how", how))
}

// drawConsole draws the replies and the prompt after them, and returns where the cursor goes.
func (m *model) drawConsole(p *picture) image.Point {
	c, f := p.inside(consolePane), p.prompt
	f.Width, f.Height = c.Width(), c.Height()
	typing := m.prompt.View(f)
	s := &m.scrolls[consolePane]
	s.fit(c.Height()-len(typing.Rows), m.log.Len())
	if p.shows(pagePane) {
		*s = scroll{}
	}
	end := s.total - s.offset
	first := max(end-s.height, 0)

	c.Clear()
	y := c.Lines(0, 0, m.log.Rows(first, end))
	c.Lines(0, y, typing.Rows)
	box := p.box(consolePane)
	edge := box.Width() - 1
	box.VLine(edge, 1, c.Height(), box.StyleAt(edge, c.Height()), theme.Vertical)
	if s.offset > 0 {
		box.Scrollbar(edge, 1, s.height, first, s.total)
	}
	return c.Bounds().Min.Add(typing.Cursor).Add(image.Pt(0, y))
}

// marker is the prompt's "> ", with the client's state before it as redis-cli shows it.
func (m *model) marker() canvas.Line {
	p := m.frame.Prompt
	return console.Marker(theme.Accent|theme.Bold, p.Client, p.Clients > 1, p.State())
}

// placeholder says, in the empty prompt, what to do next.
func (m *model) placeholder() canvas.Line {
	p, step, exam := m.frame.Prompt, m.frame.Step, m.frame.Exam
	switch {
	case m.cover == menuCover || m.cover == keysCover:
		return m.say(theme.Muted, "screen.ask_menu")
	case m.cover != uncovered:
		return m.say(theme.Muted, "screen.ask_page")
	case step != nil && !step.Asking && step.Ran < len(step.Script):
		return m.say(theme.Accent, "screen.ask_run", "line", step.Script[step.Ran])
	case step != nil && step.Passed && step.Final:
		return m.say(theme.Good, "screen.ask_final")
	case step != nil && step.Passed && step.Kind.Graded():
		return m.say(theme.Good, "screen.ask_passed")
	case step != nil && step.Passed:
		return m.say(theme.Accent, "screen.ask_next")
	case step != nil && exam != nil && exam.Over:
		return m.say(theme.Warn, "exam.time_up")
	case step != nil && exam != nil && exam.Answered && step.Asking:
		return m.say(theme.Accent, "screen.ask_next")
	case step != nil && step.Asking && len(step.Choices) > 0:
		return m.say(theme.Accent, "screen.ask_letter")
	case step != nil && step.Asking:
		return m.say(theme.Accent, "screen.ask_answer")
	case p.Blocked:
		return m.say(theme.Warn, "screen.ask_blocked")
	case p.Pipeline:
		return m.say(theme.Muted, "screen.ask_pipeline")
	case p.Multi:
		return m.say(theme.Muted, "screen.ask_multi")
	case p.Subscribed:
		return m.say(theme.Muted, "screen.ask_subscribed")
	case step != nil && exam != nil:
		return m.say(theme.Muted, "exam.ask")
	case len(m.frame.Console) == 0:
		return m.say(theme.Muted, "screen.ask_command")
	}
	return nil
}
