package tui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/pane"
	"kvtutor/tui/prompt"
	"kvtutor/tui/syntax"
	"kvtutor/tui/theme"
)

// shortcut is a key that does just what a colon line does.
type shortcut struct {
	key   string // as Bubble Tea names it
	label string // as help does; empty for a key that the row before stands for
	line  string
	about string // the id of what help says, if not the line's own summary
}

var shortcuts = []shortcut{
	{"f1", "F1", ":help", "manual.key_help"},
	{"f2", "F2", ":hint", ""},
	{"f3", "F3", ":xray", "manual.key_xray"},
	{"f4", "F4", ":lessons", ""},
	{"f5", "F5", ":undo", ""},
	{"f6", "F6", ":replay", ""},
	{"f7", "F7", ":grow", ""},
	{"f8", "F8", ":zoom", ""},
	{"f9", "F9", ":keys", ""},
	{"shift+tab", "Shift+Tab", ":focus", ""},
	{"pgup", "PgUp PgDn", ":scroll up", ""},
	{"pgdown", "", ":scroll down", ""},
	{"shift+up", "", ":scroll -1", ""},
	{"shift+down", "", ":scroll 1", ""},
	{"ctrl+home", "", ":scroll top", ""},
	{"ctrl+end", "", ":scroll bottom", ""},
	{"ctrl+l", "Ctrl+L", ":clear", ""},
	{"esc", "Esc", ":close", ""},
	{"ctrl+d", "Ctrl+D", ":quit", ""},
}

// keyTerms lists the keys for the help page.
func keyTerms(words *text.Catalog) []pane.Term {
	term := func(label string, about text.Message) pane.Term {
		return pane.Term{Name: canvas.Styled(theme.Accent, label), Meaning: canvas.Styled(theme.Plain, words.Say(about))}
	}
	terms := []pane.Term{term("Enter", text.M("manual.key_enter")), term("Tab", text.M("manual.key_tab"))}
	for _, s := range shortcuts {
		if s.label == "" {
			continue
		}
		name, _, _ := strings.Cut(s.line, " ")
		line, _ := colon.Lookup(name)
		about := line.Summary()
		if s.about != "" {
			about = text.M(s.about)
		}
		t := term(canvas.Pad(s.label, len("Shift+Tab  ")), about)
		t.Name = t.Name.Add(theme.Command, name)
		terms = append(terms, t)
	}
	return append(terms,
		term("Ctrl+C", text.M("manual.key_stop")),
		term(theme.Up+" "+theme.Down+" Ctrl+R", text.M("manual.key_history")),
		term("Ctrl+A E W U Y", text.M("manual.key_edit")),
		term(words.T("manual.mouse"), text.M("manual.key_mouse")))
}

func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	m.tell(text.Message{})
	key := msg.String()
	switch {
	case key == "ctrl+c":
		m.stop()
	case key == "ctrl+z" && m.options.Suspend:
		return tea.Suspend
	case key == "ctrl+d" && (m.prompt.Empty() || m.tooSmall()):
		return m.quit()
	case m.prompt.Empty() && (m.pressInCover(key) || m.pressInLab(key)):
	case key == "enter" || key == "ctrl+j":
		m.submit(m.prompt.Take())
	case key == "tab":
		return m.complete()
	case msg.Text != "":
		m.insert(msg.Text)
	case m.prompt.Press(key):
	case key == "alt+:": // Esc and a colon line, which a slow link delivers together
		m.press(tea.KeyPressMsg{Code: tea.KeyEscape})
		m.insert(":")
	default:
		if at := slices.IndexFunc(shortcuts, func(s shortcut) bool { return s.key == key }); at >= 0 {
			m.submit(m.adapt(shortcuts[at].line))
		}
	}
	return nil
}

