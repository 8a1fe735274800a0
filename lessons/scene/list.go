package scene

import (
	"slices"

	"kvtutor/content/text"
	"kvtutor/engine/ds/quicklist"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// List is a list, by index. A cell's detail is what a changed element was before.
type List struct{ Row[string] }

func listPicture(s *subject, list *value.List) List {
	edits := make([]edit, len(s.marks))
	for i, mark := range s.marks {
		edits[i] = edit{mark.At, map[meter.Effect]int{meter.Added: 1, meter.Removed: -1}[mark.Effect]}
	}
	var touched, gone []Cell[string]
	var named []int
	for i, mark := range s.marks {
		at, stays := settle(mark.At, edits[i+1:])
		c := Cell[string]{At: at, Effect: effectOf(mark), Text: mark.Text, Detail: mark.Was}
		switch {
		case c.Effect == Removed && i > 0 && mark.At < s.marks[i-1].At: // taken from the tail inwards
			gone = slices.Insert(gone, 0, c)
		case c.Effect == Removed:
			gone = append(gone, c)
		case stays:
			touched = append(touched, c)
		}
		if i < reach {
			named = append(named, at)
		}
	}
	focus := 0
	if len(named) > 0 {
		focus = named[0]
	}
	row := gather(list.Len(), s.focus(focus, list.Len()), named, func(from, n int) []Cell[string] { return elements(list, from, n) })
	for _, t := range touched {
		if c := row.cell(t.At); c != nil && t.Effect > c.Effect {
			c.Effect, c.Detail = t.Effect, t.Detail
		}
	}
	for _, c := range gone[:min(len(gone), reach)] {
		row.bury(c)
	}
	return List{row}
}

// elements reads the storage itself, since the list would copy a huge element whole.
func elements(list *value.List, from, n int) (cells []Cell[string]) {
	chain := list.Quicklist()
	if chain == nil {
		bare := quicklist.Bare(*list.Listpack())
		chain = &bare
	}
	for _, e := range chain.Walk(nil, chain.Seek(nil, from), quicklist.Head) {
		if cells = append(cells, Cell[string]{Text: clip(e.View())}); len(cells) == n {
			break
		}
	}
	return cells
}

func (p List) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[string]) text.Message {
		return text.M("describe.element", "at", text.Number(c.At), "text", quoted(c.Text))
	})
}
