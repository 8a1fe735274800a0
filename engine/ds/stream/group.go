package stream

import (
	"iter"
	"strings"

	"kvtutor/engine/meter"
)

// Unknown stands for a count or a time that is not known.
const Unknown = -1

// Group is a position in a stream that several consumers share, and the entries
// that they have been given and not yet acknowledged.
type Group struct {
	stream      *Stream
	self        []string // its name, as holders lists it
	lastID      ID
	entriesRead int64

	consumers radix[name, *Consumer]
	pending   radix[ID, Pending]
	queue     radix[ID, ID] // the same entries, longest idle first: see Pending.turn
	tickets   uint64
	released  int
}

// Consumer is one reader in a group.
type Consumer struct {
	name string
	// SeenAt is when it last asked for entries, and ActiveAt when it last got
	// some, or Unknown. Both are in Unix milliseconds.
	SeenAt, ActiveAt int64
	owns             radix[ID, ID]
}

// census holds totals over all groups, so that no question needs to visit them.
type census struct {
	consumers, pending int
	bytes              int // of consumers' names, and of the trees inside groups
	slowest            ID
	knowsSlowest       bool
}

// Group returns the group of this name, or nil.
func (s *Stream) Group(m *meter.Meter, group string) *Group {
	if g := s.groups.find(m.Untraced(), name(group)); g != nil {
		return *g
	}
	return nil
}

// AddGroup makes a group that has read up to lastID, or returns nil if the name is taken.
func (s *Stream) AddGroup(m *meter.Meter, group string, lastID ID, entriesRead int64) *Group {
	if s.Group(m, group) != nil {
		return nil
	}
	g := &Group{stream: s, self: []string{strings.Clone(group)}}
	s.groups.insert(nil, name(g.Name()), g)
	s.census.knowsSlowest = false
	g.MoveTo(m, lastID, entriesRead)
	return g
}

// RemoveGroup destroys a group with its consumers and its pending list.
func (s *Stream) RemoveGroup(m *meter.Meter, g *Group) {
	for p := range g.PendingFrom(0) {
		g.unhold(p.ID)
	}
	for c := range g.Consumers(0) {
		s.census.bytes -= len(c.name) + c.owns.bytes
	}
	s.census.bytes -= g.treeBytes()
	s.census.pending -= g.pending.len
	s.census.consumers -= g.consumers.len
	s.census.knowsSlowest = false
	s.groups.remove(nil, name(g.Name()))
	m.Add(meter.Free, 1+g.consumers.len+g.pending.len)
}

// GroupCount counts the groups.
func (s *Stream) GroupCount() int { return s.groups.len }

// Groups yields the groups in order of name, after skipping some.
func (s *Stream) Groups(skip int) iter.Seq[*Group] { return s.groups.from(skip) }

func (g *Group) clone(s *Stream) *Group {
	c := *g
	c.stream, c.pending, c.queue = s, g.pending.clone(nil), g.queue.clone(nil)
	c.consumers = g.consumers.clone(func(consumer *Consumer) *Consumer {
		twin := *consumer
		twin.owns = consumer.owns.clone(nil)
		return &twin
	})
	return &c
}

func (g *Group) treeBytes() int { return g.consumers.bytes + g.pending.bytes }

// Name is the group's name.
func (g *Group) Name() string { return g.self[0] }

// LastID is the last ID that the group was given.
func (g *Group) LastID() ID { return g.lastID }

// EntriesRead is how many entries had been appended up to LastID, or Unknown.
func (g *Group) EntriesRead() int64 { return g.entriesRead }

// MoveTo sets the group's position.
func (g *Group) MoveTo(m *meter.Meter, lastID ID, entriesRead int64) {
	if c := &g.stream.census; g.lastID == c.slowest || lastID.Less(c.slowest) {
		c.knowsSlowest = false
	}
	g.lastID, g.entriesRead = lastID, entriesRead
	m.Add(meter.Write, 1)
}

// Advance moves the group on to id, the next entry after its position.
func (g *Group) Advance(id ID) {
	s, read := g.stream, g.entriesRead
	switch {
	case g.countHolds() && !g.lastID.Less(s.first):
		read++
	case s.Added != 0:
		read = s.addedUpTo(id)
	}
	g.MoveTo(nil, id, read)
}

// countHolds reports whether entriesRead is known and no tombstone lies ahead.
func (g *Group) countHolds() bool {
	deleted := g.stream.MaxDeleted
	return g.entriesRead != Unknown && (deleted.IsZero() || deleted.Less(g.lastID))
}

// Lag is how many entries the group has yet to be given, if counters can tell.
func (g *Group) Lag() (int64, bool) {
	s := g.stream
	switch {
	case s.Added == 0 || s.Len() == 0:
		return 0, true
	case g.lastID.Less(s.first) && s.MaxDeleted.Less(s.first):
		return int64(s.Len()), true
	case g.countHolds():
		return s.Added - g.entriesRead, true
	}
	read := s.addedUpTo(g.lastID)
	return s.Added - read, read != Unknown
}

// addedUpTo says how many entries had been appended up to an ID. Without a walk
// that is known only at the ends of the stream.
func (s *Stream) addedUpTo(id ID) int64 {
	switch {
	case !id.IsZero() && id.Less(s.MaxDeleted):
		return Unknown
	case id == s.LastID:
		return s.Added
	case id == s.first && s.MaxDeleted.Less(s.first):
		return s.Added - int64(s.Len()) + 1
	default:
		return Unknown
	}
}

// Consumer returns the consumer of this name, or nil.
func (g *Group) Consumer(m *meter.Meter, consumer string) *Consumer {
	if c := g.consumers.find(m.Untraced(), name(consumer)); c != nil {
		return *c
	}
	return nil
}

// AddConsumer returns the consumer of this name, and whether it had to be made.
func (g *Group) AddConsumer(m *meter.Meter, consumer string, now int64) (*Consumer, bool) {
	if c := g.Consumer(m, consumer); c != nil {
		return c, false
	}
	c, before := &Consumer{name: strings.Clone(consumer), SeenAt: now, ActiveAt: Unknown}, g.treeBytes()
	g.consumers.insert(nil, name(c.name), c)
	g.stream.census.bytes += len(c.name) + g.treeBytes() - before
	g.stream.census.consumers++
	m.Add(meter.Write, 1)
	return c, true
}

// RemoveConsumer forgets a consumer and the entries that it had pending.
func (g *Group) RemoveConsumer(m *meter.Meter, c *Consumer) {
	for c.owns.len > 0 {
		id, _ := c.owns.nearest(nil, ID{}, false)
		g.Ack(m, id)
	}
	before := g.treeBytes()
	g.consumers.remove(nil, name(c.name))
	g.stream.census.bytes -= len(c.name) + before - g.treeBytes()
	g.stream.census.consumers--
	m.Add(meter.Free, 1)
}

// ConsumerCount counts the consumers.
func (g *Group) ConsumerCount() int { return g.consumers.len }

// Consumers yields the consumers in order of name, after skipping some.
func (g *Group) Consumers(skip int) iter.Seq[*Consumer] { return g.consumers.from(skip) }

// Name is the consumer's name.
func (c *Consumer) Name() string { return c.name }

// PendingCount counts the entries that the consumer has not acknowledged.
func (c *Consumer) PendingCount() int { return c.owns.len }
