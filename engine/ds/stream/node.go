package stream

import (
	"iter"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Node is a run of entries in one listpack, laid out as in Redis:
//
//	header  live, dead, N, the N field names of the first entry, 0
//	entry   flags, ms - base, seq - base, the N values, span
//	or      flags, ms - base, seq - base, M, M names and values, span
//
// The span counts the entry's other elements, so that it can be read backwards.
type Node struct {
	base       ID
	pack       listpack.Listpack
	live, dead int
	names      int
}

const (
	flagDead      = 1
	flagSameNames = 2

	headerCounts = 3 // live, dead and N
	entryLead    = 3 // flags and the two halves of the ID
)

// slot is the place of one entry, live or dead.
type slot struct {
	id         ID
	flags      int64
	at         listpack.Pos // its flags
	body, next listpack.Pos
	elements   int // how many lie between body and the span
}

func (s *slot) dead() bool { return s.flags&flagDead != 0 }

func newNode(base ID, fields []string) *Node {
	n := &Node{base: base, pack: listpack.New(), names: len(fields) / 2}
	header := []listpack.Entry{listpack.Int(0), listpack.Int(0), listpack.Int(int64(n.names))}
	for i := 0; i < len(fields); i += 2 {
		header = append(header, listpack.Text(fields[i]))
	}
	n.pack.Append(nil, append(header, listpack.Int(0))...)
	return n
}

func (n *Node) clone() *Node {
	c := *n
	c.pack = n.pack.Clone()
	return &c
}

func (n *Node) firstName() listpack.Pos { return n.pack.Skip(nil, n.pack.First(), headerCounts) }

func (n *Node) hasNames(fields []string) bool {
	if len(fields) != 2*n.names {
		return false
	}
	var name listpack.Entry
	for i, p := 0, n.firstName(); i < len(fields); i += 2 {
		if name, p = n.pack.Read(nil, p); !name.Equal(listpack.Text(fields[i])) {
			return false
		}
	}
	return true
}

// append writes an entry at the end. The caller then calls recount.
func (n *Node) append(id ID, fields []string) {
	var buf [16]listpack.Entry
	row := append(buf[:0], listpack.Int(0), listpack.Int(int64(id.Ms-n.base.Ms)), listpack.Int(int64(id.Seq-n.base.Seq)))
	if n.hasNames(fields) {
		row[0] = listpack.Int(flagSameNames)
		for i := 1; i < len(fields); i += 2 {
			row = append(row, listpack.Text(fields[i]))
		}
	} else {
		row = append(row, listpack.Int(int64(len(fields)/2)))
		for _, f := range fields {
			row = append(row, listpack.Text(f))
		}
	}
	n.pack.Append(nil, append(row, listpack.Int(int64(len(row))))...)
}

// bury makes an entry a tombstone. No byte moves until the caller calls recount.
func (n *Node) bury(s slot) { n.pack.Replace(nil, s.at, listpack.Int(s.flags|flagDead)) }

func (n *Node) recount(live, dead int) {
	n.live, n.dead = live, dead
	n.pack.Splice(nil, n.pack.First(), 2, listpack.Int(int64(live)), listpack.Int(int64(dead)))
}

func (n *Node) readInt(p listpack.Pos) (int64, listpack.Pos) {
	e, next := n.pack.Read(nil, p)
	v, _ := e.Int()
	return v, next
}

func (n *Node) slotAt(p listpack.Pos) slot {
	s := slot{at: p, elements: n.names}
	var ms, seq int64
	s.flags, p = n.readInt(p)
	ms, p = n.readInt(p)
	seq, p = n.readInt(p)
	if s.flags&flagSameNames == 0 {
		var pairs int64
		pairs, p = n.readInt(p)
		s.elements = 2 * int(pairs)
	}
	s.id = ID{n.base.Ms + uint64(ms), n.base.Seq + uint64(seq)}
	s.body, s.next = p, n.pack.Skip(nil, p, s.elements+1)
	return s
}

// slotBefore reads the entry that ends at p.
func (n *Node) slotBefore(p listpack.Pos) slot {
	p = n.pack.Prev(nil, p)
	span, _ := n.readInt(p)
	return n.slotAt(n.pack.Skip(nil, p, -int(span)))
}

// slots yields every entry, tombstones too, for a step each.
func (n *Node) slots(m *meter.Meter, backward bool) iter.Seq[slot] {
	return func(yield func(slot) bool) {
		s := slot{at: n.pack.End()}
		if !backward {
			s.next = n.pack.Skip(nil, n.firstName(), n.names+1)
		}
		for range n.live + n.dead {
			if backward {
				s = n.slotBefore(s.at)
			} else {
				s = n.slotAt(s.next)
			}
			m.Add(meter.Walk, 1)
			if !yield(s) {
				return
			}
		}
	}
}

// entry copies an entry out.
func (n *Node) entry(m *meter.Meter, s slot) Entry {
	m.AddBytes(s.next.Offset - s.at.Offset)
	if s.flags&flagSameNames == 0 {
		fields := make([]string, s.elements)
		n.readInto(fields, s.body, 1)
		return Entry{s.id, fields}
	}
	fields := make([]string, 2*n.names)
	n.readInto(fields, n.firstName(), 2)
	n.readInto(fields[1:], s.body, 2)
	return Entry{s.id, fields}
}

func (n *Node) readInto(texts []string, p listpack.Pos, stride int) {
	var e listpack.Entry
	for i := 0; i < len(texts); i += stride {
		e, p = n.pack.Read(nil, p)
		texts[i] = e.String()
	}
}

// Base is the node's key in the index: the ID of the first entry it ever held.
func (n *Node) Base() ID { return n.base }

// Last is the ID of the last entry written to the node, even if it is now dead.
func (n *Node) Last() ID { return n.slotBefore(n.pack.End()).id }

// Live counts the entries.
func (n *Node) Live() int { return n.live }

// Dead counts the tombstones.
func (n *Node) Dead() int { return n.dead }

// Bytes is the node's listpack, to read until the next edit.
func (n *Node) Bytes() []byte { return n.pack.Bytes() }

// Names are the field names that the node's entries may share.
func (n *Node) Names() []string {
	names := make([]string, n.names)
	n.readInto(names, n.firstName(), 1)
	return names
}

// Cell is an entry as it lies in its node.
type Cell struct {
	Entry
	Dead        bool // a tombstone, which keeps its bytes
	SharesNames bool // it stores values only
	Size        int  // in bytes
}

// Cells yields the node's entries and tombstones in order.
func (n *Node) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for s := range n.slots(nil, false) {
			if !yield(Cell{n.entry(nil, s), s.dead(), s.flags&flagSameNames != 0, s.next.Offset - s.at.Offset}) {
				return
			}
		}
	}
}
