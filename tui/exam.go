package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// counted says that the minutes left in an exam have gone down.
type counted struct{}

// startCountdown wakes the screen when the exam's next minute ends, and no sooner.
func (m *model) startCountdown() tea.Cmd {
	exam := m.frame.Exam
	if m.counting || exam == nil || exam.Left == 0 || len(m.queue.jobs) > 0 {
		return nil
	}
	m.counting = true
	return m.after((exam.Left-1)%time.Minute+1, counted{})
}
