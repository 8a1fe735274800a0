package view

import (
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// listing is a row drawn a cell to a line. Where rows are scarce, it flows into
// further columns.
type listing[T any] struct {
	row    *scene.Row[T]
	width  int // that a line needs
	header func(c canvas.Canvas)
	line   func(c canvas.Canvas, cell *scene.Cell[T])
	wanted func(*scene.Cell[T]) bool
}

// markWidth is the room that a listing keeps for the mark before each line.
const markWidth = 2

func (l listing[T]) draw(p pen, c canvas.Canvas) int {
	const gutter, short = 3, 8
	entries := l.row.Len
	for _, cell := range l.row.Cells {
		if cell.Gone {
			entries++
		}
	}
	if entries == 0 {
		return 0
	}
	most := max(min((c.Width()+gutter)/(markWidth+l.width+gutter), 3), 1)
	if c.Height() >= short && entries > most*(c.Height()-1) {
		most = 1
	}
	top := 0
	if l.header != nil && (c.Height() >= 5 || entries <= most*(c.Height()-1)) && (entries > most*c.Height() || entries <= most*(c.Height()-1)) {
		top = 1
	}
	rows := c.Height() - top
	columns := min(most, ceilDiv(entries, rows))
	slots := folding[T]{
		row: l.row, room: rows * columns, wanted: l.wanted,
		cost: func(*scene.Cell[T]) int { return 1 }, foldCost: func(int) int { return 1 },
	}.slots()
	if len(slots) > rows*columns && slots[0].cell == nil {
		slots = slots[1:]
	}
	rows = min(ceilDiv(len(slots), columns), rows)
	pitch := (c.Width() + gutter) / columns
	for i, s := range slots[:min(len(slots), rows*columns)] {
		line := c.Sub(i/rows*pitch, top+i%rows, pitch-gutter, 1)
		_, rest := line.CutLeft(markWidth)
		if top == 1 && i%rows == 0 {
			l.header(c.Sub(i/rows*pitch+markWidth, 0, rest.Width(), 1))
		}
		if s.cell == nil {
			rest.Text(0, 0, theme.Muted, p.count("more", s.hidden))
			continue
		}
		line.Line(0, 0, mark(s.cell.Effect))
		if l.line(rest, s.cell); s.focus && p.cursor {
			line.Restyle(theme.Selected)
		}
	}
	return top + rows
}
