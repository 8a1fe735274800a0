package view

import (
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/value"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// effectAt is the strongest effect on one byte or bit.
func effectAt(spans []scene.Span, at int) (effect scene.Effect) {
	for _, span := range spans {
		if span.From <= at && at < span.To {
			effect = max(effect, span.Effect)
		}
	}
	return effect
}

// textLine escapes the bytes between two offsets, underlining those that were picked out.
func textLine(t scene.Text, from, to int) (line canvas.Line) {
	cuts := []int{from, to}
	for _, span := range t.Spans {
		cuts = append(cuts, min(max(span.From, from), to), min(max(span.To, from), to))
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i, at := range cuts[:len(cuts)-1] {
		style := styleOr(t.Effect, theme.String)
		if effect := effectAt(t.Spans, at); effect != scene.Untouched {
			style = styleOf(effect) | theme.Underline
		} else if t.Spans != nil {
			style = theme.String
		}
		line = line.Add(style, canvas.Escape(t.Bytes[at-t.From:cuts[i+1]-t.From]))
	}
	return line
}

func (p pen) text(c canvas.Canvas, t scene.Text) int {
	var notes []canvas.Line
	if t.Replaced {
		notes = append(notes, canvas.Styled(theme.Muted, p.say("was", "text", `"`+canvas.Clip(t.Was, 30)+`"`)))
	}
	if len(t.Spans) == 1 && t.Spans[0].To > t.Spans[0].From {
		notes = append(notes, canvas.Styled(theme.Muted, p.say("bytes", "from", text.Number(t.Spans[0].From), "to", text.Number(t.Spans[0].To-1))))
	}
	border := 0
	if c.Height() >= 3 {
		border = 1
	}
	width, rows := max(c.Width()-4*border-markWidth, 2), min(c.Height()-2*border, 8)
	from := t.From
	if (t.Len > rows*width || p.cursor) && t.Focus-from > width/2 {
		from = t.Start(t.Focus - width/4)
	}
	to := min(t.Start(from+3*rows*width), t.From+len(t.Bytes))
	line := canvas.Styled(theme.Faint, `"`)
	if from > 0 {
		line = canvas.Styled(theme.Muted, theme.Ellipsis)
	}
	line = line.Then(textLine(t, from, to))
	if to == t.Len {
		line = line.Add(theme.Faint, `"`)
	} else {
		line = line.Add(theme.Muted, theme.Ellipsis)
	}
	lines := line.Break(width)
	if len(lines) > rows {
		lines = append(lines[:rows-1], lines[rows-1].Then(lines[rows]).Truncate(width))
	}
	if from > 0 {
		notes = append(notes, canvas.Styled(theme.Muted, p.say("from_byte", "at", text.Number(from))))
	}
	lead := 0
	if t.Effect >= scene.Read {
		lead = markWidth
	}
	used := lead + lines[0].Width()
	if len(lines) > 1 {
		used = lead + width
	}
	inside, note := c, canvas.Facts(notes...)
	if border == 1 {
		inside = c.Sub(0, 0, used+4, len(lines)+2).Box(theme.Faint).Inset(1, 0)
	}
	inside.Line(0, 0, mark(t.Effect))
	inside.Lines(lead, 0, lines)
	if x := used + 4*border + 2; x+note.Width() <= c.Width() {
		c.Line(x, border, note)
	} else if border == 1 {
		c.Sub(0, 0, used+4, len(lines)+2).Caption(len(lines)+1, nil, note)
	}
	return len(lines) + 2*border
}

// bits draws rows of bytes under a ruler, each row after the offset of its first bit.
func (p pen) bits(c canvas.Canvas, b scene.Bits) int {
	const byteWidth = 9
	corner := p.say("bit")
	margin := max(len(strconv.Itoa(8*b.Len)), canvas.Width(corner)) + 2
	across := 1
	for across < 8 && margin+2*across*byteWidth-1 <= c.Width() {
		across *= 2
	}
	ruler, pointer := min(c.Height()-1, 1), 0
	var last scene.Span
	if len(b.Spans) > 0 {
		if last = b.Spans[len(b.Spans)-1]; c.Height() >= 3 {
			pointer = 1
		}
	}
	low, high := ceilDiv(b.From, across), ceilDiv(b.From+len(b.Bytes), across)
	rows := min(c.Height()-ruler-pointer, high-low, 10)
	first := max(min(b.Focus/across-(rows-1)/2, high-rows), low)
	if ruler == 1 {
		c.Text(0, 0, theme.Muted, canvas.PadLeft(corner, margin-2))
		for i := range min(across, b.Len) {
			c.Text(margin+i*byteWidth, 0, theme.Muted, "+"+strconv.Itoa(8*i))
		}
	}
	y := ruler
	for row := first; row < first+rows; row++ {
		start := 8 * row * across
		c.Text(0, y, theme.Muted, canvas.PadLeft(strconv.Itoa(start), margin-2))
		points := pointer == 1 && last.Effect > scene.Passed && last.From/8/across == row
		end := margin
		for bit := start; bit < min(start+8*across, 8*(b.From+len(b.Bytes))); bit++ {
			x, effect := margin+(bit-start)/8*byteWidth+bit%8, effectAt(b.Spans, bit)
			digit, style := "0", theme.Faint
			if b.Bytes[bit/8-b.From]&(0x80>>(bit%8)) != 0 {
				digit, style = "1", styleOr(min(effect, scene.Passed), theme.Accent|theme.Bold)
			}
			if effect > scene.Passed {
				style = styleOf(effect) | theme.Reverse
			}
			if c.Text(x, y, style, digit); points && last.From <= bit && bit < last.To {
				end = c.Text(x, y+1, styleOf(last.Effect), theme.Triangle)
			}
		}
		if y++; points {
			p.pointTo(rowOf(c, y), last, margin+(last.From-start)/8*byteWidth+last.From%8, end)
			y++
		}
	}
	if pointer == 1 && last.Effect == scene.Passed {
		c.Text(margin, y, theme.Path, theme.Heavy+theme.Heavy+theme.HeadRight+" "+p.say("scanned", "from", text.Number(last.From), "to", text.Number(last.To-1)))
		y++
	}
	return y
}

// pointTo names the bits that are pointed at between two columns, on whichever side has room.
func (p pen) pointTo(c canvas.Canvas, span scene.Span, from, to int) {
	label := p.count("bits", span.To-span.From, "from", text.Number(span.From), "to", text.Number(span.To-1))
	if width := canvas.Width(label); to+1+width <= c.Width() {
		c.Text(to+1, 0, styleOf(span.Effect), label)
	} else if from > width {
		c.Text(from-1-width, 0, styleOf(span.Effect), label)
	}
}

// storage draws the allocations of a string and its key.
func (p pen) storage(c canvas.Canvas, s scene.Storage) int {
	part := func(top string, style theme.Style, body, bottom string) box {
		return box{top: p.say(top), body: []canvas.Line{canvas.Styled(style, body)}, bottom: bottom}
	}
	object := strip{boxes: []box{
		part("header", theme.Muted, s.Encoding.String(), ""),
		part("key", theme.Key, shown(s.Key, max(c.Width()/7, 6)), ""),
	}}
	content := func(width int) string { return `"` + canvas.Clip(s.Start, max(width, 4)) + `"` }
	switch s.Encoding {
	case value.EncInt:
		object.boxes = slices.Insert(object.boxes, 1, part("number", theme.Number, s.Start, ""))
	case value.EncEmbstr:
		object.boxes = append(object.boxes, part("value", theme.String, content(c.Width()-object.width()-6), text.Bytes(int64(s.Len))))
	default:
		object.boxes = append(object.boxes, part("pointer", theme.Path, theme.Dot, ""))
	}
	y, x := object.draw(c), object.width()
	if s.Encoding != value.EncRaw {
		c.Text(x+1, min(y-1, 1), theme.Muted, p.say("one_allocation"))
		return y
	}
	dot := x - object.boxes[2].inner()
	c.Text(dot+1, min(y-1, 1), theme.Path, strings.Repeat(theme.Heavy, x-dot+1)+theme.HeadRight)
	_, right := c.CutLeft(x + 3)
	spare := part("spare", theme.Faint, "", text.Bytes(int64(s.Room-s.Len)))
	width := right.Width() - 7
	spareWidth := max(width*(s.Room-s.Len)/max(s.Room, 1), canvas.Width(spare.top), len(spare.bottom))
	spare.body = []canvas.Line{canvas.Styled(theme.Faint, strings.Repeat(theme.Shade, min(spareWidth, max(s.Room-s.Len, 0))))}
	bytes := strip{boxes: []box{part("value", theme.String, content(width-spareWidth-2), text.Bytes(int64(s.Len))), spare}}
	bytes.boxes[0].placed, bytes.boxes[0].last, bytes.walk = true, s.Len, s.Walk
	y = max(y, bytes.draw(right))
	c.Line(0, y, canvas.Gauge(theme.Accent, float64(s.Len)/float64(max(s.Room, 1)), min(c.Width()/3, 24)).
		Add(theme.Plain, " "+p.say("used", "used", text.Number(s.Len), "room", text.Number(s.Room))))
	return y + 1
}
