// Package tui is the full-screen tutor: task, console, data and cost together.
//
// One goroutine owns the model and never waits. Whatever may take time (the
// session, Markdown, measuring a reply) runs as a command and comes back as a
// frame. Typing redraws the console over a cached picture of everything else.
//
// The package touches neither the process's terminal nor its environment, so a
// server can call Run once for each connection.
package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"

	"kvtutor/content/text"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/theme"
)

// Size is a terminal's size in cells.
type Size struct{ Width, Height int }

func (s Size) String() string { return fmt.Sprintf("%d×%d", s.Width, s.Height) }

// Options describes one terminal, and how the learner wants it used.
type Options struct {
	Input   io.Reader
	Output  io.Writer
	Environ []string // the terminal's: TERM, COLORTERM and NO_COLOR matter

	// Size and Resized are for an Output that is not a terminal of this process.
	// Such an Output must turn LF into CR LF, as a terminal's driver does.
	Size    Size
	Resized <-chan Size

	// Open, if set, opens the first step while the screen shows its progress.
	// Its error ends Run, unless the learner cancelled it.
	Open func(context.Context) error

	Background theme.Background // Unknown asks the terminal, without waiting for an answer
	ASCII      bool             // draw with ASCII characters only
	Still      bool             // no animation
	NoMouse    bool             // leave the mouse to the terminal
	Suspend    bool             // let Ctrl+Z stop this process

	// FPS and Shared are for a process with many screens: a lower frame rate, and catalogs that are read once.
	FPS    int
	Shared map[text.Lang]*text.Catalog
}

// Run shows a session until the learner quits or ctx ends, and restores the
// terminal either way. It handles no signals: end ctx on them.
func Run(ctx context.Context, session *tutor.Session, o Options) error {
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	crashed, crash := context.WithCancelCause(context.Background())
	defer crash(nil)
	session.OnPanic(func(err error) { crash(err); stopWork() })
	m := newModel(working, session, o)
	err := Show(working, m, o)
	return errors.Join(m.failure, err, context.Cause(crashed))
}

// Theme is what the terminal can show, as far as is known without asking it.
func (o Options) Theme() theme.Theme {
	return theme.Theme{Background: o.Background, Colors: colorsOf(o.Environ), ASCII: o.ASCII}
}

// Show runs any model on the terminal, as Run does the tutor's.
func Show(ctx context.Context, m tea.Model, o Options) error {
	showing, shown := context.WithCancel(ctx)
	defer shown()
	program := tea.NewProgram(m,
		tea.WithContext(ctx),
		tea.WithInput(o.Input),
		tea.WithOutput(o.Output),
		tea.WithEnvironment(append([]string{}, o.Environ...)), // nil would mean the process's
		tea.WithWindowSize(o.Size.Width, o.Size.Height),
		tea.WithColorProfile(colorsOf(o.Environ)),
		tea.WithoutSignalHandler(),
		tea.WithFPS(cmp.Or(o.FPS, 120)),
	)
	go forwardSizes(showing, o.Resized, program)
	_, err := program.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return nil
	}
	return err
}

func colorsOf(environ []string) colorprofile.Profile {
	if uv.Environ(environ).Getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	return max(colorprofile.Env(environ), colorprofile.ASCII)
}

func forwardSizes(ctx context.Context, sizes <-chan Size, program *tea.Program) {
	for {
		select {
		case <-ctx.Done():
			return
		case size, open := <-sizes:
			if !open {
				return
			}
			program.Send(tea.WindowSizeMsg(size))
		}
	}
}
