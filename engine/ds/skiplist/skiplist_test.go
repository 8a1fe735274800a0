package skiplist

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"kvtutor/engine/meter"
)

type entry struct {
	member string
	score  float64
}

func byOrder(a, b entry) int {
	return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.member, b.member))
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func counting(n int) *List {
	b, random := NewBuilder(n), seeded(1)
	for i := range n {
		b.Append(nil, random, "m"+strconv.Itoa(i), float64(i))
	}
	return b.List()
}

// verify checks the content, and every link, span and backward pointer.
func verify(t *testing.T, l *List, want []entry) {
	t.Helper()
	nodes := []Node{Head}
	tallest, words := 1, headWords
	for n := l.First(); n != None; n = l.Next(n, 0) {
		rank := len(nodes) - 1
		if got := (entry{l.Member(n), l.Score(n)}); rank >= len(want) || got != want[rank] {
			t.Fatalf("rank %d holds %v; want %v", rank, got, want)
		}
		if l.Prev(n) != nodes[rank] {
			t.Fatalf("rank %d points back to the wrong node", rank)
		}
		nodes = append(nodes, n)
		tallest, words = max(tallest, l.Height(n)), words+headerWords+l.Height(n)
	}
	if len(nodes)-1 != len(want) || l.Len() != len(want) || l.Last() != nodes[len(want)] || l.Levels() != tallest {
		t.Fatalf("%d nodes, Len %d, %d levels; want %d and %d", len(nodes)-1, l.Len(), l.Levels(), len(want), tallest)
	}
	if words+l.vacant != len(l.words) {
		t.Fatalf("%d words live and %d vacant, of %d", words, l.vacant, len(l.words))
	}
	for level := range tallest {
		next, at := None, len(want)
		for i, n := range slices.Backward(nodes) {
			if l.Height(n) <= level {
				continue
			}
			if l.Next(n, level) != next || l.Span(n, level) != at-i {
				t.Fatalf("level %d, rank %d: span %d, want %d", level, i-1, l.Span(n, level), at-i)
			}
			next, at = n, i
		}
	}
}

func TestAgainstSortedSlice(t *testing.T) {
	random := seeded(7)
	score := func() float64 {
		if random.IntN(20) == 0 {
			return math.Inf(random.IntN(2) - 1)
		}
		return float64(random.IntN(40))
	}
	l := New()
	var model []entry
	insert := func(e entry) int {
		rank, _ := slices.BinarySearchFunc(model, e, byOrder)
		model = slices.Insert(model, rank, e)
		return rank
	}
	same := func(what string, got, want int) {
		t.Helper()
		if got != want {
			t.Fatalf("%s: %d, want %d", what, got, want)
		}
	}
	for i := range 8000 {
		at := random.IntN(max(len(model), 1))
		switch op := random.IntN(10); {
		case op < 5 || len(model) == 0:
			e := entry{strconv.Itoa(i), score()}
			same("rank of a stranger", l.Rank(nil, e.member, e.score), -1)
			_, rank := l.Insert(nil, random, e.member, e.score)
			same("inserted at", rank, insert(e))
		case op < 7:
			e, moved := model[at], score()
			model = slices.Delete(model, at, at+1)
			from, to := l.Rescore(nil, e.member, e.score, moved)
			same("moved from", from, at)
			same("moved to", to, insert(entry{e.member, moved}))
		case op < 8:
			end := min(at+random.IntN(1+i/700), len(model))
			same("deleted", l.Delete(nil, AtRank(at), func(rank int, _ Node) bool { return rank < end }), end-at)
			model = slices.Delete(model, at, end)
		default:
			e := model[at]
			same("rank", l.Rank(nil, e.member, e.score), at)
			if got := l.Member(l.At(nil, at)); got != e.member {
				t.Fatalf("At(%d) = %s, want %s", at, got, e.member)
			}
			first, _ := slices.BinarySearchFunc(model, entry{"", e.score}, byOrder)
			end, _ := slices.BinarySearchFunc(model, entry{"z", e.score}, byOrder)
			_, rank := l.After(nil, AtScore(e.score, false))
			same("first with the score", rank, first)
			_, rank = l.Before(nil, AtScore(e.score, true))
			same("last with the score", rank, end-1)
		}
		verify(t, l, model)
	}
}

