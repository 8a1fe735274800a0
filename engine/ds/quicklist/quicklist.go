// Package quicklist keeps a long list as a chain of listpacks.
//
// One listpack is compact but slow to edit once it is long, and one node for
// each element is quick to edit but mostly pointers. A chain of bounded
// listpacks has the good half of both: work at either end touches one node, and
// a walk to the middle skips whole nodes by their counts.
//
//	head                                  tail
//	[a b c d] ⇄ [e f g h] ⇄ [i j k l] ⇄ [m n]
//
// The hard case is an insert into a full node. The entry goes to a neighbour if
// it borders on one with room. Otherwise the node splits there, and the nodes
// around it merge where they can, so that repeated splits leave no crumbs. An
// element too large for any node gets a plain node to itself. These choices
// fall as they do in Redis, because the number of nodes decides the encoding.
//
// A list starts bare: one listpack with no limit and no chain around it. The
// nodes of a chain lie in order in an array, so that a picture can start at any
// of them, but every operation goes from node to node and counts each link.
// Nodes are never compressed.
//
// Moves, where At is a node's number from the head. A bare list logs none. The
// listpack moves that follow a Visit or an Insert happened in that node.
//
//	Pass    skipped Count nodes, from node At towards node To
//	Visit   entered node At, whose Count entries start at list index To
//	Insert  linked in a new node At
//	Remove  unlinked node At with its Count entries
//	Resize  split node At after its first Count entries
//	Migrate merged the Count entries of node At into node To
package quicklist

import (
	"iter"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Quicklist is made by Bare. Copy one only with Clone. No node is empty.
type Quicklist struct {
	slots   []Node // the nodes, after front unused slots
	front   int
	count   int
	fill    Fill
	chained bool
	bytes   int64 // the sum of the nodes' sizes, kept while chained
}

// Node is one link of the chain, to read.
type Node struct {
	Entries listpack.Listpack
	Plain   bool // holds one large element, which Redis stores without a listpack
}

// Size is the node's content in bytes.
func (n *Node) Size() int {
	if n.Plain {
		return n.Entries.Get(n.Entries.First()).Len()
	}
	return n.Entries.Size()
}

// Pos is the place of an element. Any edit spoils it.
type Pos struct {
	Node  int
	Start int // the list index of the node's first entry
	In    listpack.Pos
}

// Index is the element's index in the list.
func (p Pos) Index() int { return p.Start + p.In.Index }

// End is one end of the list.
type End bool

// The ends.
const (
	Head End = false
	Tail End = true
)

// Bare returns a list that is these entries and stays one listpack until Chain.
func Bare(entries listpack.Listpack) Quicklist {
	if entries.Len() == 0 {
		return Quicklist{}
	}
	return Quicklist{slots: []Node{{Entries: entries}}, count: entries.Len()}
}

// Chain limits the nodes of a bare list from now on.
func (q *Quicklist) Chain(fill Fill) {
	const mostEntries = 1<<15 - 1 // what Redis's 16-bit field can say
	q.fill, q.chained, q.bytes = min(fill, mostEntries), true, 0
	for i := range q.Nodes() {
		q.account(i, +1)
	}
}

// Unchain makes a list of one packed node bare again.
func (q *Quicklist) Unchain() { q.chained = false }

// Chained reports whether the list is a chain, as opposed to bare.
func (q *Quicklist) Chained() bool { return q.chained }

// Fill is the limit that Chain set.
func (q *Quicklist) Fill() Fill { return q.fill }

// Bytes is the total Size of a chain's nodes.
func (q *Quicklist) Bytes() int64 { return q.bytes }

// Len counts the elements.
func (q *Quicklist) Len() int { return q.count }

// Nodes counts the nodes.
func (q *Quicklist) Nodes() int { return len(q.slots) - q.front }

// Node is the i-th node from the head, to read until the next edit.
func (q *Quicklist) Node(i int) *Node { return &q.slots[q.front+i] }

// Clone returns an independent copy. Nodes that pushes have filled are shared
// until one side edits them.
func (q *Quicklist) Clone() Quicklist {
	c := *q
	c.slots, c.front = make([]Node, q.Nodes()), 0
	for i := range c.slots {
		c.slots[i] = Node{q.Node(i).Entries.Clone(), q.Node(i).Plain}
	}
	return c
}

// Get reads the element at p.
func (q *Quicklist) Get(p Pos) listpack.Entry { return q.Node(p.Node).Entries.Get(p.In) }

// Seek walks from the nearer end to an index, which must be in the list.
func (q *Quicklist) Seek(m *meter.Meter, index int) Pos {
	p := q.edge(Head)
	from := End(index > (q.count-1)/2)
	if from == Tail {
		p = q.edge(Tail)
	}
	origin := p.Node
	for index < p.Start || index >= p.Start+q.Node(p.Node).Entries.Len() {
		p = q.neighbour(m, p, from)
	}
	if p.Node != origin {
		q.note(m, meter.Pass, origin, p.Node, max(p.Node-origin, origin-p.Node))
	}
	p.In = q.visit(m, p).Seek(m, index-p.Start)
	return p
}

// Edge is the place of the element at one end of a list that is not empty.
func (q *Quicklist) Edge(m *meter.Meter, end End) Pos {
	p := q.edge(end)
	p.In = outermost(q.visit(m, p), end)
	return p
}

// Walk yields the elements from p on, moving away from the given end.
func (q *Quicklist) Walk(m *meter.Meter, p Pos, from End) iter.Seq2[Pos, listpack.Entry] {
	return func(yield func(Pos, listpack.Entry) bool) {
		p, more := p, true
		each := func(in listpack.Pos, e listpack.Entry) bool {
			more = yield(Pos{p.Node, p.Start, in}, e)
			return more
		}
		for {
			if entries := &q.Node(p.Node).Entries; from == Head {
				entries.Forward(m, p.In)(each)
			} else {
				entries.Backward(m, p.In)(each)
			}
			if !more || p.Node == q.edge(!from).Node {
				return
			}
			p = q.neighbour(m, p, from)
			p.In = outermost(q.visit(m, p), from)
		}
	}
}

// Matches yields the place of each element equal to want, among the first
// limit from one end.
func (q *Quicklist) Matches(m *meter.Meter, want listpack.Entry, from End, limit int) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		if q.count == 0 {
			return
		}
		p, left := q.Edge(m, from), min(limit, q.count)
		for {
			entries := &q.Node(p.Node).Entries
			in, compared, found := entries.Search(m, p.In, want, from == Tail, left)
			left -= compared
			if p.In = in; found && !yield(p) || left == 0 {
				return
			}
			if found {
				p.In = step(entries, in, from)
			}
			if !entries.Valid(p.In) {
				p = q.neighbour(m, p, from)
				p.In = outermost(q.visit(m, p), from)
			}
		}
	}
}

