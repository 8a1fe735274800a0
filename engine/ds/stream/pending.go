package stream

import (
	"iter"
	"slices"

	"kvtutor/engine/meter"
)

// Pending is an entry that was delivered and not yet acknowledged. The entry
// itself may be gone from the stream.
type Pending struct {
	ID          ID
	Consumer    string
	Released    bool  // handed back: it has no consumer and no time
	DeliveredAt int64 // Unix milliseconds, never negative
	Deliveries  int64
	ticket      uint64
}

// turn is the entry's key in the queue: released entries first, then by time of
// delivery, and equals in the order in which they got there.
func (p *Pending) turn() ID {
	if p.Released {
		return ID{0, p.ticket}
	}
	return ID{uint64(p.DeliveredAt) + 1, p.ticket}
}

// PendingCount counts the pending entries.
func (g *Group) PendingCount() int { return g.pending.len }

// ReleasedCount counts the pending entries that have no consumer.
func (g *Group) ReleasedCount() int { return g.released }

// Pending looks an ID up in the pending list.
func (g *Group) Pending(m *meter.Meter, id ID) (Pending, bool) {
	p := g.pending.find(m.Untraced(), id)
	g.note(m, outcome(p != nil), id)
	if p == nil {
		return Pending{ID: id}, false
	}
	return *p, true
}

// SetPending adds or replaces a pending entry. Unless it is released, its
// consumer must exist.
func (g *Group) SetPending(m *meter.Meter, p Pending) {
	g.tickets++
	p.ticket = g.tickets
	if p.Released {
		p.Consumer, p.DeliveredAt = "", 0
	}
	m.Add(meter.Write, 1)
	if old := g.pending.find(nil, p.ID); old != nil {
		g.unfile(old)
		*old = p
		g.file(old)
		g.note(m, meter.Update, p.ID)
		return
	}
	g.file(&p)
	before := g.treeBytes()
	g.pending.insert(m.Untraced(), p.ID, p)
	g.stream.census.bytes += g.treeBytes() - before
	g.stream.census.pending++
	g.hold(p.ID)
	g.note(m, meter.Insert, p.ID)
}

// Ack takes an ID off the pending list and reports whether it was there.
func (g *Group) Ack(m *meter.Meter, id ID) bool {
	p := g.pending.find(m.Untraced(), id)
	if p == nil {
		g.note(m, meter.Missed, id)
		return false
	}
	g.note(m, meter.Remove, id)
	g.unfile(p)
	before := g.treeBytes()
	g.pending.remove(nil, id)
	g.stream.census.bytes += g.treeBytes() - before
	g.stream.census.pending--
	g.unhold(id)
	m.Add(meter.Free, 1)
	return true
}

// file enters a pending entry in the queue and under its consumer.
func (g *Group) file(p *Pending) {
	g.queue.insert(nil, p.turn(), p.ID)
	if p.Released {
		g.released++
		return
	}
	c := g.Consumer(nil, p.Consumer)
	p.Consumer = c.name // one copy of the name serves them all
	before := c.owns.bytes
	c.owns.insert(nil, p.ID, p.ID)
	g.stream.census.bytes += c.owns.bytes - before
}

func (g *Group) unfile(p *Pending) {
	g.queue.remove(nil, p.turn())
	if p.Released {
		g.released--
		return
	}
	c := g.Consumer(nil, p.Consumer)
	before := c.owns.bytes
	c.owns.remove(nil, p.ID)
	g.stream.census.bytes += c.owns.bytes - before
}

func (g *Group) hold(id ID) {
	if groups := g.stream.holders.find(nil, id); groups != nil {
		*groups = append(*groups, g.Name())
		return
	}
	g.stream.holders.insert(nil, id, g.self)
}

func (g *Group) unhold(id ID) {
	groups := g.stream.holders.find(nil, id)
	switch i := slices.Index(*groups, g.Name()); {
	case len(*groups) == 1:
		g.stream.holders.remove(nil, id)
	case i == 0:
		*groups = (*groups)[1:]
	default:
		*groups = slices.Concat((*groups)[:i], (*groups)[i+1:])
	}
}

// PendingRange yields pending entries in ID order, from low on: all of them, or
// those of one consumer. Like ByIdleness, it must end before the list changes.
func (g *Group) PendingRange(m *meter.Meter, owner *Consumer, low ID) iter.Seq[Pending] {
	if owner != nil {
		return g.resolve(m, &owner.owns, low)
	}
	return func(yield func(Pending) bool) {
		for _, p := range g.pending.walk(m.Untraced(), low, false) {
			m.Add(meter.Walk, 1)
			if !yield(*p) {
				return
			}
		}
	}
}

// ByIdleness yields the released entries, and then the rest, longest idle first.
func (g *Group) ByIdleness(m *meter.Meter) iter.Seq[Pending] { return g.resolve(m, &g.queue, ID{}) }

func (g *Group) resolve(m *meter.Meter, ids *radix[ID, ID], from ID) iter.Seq[Pending] {
	return func(yield func(Pending) bool) {
		for _, id := range ids.walk(m.Untraced(), from, false) {
			m.Add(meter.Walk, 1)
			if !yield(*g.pending.find(nil, *id)) {
				return
			}
		}
	}
}

// PendingBounds are the least and the greatest pending ID, or zero.
func (g *Group) PendingBounds(m *meter.Meter) (low, high ID) {
	first, _ := g.pending.nearest(m.Untraced(), ID{}, false)
	last, _ := g.pending.nearest(m.Untraced(), MaxID(), true)
	return first.ID, last.ID
}

// PendingFrom yields the pending entries in ID order, after skipping some.
func (g *Group) PendingFrom(skip int) iter.Seq[Pending] { return g.pending.from(skip) }

func (g *Group) note(m *meter.Meter, op meter.Op, id ID) {
	if m.Tracing() {
		m.Move(meter.Move{Structure: meter.Stream, Op: op, Level: OnPending, Count: g.pending.len, Text: id.String()})
	}
}
