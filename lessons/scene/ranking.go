package scene

import (
	"math"
	"sort"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/engine/ds/geohash"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Ranking is a sorted set, from its lowest score up. Its positions are ranks.
type Ranking struct{ Row[Standing] }

// Standing is a member's score.
type Standing struct {
	Score float64
	// Was and From are the score and the rank before they changed.
	Was  string
	From int
}

func entryAt(zset *value.ZSet, rank int) (e value.ZEntry) {
	for e = range zset.Walk(value.ByRank(int64(rank), int64(rank))) {
	}
	return e
}

// rankFor is the rank that a marked member has, or would have. The mark's own
// is from before the rest of the command.
func rankFor(zset *value.ZSet, mark meter.Mark) (rank int, score float64) {
	score, _ = strconv.ParseFloat(mark.Value, 64) // the sorted set wrote it
	want := value.ZEntry{Member: mark.Text, Score: score}
	if mark.At >= 0 && mark.At < zset.Len() && entryAt(zset, mark.At).Compare(want) == 0 {
		return mark.At, score
	}
	return sort.Search(zset.Len(), func(rank int) bool { return entryAt(zset, rank).Compare(want) >= 0 }), score
}

func rankingPicture(s *subject, zset *value.ZSet) Ranking {
	outcomes := s.outcomes()
	var named []int
	var gone []Cell[Standing]
	for _, mark := range s.leading() {
		o := outcomes[mark.Text]
		rank, score := rankFor(zset, o.Mark)
		if named = append(named, rank); o.effect == Removed && mark.Effect == meter.Removed {
			gone = append(gone, Cell[Standing]{At: rank, Text: mark.Text, Detail: Standing{Score: score}})
		}
	}
	focus := 0
	if len(named) > 0 {
		focus = named[0]
	}
	row := gather(zset.Len(), s.focus(focus, zset.Len()), named, func(from, n int) (cells []Cell[Standing]) {
		for e := range zset.Walk(value.ByRank(int64(from), int64(from+n-1))) {
			member := clip(e.Member)
			o := outcomes[member]
			cells = append(cells, Cell[Standing]{Effect: min(o.effect, Added), Text: member, Detail: Standing{e.Score, o.Was, o.From}})
		}
		return cells
	})
	sort.SliceStable(gone, func(i, j int) bool { return gone[i].Detail.Score < gone[j].Detail.Score })
	for _, c := range gone {
		row.bury(c)
	}
	return Ranking{row}
}

func (p Ranking) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[Standing]) text.Message {
		id := "describe.standing"
		if c.Effect == Changed && c.Detail.Was != "" {
			id = "describe.standing_moved"
		}
		return text.M(id, "at", text.Number(c.At), "text", quoted(c.Text), "score", resp.FormatDouble(c.Detail.Score),
			"from", text.Number(c.Detail.From), "was", c.Detail.Was)
	})
}

// Map is a sorted set of places. Neighbours by rank are neighbours on the ground,
// so the window is a region.
type Map struct {
	Row[geohash.Point]
	Search *Search // nil unless the last command searched it
}

// mapOf reads the scores as places, if they all can be.
func mapOf(r Ranking) (Map, bool) {
	p := Map{Row: Row[geohash.Point]{Len: r.Len, Focus: r.Focus}}
	for _, c := range r.Cells {
		score := c.Detail.Score
		if score < 0 || score >= 1<<52 || score != math.Trunc(score) {
			return Map{}, false
		}
		p.Cells = append(p.Cells, Cell[geohash.Point]{c.At, c.Effect, c.Gone, c.Text, geohash.Decode(score)})
	}
	return p, true
}

func (p Map) describe() []text.Message {
	degrees := func(f float64) string { return strconv.FormatFloat(f, 'f', 4, 64) }
	return describeRow(p.Row, func(c Cell[geohash.Point]) text.Message {
		return text.M("describe.place", "text", quoted(c.Text), "lon", degrees(c.Detail.Lon), "lat", degrees(c.Detail.Lat))
	})
}
