package view

import (
	"math"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// nameWidth is the width of a column of cells' texts.
func nameWidth[T any](row *scene.Row[T], limit int) int {
	return widest(row.Cells, limit, func(c *scene.Cell[T]) string { return shown(c.Text, limit) })
}

// was is the note beside something that changed.
func (p pen) was(before string, width int) canvas.Line {
	return canvas.Styled(theme.Muted, "  "+p.say("was", "text", shown(before, width)))
}

// list draws boxes from head to tail, or a column where they would not all fit and there is room.
func (p pen) list(c canvas.Canvas, list scene.List) int {
	const element = 20
	s := strip{above: p.say("index"), left: p.say("head"), right: p.say("tail")}
	limit := max(element, (c.Width()-s.width())/max(len(list.Cells), 1)-5)
	fill(p, &s, c.Width(), &list.Row, true, func(cell *scene.Cell[string]) box {
		b := box{body: []canvas.Line{marked(cell.Effect, cell.Text, limit)}}
		if !cell.Gone {
			b.top, b.bottom = strconv.Itoa(cell.At), strconv.Itoa(cell.At-list.Len)
		}
		if cell.Effect == scene.Changed {
			b.body = append(b.body, canvas.Styled(theme.Muted, p.say("was", "text", shown(cell.Detail, limit))))
		}
		return b
	})
	whole := len(s.boxes) == len(list.Cells) && list.Len <= len(list.Cells) && nameWidth(&list.Row, limit+1) <= limit
	if whole || c.Height() < 8 {
		return s.draw(c)
	}
	index, back := p.say("index"), p.say("from_tail")
	digits := len(strconv.Itoa(list.Len))
	first, second := max(digits, canvas.Width(index)), max(digits+1, canvas.Width(back))
	indexes := func(c canvas.Canvas, index, back string) int {
		return c.Text(0, 0, theme.Muted, canvas.PadLeft(index, first)+"  "+canvas.PadLeft(back, second)+"  ")
	}
	return listing[string]{
		row: &list.Row, width: first + second + 4 + nameWidth(&list.Row, c.Width()),
		header: func(c canvas.Canvas) { c.Text(indexes(c, index, back), 0, theme.Muted, p.say("element")) },
		line: func(c canvas.Canvas, cell *scene.Cell[string]) {
			x := first + second + 4
			if !cell.Gone {
				indexes(c, strconv.Itoa(cell.At), strconv.Itoa(cell.At-list.Len))
			}
			line := canvas.Styled(styleOf(cell.Effect), shown(cell.Text, c.Width()-x))
			if cell.Effect == scene.Changed {
				line = line.Then(p.was(cell.Detail, c.Width()))
			}
			c.Line(x, 0, line)
		},
	}.draw(p, c)
}

func (p pen) hash(c canvas.Canvas, hash scene.Hash) int {
	field := p.say("field")
	names := max(nameWidth(&hash.Row, max(c.Width()/3, 8)), canvas.Width(field))
	value := func(cell *scene.Cell[scene.Field], width int) canvas.Line {
		var notes canvas.Line
		if d := cell.Detail; cell.Effect == scene.Changed && d.Was != d.Value {
			notes = p.was(d.Was, 16)
		}
		if ttl := cell.Detail.TTL; ttl.IsSet() {
			notes = notes.Add(theme.Plain, "  ").Then(p.ttl(ttl, 5))
		}
		return canvas.Styled(styleOr(cell.Effect, theme.String), shown(cell.Detail.Value, max(width-notes.Width(), 8))).Then(notes)
	}
	values := widest(hash.Cells, c.Width(), func(cell *scene.Cell[scene.Field]) string { return value(cell, c.Width()).String() })
	return listing[scene.Field]{
		row: &hash.Row, width: names + 3 + max(values, 10),
		header: func(c canvas.Canvas) { c.Text(0, 0, theme.Muted, canvas.Pad(field, names+3)+p.say("value")) },
		line: func(c canvas.Canvas, cell *scene.Cell[scene.Field]) {
			c.Text(0, 0, styleOf(cell.Effect), shown(cell.Text, names))
			c.Text(names+1, 0, theme.Faint, theme.Right)
			c.Line(names+3, 0, value(cell, c.Width()-names-3))
		},
	}.draw(p, c)
}

// set draws the members loose inside one outline, with no numbers, as they have no order.
func (p pen) set(c canvas.Canvas, set scene.Set) int {
	border := 0
	if c.Height() >= 3 {
		border = 1
	}
	width, rows := c.Width()-4*border, c.Height()-2*border
	name := nameWidth(&set.Row, max(min(width-markWidth, 22), 1))
	if across := (width + 2) / (name + markWidth + 2); max(set.Len, len(set.Cells)) > across*rows {
		name = max(name, foldedWidth(set.Len))
	}
	pitch := name + markWidth + 2
	across := max((width+2)/pitch, 1)
	slots := folding[struct{}]{
		row: &set.Row, room: across * min(rows, 8),
		cost: func(*scene.Cell[struct{}]) int { return 1 }, foldCost: func(int) int { return 1 },
	}.slots()
	if len(slots) == 0 {
		return 0
	}
	rows = min(ceilDiv(len(slots), across), rows)
	inside := c.Sub(0, 0, width, rows)
	if border == 1 {
		inside = c.Sub(0, 0, min(min(across, len(slots))*pitch+3, c.Width()), rows+2).Box(theme.Faint)
		inside = inside.Sub(1, 0, inside.Width()-1, rows)
	}
	for i, s := range slots {
		at := inside.Sub(i%across*pitch, i/across, pitch-2, 1)
		if s.cell == nil {
			at.Text(markWidth, 0, theme.Muted, folded(s.hidden))
			continue
		}
		at.Line(0, 0, mark(s.cell.Effect))
		if at.Text(markWidth, 0, styleOf(s.cell.Effect), shown(s.cell.Text, name)); s.focus && p.cursor {
			at.Restyle(theme.Selected)
		}
	}
	return rows + 2*border
}

func (p pen) ranking(c canvas.Canvas, ranking scene.Ranking) int {
	type cell = scene.Cell[scene.Standing]
	moved := func(from, to string, changed bool) string {
		if changed && from != to {
			return from + theme.Right + to
		}
		return to
	}
	rank := func(c *cell) string {
		if c.Gone {
			return ""
		}
		return moved(strconv.Itoa(c.Detail.From), strconv.Itoa(c.At), c.Effect == scene.Changed && c.Detail.Was != "")
	}
	score := func(c *cell) string {
		return moved(c.Detail.Was, resp.FormatDouble(c.Detail.Score), c.Effect == scene.Changed && c.Detail.Was != "")
	}
	titles := [...]string{p.say("rank"), p.say("member"), p.say("score")}
	ranks := max(widest(ranking.Cells, 20, rank), canvas.Width(titles[0]))
	names := max(nameWidth(&ranking.Row, max(c.Width()/3, 8)), canvas.Width(titles[1]))
	scores := max(widest(ranking.Cells, 40, score), canvas.Width(titles[2]))
	share, bars := scale(ranking.Cells), ranks+names+scores+5
	return listing[scene.Standing]{
		row: &ranking.Row, width: bars + 6,
		header: func(c canvas.Canvas) {
			c.Text(0, 0, theme.Muted, canvas.PadLeft(titles[0], ranks)+"  "+canvas.Pad(titles[1], names)+"  "+canvas.PadLeft(titles[2], scores))
		},
		line: func(c canvas.Canvas, cell *cell) {
			c.Text(0, 0, theme.Muted, canvas.PadLeft(rank(cell), ranks))
			c.Text(ranks+2, 0, styleOf(cell.Effect), shown(cell.Text, names))
			c.Sub(0, 0, bars-1, 1).Right(0, canvas.Styled(styleOr(cell.Effect, theme.Number), score(cell)))
			if !cell.Gone {
				c.Text(bars, 0, styleOr(cell.Effect, theme.Faint), bar(share(cell.Detail.Score), min(c.Width()-bars, 40)))
			}
		},
	}.draw(p, c)
}

// scale turns scores into lengths of bars. Bars start at 0, unless that would
// hide the differences, as with timestamps, or scores lie below it.
func scale(cells []scene.Cell[scene.Standing]) func(score float64) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, c := range cells {
		if score := c.Detail.Score / 2; !math.IsInf(score, 0) { // halved, so that a difference cannot overflow
			low, high = min(low, score), max(high, score)
		}
	}
	base := 0.0
	if low < 0 || high > low && high-low < high/20 {
		base = low - (high-low)/10
	}
	return func(score float64) float64 {
		if math.IsInf(score, 0) {
			return score
		}
		return (score/2 - base) / (high - base)
	}
}

