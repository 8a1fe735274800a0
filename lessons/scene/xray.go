package scene

import (
	"slices"
	"strconv"

	"kvtutor/content/text"
	"kvtutor/engine/ds/dict"
	"kvtutor/engine/ds/intset"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// xray lists the X-ray's panels, and says how far the first has scrolled.
func (b *build) xray(opened []string, scroll int) (panels []Panel, scrolled int) {
	if len(opened) == 0 {
		keys := b.tableTrack(meter.InKeyspace, "", &scroll).panel()
		return []Panel{keys}, scroll
	}
	s := b.subject(opened[0], scroll)
	st, built := b.stages[stageName{key: s.key.Name}]
	if !built || scroll != 0 {
		st = b.stage(s)
	}
	if st.change != nil {
		panels = append(panels, st.change.panel())
	}
	for _, t := range st.tracks[:min(len(st.tracks), 2)] {
		panels = append(panels, t.panel())
	}
	// With nothing to see inside a value, the way to its key is the whole story.
	keys, plain := b.tableTrack(meter.InKeyspace, s.key.Name, new(int)).panel(), s.key.Type == value.TypeString && s.moves == nil
	if table, _ := keys.Picture.(Table); s.value == nil && s.moves == nil || plain && len(table.Sides) > 1 && !b.request.HasKey {
		panels = slices.Insert(panels, 0, keys)
	} else {
		panels = append(panels, keys)
	}
	if slices.ContainsFunc(b.last.Trace.Moves, func(m meter.Move) bool { return m.Place == meter.InExpires }) {
		panels = append(panels, b.tableTrack(meter.InExpires, s.key.Name, new(int)).panel())
	}
	if !s.focused {
		return panels, 0
	}
	return panels, s.scroll
}

// stage draws the structures of a value.
func (b *build) stage(s *subject) (st stage) {
	if s.conversion != nil {
		st.change = conversionTrack(s)
		if s.key.Type == value.TypeList || s.key.Encoding == value.EncListpackEx {
			s.moves = nil // those before the change can't be told from those after
		}
	}
	st.tracks = b.tracks(s)
	if s.conversion != nil && s.moves == nil {
		for _, t := range st.tracks {
			t.owns = func(int, meter.Move) bool { return false }
		}
	}
	return st
}

func (b *build) tracks(s *subject) []*track {
	encoding, thresholds := s.key.Encoding, &b.engine.Config.Thresholds
	packed := func(pack *listpack.Listpack, kind value.Type) []*track {
		stride := 1
		switch {
		case encoding == value.EncListpackEx:
			stride = 3
		case kind == value.TypeHash || kind == value.TypeZSet:
			stride = 2
		}
		return []*track{listpackTrack(s, pack, stride, s.movesIn(meter.Listpack))}
	}
	switch v := s.value.(type) {
	case *value.String:
		if registers, dense, ok := openSketch(v.Bytes()); ok {
			return []*track{registersTrack(s, registers, dense)}
		}
		return []*track{storageTrack(s, v)}
	case *value.List:
		if encoding == value.EncQuicklist {
			return quicklistTracks(s, v.Quicklist())
		}
		return packed(v.Listpack(), v.Type())
	case *value.Hash:
		if encoding == value.EncHashtable {
			return []*track{tableTrack(s, v.Table(), s.firstMarked(), b.cursor("hscan"))}
		}
		return packed(v.Listpack(), v.Type())
	case *value.Set:
		switch encoding {
		case value.EncHashtable:
			return []*track{tableTrack(s, v.Table(), s.firstMarked(), b.cursor("sscan"))}
		case value.EncIntset:
			return []*track{intsetTrack(s, v.Intset())}
		default:
			return packed(v.Listpack(), v.Type())
		}
	case *value.ZSet:
		if encoding == value.EncSkiplist {
			return b.zsetTracks(s, v)
		}
		return packed(v.Listpack(), v.Type())
	case *value.Stream:
		return streamTracks(s, v.Log(), stream.Limits{Bytes: thresholds.StreamNodeMaxBytes, Entries: thresholds.StreamNodeMaxEntries})
	}
	// The key has gone, but moves that emptied it can be run backwards from nothing.
	switch encoding = s.before.Encoding; {
	case s.moves == nil:
		return nil
	case encoding == value.EncIntset:
		empty := intset.New()
		return []*track{intsetTrack(s, &empty)}
	case encoding == value.EncListpack && slices.ContainsFunc(s.moves, func(m meter.Move) bool { return m.Op == meter.Remove }):
		empty := listpack.New()
		return packed(&empty, s.before.Type)
	default:
		return nil
	}
}

// zsetTracks draws the skiplist and its table, the table first if it did all the work.
func (b *build) zsetTracks(s *subject, zset *value.ZSet) []*track {
	list, table := zset.Skiplist()
	still := *s
	still.scroll = 0
	order, scores := s, &still
	tableFirst := s.moves != nil && s.movesIn(meter.Skiplist) == nil
	if tableFirst {
		order, scores = scores, order
	}
	tracks := []*track{skiplistTrack(order, list), tableTrack(scores, table, s.firstMarked(), b.cursor("zscan"))}
	caption := tracks[1].caption
	caption[len(caption)-1] = text.M("xray.scores")
	if tableFirst {
		slices.Reverse(tracks)
	}
	return tracks
}

func (s *subject) firstMarked() string {
	if len(s.marks) == 0 {
		return ""
	}
	return s.marks[0].Text
}

// cursor is where the next call starts, if the last command was this kind of scan.
func (b *build) cursor(command string) *uint64 {
	if !b.ran(command) || len(b.last.Reply.Items) == 0 {
		return nil
	}
	cursor, _ := strconv.ParseUint(b.last.Reply.Items[0].Str, 10, 64) // the engine wrote it
	return &cursor
}

// tableState tells whether a table has changed.
type tableState struct{ keys, moved, old, fresh int }

func stateOf(t dict.Layout) tableState {
	return tableState{t.Len(), t.Moved(), t.Buckets(0), t.Buckets(1)}
}

func (b *build) table(place meter.Place) dict.Layout {
	if place == meter.InExpires {
		return b.engine.DB(b.request.DB).DeadlineTable()
	}
	return b.engine.DB(b.request.DB).Table()
}

// tableTrack draws one of the database's own tables, and holds scroll within it.
func (b *build) tableTrack(place meter.Place, near string, scroll *int) *track {
	table, title, s := b.table(place), "xray.deadlines_title", subject{scroll: *scroll, cutShort: b.last.Trace.LostMoves > 0}
	var cursor *uint64
	if place == meter.InKeyspace {
		title, cursor = "xray.keys_title", b.cursor("scan")
	}
	switch then, now := b.tables[place-meter.InKeyspace], stateOf(table); {
	case near != "" && b.touched[near] == nil:
	case then == now:
		s.moves = filter(b.last.Trace.Moves, func(m meter.Move) bool { return m.Place == place })
	case place == meter.InKeyspace && then.fresh > 0 && then.keys == now.keys && *scroll == 0 && !b.request.HasKey:
		// A running clock ends a small rehash before anyone could see it.
		t := *b.keysThen
		t.caption = append([]text.Message{text.M("xray.rehashed")}, t.caption...)
		return &t
	}
	t := tableTrack(&s, table, near, cursor)
	t.title, *scroll = tableTitle(title, table), s.scroll
	return t
}
