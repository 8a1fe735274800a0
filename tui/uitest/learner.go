// Package uitest drives the full screen as a learner would, so that a test
// reads as a story:
//
//	uitest.Story(t, func(t *testing.T) {
//		learner := uitest.Sit(t, session, tui.Options{})
//		learner.Types("SET a 1").Sees("OK")
//	})
//
// The real program runs against a terminal emulator: keys go in as bytes, and
// assertions read the emulator's cells. A story runs in a testing/synctest
// bubble, so each action returns exactly when every goroutine has gone idle,
// and the program's timers take no real time.
package uitest

import (
	"context"
	"image"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"kvtutor/lessons/tutor"
	"kvtutor/tui"
)

// Story runs a test on a clock of its own. Make sessions inside it.
func Story(t *testing.T, story func(t *testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		// chroma's regular expressions leave a timer running for a second or two.
		t.Cleanup(func() { time.Sleep(time.Minute) })
		story(t)
	})
}

// Learner is someone at a terminal. A failed expectation ends the test and prints the screen.
type Learner struct {
	t        *testing.T
	terminal *vt.Emulator
	tty      *tty
	resized  chan tui.Size
	hangUp   context.CancelFunc
	ended    chan struct{}
	err      error // Run's, once ended
}

// Sit starts the program on a dark terminal, by default of 80×24 and 256 colours.
func Sit(t *testing.T, session *tutor.Session, o tui.Options) *Learner {
	return SitAt(t, func(ctx context.Context, o tui.Options) error { return tui.Run(ctx, session, o) }, o)
}

// SitAt is Sit for any program.
func SitAt(t *testing.T, run func(context.Context, tui.Options) error, o tui.Options) *Learner {
	if o.Size == (tui.Size{}) {
		o.Size = tui.Size{Width: 80, Height: 24}
	}
	if o.Environ == nil {
		o.Environ = []string{"TERM=xterm-256color"}
	}
	ctx, hangUp := context.WithCancel(t.Context())
	terminal := vt.NewEmulator(o.Size.Width, o.Size.Height)
	l := &Learner{t: t, terminal: terminal, tty: newTTY(terminal), resized: make(chan tui.Size), hangUp: hangUp, ended: make(chan struct{})}
	o.Input, o.Output, o.Resized = l.tty, l.tty, l.resized
	go func() {
		defer close(l.ended)
		l.err = run(ctx, o)
	}()
	t.Cleanup(func() {
		hangUp()
		<-l.ended
		_ = terminal.InputPipe().(io.Closer).Close()
	})
	return l.settle()
}

// settle lets the program finish its work and paint: one frame's time does, once it is idle.
func (l *Learner) settle() *Learner { return l.Waits(20 * time.Millisecond) }

// Waits lets time pass.
func (l *Learner) Waits(d time.Duration) *Learner {
	l.tty.handOver()
	time.Sleep(d)
	synctest.Wait()
	return l
}

// Writes types text without pressing Enter.
func (l *Learner) Writes(text string) *Learner {
	l.t.Helper()
	select {
	case <-l.ended:
		l.t.Fatalf("the program has ended (%v)", l.err)
	default:
		l.terminal.SendText(text)
	}
	return l.settle()
}

// Types types each line and presses Enter after it.
func (l *Learner) Types(lines ...string) *Learner {
	l.t.Helper()
	for _, line := range lines {
		l.Writes(line + string(Enter))
	}
	return l
}

// Pastes pastes text, as one piece if the program has asked for that.
func (l *Learner) Pastes(text string) *Learner {
	l.terminal.Paste(text)
	return l.settle()
}

// Presses presses keys in turn.
func (l *Learner) Presses(keys ...Key) *Learner {
	l.t.Helper()
	for _, key := range keys {
		if l.Writes(string(key)); key == Esc {
			l.Waits(2 * uv.DefaultEscTimeout).settle() // it might have been the start of another key
		}
	}
	return l
}

