// Package traffic follows the commands of outside clients for someone who is
// watching. Every command is counted and reviewed, but only as many are shown
// as can be read: a burst in full, and then a few a second.
package traffic

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/review"
)

const (
	// The console takes a burst of commands at once, and earns room for another in each interval.
	burst    = 50
	interval = 500 * time.Millisecond
	// reviewEvery is how often the findings are summed up, which takes time by the number of keys.
	reviewEvery = time.Second
	// settle is how long after the last command a finding can still appear.
	settle = 3 * time.Second
)

// Summary is the traffic so far. It never changes.
type Summary struct {
	Address  string
	Clients  int
	Commands int
	Costs    []Cost // the most steps first
	Findings []review.Finding
}

// Cost is what the calls of one command have cost.
type Cost struct {
	Command      *table.Command
	Calls, Steps int64
}

// Watcher follows one engine's traffic. It is not safe for concurrent use.
type Watcher struct {
	engine   *engine.Engine
	reviewer *review.Reviewer
	summary  *Summary
	commands int
	costs    map[*table.Command]Cost
	told     map[review.Rule]bool

	room    int
	earned  time.Time // when room was last added
	shown   []*attempt.Entry
	passed  int           // commands that there was no room for
	latest  engine.Result // the last of those
	heard   time.Time     // the engine's clock at the last command
	summed  time.Time
	pending bool // the findings may be out of date
}

// Watch returns a watcher of an engine that is served at an address.
func Watch(e *engine.Engine, address string) *Watcher {
	return &Watcher{
		engine: e, reviewer: review.New(), summary: &Summary{Address: address},
		costs: map[*table.Command]Cost{}, told: map[review.Rule]bool{}, room: burst,
	}
}

// Observe takes in a command that has just run.
func (w *Watcher) Observe(r engine.Result) {
	if isHandshake(r.Args) {
		return
	}
	if !r.Blocked {
		w.commands++
	}
	if r.Command != nil && !r.Blocked && !r.Queued {
		cost, steps := w.costs[r.Command], r.Steps.Total()
		w.costs[r.Command] = Cost{r.Command, cost.Calls + 1, cost.Steps + steps}
	}
	events := review.Events(w.engine, &r, w.commands)
	for i := range events {
		w.reviewer.See(&events[i])
	}
	w.heard, w.pending = w.engine.Now(), true
	if w.room > 0 && w.passed == 0 {
		w.room--
		w.shown = append(w.shown, attempt.Outside(&r))
	} else {
		w.passed, w.latest = w.passed+1, r
	}
}

// isHandshake knows what client libraries send on connecting, which may hold a password.
func isHandshake(args []string) bool {
	c := table.Lookup(args[0])
	return c != nil && (c.Name == "auth" || c.Name == "hello" || c.Name == "client" || c.Name == "command")
}

// Take returns the entries that are due in the console, and the summary, which
// keeps its address while nothing has changed. The time is real time.
func (w *Watcher) Take(now time.Time, clients int) ([]*attempt.Entry, *Summary) {
	if earned := now.Sub(w.earned) / interval; earned > 0 {
		w.room, w.earned = int(min(time.Duration(w.room)+earned, burst)), now
	}
	entries := w.shown
	if w.shown = nil; w.passed > 0 && w.room > 0 {
		if w.passed > 1 {
			entries = append(entries, note(text.M("live.passed", "count", text.Number(w.passed-1))))
		}
		latest := w.latest
		entries = append(entries, attempt.Outside(&latest))
		w.room, w.passed, w.latest = w.room-1, 0, engine.Result{}
	}
	next := *w.summary
	changed := next.Clients != clients || next.Commands != w.commands
	if w.pending && now.Sub(w.summed) >= reviewEvery {
		clock := w.engine.Now()
		next.Findings, changed = w.reviewer.FindingsSoFar(clock.UnixMilli()), true
		w.summed, w.pending = now, clock.Sub(w.heard) < settle
		entries = append(entries, w.announce(next.Findings)...)
	}
	if changed {
		next.Clients, next.Commands = clients, w.commands
		next.Costs = slices.SortedFunc(maps.Values(w.costs), func(a, b Cost) int {
			return cmp.Or(cmp.Compare(b.Steps, a.Steps), cmp.Compare(a.Command.ID, b.Command.ID))
		})
		w.summary = &next
	}
	return entries, w.summary
}

// announce tells the first finding of each rule in full.
func (w *Watcher) announce(findings []review.Finding) (entries []*attempt.Entry) {
	for _, f := range findings {
		if !w.told[f.Rule] {
			w.told[f.Rule] = true
			entries = append(entries, note(f.Message()))
		}
	}
	return entries
}

func note(m text.Message) *attempt.Entry { return &attempt.Entry{Notes: []text.Message{m}} }
