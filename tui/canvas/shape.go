package canvas

import (
	"math"
	"strings"

	"kvtutor/tui/theme"
)

// Box draws a rounded border along the canvas's edge and returns the inside.
func (c Canvas) Box(style theme.Style) Canvas {
	right, bottom := c.Width()-1, c.Height()-1
	c.HLine(1, 0, right-1, style, theme.Horizontal)
	c.HLine(1, bottom, right-1, style, theme.Horizontal)
	c.VLine(0, 1, bottom-1, style, theme.Vertical)
	c.VLine(right, 1, bottom-1, style, theme.Vertical)
	c.Text(0, 0, style, "╭")
	c.Text(right, 0, style, "╮")
	c.Text(0, bottom, style, "╰")
	c.Text(right, bottom, style, "╯")
	return c.Inset(1, 1)
}

// Caption writes on a box's border at row y: one line from the left and one
// against the right. Either may be empty, and the left one gives way.
func (c Canvas) Caption(y int, left, right Line) {
	border := c.Sub(1, y, c.Width()-2, 1)
	room := border.Width()
	if right.size() > 0 {
		room = border.Right(0, spaced(right, room)) - 1
	}
	if left.size() > 0 {
		border.Line(0, 0, spaced(left, room))
	}
}

func spaced(line Line, width int) Line {
	if width < 3 {
		return nil
	}
	// Half a fact, such as "999…", would mislead, so those after the first go whole.
	for at := len(line) - 1; at > 0 && line.Width() > width-2; at-- {
		if line[at].Text == theme.Between {
			line = line[:at]
		}
	}
	return Styled(theme.Plain, " ").Then(line.Truncate(width-2)).Add(theme.Plain, " ")
}

// Scrollbar draws a thumb down column x, from row y for height rows, that shows
// which of total rows are in view. It draws nothing when all are.
func (c Canvas) Scrollbar(x, y, height, first, total int) {
	if total <= height || height <= 0 {
		return
	}
	size := max(height*height/total, 1)
	c.VLine(x, y+scale(float64(first)/float64(total-height), height-size), size, theme.Muted, theme.HeavyTall)
}

// scale maps a share of 0 to 1 onto 0 to n. Only nothing gives 0.
func scale(share float64, n int) int {
	if !(share > 0) || n <= 0 {
		return 0
	}
	return max(int(math.Round(min(share, 1)*float64(n))), 1)
}

// Bar is a solid bar that takes a share, from 0 to 1, of a width, to an eighth of a cell.
func Bar(share float64, width int) string {
	eighths := scale(share, 8*width)
	return strings.Repeat(theme.Block, eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// Gauge shows a share, from 0 to 1, as filled and empty slots of exactly a width.
func Gauge(style theme.Style, share float64, width int) Line {
	on := scale(share, width)
	return Styled(style, strings.Repeat(theme.GaugeOn, on)).Add(theme.Faint, strings.Repeat(theme.GaugeOff, max(width-on, 0)))
}

// Spark is one cell filled from the bottom to a share from 0 to 1.
func Spark(share float64) string {
	return [...]string{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}[scale(share, 7)]
}
