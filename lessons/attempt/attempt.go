// Package attempt runs a learner's lines and keeps their transcript.
//
// A Setup is a step's starting data, built once. A Runner is a clone of it that
// runs lines, giving an Entry to show and a Record to grade for each. An Attempt
// is a runner with a Transcript: undo, reset, resume and regrading are all one
// thing, a replay of the transcript's standing events on a fresh clone.
package attempt

import (
	"context"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/line"
)

// MaxConsole is how many entries an attempt keeps to show.
const MaxConsole = 200

// Attempt is one go at a step, or at the sandbox. It is not safe for concurrent use.
type Attempt struct {
	setup      *Setup
	transcript *Transcript
	state
	// unlogged is how many milliseconds have passed since the last event. A
	// running clock would otherwise fill the transcript.
	unlogged int64
}

// state is what the standing events lead to.
type state struct {
	runner  *Runner
	console []*Entry
	last    *Entry
	tally   Tally
	lab     *lab.Report
}

// Tally sums up the events that stand.
type Tally struct {
	Lines    int // that have run, scripted ones too
	Scripted int
	Guesses  []string
	Passed   bool
}

// Witness is shown each event of a replay, once it has happened.
type Witness func(ctx context.Context, e Event, r *Runner) error

// Resume replays a transcript, which may be empty, and goes on adding to it. The witness may be nil.
func Resume(ctx context.Context, setup *Setup, transcript *Transcript, witness Witness) (*Attempt, error) {
	s, err := restore(ctx, setup, transcript, witness)
	if err != nil {
		return nil, err
	}
	return &Attempt{setup: setup, transcript: transcript, state: s}, nil
}

func replay(ctx context.Context, setup *Setup, events []Event, witness Witness) (s state, err error) {
	if s.runner, err = setup.Start(ctx); err != nil {
		return s, err
	}
	for i, e := range events {
		Report(ctx, Progress{say("replaying"), int64(i), int64(len(events))})
		s.follow(ctx, e)
		if err = ctx.Err(); err == nil && witness != nil {
			err = witness(ctx, e, s.runner)
		}
		if err != nil {
			return s, err
		}
	}
	err = s.runLab(ctx)
	return s, err
}

func (s *state) apply(ctx context.Context, e Event) *Entry {
	switch e.Kind {
	case Typed, Scripted:
		l, refusal := line.Parse(e.Text)
		if refusal != nil || l.IsBlank() {
			return nil
		}
		if left := e.N; left > 0 {
			return s.runner.run(ctx, l, func() bool { left--; return left > 0 }).entry
		}
		return s.runner.Run(ctx, l)
	case Advanced:
		return s.runner.Advance(e.N)
	case Cancelled:
		return s.runner.Cancel()
	}
	return nil
}

func (s *state) count(e Event) {
	switch e.Kind {
	case Scripted:
		s.tally.Scripted++
		s.tally.Lines++
	case Typed:
		s.tally.Lines++
	case Guessed:
		s.tally.Guesses = append(s.tally.Guesses, e.Text)
	case Passed:
		s.tally.Passed = true
	}
}

func (s *state) add(entry *Entry) {
	if entry == nil {
		return
	}
	s.console = append(s.console[max(len(s.console)+1-MaxConsole, 0):], entry)
	if entry.weight > 0 {
		s.lighten()
	}
	if entry.Command != nil {
		s.last = entry
	}
}

// Runner is the attempt's engine and clients. An undo replaces it.
func (a *Attempt) Runner() *Runner { return a.runner }

// Transcript is the attempt's transcript, which goes on growing.
func (a *Attempt) Transcript() *Transcript { return a.transcript }

// Console returns the most recent entries, oldest first. Later lines leave the result alone.
func (a *Attempt) Console() []*Entry { return slices.Clip(a.console) }

// Last is the most recent entry that ran a Redis command, or nil.
func (a *Attempt) Last() *Entry { return a.last }

// Tally sums up the events that stand.
func (a *Attempt) Tally() Tally { return a.tally }

// Show adds an entry to the console alone: the tutor's answer to a line that did not act.
func (a *Attempt) Show(entry *Entry) { a.add(entry) }

// Log adds an event that does not act on the engine, such as a hint.
func (a *Attempt) Log(e Event) {
	if a.unlogged > 0 {
		a.transcript.Events = append(a.transcript.Events, Event{Kind: Advanced, N: a.unlogged})
		a.unlogged = 0
	}
	a.transcript.Events = append(a.transcript.Events, e)
	a.count(e)
}

// Enter runs a line, which is Typed or Scripted. If the context ends on the way,
// the commands sent by then stand, unless one was stopped inside: then the whole
// line is taken back.
func (a *Attempt) Enter(ctx context.Context, l line.Line, kind Kind) *Entry {
	experiment := a.runner.experiment
	t := a.runner.run(ctx, l, nil)
	if t.inLab {
		a.showLab(ctx, t.entry, experiment)
	}
	switch {
	case t.torn && !a.runner.shared:
		t.entry = &Entry{Line: l.Text, Client: t.entry.Client, Stopped: true, Notes: []text.Message{say("taken_back")}}
		// The set-up has been built before, and nothing can cancel this, so it cannot fail.
		if s, err := replay(context.WithoutCancel(ctx), a.setup, a.transcript.Standing(), nil); err == nil {
			s.runner.forfeited = a.runner.forfeited
			a.runner = s.runner
			a.runner.Advance(a.unlogged)
		}
	case t.entry.Stopped:
		a.Log(Event{Kind: kind, Client: t.entry.Client, Text: l.Text, N: t.sent + 1})
	case !t.entry.Refused:
		a.Log(Event{Kind: kind, Client: t.entry.Client, Text: l.Text})
	}
	a.add(t.entry)
	return t.entry
}

// Advance moves the clock by some milliseconds. The entry is nil unless a client got something.
func (a *Attempt) Advance(millis int64) *Entry {
	a.unlogged += millis
	entry := a.runner.Advance(millis)
	a.add(entry)
	return entry
}

// Cancel ends the current client's wait. The entry is nil if there was none.
func (a *Attempt) Cancel() *Entry {
	entry := a.runner.Cancel()
	if entry != nil {
		a.Log(Event{Kind: Cancelled})
		a.add(entry)
	}
	return entry
}

// Undo takes back the last line and returns it, or "" if there is none. After an error nothing has changed.
func (a *Attempt) Undo(ctx context.Context, witness Witness) (string, error) {
	standing := a.transcript.Standing()
	at := lastLine(standing)
	if at < 0 {
		return "", nil
	}
	return standing[at].Text, a.rewind(ctx, Undone, standing[:at], witness)
}

// Reset takes everything back. After an error nothing has changed.
func (a *Attempt) Reset(ctx context.Context) error { return a.rewind(ctx, Reset, nil, nil) }

func (a *Attempt) rewind(ctx context.Context, kind Kind, events []Event, witness Witness) error {
	s, err := replay(ctx, a.setup, events, witness)
	if err != nil {
		return err
	}
	s.runner.succeed(a.runner)
	a.state, a.unlogged = s, 0
	a.Log(Event{Kind: kind})
	return nil
}