// adapt makes a shortcut's line fit the moment: a key that opened something closes it again.
func (m *model) adapt(line string) string {
	switch {
	case line == ":help":
		words := syntax.Texts(resp.Words(m.prompt.Text()))
		if start := syntax.CommandAt(words); start < 0 {
			return line + " " + resp.Quote(words[0])
		} else if command := table.Find(words[start:]...); command != nil {
			return line + " " + command.Title()
		} else if m.cover == helpCover {
			return ":close"
		}
	case line == ":xray" && m.frame.View == pack.XRayView:
		return ":data"
	case line == ":lessons" && m.cover == menuCover, line == ":replay" && m.cover == replayCover, line == ":keys" && m.cover == keysCover:
		return ":close"
	}
	return line
}

// pressInCover reports whether what covers the screen has a use for a key.
func (m *model) pressInCover(key string) bool {
	var lines map[string]string
	switch m.cover {
	case menuCover:
		return m.pressInMenu(key)
	case keysCover:
		lines = map[string]string{"up": ":scroll -1", "down": ":scroll 1", "enter": m.chosenKeyLine()}
	case helpCover:
		lines = map[string]string{
			"up": ":scroll -1", "down": ":scroll 1", "space": ":scroll down",
			"home": ":scroll top", "end": ":scroll bottom", "enter": ":close",
		}
	case replayCover:
		lines = map[string]string{"left": ":replay back", "right": ":replay next", "space": ":replay play", "enter": ":close"}
	}
	line, ok := lines[key]
	if ok {
		m.submit(line)
	}
	return ok
}

func (m *model) pressInMenu(key string) bool {
	switch lessons := m.frame.Menu; key {
	case "up":
		m.menu = m.menu.Down(lessons, -1)
	case "down":
		m.menu = m.menu.Down(lessons, +1)
	case "right":
		m.menu = m.menu.Into(lessons)
	case "left":
		m.menu.Step = -1
	case "enter":
		m.openChosen()
	default:
		return false
	}
	m.picture = nil
	return true
}

func (m *model) openChosen() {
	if place := m.menu.Place(m.frame.Menu); place != "" {
		m.submit(":lessons " + place)
	} else {
		m.submit(":sandbox")
	}
}

// submit takes a line from the prompt, a key or the mouse.
func (m *model) submit(typed string) {
	m.picture = nil
	if m.screenLine(typed) {
		return
	}
	m.setCover(uncovered)
	m.scrolls[consolePane] = scroll{}
	m.enter(typed)
}

func (m *model) insert(typed string) {
	if !m.prompt.Insert(typed) {
		m.tell(text.M("screen.too_long", "size", text.Bytes(prompt.MaxText)))
	}
}

// stop is Ctrl+C.
func (m *model) stop() {
	switch {
	case m.interrupt():
	case !m.prompt.Empty():
		m.prompt.Clear()
	case m.cover != uncovered:
		m.setCover(uncovered)
	case m.frame.Growth != nil && !m.frame.Growth.Done():
		m.quietly(func(s *tutor.Session) { s.Cancel() })
	case m.frame.Step == nil:
		m.tell(text.M("screen.how_to_leave"))
	default:
		m.tell(text.M("screen.how_to_quit"))
	}
}

// quit lets the lines already entered run first, unless they are slow or the learner asks twice.
func (m *model) quit() tea.Cmd {
	if m.quitting || m.frame.Busy != nil {
		return tea.Quit
	}
	m.quitting = true
	m.enqueue(func(context.Context) result { return result{Outcome: tutor.Outcome{Request: tutor.Quit}} })
	return nil
}

func (m *model) complete() tea.Cmd {
	var places []string
	for _, lesson := range m.frame.Menu {
		places = append(places, lesson.ID)
		for _, step := range lesson.Steps {
			places = append(places, lesson.ID+"/"+step.ID)
		}
	}
	asked, session := m.prompt.Complete(places), m.session
	if asked == nil {
		return nil
	}
	return func() tea.Msg { return asked.Fill(session) }
}
