// Package canvas draws styled text into a grid of terminal cells.
//
// A Canvas is a rectangle of that grid. Nothing drawn on it can land outside
// it, at any coordinates, and no control character ever reaches a cell. A
// user's keys and values go through Escape or Clip first, so that they stay
// readable and unambiguous.
package canvas

import (
	"image"

	"kvtutor/tui/theme"
)

// cell is one column of one row.
type cell struct {
	// char is a rune, blank, tail, or the complement of an index into clusters.
	char  rune
	style theme.Style
}

const (
	blank rune = 0
	tail  rune = 1 // the second column of a wide character
)

type grid struct {
	width    int
	cells    []cell
	clusters []string // characters made of several runes
}

// Canvas is a rectangle to draw in, with (0, 0) at its top left. It is a small
// value that shares its cells with the canvas it was cut from.
type Canvas struct {
	grid *grid
	area image.Rectangle // where it lies on the grid
	clip image.Rectangle // the part of area that shows
}

// New returns a blank canvas.
func New(width, height int) Canvas {
	area := image.Rect(0, 0, max(width, 0), max(height, 0))
	return Canvas{grid: &grid{width: area.Dx(), cells: make([]cell, area.Dx()*area.Dy())}, area: area, clip: area}
}

// Width is the number of columns.
func (c Canvas) Width() int { return c.area.Dx() }

// Height is the number of rows.
func (c Canvas) Height() int { return c.area.Dy() }

// Bounds is where the canvas lies on the one that New made.
func (c Canvas) Bounds() image.Rectangle { return c.area }

// Sub returns a part of the canvas. It may reach past any edge, where it is
// clipped, so a negative x or y scrolls what is drawn on it.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	area := image.Rect(0, 0, max(width, 0), max(height, 0)).Add(c.area.Min).Add(image.Pt(x, y))
	return Canvas{grid: c.grid, area: area, clip: area.Intersect(c.clip)}
}

// Inset returns the canvas without a margin of x columns and y rows on each side.
func (c Canvas) Inset(x, y int) Canvas { return c.Sub(x, y, c.Width()-2*x, c.Height()-2*y) }

// CutTop splits the canvas below its first rows.
func (c Canvas) CutTop(rows int) (top, rest Canvas) {
	rows = min(max(rows, 0), c.Height())
	return c.Sub(0, 0, c.Width(), rows), c.Sub(0, rows, c.Width(), c.Height()-rows)
}

// CutLeft splits the canvas after its first columns.
func (c Canvas) CutLeft(columns int) (left, rest Canvas) {
	columns = min(max(columns, 0), c.Width())
	return c.Sub(0, 0, columns, c.Height()), c.Sub(columns, 0, c.Width()-columns, c.Height())
}

// Text draws s on one row, cut off at the edge, and returns the column after
// it, or one at or past the right edge if it did not fit.
func (c Canvas) Text(x, y int, style theme.Style, s string) int {
	for s != "" && x < c.Width() {
		var ch char
		ch, s = next(s)
		c.put(x, y, style, ch)
		x += ch.width
	}
	return x
}

// Line draws a line from x, ending it with an ellipsis if it does not fit, and
// returns the column after it.
func (c Canvas) Line(x, y int, line Line) int {
	for _, span := range line.Truncate(c.Width() - x) {
		x = c.Text(x, y, span.Style, span.Text)
	}
	return x
}

// Lines draws lines downwards from row y and returns the row after them.
func (c Canvas) Lines(x, y int, lines []Line) int {
	for i := max(-y, 0); i < len(lines) && y+i < c.Height(); i++ {
		c.Line(x, y+i, lines[i])
	}
	return y + len(lines)
}

// Paragraph wraps a line to the canvas from row y and returns the row after it.
func (c Canvas) Paragraph(y int, line Line) int { return c.Lines(0, y, line.Wrap(c.Width())) }

