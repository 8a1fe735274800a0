package tui

import (
	"image"
	"slices"

	"kvtutor/engine/resp"
	"kvtutor/lessons/pack"
	"kvtutor/tui/appview"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
	"kvtutor/tui/view"
)

func (m *model) viewOptions() view.Options {
	o := view.Options{Words: m.frame.kit.Words}
	switch {
	case m.cover == replayCover:
		o.Mode, o.Frame = view.Replay, min(m.replay.frame, max(m.frame.Scene.Frames()-1, 0))
	case m.frame.View == pack.XRayView:
		o.Mode = view.XRay
	}
	return o
}

// tab is one of the views that the data pane's border offers.
type tab struct {
	view       pack.View
	name, line string
}

func (m *model) drawData(p *picture) {
	c, o := p.inside(dataPane), m.viewOptions()
	m.scrolls[dataPane] = scroll{height: c.Height()}
	var title canvas.Line
	if m.inLab() {
		title = m.drawChart(c)
	} else if m.frame.View == pack.AppView && o.Mode != view.Replay {
		appview.Draw(c, m.frame.Application, o.Words)
		title = appview.Title(m.frame.Application, o.Words)
	} else if m.frame.View == pack.GrowView && o.Mode != view.Replay {
		m.frame.kit.Growth(c, m.frame.Growth)
		title = m.frame.kit.GrowthTitle(m.frame.Growth)
	} else {
		view.Draw(c, m.frame.Scene, o)
		title = view.Title(m.frame.Scene, o)
	}

	tabs := []tab{{pack.DataView, "screen.data", ":data"}, {pack.XRayView, "screen.xray", ":xray"}, {pack.GrowView, "growth.tab", ":grow"}}
	if m.frame.Lab != nil {
		tabs = append(tabs, tab{pack.LabView, "lab.tab", ":lab"})
	}
	if m.frame.Application != nil {
		tabs = append(tabs, tab{pack.AppView, "actor.tab", ":app"})
	}
	if o.Mode == view.Replay {
		tabs = []tab{{m.frame.View, "screen.replay", ":close"}}
	}
	var labels canvas.Line
	for _, t := range tabs {
		label := canvas.Span{Style: theme.Muted, Text: " " + m.frame.kit.Words.T(t.name) + " "}
		if t.view == m.frame.View {
			label = canvas.Span{Style: theme.Accent | theme.Bold, Text: "[" + m.frame.kit.Words.T(t.name) + "]"}
		}
		labels = append(labels, label)
	}
	m.caption(p, dataPane, title, labels)

	box := p.layout.boxes[dataPane]
	x := box.Max.X - 2 - labels.Width()
	for i, t := range tabs {
		end := x + canvas.Width(labels[i].Text)
		if t.view != m.frame.View {
			p.buttons = append(p.buttons, button{image.Rect(x, box.Min.Y, end, box.Min.Y+1), t.line})
		}
		x = end
	}
}

// drawKeys fills the page with the key list.
func (m *model) drawKeys(p *picture) {
	o := view.Options{Words: m.frame.kit.Words, Mode: view.Keys, Row: m.keyRow}
	view.Draw(p.inside(pagePane), m.frame.Scene, o)
	m.caption(p, pagePane, view.Title(m.frame.Scene, o), nil)
}

// chosenKeyLine is the line that shows the chosen key, or lists the keys under the chosen prefix.
func (m *model) chosenKeyLine() string {
	rows := m.frame.Scene.Keys.Rows
	if m.keyRow >= len(rows) {
		return ":close"
	}
	row := rows[m.keyRow]
	switch {
	case row.Key != nil && m.frame.View == pack.XRayView:
		return resp.Quote(":xray", row.Key.Name)
	case row.Key != nil:
		return resp.Quote(":data", row.Key.Name)
	}
	prefix := row.Label
	for _, above := range slices.Backward(rows[:m.keyRow]) {
		if above.Depth < row.Depth {
			prefix, row = above.Label+prefix, above
		}
	}
	return resp.Quote(":keys", prefix)
}
