package pack

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/blank"
)

// Text is a lesson's words in one language.
type Text struct {
	Lang    text.Lang
	File    string
	Title   string
	Summary string // Markdown
	steps   map[string]*StepText
}

// StepText is a step's words. All but the title and the labels is Markdown.
type StepText struct {
	Title       string
	At          int // the line of its heading
	Task        Passage
	Hints       []Passage
	Choices     []Passage // a, b, c, ...
	Explanation Passage
	// Labels names checks, by their ids.
	Labels map[string]Passage
	// Whys teach about a failure, by the id of the check or the letter of the choice.
	Whys map[string]Passage
}

// Passage is the text under one heading, with its variables still open.
type Passage struct {
	Markdown string
	At       int // its first line
}

// Step returns the words of one of the lesson's steps.
func (t *Text) Step(step *Step) *StepText { return t.steps[step.ID] }

// Words returns the step's words in a language or, if the lesson lacks it, in its first.
func (s *Step) Words(lang text.Lang) *StepText { return s.Lesson.Text(lang).Step(s) }

// Fill fills the plan's variables into some of its words.
func (p *Plan) Fill(words string) string { return blank.Parse(words).Fill(blank.Values(p.Vars)) }

// Letter is the letter of the choice at an index.
func Letter(index int) string { return string(rune('a' + index)) }

// section is a heading of level 1 to 3 and the text under it.
type section struct {
	level   int
	heading string
	at      int
	body    Passage
}

// sections cuts at headings outside code blocks. The first has none.
func (d *decoder) sections(lines []string) []section {
	sections := []section{{at: 1}}
	start := 0
	finish := func(end int) {
		for start < end && strings.TrimSpace(lines[start]) == "" {
			start++
		}
		sections[len(sections)-1].body = Passage{strings.TrimRight(strings.Join(lines[start:end], "\n"), " \t\n"), start + 1}
	}
	var fence fence
	for i, l := range lines {
		marks, heading, _ := strings.Cut(l, " ")
		if fence.read(l, i+1) || marks == "" || len(marks) > 3 || strings.Trim(marks, "#") != "" {
			continue
		}
		finish(i)
		sections, start = append(sections, section{level: len(marks), heading: strings.TrimSpace(heading), at: i + 1}), i+1
	}
	finish(len(lines))
	if fence.open() {
		d.failAt(fence.at, "open_fence")
	}
	return sections
}

func (d *decoder) lessonText(lang text.Lang, lines []string, plans []*Plan) *Text {
	t := &Text{Lang: lang, File: d.file, steps: map[string]*StepText{}}
	sections := d.sections(lines)
	if sections[0].body.Markdown != "" || len(sections) < 2 || sections[1].level != 1 {
		d.failAt(1, "no_title")
		return t
	}
	t.Title, t.Summary = sections[1].heading, sections[1].body.Markdown
	var plan *Plan
	inStep := false
	for _, s := range sections[2:] {
		switch {
		case s.level == 2:
			plan, inStep = d.stepHeading(t, s, plans), true
		case s.level == 1 || !inStep:
			d.failAt(s.at, "stray_heading")
		case plan != nil:
			d.part(t.steps[plan.ID], s, plan)
		}
	}
	for _, plan := range plans {
		if words := t.steps[plan.ID]; words != nil {
			d.complete(words, plan)
		} else {
			d.failAt(len(lines), "no_text", "id", plan.ID)
		}
	}
	return t
}

func (d *decoder) stepHeading(t *Text, s section, plans []*Plan) *Plan {
	id, title, _ := strings.Cut(strings.Replace(s.heading, "：", ":", 1), ":")
	id, title = strings.TrimSpace(id), strings.TrimSpace(title)
	at := slices.IndexFunc(plans, func(p *Plan) bool { return p.ID == id })
	switch {
	case at < 0:
		d.failAt(s.at, "text_without_step", "id", quoted(id))
		return nil
	case t.steps[id] != nil:
		d.failAt(s.at, "repeated", "name", id)
		return nil
	case title == "" || s.body.Markdown == "":
		d.failAt(s.at, "no_task", "id", id)
	}
	t.steps[id] = &StepText{Title: title, At: s.at, Task: s.body, Labels: map[string]Passage{}, Whys: map[string]Passage{}}
	return plans[at]
}

func (d *decoder) part(words *StepText, s section, plan *Plan) {
	kind, name, _ := strings.Cut(strings.ToLower(s.heading), " ")
	name = strings.TrimSpace(name)
	named := func(passages map[string]Passage, names []string) {
		if !slices.Contains(names, name) {
			d.failAt(s.at, "want_one_of", "got", quoted(name), "known", strings.Join(names, ", "))
		} else if _, again := passages[name]; again {
			d.failAt(s.at, "repeated", "name", s.heading)
		}
		passages[name] = s.body
	}
	switch {
	case s.body.Markdown == "":
		d.failAt(s.at, "empty_part")
	case kind == "hint" && name == "":
		words.Hints = append(words.Hints, s.body)
	case kind == "explanation" && name == "" && words.Explanation.Markdown == "":
		words.Explanation = s.body
	case kind == "choice" && plan.Answer != "":
		if next := Letter(len(words.Choices)); name != next {
			d.failAt(s.at, "choice_order", "letter", next)
		}
		words.Choices = append(words.Choices, s.body)
	case kind == "why" && plan.Answer != "":
		named(words.Whys, choiceLetters())
	case kind == "why" && plan.Kind.Practical():
		named(words.Whys, checkIDs(plan.Checks))
	case kind == "check" && plan.Kind.Practical():
		named(words.Labels, checkIDs(plan.Checks))
	default:
		d.failAt(s.at, "unknown_part", "heading", quoted(s.heading))
	}
}

func (d *decoder) complete(words *StepText, plan *Plan) {
	if plan.Answer != "" && (len(words.Choices) < 2 || Letter(len(words.Choices)-1) < plan.Answer) {
		d.failAt(words.At, "few_choices", "letter", plan.Answer)
	}
	if plan.Kind == Review && !strings.Contains("\n"+words.Task.Markdown, "\n```") {
		d.failAt(words.At, "no_snippet", "id", plan.ID)
	}
	if !plan.Kind.Practical() {
		return
	}
	for _, c := range plan.Checks {
		if _, labelled := words.Labels[c.ID]; !labelled && needsLabel(c.Rule) {
			d.failAt(words.At, "no_label", "id", c.ID)
		}
	}
}

// needsLabel is true of the rules whose purpose only the author can put into words.
func needsLabel(rule Rule) bool {
	switch rule.(type) {
	case Probe, AnyOf, Replay:
		return true
	}
	return false
}
