package scene

import (
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/engine/ds/dict"
	"kvtutor/engine/meter"
)

// Table is the X-ray of a hash table.
type Table struct {
	// Sides holds its buckets or, while it is rehashing, the old and the new.
	Sides []Row[Bucket]
	// Scan is set after a SCAN. The buckets are then in the cursor's order.
	Scan *Scan
}

// Bucket is a bucket and its chain.
type Bucket struct {
	Number int
	Chain  []Link
	Moved  bool // rehashing has emptied it
}

// Link is a key in a chain.
type Link struct {
	Text   string
	Effect Effect
	// Left and Arrived are true for a key that rehashing took out or put in.
	Left, Arrived bool
}

// Scan is how far an iteration has come.
type Scan struct {
	Cursor      uint64 // for the next call
	Done, Total int    // buckets
}

// bucketReach is how many buckets are held on each side of one that was touched.
const bucketReach = 16

// side is what is known of one array of buckets.
type side struct {
	size   int
	chains map[int][]Link
	whole  bool // a bucket that is not in chains is empty
}

// layout is a hash table at one moment.
type layout struct {
	sides []side
	moved int
	// cursor is set after a SCAN.
	cursor *uint64
}

// position is where a bucket stands in the picture. It is its own inverse.
func (l *layout) position(s side, bucket int) int {
	if l.cursor == nil {
		return bucket
	}
	return int(bits.Reverse64(uint64(bucket)) >> (64 - bits.Len(uint(s.size-1))))
}

func (l *layout) bucket(table, number int) (side, bool) {
	if table >= len(l.sides) || number >= l.sides[table].size {
		return side{}, false
	}
	_, known := l.sides[table].chains[number]
	return l.sides[table], known || l.sides[table].whole
}

// tableTrack draws a table. Near names a key to look at if no move does.
func tableTrack(s *subject, table dict.Layout, near string, cursor *uint64) *track {
	moves := s.movesIn(meter.Dict)
	drawn := s.undoable(moves)
	l := layout{moved: table.Moved(), cursor: cursor}
	nearTable, nearBucket, _ := table.Locate(near)
	if m, ok := lastMove(drawn, meter.Found, meter.Missed, meter.Insert, meter.Remove, meter.Visit, meter.Collect); ok {
		nearTable, nearBucket = m.Level, m.At
	}
	var focus []int
	for t := 0; t < 2 && table.Buckets(t) > 0; t++ {
		held := side{size: table.Buckets(t), chains: map[int][]Link{}}
		at := l.position(held, nearBucket&(held.size-1))
		if t == 0 && nearTable == 1 && cursor == nil {
			at = l.moved
		}
		focus = append(focus, s.focus(at, held.size))
		l.sides = append(l.sides, held)
		l.hold(table, t, focus[t], bucketReach)
		for i, m := range drawn {
			around := 1
			if i < 8 {
				around = bucketReach / 2
			}
			l.hold(table, t, l.position(held, m.At&(held.size-1)), around)
			if m.Op == meter.Migrate {
				l.hold(table, t, l.position(held, m.To&(held.size-1)), around)
			}
		}
	}
	scrolled := s.scroll != 0
	after := func(n int) Picture {
		p := l.before(drawn, n).picture(drawn[:n], n == len(drawn))
		for t := range min(len(p.Sides), len(focus)) {
			p.Sides[t] = p.Sides[t].keeping(focus[t], scrolled || len(drawn) == 0)
		}
		return p
	}
	return &track{
		key: s.key, owns: in(meter.Dict), moves: len(drawn), after: after,
		title: tableTitle("xray.table_title", table), caption: tableCaption(table, moves, l.scan()),
	}
}

// hold copies the chains around a position.
func (l *layout) hold(table dict.Layout, t, at, around int) {
	s := l.sides[t]
	first := max(min(at-around, s.size-2*around-1), 0)
	for at := first; at < min(first+2*around+1, s.size); at++ {
		number := l.position(s, at)
		if _, held := s.chains[number]; !held {
			var chain []Link
			for _, key := range table.Chain(t, number) {
				chain = append(chain, Link{Text: clip(key)})
			}
			s.chains[number] = chain
		}
	}
}

