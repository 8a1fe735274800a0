package tutor

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/scene"
)

// Host is what a session answers to when it shares a process with others.
type Host interface {
	// Admit starts a piece of work, which is to run under the context returned and then call done.
	Admit(ctx context.Context) (work context.Context, done func())
	// Saw is told how things stand after each turn, once the turn has been saved.
	Saw(Sighting)
	// Ask carries out a colon line that is for the host, by its name, and answers it.
	Ask(name string) (text.Message, error)
	// Crashed is told of a panic in the session's background work.
	Crashed(error)
	// Lang is the language in which the host is told of a wrong choice.
	Lang() text.Lang
}

// Sighting is how a learner stands.
type Sighting struct {
	Place    string // "LESSON/STEP", or SandboxPlace
	Passed   bool
	Hints    int
	Solution bool
	// Wrong is the wrong answer that this turn gave, if any, safe to print.
	Wrong  string
	Weight int64 // the real memory that Rest would free
	Typed  bool  // the learner did something, not just the clock
	// Began is when the learner began the exam, or zero.
	Began time.Time
}

// SandboxPlace is the step of a hosted sandbox's transcript.
const SandboxPlace = ":sandbox"

// The most that a hosted learner may type, in bytes: in one line, and in one step.
const (
	MaxHostedLine = 64 << 10
	MaxHostedStep = 4 << 20
)

// hosted is a session's side of its Host.
type hosted struct {
	Host
	closed bool
	wrong  string
}

// admit lets the host pace some work.
func (s *Session) admit(ctx context.Context) (context.Context, func()) {
	if s.host.Host == nil {
		return ctx, func() {}
	}
	return s.host.Admit(ctx)
}

// background runs work beside the turns.
func (s *Session) background(ctx context.Context, work func(context.Context)) {
	go func() {
		defer s.guard()
		ctx, done := s.admit(ctx)
		defer done()
		work(ctx)
	}()
}

// wake brings back an engine that Rest dropped. If that fails, the screen stays as it was.
func (s *Session) wake(ctx context.Context) error {
	var err error
	if s.host.closed {
		err = context.Canceled
	} else if s.resting() {
		err = s.attempt.Revive(ctx)
	}
	if err != nil {
		shot := *s.Snapshot()
		shot.Busy = nil
		s.board.finish(&shot)
	}
	return err
}

func (s *Session) resting() bool { return s.attempt != nil && s.attempt.Dropped() }

// Rest drops the engine, unless the session is at work, and calls rested before
// any more can start. The next turn brings the engine back by replay.
func (s *Session) Rest(rested func()) bool {
	if !s.turn.TryLock() {
		return false
	}
	defer s.turn.Unlock()
	s.rest()
	rested()
	return true
}

func (s *Session) rest() {
	if s.grower.cancel != nil {
		s.grower.cancel()
	}
	if s.attempt != nil {
		s.attempt.Drop()
	}
	if s.stage != nil {
		s.stage.report.Job = nil
	}
	s.grower, s.scenes = grower{}, scene.Builder{}
	const worthClearing = 1 << 20
	shot := *s.Snapshot()
	if shot.Busy, shot.Clock.Ticking = nil, false; attempt.ConsoleWeight(shot.Console) > worthClearing {
		shot.Console, shot.Last = nil, nil
	}
	s.board.finish(&shot)
}

// Close stops the session's work and waits for it. Nothing is done or saved afterwards.
func (s *Session) Close() {
	s.board.stop()
	s.turn.Lock()
	defer s.turn.Unlock()
	s.host.closed = true
	if s.stopPreparing != nil {
		s.stopPreparing()
	}
	s.rest()
}

