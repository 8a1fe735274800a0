package view

import (
	"cmp"
	"slices"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/theme"
)

// slot is a cell that is drawn or, with no cell, a run of positions folded away.
type slot[T any] struct {
	cell         *scene.Cell[T]
	from, hidden int
	focus        bool
}

// folding picks which cells of a row to draw in a limited room.
type folding[T any] struct {
	row      *scene.Row[T]
	room     int
	cost     func(*scene.Cell[T]) int
	foldCost func(hidden int) int
	least    int // that any cell costs
	// ends is true where the first and last cells matter more than the focus's neighbours.
	ends bool
	// wanted, if set, picks untouched cells that matter more than the others.
	wanted func(*scene.Cell[T]) bool
}

// folded is how a fold shows in a narrow place.
func folded(hidden int) string { return theme.Ellipsis + text.Number(hidden) + theme.Ellipsis }

// foldedWidth is the width of folded, which is asked for far more often than it is drawn.
func foldedWidth(hidden int) int {
	digits := len(strconv.Itoa(hidden))
	return digits + (digits-1)/3 + 2
}

// slots gives the focus, then what was touched, then what is near, as far as the room goes.
func (f folding[T]) slots() []slot[T] {
	cells := f.row.Cells
	chosen := f.all()
	if chosen == nil && len(cells) > 0 {
		chosen = f.choose()
	}
	var slots []slot[T]
	next, focus := 0, f.row.FocusCell()
	for _, i := range chosen {
		if hidden := cells[i].At - next; hidden > 0 {
			slots = append(slots, slot[T]{from: next, hidden: hidden})
		}
		slots, next = append(slots, slot[T]{cell: &cells[i], focus: i == focus}), cells[i].End()
	}
	if hidden := f.row.Len - next; hidden > 0 {
		slots = append(slots, slot[T]{from: next, hidden: hidden})
	}
	return slots
}

// gap is the cost of what lies between two cells. An index off either end stands for that end.
func (f folding[T]) gap(i, j int) int {
	from, to := 0, f.row.Len
	if i >= 0 {
		from = f.row.Cells[i].End()
	}
	if j < len(f.row.Cells) {
		to = f.row.Cells[j].At
	}
	if to <= from {
		return 0
	}
	return f.foldCost(to - from)
}

// all lists every cell if they all fit.
func (f folding[T]) all() (chosen []int) {
	if len(f.row.Cells)*max(f.least, 1) > f.room {
		return nil
	}
	used := f.gap(len(f.row.Cells)-1, len(f.row.Cells))
	for i := range f.row.Cells {
		if used += f.gap(i-1, i) + f.cost(&f.row.Cells[i]); used > f.room {
			return nil
		}
		chosen = append(chosen, i)
	}
	return chosen
}

func (f folding[T]) choose() []int {
	const patience = 6 // misses in a row before giving up
	cells := f.row.Cells
	chosen, misses := []int{-1, len(cells)}, 0
	used := f.gap(-1, len(cells))
	order, free := f.order()
	for _, i := range order {
		at, _ := slices.BinarySearch(chosen, i)
		before, after := chosen[at-1], chosen[at]
		if !free[i] && f.gap(before, i) > 0 && f.gap(i, after) > 0 {
			continue
		}
		more := f.cost(&cells[i]) + f.gap(before, i) + f.gap(i, after) - f.gap(before, after)
		if used+more <= f.room || len(chosen) == 2 {
			chosen, used, misses = slices.Insert(chosen, at, i), used+more, 0
		} else if misses++; misses == patience {
			break
		}
	}
	return chosen[1 : len(chosen)-1]
}

// order ranks the cells. Those that are not free are drawn only beside another.
func (f folding[T]) order() (order []int, free []bool) {
	const untouched, fewGone = 1 << 20, 3
	cells, focus, gone := f.row.Cells, f.row.FocusCell(), 0
	ranks, free := make([]int, len(cells)), make([]bool, len(cells))
	for i := range cells {
		c := &cells[i]
		order, ranks[i] = append(order, i), max(2*(i-focus), 3*(focus-i))
		if c.Gone {
			gone++
		}
		end := !c.Gone && (c.At == 0 || c.At == f.row.Len-1)
		switch free[i] = true; {
		case i == focus:
		case end && f.ends:
			ranks[i] = min(ranks[i], 5)
		case c.Gone && gone > fewGone:
			ranks[i] = untouched + 2*ranks[i]
		case c.Effect != scene.Untouched:
		case f.wanted != nil && f.wanted(c):
			ranks[i] += untouched / 2
		case end:
			ranks[i] = untouched + min(ranks[i], 11)
		default:
			ranks[i], free[i] = untouched+ranks[i], false
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(ranks[i], ranks[j]) })
	return order, free
}
