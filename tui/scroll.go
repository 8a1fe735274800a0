package tui

import (
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/pane"
)

// scroll is which of a pane's rows are in view.
type scroll struct {
	// offset counts the rows hidden at the top, or in the console at the bottom.
	offset int
	// height and total are the rows in view and in all, when last drawn.
	height, total int
}

func (s *scroll) fit(height, total int) {
	*s = scroll{max(min(s.offset, total-height), 0), height, total}
}

func (s scroll) overflows() bool { return s.total > s.height }

// reveal scrolls as little as it takes to show some rows, or the first of them.
func (s *scroll) reveal(rows pane.Rows) {
	if rows.From < rows.To {
		s.offset = min(max(s.offset, rows.To-s.height), rows.From)
	}
}

// scrolled is the pane that the scrolling keys move.
func (m *model) scrolled() paneID {
	switch {
	case m.paged():
		return pagePane
	case m.focus != noPane:
		return m.focus
	case m.scrolls[taskPane].overflows():
		return taskPane
	}
	return consolePane
}

// scrollBy moves a pane's view down, or up if rows is negative.
func (m *model) scrollBy(id paneID, rows int) {
	m.picture = nil
	switch s := &m.scrolls[id]; {
	case id == pagePane && m.cover == menuCover:
		m.menu = m.menu.Down(m.frame.Menu, rows)
	case id == pagePane && m.cover == keysCover:
		m.keyRow = max(min(m.keyRow+rows, len(m.frame.Scene.Keys.Rows)-1), 0)
	case id == dataPane && m.cover == replayCover:
		m.seek(m.replay.frame+rows, false)
	case id == dataPane:
		m.quietly(func(s *tutor.Session) { s.Scroll(rows) })
	case id == consolePane:
		s.offset -= rows
	default:
		s.offset += rows
	}
}

// news is what the task pane has shown of a step, to tell what has changed since.
type news struct {
	place            string
	hints, ran       int
	passed, answered bool
	entry            *attempt.Entry
	size             Size
}

// followTask scrolls the task pane to whatever is new in it. A step opens at its top.
func (m *model) followTask(task pane.Task, size Size) {
	step, before := m.frame.Step, m.news
	if step == nil {
		m.news = news{}
		return
	}
	now := news{placeOf(step), len(step.Hints), step.Ran, step.Passed, task.Answer.From < task.Answer.To, nil, size}
	if entries := m.frame.Console; len(entries) > 0 {
		now.entry = entries[len(entries)-1]
	}
	m.news = now
	switch s := &m.scrolls[taskPane]; {
	case now == before || now.place != before.place:
	case now.answered && (!before.answered || now.passed != before.passed || now.size != before.size):
		s.reveal(task.Work)
		s.reveal(task.Answer)
	case now.hints > before.hints:
		s.reveal(task.Hint)
	case now.passed || now.size != before.size:
	case step.Tried || step.Ran > 0:
		s.reveal(task.Work)
	default:
		s.offset = 0
	}
}
