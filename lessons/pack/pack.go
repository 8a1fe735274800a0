// Package pack reads packs of lessons, in the format that docs/authoring.md
// describes. A pack is data: nothing here runs a line.
//
// Open reads pack.yaml alone, and a lesson is read when it is first asked for.
// Everything is safe for concurrent use, and never changes once handed out.
package pack

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"kvtutor/content/text"
)

// Format is the version of the pack format.
const Format = 1

const packFile = "pack.yaml"

// Pack is an ordered set of lessons.
type Pack struct {
	// ID keeps this pack's progress apart from that of others.
	ID string
	Rules
	order, examined []string
	sources         map[string]func() (*Lesson, error) // each call reads afresh
	lessons         map[string]func() (*Lesson, error)
}

// Open reads a pack's pack.yaml. The error, like a lesson's, is a Problems.
func Open(files fs.FS) (*Pack, error) {
	d := &decoder{file: packFile}
	root := d.load(files)
	if root == nil {
		return nil, d.err()
	}
	if format := valueOf(root, "format"); format != nil && d.integer(format) > Format {
		d.fail(format, "newer_format", "format", format.Value, "known", Format)
		return nil, d.err()
	}
	p := &Pack{sources: map[string]func() (*Lesson, error){}}
	d.mapping(root, fields{
		"format": func(n *yaml.Node) {
			if n.Value == "0" {
				d.fail(n, "older_format", "known", Format)
			}
		},
		"id":   func(n *yaml.Node) { p.ID = d.id(n) },
		"ban":  func(n *yaml.Node) { p.Banned, p.BanLine = d.commands(n), n.Line },
		"exam": func(*yaml.Node) {}, // read last, as it names lessons
		"lessons": func(n *yaml.Node) {
			d.each(n, func(item *yaml.Node) { p.add(d, item, files) })
		},
	}, "format", "id", "lessons")
	if exam := valueOf(root, "exam"); exam != nil {
		d.each(exam, func(n *yaml.Node) {
			if id := d.oneOf(n, p.order...); !slices.Contains(p.examined, id) {
				p.examined = append(p.examined, id)
			}
		})
	}
	if err := d.err(); err != nil {
		return nil, err
	}
	p.shelve()
	return p, nil
}

func (p *Pack) add(d *decoder, item *yaml.Node, files fs.FS) {
	if item.Kind == yaml.MappingNode {
		p.borrow(d, item)
		return
	}
	id := d.id(item)
	if id == "" {
		return
	}
	switch _, err := fs.Stat(files, id+"/"+lessonFile); {
	case err == nil:
		p.list(d, item, id, func() (*Lesson, error) { return readLesson(files, id) })
	case !errors.Is(err, fs.ErrNotExist):
		d.fail(item, "unreachable", "id", id, "error", err.Error())
	case d.misnamed(files, id, item.Line) || d.misnamed(files, id+"/"+lessonFile, item.Line):
	case slices.Contains(builtInIDs(), id):
		d.fail(item, "mean_builtin", "id", id)
	default:
		d.fail(item, "no_lesson", "id", id)
	}
}

func (p *Pack) list(d *decoder, item *yaml.Node, id string, read func() (*Lesson, error)) {
	if p.sources[id] != nil {
		d.fail(item, "repeated", "name", id)
		return
	}
	p.order, p.sources[id] = append(p.order, id), read
}

// LessonIDs lists the lessons in order, without reading them. The result is shared.
func (p *Pack) LessonIDs() []string { return p.order }

// Lesson reads one lesson.
func (p *Pack) Lesson(id string) (*Lesson, error) {
	read := p.lessons[id]
	if read == nil {
		return nil, text.Fail("pack.unknown_lesson", "id", quoted(id), "known", strings.Join(p.order, ", "))
	}
	return read()
}

// Lessons reads every lesson. Beside an error it returns those that are sound.
func (p *Pack) Lessons() ([]*Lesson, error) {
	lessons, errs := make([]*Lesson, len(p.order)), make([]error, len(p.order))
	var reading sync.WaitGroup
	for i, id := range p.order {
		reading.Go(func() { lessons[i], errs[i] = p.lessons[id]() })
	}
	reading.Wait()
	var problems Problems
	for _, err := range errs {
		problems = append(problems, ProblemsOf(err)...)
	}
	return slices.DeleteFunc(lessons, func(l *Lesson) bool { return l == nil }), problems.Err()
}

// Find looks up "LESSON" or "LESSON/STEP", in any letter case. The step is nil if none is named.
func (p *Pack) Find(place string) (*Lesson, *Step, error) {
	lessonID, stepID, _ := strings.Cut(strings.ToLower(place), "/")
	lesson, err := p.Lesson(lessonID)
	if err != nil || stepID == "" {
		return lesson, nil, err
	}
	ids := make([]string, len(lesson.Steps))
	for i, step := range lesson.Steps {
		if step.ID == stepID {
			return lesson, step, nil
		}
		ids[i] = step.ID
	}
	return nil, nil, text.Fail("pack.unknown_step", "lesson", lesson.ID, "id", quoted(stepID), "known", strings.Join(ids, ", "))
}

// Beside returns the step after this one, or for a direction of -1 the one
// before, across lessons. It is nil at either end of the pack.
func (p *Pack) Beside(step *Step, direction int) (*Step, error) {
	if at := step.Index + direction; at >= 0 && at < len(step.Lesson.Steps) {
		return step.Lesson.Steps[at], nil
	}
	at := slices.Index(p.order, step.Lesson.ID) + direction
	if at < 0 || at >= len(p.order) {
		return nil, nil
	}
	lesson, err := p.Lesson(p.order[at])
	if err != nil {
		return nil, err
	}
	if direction < 0 {
		return lesson.Steps[len(lesson.Steps)-1], nil
	}
	return lesson.Steps[0], nil
}
