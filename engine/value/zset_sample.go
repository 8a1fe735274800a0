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

// Draw returns count random members of a set that is not empty. They may repeat.
func (z *ZSet) Draw(count int) []ZEntry {
	m, random := z.env.Meter, z.env.Rand
	var draw func() ZEntry
	switch {
	case z.list != nil:
		draw = func() ZEntry { return z.entryOf(z.scores.Random(m, random)) }
	case count == 1:
		draw = func() ZEntry { return z.read(z.placeOf(m, random.IntN(z.Len()))) }
	default:
		all := z.unpacked(m)
		draw = func() ZEntry { return all[random.IntN(len(all))] }
	}
	entries := make([]ZEntry, count)
	for i := range entries {
		entries[i] = draw()
		z.Hand(entries[i])
	}
	return entries
}

// Sample returns count distinct random members, or all, highest first, if there
// are no more than that.
func (z *ZSet) Sample(count int64) []ZEntry {
	all, size := ByRank(0, -1), z.Len()
	if count >= int64(size) {
		all.Reverse = true
		return z.Range(all)
	}
	entries := make([]ZEntry, 0, count)
	take := func(e ZEntry) {
		z.Hand(e)
		entries = append(entries, e)
	}
	if z.list != nil && count*3 <= int64(size) {
		for seen := make(map[dict.Ref]bool, count); len(entries) < int(count); {
			if ref := z.scores.Random(z.env.Meter, z.env.Rand); !seen[ref] {
				seen[ref] = true
				take(z.entryOf(ref))
			}
		}
		return entries
	}
	// Draws would repeat too often, so go through once and give each its chance.
	for e := range z.Walk(all) {
		wanted := int(count) - len(entries)
		if wanted == 0 {
			break
		}
		if z.env.Rand.IntN(size-e.Rank) < wanted {
			take(e)
		}
	}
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
