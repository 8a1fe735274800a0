package host

import (
	"context"
	"image"

	tea "charm.land/bubbletea/v2"

	"kvtutor/content/text"
	"kvtutor/lessons/room"
	"kvtutor/tui"
	"kvtutor/tui/canvas"
	"kvtutor/tui/prompt"
	"kvtutor/tui/theme"
)

// question is what the join screen is waiting for.
type question uint8

const (
	askName question = iota
	askPIN           // the name has an owner
	showPIN          // the name was free
)

// joining is the screen that asks who the learner is.
type joining struct {
	ctx     context.Context
	room    *room.Room
	words   *text.Catalog
	other   *text.Catalog // the language that Tab changes to
	theme   theme.Theme
	size    tui.Size
	asking  question
	typed   prompt.Prompt
	problem text.Message
	waiting bool
	claim   room.Claim // has its PIN once the name is this learner's
	joined  bool
}

// answered is the room's answer to a name or a PIN.
type answered struct {
	claim room.Claim
	err   error
}

// join asks for a name, and leaves the claim without a PIN if the learner gives up.
func (v *visit) join(ctx context.Context) error {
	ctx, done := context.WithTimeout(ctx, toType)
	defer done()
	o := v.terminal.lend(ctx, v.options)
	j := &joining{ctx: ctx, room: v.room, words: v.words[text.English], other: v.words[text.Japanese], theme: o.Theme()}
	if v.lang != text.English {
		j.words, j.other = j.other, j.words
	}
	err := tui.Show(ctx, j, o)
	if v.lang = j.words.Lang(); j.joined {
		v.claim = j.claim
	}
	return err
}

func (j *joining) Init() tea.Cmd { return nil }

func (j *joining) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		j.size = tui.Size(msg)
	case tea.PasteMsg:
		j.insert(msg.Content)
	case tea.KeyPressMsg:
		return j, j.press(msg)
	case answered:
		j.waiting = false
		switch {
		case msg.err != nil:
			j.problem = text.Of(msg.err)
		case j.asking == askPIN:
			j.claim, j.joined = msg.claim, true
			return j, tea.Quit
		case msg.claim.PIN == "":
			j.ask(askPIN, msg.claim)
		default:
			j.ask(showPIN, msg.claim)
		}
	}
	return j, nil
}

func (j *joining) ask(q question, claim room.Claim) {
	j.asking, j.claim, j.typed = q, claim, prompt.Prompt{}
}

func (j *joining) insert(typed string) {
	const longest = 8 * room.MaxName
	if len(j.typed.Text())+len(typed) <= longest {
		j.typed.Insert(typed)
	}
}

func (j *joining) press(key tea.KeyPressMsg) tea.Cmd {
	j.problem = text.Message{}
	switch name := key.String(); {
	case name == "ctrl+c" || name == "ctrl+d":
		return tea.Quit
	case name == "tab":
		j.words, j.other = j.other, j.words
	case j.waiting:
	case name == "enter":
		return j.answer()
	case name == "esc" && j.asking == askPIN:
		j.ask(askName, room.Claim{})
	case name == "backspace" || name == "ctrl+h" || name == "ctrl+u" || name == "ctrl+w":
		j.typed.Press(name)
	default:
		j.insert(key.Text)
	}
	return nil
}

func (j *joining) answer() tea.Cmd {
	ctx, r, name, typed := j.ctx, j.room, j.claim.Name, j.typed.Text()
	switch j.waiting = true; j.asking {
	case askName:
		return func() tea.Msg {
			claim, err := r.Claim(typed)
			return answered{claim, err}
		}
	case askPIN:
		j.typed.Clear()
		return func() tea.Msg {
			claim, err := r.Prove(ctx, name, typed)
			return answered{claim, err}
		}
	}
	j.joined = true
	return tea.Quit
}

func (j *joining) View() tea.View {
	c := canvas.New(j.size.Width, j.size.Height)
	cursor := j.draw(c)
	v := tea.View{AltScreen: true, Content: canvas.NewPrinter(j.theme).Print(c)}
	if j.asking != showPIN {
		v.Cursor = &tea.Cursor{Position: tea.Position(cursor), Shape: tea.CursorBar, Blink: true}
	}
	return v
}

func (j *joining) say(style theme.Style, id string, namesAndValues ...any) canvas.Line {
	return canvas.Styled(style, j.words.T("room."+id, namesAndValues...))
}

// draw returns where the cursor goes.
func (j *joining) draw(c canvas.Canvas) image.Point {
	const widest, padding = 64, 3
	width := min(widest, c.Width())
	inner := max(width-2*padding-2, 1)
	name := canvas.Escape(j.claim.Name)
	title, about, label, keys := j.say(theme.Title, "join_title"), "join_about", "join_name", "join_keys"
	switch j.asking {
	case askPIN:
		title, about, label, keys = j.say(theme.Title, "back_title", "name", name), "back_about", "join_pin", "back_keys"
	case showPIN:
		title, about, label, keys = j.say(theme.Title, "new_title", "name", name), "new_about", "new_pin", "new_keys"
	}
	lines := append(title.Wrap(inner), nil)
	lines = append(append(lines, j.say(theme.Plain, about).Wrap(inner)...), nil)
	field := j.say(theme.Accent, label).Add(theme.Plain, "  ")
	if j.asking == showPIN {
		field = field.Add(theme.Good|theme.Bold|theme.Reverse, " "+j.claim.PIN+" ")
	} else {
		field = field.Add(theme.Title, canvas.Escape(j.typed.Text()))
	}
	row := len(lines)
	lines = append(lines, field, nil)
	top := max(c.Height()-len(lines)-5, 0) / 2
	if !j.problem.IsZero() {
		problem := canvas.Styled(theme.Bad, j.words.Say(j.problem))
		lines = append(append(lines, problem.Hang(canvas.Styled(theme.Bad, theme.Fail+" "), inner)...), nil)
	}
	box := c.Sub((c.Width()-width)/2, top, width, len(lines)+3)
	inside := box.Box(theme.Faint).Inset(padding, 0)
	box.Caption(0, canvas.Styled(theme.Accent|theme.Bold, "kvtutor"), nil)
	inside.Lines(0, 1, lines)
	c.Center(top+box.Height(), canvas.Facts(j.say(theme.Muted, keys), canvas.Styled(theme.Muted, "Tab "+j.other.T("room.language"))))
	return inside.Bounds().Min.Add(image.Pt(min(field.Width(), inner), row+1))
}
