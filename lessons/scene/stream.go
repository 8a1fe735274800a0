package scene

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
)

// Log is a stream. A cell's text is its entry's ID.
type Log struct {
	Row[Record]
	Groups     []Group
	MoreGroups int
}

// Record is one entry of a stream.
type Record struct {
	Fields []string // names and values in turn
	// Holders are the consumers that have it pending.
	Holders []Holder
	// LastOf names the groups that have read up to it.
	LastOf []string
}

// Holder is a consumer that was handed an entry, Idle ago, and has not acknowledged it.
type Holder struct {
	Name string
	Idle time.Duration
}

// Group is a consumer group.
type Group struct {
	Name, LastID       string
	Pending, Consumers int
	Lag                int64 // entries not yet delivered, or stream.Unknown
}

// Block is the X-ray of one of a stream's nodes.
type Block struct{ Row[Slot] }

// Slot is how an entry lies in its node.
type Slot struct {
	Size int
	Dead bool // deleted, but its bytes stay
}

const (
	mostGroups = 6
	mostFields = 8
	mostSlots  = 1024 // a node has more only if its limits were lifted
)

// parseID reads an ID that the engine wrote.
func parseID(s string) (id stream.ID) {
	ms, seq, _ := strings.Cut(s, "-")
	id.Ms, _ = strconv.ParseUint(ms, 10, 64)
	id.Seq, _ = strconv.ParseUint(seq, 10, 64)
	return id
}

func logPicture(s *subject, log *stream.Stream) Log {
	var p Log
	var groups []*stream.Group
	var named []int
	for _, mark := range s.leading() {
		_, at := log.Place(parseID(mark.Text))
		named = append(named, at)
	}
	focus := log.Len() - 1
	if len(named) > 0 {
		focus = named[0]
	}
	lastOf := map[int][]string{}
	for g := range log.Groups(0) {
		if len(groups) == mostGroups {
			break
		}
		lag, known := g.Lag()
		if !known {
			lag = stream.Unknown
		}
		groups, p.Groups = append(groups, g), append(p.Groups, Group{clip(g.Name()), g.LastID().String(), g.PendingCount(), g.ConsumerCount(), lag})
		_, at := log.Place(g.LastID())
		if !log.Has(nil, g.LastID()) {
			at--
		}
		named, lastOf[at] = append(named, at), append(lastOf[at], clip(g.Name()))
	}
	p.MoreGroups = log.GroupCount() - len(groups)
	outcomes := s.outcomes()
	p.Row = gather(log.Len(), s.focus(focus, log.Len()), named, func(from, n int) (cells []Cell[Record]) {
		for e := range log.Entries(from) {
			id := e.ID.String()
			c := Cell[Record]{Text: id, Effect: outcomes[id].effect, Detail: record(e, groups, s.timers.now)}
			c.Detail.LastOf = lastOf[from+len(cells)]
			if cells = append(cells, c); len(cells) == n {
				break
			}
		}
		return cells
	})
	for i, mark := range s.leading() {
		if mark.Effect == meter.Removed {
			p.bury(Cell[Record]{At: named[i], Text: mark.Text, Detail: Record{Fields: []string{mark.Value}}})
		}
	}
	return p
}

func record(e stream.Entry, groups []*stream.Group, now int64) (r Record) {
	for _, field := range e.Fields[:min(len(e.Fields), 2*mostFields)] {
		r.Fields = append(r.Fields, clip(field))
	}
	for _, g := range groups {
		if pending, ok := g.Pending(nil, e.ID); ok {
			const longest = math.MaxInt64 / int64(time.Millisecond)
			r.Holders = append(r.Holders, Holder{clip(pending.Consumer), time.Duration(min(max(now-pending.DeliveredAt, 0), longest)) * time.Millisecond})
		}
	}
	return r
}

