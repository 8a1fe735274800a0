package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"
)

// button is a part of the screen that stands for a colon line.
type button struct {
	area image.Rectangle
	line string
}

func (m *model) click(mouse tea.Mouse) {
	p, at := m.picture, image.Pt(mouse.X, mouse.Y)
	if p == nil || mouse.Button != tea.MouseLeft {
		return
	}
	m.picture = nil
	for _, b := range p.buttons {
		if at.In(b.area) {
			m.submit(m.adapt(b.line))
			return
		}
	}
	for _, row := range p.menu {
		if at.In(row.Area) {
			again := m.menu == row.Menu
			if m.menu = row.Menu; again || row.Step >= 0 {
				m.openChosen()
			}
			return
		}
	}
	switch id := p.layout.at(at); {
	case id == noPane || m.paged():
	case at.Y == p.layout.boxes[id].Min.Y:
		m.zoomed, m.focus = !m.zoomed || m.focus != id, id
	case !m.zoomed:
		m.focus = id
	}
}

func (m *model) wheel(mouse tea.Mouse) {
	rows := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: +1}[mouse.Button]
	if m.picture == nil || rows == 0 {
		return
	}
	if id := m.picture.layout.at(image.Pt(mouse.X, mouse.Y)); id != noPane {
		if m.scrolls[id].overflows() && m.scrolls[id].height > 8 {
			rows *= 3
		}
		m.scrollBy(id, rows)
	}
}
