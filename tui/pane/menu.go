package pane

import (
	"image"
	"slices"

	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Menu is the place chosen in the lesson menu. The row before the first lesson is
// the learner's skills, and the row after the last is the sandbox.
type Menu struct {
	Lesson int
	Step   int // -1 while a whole lesson is chosen
}

// MenuAt returns the menu with the open lesson chosen.
func MenuAt(s *tutor.Snapshot) Menu {
	open := func(l tutor.Lesson) bool { return s.Step != nil && l.ID == s.Step.Lesson }
	return Menu{Lesson: max(slices.IndexFunc(s.Menu, open), 0), Step: -1}
}

func (m Menu) steps(lessons []tutor.Lesson) []tutor.MenuStep {
	if m.Lesson == skillsRow {
		return tutor.Revisit(lessons)
	}
	if m.Lesson >= len(lessons) {
		return nil
	}
	return lessons[m.Lesson].Steps
}

// Down moves through the column that the choice is in; a negative count moves up.
func (m Menu) Down(lessons []tutor.Lesson, rows int) Menu {
	if m.Step >= 0 {
		return Menu{m.Lesson, min(max(m.Step+rows, 0), len(m.steps(lessons))-1)}
	}
	return Menu{min(max(m.Lesson+rows, skillsRow), len(lessons)), -1}
}

// Into moves the choice to the lesson's steps.
func (m Menu) Into(lessons []tutor.Lesson) Menu {
	return Menu{m.Lesson, min(max(m.Step, 0), len(m.steps(lessons))-1)}
}

// Place is LESSON or LESSON/STEP, or "" for the sandbox.
func (m Menu) Place(lessons []tutor.Lesson) string {
	switch steps := m.steps(lessons); {
	case m.Lesson == skillsRow && steps != nil:
		return steps[min(max(m.Step, 0), len(steps)-1)].ID
	case m.Lesson == skillsRow: // with nothing to revisit, go on with the course
		unfinished := func(l tutor.Lesson) bool {
			return slices.ContainsFunc(l.Steps, func(s tutor.MenuStep) bool { return !s.Passed })
		}
		return Menu{max(slices.IndexFunc(lessons, unfinished), 0), -1}.Place(lessons)
	case steps == nil:
		return ""
	case m.Step < 0 || m.Step >= len(steps):
		return lessons[m.Lesson].ID
	default:
		return lessons[m.Lesson].ID + "/" + steps[m.Step].ID
	}
}

// MenuRow is a row of the menu as drawn, for the mouse.
type MenuRow struct {
	Menu
	Area image.Rectangle
}

// Menu draws the lessons with their progress, beside the chosen lesson's steps.
func (k Kit) Menu(c canvas.Canvas, s *tutor.Snapshot, m Menu) []MenuRow {
	left, right := c.CutLeft(min(c.Width()/2, 56))
	right.VLine(1, 0, right.Height(), theme.Faint, theme.Vertical)
	_, right = right.CutLeft(3)

	progress := make([]canvas.Line, len(s.Menu))
	for i, lesson := range s.Menu {
		progress[i] = dots(lesson, "")
	}
	titleWidth := left.Width() - 3 - min(widest(progress...), left.Width()/3)
	labels := []canvas.Line{k.say(theme.Accent, "mastery.row")}
	for i, lesson := range s.Menu {
		labels = append(labels, canvas.Styled(theme.Plain, canvas.Pad(lesson.Title, titleWidth)).Add(theme.Plain, " ").Then(progress[i]))
	}
	labels = append(labels, k.say(theme.Plain, "task.sandbox"))
	rows := list(left, labels, m.Lesson-skillsRow, m.Step < 0, func(i int) Menu { return Menu{i + skillsRow, -1} })
	if m.Lesson == skillsRow {
		return append(rows, k.mastery(right, s.Menu, m)...)
	}
	if m.Lesson >= len(s.Menu) {
		right.Lines(0, 0, k.say(theme.Plain, "screen.sandbox_summary").Wrap(right.Width()))
		return rows
	}
	lesson := s.Menu[m.Lesson]
	y := right.Lines(0, 0, canvas.Styled(theme.Title, lesson.Title).Wrap(right.Width()))
	_, right = right.CutTop(min(right.Lines(0, y, k.prose(lesson.Summary, right.Width()))+1, right.Height()/2))
	right.Clear()
	return append(rows, list(right, k.stepLabels(lesson.Steps, right.Width()), m.Step, true, func(i int) Menu { return Menu{m.Lesson, i} })...)
}

// list draws rows so that the chosen one is in view.
func list(c canvas.Canvas, labels []canvas.Line, chosen int, active bool, choice func(int) Menu) []MenuRow {
	first := max(min(chosen-c.Height()/2, len(labels)-c.Height()), 0)
	var rows []MenuRow
	for i := first; i < min(len(labels), first+c.Height()); i++ {
		row := c.Sub(0, i-first, c.Width(), 1)
		end := row.Line(2, 0, labels[i])
		if i == chosen {
			row.Text(0, 0, theme.Accent, theme.Pointer)
			if active {
				row.Sub(0, 0, end, 1).Restyle(theme.Selected)
			}
		}
		rows = append(rows, MenuRow{choice(i), row.Bounds()})
	}
	return rows
}

// MenuTitle is what the menu's border says.
func (k Kit) MenuTitle(lessons []tutor.Lesson) (left, right canvas.Line) {
	passed, graded := 0, 0
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			if step.Graded {
				graded++
			}
			if step.Graded && step.Passed {
				passed++
			}
		}
	}
	return k.say(theme.Title, "screen.lessons"), k.say(theme.Muted, "screen.passed_of", "passed", passed, "graded", graded)
}
