package attempt

import (
	"context"
	"slices"

	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// The replies of one line, those in the console and those kept for grading may
// each take this share of the engine's ceiling.
const replyShare = 8

// smallReply is the weight of a reply that is always worth keeping.
const smallReply = 16 << 10

// weigh is the real memory that keeping a reply takes.
func weigh(v resp.Value) int64 {
	weight := int64(core.ReplyItemSize + len(v.Str))
	for _, item := range v.Items {
		weight += weigh(item)
	}
	return weight
}

func (r *Runner) replyRoom() int64 { return r.engine.Options().Ceiling / replyShare }

// shows reports whether the entry has room for another reply, and counts it if so.
func (t *turn) shows(v resp.Value) bool {
	if t.entry.weight > t.replyRoom() {
		return false
	}
	t.entry.weight += weigh(v)
	return true
}

// keeps reports whether there is room to keep a reply for grading, and counts it if so.
func (t *turn) keeps(v resp.Value) bool {
	weight := weigh(v)
	if t.kept > t.replyRoom() && (weight > smallReply || t.sent > 1) {
		return false
	}
	t.kept += weight
	return true
}

// lighten drops the console's oldest entries while its replies take too much memory.
func (s *state) lighten() {
	weight, from := ConsoleWeight(s.console), 0
	for ; weight > s.runner.replyRoom() && from < len(s.console)-1; from++ {
		weight -= s.console[from].weight
	}
	if from > 0 {
		s.console = append([]*Entry(nil), s.console[from:]...)
	}
}

// ConsoleWeight is the real memory that some entries' replies take.
func ConsoleWeight(entries []*Entry) (weight int64) {
	for _, entry := range entries {
		weight += entry.weight
	}
	return weight
}

// Weight estimates the real memory that Drop would free.
func (a *Attempt) Weight() int64 {
	if a.Dropped() {
		return 0
	}
	const perKey = 96
	weight := a.runner.engine.Footprint() + a.runner.kept + ConsoleWeight(a.console)
	for _, record := range a.runner.records {
		weight += int64(len(record.reads)) * perKey
	}
	return weight
}

// Drop lets go of the engine and the console. Until Revive, only the transcript can be used.
func (a *Attempt) Drop() { a.state = state{} }

// Dropped reports whether the attempt needs Revive.
func (a *Attempt) Dropped() bool { return a.runner == nil }

// Revive undoes Drop, by replay. After an error nothing has changed.
func (a *Attempt) Revive(ctx context.Context) error {
	s, err := restore(ctx, a.setup, a.transcript, nil)
	if err == nil {
		a.state = s
		a.runner.Advance(a.unlogged)
	}
	return err
}

// Weight estimates the real memory of the set-ups that are kept.
func (c *Setups) Weight() (weight int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, b := range c.built {
		weight += b.weight.Load()
	}
	return weight
}

// Shed forgets the least recently used set-ups, until the rest weigh no more than so much.
func (c *Setups) Shed(most int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var kept []*built
	for i := len(c.built) - 1; i >= 0; i-- {
		if weight := c.built[i].weight.Load(); weight <= most {
			most -= weight
			kept = append(kept, c.built[i])
		}
	}
	slices.Reverse(kept)
	c.built = kept
}
