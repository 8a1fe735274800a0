package board

import (
	"slices"

	"kvtutor/lessons/room"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// sideBySide is the width from which the learners and the steps each get a column.
const sideBySide = 136

func (m *model) say(style theme.Style, id string, namesAndValues ...any) canvas.Line {
	return canvas.Styled(style, m.Words.T("board."+id, namesAndValues...))
}

func (m *model) draw(c canvas.Canvas) {
	head, c := c.CutTop(1)
	m.drawHeader(head.Inset(1, 0))
	switch {
	case m.reading:
		m.drawTranscript(c)
	case m.Projector:
		m.drawProjector(c)
	default:
		m.drawRoom(c)
	}
}

func (m *model) drawHeader(c canvas.Canvas) {
	o := m.overview
	var here, hands int
	for _, l := range o.Learners {
		if l.Online {
			here++
		}
		if !l.Hand.IsZero() {
			hands++
		}
	}
	facts := []canvas.Line{canvas.Styled(theme.Accent|theme.Bold, "kvtutor"), canvas.Styled(theme.Title, o.Pack), m.say(theme.Plain, "here", "count", here)}
	if away := len(o.Learners) - here; away > 0 {
		facts = append(facts, m.say(theme.Muted, "away", "count", away))
	}
	if hands > 0 {
		facts = append(facts, canvas.Styled(theme.Warn, theme.Triangle+" ").Then(m.say(theme.Warn|theme.Bold, "hands", "count", hands)))
	}
	state := canvas.Styled(theme.Good, theme.Dot+" ").Then(m.say(theme.Good, "live"))
	if !o.Live {
		state = canvas.Styled(theme.Bad, theme.Ring+" ").Then(m.say(theme.Bad, "stopped"))
	}
	if o.Exam {
		state = canvas.Facts(m.say(theme.Warn, "exam"), state)
	}
	c.Line(0, 0, canvas.Facts(facts...).Truncate(c.Right(0, state)-2))
}

func (m *model) joinLine() canvas.Line {
	var locked canvas.Line
	if m.overview.Locked {
		locked = canvas.Styled(theme.Plain, "    ").Then(m.say(theme.Warn, "locked"))
	}
	return m.say(theme.Muted, "join").Add(theme.Title, "  "+m.overview.JoinLine+"    ").
		Then(m.say(theme.Muted, "code")).Add(theme.Title, "  "+canvas.Escape(m.overview.Code)).Then(locked)
}

// pane draws a box, and returns the room inside it.
func pane(c canvas.Canvas, lit bool, left, right canvas.Line) canvas.Canvas {
	border := theme.Faint
	if lit {
		border = theme.Accent
	}
	inside := c.Box(border)
	c.Caption(0, left, right)
	return inside.Inset(1, 0)
}

func (m *model) drawRoom(c canvas.Canvas) {
	const border, wrongRows = 3, 3 // a table's box and its headings
	join, c := c.CutTop(1)
	join.Line(1, 0, m.joinLine())
	c, wrong := c.CutTop(c.Height() - wrongRows)
	if m.onSteps && m.step < len(m.overview.Rates) {
		m.drawWrong(wrong, m.overview.Rates[m.step])
	} else {
		m.drawWrong(wrong, m.overview.Commonest())
	}
	var learners, steps canvas.Canvas
	if c.Width() >= sideBySide {
		learners, steps = c.CutLeft(c.Width() / 2)
	} else {
		// Whichever the arrows move in gets up to two thirds, and more if the other has rows to spare.
		needs, share := max(len(m.overview.Learners), 1)+border, c.Height()*2/3
		if m.onSteps {
			share = c.Height() / 3
		}
		learners, steps = c.CutTop(max(min(needs, share), c.Height()-max(len(m.overview.Rates), 1)-border))
	}
	m.drawLearners(learners)
	m.drawSteps(steps, m.onSteps)
}

func (m *model) drawWrong(c canvas.Canvas, rate room.Rate) {
	var where canvas.Line
	answer := m.say(theme.Muted, "no_wrong")
	if rate.WrongBy > 0 {
		where = m.say(theme.Muted, "wrong_where", "count", rate.WrongBy, "step", rate.Place)
		answer = canvas.Styled(theme.Bad, theme.Fail+" ").Add(theme.Plain, rate.Wrong)
	}
	pane(c, false, m.say(theme.Title, "wrong"), where).Line(0, 0, answer)
}

// drawProjector shows nothing that is one learner's own: no name, and no answer that only one gave.
func (m *model) drawProjector(c canvas.Canvas) {
	const widest, joinRows, wrongRows = 120, 5, 3
	c = c.Inset(max(c.Width()-widest, 0)/2, 0)
	join, c := c.CutTop(joinRows)
	pane(join, true, nil, nil).Center(1, m.joinLine())
	if commonest := m.overview.Commonest(); commonest.WrongBy > 1 && !m.overview.Exam {
		var wrong canvas.Canvas
		c, wrong = c.CutTop(c.Height() - wrongRows)
		m.drawWrong(wrong, commonest)
	}
	m.drawSteps(c, false)
}

// busiest is the row of the step that the most learners are on.
func (m *model) busiest() int {
	rates := m.overview.Rates
	if len(rates) == 0 {
		return 0
	}
	return slices.Index(rates, slices.MaxFunc(rates, func(a, b room.Rate) int { return a.Here - b.Here }))
}

func (m *model) footer() canvas.Line {
	const upDown = theme.Up + theme.Down
	if m.confirming {
		return m.say(theme.Warn, "confirm")
	}
	if !m.trouble.IsZero() {
		return canvas.Styled(theme.Bad, m.Words.Say(m.trouble))
	}
	lock := [2]string{"l", "lock"}
	if m.overview.Locked {
		lock[1] = "unlock"
	}
	keys := [][2]string{{"Enter", "transcript"}, {"h", "lower"}, {"Tab", "steps"}, {"p", "projector"}, lock}
	switch {
	case m.reading:
		keys = [][2]string{{upDown + " PgUp PgDn", "scroll"}, {"h", "lower"}, {"Esc", "back"}}
	case m.Projector:
		keys = [][2]string{{"p", "names"}}
	case m.onSteps:
		keys = [][2]string{{upDown, "choose"}, {"Tab", "learners"}, {"p", "projector"}}
	}
	leave := [2]string{"q", "quit"}
	if m.Hosting {
		leave[1] = "close"
	}
	var line canvas.Line
	for _, key := range append(keys, leave) {
		line = canvas.Facts(line, canvas.Styled(theme.Accent, key[0]+" ").Then(m.say(theme.Muted, "do_"+key[1])))
	}
	return line
}
