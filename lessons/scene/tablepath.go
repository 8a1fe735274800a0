package scene

import (
	"cmp"
	"maps"
	"slices"

	"kvtutor/engine/meter"
)

// picture draws the layout with the moves that have been made on it.
func (l *layout) picture(moves []meter.Move, finished bool) Table {
	moves = l.current(moves)
	p := Table{Sides: make([]Row[Bucket], len(l.sides))}
	for t, s := range l.sides {
		p.Sides[t] = l.row(t, s, moves)
	}
	for _, m := range moves {
		l.show(p, m)
	}
	if finished {
		p.Scan = l.scan()
	}
	for t := range p.Sides {
		if row := &p.Sides[t]; p.Scan != nil && p.Scan.Done > 0 {
			row.Walk = Walk{0, int(int64(p.Scan.Done)*int64(row.Len)/int64(p.Scan.Total)) - 1, true}
		}
	}
	return p
}

// current drops the moves whose bucket numbers belong to tables that have gone.
func (l *layout) current(moves []meter.Move) []meter.Move {
	rehashing := len(l.sides) == 2
	for i, m := range slices.Backward(moves) {
		switch {
		case m.Op == meter.Resize:
			rehashing = false
		case !rehashing && (m.Level == 1 || m.Op == meter.Migrate):
			return moves[i+1:]
		}
	}
	return moves
}

func (l *layout) row(t int, s side, moves []meter.Move) Row[Bucket] {
	numbers := slices.Collect(maps.Keys(s.chains))
	if s.whole {
		for _, m := range moves {
			for number := max(m.At-bucketReach, 0); number < min(m.At+bucketReach, s.size); number++ {
				numbers = append(numbers, number)
			}
		}
	}
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Compare(l.position(s, a), l.position(s, b)) })
	row, old := Row[Bucket]{Len: s.size}, t == 0 && len(l.sides) == 2
	if old {
		row.Focus = l.position(s, within(l.moved, s.size))
	}
	for _, number := range slices.Compact(numbers) {
		b := Bucket{Number: number, Chain: slices.Clone(s.chains[number]), Moved: old && number < l.moved}
		row.Cells = append(row.Cells, Cell[Bucket]{At: l.position(s, number), Detail: b})
	}
	return row
}

func (l *layout) show(p Table, m meter.Move) {
	// visit marks a bucket and returns it, with the place of the move's key in its chain.
	visit := func(t, number int, effect Effect) (*Bucket, int) {
		if t >= len(p.Sides) || number >= p.Sides[t].Len {
			return &Bucket{}, -1
		}
		row := &p.Sides[t]
		row.Focus = l.position(l.sides[t], number)
		c := row.cell(row.Focus)
		if c == nil {
			return &Bucket{}, -1
		}
		c.Effect = max(c.Effect, effect)
		return &c.Detail, slices.IndexFunc(c.Detail.Chain, func(link Link) bool { return link.Text == m.Text && link.Effect != Removed })
	}
	switch m.Op {
	case meter.Pass:
		if m.Level < len(p.Sides) {
			p.Sides[m.Level].Walk = Walk{m.At, m.To, true}
		}
	case meter.Migrate:
		from, _ := visit(0, m.At, Passed)
		from.Chain = append(from.Chain, Link{Text: m.Text, Left: true})
		if to, i := visit(1, m.To, Passed); i >= 0 {
			to.Chain[i].Arrived = true
		}
	case meter.Collect:
		b, _ := visit(m.Level, m.At, Read)
		for i := range b.Chain {
			b.Chain[i].Effect = Read
		}
	case meter.Remove:
		b, _ := visit(m.Level, m.At, Read)
		b.Chain = slices.Insert(b.Chain, min(m.To, len(b.Chain)), Link{Text: m.Text, Effect: Removed})
	case meter.Visit:
		visit(m.Level, m.At, Read)
	case meter.Probe, meter.Found, meter.Insert:
		if b, i := visit(m.Level, m.At, Read); i >= 0 {
			effect := map[meter.Op]Effect{meter.Probe: Passed, meter.Found: Read, meter.Insert: Added}[m.Op]
			b.Chain[i].Effect = max(b.Chain[i].Effect, effect)
		}
	}
}
