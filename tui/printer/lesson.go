package printer

import (
	"context"
	"fmt"
	"strings"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

type lessonJSON struct {
	ID    string     `json:"id"`
	Title string     `json:"title"`
	Steps []stepJSON `json:"steps"`
}

type stepJSON struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Graded bool   `json:"graded"`
	Passed bool   `json:"passed"`
}

// Menu prints the lessons and their steps.
func (p *Printer) Menu(menu []tutor.Lesson) error {
	if p.asJSON {
		lessons := make([]lessonJSON, len(menu))
		for i, lesson := range menu {
			lessons[i] = lessonJSON{ID: lesson.ID, Title: lesson.Title}
			for _, step := range lesson.Steps {
				lessons[i].Steps = append(lessons[i].Steps, stepJSON{step.ID, step.Title, step.Graded, step.Passed})
			}
		}
		p.json(lessons)
		return p.Flush()
	}
	for i, lesson := range menu {
		if i > 0 {
			p.line()
		}
		p.lessonInMenu(lesson)
	}
	return p.Flush()
}

func (p *Printer) lessonInMenu(lesson tutor.Lesson) {
	done, width := 0, 0
	for _, step := range lesson.Steps {
		if width = max(width, len(step.ID)); step.Passed {
			done++
		}
	}
	p.line(p.words.T("cli.lesson", "id", lesson.ID, "title", lesson.Title, "done", done, "steps", len(lesson.Steps)))
	for _, step := range lesson.Steps {
		p.line(fmt.Sprintf("  %s %s/%-*s  %s", mark(step.Passed), lesson.ID, width, step.ID, step.Title))
	}
}

// Steps prints the text of some of a lesson's steps, as Markdown.
func (p *Printer) Steps(steps []*pack.Step, seed uint64) error {
	if lesson := steps[0].Lesson; len(steps) == len(lesson.Steps) {
		words := lesson.Text(p.words.Lang())
		p.line("# " + words.Title + "\n\n" + words.Summary + "\n")
	}
	for i, step := range steps {
		plan, err := step.Plan(seed)
		if err != nil {
			return err
		}
		if i > 0 {
			p.line()
		}
		shown := tutor.Preview(plan, p.words.Lang())
		p.line("## " + step.Place() + ": " + shown.Title + "\n\n" + shown.Task)
		if len(shown.Script) > 0 {
			p.line("\n```redis\n" + strings.Join(shown.Script, "\n") + "\n```")
		}
		for i, choice := range shown.Choices {
			if i == 0 {
				p.line()
			}
			p.line(choice.Letter + ") " + choice.Text)
		}
	}
	return p.Flush()
}

// Solutions prints the lines that pass each step. For several, a comment names each.
func (p *Printer) Solutions(ctx context.Context, steps []*pack.Step, seed uint64) error {
	setups := new(attempt.Setups)
	for _, step := range steps {
		plan, err := step.Plan(seed)
		if err != nil {
			return err
		}
		lines, err := check.New(plan, setups).Solution(ctx)
		if err != nil {
			return err
		}
		if len(steps) > 1 {
			p.line("# " + step.Place())
		}
		for _, l := range lines {
			p.line(l)
		}
	}
	return p.Flush()
}
