package scene

import (
	"slices"

	"kvtutor/engine/meter"
)

// edit is the arrival of count elements at a position or, if count is
// negative, their removal from it.
type edit struct{ at, count int }

func editOf(m meter.Move) edit {
	count := max(m.Count, 1)
	if m.Structure == meter.Quicklist {
		switch count = 1; m.Op {
		case meter.Resize:
			return edit{m.To, 1}
		case meter.Migrate:
			return edit{m.At, -1}
		}
	}
	switch m.Op {
	case meter.Insert:
		return edit{m.At, count}
	case meter.Remove:
		return edit{m.At, -count}
	default:
		return edit{}
	}
}

// settle follows an element through later edits. If one of them removes it, it
// gives the place where the element was, and false.
func settle(at int, later []edit) (int, bool) {
	stays := true
	for _, e := range later {
		if at >= e.at {
			stays = stays && at >= e.at-e.count
			at = max(at+e.count, e.at)
		}
	}
	return at, stays
}

// places lists where the positions that moves name have ended up. The last is
// that of the last move.
func places(moves []meter.Move, named func(meter.Move) []int) []int {
	var edits []edit
	done := make([]int, len(moves))
	for i, m := range moves {
		if e := editOf(m); e.count != 0 {
			edits = append(edits, e)
		}
		done[i] = len(edits)
	}
	var all []int
	for i, m := range moves {
		for _, at := range named(m) {
			at, _ = settle(at, edits[done[i]:])
			all = append(all, at)
		}
	}
	return all
}

func lastOr(positions []int, otherwise int) int {
	if len(positions) == 0 {
		return otherwise
	}
	return positions[len(positions)-1]
}

// history is a row as a command left it, and the moves that led there. Running
// them backwards gives the row as it was at any moment.
type history[T any] struct {
	row   Row[T]
	moves []meter.Move
	// before gives what is known of the cells that a move removed or overwrote.
	before func(meter.Move) []Cell[T]
}

// after is the row once its first n moves are made. Show is called after each.
func (h history[T]) after(n int, show func(*Row[T], meter.Move)) Row[T] {
	r := h.row
	r.Cells = slices.Clone(r.Cells)
	written := make([][]Cell[T], len(h.moves))
	for i, m := range slices.Backward(h.moves) {
		switch e := editOf(m); {
		case e.count > 0:
			written[i] = r.take(e.at, e.count)
		case e.count < 0:
			r.put(e.at, -e.count, numbered(h.before(m), e.at, -e.count))
		case m.Op == meter.Update:
			if old := numbered(h.before(m), m.At, 1); len(old) > 0 {
				written[i] = r.take(m.At, 1)
				r.put(m.At, 1, old)
			}
		}
	}
	for i, m := range h.moves[:n] {
		switch e := editOf(m); {
		case e.count > 0:
			r.put(e.at, e.count, written[i])
			r.touchRun(e.at, e.count, Added)
		case e.count < 0:
			for _, gone := range r.take(e.at, -e.count) {
				gone.At = e.at
				r.bury(gone)
			}
		case m.Op == meter.Update:
			if len(written[i]) > 0 {
				r.take(m.At, 1)
				r.put(m.At, 1, written[i])
			}
			r.touchRun(m.At, max(m.Count, 1), Changed)
		}
		show(&r, m)
	}
	return r
}

func numbered[T any](cells []Cell[T], from, most int) []Cell[T] {
	cells = cells[:min(len(cells), most)]
	for i := range cells {
		cells[i].At = from + i
	}
	return cells
}

func (r *Row[T]) touchRun(at, count int, effect Effect) { r.touch(at, at+count-1, effect) }

// take closes up count positions and returns the cells that held them.
func (r *Row[T]) take(at, count int) (taken []Cell[T]) {
	kept := r.Cells[:r.index(at)]
	for _, c := range r.Cells[len(kept):] {
		if !c.Gone && c.At < at+count {
			taken = append(taken, c)
			continue
		}
		c.At = max(c.At-count, at)
		kept = append(kept, c)
	}
	r.Cells, r.Len = kept, max(r.Len-count, 0)
	return taken
}

// put opens count positions, for cells that are numbered already.
func (r *Row[T]) put(at, count int, cells []Cell[T]) {
	i := r.index(at)
	for i < len(r.Cells) && r.Cells[i].Gone && r.Cells[i].At == at {
		i++
	}
	for j := i; j < len(r.Cells); j++ {
		r.Cells[j].At += count
	}
	r.Cells, r.Len = slices.Insert(r.Cells, i, cells...), r.Len+count
}
