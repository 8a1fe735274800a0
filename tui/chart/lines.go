package chart

import (
	"image"
	"math"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Point is one measurement.
type Point struct{ X, Y float64 }

// Series is one line. Its points are in order of X.
type Series struct {
	Name   string
	Points []Point
}

// Mark points out a place on the X axis, such as a knee or the current setting.
type Mark struct {
	X     float64
	Label string
}

// Lines is a line chart. Where series cross, the earlier one is on top.
type Lines struct {
	X, Y   Axis
	Series []Series
	Marks  []Mark
	// Smooth leaves the points unmarked. A marker sits in the middle of its cell, so it blurs the line's height.
	Smooth bool
}

const (
	// Below this height the legend shares a row with the plot.
	legendHeight = 9
	// Below this height the X labels stand on the axis itself.
	rulerHeight = 10
	// A series of up to so many points has a marker on each.
	fewPoints = 12
)

// Draw fills the canvas. With fewer than three rows it draws a sparkline for each series.
func (l Lines) Draw(c canvas.Canvas) {
	var xs, ys []float64
	for _, s := range l.Series {
		for _, p := range s.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	x, y := l.X.fit(xs, false), l.Y.fit(ys, true)
	if c.Height() < 3 {
		l.sparklines(c, x, y)
		return
	}
	legend := l.legend()
	if c.Height() >= legendHeight {
		var top canvas.Canvas
		top, c = c.CutTop(1)
		top.Sub(0, 0, top.Right(0, legend)-2, 1).Line(0, 0, canvas.Styled(theme.Muted, l.Y.Name))
		legend = nil
	}
	rows := c.Height() - 1
	if c.Height() >= rulerHeight {
		rows--
	}
	left := drawYAxis(c, y, rows)
	plot := c.Sub(left+1, 0, c.Width()-left-1, rows)
	drawXAxis(c.Sub(left, rows, c.Width()-left, c.Height()-rows), x)
	for _, mark := range l.Marks {
		plot.VLine(x.place(mark.X, 2*plot.Width())/2, 0, rows, theme.Muted, "┊")
	}
	f, traced := newField(plot), make([][]image.Point, len(l.Series))
	for i := len(l.Series) - 1; i >= 0; i-- {
		traced[i] = f.trace(i, l.Series[i].Points, x, y)
	}
	for i := len(l.Series) - 1; i >= 0; i-- {
		if points := l.Series[i].Points; len(points) == 1 || len(points) <= fewPoints && !l.Smooth {
			for _, p := range points {
				f.marker(i, f.dot(p, x, y))
			}
		} else if len(l.Series) > 1 {
			f.label(i, len(l.Series), traced[i])
		}
	}
	for _, mark := range l.Marks {
		label, at := canvas.Styled(theme.Title, mark.Label), x.place(mark.X, 2*plot.Width())/2
		f.write(label, at+2, at-1-label.Width())
	}
	f.write(legend, plot.Width()-legend.Width(), 1)
}

func (l Lines) legend() (legend canvas.Line) {
	for i, s := range l.Series {
		if s.Name == "" {
			continue
		}
		if legend != nil {
			legend = legend.Add(theme.Plain, "  ")
		}
		legend = legend.Add(theme.Series(i)).Add(theme.Plain, " "+s.Name)
	}
	return legend
}

// drawYAxis returns the column of the axis.
func drawYAxis(c canvas.Canvas, y scale, rows int) int {
	ticks, width := y.ticks(min((rows-1)/2, 6)), 0
	for _, tick := range ticks {
		width = max(width, canvas.Width(y.Label(tick)))
	}
	c.VLine(width+1, 0, rows, theme.Faint, theme.Vertical)
	for _, tick := range ticks {
		row := rows - 1 - y.place(tick, 4*rows)/4
		c.Text(0, row, theme.Muted, canvas.PadLeft(y.Label(tick), width))
		c.Text(width+1, row, theme.Faint, "┤")
	}
	return width + 1
}

// drawXAxis draws on one row or two, from the corner.
func drawXAxis(c canvas.Canvas, x scale) {
	const tickEvery = 9
	c.HLine(0, 0, c.Width(), theme.Faint, theme.Horizontal)
	c.Text(0, 0, theme.Faint, "╰")
	row, free := c.Height()-1, 1
	for _, tick := range x.ticks(c.Width() / tickEvery) {
		label, at := x.Label(tick), 1+x.place(tick, 2*(c.Width()-1))/2
		start := min(max(at-canvas.Width(label)/2, 1), c.Width()-canvas.Width(label))
		if start >= free {
			c.Text(at, 0, theme.Faint, "┬")
			free = c.Text(start, row, theme.Muted, label) + 2
		}
	}
	if name := canvas.Styled(theme.Muted, " "+x.Name+" "); row > 0 && x.Name != "" && name.Width() < c.Width()-2 {
		c.Line(c.Width()-1-name.Width(), 0, name)
	}
}

func (l Lines) sparklines(c canvas.Canvas, x, y scale) {
	names := 0
	for _, s := range l.Series {
		names = max(names, canvas.Width(s.Name))
	}
	for i, s := range l.Series {
		if len(s.Points) == 0 {
			continue
		}
		style, marker := theme.Series(i)
		c.Line(0, i, canvas.Styled(style, marker).Add(theme.Plain, " "+s.Name))
		end := c.Right(i, canvas.Styled(theme.Muted, y.Label(s.Points[len(s.Points)-1].Y)))
		for column, width := 0, end-names-4; column < width; column++ {
			if height, ok := heightAt(s.Points, x, y, float64(column)/float64(max(width-1, 1))); ok {
				c.Text(names+3+column, i, style, canvas.Spark(height))
			}
		}
	}
}

// heightAt is the line's share of the Y axis at a share of the X axis, if it reaches there.
func heightAt(points []Point, x, y scale, across float64) (float64, bool) {
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if from, to := x.share(a.X), x.share(b.X); from <= across && across <= to {
			part := (across - from) / math.Max(to-from, slack)
			return y.share(a.Y) + part*(y.share(b.Y)-y.share(a.Y)), true
		}
	}
	return 0, false
}
