package value

import (
	"iter"
	"math"
	"slices"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/skiplist"
	"kvtutor/engine/meter"
)

// ZRange picks a run of members. Make one with ByRank, ByScore or ByLex.
type ZRange struct {
	// Reverse reads from the highest member down. Ranks then count from there too.
	Reverse bool
	// Offset members are skipped, and none is picked if it is negative. Then at
	// most Limit are picked, or all if it is negative. Ranges by rank use neither.
	Offset, Limit int64

	byRank      bool
	start, stop int64
	low, high   skiplist.Cut
}

// ScoreBound is one end of a range of scores.
type ScoreBound struct {
	Score     float64
	Exclusive bool
}

// LexBound is one end of a range of members.
type LexBound struct {
	Member    string
	Exclusive bool
	Infinity  int // -1 for before every member, +1 for after
}

// ByRank includes both ends. A negative rank counts from the other end.
func ByRank(start, stop int64) ZRange { return ZRange{byRank: true, start: start, stop: stop} }

// ByScore picks the members whose scores lie between two bounds.
func ByScore(low, high ScoreBound) ZRange {
	return ZRange{Limit: -1, low: skiplist.AtScore(low.Score, low.Exclusive), high: skiplist.AtScore(high.Score, !high.Exclusive)}
}

// ByLex picks the members between two bounds. It is meant for equal scores.
func ByLex(low, high LexBound) ZRange {
	return ZRange{Limit: -1, low: low.cut(low.Exclusive), high: high.cut(!high.Exclusive)}
}

func (b LexBound) cut(past bool) skiplist.Cut {
	if b.Infinity != 0 {
		return skiplist.AtRank(b.Infinity * math.MaxInt32)
	}
	return skiplist.AtMember(b.Member, past)
}

// ranks resolves a range by rank to its lowest rank and its length.
func (r *ZRange) ranks(size int) (lowest, count int) {
	start, stop, n := r.start, r.stop, int64(size)
	if start < 0 {
		start = max(start+n, 0)
	}
	if stop < 0 {
		stop += n
	}
	if stop = min(stop, n-1); start > stop {
		return 0, 0
	}
	if r.Reverse {
		return int(n - 1 - stop), int(stop - start + 1)
	}
	return int(start), int(stop - start + 1)
}

func follows(m *meter.Meter, cut *skiplist.Cut, e ZEntry) bool {
	m.Add(meter.Compare, 1)
	return cut.Follows(e.Member, e.Score, e.Rank)
}

// reaches reports whether a range has not ended before e, in its direction.
func (r *ZRange) reaches(m *meter.Meter, e ZEntry) bool {
	if r.Reverse {
		return !follows(m, &r.low, e)
	}
	return follows(m, &r.high, e)
}

// zplace is where a member is, in either encoding.
type zplace struct {
	rank int
	node skiplist.Node
	pos  listpack.Pos
}

func (z *ZSet) placeOf(m *meter.Meter, rank int) zplace {
	if z.list == nil {
		return zplace{rank: rank, pos: z.pack.Seek(m, 2*rank)}
	}
	return zplace{rank: rank, node: z.list.At(m, rank)}
}

func (z *ZSet) read(p zplace) ZEntry {
	if z.list == nil {
		member, score, _ := z.pairAt(p.pos)
		return ZEntry{member.String(), score, p.rank}
	}
	return z.entryAt(p.rank, p.node)
}

// overlaps tells from the two ends alone whether a range could hold a member.
func (z *ZSet) overlaps(r *ZRange) bool {
	m := z.env.Meter
	return z.Len() > 0 &&
		!follows(m, &r.low, z.read(z.placeOf(nil, z.Len()-1))) && follows(m, &r.high, z.read(z.placeOf(nil, 0)))
}

// enter finds the first member of a range by score or member, before any offset.
func (z *ZSet) enter(r *ZRange) (p zplace, found bool) {
	if !z.overlaps(r) {
		return p, false
	}
	m, cut := z.env.Meter, r.low
	if r.Reverse {
		cut = r.high
	}
	switch {
	case z.list == nil:
		p.pos = z.seekPacked(cut, r.Reverse)
		p.rank, found = p.pos.Index/2, z.pack.Valid(p.pos)
	case r.Reverse:
		p.node, p.rank = z.list.Before(m, cut)
		found = p.node != skiplist.None
	default:
		p.node, p.rank = z.list.After(m, cut)
		found = p.node != skiplist.None
	}
	return p, found && r.reaches(nil, z.read(p))
}

