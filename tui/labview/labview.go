// Package labview draws a lab's charts and settings. Its functions are pure.
package labview

import (
	"kvtutor/content/text"
	"kvtutor/lessons/lab"
	"kvtutor/tui/canvas"
	"kvtutor/tui/chart"
	"kvtutor/tui/theme"
)

// The rows that a plot can do with, and those past which it gains nothing.
const leastPlot, fullPlot = 6, 14

// rows is how many a chart's picture needs, and how many it can use.
func rows(c lab.Chart) (least, full int) {
	switch {
	case c.Bars != nil:
		return len(c.Bars.Bars), len(c.Bars.Bars)
	case c.Table != nil:
		return len(c.Table.Rows) + 1, len(c.Table.Rows) + 1
	}
	return leastPlot, fullPlot
}

func finding(c lab.Chart, words *text.Catalog, width int) []canvas.Line {
	return canvas.Styled(theme.Muted, words.Say(c.Finding)).Wrap(width)
}

// Height is the rows in which Draw shows all of a chart.
func Height(c lab.Chart, words *text.Catalog, width int) int {
	_, full := rows(c)
	return 2 + full + 1 + len(finding(c, words, width))
}

// Draw draws a chart, and in the room that it leaves, its figures above and its finding below.
func Draw(c canvas.Canvas, shown lab.Chart, words *text.Catalog) {
	least, full := rows(shown)
	said := finding(shown, words, c.Width())
	if c.Height() > least {
		c.Line(0, 0, figures(shown, words, c.Width()))
		_, c = c.CutTop(1)
	}
	if c.Height() > full+len(said)+1 {
		_, c = c.CutTop(1)
	}
	if spare := c.Height() - len(said); spare >= (least+full)/2 {
		height := spare - min(spare-least, 1)
		if shown.Plot == nil {
			height = min(height, 2*full-1)
		}
		if shown.Table != nil {
			height = full
		}
		c.Lines(0, min(height+1, spare), said)
		c, _ = c.CutTop(height)
	}
	switch {
	case shown.Plot != nil:
		lines(shown.Plot, words).Draw(c)
	case shown.Bars != nil:
		bars(shown.Bars, words).Draw(c)
	default:
		table(shown.Table, words).Draw(c)
	}
}

// figures has as many as fit whole.
func figures(c lab.Chart, words *text.Catalog, width int) (line canvas.Line) {
	for i, f := range c.Figures {
		style := theme.Plain
		if i == 0 {
			style = theme.Accent | theme.Bold
		}
		longer := canvas.Facts(line, canvas.Styled(theme.Muted, words.Say(f.Name())+" ").Add(style, words.Say(f.Quantity.Say())))
		if i > 0 && longer.Width() > width {
			break
		}
		line = longer
	}
	return line
}

func lines(p *lab.Plot, words *text.Catalog) chart.Lines {
	l := chart.Lines{X: axis(p.X, words), Y: axis(p.Y, words), Smooth: true}
	for _, s := range p.Series {
		series := chart.Series{Name: words.Say(s.Name)}
		for _, point := range s.Points {
			series.Points = append(series.Points, chart.Point(point))
		}
		l.Series = append(l.Series, series)
	}
	for _, m := range p.Marks {
		l.Marks = append(l.Marks, chart.Mark{X: m.X, Label: words.Say(m.Label)})
	}
	return l
}

func axis(a lab.Axis, words *text.Catalog) chart.Axis {
	drawn := chart.Axis{Name: words.Say(a.Name), Log: a.Log}
	if a.Unit != lab.Count {
		drawn.Label = func(v float64) string {
			if v == 0 {
				return "0"
			}
			return words.Say(lab.Quantity{Value: v, Unit: a.Unit}.Say())
		}
	}
	if a.Unit == lab.Share {
		drawn.Max = 1
	}
	return drawn
}

func bars(b *lab.Bars, words *text.Catalog) chart.Bars {
	drawn := chart.Bars{Axis: chart.Axis{Log: b.Log}}
	for _, bar := range b.Bars {
		drawn.Bars = append(drawn.Bars, chart.Bar{Name: words.Say(bar.Name), Value: bar.Value, Text: words.Say(bar.Say()), Chosen: bar.Chosen})
		if bar.Unit == lab.Share {
			drawn.Axis.Max = 1
		}
	}
	return drawn
}

func table(t *lab.Table, words *text.Catalog) chart.Table {
	drawn := chart.Table{Chosen: t.Chosen}
	for i, name := range t.Heading {
		drawn.Columns = append(drawn.Columns, chart.Column{Name: words.Say(name), Figures: i >= t.Words})
	}
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = words.Say(cell)
		}
		drawn.Rows = append(drawn.Rows, cells)
	}
	return drawn
}
