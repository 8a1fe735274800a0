package scene

import (
	"slices"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/engine/ds/intset"
	"kvtutor/engine/meter"
)

// Intset is the X-ray of a sorted array of integers. A cell's detail says when
// the binary search tried it, from 1, and Walk is what it had left to try.
type Intset struct {
	Row[int]
	Width int // bytes a member
	// Was is the width before the last command widened it, or 0.
	Was int
}

func intsetTrack(s *subject, set *intset.Intset) *track {
	moves := s.movesIn(meter.Intset)
	drawn := s.undoable(moves)
	named := places(drawn, func(m meter.Move) []int {
		if m.Op == meter.Shift || m.Op == meter.Resize {
			return nil
		}
		return []int{m.At}
	})
	row := gather(set.Len(), s.focus(lastOr(named, 0), set.Len()), named, each(func(at int) Cell[int] {
		return Cell[int]{Text: strconv.FormatInt(set.At(at), 10)}
	}))
	past := history[int]{row, drawn, func(m meter.Move) []Cell[int] { return []Cell[int]{{Text: m.Text}} }}
	width, scrolled := set.Width(), s.scroll != 0
	after := func(n int) Picture {
		p, tries := Intset{Width: width}, 0
		p.Row = past.after(n, func(r *Row[int], m meter.Move) { tries = showTry(r, m, tries) }).keeping(row.Focus, scrolled)
		if m, ok := lastMove(drawn[:n], meter.Resize); ok {
			p.Was = m.At
		}
		if i := slices.IndexFunc(drawn[n:], func(m meter.Move) bool { return m.Op == meter.Resize }); i >= 0 {
			p.Width = drawn[n+i].At
		}
		return p
	}
	caption := summary(moves, meter.Resize, meter.Collect)
	if tries := len(filter(moves, func(m meter.Move) bool { return m.Op == meter.Probe || m.Op == meter.Found })); tries > 0 {
		caption = append(caption, counted("xray.intset_search", tries))
	}
	return &track{
		key: s.key, owns: in(meter.Intset), moves: len(drawn), after: after,
		title: text.M("xray.intset_title", "width", width), caption: append(caption, text.M("xray.intset")),
	}
}

// showTry draws a move, and returns how many tries the search under way has made.
func showTry(r *Row[int], m meter.Move, tries int) int {
	r.Walk = Walk{}
	switch m.Op {
	case meter.Shift, meter.Resize:
		return 0
	case meter.Probe, meter.Found:
		if tries++; tries == 1 {
			for i := range r.Cells {
				r.Cells[i].Detail = 0
			}
		}
		if c := r.cell(m.At); c != nil {
			c.Detail = tries
		}
	}
	r.Focus = m.At
	if m.Op == meter.Probe {
		r.Walk = Walk{m.To, m.To + m.Count - 1, true}
		r.touch(m.At, m.At, Passed)
		return tries
	}
	switch m.Op {
	case meter.Found:
		r.touch(m.At, m.At, Read)
	case meter.Collect:
		r.touch(m.At, m.To, Read)
	}
	return 0
}

func (p Intset) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[int]) text.Message {
		return counted("describe.packed", p.Width, "at", text.Number(c.At), "text", c.Text)
	})
}
