package skiplist

import (
	"iter"
	"strings"

	"kvtutor/engine/meter"
)

// Cut divides a list in two: every node is either before it or after it.
type Cut struct {
	byScore, byMember bool // with neither, it goes by rank
	past              bool // a node that equals the cut is before it
	score             float64
	member            string
	rank              int
}

// AtScore cuts just before the nodes with a score, or just past them.
func AtScore(score float64, past bool) Cut { return Cut{byScore: true, score: score, past: past} }

// AtMember cuts just before a member, or just past it. It has a meaning only
// while all scores are equal.
func AtMember(member string, past bool) Cut { return Cut{byMember: true, member: member, past: past} }

// AtRank cuts just before a rank.
func AtRank(rank int) Cut { return Cut{rank: rank} }

// AtEntry cuts just before the place of a member with a score.
func AtEntry(member string, score float64) Cut {
	return Cut{byScore: true, byMember: true, member: member, score: score}
}

// Follows reports whether the cut comes after an entry.
func (c *Cut) Follows(member string, score float64, rank int) bool {
	if c.byScore && score != c.score {
		return score < c.score
	}
	order := 0
	if c.byMember {
		order = strings.Compare(member, c.member)
	} else if !c.byScore {
		order = rank - c.rank
	}
	return order < 0 || order == 0 && c.past
}

// NeedsMember reports whether Follows would read the member of an entry with this score.
func (c *Cut) NeedsMember(score float64) bool { return c.byMember && (!c.byScore || score == c.score) }

// path holds, for each level, the last node before a cut and its rank.
type path struct {
	node [MaxHeight]Node
	rank [MaxHeight]int32
}

// descend walks down to a cut and returns the last node before it, with its
// rank. A writer passes p to have it filled in. A reader of one entry passes
// arrived, to stop on whichever level reaches that entry first.
func (l *List) descend(m *meter.Meter, c *Cut, p *path, arrived func(Node, int) bool) (Node, int) {
	tracing := m.Tracing()
	n, rank := Head, -1
	compares, links := 0, 0
levels:
	for level := l.levels - 1; level >= 0; level-- {
		for next := l.Next(n, level); next != None; next = l.Next(n, level) {
			to, score := rank+l.Span(n, level), l.Score(next)
			compares++
			// Most comparisons are settled by the score, without loading the member.
			follow := score < c.score
			if !c.byScore || score == c.score {
				follow = c.Follows(l.Member(next), score, to)
			}
			if tracing {
				l.logLink(m, follow, level, rank, to, next)
			}
			if !follow {
				break
			}
			links++
			n, rank = next, to
			if arrived != nil && arrived(n, rank) {
				break levels
			}
		}
		if p != nil {
			p.node[level], p.rank[level] = n, int32(rank)
		}
		if tracing && level > 0 {
			log(m, meter.Move{Op: meter.Descend, At: rank, To: rank, Level: level - 1})
		}
	}
	m.Add(meter.Compare, compares)
	m.Add(meter.Link, links)
	return n, rank
}

func (l *List) logLink(m *meter.Meter, followed bool, level, from, to int, next Node) {
	op := meter.Probe
	if followed {
		op = meter.Visit
	}
	log(m, meter.Move{Op: op, At: from, To: to, Level: level, Count: to - from, Text: l.Member(next)})
}

func log(m *meter.Meter, move meter.Move) {
	move.Structure = meter.Skiplist
	m.Move(move)
}

// logNode records something that happened to one node.
func (l *List) logNode(m *meter.Meter, op meter.Op, n Node, rank, count int) {
	if m.Tracing() {
		log(m, meter.Move{Op: op, At: rank, To: rank, Level: l.Height(n) - 1, Count: count, Text: l.Member(n)})
	}
}

// report logs how a search ended, and returns its result.
func (l *List) report(m *meter.Meter, n Node, rank int) (Node, int) {
	if n == None {
		log(m, meter.Move{Op: meter.Missed, At: min(rank, l.length-1)})
	} else {
		l.logNode(m, meter.Found, n, rank, 1)
	}
	return n, rank
}

// Before returns the last node before a cut and its rank, or None and -1.
func (l *List) Before(m *meter.Meter, c Cut) (Node, int) {
	n, rank := l.descend(m, &c, nil, nil)
	return l.report(m, n, rank)
}

// After returns the first node after a cut and its rank, or None and Len.
func (l *List) After(m *meter.Meter, c Cut) (Node, int) {
	n, rank := l.descend(m, &c, nil, nil)
	next := l.Next(n, 0)
	if next != None {
		m.Add(meter.Link, 1)
		l.logLink(m, true, 0, rank, rank+1, next)
	}
	return l.report(m, next, rank+1)
}

// At returns the node with a rank, or None. Either end takes one step.
func (l *List) At(m *meter.Meter, rank int) Node {
	n := None
	switch {
	case rank < 0 || rank >= l.length:
	case rank == 0:
		n = l.First()
		m.Add(meter.Link, 1)
		l.logLink(m, true, 0, -1, 0, n)
	case rank == l.length-1:
		n = l.tail
		m.Add(meter.Link, 1)
	default:
		n, _ = l.descend(m, &Cut{rank: rank, past: true}, nil, func(_ Node, at int) bool { return at == rank })
	}
	l.report(m, n, rank)
	return n
}

// Rank returns the rank of a member whose score is known, or -1.
func (l *List) Rank(m *meter.Meter, member string, score float64) int {
	c := AtEntry(member, score)
	c.past = true
	n, rank := l.descend(m, &c, nil, func(n Node, _ int) bool { return l.holds(n, member, score) })
	if !l.holds(n, member, score) {
		l.report(m, None, rank)
		return -1
	}
	l.report(m, n, rank)
	return rank
}

func (l *List) holds(n Node, member string, score float64) bool {
	return n != None && l.Score(n) == score && l.Member(n) == member
}

// Walk yields ranks and nodes along level 0, starting with from, whose rank is
// given. The list must not change meanwhile.
func (l *List) Walk(m *meter.Meter, from Node, rank int, backward bool) iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if from == None {
			return
		}
		at, count := rank, 1
		for n := from; yield(at, n); count++ {
			next, step := l.Next(n, 0), 1
			if backward {
				next, step = l.Prev(n), -1
			}
			if next == None {
				break
			}
			n, at = next, at+step
		}
		m.Add(meter.Link, count-1)
		log(m, meter.Move{Op: meter.Collect, At: rank, To: at, Count: count, Text: l.Member(from)})
	}
}
