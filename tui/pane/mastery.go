package pane

import (
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// skillsRow is the menu's row above the first lesson.
const skillsRow = -1

// mastery draws a gauge for each skill, over the steps to revisit.
func (k Kit) mastery(c canvas.Canvas, lessons []tutor.Lesson, m Menu) []MenuRow {
	const gauge, gap, keptForSteps = 5, 2, 6
	skills, steps := tutor.Skills(lessons), tutor.Revisit(lessons)
	y := c.Lines(0, 0, k.say(theme.Title, "mastery.title").Wrap(c.Width()))
	if len(skills) == 0 {
		c.Lines(0, y, k.say(theme.Plain, "mastery.none").Wrap(c.Width()))
		return nil
	}
	name := 0
	for _, skill := range skills {
		name = max(name, canvas.Width(skill.ID))
	}
	cell := name + 1 + gauge + gap
	columns := max((c.Width()+gap)/cell, 1)
	rows := min((len(skills)+columns-1)/columns, max(c.Height()-y-keptForSteps, 1))
	for i, skill := range skills[:min(len(skills), rows*columns)] {
		c.Line(i/rows*cell, y+i%rows, canvas.Styled(theme.Plain, canvas.Pad(skill.ID, name+1)).Then(canvas.Gauge(theme.Good, skill.Mastery, gauge)))
	}
	_, c = c.CutTop(y + rows + 1)
	if len(steps) == 0 {
		c.Line(0, 0, k.say(theme.Muted, "mastery.nothing"))
		return nil
	}
	_, c = c.CutTop(c.Lines(0, 0, append([]canvas.Line{k.say(theme.Title, "mastery.revisit")}, k.say(theme.Muted, "mastery.how").Wrap(c.Width())...)))
	return list(c, k.stepLabels(steps, c.Width()), m.Step, true, func(i int) Menu { return Menu{skillsRow, i} })
}

func (k Kit) stepLabels(steps []tutor.MenuStep, width int) (labels []canvas.Line) {
	const pointer = 2
	for _, step := range steps {
		label := verdict(step.Passed, true).Add(theme.Plain, step.Title)
		if aid := step.Aid(); !aid.IsZero() {
			note := canvas.Styled(theme.Muted, theme.Between).Add(theme.Warn, k.Words.Say(aid))
			label = label.Truncate(width - pointer - note.Width()).Then(note)
		}
		labels = append(labels, label)
	}
	return labels
}
