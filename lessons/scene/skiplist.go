package scene

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/ds/skiplist"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

// Skiplist is the X-ray of a skiplist, whose positions are ranks.
type Skiplist struct {
	Row[Tower]
	Levels int
	// Path is the latest search, as far as it has come.
	Path []Hop
	// Level is the lowest level that the search has reached, from 0.
	Level     int
	Searching bool
}

// Tower is a node of a skiplist.
type Tower struct {
	Height int
	Score  string
}

// Hop is a link that a search followed or, if TooFar, only looked along.
type Hop struct {
	From, To int // ranks; the head is -1
	Level    int // from 0
	TooFar   bool
}

func skiplistTrack(s *subject, list *skiplist.List) *track {
	moves := s.movesIn(meter.Skiplist)
	drawn := s.undoable(moves)
	named := places(drawn, func(m meter.Move) []int {
		if m.Op == meter.Visit || m.Op == meter.Probe {
			return []int{m.To}
		}
		return []int{m.At}
	})
	touched := 0
	if marks := s.leading(); len(marks) > 0 {
		touched = marks[0].At
	}
	row := gather(list.Len(), s.focus(lastOr(named, touched), list.Len()), named, func(from, n int) (cells []Cell[Tower]) {
		for node := list.At(nil, from); len(cells) < n; node = list.Next(node, 0) {
			cells = append(cells, Cell[Tower]{Text: clip(list.Member(node)), Detail: Tower{list.Height(node), resp.FormatDouble(list.Score(node))}})
		}
		return cells
	})
	outcomes, levels, scrolled := s.outcomes(), list.Levels(), s.scroll != 0
	past := history[Tower]{row, drawn, func(m meter.Move) []Cell[Tower] {
		o := outcomes[m.Text]
		if o.Effect == meter.Changed {
			o.Value = o.Was
		}
		return []Cell[Tower]{{Text: m.Text, Detail: Tower{m.Level + 1, o.Value}}}
	}}
	after := func(n int) Picture {
		p := Skiplist{Levels: levels}
		p.Row = past.after(n, p.show).keeping(row.Focus, scrolled)
		for _, hop := range p.Path {
			if p.Levels = max(p.Levels, hop.Level+1); !hop.TooFar {
				p.touch(hop.To, hop.To, Passed)
			}
		}
		return p
	}
	return &track{
		key: s.key, owns: in(meter.Skiplist), moves: len(drawn), after: after,
		title:   counted("xray.skiplist_title", levels),
		caption: slices.Concat(skiplistSummary(moves), []text.Message{text.M("xray.skiplist")}),
	}
}

func (p *Skiplist) show(r *Row[Tower], m meter.Move) {
	searching := searches(m) || m.Op == meter.Descend
	if searching && !p.Searching {
		p.Path = nil
	}
	if p.Searching, r.Focus = searching, m.At; searching {
		p.Level = m.Level
	}
	switch m.Op {
	case meter.Visit, meter.Probe:
		p.Path = append(p.Path, Hop{m.At, m.To, m.Level, m.Op == meter.Probe})
		r.Focus = m.To
	case meter.Found, meter.Collect:
		r.touch(m.At, m.To, Read)
	case meter.Insert, meter.Remove: // the ranks beyond the cut have changed
		var path []Hop
		for _, hop := range p.Path {
			var stays bool
			if hop.To, stays = settle(hop.To, []edit{editOf(m)}); stays {
				path = append(path, hop)
			}
		}
		p.Path = path
	}
}

// skiplistSummary adds up the spans of the last search that found something.
func skiplistSummary(moves []meter.Move) []text.Message {
	var spans []string
	var said []text.Message
	sum := 0
	for _, m := range moves {
		switch m.Op {
		case meter.Visit:
			spans, sum = append(spans, text.Number(m.Count)), sum+m.Count
		case meter.Probe, meter.Descend:
		case meter.Found:
			id := "xray.skiplist_spans"
			switch {
			case sum != m.At+1:
				id = "move.skiplist_found"
			case len(spans) > 6:
				id = "xray.skiplist_links"
			}
			said = []text.Message{counted(id, len(spans),
				"spans", strings.Join(spans, " + "), "sum", text.Number(sum), "text", quoted(m.Text), "at", text.Number(m.At))}
			spans, sum = nil, 0
		case meter.Collect:
			said = append(said[:min(len(said), 1)], sentence(m))
		default:
			said, spans, sum = []text.Message{sentence(m)}, nil, 0
		}
	}
	return said
}

func (p Skiplist) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[Tower]) text.Message {
		return counted("describe.tower", c.Detail.Height, "at", text.Number(c.At), "text", quoted(c.Text), "score", c.Detail.Score)
	})
}
