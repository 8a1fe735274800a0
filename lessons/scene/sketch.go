package scene

import (
	"math"
	"slices"

	"kvtutor/content/text"
	"kvtutor/engine/ds/hll"
	"kvtutor/engine/meter"
)

// Estimate is a HyperLogLog as its user thinks of it.
type Estimate struct {
	Count int64
	// Low and High lie two standard errors from Count.
	Low, High int64
}

// Registers is the X-ray of a HyperLogLog. A cell's detail is its rank.
type Registers struct {
	Row[int]
	// Histogram counts the registers of each rank, up to the highest held.
	Histogram []int
}

// Runs is the X-ray of a sparse HyperLogLog, which stores equal neighbours as one.
type Runs struct {
	Row[Run]
	Histogram []int
}

// Run is a stretch of registers with the same rank.
type Run struct{ First, Len, Rank int }

// runsOf groups the registers of a picture. One that was touched stands alone.
func runsOf(all *hll.Registers, p Registers) Runs {
	var runs []Cell[Run]
	focus, touched := 0, new([hll.NumRegisters]Effect)
	for _, c := range p.Cells {
		touched[c.At] = c.Effect
	}
	for at, rank := range all {
		if last := len(runs) - 1; last >= 0 && runs[last].Detail.Rank == int(rank) && touched[at] == Untouched && runs[last].Effect == Untouched {
			runs[last].Detail.Len++
		} else {
			runs = append(runs, Cell[Run]{Effect: touched[at], Detail: Run{at, 1, int(rank)}})
		}
		if at == p.Focus {
			focus = len(runs) - 1
		}
	}
	row := gather(len(runs), focus, nil, each(func(at int) Cell[Run] { return runs[at] }))
	row.Walk = Walk{0, len(runs) - 1, p.Walk.Taken}
	return Runs{row, p.Histogram}
}

// openSketch reads a string as a HyperLogLog, if it is a sound one.
func openSketch(data []byte) (registers *hll.Registers, dense, ok bool) {
	sketch, ok := hll.Open(data)
	if !ok || len(data) > 2*hll.NumRegisters+hll.HeaderSize { // no run is longer than two bytes
		return nil, false, false
	}
	registers = new(hll.Registers)
	return registers, sketch.Dense(), registers.Merge(nil, &sketch) == nil
}

func estimateOf(count int64) Estimate {
	margin := int64(math.Round(2 * hll.StandardError * float64(count)))
	return Estimate{count, count - margin, count + min(margin, math.MaxInt64-count)}
}

// union is what a PFCOUNT of several keys worked out, which no key holds.
func (b *build) union() (Panel, bool) {
	if !b.ran("pfcount") || len(b.last.Args) < 3 {
		return Panel{}, false
	}
	return Panel{
		Title: text.M("scene.union_title"), Picture: estimateOf(max(b.last.Reply.Int, 0)),
		Caption: []text.Message{counted("scene.union", len(b.last.Args)-1)},
	}, true
}

func estimatePanel(s *subject, registers *hll.Registers) Panel {
	return Panel{
		Key: s.key, Title: text.M("scene.sketch_title"),
		Picture: estimateOf(max(registers.Estimate(), 0)),
		Caption: []text.Message{text.M("scene.sketch", "size", text.Bytes(int64(s.key.Len)))},
	}
}

func registersTrack(s *subject, registers *hll.Registers, dense bool) *track {
	moves := s.movesIn(meter.HyperLogLog)
	touched := slices.IndexFunc(registers[:], func(rank uint8) bool { return rank > 0 })
	if m, ok := lastMove(moves, meter.Update, meter.Probe); ok {
		touched = m.At
	}
	focus, scrolled := s.focus(touched, hll.NumRegisters), s.scroll != 0
	after := func(n int) Picture {
		then, at := *registers, focus
		for _, m := range slices.Backward(moves[n:]) {
			if m.Op == meter.Update {
				then[m.At] = uint8(m.Level)
			}
		}
		if m, ok := lastMove(moves[:n], meter.Update, meter.Probe, meter.Pass); ok && !scrolled {
			at = m.At
		}
		var named []int
		for _, m := range moves[:min(n, reach)] {
			if m.Op == meter.Update || m.Op == meter.Probe {
				named = append(named, m.At)
			}
		}
		p := Registers{Row: gather(hll.NumRegisters, at, named, each(func(at int) Cell[int] { return Cell[int]{Detail: int(then[at])} }))}
		for _, m := range moves[:n] {
			switch m.Op {
			case meter.Update:
				p.touch(m.At, m.At, Changed)
			case meter.Probe:
				p.touch(m.At, m.At, Read)
			case meter.Collect:
				p.Walk = Walk{0, hll.NumRegisters - 1, true}
			}
		}
		histogram := then.Histogram()
		for p.Histogram = histogram[:]; p.Histogram[len(p.Histogram)-1] == 0; {
			p.Histogram = p.Histogram[:len(p.Histogram)-1]
		}
		if !dense {
			return runsOf(&then, p)
		}
		return p
	}
	form := "sparse"
	if dense {
		form = "dense"
	}
	return &track{
		key: s.key, owns: in(meter.HyperLogLog), moves: len(moves), after: after,
		title: text.M("xray.sketch_title_" + form),
		caption: append(summary(moves, meter.Resize, meter.Update, meter.Probe, meter.Collect, meter.Found),
			text.M("xray.sketch"), text.M("xray.sketch_"+form)),
	}
}

func (p Estimate) describe() []text.Message {
	return []text.Message{text.M("describe.estimate", "estimate", text.Number(p.Count), "low", text.Number(p.Low), "high", text.Number(p.High))}
}

func (p Registers) describe() []text.Message { return describeRanks(p.Histogram) }

func (p Runs) describe() []text.Message { return describeRanks(p.Histogram) }

func describeRanks(histogram []int) []text.Message {
	return []text.Message{text.M("describe.registers",
		"used", text.Number(hll.NumRegisters-histogram[0]), "total", text.Number(hll.NumRegisters), "highest", len(histogram)-1)}
}
