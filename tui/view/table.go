package view

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// table draws a hash table's buckets, the old above the new while it rehashes.
func (p pen) table(c canvas.Canvas, table scene.Table) (y int) {
	kept := 0
	if table.Scan != nil && c.Height() > 3*len(table.Sides) {
		kept = 1
	}
	labels := []string{""}
	if len(table.Sides) == 2 {
		labels = []string{p.say("old"), p.say("new")}
		width := max(canvas.Width(labels[0]), canvas.Width(labels[1]))
		labels = []string{canvas.Pad(labels[0], width), canvas.Pad(labels[1], width)}
	}
	for t := range table.Sides {
		rows := (c.Height() - kept - y) / (len(table.Sides) - t)
		y += p.buckets(c.Sub(0, y, c.Width(), rows), &table.Sides[t], labels[t], table.Scan != nil)
	}
	if scan := table.Scan; kept == 1 {
		cursor := p.say("cursor", "cursor", scan.Cursor, "binary", binary(scan.Cursor, scan.Total))
		done := " " + p.say("done", "done", text.Number(scan.Done), "total", text.Number(scan.Total))
		gauge := min(c.Width()-canvas.Width(cursor)-canvas.Width(done)-2, 16)
		c.Line(0, y, canvas.Styled(theme.Accent, cursor+"  ").
			Then(canvas.Gauge(theme.Path, float64(scan.Done)/float64(scan.Total), gauge)).Add(theme.Plain, done))
		y++
	}
	return y
}

// binary writes a bucket's number with as many digits as its table needs.
func binary(n uint64, buckets int) string {
	return fmt.Sprintf("%0*b", bits.Len(uint(buckets-1)), n)
}

func (p pen) buckets(c canvas.Canvas, row *scene.Row[scene.Bucket], label string, scanning bool) int {
	const name, shortBinary = 12, 64
	if c.Height() == 0 {
		return 0
	}
	lines := c.Height() - 2
	if row.Walk.Taken {
		lines--
	}
	s := strip{left: label}
	if label == "" {
		s.above = p.say("bucket")
	}
	if scanning && row.Len <= shortBinary {
		s.under = p.say("binary")
	}
	fill(p, &s, c.Width(), row, false, func(cell *scene.Cell[scene.Bucket]) box {
		bucket := cell.Detail
		b := box{top: strconv.Itoa(bucket.Number)}
		if cell.Effect >= scene.Read {
			b.top = theme.MarkRead + b.top
		}
		if slices.ContainsFunc(bucket.Chain, func(link scene.Link) bool { return link.Left || link.Arrived }) {
			b.top += " " + theme.Down
		}
		if s.under != "" {
			b.bottom = binary(uint64(bucket.Number), row.Len)
		}
		for i, link := range bucket.Chain {
			line := marked(link.Effect, link.Text, name)
			switch {
			case link.Left:
				line = canvas.Styled(theme.Muted, "("+shown(link.Text, name)+")")
			case link.Arrived && link.Effect == scene.Untouched:
				line = marked(scene.Passed, link.Text, name)
			case scanning:
				line = canvas.Styled(styleOf(link.Effect), shown(link.Text, name))
			}
			switch {
			case i == 0:
				b.body = []canvas.Line{line}
			case i < lines:
				b.body = append(b.body, canvas.Styled(theme.Muted, "↳").Then(line))
			default:
				last := &b.body[len(b.body)-1]
				*last = last.Add(theme.Muted, theme.Right).Then(line).Truncate(c.Width() / 2)
			}
		}
		if bucket.Moved && b.body == nil {
			b.body = []canvas.Line{canvas.Styled(theme.Faint, theme.Shade)}
		}
		return b
	})
	return s.draw(c)
}
