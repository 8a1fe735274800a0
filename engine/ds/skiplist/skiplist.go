// Package skiplist keeps members in order of score, ties in byte order, and
// finds any of them by score, by member or by rank in O(log N) expected steps.
//
// Every node is on a sorted linked list, level 0. One node in four is also on
// level 1, one in sixteen on level 2, and so on, by the luck of a draw. A search
// starts on the top level and drops one whenever the next node is too far. Each
// link carries its span, the number of places it advances, so the spans
// followed add up to a position:
//
//	2  head ━━━━━━━━━━3━━━━━━━━▶ cy ─────────────────────▶ nil
//	1  head ─1─▶ amy ─────2────▶ cy ─────2─────▶ eve ────▶ nil
//	0  head ─1─▶ amy ─1▶ bo ─1─▶ cy ━1━▶ dan ─1▶ eve ────▶ nil
//
// dan is 3 + 1 = 4th, which is rank 3.
//
// The hard case is keeping spans right. A new node splits the links that it is
// tall enough to interrupt, and lengthens by one every link that passes over
// it, so a write first records where the search left each level. A link to nil
// spans the nodes that remain, which spares the end of the list a special case.
//
// The list cannot find a member without its score, and does not notice a member
// that is inserted twice: a sorted set keeps a hash table beside it for that.
// Scores must not be NaN. Nodes are addressed by 32 bits, enough for a billion.
//
// Moves name nodes by rank, with -1 for the head, and count levels from 0:
//
//	Visit    followed the link of span Count on Level, from At to To, which is Text
//	Probe    looked along that link, and To is too far
//	Descend  at At, dropped to Level
//	Found    Text is at At
//	Missed   the search ended at At with nothing to find
//	Insert   linked Text in at At, on levels 0 to Level
//	Remove   unlinked Count nodes from At on; the first is Text, on levels 0 to Level
//	Update   changed the score of Text, which stays at At
//	Collect  read Count nodes from At to To; the first is Text
package skiplist

import (
	"math"
	"slices"
)

// MaxHeight is the most levels that a node can be on.
const MaxHeight = 32

// Node is a place in a list, good until the list next changes.
type Node uint32

// Head stands before the first member and is on every level. No link leads to
// it, so the same number serves as None, the end of a level.
const (
	Head Node = 0
	None Node = 0
)

// A node is a run of words: its score; its height and the node before it; then
// one link for each level. A search thus reads one cache line a node.
const (
	headerWords = 2
	leastWords  = headerWords + 1
	headWords   = headerWords + MaxHeight
)

// List is a skiplist. On each level the spans add up to Len.
type List struct {
	words []uint64
	// members is indexed by node/leastWords, which no two nodes share. It is
	// apart from words so that the garbage collector need not scan those.
	members []string
	free    [MaxHeight]Node // chains of vacant nodes, by height
	vacant  int             // words in those chains
	tail    Node
	length  int
	levels  int
}

// New returns an empty list.
func New() *List { return sized(0) }

func sized(nodes int) *List {
	// The mean height is 4/3; the rest is room for an unlucky draw.
	words := headWords + nodes*leastWords + nodes*3/8
	l := &List{words: make([]uint64, 0, words), members: make([]string, 0, words/leastWords+1), levels: 1}
	l.allocate("", 0, MaxHeight)
	return l
}

// Clone returns an independent list with the same layout.
func (l *List) Clone() *List {
	c := *l
	c.words, c.members = slices.Clone(l.words), slices.Clone(l.members)
	return &c
}

// Len is the number of members.
func (l *List) Len() int { return l.length }

// Levels is the height of the tallest node, and at least 1.
func (l *List) Levels() int { return l.levels }

// First is the lowest node, or None.
func (l *List) First() Node { return l.Next(Head, 0) }

// Last is the highest node, or None.
func (l *List) Last() Node { return l.tail }

// Member is the member that n holds.
func (l *List) Member(n Node) string { return l.members[n/leastWords] }

// Score is the score that n holds.
func (l *List) Score(n Node) float64 { return math.Float64frombits(l.words[n]) }

// Height is the number of levels that n is on.
func (l *List) Height(n Node) int { return int(l.words[n+1] >> 32) }

// Prev is the node before n, or None.
func (l *List) Prev(n Node) Node { return Node(l.words[n+1]) }

// Next is the node after n on a level below n's height, or None.
func (l *List) Next(n Node, level int) Node { return Node(*l.link(n, level)) }

// Span is how many places the link from n advances on a level below its height.
func (l *List) Span(n Node, level int) int { return int(*l.link(n, level) >> 32) }

func (l *List) link(n Node, level int) *uint64 { return &l.words[int(n)+headerWords+level] }

func (l *List) setLink(n Node, level int, next Node, span int) { *l.link(n, level) = pack(span, next) }

func (l *List) setScore(n Node, score float64) { l.words[n] = math.Float64bits(score) }

// setPrev makes prev the node before n, or the last node if n is None.
func (l *List) setPrev(n, prev Node) {
	if n == None {
		l.tail = prev
		return
	}
	l.words[n+1] = pack(l.Height(n), prev)
}

func pack(high int, low Node) uint64 { return uint64(high)<<32 | uint64(low) }

// allocate returns a node that is not linked in yet.
func (l *List) allocate(member string, score float64, height int) Node {
	n := l.free[height-1]
	if n != None {
		l.free[height-1] = l.Next(n, 0)
		l.vacant -= headerWords + height
	} else {
		n = Node(len(l.words))
		l.words = extend(l.words, len(l.words)+headerWords+height)
		l.members = extend(l.members, int(n/leastWords)+1)
	}
	l.setScore(n, score)
	l.words[n+1] = pack(height, None)
	l.members[n/leastWords] = member
	return n
}

// extend doubles where append would add a quarter and copy five times as much.
func extend[T any](slab []T, length int) []T {
	if length > cap(slab) {
		slab = slices.Grow(slab, length)
	}
	return slab[:length]
}

func (l *List) release(n Node) {
	height := l.Height(n)
	l.members[n/leastWords] = ""
	l.setLink(n, 0, l.free[height-1], 0)
	l.free[height-1] = n
	l.vacant += headerWords + height
}

// compact gives memory back once three quarters of it is vacant. Heights are
// kept, so nothing that a caller can see changes.
func (l *List) compact() {
	if l.vacant < 1024 || l.vacant < len(l.words)/4*3 {
		return
	}
	b := NewBuilder(l.length)
	for n := l.First(); n != None; n = l.Next(n, 0) {
		b.add(l.Member(n), l.Score(n), l.Height(n))
	}
	*l = *b.List()
}
