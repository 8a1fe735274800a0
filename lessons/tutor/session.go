// Package tutor is the session that every front end drives.
//
// A front end hands what was typed to Enter and shows the Snapshot. One that
// reads a file instead uses Exec or Check, which take the same road.
//
// What differs between kinds of step is in stage.judge, which says when one is
// passed, and in Session.step, which says what it shows. A colon line is a row
// in lessons/colon, and a case in Session.obey or, if it acts on the engine, in
// lessons/attempt.
package tutor

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/advice"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/scene"
)

// Options are what a session is made of. Pack is required, except for Exec.
type Options struct {
	Pack *pack.Pack
	// Book is the learner's progress. Without one, it lasts as long as the session.
	Book *progress.Book
	Seed uint64
	Lang text.Lang
	// Setups may be shared by many sessions.
	Setups *attempt.Setups
	// Models, if set, is shared by sessions with one pack and seed.
	Models *check.Models
	// Now tells real time, for a clock that runs.
	Now func() time.Time
	// TimeLimit, if above 0, is how long an exam may take.
	TimeLimit time.Duration
	// Host is set for a session in a room.
	Host Host
}

// Session is one learner's sitting. Its methods are safe for concurrent use.
// Snapshot, Changed and Cancel return at once; the others take turns.
type Session struct {
	board board
	host  hosted

	turn      sync.Mutex
	pack      *pack.Pack
	book      *progress.Book
	seed      uint64
	lang      text.Lang
	setups    *attempt.Setups
	models    *check.Models
	now       func() time.Time
	attempt   *attempt.Attempt // nil until something is open
	stage     *stage           // nil in the sandbox
	ticked    time.Time        // the real time that the engine's clock has caught up with
	timeLimit time.Duration
	mistake   text.Message // in the copy of the pack that was last offered
	warning   text.Message
	menu      []Lesson // nil when out of date
	focus     focus
	scenes    scene.Builder
	grower    grower
	adviser   advice.Adviser
	shared    *shared // nil unless outside clients can connect
	// stopPreparing ends the work on the next step's set-up.
	stopPreparing func()
	onPanic       atomic.Pointer[func(error)]
	// batch is true while lines come from a file, with nobody watching a screen.
	batch   bool
	outcome Outcome
}

// focus is what the data pane is asked to show.
type focus struct {
	view   pack.View
	key    string
	hasKey bool
	filled bool // :fill has run since the last command, whose marks are then out of date
	scroll int
	search string
}

// New returns a session with nothing open.
func New(options Options) *Session {
	s := &Session{
		pack: options.Pack, book: options.Book, seed: options.Seed, lang: cmp.Or(options.Lang, text.English),
		setups: options.Setups, models: options.Models, now: options.Now, timeLimit: options.TimeLimit, focus: focus{view: pack.DataView},
	}
	s.host.Host = options.Host
	if s.book == nil {
		s.book = progress.NewBook()
	}
	if s.setups == nil {
		s.setups = new(attempt.Setups)
	}
	if s.now == nil {
		s.now = time.Now
	}
	if s.board.busyAfter, s.board.busyEvery = busyAfter, busyEvery; options.Host != nil {
		s.board.busyAfter, s.board.busyEvery = hostedBusyAfter, hostedBusyEvery
	}
	s.board.changed = make(chan struct{}, 1)
	s.board.snapshot.Store(&Snapshot{Lang: s.lang, View: pack.DataView})
	return s
}

// act takes a turn: it does some work that can be cancelled, saves, and shows the result.
func (s *Session) act(ctx context.Context, work func(context.Context) error) (Outcome, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	ctx, done := s.board.begin(ctx)
	defer done()
	ctx, leave := s.admit(ctx)
	defer leave()
	if err := s.wake(ctx); err != nil {
		return Outcome{}, err
	}
	s.outcome = Outcome{}
	err := work(ctx)
	s.save()
	s.report()
	s.board.finish(s.snapshot())
	return s.outcome, err
}

func (s *Session) save() {
	if s.stage != nil || s.attempt != nil && s.host.Host != nil {
		help := s.book.Help(s.attempt.Transcript().Step)
		s.book.Keep(s.attempt.Transcript())
		if s.book.Help(s.attempt.Transcript().Step) != help {
			s.menu = nil
		}
	}
	if err := s.book.Save(); err != nil {
		s.warning = text.Of(err)
	} else {
		s.warning = text.Message{}
	}
}

// Resume opens the course where the learner left it.
func (s *Session) Resume(ctx context.Context) error {
	_, err := s.act(ctx, func(ctx context.Context) error {
		if s.book.Get(progress.Place) == SandboxPlace {
			return s.openSandbox(ctx)
		}
		if _, step, err := s.pack.Find(s.book.Get(progress.Place)); err == nil && step != nil {
			return s.open(ctx, step)
		}
		return s.openPlace(ctx, s.pack.LessonIDs()[0])
	})
	return err
}

