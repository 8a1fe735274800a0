// Package stream is a log of entries in ID order, with the consumer groups that
// read it. Appending, finding an ID and acknowledging take a number of steps
// that does not depend on how long the log is.
//
// Entries are packed, a hundred or so to a node, each storing its ID as a small
// difference from the node's and leaving out field names that repeat. A radix
// tree on the sixteen bytes of an ID leads to the node, and a short walk inside
// it to the entry. Pending lists are radix trees too.
//
//	            00 00 01 a2 e2 14            bytes that every ID shares
//	           ┌────────┴────────┐
//	        7a b5 …           7c 03 …
//	           │                 │
//	[temp | +0 21 | ✗ | +9 23]  [temp | +0 22 | +4 20]
//	 names        tombstone                     last entry
//
// The hard case is deleting. An entry in the middle is only flagged, and its
// bytes stay until the whole node is dead. That is why trimming with ~, which
// drops whole nodes only, is cheap, and why a group cannot always tell how far
// behind it is: nothing records how many tombstones lie ahead of it. A node
// ends at 1 GiB, whatever the settings say.
//
// Moves, by Level. Text is the ID concerned, or the first of them.
//
//	OnIndex    Descend  took branch To of Count, at byte At of the key
//	OnNode     Visit, Insert, Remove  node number At, with Count live entries
//	OnEntry    Pass, Collect  went over or read Count entries of node At
//	           Found, Missed, Insert  one entry of node At
//	           Remove  made Count tombstones in node At
//	OnPending  Found, Missed, Insert, Update, Remove  one entry of a pending list of Count
package stream

import (
	"iter"
	"slices"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// The Level of a move says which part of the stream it was in.
const (
	OnIndex = iota
	OnNode
	OnEntry
	OnPending
)

// Entry is one record. Its Fields are names and values in turn.
type Entry struct {
	ID     ID
	Fields []string
}

// Size is the length of the entry's text.
func (e Entry) Size() int {
	size := 0
	for _, f := range e.Fields {
		size += len(f)
	}
	return size
}

// Limits say when a node is full. Zero is no limit.
type Limits struct{ Bytes, Entries int64 }

// History is what a stream remembers beyond the entries that it still has.
type History struct {
	LastID     ID    // a new entry must come after it
	MaxDeleted ID    // the greatest ID deleted by name; trimming does not count
	Added      int64 // entries ever appended
}

// Stream is ready to use as its zero value. Copy one only with CopyTo.
type Stream struct {
	History
	nodes     radix[ID, *Node] // weighted by live entries
	tail      *Node
	first     ID
	nodeBytes int

	groups radix[name, *Group]
	// holders names the groups in which an ID is pending. Copies share its
	// slices, so they are only ever appended to.
	holders radix[ID, []string]
	census  census
}

// Len counts the entries.
func (s *Stream) Len() int { return s.nodes.root.weight }

// FirstID is the ID of the first entry, or zero if there is none.
func (s *Stream) FirstID() ID { return s.first }

// CopyTo makes c an independent copy.
func (s *Stream) CopyTo(c *Stream) {
	*c = *s
	c.nodes = s.nodes.clone((*Node).clone)
	c.tail, _ = c.nodes.nearest(nil, MaxID(), true)
	c.groups = s.groups.clone(func(g *Group) *Group { return g.clone(c) })
	c.holders = s.holders.clone(slices.Clip)
}

// Append adds an entry, whose ID must come after LastID.
func (s *Stream) Append(m *meter.Meter, e Entry, limits Limits) {
	// LastID can be set back, to before a node that has only tombstones.
	for s.tail != nil && !s.tail.base.Less(e.ID) {
		s.dropNode(m, s.tail)
	}
	size := e.Size()
	if s.tail == nil || limits.full(s.tail, size) {
		s.addNode(m, newNode(e.ID, e.Fields))
	}
	n := s.tail
	s.nodeBytes -= n.pack.Size()
	n.append(e.ID, e.Fields)
	s.nodeBytes += n.pack.Size()
	s.recount(n, n.live+1, n.dead)
	if s.Len() == 1 {
		s.first = e.ID
	}
	s.LastID = e.ID
	s.Added++
	m.Add(meter.Write, len(e.Fields)/2)
	m.AddBytes(size)
	s.note(m, OnEntry, meter.Insert, n, 1, e.ID)
}

func (l Limits) full(n *Node, adding int) bool {
	if l.Bytes <= 0 || l.Bytes > listpack.MaxBytes {
		l.Bytes = listpack.MaxBytes
	}
	return int64(n.pack.Size()+adding) >= l.Bytes || l.Entries > 0 && int64(n.live+n.dead) >= l.Entries
}

func (s *Stream) addNode(m *meter.Meter, n *Node) {
	if s.tail != nil {
		s.tail.pack = s.tail.pack.Clone() // gives back the room to grow
	}
	s.nodes.insert(m, n.base, n)
	s.nodes.weigh(n.base, n.live)
	s.nodeBytes += n.pack.Size()
	s.tail = n
	m.Add(meter.Link, 1)
	s.note(m, OnNode, meter.Insert, n, n.live, n.base)
}

func (s *Stream) dropNode(m *meter.Meter, n *Node) {
	m.Add(meter.Free, 1)
	s.note(m, OnNode, meter.Remove, n, n.live, n.base)
	s.nodes.weigh(n.base, -n.live)
	s.nodes.remove(nil, n.base)
	s.nodeBytes -= n.pack.Size()
	if n == s.tail {
		s.tail, _ = s.nodes.nearest(nil, MaxID(), true)
	}
}

func (s *Stream) recount(n *Node, live, dead int) {
	s.nodes.weigh(n.base, live-n.live)
	s.nodeBytes -= n.pack.Size()
	n.recount(live, dead)
	s.nodeBytes += n.pack.Size()
}

func (s *Stream) refreshFirst() {
	s.first = ID{}
	if s.Len() > 0 {
		n, _ := s.nodeAt(0)
		for at := range n.slots(nil, false) {
			if !at.dead() {
				s.first = at.id
				return
			}
		}
	}
}

// Range yields the entries from low to high inclusive, or from high to low.
// The caller may change groups meanwhile, but not entries.
func (s *Stream) Range(m *meter.Meter, low, high ID, backward bool) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if high.Less(low) {
			return
		}
		from, to, down := low, high, m
		if backward {
			from, to = high, low
		} else if n, ok := s.nodes.nearest(m, low, true); ok {
			from, down = n.base, nil
		}
		for base, n := range s.nodes.walk(down, from, backward) {
			if !backward && to.Less(base) || !s.scan(m, *n, low, high, backward, yield) {
				return
			}
		}
	}
}

