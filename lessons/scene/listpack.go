package scene

import (
	"slices"

	"kvtutor/content/text"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Listpack is the X-ray of entries that lie end to end in one run of bytes.
type Listpack struct {
	Row[Packed]
	// Stride is how many entries make one element: 2 for a field and its value.
	Stride int
}

// Packed is how an entry is stored.
type Packed struct {
	Size    int // in bytes
	Integer bool
}

func packedCell(e listpack.Entry) Cell[Packed] {
	_, integer := e.Int()
	return Cell[Packed]{Text: clip(e.View()), Detail: Packed{e.Size(), integer}}
}

func listpackTrack(s *subject, pack *listpack.Listpack, stride int, moves []meter.Move) *track {
	drawn := s.undoable(moves)
	named := places(drawn, func(m meter.Move) []int {
		switch m.Op {
		case meter.Shift:
			return nil
		case meter.Pass:
			return []int{m.At, m.To}
		default:
			return []int{m.At}
		}
	})
	row := gather(pack.Len(), s.focus(lastOr(named, 0), pack.Len()), named, func(from, n int) (cells []Cell[Packed]) {
		for _, e := range pack.Forward(nil, pack.Seek(nil, from)) {
			if cells = append(cells, packedCell(e)); len(cells) == n {
				break
			}
		}
		return cells
	})
	marks, scrolled := s.marks, s.scroll != 0
	past := history[Packed]{row, drawn, func(m meter.Move) (cells []Cell[Packed]) {
		for _, entry := range formerEntries(marks, m, stride) {
			cells = append(cells, packedCell(listpack.Text(entry)))
		}
		return cells
	}}
	return &track{
		key: s.key, owns: in(meter.Listpack), moves: len(drawn),
		title: text.M("xray.listpack_title", "size", text.Bytes(int64(pack.Size()))),
		caption: slices.Concat(
			summary(moves, meter.Pass),
			summary(moves, meter.Insert, meter.Remove, meter.Update, meter.Collect, meter.Found, meter.Missed),
			[]text.Message{text.M("xray.listpack")}),
		after: func(n int) Picture { return Listpack{past.after(n, showPacked).keeping(row.Focus, scrolled), stride} },
	}
}

// keeping puts the focus back where the learner scrolled it.
func (r Row[T]) keeping(focus int, scrolled bool) Row[T] {
	if scrolled {
		r.Focus = focus
	}
	return r
}

func showPacked(r *Row[Packed], m meter.Move) {
	switch m.Op {
	case meter.Shift:
		return
	case meter.Pass:
		r.Walk, r.Focus = Walk{m.At, m.To, true}, m.To
		return
	case meter.Collect:
		r.touch(m.At, m.To, Read)
	case meter.Found:
		r.touch(m.At, m.At, Read)
	}
	r.Focus = m.At
}

// formerEntries recovers from the marks what a move removed or overwrote, as the
// move itself names only the first entry.
func formerEntries(marks []meter.Mark, m meter.Move, stride int) []string {
	if m.Op == meter.Update {
		for _, mark := range marks {
			if mark.Effect == meter.Changed && (stride > 1 && mark.Value == m.Text || stride == 1 && mark.Text == m.Text) {
				return []string{mark.Was}
			}
		}
		return nil
	}
	var entries []string
	for _, mark := range marks {
		switch {
		case mark.Effect == meter.Changed && mark.Text == m.Text && stride > 1:
			return []string{mark.Text, mark.Was}
		case mark.Effect == meter.Removed && (entries != nil || mark.Text == m.Text) && len(entries) < m.Count:
			entries = append(entries, []string{mark.Text, mark.Value}[:min(stride, 2)]...)
		}
	}
	// Elements popped from the tail are marked last first, so the rest are not these.
	if len(entries) < m.Count && stride < 3 || entries == nil {
		return []string{m.Text}
	}
	return entries
}

func (p Listpack) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[Packed]) text.Message {
		return counted("describe.packed", c.Detail.Size, "at", text.Number(c.At), "text", quoted(c.Text))
	})
}
