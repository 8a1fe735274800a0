package view

import (
	"strconv"

	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// position labels a cell, unless it has left.
func position[T any](c *scene.Cell[T]) string {
	if c.Gone {
		return ""
	}
	return strconv.Itoa(c.At)
}

func (p pen) listpack(c canvas.Canvas, pack scene.Listpack) int {
	s := strip{above: p.say("entry"), under: p.say("size"), walkLabel: p.count("walked", max(pack.Walk.To-pack.Walk.From, pack.Walk.From-pack.Walk.To))}
	fill(p, &s, c.Width(), &pack.Row, true, func(cell *scene.Cell[scene.Packed]) box {
		body := marked(cell.Effect, cell.Text, 14)
		switch {
		case cell.Effect != scene.Untouched:
		case cell.Detail.Integer:
			body[0].Style = theme.Number
		case cell.At%pack.Stride != 0:
			body[0].Style = theme.String
		}
		return box{top: position(cell), body: []canvas.Line{body}, bottom: text.Bytes(int64(cell.Detail.Size))}
	})
	return s.draw(c)
}

func (p pen) intset(c canvas.Canvas, set scene.Intset) int {
	s := strip{above: p.say("index"), bracket: true, walkLabel: p.count("candidates", set.Walk.To-set.Walk.From+1)}
	fill(p, &s, c.Width(), &set.Row, false, func(cell *scene.Cell[int]) box {
		b := box{top: position(cell), body: []canvas.Line{marked(cell.Effect, cell.Text, 20)}, bottom: text.Bytes(int64(set.Width))}
		switch {
		case cell.Detail > 0:
			b.bottom = p.say("try", "nth", cell.Detail)
		case set.Was != 0 && cell.Effect != scene.Added:
			b.bottom = strconv.Itoa(set.Was) + theme.Right + b.bottom
		}
		return b
	})
	return s.draw(c)
}

func (p pen) chain(c canvas.Canvas, chain scene.Chain) int {
	s := strip{linked: chain.Linked, walkLabel: p.count("skipped", max(chain.Walk.To-chain.Walk.From, chain.Walk.From-chain.Walk.To))}
	fill(p, &s, c.Width(), &chain.Row, true, func(cell *scene.Cell[scene.Node]) box {
		node := cell.Detail
		if cell.Gone {
			return box{body: []canvas.Line{mark(cell.Effect).Add(theme.Plain, " ").Add(theme.Removed, p.count("entries", node.Entries))}}
		}
		b := box{top: p.say("node", "at", cell.At), bottom: p.count("entries", node.Entries)}
		gauge := canvas.Gauge(styleOr(cell.Effect, theme.Muted), node.Fill, 6)
		if cell.Effect >= scene.Read {
			gauge = mark(cell.Effect).Add(theme.Plain, " ").Then(gauge)
		}
		first := canvas.Styled(theme.Plain, shown(cell.Text, 8)+theme.Ellipsis)
		if !chain.Linked {
			first = canvas.Styled(theme.Plain, cell.Text)
		}
		b.body = []canvas.Line{gauge, first, canvas.Styled(theme.Muted, text.Bytes(int64(node.Size)))}
		if node.Dead > 0 {
			b.body[2] = b.body[2].Add(theme.Bad, " "+theme.Fail+text.Number(node.Dead))
		}
		b.body = b.body[:min(len(b.body), max(c.Height()-3, 1))]
		return b
	})
	return s.draw(c)
}

func (p pen) block(c canvas.Canvas, block scene.Block) int {
	var s strip
	fill(p, &s, c.Width(), &block.Row, false, func(cell *scene.Cell[scene.Slot]) box {
		b := box{body: []canvas.Line{marked(cell.Effect, cell.Text, 41)}, bottom: text.Bytes(int64(cell.Detail.Size))}
		if cell.Detail.Dead {
			b.top, b.body = p.say("deleted"), []canvas.Line{canvas.Styled(theme.Bad, theme.Fail+" ").Add(theme.Removed, cell.Text)}
		}
		return b
	})
	return s.draw(c)
}

// conversion draws the memory before and after, to one scale.
func (p pen) conversion(c canvas.Canvas, change scene.Conversion) int {
	when := [...]string{p.say("before"), p.say("after")}
	names, sizes := [...]string{change.From, change.To}, [...]int64{change.MemoryBefore, change.MemoryAfter}
	first, second := max(canvas.Width(when[0]), canvas.Width(when[1]))+2, max(len(change.From), len(change.To))+2
	modelled := p.say("modelled")
	room := min(c.Width()-first-second-10-canvas.Width(modelled), 40)
	for i, style := range [...]theme.Style{theme.Muted, theme.Changed} {
		line := canvas.Styled(theme.Muted, canvas.Pad(when[i], first)).Add(style, canvas.Pad(names[i], second)).
			Add(style, bar(float64(sizes[i])/float64(max(sizes[0], sizes[1])), room)).
			Add(theme.Plain, " "+text.Bytes(sizes[i]))
		if i == 1 {
			line = line.Add(theme.Muted, " "+modelled)
		}
		c.Line(0, i, line)
	}
	return 2
}
