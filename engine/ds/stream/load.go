package stream

import (
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// LoadNode appends a node that came from outside, and reports whether it is
// sound and in order. LastID follows the entries; the rest of History does not.
func (s *Stream) LoadNode(m *meter.Meter, base ID, pack listpack.Listpack) bool {
	n := &Node{base: base, pack: pack}
	if !n.readHeader() || !n.wellFormed() || s.tail != nil && (!s.tail.base.Less(base) || !s.LastID.Less(base)) {
		return false
	}
	last, live := s.LastID, 0
	for at := range n.slots(m, false) {
		if at.dead() {
			continue
		}
		if !last.Less(at.id) || at.id.Less(base) {
			return false
		}
		last = at.id
		live++
	}
	if live != n.live || n.Last().Less(last) {
		return false
	}
	s.addNode(m, n)
	s.LastID = last
	if s.first.IsZero() {
		s.refreshFirst()
	}
	return true
}

// readCount reads an integer that cannot be more than the listpack has elements.
func (n *Node) readCount(p listpack.Pos) (int, listpack.Pos, bool) {
	if !n.pack.Valid(p) {
		return 0, p, false
	}
	e, next := n.pack.Read(nil, p)
	count, ok := e.Int()
	return int(count), next, ok && count >= 0 && count <= int64(n.pack.Len())
}

func (n *Node) readHeader() (ok bool) {
	p := n.pack.First()
	for _, count := range []*int{&n.live, &n.dead, &n.names} {
		if *count, p, ok = n.readCount(p); !ok {
			return false
		}
	}
	return n.names > 0 && n.live+n.dead > 0 && headerCounts+n.names < n.pack.Len()
}

// wellFormed checks the framing that slots relies on, in both directions.
func (n *Node) wellFormed() bool {
	p := n.pack.Skip(nil, n.firstName(), n.names+1)
	for range n.live + n.dead {
		if n.pack.Len()-p.Index <= entryLead {
			return false
		}
		span := entryLead + n.names
		if flags, _ := n.readInt(p); flags < 0 || flags > flagDead|flagSameNames {
			return false
		} else if flags&flagSameNames == 0 {
			pairs, _, ok := n.readCount(n.pack.Skip(nil, p, entryLead))
			if !ok || pairs == 0 {
				return false
			}
			span = entryLead + 1 + 2*pairs
		}
		if n.pack.Len()-p.Index <= span {
			return false
		}
		stated, next, ok := n.readCount(n.pack.Skip(nil, p, span))
		if !ok || stated != span {
			return false
		}
		p = next
	}
	return p == n.pack.End()
}
