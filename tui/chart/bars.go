package chart

import (
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Bar is one row of a bar chart.
type Bar struct {
	Name  string
	Value float64
	Text  string // the value in words
	// Chosen singles the bar out.
	Chosen bool
}

// Bars is a horizontal bar chart.
type Bars struct {
	Axis Axis // only Log and Max count
	Bars []Bar
}

// Draw draws as many bars as fit, the chosen one among them, and spaces them out if there is room.
func (b Bars) Draw(c canvas.Canvas) {
	var values []float64
	names, texts, chosen := 0, 0, -1
	for i, bar := range b.Bars {
		values = append(values, bar.Value)
		names, texts = max(names, canvas.Width(bar.Name)), max(texts, canvas.Width(bar.Text))
		if bar.Chosen {
			chosen = i
		}
	}
	s := b.Axis.fit(values, false)
	if s.Log {
		s.from -= 0.25 // so that the least value has a bar too
	}
	names = min(names, c.Width()/2)
	pitch := 1
	if c.Height() >= 2*len(b.Bars)-1 {
		pitch = 2
	}
	for row, bar := range window(b.Bars, chosen, c.Height()) {
		name, fill := theme.Plain, theme.Series1
		if bar.Chosen {
			name, fill = theme.Title, theme.Series2
			c.Text(0, row*pitch, theme.Accent, theme.Pointer)
		}
		c.Sub(2, row*pitch, names, 1).Line(0, 0, canvas.Styled(name, bar.Name))
		x := c.Text(names+4, row*pitch, name, canvas.PadLeft(bar.Text, texts)) + 1
		c.Text(x, row*pitch, fill, canvas.Bar(s.share(bar.Value), c.Width()-x))
	}
}

// window is the first rows that fit, or those that end with the chosen one.
func window[T any](rows []T, chosen, height int) []T {
	height = min(max(height, 0), len(rows))
	return rows[min(max(chosen+1-height, 0), len(rows)-height):][:height]
}

// Table is rows of words and figures under a heading.
type Table struct {
	Columns []Column
	Rows    [][]string
	// Chosen is the row to single out, from 1, or 0 for none.
	Chosen int
}

// Column is the heading of one column.
type Column struct {
	Name    string
	Figures bool // set against the right
}

// Draw draws as many rows as fit. The widest column of words gives way if the table is too wide.
func (t Table) Draw(c canvas.Canvas) {
	const gap, narrowest = 2, 6
	heading, widths := make([]string, len(t.Columns)), make([]int, len(t.Columns))
	total, widest := 0, 0
	for i, column := range t.Columns {
		heading[i], widths[i] = column.Name, canvas.Width(column.Name)
		for _, row := range t.Rows {
			widths[i] = max(widths[i], canvas.Width(row[i]))
		}
		if total += gap + widths[i]; !column.Figures && (t.Columns[widest].Figures || widths[i] > widths[widest]) {
			widest = i
		}
	}
	if total > c.Width() && len(widths) > 0 {
		widths[widest] = max(widths[widest]-(total-c.Width()), narrowest)
	}
	draw := func(y int, style theme.Style, cells []string) {
		x := gap
		for i, cell := range cells {
			if t.Columns[i].Figures {
				cell = canvas.PadLeft(cell, widths[i])
			}
			c.Sub(x, y, widths[i], 1).Line(0, 0, canvas.Styled(style, cell))
			x += widths[i] + gap
		}
	}
	draw(0, theme.Muted, heading)
	rows := window(t.Rows, t.Chosen-1, c.Height()-1)
	for i, row := range rows {
		style := theme.Plain
		if i == min(t.Chosen, len(rows))-1 {
			style = theme.Title
			c.Text(0, i+1, theme.Accent, theme.Pointer)
		}
		draw(i+1, style, row)
	}
}
