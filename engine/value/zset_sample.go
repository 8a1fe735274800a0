package value

import (
	"math"
	"strconv"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/resp"
)

func (z *ZSet) entryOf(ref dict.Ref) ZEntry {
	return ZEntry{z.scores.Key(ref), *z.scores.Value(ref), unranked}
}

func (z *ZSet) lottery() lottery[ZEntry] {
	m, random := z.env.Meter, z.env.Rand
	one := func() ZEntry { return z.read(z.placeOf(m, random.IntN(z.Len()))) }
	if z.list != nil {
		one = func() ZEntry { return z.entryOf(z.scores.Random(m, random)) }
	}
	return lottery[ZEntry]{random: random, size: z.Len(), all: z.Walk(ByRank(0, -1)), one: one, direct: z.list != nil}
}

// Draw returns count random members of a set that is not empty. They may repeat.
func (z *ZSet) Draw(count int) []ZEntry {
	entries := make([]ZEntry, 0, count)
	for e := range z.lottery().draw(count) {
		z.Hand(e)
		entries = append(entries, e)
	}
	return entries
}

// Sample returns count distinct random members, or all, highest first, if there
// are no more than that.
func (z *ZSet) Sample(count int64) []ZEntry {
	if count >= int64(z.Len()) {
		all := ByRank(0, -1)
		all.Reverse = true
		return z.Range(all)
	}
	entries := make([]ZEntry, 0, count)
	z.lottery().sample(int(count), func(e ZEntry) {
		z.Hand(e)
		entries = append(entries, e)
	})
	return entries
}

// Scan returns one page of members that match, each followed by its score, and
// the next cursor. A listpack is one page.
func (z *ZSet) Scan(cursor uint64, count int64, match func(member string) bool) (page []string, next uint64) {
	visit := func(e ZEntry, format func(float64) string) {
		if match(e.Member) {
			z.Hand(e)
			page = append(page, e.Member, format(e.Score))
		}
	}
	if z.list == nil {
		for e := range z.Walk(ByRank(0, -1)) {
			visit(e, resp.FormatDouble)
		}
		return page, 0
	}
	next = z.scores.ScanPage(z.env.Meter, cursor, count, func(ref dict.Ref) { visit(z.entryOf(ref), seventeenDigits) })
	return page, next
}

// seventeenDigits is how ZSCAN alone spells a skiplist's scores: 0.1 is 0.10000000000000001.
func seventeenDigits(score float64) string {
	if math.IsInf(score, 0) {
		return resp.FormatDouble(score)
	}
	return strconv.FormatFloat(score, 'g', 17, 64)
}
