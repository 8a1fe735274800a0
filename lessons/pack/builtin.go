package pack

import (
	"io/fs"
	"slices"

	"go.yaml.in/yaml/v3"

	"kvtutor/content/course"
)

// borrow reads "builtin: ID" in a pack's list of lessons, with its choice of steps if it has one.
func (p *Pack) borrow(d *decoder, n *yaml.Node) {
	var name, steps *yaml.Node
	d.mapping(n, fields{
		"builtin": func(n *yaml.Node) { name = n },
		"steps":   func(n *yaml.Node) { steps = n },
	}, "builtin")
	if name == nil {
		return
	}
	files, id := course.Files(), d.oneOf(name, builtInIDs()...)
	if id == "" {
		return
	}
	p.list(d, name, id, func() (*Lesson, error) {
		lesson, err := readLesson(files, id)
		if err != nil {
			return nil, err
		}
		if lesson.BuiltIn = true; steps == nil {
			return lesson, nil
		}
		return lesson.only(steps)
	})
}

func builtInIDs() (ids []string) {
	entries, _ := fs.ReadDir(course.Files(), ".") // embedded, so it is there
	for _, entry := range entries {
		if entry.IsDir() {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

// only cuts a lesson that nobody has seen yet down to the listed steps, in the list's order.
func (l *Lesson) only(list *yaml.Node) (*Lesson, error) {
	d, all := &decoder{file: packFile}, l.Steps
	ids := make([]string, len(all))
	for i, step := range all {
		ids[i] = step.ID
	}
	l.Steps = nil
	d.each(list, func(item *yaml.Node) {
		switch at := slices.Index(ids, d.oneOf(item, ids...)); {
		case at < 0:
		case slices.Contains(l.Steps, all[at]):
			d.fail(item, "repeated", "name", item.Value)
		default:
			all[at].Index = len(l.Steps)
			l.Steps = append(l.Steps, all[at])
		}
	})
	if err := d.err(); err != nil {
		return nil, err
	}
	return l, nil
}
