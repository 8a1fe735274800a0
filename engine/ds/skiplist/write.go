package skiplist

import (
	"math/bits"
	"math/rand/v2"

	"kvtutor/engine/meter"
)

// drawHeight adds a level for each pair of zero bits: a chance of one in four.
func drawHeight(random *rand.Rand) int {
	return min(bits.TrailingZeros64(random.Uint64())/2+1, MaxHeight)
}

// Insert adds a member that is not in the list, and returns its node and rank.
func (l *List) Insert(m *meter.Meter, random *rand.Rand, member string, score float64) (Node, int) {
	n := l.allocate(member, score, drawHeight(random))
	return n, l.place(m, n)
}

// place links n in where it belongs and returns its rank.
func (l *List) place(m *meter.Meter, n Node) int {
	var p path
	c := AtEntry(l.Member(n), l.Score(n))
	prev, rank := l.descend(m, &c, &p, nil)
	rank++
	height := l.Height(n)
	for ; l.levels < height; l.levels++ {
		p.node[l.levels], p.rank[l.levels] = Head, -1
		l.setLink(Head, l.levels, None, l.length)
	}
	for level, left := range p.node[:l.levels] {
		next, span := l.Next(left, level), l.Span(left, level)+1
		if level < height {
			near := rank - int(p.rank[level])
			l.setLink(n, level, next, span-near)
			next, span = n, near
		}
		l.setLink(left, level, next, span)
	}
	l.setPrev(n, prev)
	l.setPrev(l.Next(n, 0), n)
	l.length++
	m.Add(meter.Write, 1)
	l.logNode(m, meter.Insert, n, rank, 1)
	return rank
}

// unlink takes out n, the node just after p, which stays good for the next one.
func (l *List) unlink(p *path, n Node) {
	for level, left := range p.node[:l.levels] {
		next, span := l.Next(left, level), l.Span(left, level)-1
		if next == n {
			next, span = l.Next(n, level), span+l.Span(n, level)
		}
		l.setLink(left, level, next, span)
	}
	l.setPrev(l.Next(n, 0), l.Prev(n))
	for l.levels > 1 && l.Next(Head, l.levels-1) == None {
		l.levels--
	}
	l.length--
}

// Rescore gives a member a new score and returns its ranks before and after, or
// -1 twice if it is not there. The node moves only if it has to.
func (l *List) Rescore(m *meter.Meter, member string, old, score float64) (from, to int) {
	var p path
	c := AtEntry(member, old)
	prev, rank := l.descend(m, &c, &p, nil)
	n := l.Next(prev, 0)
	if !l.holds(n, member, old) {
		l.report(m, None, rank)
		return -1, -1
	}
	from = rank + 1
	l.setScore(n, score)
	m.Add(meter.Compare, 2)
	if next := l.Next(n, 0); (prev == None || l.Score(prev) < score) && (next == None || score < l.Score(next)) {
		m.Add(meter.Write, 1)
		l.logNode(m, meter.Update, n, from, 1)
		return from, from
	}
	l.logNode(m, meter.Remove, n, from, 1)
	l.unlink(&p, n)
	return from, l.place(m, n)
}

// Delete offers take each node after a cut, with the rank that it had at the
// start, and removes them until take declines one. It returns how many went.
func (l *List) Delete(m *meter.Meter, c Cut, take func(rank int, n Node) bool) int {
	var p path
	prev, rank := l.descend(m, &c, &p, nil)
	removal := meter.Move{Op: meter.Remove, At: rank + 1}
	for n := l.Next(prev, 0); n != None && take(removal.At+removal.Count, n); n = l.Next(prev, 0) {
		if removal.Count == 0 {
			removal.Text, removal.Level = l.Member(n), l.Height(n)-1
		}
		removal.To = removal.At + removal.Count
		removal.Count++
		l.unlink(&p, n)
		l.release(n)
	}
	if removal.Count == 0 {
		l.report(m, None, rank)
		return 0
	}
	m.Add(meter.Link, removal.Count)
	m.Add(meter.Free, removal.Count)
	log(m, removal)
	l.compact()
	return removal.Count
}

// Builder makes a list from members that arrive in order, with no searching.
// Given the same random source, the list is the one that Insert would make.
type Builder struct {
	list *List
	last path
}

// NewBuilder starts a list with room for about this many members.
func NewBuilder(members int) *Builder {
	b := &Builder{list: sized(members)}
	for level := range b.last.rank {
		b.last.rank[level] = -1
	}
	return b
}

// Append adds a member that sorts after all before it, and returns its height.
func (b *Builder) Append(m *meter.Meter, random *rand.Rand, member string, score float64) int {
	height := drawHeight(random)
	b.add(member, score, height)
	m.Add(meter.Write, 1)
	return height
}

func (b *Builder) add(member string, score float64, height int) {
	l := b.list
	n := l.allocate(member, score, height)
	l.setPrev(n, l.tail)
	for level := range height {
		l.setLink(b.last.node[level], level, n, l.length-int(b.last.rank[level]))
		b.last.node[level], b.last.rank[level] = n, int32(l.length)
	}
	l.tail, l.levels = n, max(l.levels, height)
	l.length++
}

// List ends each level and returns the list. The builder is then spent.
func (b *Builder) List() *List {
	l := b.list
	for level := range l.levels {
		l.setLink(b.last.node[level], level, None, l.length-1-int(b.last.rank[level]))
	}
	return l
}
