package board

import (
	"fmt"
	"strconv"
	"time"

	"kvtutor/lessons/room"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Being stuck is marked after a while, and again when it has been long.
const (
	aWhile = 3 * time.Minute
	long   = 6 * time.Minute
)

// column is one of a table's columns. Those without a width share what the others leave.
type column struct {
	heading string
	width   int
	right   bool
}

// table is rows under headings, with one of them kept in view.
type table struct {
	columns []column
	rows    int
	row     func(i int, widths []int) []canvas.Line
	shown   int
	pointed bool
	spaced  bool // a blank row follows each, if all would still fit
}

func (m *model) drawTable(box, c canvas.Canvas, t table) {
	const gap, pointer = 2, 2
	if t.rows == 0 {
		c.Center(c.Height()/2, m.say(theme.Muted, "nobody"))
		return
	}
	left, sharing := c.Width()-pointer-gap*(len(t.columns)-1), 0
	widths, headings := make([]int, len(t.columns)), make([]canvas.Line, len(t.columns))
	for i, col := range t.columns {
		if col.heading != "" {
			headings[i] = m.say(theme.Muted, col.heading)
		}
		if col.width == 0 {
			sharing++
			continue
		}
		widths[i] = max(col.width, headings[i].Width())
		left -= widths[i]
	}
	for i, col := range t.columns {
		if col.width == 0 {
			widths[i] = max(left/sharing, 1)
			left, sharing = left-widths[i], sharing-1
		}
	}
	drawRow := func(y int, cells []canvas.Line) {
		x := pointer
		for i, cell := range cells {
			if room := c.Sub(x, y, widths[i], 1); t.columns[i].right {
				room.Right(0, cell)
			} else {
				room.Line(0, 0, cell)
			}
			x += widths[i] + gap
		}
	}
	drawRow(0, headings)
	height, stride := c.Height()-1, 1
	if t.spaced && 2*t.rows <= height {
		stride = 2
	}
	from := max(min(t.shown-height/2, t.rows-height), 0)
	for i := from; i < min(t.rows, from+height); i++ {
		y := stride * (i - from + 1)
		if drawRow(y, t.row(i, widths)); t.pointed && i == t.shown {
			c.Text(0, y, theme.Accent, theme.Pointer)
		}
	}
	box.Scrollbar(box.Width()-1, 2, height, from, t.rows)
}

func (m *model) drawLearners(c canvas.Canvas) {
	o := m.overview
	names := 0
	for _, l := range o.Learners {
		names = max(names, canvas.Width(canvas.Escape(l.Name)))
	}
	help := column{"hints", 2, true}
	if o.TimeLimit > 0 { // an exam has no hints
		help = column{"time_left", 6, true}
	}
	m.drawTable(c, pane(c, !m.onSteps, m.say(theme.Title, "learners"), nil), table{
		columns: []column{{"name", min(names, c.Width()/5), false}, {"", 6, false}, {"step", 0, false}, {"stuck", 6, true}, help, {"passed", 7, true}},
		rows:    len(o.Learners), shown: m.row(), pointed: !m.onSteps,
		row: func(i int, _ []int) []canvas.Line {
			l := o.Learners[i]
			name, state := canvas.Styled(theme.Title, canvas.Escape(l.Name)), canvas.Line(nil)
			if !l.Online {
				name, state = canvas.Styled(theme.Muted, canvas.Escape(l.Name)), m.say(theme.Muted, "offline")
			}
			if !l.Hand.IsZero() {
				state = canvas.Styled(theme.Warn, theme.Triangle+" ").Then(m.say(theme.Warn|theme.Bold, "hand"))
			}
			passed, total := o.Score(l)
			return []canvas.Line{name, state, m.place(theme.Plain, l.Place), m.stuck(l), m.hintsOrTime(l), fraction(passed, total)}
		},
	})
}

func (m *model) place(style theme.Style, place string) canvas.Line {
	switch place {
	case "":
		return m.say(theme.Muted, "joining")
	case tutor.SandboxPlace:
		return m.say(style, "sandbox")
	}
	return canvas.Styled(style, place)
}

func minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

func (m *model) hintsOrTime(l room.Learner) canvas.Line {
	if m.overview.TimeLimit == 0 {
		return count(theme.Plain, l.Hints())
	}
	if left := m.overview.TimeLeft(l); left > 0 {
		return canvas.Styled(theme.Plain, minutes(left))
	}
	return m.say(theme.Muted, "time_up")
}

func (m *model) stuck(l room.Learner) canvas.Line {
	stuck := m.overview.Stuck(l)
	clock := minutes(stuck)
	switch {
	case l.Here().Passed:
		return canvas.Styled(theme.Good, theme.Pass)
	case stuck == 0 || !l.Online:
		return nil
	case stuck >= long:
		return canvas.Styled(theme.Bad, theme.Note+clock)
	case stuck >= aWhile:
		return canvas.Styled(theme.Warn, clock)
	}
	return canvas.Styled(theme.Muted, clock)
}

// count leaves a zero quiet.
func count(style theme.Style, n int) canvas.Line {
	if n == 0 {
		return canvas.Styled(theme.Faint, "·")
	}
	return canvas.Styled(style, strconv.Itoa(n))
}

func fraction(part, whole int) canvas.Line {
	return canvas.Styled(theme.Plain, strconv.Itoa(part)).Add(theme.Muted, "/"+strconv.Itoa(whole))
}

func (m *model) drawSteps(c canvas.Canvas, lit bool) {
	rates := m.overview.Rates
	places, shown := 0, m.busiest()
	for _, rate := range rates {
		places = max(places, len(rate.Place))
	}
	if lit {
		shown = m.step
	}
	m.drawTable(c, pane(c, lit, m.say(theme.Title, "steps"), nil), table{
		columns: []column{{"step", min(places, c.Width()/3), false}, {"here_now", 3, true}, {"passed", 0, false}, {"", 4, true}, {"", 7, true}, {"hints", 3, true}},
		rows:    len(rates), shown: shown, pointed: lit, spaced: m.Projector,
		row: func(i int, widths []int) []canvas.Line {
			rate := rates[i]
			share, place, bar := float64(rate.Passed)/float64(rate.Opened), theme.Muted, theme.Good
			if rate.Here > 0 {
				place = theme.Title
			}
			if !rate.Graded {
				bar = theme.Muted
			}
			return []canvas.Line{
				canvas.Styled(place, rate.Place), count(theme.Accent|theme.Bold, rate.Here), canvas.Gauge(bar, share, widths[2]),
				canvas.Styled(theme.Plain, fmt.Sprintf("%.0f%%", 100*share)), fraction(rate.Passed, rate.Opened), count(theme.Plain, rate.Hints),
			}
		},
	})
}
