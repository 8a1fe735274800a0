package stream

import "kvtutor/engine/meter"

// Policy says what removing an entry means for the groups that still need it.
type Policy uint8

// The policies.
const (
	KeepRefs   Policy = iota // it stays in pending lists
	DeleteRefs               // it leaves them too
	OnlyAcked                // it is not removed until every group has read and acknowledged it
)

// Trim says which of the oldest entries to remove.
type Trim struct {
	ByID   bool // those before MinID, rather than all but MaxLen
	MinID  ID
	MaxLen int64
	// WholeNodes stops at the first node that would have to be cut. The policies
	// other than KeepRefs go through every entry anyway, and ignore it.
	WholeNodes bool
	// Limit stops at the first node that could take the count past it. Zero is none.
	Limit  int64
	Policy Policy
	// Report, if set, is told of removed entries until it returns false.
	Report func(Entry) bool
}

// Trim removes entries from the front and says how many.
func (s *Stream) Trim(m *meter.Meter, t Trim) int {
	before := s.Len()
	for n, more := s.nodes.nearest(m, ID{}, false); more; n, more = s.nodeAfter(n) {
		if !t.ByID && int64(s.Len()) <= t.MaxLen || t.Limit > 0 && int64(before-s.Len()+n.live) > t.Limit {
			break
		}
		s.visit(m, n)
		whole := int64(s.Len()-n.live) >= t.MaxLen
		if t.ByID {
			whole = n.Last().Less(t.MinID)
		}
		switch {
		case whole && t.Policy == KeepRefs:
			t.reportAll(n)
			s.dropNode(m, n)
		case t.Policy != KeepRefs || !t.WholeNodes:
			s.cut(m, n, &t, whole)
		}
		if !whole {
			break
		}
	}
	if s.Len() < before {
		s.refreshFirst()
	}
	return before - s.Len()
}

func (s *Stream) nodeAfter(n *Node) (*Node, bool) {
	next, ok := n.base.Next()
	if !ok {
		return nil, false
	}
	return s.nodes.nearest(nil, next, false)
}

// cut trims a node one entry at a time.
func (s *Stream) cut(m *meter.Meter, n *Node, t *Trim, whole bool) {
	buried, first, quiet := 0, ID{}, m.Untraced()
	for at := range n.slots(m, false) {
		if t.ByID && !at.id.Less(t.MinID) || !t.ByID && int64(s.Len()-buried) <= t.MaxLen {
			break
		}
		if at.dead() || !s.LetGo(quiet, at.id, t.Policy) {
			continue
		}
		if buried++; buried == 1 {
			first = at.id
		}
		t.report(n, at)
		n.bury(at)
	}
	m.Add(meter.Write, buried)
	s.noteRun(m, meter.Remove, n, buried, first)
	s.recount(n, n.live-buried, n.dead+buried)
	if whole && n.live == 0 {
		s.dropNode(m, n)
	}
}

func (t *Trim) report(n *Node, at slot) {
	if t.Report != nil && !t.Report(n.entry(nil, at)) {
		t.Report = nil
	}
}

func (t *Trim) reportAll(n *Node) {
	for at := range n.slots(nil, false) {
		if t.Report == nil {
			return
		}
		if !at.dead() {
			t.report(n, at)
		}
	}
}

// LetGo applies a policy to an ID, and reports whether its entry may be removed.
func (s *Stream) LetGo(m *meter.Meter, id ID, policy Policy) bool {
	switch {
	case s.groups.len == 0:
	case policy == OnlyAcked:
		return !s.slowest(m).Less(id) && s.holders.find(m.Untraced(), id) == nil
	case policy == DeleteRefs:
		if groups := s.holders.find(m.Untraced(), id); groups != nil {
			for _, g := range *groups {
				s.Group(m, g).Ack(m, id)
			}
		}
	}
	return true
}

// slowest is the position of the group that is furthest behind.
func (s *Stream) slowest(m *meter.Meter) ID {
	if !s.census.knowsSlowest {
		s.census.slowest, s.census.knowsSlowest = MaxID(), true
		for g := range s.Groups(0) {
			if g.lastID.Less(s.census.slowest) {
				s.census.slowest = g.lastID
			}
		}
		m.Add(meter.Walk, s.groups.len)
	}
	return s.census.slowest
}
