package view

import (
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// heading names a panel. In Data it tells of the value, and otherwise of its storage.
func (p pen) heading(panel scene.Panel, mode Mode) canvas.Line {
	title, key := p.words.Say(panel.Title), panel.Key
	if key == nil {
		return canvas.Styled(theme.Title, title)
	}
	name := canvas.Styled(theme.Key|theme.Bold, shown(key.Name, 28))
	if !key.Exists() {
		return canvas.Facts(name, canvas.Styled(theme.Muted, p.say("no_key")))
	}
	size := p.said(theme.Muted, key.Size())
	if _, converted := panel.Picture.(scene.Conversion); mode != Data || converted {
		if title == "" {
			title = key.Encoding.String()
		}
		return canvas.Facts(name, canvas.Styled(theme.Title, title), size)
	}
	if title == "" {
		title = key.Type.String()
	}
	if key.TTL.IsSet() { // before the size, which a narrow border cuts off
		return canvas.Facts(name, canvas.Styled(theme.Plain, title), p.keyTTL(key, 0), size)
	}
	return canvas.Facts(name, canvas.Styled(theme.Plain, title), size, canvas.Styled(theme.Muted, p.say("no_ttl")))
}

func (p pen) keyTTL(key *scene.Key, gauge int) canvas.Line {
	return canvas.Styled(theme.Muted, p.say("ttl")+" ").Then(p.ttl(key.TTL, gauge))
}

// panels stacks as many panels as fit. The first one's heading is on the border.
func (p pen) panels(c canvas.Canvas, panels []scene.Panel, mode Mode) (y int) {
	gap := 0
	if c.Height() >= roomy-3 {
		gap = 1
	}
	for i, panel := range panels {
		top, kept := y+min(i, gap), 0
		left := c.Height() - top
		for j, later := range panels[i+1:] {
			// What leads without being a value gives way only to news, and an X-ray only to the next.
			if need := needs(later, mode, c.Height()); need > 0 && (mode == Data && (panel.Key != nil || later.News) || mode == XRay && i+j == 0) {
				kept += need + gap
			}
		}
		room := c.Sub(0, top, c.Width(), max(left-kept, min(left, 3)))
		used := 0
		switch {
		case i == 0:
			used = p.panel(room, panel, mode)
			p.cursor = false
		case left <= 0:
		case panel.News && (panel.Picture == nil || room.Height() < 4):
			used = 1
			room.Line(0, 0, canvas.Styled(theme.Warn, theme.Note+" ").Then(p.said(theme.Plain, panel.Caption[0])))
		case panel.Picture == nil:
			used = p.panel(rowOf(room, 0), panel, mode)
		case left >= least(panel, mode):
			if mode == XRay {
				panel.Caption = panel.Caption[:min(len(panel.Caption), 1)]
			}
			room = c.Sub(0, top, c.Width(), max(room.Height(), min(left, 4)))
			rule(room, p.heading(panel, mode))
			used = 1 + p.panel(below(room, 1), panel, mode)
		}
		if used > 0 {
			y = top + used
		}
	}
	return y
}

// least is the fewest rows in which a panel that is not the first is worth drawing.
func least(panel scene.Panel, mode Mode) int {
	switch table, _ := panel.Picture.(scene.Table); {
	case len(table.Sides) > 1:
		return 8
	case mode == XRay:
		return 5
	default:
		return 2
	}
}

// needs is how many rows to keep for a panel that is not the first.
func needs(panel scene.Panel, mode Mode, height int) int {
	switch {
	case mode == XRay && height >= 15:
		return least(panel, mode)
	case mode == XRay:
		return 0
	case panel.Picture != nil && height >= roomy:
		return 4
	case panel.News || panel.Picture == nil:
		return 1
	case panel.Key != nil:
		return 2
	default:
		return 0
	}
}

// rule writes a heading on the first row, with a line after it.
func rule(c canvas.Canvas, heading canvas.Line) {
	x := c.Line(0, 0, heading) + 1
	c.HLine(x, 0, c.Width()-x, theme.Faint, theme.Horizontal)
}

// panel draws a picture and, under it, as many whole sentences of its caption as fit.
func (p pen) panel(c canvas.Canvas, panel scene.Panel, mode Mode) int {
	var sentences [][]canvas.Line
	if key := panel.Key; mode == Data && key != nil && key.TTL.IsSet() && !panel.News {
		sentences = append(sentences, []canvas.Line{p.keyTTL(key, min(c.Width()/2, 30))})
	}
	if tally := p.tally(panel); tally != nil {
		sentences = append(sentences, []canvas.Line{tally})
	}
	for i, m := range panel.Caption {
		style := theme.Muted
		if i == 0 && (mode == XRay || panel.Key == nil || panel.News || panel.Picture == nil) {
			style = theme.Plain
		}
		if lines := p.said(style, m).Wrap(c.Width()); style == theme.Plain {
			sentences = append([][]canvas.Line{lines}, sentences...)
		} else {
			sentences = append(sentences, lines)
		}
	}
	kept := 0
	switch {
	case sentences == nil:
	case c.Height() >= roomy:
		for _, lines := range sentences[:min(len(sentences), 2)] {
			kept += len(lines)
		}
	case mode == XRay || panel.News:
		kept = min(len(sentences[0]), max(c.Height()-3, 0))
	}
	y := p.picture(above(c, kept), panel.Picture)
	for i, lines := range sentences {
		switch left := c.Height() - y; {
		case len(lines) <= left:
			y = c.Lines(0, y, lines)
		case i == 0 && left > 0:
			lines[left-1] = lines[left-1].Add(theme.Plain, " ").Then(lines[left])
			y = c.Lines(0, y, lines[:left])
		}
	}
	return y
}

// tally counts what the last command touched, which also says what the marks mean.
func (p pen) tally(panel scene.Panel) canvas.Line {
	var facts []canvas.Line
	for effect, id := range [...]string{scene.Read: "read", scene.Changed: "changed", scene.Added: "added", scene.Removed: "removed"} {
		if n := panel.Tally[effect]; n > 0 {
			facts = append(facts, mark(scene.Effect(effect)).Add(theme.Muted, " "+p.count(id, n)))
		}
	}
	return canvas.Facts(facts...)
}

func (p pen) picture(c canvas.Canvas, picture scene.Picture) int {
	if c.Height() == 0 {
		return 0
	}
	return min(p.anyPicture(c, picture), c.Height())
}

func (p pen) anyPicture(c canvas.Canvas, picture scene.Picture) int {
	switch picture := picture.(type) {
	case scene.Text:
		return p.text(c, picture)
	case scene.Bits:
		return p.bits(c, picture)
	case scene.List:
		return p.list(c, picture)
	case scene.Hash:
		return p.hash(c, picture)
	case scene.Set:
		return p.set(c, picture)
	case scene.Ranking:
		return p.ranking(c, picture)
	case scene.Estimate:
		return p.estimate(c, picture)
	case scene.Map:
		return p.places(c, picture)
	case scene.Log:
		return p.log(c, picture)
	case scene.Overlap:
		return p.overlap(c, picture)
	case scene.Waiting:
		return p.waiting(c, picture)
	case scene.Channels:
		return p.channels(c, picture)
	case scene.Queue:
		return p.queue(c, picture)
	case scene.Table:
		return p.table(c, picture)
	case scene.Skiplist:
		return p.skiplist(c, picture)
	case scene.Listpack:
		return p.listpack(c, picture)
	case scene.Intset:
		return p.intset(c, picture)
	case scene.Chain:
		return p.chain(c, picture)
	case scene.Block:
		return p.block(c, picture)
	case scene.Storage:
		return p.storage(c, picture)
	case scene.Registers:
		return p.registers(c, picture)
	case scene.Runs:
		return p.runs(c, picture)
	case scene.Conversion:
		return p.conversion(c, picture)
	default:
		return 0
	}
}
