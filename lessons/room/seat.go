package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/tutor"
)

// ErrMoved is why a seat's context ends when its learner joins from somewhere else.
var ErrMoved = errors.New("joined from somewhere else")

// The board keeps a learner's first few wrong answers to a step, and the start of each.
const (
	mostWrong      = 8
	mostWrongBytes = 200
)

// Seat is one connection's sitting. It is the tutor.Host of its session.
type Seat struct {
	Session *tutor.Session
	room    *Room
	member  *member
	end     context.CancelCauseFunc
}

// Sit starts the session of a name, whose PIN the caller has checked, and ends any
// that the name had. The context ends with ErrMoved, or with a background panic.
// The language is for a learner who has not chosen one.
func (r *Room) Sit(ctx context.Context, name string, lang text.Lang) (*Seat, context.Context, error) {
	r.mu.Lock()
	m := r.members[idOf(name)]
	r.mu.Unlock()
	if m == nil {
		return nil, nil, text.Fail("room.no_name")
	}
	m.door.Lock()
	defer m.door.Unlock()
	r.mu.Lock()
	earlier := m.seat
	r.mu.Unlock()
	if earlier != nil {
		earlier.leave(ErrMoved)
	}
	book, err := r.progress.Book(m.id, r.info.Pack)
	if err != nil {
		return nil, nil, err
	}
	if chosen, ok := text.ParseLang(book.Get(progress.Language)); ok {
		lang = chosen
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seated >= r.Seats() {
		return nil, nil, text.Fail("room.full")
	}
	s := &Seat{room: r, member: m}
	options := tutor.Options{Pack: r.options.Pack, Book: book, Seed: r.options.Seed, Lang: lang, Setups: r.setups, Host: s, Now: r.options.Now}
	if r.info.Exam {
		options.Seed, options.TimeLimit = tutor.ExamSeed(r.info.Secret, m.id), r.info.TimeLimit
	} else {
		options.Models = &r.models
	}
	if m.crashes > 1 {
		startAgain(book)
	}
	// A host that was killed may have saved passes that the board never heard of.
	for _, step := range r.info.Steps {
		if book.Passed(step.Place) {
			m.effort(step.Place).Passed = true
		}
	}
	ctx, s.end = context.WithCancelCause(ctx)
	s.Session = tutor.New(options)
	if !m.Left.IsZero() {
		m.Since = m.Since.Add(time.Since(m.Left))
	}
	m.seat, m.Online, m.Left, m.changed = s, true, time.Time{}, true
	r.seated++
	return s, ctx, nil
}

// startAgain resets a step whose replay keeps crashing. Its lines stay in the transcript.
func startAgain(book *progress.Book) {
	if t, _ := book.Latest(book.Get(progress.Place)); t != nil {
		t.Events = append(t.Events, attempt.Event{Kind: attempt.Reset})
	}
}

// Leave ends the sitting, and frees its engine.
func (s *Seat) Leave() { s.leave(context.Canceled) }

func (s *Seat) leave(why error) {
	s.end(why)
	s.Session.Close()
	r, m := s.room, s.member
	r.ledger.weigh(s.Session, 0, false)
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.seat == s {
		m.seat, m.Online, m.Left, m.changed = nil, false, time.Now(), true
		r.seated--
	}
}

// Admit makes some work take its turn at the room's memory and cores.
func (s *Seat) Admit(ctx context.Context) (context.Context, func()) {
	return s.room.admit(ctx, s.Session)
}

func (r *Room) admit(ctx context.Context, who resident) (context.Context, func()) {
	ctx, repay := r.ledger.lend(ctx, who)
	ctx, leave := r.pacer.pace(ctx)
	return ctx, func() {
		leave()
		repay()
	}
}

// Saw updates the board. A pass lowers a raised hand.
func (s *Seat) Saw(seen tutor.Sighting) {
	s.room.ledger.weigh(s.Session, seen.Weight, seen.Typed)
	if s.note(seen) {
		// The hand then stays up, for the learner or the instructor to lower.
		_ = s.room.LowerHand(s.member.id)
	}
}

func (s *Seat) note(seen tutor.Sighting) (justPassed bool) {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	m := s.member
	e := m.effort(seen.Place)
	justPassed = seen.Passed && !e.Passed
	if m.Place != seen.Place {
		m.Place, m.Since, m.changed = seen.Place, time.Now(), true
	}
	if !m.Began.Equal(seen.Began) {
		m.Began, m.changed = seen.Began, true
	}
	if justPassed || seen.Hints != e.Hints || seen.Solution != e.Solution {
		e.Passed, e.Hints, e.Solution, m.changed = seen.Passed, seen.Hints, seen.Solution, true
	}
	wrong := strings.Clone(strings.ToValidUTF8(seen.Wrong[:min(len(seen.Wrong), mostWrongBytes)], ""))
	if wrong != "" && len(e.Wrong) < mostWrong && !slices.Contains(e.Wrong, wrong) {
		e.Wrong, m.changed = append(e.Wrong, wrong), true
	}
	if seen.Typed {
		m.crashes = 0
	}
	return justPassed
}

// Ask answers :hand and :whoami.
func (s *Seat) Ask(name string) (text.Message, error) {
	r, m := s.room, s.member
	if name == "whoami" {
		return text.M("room.you_are", "name", m.Name, "pin", r.info.PIN(m.Name)), nil
	}
	raised, err := r.toggleHand(m.id)
	if raised {
		return text.M("room.hand_up"), err
	}
	return text.M("room.hand_down"), err
}

// Lang is the instructor's language.
func (s *Seat) Lang() text.Lang { return cmp.Or(s.room.options.Lang, text.English) }

// Crashed ends the sitting after a panic.
func (s *Seat) Crashed(cause error) {
	s.room.mu.Lock()
	s.member.crashes++
	s.room.mu.Unlock()
	s.end(cause)
}
