package value

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine/meter"
)

func zsetEnv(maxEntries int64) *Env {
	thresholds := DefaultThresholds()
	thresholds.ZSetMaxListpackEntries = maxEntries
	return &Env{Meter: meter.New(new(meter.Steps), nil), Thresholds: &thresholds, Rand: rand.New(rand.NewPCG(1, 2))}
}

func countingZSet(env *Env, n int) *ZSet {
	z := NewZSet(env)
	for i := range n {
		z.Add("m"+strconv.Itoa(i), float64(i), ZRule{})
	}
	return z
}

// zsetModel is a sorted slice.
type zsetModel []ZEntry

func (model zsetModel) without(gone ...ZEntry) zsetModel {
	return slices.DeleteFunc(model, func(e ZEntry) bool {
		return slices.ContainsFunc(gone, func(g ZEntry) bool { return g.Member == e.Member })
	})
}

func (model zsetModel) renumber() {
	slices.SortFunc(model, ZEntry.Compare)
	for rank := range model {
		model[rank].Rank = rank
	}
}

// pick draws a range, and works out what it holds.
func (model zsetModel) pick(random *rand.Rand, score func() float64) (ZRange, []ZEntry) {
	var r ZRange
	var holds func(ZEntry) bool
	if n := len(model); random.IntN(2) == 0 {
		start, stop := random.IntN(n+2), random.IntN(n+2)
		r, holds = ByRank(int64(start), int64(-1-stop)), func(e ZEntry) bool { return e.Rank >= start && e.Rank < n-stop }
	} else {
		low, high := ScoreBound{score(), random.IntN(2) == 0}, ScoreBound{score(), random.IntN(2) == 0}
		r, holds = ByScore(low, high), func(e ZEntry) bool {
			return (e.Score > low.Score || e.Score == low.Score && !low.Exclusive) &&
				(e.Score < high.Score || e.Score == high.Score && !high.Exclusive)
		}
	}
	return r, slices.DeleteFunc(slices.Clone(model), func(e ZEntry) bool { return !holds(e) })
}

func TestZSetAgainstSortedSlice(t *testing.T) {
	for _, maxEntries := range []int64{0, 30, 1000} {
		random, env := rand.New(rand.NewPCG(3, 4)), zsetEnv(maxEntries)
		score := func() float64 {
			return []float64{math.Inf(-1), -3, -0.1, 0, 1, 2, 2.5, 1e18, 5e18, 1e300, math.Inf(1)}[random.IntN(11)]
		}
		z := NewZSet(env)
		var model zsetModel
		same := func(what string, got, want []ZEntry) {
			t.Helper()
			if !slices.Equal(got, want) {
				t.Fatalf("%s of a %v:\n got %v\nwant %v", what, z.Encoding(), got, want)
			}
		}
		for range 4000 {
			member := strconv.Itoa(random.IntN(40)) + strings.Repeat("x", random.IntN(2))
			r, inside := model.pick(random, score)
			switch op := random.IntN(40); {
			case op < 24:
				e := ZEntry{Member: member, Score: score()}
				z.Add(member, e.Score, ZRule{})
				model = append(model.without(e), e)
			case op < 27:
				z.Remove(member)
				model = model.without(ZEntry{Member: member})
			case op < 28:
				z.RemoveRange(r)
				model = model.without(inside...)
			case op < 29:
				want := slices.Clone(model[max(len(model)-2, 0):])
				slices.Reverse(want)
				same("Pop", z.Pop(2, true), want)
				model = model.without(want...)
			case r.byRank:
				same("Range by rank", z.Range(r), inside)
			default:
				if got := z.Count(r); got != len(inside) {
					t.Fatalf("Count = %d, want %d", got, len(inside))
				}
				if r.Reverse = random.IntN(2) == 0; r.Reverse {
					slices.Reverse(inside)
				}
				r.Offset, r.Limit = random.Int64N(4), random.Int64N(20)
				inside = inside[min(int(r.Offset), len(inside)):]
				same("Range by score", z.Range(r), inside[:min(int(r.Limit), len(inside))])
			}
			model.renumber()
			same("content", z.Range(ByRank(0, -1)), model)
			e, found := z.Rank(member)
			if at := slices.IndexFunc(model, func(e ZEntry) bool { return e.Member == member }); found != (at >= 0) || found && e != model[at] {
				t.Fatalf("Rank(%s) = %v, %v in %v", member, e, found, model)
			}
		}
		if z.Pop(100, false); z.nodeBytes != 0 || (z.list == nil) != (maxEntries == 1000) {
			t.Errorf("an emptied %v has %d bytes of nodes", z.Encoding(), z.nodeBytes)
		}
	}
}

