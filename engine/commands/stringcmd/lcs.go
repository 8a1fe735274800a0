package stringcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

type lcsOptions struct {
	length, ranges, withLengths bool
	shortest                    int64
}

func parseLCS(words []string) (o lcsOptions, err error) {
	for i := 0; i < len(words) && err == nil; i++ {
		switch keyword := arg.Keyword(words[i]); {
		case keyword == "len":
			o.length = true
		case keyword == "idx":
			o.ranges = true
		case keyword == "withmatchlen":
			o.withLengths = true
		case keyword == "minmatchlen" && i+1 < len(words):
			i++
			o.shortest, err = arg.Int(words[i])
		default:
			err = arg.ErrSyntax
		}
	}
	if err == nil && o.length && o.ranges {
		err = resp.Error("ERR If you want both the length and indexes, please just use IDX.")
	}
	return o, err
}

func lcs(c *core.Call) (resp.Value, error) {
	var texts [2][]byte
	var wrongType bool
	for i, key := range c.Args[1:3] {
		s, err := core.Read[*value.String](c, key)
		if wrongType = wrongType || err != nil; s != nil {
			texts[i] = s.Bytes()
		}
	}
	if wrongType {
		return resp.Value{}, resp.Error("ERR The specified keys must contain string values")
	}
	o, err := parseLCS(c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	t, err := fillLCS(c, texts[0], texts[1])
	switch {
	case err != nil:
		return resp.Value{}, err
	case o.length:
		return resp.Int(t.longest()), nil
	}
	common, runs := t.walkBack(c.Meter)
	if !o.ranges {
		return resp.Bulk(string(common)), nil
	}
	var matches []resp.Value
	for _, r := range runs {
		if int64(r.length) < o.shortest {
			continue
		}
		span := func(start int) resp.Value { return resp.Array(resp.Int(start), resp.Int(start+r.length-1)) }
		match := []resp.Value{span(r.a), span(r.b)}
		if o.withLengths {
			match = append(match, resp.Int(r.length))
		}
		matches = append(matches, resp.Array(match...))
	}
	return resp.Map(resp.Bulk("matches"), resp.Array(matches...), resp.Bulk("len"), resp.Int(t.longest())), nil
}

// lcsTable has, at row i and column j, the length of the longest common
// subsequence of a[:i] and b[:j].
type lcsTable struct {
	a, b  []byte
	cells []uint32
}

func (t lcsTable) row(i int) []uint32 { return t.cells[i*(len(t.b)+1):] }
func (t lcsTable) longest() uint32    { return t.cells[len(t.cells)-1] }

func fillLCS(c *core.Call, a, b []byte) (lcsTable, error) {
	const cellSize = 4
	t, cells := lcsTable{a: a, b: b}, int64(len(a)+1)*int64(len(b)+1)
	if cells*cellSize > value.MaxStringLen {
		return t, resp.Error("ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len")
	}
	if err := c.Reserve(cells * cellSize); err != nil {
		return t, err
	}
	t.cells = make([]uint32, cells)
	for i, x := range a {
		if err := c.Afford(int64(len(a)-i) * int64(len(b))); err != nil {
			return t, err
		}
		above, row := t.row(i), t.row(i+1)
		for j, y := range b {
			if row[j+1] = max(above[j+1], row[j]); x == y {
				row[j+1] = above[j] + 1
			}
		}
		c.Meter.Add(meter.Compare, len(b))
	}
	return t, nil
}

// run is a stretch that the two strings share, with its start in each.
type run struct{ a, b, length int }

// walkBack reads the subsequence out of the table, and its runs, last first.
func (t lcsTable) walkBack(m *meter.Meter) (common []byte, runs []run) {
	common = make([]byte, t.longest())
	left, inRun := len(common), false
	for i, j := len(t.a), len(t.b); i > 0 && j > 0; m.Add(meter.Walk, 1) {
		switch {
		case t.a[i-1] == t.b[j-1]:
			i, j, left = i-1, j-1, left-1
			common[left] = t.a[i]
			if !inRun {
				runs, inRun = append(runs, run{}), true
			}
			last := &runs[len(runs)-1]
			*last = run{i, j, last.length + 1}
		case t.row(i - 1)[j] > t.row(i)[j-1]:
			i, inRun = i-1, false
		default:
			j, inRun = j-1, false
		}
	}
	return common, runs
}