// Clicks clicks on some text.
func (l *Learner) Clicks(text string) *Learner {
	l.t.Helper()
	at := l.find(text)
	l.terminal.SendMouse(vt.MouseClick{X: at.X, Y: at.Y, Button: vt.MouseLeft})
	return l.settle()
}

// Scrolls turns the wheel over some text: down, or up if notches is negative.
func (l *Learner) Scrolls(text string, notches int) *Learner {
	l.t.Helper()
	at, button := l.find(text), vt.MouseWheelDown
	if notches < 0 {
		notches, button = -notches, vt.MouseWheelUp
	}
	for range notches {
		l.terminal.SendMouse(vt.MouseWheel{X: at.X, Y: at.Y, Button: button})
	}
	return l.settle()
}

// Resizes changes the terminal's size.
func (l *Learner) Resizes(width, height int) *Learner {
	l.terminal.Resize(width, height)
	l.resized <- tui.Size{Width: width, Height: height}
	return l.settle()
}

// HangsUp ends the program's context, as a signal or a dropped connection does.
func (l *Learner) HangsUp() *Learner {
	l.hangUp()
	return l.settle()
}

// Screen is the text on the screen.
func (l *Learner) Screen() string { return l.terminal.String() }

// Terminal is the emulator, for what the other methods do not tell.
func (l *Learner) Terminal() *vt.Emulator { return l.terminal }

// Painted is how many bytes the program has written so far.
func (l *Learner) Painted() int64 { return l.tty.written.Load() }

func (l *Learner) find(text string) image.Point {
	l.t.Helper()
	for y, row := range strings.Split(l.Screen(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			return image.Pt(ansi.StringWidth(before), y)
		}
	}
	l.t.Fatalf("%q is not on the screen:\n%s", text, l.Screen())
	return image.Point{}
}

// Sees expects each text on the screen, within one row.
func (l *Learner) Sees(texts ...string) *Learner {
	l.t.Helper()
	for _, text := range texts {
		l.find(text)
	}
	return l
}

// DoesNotSee expects none of the texts on the screen.
func (l *Learner) DoesNotSee(texts ...string) *Learner {
	l.t.Helper()
	for _, text := range texts {
		if strings.Contains(l.Screen(), text) {
			l.t.Fatalf("%q is on the screen:\n%s", text, l.Screen())
		}
	}
	return l
}

// SeesWholePanes expects a border at both ends of each row between the header and the footer.
func (l *Learner) SeesWholePanes() *Learner {
	l.t.Helper()
	for y := 1; y < l.terminal.Height()-1; y++ {
		for _, x := range []int{0, l.terminal.Width() - 1} {
			if edge := l.terminal.CellAt(x, y).Content; !strings.ContainsAny(edge, "╭╮╰╯│┃├┤") {
				l.t.Fatalf("the border is broken in row %d:\n%s", y, l.Screen())
			}
		}
	}
	return l
}

// HasCursorAfter expects the terminal's own cursor just after some text.
func (l *Learner) HasCursorAfter(text string) *Learner {
	l.t.Helper()
	want := l.find(text).Add(image.Pt(ansi.StringWidth(text), 0))
	if got := l.terminal.CursorPosition(); got != want || l.terminal.CursorHidden() {
		l.t.Fatalf("the cursor is at %v, not showing at %v:\n%s", got, want, l.Screen())
	}
	return l
}

// HasLeft expects the program to have ended and restored the terminal, and returns its error.
func (l *Learner) HasLeft() error {
	l.t.Helper()
	select {
	case <-l.ended:
	case <-time.After(time.Minute):
		l.t.Fatalf("the program is still running:\n%s", l.Screen())
	}
	if l.terminal.IsAltScreen() || l.terminal.CursorHidden() {
		l.t.Fatal("the terminal was not restored")
	}
	return l.err
}
