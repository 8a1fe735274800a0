package scene

import (
	"slices"

	"kvtutor/content/text"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/quicklist"
	"kvtutor/engine/meter"
)

// Chain is the X-ray of the nodes of a quicklist or of a stream. A cell's text
// is the first element or ID in its node.
type Chain struct {
	Row[Node]
	// Linked is true where each node points to its neighbours.
	Linked bool
}

// Node is a listpack in a chain.
type Node struct {
	Entries, Dead int
	Size          int     // in bytes
	Fill          float64 // its share of the limit, from 0 to 1
}

// mostNodesOpened is how many of the nodes that a command entered are drawn inside.
const mostNodesOpened = 8

// quicklistTracks draws the chain and then the nodes entered, the latest first.
func quicklistTracks(s *subject, list *quicklist.Quicklist) []*track {
	moves := s.movesIn(meter.Quicklist)
	drawn := s.undoable(moves)
	named := places(drawn, func(m meter.Move) []int {
		if m.Op == meter.Pass {
			return []int{m.At, m.To}
		}
		return []int{m.At}
	})
	fill := list.Fill()
	row := gather(list.Nodes(), s.focus(lastOr(named, 0), list.Nodes()), named, each(func(at int) Cell[Node] {
		n := list.Node(at)
		entries := n.Entries.Len()
		share := max(float64(n.Size())/float64(fill.MaxBytes()), float64(entries)/float64(fill.MaxEntries()))
		return Cell[Node]{Text: clip(n.Entries.Get(n.Entries.First()).View()), Detail: Node{Entries: entries, Size: n.Size(), Fill: min(share, 1)}}
	}))
	past := history[Node]{row, drawn, func(m meter.Move) []Cell[Node] { return []Cell[Node]{{Detail: Node{Entries: m.Count}}} }}
	scrolled := s.scroll != 0
	chain := &track{
		key: s.key, moves: len(drawn), owns: in(meter.Quicklist),
		title: counted("xray.quicklist_title", list.Nodes()),
		caption: append(summary(moves, meter.Resize, meter.Migrate, meter.Insert, meter.Remove, meter.Pass, meter.Visit),
			text.M("xray.quicklist")),
		after: func(n int) Picture { return Chain{past.after(n, showNode).keeping(row.Focus, scrolled), true} },
	}
	return append([]*track{chain}, openedNodes(s, list, row.Focus)...)
}

func showNode(r *Row[Node], m meter.Move) {
	r.Focus = m.At
	switch m.Op {
	case meter.Pass:
		r.Walk, r.Focus = Walk{m.At, m.To, true}, m.To
	case meter.Visit:
		r.touch(m.At, m.At, Read)
	case meter.Resize:
		r.touch(m.At, m.At, Changed)
	case meter.Migrate:
		r.touch(m.To, m.To, Changed)
	}
}

// openedNodes draws the listpacks that moves were made in, or else the one in focus.
func openedNodes(s *subject, list *quicklist.Quicklist, focus int) []*track {
	var order []int
	inside := nodeMoves(s)
	for _, node := range slices.Backward(inside) {
		if node >= 0 && node < list.Nodes() && len(order) < mostNodesOpened && !slices.Contains(order, node) {
			order = append(order, node)
		}
	}
	if len(order) == 0 || s.scroll != 0 {
		order = []int{focus}
	}
	still := *s
	still.scroll = 0
	var tracks []*track
	for _, node := range order {
		var moves []meter.Move
		for i, m := range s.moves {
			if inside[i] == node {
				moves = append(moves, m)
			}
		}
		pack := listpack.New()
		if node < list.Nodes() {
			pack = list.Node(node).Entries
		}
		t := listpackTrack(&still, &pack, 1, moves)
		t.key, t.title = nil, text.M("xray.node_title", "at", text.Number(node), "size", text.Bytes(int64(pack.Size())))
		t.owns = func(i int, _ meter.Move) bool { return i < len(inside) && inside[i] == node }
		tracks = append(tracks, t)
	}
	return tracks
}

// nodeMoves says, for each of a list's moves, which of today's nodes it was made
// inside, or -1. A split or a merge moves entries unrecorded, so it ends what
// can be traced back.
func nodeMoves(s *subject) []int {
	inside, node := make([]int, len(s.moves)), -1
	for i, m := range s.moves {
		if inside[i] = node; m.Structure != meter.Quicklist {
			continue
		}
		inside[i] = -1
		if e := editOf(m); e.count != 0 {
			for j, at := range inside[:i] {
				at, stays := settle(at, []edit{e})
				if !stays || m.Op == meter.Resize || m.Op == meter.Migrate {
					at = -1
				}
				inside[j] = at
			}
		}
		if node = -1; m.Op == meter.Visit || m.Op == meter.Insert {
			node = m.At
		}
	}
	return inside
}

func (p Chain) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[Node]) text.Message {
		return counted("describe.node", c.Detail.Entries, "at", text.Number(c.At), "size", text.Bytes(int64(c.Detail.Size)))
	})
}
