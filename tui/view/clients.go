package view

import (
	"strconv"
	"strings"

	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// upTo draws as many lines as fit, and counts the others with those that were never held.
func (p pen) upTo(c canvas.Canvas, lines []canvas.Line, more int) int {
	if len(lines)+min(more, 1) > c.Height() && c.Height() > 1 {
		more, lines = more+len(lines)-c.Height()+1, lines[:c.Height()-1]
	}
	if more > 0 {
		lines = append(lines, canvas.Styled(theme.Muted, p.count("more", more)))
	}
	return c.Lines(0, 0, lines)
}

// command colours a quoted line as the prompt would its first word.
func command(line string, width int) canvas.Line {
	name, args, _ := strings.Cut(line, " ")
	return canvas.Styled(theme.Command, name).Add(theme.Plain, strings.TrimRight(" "+args, " ")).Truncate(width)
}

func (p pen) waiting(c canvas.Canvas, w scene.Waiting) int {
	var lines []canvas.Line
	width := widest(w.Clients, max(c.Width()-36, 12), func(w *scene.Waiter) string { return w.Line })
	for _, client := range w.Clients {
		timeout := canvas.Styled(theme.Muted, p.say("no_timeout"))
		if client.Timeout.IsSet() {
			timeout = p.ttl(client.Timeout, 8)
		}
		line := command(client.Line, width)
		lines = append(lines, canvas.Styled(theme.Warn, theme.Pending+" ").Add(theme.Title, p.say("client", "client", client.Client)+"  ").
			Then(line).Add(theme.Plain, canvas.Pad("", width-line.Width()+2)).Then(timeout))
	}
	return p.upTo(c, lines, w.More)
}

func (p pen) channels(c canvas.Canvas, channels scene.Channels) (y int) {
	if channels.Published {
		c.Line(0, 0, canvas.Styled(theme.String, `"`+canvas.Clip(channels.Message, c.Width()/2)+`" `).
			Add(theme.Path, theme.Heavy+theme.Heavy+theme.HeadRight+" ").Add(theme.Key, shown(channels.Channel, 24)))
		y++
	}
	kinds := [...]string{p.say("channel"), p.say("pattern")}
	kind := max(canvas.Width(kinds[0]), canvas.Width(kinds[1])) + 1
	width := widest(channels.Topics, 24, func(t *scene.Topic) string { return shown(t.Name, 24) })
	var lines []canvas.Line
	for _, t := range channels.Topics {
		label, style, edge, listener := kinds[0], theme.Faint, theme.Horizontal, theme.Plain
		if t.Pattern {
			label = kinds[1]
		}
		if t.Reached {
			style, edge, listener = theme.Path, theme.Heavy, theme.Read
		}
		name := shown(t.Name, width)
		line := canvas.Styled(theme.Muted, canvas.Pad(label, kind)).Add(theme.Key, name+" ").
			Add(style, strings.Repeat(edge, width-canvas.Width(name)+2)+theme.HeadRight)
		for _, client := range t.Clients {
			line = line.Add(listener, " "+p.say("client", "client", client)+" ")
		}
		if t.More > 0 {
			line = line.Add(theme.Muted, " "+p.count("more", t.More))
		}
		lines = append(lines, line)
	}
	return y + p.upTo(below(c, y), lines, channels.More)
}

func (p pen) queue(c canvas.Canvas, q scene.Queue) int {
	frame := 0
	if c.Height() >= 3 {
		frame = 1
		c.Text(markWidth, 0, theme.Command, "MULTI")
	}
	digits := len(strconv.Itoa(q.Len))
	y := frame + listing[struct{}]{
		row: &q.Row, width: c.Width(),
		line: func(c canvas.Canvas, cell *scene.Cell[struct{}]) {
			x := c.Text(0, 0, theme.Muted, theme.Vertical+" "+canvas.PadLeft(strconv.Itoa(cell.At+1), digits)+"  ")
			c.Line(x, 0, command(cell.Text, c.Width()-x))
		},
	}.draw(p, below(c, frame))
	if y >= c.Height() {
		return y
	}
	end := canvas.Styled(theme.Faint, "EXEC "+theme.Ellipsis)
	if q.Spoiled || q.Refused {
		end = canvas.Styled(theme.Bad, "EXEC "+theme.Fail)
	}
	c.Line(markWidth, y, end)
	return y + 1
}
