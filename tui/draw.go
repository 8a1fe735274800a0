package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"kvtutor/tui/canvas"
	"kvtutor/tui/pane"
	"kvtutor/tui/prompt"
	"kvtutor/tui/theme"
)

// picture is the screen without the console's rows, which typing leaves as it is.
type picture struct {
	canvas  canvas.Canvas
	layout  layout
	buttons []button
	menu    []pane.MenuRow
	prompt  prompt.Frame
}

func (p *picture) part(area image.Rectangle) canvas.Canvas {
	return p.canvas.Sub(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

func (p *picture) box(id paneID) canvas.Canvas { return p.part(p.layout.boxes[id]) }

func (p *picture) inside(id paneID) canvas.Canvas { return p.part(inside(p.layout.boxes[id])) }

func (p *picture) shows(id paneID) bool { return !p.layout.boxes[id].Empty() }

func (m *model) tooSmall() bool { return m.size.Width < minWidth || m.size.Height < minHeight }

// View draws the screen.
func (m *model) View() tea.View {
	v := tea.View{AltScreen: true}
	if !m.options.NoMouse {
		v.MouseMode = tea.MouseModeCellMotion
	}
	switch {
	case m.size == Size{} || (!m.opened && m.frame.Busy == nil):
	case m.tooSmall():
		v.Content = m.printer.Print(m.note(m.say(theme.Plain, "screen.too_small", "need", Size{minWidth, minHeight}, "have", m.size)))
	case !m.opened:
		v.Content = m.printer.Print(m.note(m.frame.kit.Progress(*m.frame.Busy)))
	default:
		if m.picture == nil {
			m.picture = m.draw()
		}
		cursor := m.drawConsole(m.picture)
		v.Content = m.printer.Print(m.picture.canvas)
		v.Cursor = &tea.Cursor{Position: tea.Position(cursor), Shape: tea.CursorBar, Blink: !m.options.Still}
	}
	return v
}

// note is a screen with one thing to say.
func (m *model) note(line canvas.Line) canvas.Canvas {
	c := canvas.New(m.size.Width, m.size.Height)
	lines := line.Wrap(min(m.size.Width, 70))
	for i, line := range lines {
		c.Center(max(m.size.Height-len(lines), 0)/2+i, line)
	}
	return c
}

func (m *model) draw() *picture {
	p := &picture{canvas: canvas.New(m.size.Width, m.size.Height)}
	kit, s := m.frame.kit, m.frame.Snapshot
	room := taskRoom(m.size)
	var task pane.Task
	switch {
	case m.paged():
		p.layout = fill(m.size, pagePane, 2)
	case m.zoomed:
		p.layout = fill(m.size, m.focus, max(m.size.Height/8, 3))
		zoomed := inside(p.layout.boxes[taskPane])
		room = Size{min(zoomed.Dx(), 100), zoomed.Dy()}
		if p.shows(taskPane) {
			task = kit.Task(s, room.Width, room.Height, room.Height)
		}
	default:
		task = kit.Task(s, room.Width, taskShare(m.size), room.Height)
		p.layout = arrange(m.size, len(task.Lines), s.Step != nil || s.Traffic != nil)
		if m.inLab() {
			p.layout.favourData()
		}
	}
	m.layOutLog(p)
	kit.Header(p.canvas.Sub(1, 0, m.size.Width-2, 1), s)
	m.drawBorders(p)
	if p.shows(taskPane) {
		m.scrolls[taskPane].fit(p.inside(taskPane).Height(), len(task.Lines))
		m.followTask(task, room)
		left, right := kit.TaskTitle(s)
		m.drawLines(p, taskPane, task.Lines, left, right)
	}
	if p.shows(dataPane) {
		m.drawData(p)
	}
	if p.shows(costPane) {
		m.drawCost(p)
	}
	if p.shows(pagePane) {
		m.drawPage(p)
	}
	m.layOutConsole(p)
	m.drawFooter(p)
	return p
}

func (m *model) drawBorders(p *picture) {
	lit := m.focus
	if p.shows(pagePane) {
		lit = pagePane
	}
	for id := range paneCount {
		if p.shows(id) {
			p.box(id).Box(theme.Faint)
		}
	}
	if p.shows(lit) {
		p.box(lit).Box(theme.Accent)
	}
	if !p.layout.joined {
		return
	}
	join := func(x, y int, glyph string) { p.canvas.Text(x, y, p.canvas.StyleAt(x, y), glyph) }
	for id, box := range p.layout.boxes {
		if box.Min.Y > 1 {
			join(0, box.Min.Y, "├")
			join(m.size.Width-1, box.Min.Y, "┤")
		}
		if paneID(id) == costPane && box.Min.X > 0 {
			join(box.Min.X, box.Min.Y, "┬")
			join(box.Min.X, box.Max.Y-1, theme.Horizontal)
		}
	}
}

// caption writes a pane's title. The chosen pane's has a pointer, for terminals without colour.
func (m *model) caption(p *picture, id paneID, left, right canvas.Line) {
	if id == m.focus {
		left = canvas.Styled(theme.Accent, theme.Pointer+" ").Then(left)
	}
	p.box(id).Caption(0, left, right)
}

// drawLines fills a pane with as many of its lines as fit, and says if there are more.
func (m *model) drawLines(p *picture, id paneID, lines []canvas.Line, left, right canvas.Line) {
	c, s := p.inside(id), &m.scrolls[id]
	s.fit(c.Height(), len(lines))
	c.Lines(0, -s.offset, lines)
	box := p.box(id)
	box.Scrollbar(box.Width()-1, 1, s.height, s.offset, s.total)
	if s.overflows() && m.scrolled() == id {
		more := m.say(theme.Accent, "screen.more")
		if s.offset+s.height == s.total {
			more = m.say(theme.Muted, "screen.more_above")
		}
		// Beside a long title it moves to the bottom border, if no other pane has that.
		const margins = 9
		if both := canvas.Facts(more, right); p.layout.joined || left.Width()+both.Width()+margins <= box.Width() {
			right = both
		} else {
			box.Caption(box.Height()-1, nil, more)
		}
	}
	m.caption(p, id, left, right)
}

func (m *model) drawCost(p *picture) {
	if m.inLab() {
		m.drawSettings(p)
		return
	}
	kit, c := m.frame.kit, p.inside(costPane)
	title := kit.CostTitle(m.frame.Last)
	lines, complete := kit.Cost(m.frame.Snapshot, c.Width(), c.Height())
	var recent canvas.Line
	if !complete {
		recent = pane.Recent(m.frame.Snapshot, min(c.Width()-title.Width()-5, 16))
	}
	m.drawLines(p, costPane, lines, title, recent)
}

func (m *model) drawPage(p *picture) {
	c := p.inside(pagePane)
	if m.cover == helpCover {
		m.drawLines(p, pagePane, m.page.Lines(c.Width()), m.page.Title, nil)
		return
	}
	m.scrolls[pagePane] = scroll{height: c.Height()}
	if m.cover == keysCover {
		m.drawKeys(p)
		return
	}
	p.menu = m.frame.kit.Menu(c, m.frame.Snapshot, m.menu)
	left, right := m.frame.kit.MenuTitle(m.frame.Menu)
	m.caption(p, pagePane, left, right)
}

func (m *model) say(style theme.Style, id string, namesAndValues ...any) canvas.Line {
	return canvas.Styled(style, m.frame.kit.Words.T(id, namesAndValues...))
}