// Right draws a line against the right edge and returns the column it starts at.
func (c Canvas) Right(y int, line Line) int {
	x := max(c.Width()-line.Width(), 0)
	c.Line(x, y, line)
	return x
}

// Center draws a line in the middle of a row.
func (c Canvas) Center(y int, line Line) { c.Line(max(c.Width()-line.Width(), 0)/2, y, line) }

// Fill covers the canvas with one glyph.
func (c Canvas) Fill(style theme.Style, glyph string) {
	if glyph == "" {
		return
	}
	ch, _ := next(glyph)
	shown := c.clip.Sub(c.area.Min)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x += max(ch.width, 1) {
			c.put(x, y, style, ch)
		}
	}
}

// Clear blanks the canvas, as for a pop-up over other drawing.
func (c Canvas) Clear() { c.Fill(theme.Plain, " ") }

// HLine repeats a glyph rightwards.
func (c Canvas) HLine(x, y, width int, style theme.Style, glyph string) {
	c.Sub(x, y, width, 1).Fill(style, glyph)
}

// VLine repeats a glyph downwards.
func (c Canvas) VLine(x, y, height int, style theme.Style, glyph string) {
	c.Sub(x, y, 1, height).Fill(style, glyph)
}

// Restyle gives everything on the canvas one style and keeps its text.
func (c Canvas) Restyle(style theme.Style) {
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		row := c.row(y)
		for x := c.clip.Min.X; x < c.clip.Max.X; x++ {
			row[x].style = style
		}
	}
}

// Draw copies another canvas, such as a cached picture, to (x, y).
func (c Canvas) Draw(x, y int, from Canvas) {
	for row := range from.Height() {
		from.each(row, func(column int, style theme.Style, ch char) { c.put(x+column, y+row, style, ch) })
	}
}

// StyleAt is the style of one cell.
func (c Canvas) StyleAt(x, y int) theme.Style {
	at := c.area.Min.Add(image.Pt(x, y))
	if !at.In(c.clip) {
		return theme.Plain
	}
	return c.row(at.Y)[at.X].style
}

func (c Canvas) row(y int) []cell { return c.grid.cells[y*c.grid.width:][:c.grid.width] }

// put sets one character. Half of a wide one, cut by an edge, shows as a space.
func (c Canvas) put(x, y int, style theme.Style, ch char) {
	x, y = x+c.area.Min.X, y+c.area.Min.Y
	from, to := max(x, c.clip.Min.X), min(x+ch.width, c.clip.Max.X)
	if from >= to || y < c.clip.Min.Y || y >= c.clip.Max.Y {
		return
	}
	row := c.row(y)
	// A wide character that loses one half loses the other.
	if row[from].char == tail {
		row[from-1].char = blank
	}
	if to < len(row) && row[to].char == tail {
		row[to].char = blank
	}
	switch {
	case to-from < ch.width:
		row[from] = cell{blank, style}
		return
	case ch.cluster != "":
		row[from] = cell{^rune(len(c.grid.clusters)), style}
		c.grid.clusters = append(c.grid.clusters, ch.cluster)
	default:
		row[from] = cell{ch.first, style}
	}
	if ch.width == 2 {
		row[from+1] = cell{tail, style}
	}
}

// each visits the characters that show on one row, from left to right.
func (c Canvas) each(y int, visit func(x int, style theme.Style, ch char)) {
	if y += c.area.Min.Y; y < c.clip.Min.Y || y >= c.clip.Max.Y {
		return
	}
	row := c.row(y)
	for x := c.clip.Min.X; x < c.clip.Max.X; {
		ch := char{first: row[x].char, width: 1}
		if x+1 < len(row) && row[x+1].char == tail {
			ch.width = 2
		}
		switch {
		case ch.first == blank || ch.first == tail || x+ch.width > c.clip.Max.X:
			ch = char{first: ' ', width: 1}
		case ch.first < 0:
			ch.cluster = c.grid.clusters[^ch.first]
		}
		visit(x-c.area.Min.X, row[x].style, ch)
		x += ch.width
	}
}
