package attempt

import (
	"context"
	"slices"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/line"
)

// MaxClients is how many clients the learner can type as.
const MaxClients = 16

// Pace is how far a paused exercise's clock moves before each command line.
const Pace = 100 * time.Millisecond

// defaultKeep is how many replies an entry holds.
const defaultKeep = 1000

// Runner is an engine and the clients that a learner types as. Every line, from
// whichever front end or lesson file, takes the road through its Run.
type Runner struct {
	// KeepReplies is the most replies that one entry holds.
	KeepReplies int
	// Unseen leaves out of the entries what only a cost pane would show.
	Unseen bool
	// Advise, if set, may give a note on each command that is typed out, in a pipeline too.
	Advise func(*engine.Result) text.Message
	// Sending, if set, hears each command as it is sent. It must copy what it keeps.
	Sending func(client int, args []string)

	engine  *engine.Engine
	seats   []seat // by client number, less one
	current int
	running bool // the clock follows real time
	paced   bool // when it does not, it moves by Pace
	began   int64
	shared  bool // outside clients use the engine too

	held    []func(*turn)
	holding bool

	experiment lab.Experiment
	setups     *Setups

	rules       Rules
	forfeited   Cost // of the lines that were taken back
	application *actor.Application
	database    *actor.Database
	rivals      []actor.Rival

	recording bool
	records   []*Record
	late      []Reply
	kept      int64 // the weight of the replies in those two
}

// seat is one of the learner's clients.
type seat struct {
	client  *engine.Client // nil until it is first used
	group   int            // of the transaction that is open
	waiting *Record        // the line that blocked
}

func newRunner(e *engine.Engine) *Runner {
	r := &Runner{KeepReplies: defaultKeep, engine: e}
	r.sit(1)
	return r
}

// clone copies the engine and the clients, but not what was recorded.
func (r *Runner) clone() *Runner {
	c := &Runner{KeepReplies: r.KeepReplies, engine: r.engine.Clone(), current: r.current, seats: make([]seat, len(r.seats))}
	for i, s := range r.seats {
		if s.client != nil {
			c.seats[i].client = c.engine.Client(s.client.ID)
		}
	}
	c.sit(c.current)
	c.began = c.Now()
	return c
}

// sit makes a client the current one. As redis-cli does, it connects again after a QUIT or a kill.
func (r *Runner) sit(number int) *seat {
	if missing := number - len(r.seats); missing > 0 {
		r.seats = append(r.seats, make([]seat, missing)...)
	}
	r.current = number
	s := &r.seats[number-1]
	if s.client == nil || s.client.Closed() {
		*s = seat{client: r.engine.Connect()}
		s.client.Authenticated = s.client.Authenticated || r.shared
	}
	return s
}

// Engine is the runner's engine. Whatever changes it behind the runner's back is lost by an undo.
func (r *Runner) Engine() *engine.Engine { return r.engine }

// Client is the client that the learner types as, and its number.
func (r *Runner) Client() (*engine.Client, int) { return r.seats[r.current-1].client, r.current }

// Numbers gives the number of each of the learner's clients, by its ID.
func (r *Runner) Numbers() map[int64]int {
	numbers := map[int64]int{}
	for i, s := range r.seats {
		if s.client != nil {
			numbers[s.client.ID] = i + 1
		}
	}
	return numbers
}

// Blocked reports whether a client is waiting in a blocking command.
func (r *Runner) Blocked(number int) bool {
	return number >= 1 && number <= len(r.seats) && r.seats[number-1].client != nil && r.seats[number-1].client.Blocked() != nil
}

// Holding reports whether lines are being held for a pipeline.
func (r *Runner) Holding() bool { return r.holding }

// Midway says what the last line left unfinished: a pipeline, a transaction or a
// wait that is open, or a subscription that has just begun.
func (r *Runner) Midway() (open, subscribed bool) {
	if r.holding || len(r.records) == 0 {
		return r.holding, false
	}
	last := r.records[len(r.records)-1]
	client := r.seats[last.Client-1].client
	watching := last.inTransaction && len(client.Watched()) > 0
	return client.InMulti() || watching || client.Blocked() != nil, client.Subscribed()
}

// ClockRuns reports whether the clock should be kept up with real time.
func (r *Runner) ClockRuns() bool { return r.running }

// Now is the engine's clock, in Unix milliseconds.
func (r *Runner) Now() int64 { return r.engine.Now().UnixMilli() }

// Began is where the clock stood after the set-up.
func (r *Runner) Began() int64 { return r.began }

// Look runs a command that only reads, in database 0, and leaves no sign of it.
func (r *Runner) Look(args ...string) resp.Value { return r.engine.Look(0, args...) }