func TestCutsByMember(t *testing.T) {
	l, random := New(), seeded(2)
	for _, member := range []string{"d", "b", "", "f"} {
		l.Insert(nil, random, member, 0)
	}
	for cut, want := range map[Cut]int{
		AtMember("", false): 0, AtMember("", true): 1, AtMember("c", true): 2,
		AtMember("d", false): 2, AtMember("d", true): 3, AtMember("f", true): 4,
	} {
		if _, rank := l.After(nil, cut); rank != want {
			t.Errorf("After(%+v) is rank %d, want %d", cut, rank, want)
		}
	}
}

func TestBuilderMakesWhatInsertMakes(t *testing.T) {
	built, inserted, random := counting(500), New(), seeded(1)
	for i := range 500 {
		inserted.Insert(nil, random, "m"+strconv.Itoa(i), float64(i))
	}
	if !slices.Equal(built.words, inserted.words) || built.levels != inserted.levels || built.tail != inserted.tail {
		t.Fatal("the two lists differ")
	}
}

func TestShrinksAndLeavesItsCloneAlone(t *testing.T) {
	l := counting(5000)
	clone := l.Clone()
	var all []entry
	for _, n := range l.Walk(nil, l.First(), 0, false) {
		all = append(all, entry{l.Member(n), l.Score(n)})
	}
	l.Delete(nil, AtRank(10), func(int, Node) bool { return true })
	verify(t, l, all[:10])
	verify(t, clone, all)
	if len(all) != 5000 || cap(l.words) > 200 {
		t.Errorf("walked %d members; %d words are held for ten", len(all), cap(l.words))
	}
}

func TestTraceIsThePath(t *testing.T) {
	l := counting(1000)
	for want := range 1000 {
		var steps meter.Steps
		var trace meter.Trace
		l.Rank(meter.New(&steps, &trace), "m"+strconv.Itoa(want), float64(want))
		n, rank, level, links := Head, -1, l.Levels()-1, int64(0)
		for _, move := range trace.Moves[:len(trace.Moves)-1] {
			if move.Op == meter.Descend {
				level--
			} else if move.Count != l.Span(n, level) || move.Text != l.Member(l.Next(n, level)) {
				t.Fatalf("%+v is not a link of the list", move)
			}
			if move.At != rank || move.Level != level {
				t.Fatalf("%+v does not start at rank %d on level %d", move, rank, level)
			}
			if move.Op == meter.Visit {
				n, rank, links = l.Next(n, level), move.To, links+1
			}
		}
		if end := trace.Moves[len(trace.Moves)-1]; end.Op != meter.Found || end.At != want || rank != want || links != steps[meter.Link] {
			t.Fatalf("the path to %d ends at %d with %+v", want, rank, end)
		}
	}
}

func TestStepsGrowWithTheLogarithm(t *testing.T) {
	mean := func(n int) float64 {
		l := counting(n)
		var steps meter.Steps
		for i := range 100 {
			l.At(meter.New(&steps, nil), i*n/100)
		}
		return float64(steps.Total()) / 100
	}
	if small, large := mean(300), mean(90_000); large < 1.3*small || large > 3*small {
		t.Errorf("squaring the size took the steps from %.1f to %.1f; want about double", small, large)
	}
}

func BenchmarkRescore(b *testing.B) {
	l, random := counting(100_000), seeded(3)
	entries := make([]entry, l.Len())
	for rank, n := range l.Walk(nil, l.First(), 0, false) {
		entries[rank] = entry{l.Member(n), l.Score(n)}
	}
	for b.Loop() {
		e, score := &entries[random.IntN(len(entries))], float64(random.IntN(len(entries)))
		l.Rescore(nil, e.member, e.score, score)
		e.score = score
	}
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		counting(100_000)
	}
}
