package geocmd

import (
	"cmp"
	"slices"

	"kvtutor/engine/commands/zsetcmd"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/geohash"
	"kvtutor/engine/ds/sorting"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// place is a member that a search found.
type place struct {
	value.ZEntry
	metres float64
}

func (s spelling) search(c *core.Call) (resp.Value, error) {
	q, err := s.parse(c)
	if err != nil {
		return resp.Value{}, err
	}
	places := q.arrange(c.Meter, q.find(c.Meter))
	for _, p := range places {
		q.set.Hand(p.ZEntry)
	}
	if q.destination != nil {
		return q.store(c, places)
	}
	return q.reply(c, places)
}

// find measures each member of the cells around the centre.
func (q *query) find(m *meter.Meter) (places []place) {
	shape := geohash.Circle(q.centre, q.radius, q.unit)
	if q.byBox {
		shape = geohash.Box(q.centre, q.width, q.height, q.unit)
	}
	for _, cell := range shape.Cells() {
		low, high := cell.Scores()
		for e := range q.set.Walk(value.ByScore(value.ScoreBound{Score: low}, value.ScoreBound{Score: high, Exclusive: true})) {
			m.Add(meter.Compare, 1)
			if metres, inside := shape.Holds(geohash.Decode(e.Score)); inside {
				if places = append(places, place{e, metres}); q.anyWillDo && int64(len(places)) == q.count {
					return places
				}
			}
		}
	}
	return places
}

// arrange sorts places if asked to, and keeps COUNT of them. COUNT alone means the nearest.
func (q *query) arrange(m *meter.Meter, places []place) []place {
	direction := q.direction
	if direction == 0 && q.count > 0 && !q.anyWillDo {
		direction = 1
	}
	byDistance := func(a, b *place) int { return direction * cmp.Compare(a.metres, b.metres) }
	if 0 < q.count && q.count < int64(len(places)) {
		sorting.Page(m, places, 0, int(q.count), byDistance)
		return places[:q.count]
	}
	if direction != 0 {
		sorting.All(m, places, byDistance)
	}
	return places
}

func (q *query) store(c *core.Call, places []place) (resp.Value, error) {
	entries := make([]value.ZEntry, len(places))
	for i, p := range places {
		if entries[i] = p.ZEntry; q.storeDist {
			entries[i].Score = p.metres / q.unit
		}
	}
	event := "georadiusstore"
	if q.form == named {
		event = "geosearchstore"
	}
	// A search that goes right round the Earth can meet a member twice.
	return zsetcmd.Store(c, *q.destination, slices.Compact(value.SortZEntries(c.Meter, entries)), event)
}

func (q *query) reply(c *core.Call, places []place) (resp.Value, error) {
	const mostItems = 7 // for one place with every extra
	count, bytes := int64(len(places)), int64(0)
	for _, p := range places {
		bytes += int64(len(p.Member))
	}
	if q.hasExtras() {
		count *= mostItems
	}
	if err := c.ReserveReply(count, bytes); err != nil {
		return resp.Value{}, err
	}
	items := make([]resp.Value, len(places))
	for i, p := range places {
		items[i] = q.item(p)
	}
	return resp.Array(items...), nil
}

func (q *query) item(p place) resp.Value {
	if !q.hasExtras() {
		return resp.Bulk(p.Member)
	}
	parts := []resp.Value{resp.Bulk(p.Member)}
	if q.withDist {
		parts = append(parts, distance(p.metres/q.unit))
	}
	if q.withHash {
		parts = append(parts, resp.Int(int64(p.Score)))
	}
	if q.withCoord {
		parts = append(parts, position(geohash.Decode(p.Score)))
	}
	return resp.Array(parts...)
}
