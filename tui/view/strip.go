package view

import (
	"strings"

	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// box is one compartment of a strip, with labels set into its borders.
type box struct {
	top, bottom string
	body        []canvas.Line
	effect      scene.Effect
	// first and last are the positions that it stands for, if any.
	first, last int
	placed      bool
	fold, focus bool
	width       int // inside, once measured
}

// strip is boxes side by side, with the walk along them drawn underneath:
//
//	╭ 0 ┬ 1 ┬┄┄┄┄┄┄┬ 42 ╮
//	│ a │ b │ …40… │ z  │
//	╰───┴───┴┄┄┄┄┄┄┴────╯
//	  ━━━━━━━━━━━━━━▶
type strip struct {
	boxes        []box
	left, right  string // labels at its ends
	above, under string // say what the labels in the borders are
	linked       bool   // the boxes stand apart, joined by arrows
	walk         scene.Walk
	walkLabel    string
	bracket      bool // the walk is a range, with no direction
}

func (b *box) inner() int {
	if b.width == 0 {
		b.width = max(canvas.Width(b.top), canvas.Width(b.bottom), 1) + 2
		for _, line := range b.body {
			b.width = max(b.width, line.Width()+2)
		}
	}
	return b.width
}

func labelWidth(label string) int {
	if label == "" {
		return 0
	}
	return canvas.Width(label) + 1
}

// pitch is the room that a box takes, with one border or with both and an arrow.
func (s *strip) pitch(b *box) int {
	if s.linked {
		return b.inner() + 3
	}
	return b.inner() + 1
}

func (s *strip) margin() int {
	return max(labelWidth(s.left), labelWidth(s.above), labelWidth(s.under))
}

func (s *strip) width() int {
	width := s.margin() + labelWidth(s.right) + 1
	for i := range s.boxes {
		width += s.pitch(&s.boxes[i])
	}
	return width
}

// fill gives a strip as many of a row's cells as fit a width, and folds the rest.
func fill[T any](p pen, s *strip, width int, row *scene.Row[T], ends bool, boxOf func(*scene.Cell[T]) box) {
	room := width - s.width()
	made := map[*scene.Cell[T]]*box{}
	cached := func(c *scene.Cell[T]) *box {
		if made[c] == nil {
			made[c] = new(boxOf(c))
		}
		return made[c]
	}
	for _, slot := range (folding[T]{
		row: row, room: room, ends: ends, least: 4,
		cost:     func(c *scene.Cell[T]) int { return s.pitch(cached(c)) },
		foldCost: func(hidden int) int { return s.pitch(&box{width: foldedWidth(hidden) + 2}) },
	}).slots() {
		b := box{body: []canvas.Line{canvas.Styled(theme.Muted, folded(slot.hidden))}, fold: true}
		b.first, b.last, b.placed = slot.from, slot.from+slot.hidden-1, true
		if c := slot.cell; c != nil {
			b = *cached(c)
			b.effect, b.focus, b.first, b.last, b.placed = c.Effect, slot.focus && p.cursor, c.At, c.At, !c.Gone
		}
		s.boxes = append(s.boxes, b)
	}
	s.walk = row.Walk
}

// draw gives up the walk, then the bottom border and then the top as rows run short.
func (s *strip) draw(c canvas.Canvas) int {
	if len(s.boxes) == 0 {
		return 0
	}
	lines, walk := 1, 0
	if s.walk.Taken && c.Height() >= 4 {
		walk = 1
	}
	for _, b := range s.boxes {
		lines = max(lines, min(len(b.body), c.Height()-2-walk))
	}
	top := min(c.Height()-1, 1)
	x := s.margin()
	margin := c.Sub(0, 0, x-1, c.Height())
	margin.Right(top-1, canvas.Styled(theme.Faint, s.above))
	margin.Right(top, canvas.Styled(theme.Muted, s.left))
	margin.Right(top+lines, canvas.Styled(theme.Faint, s.under))
	from, to := -1, -1
	for i := range s.boxes {
		b := &s.boxes[i]
		s.drawBox(c.Sub(x, top-1, b.inner()+2, lines+2), i)
		if b.placed && b.last >= min(s.walk.From, s.walk.To) && b.first <= max(s.walk.From, s.walk.To) {
			if to = x + b.inner(); from < 0 {
				from = x + 1
			}
		}
		if x += s.pitch(b); s.linked && i < len(s.boxes)-1 {
			c.Text(x-1, top, theme.Muted, "↔")
		}
	}
	if s.linked {
		x -= 2
	}
	c.Text(x+2, top, theme.Muted, s.right)
	if walk == 0 || from < 0 {
		return min(top+lines+1, c.Height())
	}
	s.drawWalk(rowOf(c, top+lines+1), from, to)
	return top + lines + 2
}

func (s *strip) drawBox(c canvas.Canvas, i int) {
	b, right, bottom := &s.boxes[i], c.Width()-1, c.Height()-1
	corners := [4]string{"┬", "┬", "┴", "┴"}
	if i == 0 || s.linked {
		corners[0], corners[2] = "╭", "╰"
	}
	if i == len(s.boxes)-1 || s.linked {
		corners[1], corners[3] = "╮", "╯"
	}
	edge, label := theme.Horizontal, theme.Muted
	switch {
	case b.focus:
		label = theme.Selected
	case b.effect != scene.Untouched && b.effect != scene.Removed:
		label = styleOf(b.effect)
	}
	if b.fold || b.effect == scene.Removed {
		edge = theme.Dashed
	}
	for side, y := range [2]int{0, bottom} {
		c.Text(0, y, theme.Faint, corners[2*side]+strings.Repeat(edge, right-1)+corners[2*side+1])
		if text := [2]string{b.top, b.bottom}[side]; text != "" {
			c.Text(1, y, label, " "+text+" ")
		}
	}
	c.VLine(0, 1, bottom-1, theme.Faint, theme.Vertical)
	c.VLine(right, 1, bottom-1, theme.Faint, theme.Vertical)
	c.Sub(2, 1, right-2, bottom-1).Lines(0, 0, b.body)
}

func (s *strip) drawWalk(c canvas.Canvas, from, to int) {
	c.HLine(from, 0, to-from+1, theme.Path, theme.Heavy)
	switch {
	case s.bracket:
		c.Text(from, 0, theme.Path, "┗")
		c.Text(to, 0, theme.Path, "┛")
	case s.walk.To < s.walk.From:
		c.Text(from, 0, theme.Path, theme.HeadLeft)
	default:
		c.Text(to, 0, theme.Path, theme.HeadRight)
	}
	if width := canvas.Width(s.walkLabel) + 2; s.walkLabel != "" && width+4 <= to-from {
		c.Text((from+to-width)/2+1, 0, theme.Path, " "+s.walkLabel+" ")
	}
}
