package value

import (
	"iter"
	"math"

	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
)

// Group is a consumer group of a bound Stream. It is good for one command.
type Group struct {
	s     *Stream
	group *stream.Group
}

// Group finds a group by name. A nil stream has none.
func (s *Stream) Group(name string) (Group, bool) {
	if s == nil {
		return Group{}, false
	}
	g := s.log.Group(s.env.Meter, name)
	return Group{s, g}, g != nil
}

// AddGroup makes a group that has read up to an ID, unless the name is taken.
func (s *Stream) AddGroup(name string, lastID stream.ID, entriesRead int64) bool {
	return s.log.AddGroup(s.env.Meter, name, lastID, s.possible(entriesRead)) != nil
}

// possible caps a count of entries read at the number ever added, which is
// unsigned once XSETID has set it to the greatest integer.
func (s *Stream) possible(entriesRead int64) int64 {
	if entriesRead == stream.Unknown {
		return entriesRead
	}
	return int64(min(uint64(entriesRead), uint64(s.log.Added)))
}

// State is the group's position, consumers and pending list, to look at.
func (g Group) State() *stream.Group { return g.group }

// Destroy removes the group from its stream.
func (g Group) Destroy() { g.s.log.RemoveGroup(g.s.env.Meter, g.group) }

// MoveTo sets the group's position.
func (g Group) MoveTo(lastID stream.ID, entriesRead int64) {
	g.group.MoveTo(g.s.env.Meter, lastID, g.s.possible(entriesRead))
}

// SkipTo moves the group to an ID, leaving its count alone, provided that the ID lies ahead.
func (g Group) SkipTo(id stream.ID) bool {
	ahead := g.group.LastID().Less(id)
	if ahead {
		g.group.MoveTo(g.s.env.Meter, id, g.group.EntriesRead())
	}
	return ahead
}

// AddConsumer makes a consumer and reports whether it is new.
func (g Group) AddConsumer(name string) bool {
	_, added := g.group.AddConsumer(g.s.env.Meter, name, g.s.env.Now)
	return added
}

// RemoveConsumer forgets a consumer and says how many entries it had pending.
func (g Group) RemoveConsumer(name string) (pending int, found bool) {
	c := g.group.Consumer(g.s.env.Meter, name)
	if c == nil {
		return 0, false
	}
	if g.s.env.Meter.Tracing() {
		for p := range g.group.PendingRange(nil, c, stream.ID{}) {
			g.markHolder(p.ID, "", name)
		}
	}
	pending = c.PendingCount()
	g.group.RemoveConsumer(g.s.env.Meter, c)
	return pending, true
}

// Ack takes an ID off the pending list and reports whether it was there.
func (g Group) Ack(id stream.ID) bool {
	if g.s.env.Meter.Tracing() {
		if p, found := g.group.Pending(nil, id); found {
			g.markHolder(id, "", p.Consumer)
		}
	}
	return g.group.Ack(g.s.env.Meter, id)
}

// Release hands a pending entry back, so that anyone may claim it at once, and
// gives it the count of deliveries that recount returns. With force, an entry
// that is not pending is released too, counting from 0.
func (g Group) Release(id stream.ID, force bool, recount func(deliveries int64) int64) bool {
	m := g.s.env.Meter
	p, found := g.group.Pending(m, id)
	if !found && (!force || !g.s.log.Has(m, id)) {
		return false
	}
	g.markHolder(id, "", p.Consumer)
	g.group.SetPending(m, stream.Pending{ID: id, Released: true, Deliveries: recount(p.Deliveries)})
	return true
}

// PendingQuery picks pending entries.
type PendingQuery struct {
	Low, High stream.ID
	Count     int64
	MinIdle   int64   // in milliseconds
	Consumer  *string // nil for all of them
}

// Pending hands out pending entries in ID order.
func (g Group) Pending(q PendingQuery) []stream.Pending {
	m := g.s.env.Meter
	var owner *stream.Consumer
	if q.Consumer != nil {
		if owner = g.group.Consumer(m, *q.Consumer); owner == nil {
			return nil
		}
	}
	var picked []stream.Pending
	for p := range g.group.PendingRange(m, owner, q.Low) {
		if int64(len(picked)) >= q.Count || q.High.Less(p.ID) {
			break
		}
		if g.idleFor(p, q.MinIdle) {
			picked = append(picked, p)
			g.s.handOut(stream.Entry{ID: p.ID})
		}
	}
	return picked
}

// LongestIdle is when the entry that has been pending longest was delivered,
// which is 0 for a released one. Entries that were deleted do not count.
func (g Group) LongestIdle() (deliveredAt int64, found bool) {
	m := g.s.env.Meter.Untraced()
	for p := range g.group.ByIdleness(m) {
		if g.s.log.Has(m, p.ID) {
			return p.DeliveredAt, true
		}
	}
	return 0, false
}

func (g Group) idleFor(p stream.Pending, ms int64) bool {
	return p.Released || ms == 0 || g.s.env.Now-p.DeliveredAt >= ms
}

func (g Group) markHolder(id stream.ID, holder, was string) {
	if m := g.s.env.Meter; m.TakesMark() {
		_, at := g.s.log.Place(id)
		m.Mark(meter.Mark{Effect: meter.Changed, At: at, Text: id.String(), Value: holder, Was: was})
	}
}

