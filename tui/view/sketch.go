package view

import (
	"fmt"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// estimate draws the count, and the range that the truth is likely to lie in.
func (p pen) estimate(c canvas.Canvas, e scene.Estimate) int {
	c.Line(0, 0, canvas.Styled(theme.Accent|theme.Bold, p.say("estimate", "count", text.Number(e.Count))))
	arm := strings.Repeat(theme.Horizontal, min(max(c.Width()/6, 1), 12))
	c.Line(0, 1, canvas.Styled(theme.Number, text.Number(e.Low)).Add(theme.Muted, " ├"+arm).Add(theme.Accent, theme.Dot).
		Add(theme.Muted, arm+"┤ ").Add(theme.Number, text.Number(e.High)))
	return c.Paragraph(2, canvas.Styled(theme.Muted, p.say("error")))
}

// registers draws a stretch of the registers as bars and, with room, how many hold each rank.
func (p pen) registers(c canvas.Canvas, r scene.Registers) int {
	const pitch = 3
	margin, bars := canvas.Width(p.say("rank"))+1, min(max(c.Height()-2, 0), 3)
	n := min(max((c.Width()-margin)/pitch, 1), len(r.Cells))
	focus := r.FocusCell()
	first := focus
	for first > 0 && focus-first < n/2 && r.Cells[first-1].At == r.Cells[first].At-1 {
		first--
	}
	c.Text(0, bars, theme.Muted, p.say("rank"))
	for i, cell := range r.Cells[first:min(first+n, len(r.Cells))] {
		if cell.At != r.Cells[first].At+i {
			break
		}
		x, style := margin+i*pitch, styleOr(cell.Effect, theme.Accent)
		if cell.Detail == 0 {
			style = theme.Faint
		}
		c.Text(x, bars, style, fmt.Sprintf("%2d", cell.Detail))
		for level := range bars {
			if share := float64(cell.Detail*bars)/float64(max(len(r.Histogram)-1, 4)) - float64(level); share > 0 {
				c.Text(x, bars-1-level, style, strings.Repeat(canvas.Spark(share), 2))
			}
		}
		if first+i == focus {
			label := canvas.Styled(styleOr(cell.Effect, theme.Muted), theme.Triangle+" "+p.say("register", "at", text.Number(cell.At), "total", text.Number(r.Len)))
			c.Line(x+1, bars+1, label)
		}
	}
	return bars + 2 + p.histogram(below(c, bars+2), r.Histogram)
}

// runs draws a box for each stretch of equal registers.
func (p pen) runs(c canvas.Canvas, r scene.Runs) int {
	s := strip{above: p.say("register_number"), left: p.say("rank")}
	fill(p, &s, c.Width(), &r.Row, false, func(cell *scene.Cell[scene.Run]) box {
		run := cell.Detail
		b := box{top: strconv.Itoa(run.First), body: []canvas.Line{marked(cell.Effect, strconv.Itoa(run.Rank), 2)}}
		if run.Len > 1 {
			b.body[0] = b.body[0].Add(theme.Muted, " ×"+text.Number(run.Len))
		}
		if cell.Effect == scene.Untouched {
			b.body[0][0].Style = [2]theme.Style{theme.Muted, theme.Accent | theme.Bold}[min(run.Rank, 1)]
		}
		return b
	})
	y := s.draw(c)
	return y + p.histogram(below(c, y), r.Histogram)
}

// histogram says how many registers hold each rank, if there is room.
func (p pen) histogram(c canvas.Canvas, counts []int) int {
	if c.Height() < 4 {
		return 0
	}
	labels := [...]string{p.say("rank"), p.say("registers")}
	y, x := 1, max(canvas.Width(labels[0]), canvas.Width(labels[1]))+2
	c.Lines(0, y, []canvas.Line{canvas.Styled(theme.Muted, labels[0]), canvas.Styled(theme.Muted, labels[1])})
	for rank, count := range counts {
		width := max(len(text.Number(count)), 2)
		if x+width > c.Width() {
			c.Text(x-1, y, theme.Muted, theme.Ellipsis)
			break
		}
		c.Text(x, y, theme.Muted, canvas.PadLeft(strconv.Itoa(rank), width))
		x = c.Text(x, y+1, theme.Number, canvas.PadLeft(text.Number(count), width)) + 2
	}
	return y + 3
}
