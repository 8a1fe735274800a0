package value

import (
	"math"
	"strconv"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/skiplist"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

// packScore stores a whole score as an integer, so -0 comes back as 0, as in Redis.
func packScore(score float64) listpack.Entry {
	if math.Abs(score) <= 1<<62 && score == math.Trunc(score) {
		return listpack.Int(int64(score))
	}
	return listpack.Text(resp.FormatDouble(score))
}

func unpackScore(e listpack.Entry) float64 {
	if n, ok := e.Int(); ok {
		return float64(n)
	}
	score, _ := strconv.ParseFloat(e.View(), 64) // packScore wrote it
	return score
}

// pairAt reads the member at p and its score, and gives the next member's place.
func (z *ZSet) pairAt(p listpack.Pos) (listpack.Entry, float64, listpack.Pos) {
	member, p := z.pack.Read(nil, p)
	score, p := z.pack.Read(nil, p)
	return member, unpackScore(score), p
}

func (z *ZSet) pairBefore(p listpack.Pos) listpack.Pos { return z.pack.Prev(nil, z.pack.Prev(nil, p)) }

func (z *ZSet) findPacked(member string) (ZEntry, listpack.Pos, bool) {
	at, found := z.pack.Find(z.env.Meter, z.pack.First(), listpack.Text(member), 2)
	if !found {
		return ZEntry{}, at, false
	}
	_, score, _ := z.pairAt(at)
	return ZEntry{member, score, at.Index / 2}, at, true
}

// seekPacked compares its way to the first member after a cut or, from the
// back, to the last one before it. The place is not valid if there is none.
func (z *ZSet) seekPacked(cut skiplist.Cut, backward bool) listpack.Pos {
	m, start := z.env.Meter, z.pack.First()
	if backward {
		start = z.pairBefore(z.pack.End())
	}
	p := start
	for z.pack.Valid(p) {
		member, score, next := z.pairAt(p)
		text := ""
		if cut.NeedsMember(score) {
			text = member.View()
		}
		m.Add(meter.Compare, 1)
		if cut.Follows(text, score, p.Index/2) == backward {
			break
		}
		if backward {
			next = z.pairBefore(p)
		}
		p = next
	}
	if passed := max(p.Index-start.Index, start.Index-p.Index); passed > 0 {
		m.Move(meter.Move{Structure: meter.Listpack, Op: meter.Pass, At: start.Index, To: p.Index, Count: passed})
	}
	return p
}

// insertPacked puts a member in its place and returns its rank.
func (z *ZSet) insertPacked(member string, score float64) int {
	at := z.seekPacked(skiplist.AtEntry(member, score), false)
	z.pack.Insert(z.env.Meter, at, listpack.Text(member), packScore(score))
	return at.Index / 2
}

func (z *ZSet) addPacked(member string, score float64, rule ZRule) (float64, ZOutcome) {
	old, at, found := z.findPacked(member)
	if !found {
		if rule.OnlyExisting {
			return 0, ZDeclined
		}
		if z.makeRoom(z.Len()+1, len(member)); z.list != nil {
			z.insertIndexed(member, score)
		} else {
			z.mark(meter.Added, ZEntry{member, score, z.insertPacked(member, score)})
		}
		return score, ZAdded
	}
	score, outcome := rule.apply(old.Score, score)
	if outcome != ZRescored {
		z.mark(meter.Read, old)
		return score, outcome
	}
	z.pack.Delete(z.env.Meter, at, 2)
	z.markMoved(old, score, z.insertPacked(member, score))
	return score, outcome
}

// walkPacked visits the members from the one at p on, until visit says to stop.
func (z *ZSet) walkPacked(m *meter.Meter, p listpack.Pos, backward bool, visit func(ZEntry) bool) {
	if !z.pack.Valid(p) {
		return
	}
	entries := z.pack.Forward(m, p)
	if backward {
		entries = z.pack.Backward(m, z.pack.Next(nil, p))
	}
	var e ZEntry
	for at, entry := range entries {
		isMember := at.Index%2 == 0
		if isMember {
			e.Member, e.Rank = entry.String(), at.Index/2
		} else {
			e.Score = unpackScore(entry)
		}
		if complete := isMember == backward; complete && !visit(e) {
			return
		}
	}
}

func (z *ZSet) unpacked(m *meter.Meter) []ZEntry {
	entries := make([]ZEntry, 0, z.Len())
	z.walkPacked(m, z.pack.First(), false, func(e ZEntry) bool {
		entries = append(entries, e)
		return true
	})
	return entries
}
