package attempt

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/line"
)

// LessonEpoch is where the clock of every step starts, in Unix seconds: 2030-01-01 UTC.
const LessonEpoch = 1893456000

// defaultKept holds a step's set-up, its twin and its replays' data, and those of the step before.
const defaultKept = 6

// Setups builds each set-up once, and keeps the most recently used to clone.
// It is safe for concurrent use, so many learners can share one. The zero value is ready.
type Setups struct {
	// Ceiling and StepLimit are each engine's limits; see engine.Options.
	Ceiling, StepLimit int64
	// Keep is how many set-ups to keep, if not a few.
	Keep int
	// Alone is as in lab.Bench.
	Alone bool

	labs  lab.Memory
	mu    sync.Mutex
	built []*built // most recently used last
}

type built struct {
	key string
	// turn is held by whoever is building; others wait for it, or for their own context.
	turn    chan struct{}
	runner  *Runner // never changed once set
	weight  atomic.Int64
	matches sync.Map // a pack's pattern → the few keys that match it
}

// Setup is the data and the clients that an attempt starts from.
type Setup struct {
	cache      *Setups
	key        string
	seed       uint64
	start      time.Time
	parent     *Setup
	lines      []line.Line
	clockRuns  bool
	sandbox    bool
	rules      Rules
	experiment lab.Experiment
	cast       actor.Cast
}

// Of returns the set-up that some lines make on an empty engine. Nothing is built until it is needed.
func (c *Setups) Of(seed uint64, lines []line.Line, clockRuns bool) *Setup {
	return &Setup{
		cache: c, key: keyOf(strconv.FormatUint(seed, 10), lines), seed: seed,
		start: time.Unix(LessonEpoch, 0).UTC(), lines: lines, clockRuns: clockRuns,
	}
}

// Sandbox returns an empty set-up whose clock runs from a given time. Its runners record nothing.
func (c *Setups) Sandbox(seed uint64, start time.Time) *Setup {
	start = start.Truncate(time.Millisecond)
	return &Setup{cache: c, key: keyOf(strconv.FormatUint(seed, 10)+start.String(), nil), seed: seed, start: start, clockRuns: true, sandbox: true}
}

// With returns the set-up that further lines make of this one. They run as clients of their own.
func (s *Setup) With(lines []line.Line) *Setup {
	if len(lines) == 0 {
		return s
	}
	changed := *s
	changed.key, changed.parent, changed.lines = keyOf(s.key, lines), s, lines
	return &changed
}

func keyOf(prefix string, lines []line.Line) string {
	hash := xxh3.New()
	for _, l := range lines {
		_, _ = hash.WriteString(l.Text + "\n")
	}
	sum := hash.Sum128().Bytes()
	return prefix + "/" + string(sum[:])
}

// Data is a set-up's data, to look at.
type Data struct{ built *built }

// Look runs a command that only reads, in database 0.
func (d Data) Look(args ...string) resp.Value {
	if len(args) != 2 || args[0] != "KEYS" {
		return d.built.runner.Look(args...)
	}
	// KEYS walks all the data, and every learner's checks ask it the same thing.
	if known, ok := d.built.matches.Load(args[1]); ok {
		return known.(resp.Value)
	}
	found := d.built.runner.Look(args...)
	if weigh(found) <= smallReply {
		d.built.matches.Store(args[1], found)
	}
	return found
}

// Data builds the set-up if need be. It fails with the context's error or a *LineError.
func (s *Setup) Data(ctx context.Context) (Data, error) {
	b := s.cache.slot(s.key)
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return Data{}, ctx.Err()
	}
	if b.runner == nil {
		// Others wait for this, so it must not wait for their memory.
		runner, err := s.build(core.WithLender(freeOfCharge(ctx), nil))
		if err != nil {
			return Data{}, err
		}
		b.runner = runner
		b.weight.Store(runner.engine.Footprint())
	}
	return Data{b}, nil
}

func (s *Setup) build(ctx context.Context) (*Runner, error) {
	if s.parent == nil {
		r := newRunner(engine.New(engine.Options{Seed: s.seed, Start: s.start, Ceiling: s.cache.Ceiling, StepLimit: s.cache.StepLimit}))
		return r, r.runAll(ctx, s.lines, true)
	}
	base, err := s.parent.Data(ctx)
	if err != nil {
		return nil, err
	}
	r := base.built.runner.clone()
	return r, r.aside(ctx, s.lines, true)
}

func (c *Setups) slot(key string) *built {
	c.mu.Lock()
	defer c.mu.Unlock()
	b := &built{key: key, turn: make(chan struct{}, 1)}
	if at := slices.IndexFunc(c.built, func(b *built) bool { return b.key == key }); at >= 0 {
		b = c.built[at]
		c.built = slices.Delete(c.built, at, at+1)
	} else if len(c.built) >= max(c.Keep, defaultKept) {
		c.built = slices.Delete(c.built, 0, 1)
	}
	c.built = append(c.built, b)
	return b
}

// Start returns a runner on a fresh clone of the set-up.
func (s *Setup) Start(ctx context.Context) (*Runner, error) {
	data, err := s.Data(ctx)
	if err != nil {
		return nil, err
	}
	core.Borrow(ctx, data.built.runner.engine.Footprint())
	r := data.built.runner.clone()
	Charge(ctx, r.engine.Footprint()/bytesPerClone)
	r.rules = s.rules
	r.running, r.paced, r.recording = s.clockRuns, !s.clockRuns, !s.sandbox
	r.experiment, r.setups = cmp.Or(s.experiment, data.built.runner.experiment), s.cache
	r.bringOn(s.cast)
	return r, nil
}

// Try runs a lesson's lines on a fresh clone. An error reply is no failure, unless it is for a misspelt line.
func (s *Setup) Try(ctx context.Context, lines []line.Line) (*Runner, error) {
	r, err := s.Start(ctx)
	if err != nil {
		return nil, err
	}
	return r, r.runAll(ctx, lines, false)
}
