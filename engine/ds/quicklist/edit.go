package quicklist

import (
	"slices"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Redis allows this much for an entry's own bytes when it asks whether one fits.
const entryOverhead = 8

// Push adds elements at one end, one after another.
func (q *Quicklist) Push(m *meter.Meter, end End, elements ...string) {
	if !q.Chained() && len(elements) > 0 {
		q.makeRoom(elements)
		if end == Tail && !m.Tracing() {
			q.Node(0).Entries.AppendEach(m, elements)
			q.count += len(elements)
			return
		}
	}
	for i, element := range elements {
		p := Pos{Node: -1}
		if q.Nodes() > 0 {
			p = q.edge(end)
		}
		if q.accepts(p.Node, element) {
			if i == 0 {
				q.visit(m, p)
			}
			q.addAtEdge(m, p.Node, end, element)
			continue
		}
		if p.Node >= 0 { // full, so trim its spare room and let clones share it
			full := &q.Node(p.Node).Entries
			*full = full.Snapshot()
		}
		if end == Head {
			q.addNode(m, 0, element)
		} else {
			q.addNode(m, q.Nodes(), element)
		}
	}
}

// makeRoom lets a bare list take a run of short elements in one allocation.
func (q *Quicklist) makeRoom(elements []string) {
	if q.Nodes() == 0 {
		q.slots, q.front = []Node{{Entries: listpack.New()}}, 0
	}
	size := 0
	for _, element := range elements {
		size += len(element) + 2
	}
	q.Node(0).Entries.Grow(size)
}

// Insert adds an element beside the one at p, on the given side of it.
func (q *Quicklist) Insert(m *meter.Meter, p Pos, side End, element string) {
	entries := &q.Node(p.Node).Entries
	gap, beyond, slot := p.In, p.Node-1, p.Node
	if side == Tail {
		gap, beyond, slot = entries.Next(nil, gap), p.Node+1, p.Node+1
	}
	borders := p.In == outermost(entries, side)
	switch {
	case q.accepts(p.Node, element):
		q.splice(m, p.Node, gap, 0, listpack.Text(element))
	case borders && q.accepts(beyond, element):
		q.visit(m, q.neighbour(m, p, !side))
		q.addAtEdge(m, beyond, !side, element)
	case borders:
		q.addNode(m, slot, element)
	case q.large(element):
		q.split(m, p.Node, gap)
		q.addNode(m, p.Node+1, element)
	case side == Tail: // the half that p is not in takes the element
		q.split(m, p.Node, gap)
		q.visit(m, q.neighbour(m, p, Head))
		q.addAtEdge(m, p.Node+1, Head, element)
		q.mergeAround(m, p.Node)
	default:
		q.split(m, p.Node, gap)
		q.visit(m, p)
		q.addAtEdge(m, p.Node, Tail, element)
		q.mergeAround(m, p.Node+1)
	}
}

// Replace overwrites the element at p. A packed node takes any element that is
// not large, even if that leaves it over the limit.
func (q *Quicklist) Replace(m *meter.Meter, p Pos, element string) {
	node := q.Node(p.Node)
	switch {
	case node.Plain == q.large(element):
		q.splice(m, p.Node, p.In, 1, listpack.Text(element))
	case node.Plain:
		q.Insert(m, p, Tail, element)
		q.dropNodes(m, p.Node, 1)
	default:
		if next := node.Entries.Next(nil, p.In); node.Entries.Valid(next) {
			q.split(m, p.Node, next)
		}
		q.addNode(m, p.Node+1, element)
		q.visit(m, p)
		if !q.deleteIn(m, p.Node, p.In, 1) {
			q.mergeAround(m, p.Node+1)
		}
	}
}

// Delete removes n elements from p towards the tail. They must exist.
func (q *Quicklist) Delete(m *meter.Meter, p Pos, n int) {
	if held := q.Node(p.Node).Entries.Len(); p.In.Index > 0 || n < held {
		part := min(n, held-p.In.Index)
		q.deleteIn(m, p.Node, p.In, part)
		n, p = n-part, Pos{Node: p.Node + 1, Start: p.Index()}
	}
	whole := 0
	for ; n > 0 && n >= q.Node(p.Node+whole).Entries.Len(); whole++ {
		n -= q.Node(p.Node + whole).Entries.Len()
	}
	if whole > 0 {
		q.deleteNodes(m, p.Node, whole)
	}
	if n > 0 {
		q.deleteIn(m, p.Node, q.visit(m, p).First(), n)
	}
}

// Remove deletes up to limit elements equal to want, starting from one end. It
// tells removed the index that each had as it went, and returns how many did.
func (q *Quicklist) Remove(m *meter.Meter, want listpack.Entry, from End, limit int, removed func(index int)) int {
	if q.count == 0 {
		return 0
	}
	before, left := q.count, q.count
	p := q.Edge(m, from)
	for left > 0 && before-q.count < limit {
		entries := &q.Node(p.Node).Entries
		in, compared, found := entries.Search(m, p.In, want, from == Tail, left)
		left -= compared
		p.In = in
		gone := false
		if found {
			removed(p.Index())
			if from == Tail {
				p.In = entries.Prev(nil, in)
			}
			gone = q.deleteIn(m, p.Node, in, 1)
		}
		if left == 0 || !gone && entries.Valid(p.In) {
			continue
		}
		if !gone || from == Tail { // going forwards, the next node has taken its number
			p = q.neighbour(m, p, from)
		}
		p.In = outermost(q.visit(m, p), from)
	}
	return before - q.count
}

// large reports whether an element needs a plain node.
func (q *Quicklist) large(element string) bool {
	return q.Chained() && len(element) > q.fill.MaxBytes()
}

// accepts reports whether there is a node i and it has room for the element.
func (q *Quicklist) accepts(i int, element string) bool {
	if i < 0 || i >= q.Nodes() {
		return false
	}
	n := q.Node(i)
	return !q.Chained() || !n.Plain && q.fill.Holds(n.Entries.Size()+len(element)+entryOverhead, n.Entries.Len()+1)
}

func (q *Quicklist) addAtEdge(m *meter.Meter, i int, end End, element string) {
	entries := &q.Node(i).Entries
	gap := entries.First()
	if end == Tail {
		gap = entries.End()
	}
	q.splice(m, i, gap, 0, listpack.Text(element))
}

// deleteIn removes n entries of node i and reports whether that was all of it.
func (q *Quicklist) deleteIn(m *meter.Meter, i int, in listpack.Pos, n int) bool {
	if n == q.Node(i).Entries.Len() {
		q.deleteNodes(m, i, 1)
		return true
	}
	q.splice(m, i, in, n)
	return false
}

// deleteNodes removes whole nodes. A bare list has none to show, so there the
// listpack logs the loss of its entries.
func (q *Quicklist) deleteNodes(m *meter.Meter, i, n int) {
	if !q.Chained() {
		q.splice(m, 0, q.Node(0).Entries.First(), q.count)
		m = nil
	}
	q.dropNodes(m, i, n)
}

func (q *Quicklist) splice(m *meter.Meter, i int, in listpack.Pos, n int, entries ...listpack.Entry) {
	q.account(i, -1)
	q.Node(i).Entries.Splice(m, in, n, entries...)
	q.account(i, +1)
	q.count += len(entries) - n
}

// account adds node i to the memory total, or takes it out before an edit.
func (q *Quicklist) account(i int, sign int64) {
	if q.Chained() {
		q.bytes += sign * int64(q.Node(i).Size())
	}
}

func (q *Quicklist) addNode(m *meter.Meter, i int, element string) {
	node := Node{Entries: listpack.New(), Plain: q.large(element)}
	q.note(m, meter.Insert, i, i, 1)
	node.Entries.Append(m, listpack.Text(element))
	q.link(m, i, node)
	q.count++
}

// split moves the entries of node i from in on to a new node after it.
func (q *Quicklist) split(m *meter.Meter, i int, in listpack.Pos) {
	q.note(m, meter.Resize, i, i+1, in.Index)
	q.account(i, -1)
	rest := q.Node(i).Entries.Split(m, in)
	q.account(i, +1)
	q.link(m, i+1, Node{Entries: rest})
}

// mergeAround joins what it can of node i and the two nodes on each side:
// first the outer pairs, then each side with the middle.
func (q *Quicklist) mergeAround(m *meter.Meter, i int) {
	if q.merge(m, i-2) {
		i--
	}
	q.merge(m, i+1)
	if q.merge(m, i-1) {
		i--
	}
	q.merge(m, i)
}

// merge joins node i and the next, if both exist and one node can hold them.
func (q *Quicklist) merge(m *meter.Meter, i int) bool {
	if i < 0 || i+1 >= q.Nodes() {
		return false
	}
	m.Add(meter.Link, 1)
	a, b := q.Node(i), q.Node(i+1)
	if a.Plain || b.Plain || !q.fill.Holds(a.Size()+b.Size()-listpack.EmptySize, a.Entries.Len()+b.Entries.Len()) {
		return false
	}
	q.note(m, meter.Migrate, i+1, i, b.Entries.Len())
	q.account(i, -1)
	a.Entries.Join(m, &b.Entries)
	q.account(i, +1)
	q.count += b.Entries.Len()
	q.dropNodes(nil, i+1, 1)
	return true
}

// link makes node the i-th. Spare slots at both ends keep that quick there.
func (q *Quicklist) link(m *meter.Meter, i int, node Node) {
	if n := q.Nodes(); i == 0 && q.front == 0 || i > 0 && len(q.slots) == cap(q.slots) {
		spare := n/2 + 1
		q.slots, q.front = append(make([]Node, spare, n+2*spare), q.slots[q.front:]...), spare
	}
	if i == 0 {
		q.front--
		q.slots[q.front] = node
	} else {
		q.slots = slices.Insert(q.slots, q.front+i, node)
	}
	q.account(i, +1)
	m.Add(meter.Link, 1)
}

// dropNodes unlinks n nodes from the i-th on, with their entries.
func (q *Quicklist) dropNodes(m *meter.Meter, i, n int) {
	for j := i; j < i+n; j++ {
		held := q.Node(j).Entries.Len()
		q.note(m, meter.Remove, i, i, held)
		q.account(j, -1)
		q.count -= held
		m.Add(meter.Free, held)
	}
	m.Add(meter.Link, n)
	at := q.front + i
	if i > q.Nodes()-i-n {
		q.slots = slices.Delete(q.slots, at, at+n)
		return
	}
	copy(q.slots[q.front+n:], q.slots[q.front:at])
	clear(q.slots[q.front : q.front+n])
	q.front += n
}
