// Package tutor is the session that every front end drives.
package tutor

import (
	"context"
	"errors"
)

// Session is one learner's sitting. Its methods are safe for concurrent use.
// Snapshot, Changed and Cancel return at once; the others take turns.
type Session struct{}

var errNoEngine = errors.New("the session has no engine yet")

// Resume opens the course where the learner left it.
func (s *Session) Resume(ctx context.Context) error { return errNoEngine }

// Open opens "LESSON" or "LESSON/STEP".
func (s *Session) Open(ctx context.Context, place string) error { return errNoEngine }

// OpenSandbox opens an empty engine with no task.
func (s *Session) OpenSandbox(ctx context.Context) error { return errNoEngine }

// Enter takes what was typed or pasted: any number of lines, or none for a bare Enter.
func (s *Session) Enter(ctx context.Context, typed string) Outcome { return Outcome{} }

// Tick moves a running clock up to real time.
func (s *Session) Tick() Outcome { return Outcome{} }

// Cancel stops running work or ends the client's blocked wait, and reports whether there was either.
func (s *Session) Cancel() bool { return false }

// Snapshot is what to show now.
func (s *Session) Snapshot() *Snapshot { return &Snapshot{} }

// Changed receives after each new snapshot, those with the progress of long work included.
func (s *Session) Changed() <-chan struct{} { return nil }

// Keys returns up to limit keys that start with prefix, sorted.
func (s *Session) Keys(prefix string, limit int) []string { return nil }

// Fields returns up to limit of a key's fields or members that start with prefix, sorted.
func (s *Session) Fields(key, prefix string, limit int) []string { return nil }

// History returns the lines typed so far, in this sitting and earlier ones, oldest first.
func (s *Session) History() []string { return nil }