func TestZSetMemoryIsNearRedis(t *testing.T) {
	// MEMORY USAGE in Redis 8.8.0, less 24 bytes for the key and object header.
	for n, want := range map[int]float64{10: 67, 128: 921, 129: 11744, 1000: 78280, 100_000: 8555552} {
		if got := float64(countingZSet(zsetEnv(128), n).Memory()); math.Abs(got/want-1) > 0.1 {
			t.Errorf("%d members take %.0f bytes; in Redis, %.0f", n, got, want)
		}
	}
}

func TestZSetMarksCarryRanksAtNoCost(t *testing.T) {
	for _, n := range []int{10, 200} {
		run := func(trace *meter.Trace) (steps meter.Steps) {
			env := zsetEnv(128)
			z := countingZSet(env, n)
			env.Meter = meter.New(&steps, trace)
			z.Add("m2", 5.5, ZRule{Increment: true})
			z.Score("m3")
			z.Remove("m9")
			return steps
		}
		var trace meter.Trace
		if traced, plain := run(&trace), run(nil); traced != plain {
			t.Errorf("tracing changed the steps from %v to %v", plain, traced)
		}
		want := []meter.Mark{
			{Effect: meter.Changed, From: 2, At: 7, Text: "m2", Was: "2", Value: "7.5"},
			{Effect: meter.Read, At: 2, Text: "m3", Value: "3"},
			{Effect: meter.Removed, At: 9, Text: "m9", Value: "9"},
		}
		if !slices.Equal(trace.Marks, want) {
			t.Errorf("%d members: marks are %+v", n, trace.Marks)
		}
	}
}

func TestZSetConversionNamesItsThreshold(t *testing.T) {
	for setting, n := range map[string]int{"zset-max-listpack-entries": 128, "zset-max-listpack-value": 3} {
		var trace meter.Trace
		env := zsetEnv(128)
		z := countingZSet(env, n)
		env.Meter = meter.New(new(meter.Steps), &trace)
		z.Add(strings.Repeat("x", 65), 1, ZRule{})
		if c := trace.Conversions; len(c) != 1 || c[0].Setting != setting || c[0].MemoryAfter <= c[0].MemoryBefore {
			t.Errorf("crossing %s logged %+v", setting, c)
		}
	}
}

func TestZSetSamplesAreDistinctAndReachEveryMember(t *testing.T) {
	for _, maxEntries := range []int64{0, 128} {
		for _, count := range []int{3, 20} {
			z, seen := countingZSet(zsetEnv(maxEntries), 30), map[string]bool{}
			for range 200 {
				sample := map[string]bool{}
				for _, e := range z.Sample(int64(count)) {
					sample[e.Member], seen[e.Member] = true, true
				}
				if len(sample) != count {
					t.Fatalf("%d distinct members in a sample of %d", len(sample), count)
				}
			}
			if len(seen) != 30 {
				t.Errorf("samples of %d from a %v reached %d of 30 members", count, z.Encoding(), len(seen))
			}
		}
	}
}

func BenchmarkZSetBuild(b *testing.B) {
	entries := countingZSet(zsetEnv(128), 100_000).Range(ByRank(0, -1))
	b.Run("added", func(b *testing.B) {
		for b.Loop() {
			countingZSet(zsetEnv(128), len(entries))
		}
	})
	b.Run("in order", func(b *testing.B) {
		for b.Loop() {
			NewZSetOf(zsetEnv(128), entries)
		}
	})
}
