package tui

import (
	"slices"

	"kvtutor/lessons/lab"
	"kvtutor/lessons/pack"
	"kvtutor/tui/canvas"
	"kvtutor/tui/labview"
	"kvtutor/tui/theme"
)

// inLab reports whether a lab has the data pane, and its settings the cost pane.
func (m *model) inLab() bool {
	return m.frame.View == pack.LabView && m.frame.Lab != nil && m.cover == uncovered
}

// adjustable is false while a prediction waits for its answer.
func (m *model) adjustable() bool {
	return m.inLab() && (m.frame.Step == nil || !m.frame.Step.Asking)
}

// setting is the one that the arrow keys change, if there is one.
func (m *model) setting() string {
	if !m.adjustable() {
		return ""
	}
	free := m.frame.Lab.Experiment.Free()
	return free[max(slices.Index(free, m.picked), 0)]
}

// pressInLab reports whether the lab has a use for a key.
func (m *model) pressInLab(key string) bool {
	if !m.adjustable() {
		return false
	}
	switch key {
	case "left":
		m.submit(m.nudge(lab.Back))
	case "right":
		m.submit(m.nudge(lab.Next))
	case "tab":
		free := m.frame.Lab.Experiment.Free()
		m.picked, m.picture = free[(slices.Index(free, m.setting())+1)%len(free)], nil
	default:
		return false
	}
	return true
}

func (m *model) nudge(way string) string { return ":lab " + m.setting() + " " + way }

// labOffers puts the lab's keys before the others.
func (m *model) labOffers(others []offer) []offer {
	if !m.adjustable() {
		return others
	}
	idle := []string{"Tab", "F3", "F6", "F7"}
	return append([]offer{{theme.Left + theme.Right, "lab.do_change", m.nudge(lab.Next)}, {"Tab", "lab.do_setting", ""}},
		slices.DeleteFunc(others, func(o offer) bool { return slices.Contains(idle, o.label) })...)
}

// drawChart returns the chart's title.
func (m *model) drawChart(c canvas.Canvas) canvas.Line {
	words, chart := m.frame.kit.Words, m.frame.Lab.Charts[0]
	labview.Draw(c, chart, words)
	return canvas.Styled(theme.Title, words.Say(chart.Title))
}

func (m *model) drawSettings(p *picture) {
	c := p.inside(costPane)
	m.scrolls[costPane] = scroll{height: c.Height()}
	labview.Settings(c, m.frame.Lab, m.setting(), m.frame.kit.Words)
	m.caption(p, costPane, m.say(theme.Title, "lab.settings", "name", m.frame.Lab.Experiment.Lab.Name), nil)
}