// Consumer is a reader in a Group. It is good for one command.
type Consumer struct {
	Group
	consumer *stream.Consumer
}

// Attend notes that a consumer has asked for entries, and reports whether it had to be made.
func (g Group) Attend(name string) (Consumer, bool) {
	c, added := g.group.AddConsumer(g.s.env.Meter, name, g.s.env.Now)
	c.SeenAt = g.s.env.Now
	return Consumer{g, c}, added
}

// ReadNew hands out up to count entries that the group has not had, or all if
// count is 0. They become pending unless noAck is set.
func (c Consumer) ReadNew(count int64, noAck bool) iter.Seq[stream.Entry] {
	return func(yield func(stream.Entry) bool) {
		for e := range c.s.After(c.group.LastID(), count) {
			c.group.Advance(e.ID)
			if !noAck {
				p, _ := c.group.Pending(nil, e.ID)
				c.take(p, c.s.env.Now, 1)
			}
			if !yield(e) {
				return
			}
		}
	}
}

// ReadAgain hands out up to count of the consumer's own pending entries that
// follow an ID, or all if count is 0. One that was deleted has no fields.
func (c Consumer) ReadAgain(after stream.ID, count int64) []stream.Entry {
	low, ok := after.Next()
	if !ok {
		return nil
	}
	m := c.s.env.Meter
	var own []stream.Pending
	for p := range c.group.PendingRange(m, c.consumer, low) {
		if own = append(own, p); int64(len(own)) == count {
			break
		}
	}
	entries := make([]stream.Entry, len(own))
	for i, p := range own {
		e, found := c.s.log.Get(m, p.ID)
		if found {
			p.DeliveredAt, p.Deliveries = c.s.env.Now, oneMore(p.Deliveries)
			c.group.SetPending(m, p)
		}
		c.s.handOut(e)
		entries[i] = e
	}
	return entries
}

// Reclaimed is an entry taken over, with how it stood before.
type Reclaimed struct {
	stream.Entry
	Idle, Deliveries int64
}

// ReadIdle takes over up to count entries, or all if count is 0, that have been
// pending for minIdle milliseconds or more, longest first.
func (c Consumer) ReadIdle(minIdle, count int64) []Reclaimed {
	m, now := c.s.env.Meter, c.s.env.Now
	var taken []Reclaimed
	for p := range c.group.ByIdleness(m) {
		if now-p.DeliveredAt < minIdle {
			break
		}
		if e, found := c.s.log.Get(m, p.ID); found {
			if taken = append(taken, Reclaimed{e, now - p.DeliveredAt, p.Deliveries}); int64(len(taken)) == count {
				break
			}
		}
	}
	for _, r := range taken {
		p, _ := c.group.Pending(nil, r.ID)
		c.s.handOut(r.Entry)
		c.take(p, now, oneMore(p.Deliveries))
	}
	return taken
}

// ClaimRule says when and how Claim takes an entry over.
type ClaimRule struct {
	MinIdle     int64 // in milliseconds
	DeliveredAt int64
	Deliveries  int64 // the count to set, or negative to count on
	Force       bool  // take it even if it is not pending
	JustID      bool  // read no fields, and count no delivery
}

// Claim is what a claim came to.
type Claim uint8

// The outcomes.
const (
	NotClaimed Claim = iota
	Claimed
	Vanished // the entry was deleted, and has now left the pending list too
)

// Claim takes an entry over as far as the rule allows.
func (c Consumer) Claim(id stream.ID, rule ClaimRule) (stream.Entry, Claim) {
	m, e := c.s.env.Meter, stream.Entry{ID: id}
	p, pending := c.group.Pending(m, id)
	if !pending && !rule.Force {
		return e, NotClaimed
	}
	due := !pending || c.idleFor(p, rule.MinIdle)
	var exists bool
	if due && !rule.JustID {
		e, exists = c.s.log.Get(m, id)
	} else {
		exists = c.s.log.Has(m, id)
	}
	switch {
	case !exists && pending:
		c.Ack(id)
		return e, Vanished
	case !exists || !due:
		return e, NotClaimed
	case !pending:
		p.Deliveries = 1
	}
	switch {
	case rule.Deliveries >= 0:
		p.Deliveries = rule.Deliveries
	case !rule.JustID:
		p.Deliveries = oneMore(p.Deliveries)
	}
	c.s.handOut(e)
	c.take(p, rule.DeliveredAt, p.Deliveries)
	return e, Claimed
}

// NextPending is the first pending ID from low on.
func (g Group) NextPending(low stream.ID) (stream.ID, bool) {
	for p := range g.group.PendingRange(g.s.env.Meter, nil, low) {
		return p.ID, true
	}
	return stream.ID{}, false
}

// take makes the consumer the holder of an entry that stood as was says.
func (c Consumer) take(was stream.Pending, deliveredAt, deliveries int64) {
	name := c.consumer.Name()
	c.group.SetPending(c.s.env.Meter, stream.Pending{ID: was.ID, Consumer: name, DeliveredAt: deliveredAt, Deliveries: deliveries})
	c.consumer.ActiveAt = c.s.env.Now
	c.markHolder(was.ID, name, was.Consumer)
}

func oneMore(deliveries int64) int64 { return min(deliveries, math.MaxInt64-1) + 1 }