// report tells the host how the turn went.
func (s *Session) report() {
	if s.host.Host == nil || s.attempt == nil {
		return
	}
	seen := Sighting{Place: SandboxPlace, Wrong: s.host.wrong, Weight: s.attempt.Weight()}
	seen.Typed = slices.ContainsFunc(s.outcome.Entries, func(e *attempt.Entry) bool { return e.Line != "" })
	seen.Began, _ = s.examBegan()
	if s.host.wrong = ""; s.stage != nil {
		seen.Place = s.stage.plan.Place()
		seen.Passed = s.book.Passed(seen.Place)
	}
	for _, e := range s.attempt.Transcript().Events {
		if e.Kind == attempt.Hinted {
			seen.Hints++
		}
		seen.Solution = seen.Solution || e.Kind == attempt.Solved
	}
	s.host.Saw(seen)
}

// noteWrong keeps the line that was just graded if it was an answer, and wrong:
// it was no part of a right one, and gave an error or failed a check in a new way.
func (s *Session) noteWrong(before check.Report) {
	st, last := s.stage, s.attempt.Last()
	if s.host.Host == nil || st.passed || last == nil || !slices.Contains(s.outcome.Entries, last) {
		return
	}
	l, refusal := line.Parse(last.Line)
	if refusal != nil || l.IsBlank() || slices.ContainsFunc(st.plan.Right, func(right pack.Script) bool {
		return slices.ContainsFunc(right, func(r pack.Line) bool { return sameCommand(r.Line, l) })
	}) {
		return
	}
	if now := failures(st.report); last.Result != nil && last.Result.Reply.IsError() || now != "" && now != failures(before) {
		s.host.wrong = resp.Quote(append([]string{strings.ToUpper(l.Args[0])}, l.Args[1:]...)...)
	}
}

func failures(report check.Report) string {
	var all strings.Builder
	for _, r := range report.Results {
		if r.Tried && !r.Passed && !r.Open {
			fmt.Fprintln(&all, r.ID, r.Detail, r.Actual)
		}
	}
	return all.String()
}

// noteWrongGuess keeps a wrong prediction, with the words of its choice.
func (s *Session) noteWrongGuess(guess string) {
	if s.host.Host == nil {
		return
	}
	s.host.wrong = resp.Quote(guess)
	for i, choice := range s.stage.plan.Words(s.host.Lang()).Choices {
		if pack.Letter(i) == guess {
			s.host.wrong = "(" + guess + ") " + strings.Join(strings.Fields(strings.ReplaceAll(choice.Markdown, "`", "")), " ")
		}
	}
}

// overLimit says why a hosted learner may not enter a line, if there is a reason.
func (s *Session) overLimit(typed string) text.Message {
	if s.host.Host == nil {
		return text.Message{}
	}
	const perEvent, ceilings = 64, 2
	size := len(typed)
	for _, e := range s.attempt.Transcript().Events {
		size += perEvent + len(e.Text)
	}
	switch {
	case len(typed) > MaxHostedLine:
		return text.M("room.line_too_long", "size", text.Bytes(MaxHostedLine))
	case size > MaxHostedStep:
		return text.M("room.step_too_long", "size", text.Bytes(MaxHostedStep))
	case s.attempt.Weight() > ceilings*s.attempt.Runner().Engine().Options().Ceiling:
		return text.M("room.step_too_heavy")
	}
	return text.Message{}
}

func (s *Session) askHost(name, typed string) error {
	if s.host.Host == nil {
		return text.Fail("room.only_hosted", "name", ":"+name)
	}
	answer, err := s.host.Ask(name)
	if err == nil {
		s.remark(typed, answer)
	}
	return err
}

// sandbox returns the transcript that the sandbox goes on from, and when its clock started.
// A hosted one is kept, as its connection can drop at any time.
func (s *Session) sandbox(now time.Time) (*attempt.Transcript, time.Time) {
	if s.host.Host == nil {
		return new(attempt.Transcript), now
	}
	s.book.Set(progress.Place, SandboxPlace)
	if kept, _ := s.book.Latest(SandboxPlace); kept != nil {
		if start, err := strconv.ParseInt(kept.Hash, 10, 64); err == nil {
			return kept, time.UnixMilli(start)
		}
	}
	header := attempt.Header{Format: attempt.Format, Step: SandboxPlace, Seed: s.seed, Hash: strconv.FormatInt(now.UnixMilli(), 10)}
	return &attempt.Transcript{Header: header}, now
}
