package scene

import (
	"cmp"
	"slices"

	"kvtutor/content/text"
)

// reach is how many elements a row holds on each side of its focus.
const reach = 48

// Row is a sequence of Len elements, of which only some are held.
type Row[T any] struct {
	Len   int
	Cells []Cell[T] // in order
	Focus int       // the position to keep in view
	Walk  Walk
}

// Cell is one element of a row.
type Cell[T any] struct {
	At     int
	Effect Effect
	// Gone is true for an element that has just left. It takes up no position,
	// and At is that of the element which followed it.
	Gone   bool
	Text   string
	Detail T
}

// Walk is a stretch of positions that a command went along. To may be below From.
type Walk struct {
	From, To int
	Taken    bool
}

// End is the position after the cell.
func (c *Cell[T]) End() int {
	if c.Gone {
		return c.At
	}
	return c.At + 1
}

// FocusCell is the index in Cells of the focus, or of the cell nearest to it.
func (r *Row[T]) FocusCell() int { return max(min(r.index(r.Focus), len(r.Cells)-1), 0) }

// index is that of the first cell at or after a position.
func (r *Row[T]) index(at int) int {
	i, _ := slices.BinarySearchFunc(r.Cells, at, func(c Cell[T], at int) int { return cmp.Compare(c.At, at) })
	return i
}

// gather makes a row from the elements around the focus, at both ends, and
// beside each place. Read returns n cells from a position on.
func gather[T any](length, focus int, places []int, read func(from, n int) []Cell[T]) Row[T] {
	row := Row[T]{Len: length, Focus: within(focus, length)}
	start := min(max(row.Focus-reach, 0), length-2*reach)
	runs := [][2]int{{start, start + 2*reach + 1}, {0, 2}, {length - 2, length}}
	for _, at := range places {
		runs = append(runs, [2]int{at - 1, at + 2})
	}
	slices.SortFunc(runs, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	next := 0
	for _, run := range runs {
		if from, to := max(run[0], next), min(run[1], length); from < to {
			for i, cell := range read(from, to-from) {
				cell.At = from + i
				row.Cells = append(row.Cells, cell)
			}
			next = to
		}
	}
	return row
}

// each adapts a source that can give any one element to gather.
func each[T any](read func(at int) Cell[T]) func(from, n int) []Cell[T] {
	return func(from, n int) []Cell[T] {
		cells := make([]Cell[T], n)
		for i := range cells {
			cells[i] = read(from + i)
		}
		return cells
	}
}

// within is the position in a sequence that is nearest to at.
func within(at, length int) int { return max(min(at, length-1), 0) }

// cell is the element at a position, or nil if the row does not hold it.
func (r *Row[T]) cell(at int) *Cell[T] {
	for i := r.index(at); i < len(r.Cells) && r.Cells[i].At == at; i++ {
		if !r.Cells[i].Gone {
			return &r.Cells[i]
		}
	}
	return nil
}

// touch applies an effect from one position to another, both included.
func (r *Row[T]) touch(from, to int, effect Effect) {
	for i := r.index(min(from, to)); i < len(r.Cells) && r.Cells[i].At <= max(from, to); i++ {
		r.Cells[i].Effect = max(r.Cells[i].Effect, effect)
	}
}

// bury shows where an element was, after those that left from there before.
func (r *Row[T]) bury(gone Cell[T]) {
	gone.Gone, gone.Effect, gone.At = true, Removed, min(max(gone.At, 0), r.Len)
	i := r.index(gone.At)
	for i < len(r.Cells) && r.Cells[i].Gone && r.Cells[i].At == gone.At {
		i++
	}
	r.Cells = slices.Insert(r.Cells, i, gone)
}

// mostSaid is how many elements of a row are put into words.
const mostSaid = 10

// describeRow says the elements nearest the focus, and counts the others.
func describeRow[T any](r Row[T], say func(Cell[T]) text.Message) []text.Message {
	var said []text.Message
	first, left := max(min(r.FocusCell()-2, len(r.Cells)-mostSaid), 0), r.Len
	for _, c := range r.Cells[first:min(first+mostSaid, len(r.Cells))] {
		said = append(said, c.Effect.telling(say(c)))
		left -= c.End() - c.At
	}
	if left > 0 {
		said = append(said, counted("describe.others", left))
	}
	return said
}