// scan is Range within one node. It reports whether the range may go on.
func (s *Stream) scan(m *meter.Meter, n *Node, low, high ID, backward bool, yield func(Entry) bool) bool {
	s.visit(m, n)
	more, passed, read, first := true, 0, 0, ID{}
	for at := range n.slots(m, backward) {
		below, above := at.id.Less(low), high.Less(at.id)
		if at.dead() || below && !backward || above && backward {
			passed++
			continue
		}
		if more = !below && !above; more {
			if read++; read == 1 {
				first = at.id
			}
			more = yield(n.entry(m, at))
		}
		if !more {
			break
		}
	}
	s.noteRun(m, meter.Pass, n, passed, n.base)
	s.noteRun(m, meter.Collect, n, read, first)
	return more
}

// find goes to a live entry.
func (s *Stream) find(m *meter.Meter, id ID) (n *Node, at slot, found bool) {
	n, ok := s.nodes.nearest(m, id, true)
	if !ok {
		return nil, at, false
	}
	s.visit(m, n)
	passed := 0
	for at = range n.slots(m, false) {
		if !at.dead() && !at.id.Less(id) {
			found = at.id == id
			break
		}
		passed++
	}
	s.noteRun(m, meter.Pass, n, passed, n.base)
	s.note(m, OnEntry, outcome(found), n, 1, id)
	return n, at, found
}

func outcome(found bool) meter.Op {
	if found {
		return meter.Found
	}
	return meter.Missed
}

// Has reports whether there is an entry with this ID.
func (s *Stream) Has(m *meter.Meter, id ID) bool {
	_, _, found := s.find(m, id)
	return found
}

// Get returns the entry with this ID.
func (s *Stream) Get(m *meter.Meter, id ID) (Entry, bool) {
	n, at, found := s.find(m, id)
	if !found {
		return Entry{ID: id}, false
	}
	return n.entry(m, at), true
}

// Delete removes an entry. It stays in any pending list that has it.
func (s *Stream) Delete(m *meter.Meter, id ID) bool {
	n, at, found := s.find(m, id)
	if !found {
		return false
	}
	if n.live == 1 {
		s.dropNode(m, n)
	} else {
		n.bury(at)
		s.recount(n, n.live-1, n.dead+1)
		m.Add(meter.Write, 1)
		s.note(m, OnEntry, meter.Remove, n, 1, id)
	}
	if s.MaxDeleted.Less(id) {
		s.MaxDeleted = id
	}
	if id == s.first {
		s.refreshFirst()
	}
	return true
}

func (s *Stream) visit(m *meter.Meter, n *Node) {
	m.Add(meter.Link, 1)
	s.note(m, OnNode, meter.Visit, n, n.live, n.base)
}

func (s *Stream) noteRun(m *meter.Meter, op meter.Op, n *Node, count int, id ID) {
	if count > 0 {
		s.note(m, OnEntry, op, n, count, id)
	}
}

func (s *Stream) note(m *meter.Meter, level int, op meter.Op, n *Node, count int, id ID) {
	if m.Tracing() {
		at, _ := s.nodes.rank(n.base)
		m.Move(meter.Move{Structure: meter.Stream, Op: op, Level: level, At: at, Count: count, Text: id.String()})
	}
}
