package tui

import (
	"image"
	"slices"

	"kvtutor/lessons/pack"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// offer is a key that the bottom row names.
type offer struct {
	label string
	does  string // the id of its words
	line  string // what a click on it enters, if anything
}

// offered is the offer for one of the shortcuts.
func offered(key, does string) offer {
	s := shortcuts[slices.IndexFunc(shortcuts, func(s shortcut) bool { return s.key == key })]
	return offer{s.label, does, s.line}
}

// offers lists the keys that matter now. The last stays however narrow the screen; the others go from the end.
func (m *model) offers() []offer {
	const upDown, leftRight = theme.Up + theme.Down, theme.Left + theme.Right
	back := offered("esc", "screen.do_close")
	switch m.cover {
	case helpCover:
		return []offer{{upDown + " PgUp PgDn", "screen.do_scroll", ":scroll down"}, back}
	case menuCover:
		return []offer{{upDown, "screen.do_choose", ""}, {leftRight, "screen.do_steps", ""}, {"Enter", "screen.do_open", ""}, back}
	case keysCover:
		return []offer{{upDown, "screen.do_choose", ""}, {"Enter", "screen.do_open", ""}, {":keys TEXT", "screen.do_search", ""}, back}
	case replayCover:
		offers := []offer{{leftRight, "screen.do_move", ":replay next"}}
		if m.replay.playing {
			offers = append(offers, offer{"Space", "screen.do_pause", ":replay play"})
		} else if !m.options.Still {
			offers = append(offers, offer{"Space", "screen.do_play", ":replay play"})
		}
		return append(offers, offered("f8", "screen.do_zoom"), back)
	}
	other := offered("f3", "screen.do_xray")
	if m.frame.View == pack.XRayView {
		other.does = "screen.do_data"
	}
	next := offered("shift+tab", "screen.do_focus")
	if m.zoomed {
		return []offer{{"PgUp PgDn", "screen.do_scroll", ":scroll down"}, next, other, offered("f6", "screen.do_replay"), back}
	}
	offers := []offer{offered("f1", "screen.do_help")}
	if step := m.frame.Step; step != nil && step.HintsLeft > 0 && !step.Passed {
		offers = append(offers, offered("f2", "screen.do_hint"))
	}
	return append(offers, other, offered("f4", "screen.do_lessons"), offered("f5", "screen.do_undo"),
		offered("f6", "screen.do_replay"), offered("f7", "growth.do"), offered("f8", "screen.do_zoom"), offered("f9", "screen.do_keys"),
		next, offer{"Tab", "screen.do_complete", ""}, offered("ctrl+d", "screen.do_quit"))
}

// drawFooter fills the bottom row with a notice, the progress of long work, or the keys.
func (m *model) drawFooter(p *picture) {
	y, x := m.size.Height-1, 1
	if p.layout.joined {
		x = 2
	}
	room := m.size.Width - 2*x
	var line canvas.Line
	switch {
	case !m.notice.IsZero():
		line = canvas.Styled(theme.Warn, m.frame.kit.Words.Say(m.notice))
	case m.frame.Busy != nil:
		line = m.frame.kit.Progress(*m.frame.Busy)
	default:
		offers := m.labOffers(m.offers())
		for i, o := range offers {
			label, last := m.offerLabel(o), offers[len(offers)-1]
			if i < len(offers)-1 && canvas.Facts(line, label, m.offerLabel(last)).Width() > room {
				continue
			}
			line = canvas.Facts(line, label)
			if end := x + line.Width(); o.line != "" {
				p.buttons = append(p.buttons, button{image.Rect(end-label.Width(), y, end, y+1), o.line})
			}
		}
	}
	p.canvas.Line(x-1, y, canvas.Styled(theme.Plain, " ").Then(line.Truncate(room)).Add(theme.Plain, " "))
}

func (m *model) offerLabel(o offer) canvas.Line {
	return canvas.Styled(theme.Accent, o.label+" ").Then(m.say(theme.Muted, o.does))
}