// Records lists what each line has done since the set-up. The sandbox keeps none.
func (r *Runner) Records() []*Record { return r.records }

// Late lists the messages, and the replies after blocking, that came since the set-up.
func (r *Runner) Late() []Reply { return r.late }

// Advance moves the clock by some milliseconds. The entry is nil unless a client got something.
func (r *Runner) Advance(millis int64) *Entry {
	t := r.begin(context.Background(), "")
	r.pass(time.Duration(millis) * time.Millisecond)
	if t.collect(); len(t.entry.Replies) == 0 {
		return nil
	}
	return t.entry
}

// Patience is how many milliseconds the current client's wait has left, or 0
// if it is not waiting or would wait for ever.
func (r *Runner) Patience() int64 {
	client, _ := r.Client()
	if wait := client.Blocked(); wait != nil && wait.Deadline != 0 {
		return wait.Deadline - r.Now()
	}
	return 0
}

// Cancel ends the current client's wait. The entry is nil if there was none.
func (r *Runner) Cancel() *Entry {
	s := r.sit(r.current)
	if !s.client.Cancel() {
		return nil
	}
	s.waiting = nil
	if r.recording {
		r.records = append(r.records, &Record{Client: r.current, At: r.Now(), Group: len(r.records) + 1, cancels: true})
	}
	return &Entry{Client: r.current, Notes: []text.Message{say("wait_cancelled")}}
}

// Run runs a line: a Redis command, or a colon line that acts.
func (r *Runner) Run(ctx context.Context, l line.Line) *Entry { return r.run(ctx, l, nil).entry }

// gate is asked before each command of a line whether to send it.
type gate func() bool

func (r *Runner) run(ctx context.Context, l line.Line, g gate) *turn {
	t := r.begin(ctx, l.Text)
	t.gate = g
	measure := t.measuring()
	if refusal := t.dispatch(l); !refusal.IsZero() {
		t.entry.Refused, t.entry.Notes = true, []text.Message{refusal}
	} else if !t.inLab {
		r.wake()
	}
	measure()
	return t
}

// Redo does again, without moving the clock, what another runner of the same
// step recorded. The gate, if any, is asked before each command whether to go on.
func (r *Runner) Redo(ctx context.Context, record *Record, g func() bool) *Record {
	r.sit(record.Client)
	if record.cancels {
		r.Cancel()
		return nil
	}
	t, left := r.begin(ctx, ""), record.Sent
	t.gate = func() bool {
		left--
		return (left >= 0 || !record.stopped) && (g == nil || g())
	}
	t.perform(record.work)
	return t.record
}

// Aside runs lines as clients of their own, which the learner never sees. An
// error reply is no failure, as it may be what the learner's work should cause.
func (r *Runner) Aside(ctx context.Context, lines []line.Line) error {
	return r.aside(ctx, lines, false)
}

func (r *Runner) aside(ctx context.Context, lines []line.Line, strict bool) error {
	if len(lines) == 0 {
		return nil
	}
	err := r.beside().runAll(ctx, lines, strict)
	r.engine.SetContext(ctx)
	r.begin(ctx, "").collect()
	return err
}

// runAll runs a lesson's lines. If strict, an error reply fails them.
func (r *Runner) runAll(ctx context.Context, lines []line.Line, strict bool) error {
	for _, l := range lines {
		t := r.run(ctx, l, nil)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case t.entry.Refused:
			return &LineError{l.Text, t.entry.Notes[0]}
		case t.failures > 0 && (strict || t.misspelt):
			return &LineError{l.Text, text.Plain(resp.Quote(t.failure))}
		}
	}
	if r.holding {
		return &LineError{":pipeline", say("no_end")}
	}
	return nil
}

// LineError is a line of a lesson that could not be run.
type LineError struct {
	Line string
	Why  text.Message
}

// Unwrap gives the failure in words.
func (e *LineError) Unwrap() error {
	return text.Fail("attempt.bad_line", "line", e.Line, "why", e.Why)
}

func (e *LineError) Error() string { return e.Unwrap().Error() }

// join puts a finished line into the transaction that it belongs to.
func (s *seat) join(record *Record, wasInMulti bool, watched []string) {
	wasOpen := wasInMulti || len(watched) > 0
	readWatched := slices.ContainsFunc(watched, func(key string) bool { return record.reads[key] })
	record.Guarded = readWatched && !wasInMulti && !record.Writes()
	record.inTransaction = wasInMulti || record.Guarded || record.Ran(isTransactional)
	switch {
	case !wasOpen:
		s.group = record.Group
	case record.inTransaction:
		record.Group = s.group
	}
}
