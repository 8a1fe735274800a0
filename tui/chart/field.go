package chart

import (
	"image"
	"math"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// field is a plot's area as Braille dots, two across and four down in a cell.
type field struct {
	canvas.Canvas
	cells []rune // the dots of each, as bits
}

func newField(c canvas.Canvas) field { return field{c, make([]rune, c.Width()*c.Height())} }

func (f field) dot(p Point, x, y scale) image.Point {
	return image.Pt(x.place(p.X, 2*f.Width()), 4*f.Height()-1-y.place(p.Y, 4*f.Height()))
}

// set adds a dot. A cell has one colour: that of the last series to cross it.
func (f field) set(series int, at image.Point) {
	const braille = 0x2800
	column, row := at.X/2, at.Y/4
	if !at.In(image.Rect(0, 0, 2*f.Width(), 4*f.Height())) {
		return
	}
	cell := &f.cells[row*f.Width()+column]
	*cell |= [4][2]rune{{1, 8}, {2, 16}, {4, 32}, {64, 128}}[at.Y%4][at.X%2]
	style, _ := theme.Series(series)
	f.Text(column, row, style, string(braille+*cell))
}

// trace joins the points with straight lines.
func (f field) trace(series int, points []Point, x, y scale) {
	for i, p := range points {
		from := f.dot(points[max(i-1, 0)], x, y)
		way := f.dot(p, x, y).Sub(from)
		length := max(way.X, -way.X, way.Y, -way.Y, 1)
		along := func(distance, step int) int { return int(math.Round(float64(distance*step) / float64(length))) }
		for step := range length + 1 {
			f.set(series, from.Add(image.Pt(along(way.X, step), along(way.Y, step))))
		}
	}
}

// markers tells a series from the others: on every point if it has few, or else
// on some, staggered so that lines that run together each show theirs.
func (f field) markers(series, of int, points []Point, x, y scale) {
	const each = 3
	style, marker := theme.Series(series)
	put := func(p Point) {
		at := f.dot(p, x, y)
		f.Text(at.X/2, at.Y/4, style, marker)
	}
	switch {
	case len(points) <= fewPoints:
		for _, p := range points {
			put(p)
		}
	case of > 1:
		for i := range each {
			put(points[len(points)*(i*of+series+1)/(each*of+1)])
		}
	}
}

// write puts words where they hide least, starting at one of the given columns.
func (f field) write(words canvas.Line, columns ...int) {
	width := words.Width()
	best, least := image.Point{}, math.MaxInt
	for _, column := range columns {
		for row := f.Height() - 1; row >= 0 && column >= 0 && column+width <= f.Width(); row-- {
			hidden := 0
			for _, cell := range f.cells[row*f.Width()+column:][:width] {
				hidden += int(min(cell, 1))
			}
			if hidden < least {
				best, least = image.Pt(column, row), hidden
			}
		}
	}
	for column := best.X; column < min(best.X+width, f.Width()); column++ {
		f.cells[best.Y*f.Width()+column] = 1
	}
	f.Line(best.X, best.Y, words)
}