// before undoes all but the first n moves, in a copy.
func (l layout) before(moves []meter.Move, n int) *layout {
	l.sides = slices.Clone(l.sides)
	for t := range l.sides {
		l.sides[t].chains = maps.Clone(l.sides[t].chains)
	}
	for i := len(moves) - 1; i >= max(n-1, 0); i-- {
		m := moves[i]
		if len(l.sides) == 1 && (m.Level == 1 || m.Op == meter.Migrate) {
			l.reopen(moves[:i+1])
		}
		if i < n {
			break
		}
		switch m.Op {
		case meter.Insert:
			l.unlink(m.Level, m.At, m.Text)
		case meter.Remove:
			l.link(m.Level, m.At, m.To, Link{Text: m.Text})
		case meter.Migrate:
			l.unlink(1, m.To, m.Text)
			l.link(0, m.At, 0, Link{Text: m.Text})
			l.moved = m.At
		case meter.Resize:
			l.sides, l.moved = l.sides[:min(len(l.sides), 1)], 0
		}
	}
	return &l
}

// reopen brings back the old table of a rehash that has finished since these moves.
func (l *layout) reopen(moves []meter.Move) {
	if m, ok := lastMove(moves, meter.Migrate, meter.Resize); ok {
		if l.moved = m.At; m.Op == meter.Migrate {
			l.moved = m.Count
		}
		l.sides = []side{{size: l.moved, chains: map[int][]Link{}, whole: true}, l.sides[0]}
	}
}

func (l *layout) link(table, number, depth int, link Link) {
	if s, ok := l.bucket(table, number); ok {
		chain := s.chains[number]
		s.chains[number] = slices.Insert(slices.Clone(chain), min(depth, len(chain)), link)
	}
}

func (l *layout) unlink(table, number int, key string) {
	if s, ok := l.bucket(table, number); ok {
		s.chains[number] = filter(s.chains[number], func(link Link) bool { return link.Text != key })
	}
}

func (l *layout) scan() *Scan {
	if l.cursor == nil || len(l.sides) == 0 {
		return nil
	}
	s := l.sides[len(l.sides)-1]
	scan := &Scan{Cursor: *l.cursor, Done: l.position(s, int(*l.cursor&uint64(s.size-1))), Total: s.size}
	if scan.Cursor == 0 {
		scan.Done = s.size
	}
	return scan
}

func tableTitle(id string, table dict.Layout) text.Message {
	buckets := max(table.Buckets(0), 1)
	if table.Rehashing() {
		buckets = table.Buckets(1)
	}
	if table.Len() == 0 {
		return text.M(id + "_empty")
	}
	return counted(id, buckets, "load", strconv.FormatFloat(float64(table.Len())/float64(buckets), 'f', 2, 64))
}

func tableCaption(table dict.Layout, moves []meter.Move, scan *Scan) []text.Message {
	var said []text.Message
	switch {
	case scan != nil:
		read := filter(moves, func(m meter.Move) bool { return m.Op == meter.Collect })
		id := "xray.scan"
		if scan.Cursor == 0 {
			id = "xray.scan_done"
		}
		said = append(said, counted(id, len(read), "cursor", scan.Cursor, "done", text.Number(scan.Done), "total", text.Number(scan.Total)),
			text.M("xray.scan_order"))
	case table.Len() == 0:
		return []text.Message{text.M("xray.table_empty")}
	default:
		if m, ok := lastMove(moves, meter.Found, meter.Missed, meter.Insert, meter.Remove, meter.Pass); ok {
			said = append(said, sentence(m))
		}
	}
	if table.Rehashing() {
		said = append(said, text.M("xray.rehashing",
			"moved", text.Number(table.Moved()), "from", text.Number(table.Buckets(0)), "to", text.Number(table.Buckets(1))))
		if scan == nil {
			slices.Reverse(said)
		}
	}
	return append(said, text.M("xray.table"))
}

func (p Table) describe() []text.Message {
	var said []text.Message
	for t, row := range p.Sides {
		if len(p.Sides) > 1 {
			said = append(said, counted([...]string{"describe.old_table", "describe.new_table"}[t], row.Len))
		}
		said = append(said, describeRow(row, func(c Cell[Bucket]) text.Message {
			var keys []string
			for _, link := range c.Detail.Chain {
				if !link.Left && link.Effect != Removed {
					keys = append(keys, link.Text)
				}
			}
			if keys == nil {
				return text.M("describe.bucket_empty", "at", text.Number(c.Detail.Number))
			}
			return text.M("describe.bucket", "at", text.Number(c.Detail.Number), "keys", quotedAll(keys))
		})...)
	}
	return said
}