func (p pen) log(c canvas.Canvas, log scene.Log) int {
	type cell = scene.Cell[scene.Record]
	groups := min(len(log.Groups), max(c.Height()/3, min(c.Height()-log.Len, len(log.Groups))))
	all := len(log.Groups) + log.MoreGroups
	kept := min(groups+1, all) // a row counts the groups left out, unless it could show the only one
	if kept == all {
		groups = min(kept, len(log.Groups))
	}
	ids := nameWidth(&log.Row, 41)
	y := listing[scene.Record]{
		row: &log.Row, width: c.Width(),
		wanted: func(c *cell) bool { return c.Detail.LastOf != nil },
		line: func(c canvas.Canvas, cell *cell) {
			var notes canvas.Line
			for _, holder := range cell.Detail.Holders {
				notes = notes.Add(theme.Warn, "  "+theme.Pending+" "+p.say("pending_for", "name", shown(holder.Name, 12), "idle", scene.Duration(holder.Idle)))
			}
			for _, group := range cell.Detail.LastOf {
				notes = notes.Add(theme.Accent, "  "+theme.HeadLeft+" "+shown(group, 14))
			}
			var fields canvas.Line
			for i, field := range cell.Detail.Fields {
				style := [2]theme.Style{theme.Muted, theme.String}[i%2]
				if cell.Gone {
					style = theme.Removed
				}
				fields = fields.Add(theme.Faint, [2]string{"  ", "="}[i%2]).Add(style, shown(field, 24))
			}
			c.Line(0, 0, canvas.Styled(styleOf(cell.Effect), cell.Text).Add(theme.Plain, canvas.Pad("", ids-len(cell.Text))).
				Then(fields.Truncate(c.Width()-ids-notes.Width())).Then(notes))
		},
	}.draw(p, above(c, kept))
	for _, g := range log.Groups[:groups] {
		lag := p.say("lag_unknown")
		if g.Lag >= 0 {
			lag = p.say("lag", "count", text.Number(g.Lag))
		}
		c.Line(0, y, canvas.Facts(
			canvas.Styled(theme.Accent, theme.HeadLeft+" "+p.say("group", "name", shown(g.Name, 14))),
			canvas.Styled(theme.Warn, p.count("pending", g.Pending)), canvas.Styled(theme.Plain, lag),
			canvas.Styled(theme.Muted, p.say("read_to", "id", g.LastID))))
		y++
	}
	if more := all - groups; more > 0 {
		c.Text(0, y, theme.Muted, p.count("more_groups", more))
		y++
	}
	return y
}
