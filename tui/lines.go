package tui

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/colon"
)

// screenLine carries out a colon line that concerns the screen alone, and reports whether it was one.
func (m *model) screenLine(typed string) bool {
	name, argument, _ := strings.Cut(strings.TrimSpace(typed), " ")
	line, _ := colon.Lookup(name)
	argument = strings.ToLower(strings.TrimSpace(argument))
	understood := argument == ""
	switch {
	case strings.Contains(argument, "\n"):
		return false
	case line.Name == "zoom":
		understood = m.zoom(argument)
	case line.Name == "task" || line.Name == "cost":
		m.zoom(line.Name)
	case line.Name == "focus":
		understood = m.choosePane(argument)
	case line.Name == "scroll":
		understood = m.scrollLine(argument)
	case line.Name == "replay" && argument != "":
		understood = m.replayLine(argument)
	case line.Name == "clear":
		m.clear()
	case line.Name == "close":
		m.close()
	case line.Name == "sandbox":
		m.openSandbox()
	default:
		return false
	}
	if !understood {
		m.tell(text.M("screen.usage", "usage", line.Synopsis()))
	}
	return true
}

// choosePane moves the focus to a pane by name or, with none, to the next.
func (m *model) choosePane(name string) bool {
	id := paneID(slices.Index(paneNames[:], name))
	switch {
	case name == "":
		id = m.focus%costPane + 1
	case id <= noPane:
		return false
	}
	m.focus = id
	if m.paged() {
		m.setCover(uncovered)
	}
	return true
}

// zoom gives a pane the screen. Without a name it is the chosen pane, or else the data; or it zooms out.
func (m *model) zoom(name string) bool {
	switch {
	case name == "" && m.zoomed:
		m.zoomed = false
		return true
	case name == "" && m.focus == noPane:
		name = paneNames[dataPane]
	case name == "":
		name = paneNames[m.focus]
	}
	if !m.choosePane(name) {
		return false
	}
	m.zoomed = true
	return true
}

func (m *model) scrollLine(how string) bool {
	const all = 1 << 30
	id := m.scrolled()
	page := max(m.scrolls[id].height-1, 1)
	rows, named := map[string]int{"": page, "down": page, "up": -page, "top": -all, "bottom": all}[how]
	if !named {
		n, err := strconv.ParseInt(how, 10, 31)
		if err != nil {
			return false
		}
		rows = int(n)
	}
	m.scrollBy(id, rows)
	return true
}

func (m *model) clear() {
	if entries := m.frame.entries; len(entries) > 0 {
		m.cleared, m.scrolls[consolePane] = entries[len(entries)-1], scroll{}
	}
}

// close takes away one thing that is in the way of the four panes.
func (m *model) close() {
	if m.cover != uncovered {
		m.setCover(uncovered)
	} else {
		m.zoomed, m.focus, m.scrolls[consolePane] = false, noPane, scroll{}
	}
}

func (m *model) openSandbox() {
	session := m.session
	m.setCover(uncovered)
	m.enqueue(func(ctx context.Context) result { return result{err: session.OpenSandbox(ctx)} })
}
