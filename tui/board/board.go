// Package board is the instructor's screen: who is where, who needs help, and
// how each step is going. It only touches a room's folder, so it
// is the same beside the host as in a process of its own.
package board

import (
	"cmp"
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/room"
	"kvtutor/tui"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

const refreshEvery = time.Second

// Options are how a board starts.
type Options struct {
	Words     *text.Catalog
	Projector bool
	// Hosting is true if leaving the board closes the room, so that it asks first.
	Hosting bool
}

type model struct {
	Options
	folder  *room.Folder
	theme   theme.Theme
	printer *canvas.Printer
	size    tui.Size

	overview    *room.Overview // its learners in the board's order
	transcripts []*attempt.Transcript
	trouble     text.Message

	chosen     string // a name, as the order changes; "" follows the top row
	reading    bool   // the chosen learner's transcript is open
	back       int    // how many rows it is scrolled up from its end
	onSteps    bool   // the arrows move in the steps
	step       int
	confirming bool
}

// read is the folder as it has just been read.
type read struct {
	overview    *room.Overview
	of          string
	transcripts []*attempt.Transcript
	err         error
}

type due struct{}

// Run shows a room until the instructor leaves or ctx ends.
func Run(ctx context.Context, folder *room.Folder, o Options, terminal tui.Options) error {
	m, err := newModel(folder, o)
	if err != nil {
		return err
	}
	m.setTheme(terminal.Theme())
	return tui.Show(ctx, m, terminal)
}

// Text is the board as it stands, with every row, for what is not a terminal.
func Text(folder *room.Folder, o Options) (string, error) {
	m, err := newModel(folder, o)
	if err != nil {
		return "", err
	}
	const width, around = 100, 13
	c := canvas.New(width, len(m.overview.Learners)+len(m.overview.Rates)+around)
	m.draw(c)
	return c.String(), nil
}

func newModel(folder *room.Folder, o Options) (*model, error) {
	m := &model{Options: o, folder: folder}
	first := m.load()().(read)
	m.take(first)
	return m, first.err
}

func (m *model) setTheme(t theme.Theme) { m.theme, m.printer = t, canvas.NewPrinter(t) }

func (m *model) load() tea.Cmd {
	folder, r := m.folder, read{}
	if m.reading {
		r.of = m.chosen
	}
	return func() tea.Msg {
		if r.overview, r.err = folder.Overview(); r.err == nil && r.of != "" {
			r.transcripts, r.err = folder.Transcripts(r.of)
		}
		return r
	}
}

func (m *model) take(r read) {
	if m.trouble = (text.Message{}); r.err != nil {
		m.trouble = text.Of(r.err)
		return
	}
	if m.overview = r.overview; r.of == m.chosen {
		m.transcripts = r.transcripts
	}
	// Hands come first, in the order that they went up, and then whoever has been stuck longest.
	o := m.overview
	slices.SortStableFunc(o.Learners, func(a, b room.Learner) int {
		return cmp.Or(first(!a.Hand.IsZero(), !b.Hand.IsZero()), a.Hand.Compare(b.Hand), first(a.Online, b.Online), cmp.Compare(o.Stuck(b), o.Stuck(a)))
	})
}

// first sorts true before false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func later() tea.Cmd { return tea.Tick(refreshEvery, func(time.Time) tea.Msg { return due{} }) }

func (m *model) Init() tea.Cmd {
	if m.theme.Background == theme.Unknown {
		return tea.Batch(later(), tea.RequestBackgroundColor)
	}
	return later()
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.size = tui.Size(msg)
	case tea.BackgroundColorMsg:
		m.setTheme(m.theme.On(msg.IsDark()))
	case due:
		return m, tea.Sequence(m.load(), later())
	case read:
		m.take(msg)
	case tea.KeyPressMsg:
		return m, m.press(msg.String())
	}
	return m, nil
}

func (m *model) press(key string) tea.Cmd {
	if m.confirming {
		if m.confirming = false; key == "y" || key == "ctrl+c" {
			return tea.Quit
		}
		return nil
	}
	const far = 1 << 30
	page := max(m.size.Height/3, 1)
	if by, ok := map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -page, "pgdown": page, "home": -far, "end": far}[key]; ok {
		m.move(by)
		return nil
	}
	learner, found := m.learner()
	switch {
	case key == "q" || key == "ctrl+c" || key == "ctrl+d":
		if m.confirming = m.Hosting; !m.Hosting {
			return tea.Quit
		}
	case key == "p":
		m.Projector, m.reading = !m.Projector, false
	case m.Projector: // no other key can put a name on the wall
	case key == "esc":
		m.reading = false
	case key == "tab":
		m.onSteps = !m.onSteps
	case key == "enter" && found && !m.onSteps:
		m.chosen, m.reading, m.back, m.transcripts = learner.Name, true, 0, nil
		return m.load()
	case key == "h" && found:
		return m.change(func(f *room.Folder) error { return f.LowerHand(learner.Name) })
	case key == "l":
		locked := !m.overview.Locked
		return m.change(func(f *room.Folder) error { return f.SetLocked(locked) })
	}
	return nil
}

func (m *model) change(write func(*room.Folder) error) tea.Cmd {
	folder, load := m.folder, m.load()
	return func() tea.Msg {
		if err := write(folder); err != nil {
			return read{err: err}
		}
		return load()
	}
}

func (m *model) move(by int) {
	learners := m.overview.Learners
	switch {
	case m.reading:
		m.back = max(m.back-by, 0)
	case m.onSteps:
		m.step = max(min(m.step+by, len(m.overview.Rates)-1), 0)
	case len(learners) > 0:
		m.chosen = learners[max(min(m.row()+by, len(learners)-1), 0)].Name
	}
}

// row is the chosen learner's place in the order.
func (m *model) row() int {
	return max(slices.IndexFunc(m.overview.Learners, func(l room.Learner) bool { return l.Name == m.chosen }), 0)
}

func (m *model) learner() (room.Learner, bool) {
	if len(m.overview.Learners) == 0 {
		return room.Learner{}, false
	}
	return m.overview.Learners[m.row()], true
}

func (m *model) View() tea.View {
	c := canvas.New(m.size.Width, m.size.Height)
	body, foot := c.CutTop(c.Height() - 1)
	m.draw(body)
	foot.Inset(1, 0).Line(0, 0, m.footer())
	return tea.View{AltScreen: true, Content: m.printer.Print(c)}
}
