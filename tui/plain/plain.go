// Package plain is the tutor as lines, for screen readers, dumb terminals and pipes.
//
// It writes no escape sequence and never goes back over a line. After each turn
// it says only what is new; :task, :cost, :data and :xray say a pane in full.
// Editing a line is left to the terminal.
package plain

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/line"
	"kvtutor/lessons/tutor"
)

const (
	// patience is how long work runs before it is mentioned.
	patience  = 2 * time.Second
	tickEvery = time.Second / 4
)

// Options say where the lines come from and go.
type Options struct {
	Input  io.Reader
	Output io.Writer
	// Piped is for an Input that nobody types and no terminal shows. Each line is written after its prompt.
	Piped bool
	// Interrupts receives for each Ctrl+C.
	Interrupts <-chan os.Signal
	// Open opens the first step. Its error ends Run, unless the learner cancelled it.
	Open func(context.Context) error
}

// sitting is one run of line mode.
type sitting struct {
	Options
	*voice
	session *tutor.Session
	heard   heard
}

// input is a line that was read, or why no more can be.
type input struct {
	typed string
	err   error
}

// Run talks until the learner quits, the input ends or ctx does.
func Run(ctx context.Context, session *tutor.Session, o Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &sitting{Options: o, session: session, voice: &voice{out: bufio.NewWriter(o.Output)}}
	s.speak(session.Snapshot().Lang)
	var err error
	if s.work(ctx, func(ctx context.Context) { err = o.Open(ctx) }); errors.Is(err, context.Canceled) {
		err = session.OpenSandbox(ctx)
	}
	if err != nil {
		return err
	}
	s.say(text.M("plain.welcome"))
	s.news(ctx, turn{})
	lines := line.ReadTyped
	if o.Piped {
		lines = line.Read
	}
	err = s.converse(ctx, read(ctx, lines(o.Input)))
	return errors.Join(err, s.out.Flush())
}

func read(ctx context.Context, lines iter.Seq2[string, error]) <-chan input {
	inputs := make(chan input)
	go func() {
		defer close(inputs)
		for typed, err := range lines {
			select {
			case inputs <- input{typed, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return inputs
}

func (s *sitting) converse(ctx context.Context, inputs <-chan input) error {
	for {
		shot := s.session.Snapshot()
		s.prompt(shot.Prompt)
		if err := s.out.Flush(); err != nil {
			return err
		}
		var tick <-chan time.Time
		if shot.Clock.Ticking {
			tick = time.After(tickEvery)
		}
		select {
		case <-ctx.Done():
			s.leavePrompt()
			return nil
		case in, more := <-inputs:
			if !more || in.err != nil {
				s.leavePrompt()
				return in.err
			}
			if s.answered(in.typed, s.Piped); s.take(ctx, in.typed) == tutor.Quit {
				return nil
			}
		case <-s.Interrupts:
			if s.session.Cancel() {
				s.news(ctx, turn{})
			} else {
				s.say(text.M("screen.how_to_quit"))
			}
		case <-tick:
			s.news(ctx, turn{Outcome: s.session.Tick()})
		case <-s.session.Changed():
			s.news(ctx, turn{})
		}
	}
}

// work does something that Ctrl+C cancels, and says so if it takes long.
func (s *sitting) work(ctx context.Context, do func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		do(ctx)
	}()
	for long := time.After(patience); ; {
		select {
		case <-done:
			return
		case <-s.Interrupts:
			s.prompting = true // the terminal has shown ^C on this row
			cancel()
		case <-long:
			if s.Piped {
				continue
			}
			what := text.M("tutor.working")
			if busy := s.session.Snapshot().Busy; busy != nil {
				what = busy.What
			}
			s.say(text.M("plain.busy", "what", what))
			_ = s.out.Flush() // the error is kept for the next prompt
		}
	}
}
