package chart

import (
	"image"
	"math"
	"slices"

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

// trace joins the points with straight lines, and returns the dots.
func (f field) trace(series int, points []Point, x, y scale) (dots []image.Point) {
	for i, p := range points {
		from := f.dot(points[max(i-1, 0)], x, y)
		way := f.dot(p, x, y).Sub(from)
		length := max(way.X, -way.X, way.Y, -way.Y, 1)
		along := func(distance, step int) int { return int(math.Round(float64(distance*step) / float64(length))) }
		for step := range length + 1 {
			dots = append(dots, from.Add(image.Pt(along(way.X, step), along(way.Y, step))))
			f.set(series, dots[len(dots)-1])
		}
	}
	return dots
}

func (f field) marker(series int, at image.Point) {
	style, marker := theme.Series(series)
	f.Text(at.X/2, at.Y/4, style, marker)
}

// label puts a series' marker on a few of its dots, where the line is near the middle
// of a cell if it can. The places are staggered, so that lines that run together each show theirs.
func (f field) label(series, of int, dots []image.Point) {
	const each = 3
	for i := range each {
		turn := i*of + series
		stretch := dots[len(dots)*turn/(each*of) : len(dots)*(turn+1)/(each*of)]
		if len(stretch) == 0 {
			continue
		}
		stretch = stretch[len(stretch)/3:]
		f.marker(series, stretch[max(slices.IndexFunc(stretch, func(at image.Point) bool { return at.Y%4 == 1 || at.Y%4 == 2 }), 0)])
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
	for column := max(best.X-1, 0); column < min(best.X+width+1, f.Width()); column++ {
		f.cells[best.Y*f.Width()+column] = 1
	}
	f.Line(best.X, best.Y, words)
}