// edge is the node at one end, with no place in it yet.
func (q *Quicklist) edge(end End) Pos {
	if end == Head {
		return Pos{}
	}
	last := q.Nodes() - 1
	return Pos{Node: last, Start: q.count - q.Node(last).Entries.Len()}
}

// neighbour follows the link that leads away from the given end.
func (q *Quicklist) neighbour(m *meter.Meter, p Pos, from End) Pos {
	m.Add(meter.Link, 1)
	if from == Head {
		return Pos{Node: p.Node + 1, Start: p.Start + q.Node(p.Node).Entries.Len()}
	}
	return Pos{Node: p.Node - 1, Start: p.Start - q.Node(p.Node-1).Entries.Len()}
}

func (q *Quicklist) visit(m *meter.Meter, p Pos) *listpack.Listpack {
	entries := &q.Node(p.Node).Entries
	q.note(m, meter.Visit, p.Node, p.Start, entries.Len())
	return entries
}

func outermost(entries *listpack.Listpack, end End) listpack.Pos {
	if end == Head {
		return entries.First()
	}
	return entries.Last()
}

func step(entries *listpack.Listpack, in listpack.Pos, from End) listpack.Pos {
	if from == Head {
		return entries.Next(nil, in)
	}
	return entries.Prev(nil, in)
}

func (q *Quicklist) note(m *meter.Meter, op meter.Op, at, to, count int) {
	if m.Tracing() && q.Chained() {
		m.Move(meter.Move{Structure: meter.Quicklist, Op: op, At: at, To: to, Count: count})
	}
}
