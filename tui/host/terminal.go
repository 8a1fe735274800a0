package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"charm.land/ssh"
	uv "github.com/charmbracelet/ultraviolet"

	"kvtutor/content/text"
	"kvtutor/tui"
)

const (
	// A larger window is drawn at this size, as a screen's memory grows with its cells.
	mostColumns, mostRows = 320, 100
	// mostInput bounds what an unfinished paste, or lines typed ahead, can hold.
	mostInput = 8 << 20
)

var errFlooded = errors.New("too much input")

// terminal is a learner's terminal, which one program after another can use.
type terminal struct {
	output  io.Writer
	environ []string
	input   chan []byte
	resized chan tui.Size // holds the latest, until a program takes it

	mu   sync.Mutex
	size tui.Size
}

// newTerminal follows a session's keys and size, and calls hangUp when they end.
func newTerminal(ctx context.Context, session ssh.Session, pty ssh.Pty, windows <-chan ssh.Window, hangUp context.CancelCauseFunc) *terminal {
	t := &terminal{
		output: session, environ: append(session.Environ(), "TERM="+pty.Term),
		input: make(chan []byte), resized: make(chan tui.Size, 1), size: sizeOf(pty.Window),
	}
	go func() {
		for window := range windows {
			t.resize(sizeOf(window))
		}
	}()
	go func() {
		buffer := make([]byte, 4096)
		for total := 0; total <= mostInput; {
			n, err := session.Read(buffer)
			if total += n; err != nil {
				hangUp(context.Canceled)
				return
			}
			select {
			case t.input <- bytes.Clone(buffer[:n]):
			case <-ctx.Done():
				return
			}
		}
		hangUp(errFlooded)
	}()
	return t
}

func sizeOf(w ssh.Window) tui.Size {
	return tui.Size{Width: min(cmp.Or(w.Width, 80), mostColumns), Height: min(cmp.Or(w.Height, 24), mostRows)}
}

func (t *terminal) resize(size tui.Size) {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case <-t.resized:
	default:
	}
	t.size = size
	t.resized <- size
}

// lang is the language that the learner's ssh passed on, if the tutor speaks it.
func (t *terminal) lang(otherwise text.Lang) text.Lang {
	env := uv.Environ(t.environ)
	locale := cmp.Or(env.Getenv("LC_ALL"), env.Getenv("LC_MESSAGES"), env.Getenv("LANG"))
	if lang, ok := text.ParseLang(locale[:min(len(locale), 2)]); ok {
		return lang
	}
	return otherwise
}

// lend describes a program's terminal. Its input ends with ctx, and leaves later keys to the next program.
func (t *terminal) lend(ctx context.Context, o Options) tui.Options {
	t.mu.Lock()
	defer t.mu.Unlock()
	return tui.Options{
		Input: &keys{ctx: ctx, input: t.input}, Output: t.output, Environ: t.environ, Size: t.size, Resized: t.resized,
		ASCII: o.ASCII, Still: o.Still, NoMouse: o.NoMouse,
	}
}

type keys struct {
	ctx    context.Context
	input  <-chan []byte
	unread []byte
}

func (k *keys) Read(p []byte) (int, error) {
	for len(k.unread) == 0 {
		select {
		case k.unread = <-k.input:
		case <-k.ctx.Done():
			return 0, io.EOF
		}
	}
	n := copy(p, k.unread)
	k.unread = k.unread[n:]
	return n, nil
}
