package tui

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"kvtutor/content/text"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/console"
	"kvtutor/tui/pane"
	"kvtutor/tui/prompt"
	"kvtutor/tui/theme"
)

// cover is what has taken over some of the screen, until Esc.
type cover uint8

const (
	uncovered cover = iota
	helpCover
	menuCover
	replayCover
	keysCover
)

type model struct {
	ctx      context.Context
	session  *tutor.Session
	options  Options
	preparer *preparer
	queue    queue
	timing   bool  // a tick is on its way
	counting bool  // so is the end of a minute of the exam
	opened   bool  // the first step is open
	quitting bool  // Ctrl+D was pressed
	failure  error // why the program is ending

	frame  frame
	prompt prompt.Prompt
	notice text.Message // shown until the next key

	cover  cover
	page   *pane.Page
	menu   pane.Menu
	replay replay
	picked string // the lab's setting that Tab chose
	keyRow int    // the chosen row of the key list

	focus   paneID // noPane until the learner chooses one
	zoomed  bool
	scrolls [paneCount]scroll
	news    news
	cleared *console.Entry // the last entry that Ctrl+L put away

	size    Size
	theme   theme.Theme
	printer *canvas.Printer
	log     console.Log
	picture *picture // nil when it has to be drawn again
}

func newModel(ctx context.Context, session *tutor.Session, o Options) *model {
	lang := session.Snapshot().Lang
	blank := frame{Snapshot: &tutor.Snapshot{Lang: lang}, kit: newKit(lang, o.Shared)}
	m := &model{ctx: ctx, session: session, options: o, frame: blank, preparer: &preparer{session: session, shared: o.Shared, last: blank}}
	m.setTheme(o.Theme())
	m.enqueue(func(ctx context.Context) result {
		r := result{opened: true}
		if o.Open != nil {
			r.err = o.Open(ctx)
		}
		r.history = session.History()
		return r
	})
	return m
}

func (m *model) setTheme(t theme.Theme) { m.theme, m.printer = t, canvas.NewPrinter(t) }

// Init starts the first job. The background's colour arrives when it does.
func (m *model) Init() tea.Cmd {
	cmds := []tea.Cmd{m.startJob(), m.watch()}
	if m.theme.Background == theme.Unknown && m.theme.Colors >= colorprofile.ANSI {
		cmds = append(cmds, tea.RequestBackgroundColor)
	}
	return tea.Batch(cmds...)
}

// Update takes one message, and starts whatever work is then due.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		cmd = m.press(msg)
	case tea.PasteMsg:
		m.insert(msg.Content)
	case prompt.Completion:
		m.prompt.Offer(msg)
	case tea.MouseClickMsg:
		m.click(msg.Mouse())
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	case tea.WindowSizeMsg:
		m.size, m.picture = Size(msg), nil
	case tea.BackgroundColorMsg:
		m.setTheme(m.theme.On(msg.IsDark()))
	case changed:
		m.show(frame(msg))
		cmd = m.watch()
	case finished:
		m.queue = queue{jobs: m.queue.jobs[1:]}
		m.show(msg.frame)
		cmd = m.finish(msg.result)
	case ticked:
		m.tick()
	case counted:
		m.counting = false
		m.quietly(func(s *tutor.Session) { s.Tick() })
	case advanced:
		m.advance(msg)
	}
	return m, tea.Batch(cmd, m.startJob(), m.startTimer(), m.startCountdown(), m.startAnimation())
}

// show takes a frame, unless a later one has overtaken it.
func (m *model) show(f frame) {
	if f.number <= m.frame.number {
		return
	}
	if placeOf(f.Step) != placeOf(m.frame.Step) {
		m.scrolls, m.focus, m.zoomed = [paneCount]scroll{}, noPane, false
		m.picked = ""
	}
	if len(f.Notices) > len(m.frame.Notices) {
		m.scrolls[taskPane] = scroll{}
	}
	if f.Last != m.frame.Last {
		m.scrolls[costPane] = scroll{}
		if m.cover == replayCover {
			m.cover = uncovered
		}
	}
	m.frame, m.picture = f, nil
}

func placeOf(step *tutor.Step) string {
	if step == nil {
		return ""
	}
	return step.Lesson + "/" + step.ID
}

func (m *model) finish(r result) tea.Cmd {
	failed := r.err != nil && !errors.Is(r.err, context.Canceled)
	switch {
	case r.opened && failed:
		m.failure = r.err
		return tea.Quit
	case r.opened:
		m.opened, m.picture = true, nil
		m.prompt.Remember(r.history)
		if m.frame.Scene == nil { // the learner stopped a slow start, and needs somewhere to type
			m.openSandbox()
		}
	case failed:
		m.tell(text.Of(r.err))
	}
	switch r.Request {
	case tutor.Quit:
		return tea.Quit
	case tutor.ShowHelp:
		m.page, m.scrolls[pagePane] = r.page, scroll{}
		m.setCover(helpCover)
	case tutor.ShowMenu:
		m.menu = pane.MenuAt(m.frame.Snapshot)
		m.setCover(menuCover)
	case tutor.ShowReplay:
		m.startReplay()
	case tutor.ShowKeys:
		m.keyRow = 0
		m.setCover(keysCover)
	}
	return nil
}

func (m *model) setCover(c cover) {
	if m.cover == keysCover && c != keysCover && m.frame.Search != "" {
		m.quietly(func(s *tutor.Session) { s.Search("") })
	}
	m.cover, m.picture = c, nil
}

// paged reports whether a page stands in place of the panes.
func (m *model) paged() bool { return m.cover != uncovered && m.cover != replayCover }

// tell says something in the bottom row, until the next key.
func (m *model) tell(notice text.Message) {
	if !notice.IsZero() || !m.notice.IsZero() {
		m.notice, m.picture = notice, nil
	}
}
