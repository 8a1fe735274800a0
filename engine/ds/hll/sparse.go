package hll

import (
	"iter"
	"slices"

	"kvtutor/engine/meter"
)

// A sparse sketch is a row of runs, each stored less one:
//
//	00nnnnnn            up to 64 zeros
//	01nnnnnn nnnnnnnn   up to 16,384 zeros
//	1rrrrrnn            up to 4 registers of a rank up to 32
const (
	rankFlag      = 0x80
	longFlag      = 0x40
	maxShortZeros = 64
	maxRankRun    = 4
	maxSparseRank = 32

	// joinWindow is how many runs are looked at for joining after a change.
	// Runs are not kept in a canonical form, so the bytes depend on it.
	joinWindow = 5
)

// Run is a stretch of equal registers in a sparse sketch.
type Run struct {
	Offset, Size int // its bytes in the string
	First, Len   int // its registers
	Rank         uint8
}

// Runs goes through a sparse sketch's runs as they are stored. A dense one has none.
func (s *Sketch) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		if s.Dense() {
			return
		}
		for offset, first := HeaderSize, 0; offset < len(s.data); {
			rank, n, size := s.runAt(offset)
			if !yield(Run{Offset: offset, Size: size, First: first, Len: n, Rank: rank}) {
				return
			}
			offset, first = offset+size, first+n
		}
	}
}

func (s *Sketch) runAt(offset int) (rank uint8, n, size int) {
	b := s.data[offset]
	switch {
	case b&rankFlag != 0:
		return b>>2&(maxSparseRank-1) + 1, int(b%maxRankRun) + 1, 1
	case b&longFlag == 0:
		return 0, int(b) + 1, 1
	case offset+1 == len(s.data): // cut short: Redis reads its string's terminator
		return 0, int(b&^longFlag)<<8 + 1, 1
	default:
		return 0, int(b&^longFlag)<<8 + int(s.data[offset+1]) + 1, 2
	}
}

func rankRun(rank uint8, n int) byte { return rankFlag | (rank-1)<<2 | byte(n-1) }

func appendRun(to []byte, rank uint8, n int) []byte {
	switch {
	case n == 0:
		return to
	case rank > 0:
		return append(to, rankRun(rank, n))
	case n <= maxShortZeros:
		return append(to, byte(n-1))
	default:
		return append(to, longFlag|byte((n-1)>>8), byte(n-1))
	}
}

// raiseSparse splits the run that holds register around it. If that would take
// the sketch past limit bytes, it changes nothing and says that it does not fit.
func (s *Sketch) raiseSparse(m *meter.Meter, register int, rank uint8, limit int) (was uint8, fits bool, err error) {
	var run Run
	before, passed := HeaderSize, 0
	for r := range s.Runs() {
		if register < r.First+r.Len {
			run = r
			break
		}
		before = r.Offset
		passed++
	}
	// Runs are a byte or two each, so going over them is a scan of bytes.
	m.AddBytes(before)
	m.Add(meter.Compare, 1)
	if passed > 0 {
		m.Move(meter.Move{Structure: meter.HyperLogLog, Op: meter.Pass, At: register, Count: passed})
	}
	if run.Len == 0 {
		return 0, false, ErrCorrupt
	}
	if run.Rank >= rank {
		return run.Rank, true, nil
	}

	parts := appendRun(make([]byte, 0, 5), run.Rank, register-run.First)
	parts = appendRun(parts, rank, 1)
	parts = appendRun(parts, run.Rank, run.First+run.Len-register-1)
	growth, end := len(parts)-run.Size, run.Offset+run.Size
	if growth > 0 && len(s.data)+growth > limit {
		return run.Rank, false, nil
	}
	if tail := len(s.data) - end; growth != 0 && tail > 0 {
		m.AddBytes(tail)
		m.Move(meter.Move{Structure: meter.HyperLogLog, Op: meter.Shift, At: run.Offset, Count: tail})
	}
	m.Add(meter.Write, 1)
	s.data = slices.Replace(s.data, run.Offset, end, parts...)
	s.joinRuns(before)
	return run.Rank, true, nil
}

// joinRuns makes one run of neighbours with the same rank, just after offset.
func (s *Sketch) joinRuns(offset int) {
	for range joinWindow {
		if offset+1 >= len(s.data) {
			return
		}
		rank, n, size := s.runAt(offset)
		if rank > 0 {
			if nextRank, more, _ := s.runAt(offset + 1); nextRank == rank && n+more <= maxRankRun {
				s.data = slices.Replace(s.data, offset, offset+2, rankRun(rank, n+more))
				continue
			}
		}
		offset += size
	}
}