// start finds the first member that a range picks, and the most that it can pick.
func (z *ZSet) start(r *ZRange) (p zplace, most int) {
	m, size := z.env.Meter, z.Len()
	if r.byRank {
		rank, count := r.ranks(size)
		if count == 0 {
			return p, 0
		}
		if r.Reverse {
			rank += count - 1
		}
		return z.placeOf(m, rank), count
	}
	if r.Limit == 0 || r.Offset < 0 || r.Offset >= int64(size) {
		return p, 0
	}
	p, found := z.enter(r)
	if !found {
		return p, 0
	}
	skip := int(r.Offset)
	if r.Reverse {
		skip = -skip
	}
	switch rank := p.rank + skip; {
	case skip == 0:
	case rank < 0 || rank >= size:
		return p, 0
	case z.list == nil:
		p = zplace{rank: rank, pos: z.pack.Skip(m, p.pos, 2*skip)}
	default:
		p = z.placeOf(m, rank) // spans make an offset a second search, not a walk
	}
	if r.Limit < 0 {
		return p, size
	}
	return p, int(min(r.Limit, int64(size)))
}

// Walk yields the members of a range without handing them out, for a caller
// that sifts them. The set must not change meanwhile. A nil set yields nothing.
func (z *ZSet) Walk(r ZRange) iter.Seq[ZEntry] {
	return func(yield func(ZEntry) bool) {
		if z != nil {
			p, most := z.start(&r)
			z.walk(&r, p, most, yield)
		}
	}
}

func (z *ZSet) walk(r *ZRange, p zplace, most int, yield func(ZEntry) bool) {
	if most == 0 {
		return
	}
	m := z.env.Meter
	visit := func(e ZEntry) bool {
		most--
		return (r.byRank || r.reaches(m, e)) && yield(e) && most > 0
	}
	if z.list == nil {
		z.walkPacked(m, p.pos, r.Reverse, visit)
		return
	}
	for rank, n := range z.list.Walk(m, p.node, p.rank, r.Reverse) {
		if !visit(z.entryAt(rank, n)) {
			return
		}
	}
}

// Range returns the members of a range. A nil set has none.
func (z *ZSet) Range(r ZRange) []ZEntry {
	var entries []ZEntry
	if r.byRank {
		_, count := r.ranks(z.Len())
		entries = make([]ZEntry, 0, count)
	}
	for e := range z.Walk(r) {
		z.Hand(e)
		entries = append(entries, e)
	}
	return entries
}

// Count says how many members a forward range by score or member holds. A
// skiplist subtracts two ranks, however many lie between.
func (z *ZSet) Count(r ZRange) int {
	if z == nil {
		return 0
	}
	first, found := z.enter(&r)
	if !found {
		return 0
	}
	if z.list != nil {
		_, last := z.list.Before(z.env.Meter, r.high)
		return max(last-first.rank+1, 0)
	}
	count := 0
	z.walk(&r, first, z.Len(), func(ZEntry) bool {
		count++
		return true
	})
	return count
}

// RemoveRange removes the members of a forward range and says how many.
func (z *ZSet) RemoveRange(r ZRange) int { return z.removeRange(&r, func(ZEntry) {}) }

// Pop removes and returns up to count members from one end, the outermost first.
func (z *ZSet) Pop(count int64, highest bool) []ZEntry {
	if count = min(count, int64(z.Len())); count == 0 {
		return nil
	}
	r := ByRank(0, count-1)
	if highest {
		r = ByRank(-count, -1)
	}
	entries := make([]ZEntry, 0, count)
	z.removeRange(&r, func(e ZEntry) { entries = append(entries, e) })
	z.env.Meter.Add(meter.Return, len(entries))
	if highest {
		slices.Reverse(entries)
	}
	return entries
}

func (z *ZSet) removeRange(r *ZRange, removed func(ZEntry)) int {
	if z.list != nil {
		return z.removeIndexed(r, removed)
	}
	first, most := z.start(r)
	count := 0
	z.walk(r, first, most, func(e ZEntry) bool {
		z.mark(meter.Removed, e)
		removed(e)
		count++
		return true
	})
	if count > 0 {
		z.pack.Delete(z.env.Meter, first.pos, 2*count)
	}
	return count
}

// tracedRemovals is how many of a range's deletions from the hash table are
// traced. More would crowd the skiplist's own move out of the trace.
const tracedRemovals = 16

func (z *ZSet) removeIndexed(r *ZRange, removed func(ZEntry)) int {
	low, most := r.low, z.Len()
	if r.byRank {
		var rank int
		rank, most = r.ranks(z.Len())
		low = skiplist.AtRank(rank)
	}
	if most == 0 {
		return 0
	}
	m, count := z.env.Meter, 0
	return z.list.Delete(m, low, func(rank int, n skiplist.Node) bool {
		e := z.entryAt(rank, n)
		if count == most || !r.byRank && !follows(m, &r.high, e) {
			return false
		}
		if count++; count > tracedRemovals {
			m = m.Untraced()
		}
		z.scores.Delete(m, e.Member)
		z.forget(rank, n)
		removed(e)
		return true
	})
}