// streamTracks draws the nodes, and the inside of the one that was last in use.
func streamTracks(s *subject, log *stream.Stream, limits stream.Limits) []*track {
	moves := s.movesIn(meter.Stream)
	inNodes := filter(moves, func(m meter.Move) bool { return m.Level == stream.OnNode })
	drawn := s.undoable(inNodes)
	for i := range drawn {
		drawn[i].Structure = meter.Quicklist // whose nodes come and go the same way
	}
	named := places(drawn, func(m meter.Move) []int { return []int{m.At} })
	row := gather(log.NodeCount(), s.focus(lastOr(named, log.NodeCount()-1), log.NodeCount()), named, func(from, n int) (cells []Cell[Node]) {
		for node := range log.Nodes(from) {
			if cells = append(cells, nodeCell(node, limits)); len(cells) == n {
				break
			}
		}
		return cells
	})
	past := history[Node]{row, drawn, func(m meter.Move) []Cell[Node] { return []Cell[Node]{{Text: m.Text, Detail: Node{Entries: m.Count}}} }}
	scrolled := s.scroll != 0
	nodes := &track{
		key: s.key, moves: len(drawn), title: counted("xray.stream_title", log.NodeCount()),
		owns:    func(_ int, m meter.Move) bool { return m.Structure == meter.Stream && m.Level == stream.OnNode },
		caption: []text.Message{text.M("xray.stream")},
		after:   func(n int) Picture { return Chain{Row: past.after(n, showNode).keeping(row.Focus, scrolled)} },
	}
	nodes.hosts = func(m meter.Move) bool { return m.Structure == meter.Stream }
	for node := range log.Nodes(row.Focus) {
		if forks := len(log.Path(node)); forks > 0 {
			nodes.caption = slices.Insert(nodes.caption, 0, counted("xray.stream_forks", forks, "at", text.Number(row.Focus)))
		}
		return []*track{nodes, blockTrack(s, node, row.Focus, moves)}
	}
	return []*track{nodes}
}

func nodeCell(n *stream.Node, limits stream.Limits) Cell[Node] {
	node := Node{Entries: n.Live(), Dead: n.Dead(), Size: len(n.Bytes())}
	if limits.Bytes > 0 {
		node.Fill = float64(node.Size) / float64(limits.Bytes)
	}
	if limits.Entries > 0 {
		node.Fill = max(node.Fill, float64(node.Entries+node.Dead)/float64(limits.Entries))
	}
	node.Fill = min(node.Fill, 1)
	return Cell[Node]{Text: n.Base().String(), Detail: node}
}

func blockTrack(s *subject, node *stream.Node, number int, moves []meter.Move) *track {
	owns := func(_ int, m meter.Move) bool {
		return m.Structure == meter.Stream && m.Level == stream.OnEntry && m.At == number
	}
	moves = filter(moves, func(m meter.Move) bool { return owns(0, m) })
	row, outcomes := Row[Slot]{Len: node.Live() + node.Dead()}, s.outcomes()
	for c := range node.Cells() {
		if len(row.Cells) == mostSlots {
			break
		}
		row.Cells = append(row.Cells, Cell[Slot]{At: len(row.Cells), Text: c.ID.String(), Detail: Slot{c.Size, c.Dead}})
	}
	after := func(n int) Picture {
		p := Block{row}
		p.Cells = slices.Clone(p.Cells)
		for _, m := range moves[:n] {
			if at := slices.IndexFunc(p.Cells, func(c Cell[Slot]) bool { return c.Text == m.Text }); at >= 0 {
				p.Focus = at
			}
		}
		if _, ended := lastMove(moves[:n], meter.Found, meter.Insert, meter.Remove, meter.Collect); ended {
			for i, c := range p.Cells {
				p.Cells[i].Effect = outcomes[c.Text].effect
			}
		}
		return p
	}
	return &track{
		owns: owns, moves: len(moves), after: after,
		title:   text.M("xray.node_title", "at", text.Number(number), "size", text.Bytes(int64(len(node.Bytes())))),
		caption: append(summary(moves, meter.Remove, meter.Insert, meter.Pass, meter.Collect), text.M("xray.stream_node")),
	}
}

func (p Log) describe() []text.Message {
	said := describeRow(p.Row, func(c Cell[Record]) text.Message {
		id := "describe.record"
		var holders []string
		for _, holder := range c.Detail.Holders {
			id, holders = "describe.record_pending", append(holders, holder.Name)
		}
		return text.M(id, "id", c.Text, "fields", quotedAll(c.Detail.Fields), "holders", quotedAll(holders))
	})
	for _, g := range p.Groups {
		said = append(said, counted("describe.group", g.Pending, "name", quoted(g.Name), "id", g.LastID))
	}
	return said
}

func (p Block) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[Slot]) text.Message {
		id := "describe.slot"
		if c.Detail.Dead {
			id = "describe.slot_dead"
		}
		return counted(id, c.Detail.Size, "id", c.Text)
	})
}