// Open opens "LESSON/STEP", or "LESSON" at its first step that is not yet passed.
func (s *Session) Open(ctx context.Context, place string) error {
	_, err := s.act(ctx, func(ctx context.Context) error { return s.openPlace(ctx, place) })
	return err
}

// OpenSandbox opens an empty engine with no task.
func (s *Session) OpenSandbox(ctx context.Context) error {
	_, err := s.act(ctx, s.openSandbox)
	return err
}

// Enter takes what was typed or pasted: any number of lines, or none for a bare Enter.
func (s *Session) Enter(ctx context.Context, typed string) Outcome {
	outcome, _ := s.act(ctx, func(ctx context.Context) error {
		if s.attempt == nil {
			return nil
		}
		if strings.TrimSpace(typed) == "" {
			s.proceed(ctx)
			return nil
		}
		// Grading after every line of a long paste would take time by the square of its length.
		const gradedOneByOne = 200
		count := 0
		for one, err := range line.Read(strings.NewReader(typed)) {
			if err != nil {
				s.refuse("", failure(err))
			} else if s.enter(ctx, one) {
				if count++; count <= gradedOneByOne {
					s.grade(ctx)
				}
			}
			if ctx.Err() != nil || s.outcome.Request == Quit {
				return nil
			}
		}
		if count > gradedOneByOne {
			s.grade(ctx)
		}
		return nil
	})
	return outcome
}

// Tick moves a running clock up to real time.
func (s *Session) Tick() Outcome {
	outcome, _ := s.act(context.Background(), func(ctx context.Context) error {
		if s.attempt != nil && s.attempt.Runner().ClockRuns() {
			if s.catchUp(); s.attempt.Tally().Lines > 0 {
				s.judge(ctx)
			}
		}
		return nil
	})
	return outcome
}

func (s *Session) catchUp() {
	now := s.now()
	if !s.attempt.Runner().ClockRuns() || s.barred() != nil {
		s.ticked = now
		return
	}
	if passed := now.Sub(s.ticked).Truncate(time.Millisecond); passed > 0 {
		s.ticked = s.ticked.Add(passed)
		s.tell(s.attempt.Advance(passed.Milliseconds()))
	}
}

// Cancel stops running work or ends the client's blocked wait, and reports whether there was either.
func (s *Session) Cancel() bool {
	stopped := s.board.stop()
	if !s.Snapshot().Prompt.Blocked {
		return stopped
	}
	_, _ = s.act(context.Background(), func(context.Context) error {
		s.catchUp()
		s.attempt.Cancel()
		return nil
	})
	return true
}

// Snapshot is what to show now.
func (s *Session) Snapshot() *Snapshot { return s.board.snapshot.Load() }

// Changed receives after each new snapshot, those with the progress of long work included.
func (s *Session) Changed() <-chan struct{} { return s.board.changed }

// Scroll moves the window on the value that is shown, by so many elements.
func (s *Session) Scroll(delta int) { s.refocus(func() { s.focus.scroll += delta }) }

// Search narrows the key list to the keys that hold some text or match a pattern; "" shows all.
func (s *Session) Search(pattern string) { s.refocus(func() { s.focus.search = pattern }) }

func (s *Session) refocus(change func()) {
	_, _ = s.act(context.Background(), func(context.Context) error {
		change()
		return nil
	})
}

// Keys returns up to limit keys that start with prefix, sorted.
func (s *Session) Keys(prefix string, limit int) []string { return s.complete(prefix, limit, nil) }

// Fields returns up to limit of a key's fields or members that start with prefix, sorted.
func (s *Session) Fields(key, prefix string, limit int) []string {
	return s.complete(prefix, limit, &key)
}

// complete looks through only so much of a large table, to answer within a keystroke.
func (s *Session) complete(prefix string, limit int, key *string) []string {
	if s.host.Host != nil {
		s.refocus(func() {}) // wakes a resting engine
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.attempt == nil || s.resting() {
		return nil
	}
	client, _ := s.attempt.Runner().Client()
	e := client.Engine()
	scan, stride := []string{"SCAN"}, 1
	if key != nil {
		switch e.Describe(client.DB, *key).Type.String() {
		case "hash":
			scan, stride = []string{"HSCAN", *key}, 2
		case "zset":
			scan, stride = []string{"ZSCAN", *key}, 2
		case "set":
			scan = []string{"SSCAN", *key}
		default:
			return nil
		}
	}
	pattern := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(prefix) + "*"
	count := "120000"
	if prefix == "" {
		count = "2000"
	}
	page := e.Look(client.DB, append(scan, "0", "MATCH", pattern, "COUNT", count)...)
	if len(page.Items) != 2 {
		return nil
	}
	var names []string
	for item := range slices.Chunk(page.Items[1].Items, stride) {
		names = append(names, item[0].Str)
	}
	slices.Sort(names)
	return names[:min(len(names), limit)]
}

// History returns the lines typed so far, in this sitting and earlier ones, oldest first.
func (s *Session) History() []string {
	s.turn.Lock()
	defer s.turn.Unlock()
	return s.book.History()
}
