package pack

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"
	"go.yaml.in/yaml/v3"

	"kvtutor/content/text"
)

const lessonFile = "lesson.yaml"

// Lesson is a folder of steps with their text.
type Lesson struct {
	ID    string
	Steps []*Step // at least one
	// Texts holds the lesson in each language that it has, at least one, English first.
	Texts []*Text
	// BuiltIn is true for a lesson that its pack takes from the built-in course.
	BuiltIn bool
	Rules
}

// Step is one step, with its variables still open.
type Step struct {
	Lesson *Lesson
	ID     string
	Index  int // in the lesson, from 0
	Kind   Kind
	Skills []string
	// Hash changes when the step's entry in lesson.yaml does, comments and layout aside.
	Hash string
	node *yaml.Node
}

// Place is the step's full name, "LESSON/STEP".
func (s *Step) Place() string { return s.Lesson.ID + "/" + s.ID }

// File is the file that states the step, within the pack.
func (s *Step) File() string { return s.Lesson.ID + "/" + lessonFile }

// Line is where the step starts in its file.
func (s *Step) Line() int { return s.node.Line }

// Text returns the lesson's words in a language or, if it lacks that one, in its first.
func (l *Lesson) Text(lang text.Lang) *Text {
	return l.Texts[max(slices.IndexFunc(l.Texts, func(t *Text) bool { return t.Lang == lang }), 0)]
}

func readLesson(files fs.FS, id string) (*Lesson, error) {
	d := &decoder{file: id + "/" + lessonFile}
	root := d.load(files)
	if root == nil {
		return nil, d.err()
	}
	lesson := &Lesson{ID: id}
	var plans []*Plan
	var skills []string
	d.mapping(root, fields{
		"skills": func(n *yaml.Node) { skills = d.ids(n) },
		"steps": func(n *yaml.Node) {
			d.each(n, func(item *yaml.Node) { plans = append(plans, lesson.add(d, item)) })
		},
	}, "steps")
	if err := d.err(); err != nil {
		return nil, err
	}
	if skills == nil {
		skills = []string{id}
	}
	for _, step := range lesson.Steps {
		if step.Skills == nil {
			step.Skills = skills
		}
	}
	if err := lesson.readTexts(files, plans); err != nil {
		return nil, err
	}
	return lesson, nil
}

func (l *Lesson) add(d *decoder, n *yaml.Node) *Plan {
	step := &Step{Lesson: l, Index: len(l.Steps), Kind: Exercise, node: n}
	if id := valueOf(n, "id"); id != nil {
		step.ID = d.id(id)
		if slices.ContainsFunc(l.Steps, func(s *Step) bool { return s.ID == step.ID }) {
			d.fail(id, "repeated", "name", step.ID)
		}
	}
	if skills := valueOf(n, "skills"); skills != nil {
		step.Skills = d.ids(skills)
	}
	if kind := valueOf(n, "kind"); kind != nil {
		step.Kind = Kind(d.oneOf(kind, string(Demonstration), string(Exercise), string(Prediction), string(Review), string(Lab), string(Drill)))
	}
	hash := xxh3.New()
	hashNode(hash, n)
	step.Hash = strconv.FormatUint(hash.Sum64(), 16)
	l.Steps = append(l.Steps, step)
	if step.Kind == "" {
		return nil
	}
	return d.plan(step, DefaultSeed)
}

func (d *decoder) ids(n *yaml.Node) (ids []string) {
	d.each(n, func(item *yaml.Node) { ids = append(ids, d.id(item)) })
	return ids
}

func hashNode(hash *xxh3.Hasher, n *yaml.Node) {
	_, _ = hash.WriteString(strconv.Itoa(len(n.Content)) + strconv.Quote(n.Value))
	for _, child := range n.Content {
		hashNode(hash, child)
	}
}

func (l *Lesson) readTexts(files fs.FS, plans []*Plan) error {
	var problems Problems
	for _, lang := range []text.Lang{text.English, text.Japanese} {
		d := &decoder{file: l.ID + "/" + string(lang) + ".md"}
		if _, err := fs.Stat(files, d.file); errors.Is(err, fs.ErrNotExist) {
			d.misnamed(files, d.file, 1)
		} else if lines, ok := d.read(files); ok {
			l.Texts = append(l.Texts, d.lessonText(lang, lines, plans))
		}
		problems = append(problems, d.problems...)
	}
	if len(l.Texts) == 0 && len(problems) == 0 {
		problems = Problems{{l.ID + "/en.md", 1, text.M("pack.no_file")}}
	}
	return problems.Err()
}
