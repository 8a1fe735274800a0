package quicklist

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

func chain(fill Fill) Quicklist {
	q := Bare(listpack.New())
	q.Chain(fill)
	return q
}

func check(t *testing.T, q *Quicklist, want []string) {
	t.Helper()
	count, size := 0, 0
	for i := range q.Nodes() {
		n := q.Node(i)
		if held := n.Entries.Len(); held == 0 || n.Plain && held != 1 || q.Chained() && held > q.fill.MaxEntries() {
			t.Fatalf("node %d holds %d entries", i, held)
		}
		count, size = count+n.Entries.Len(), size+n.Size()
	}
	if count != len(want) || q.Len() != count || q.Chained() && q.Bytes() != int64(size) {
		t.Fatalf("%d entries in %d bytes; the list says %d in %d; want %d", count, size, q.Len(), q.Bytes(), len(want))
	}
	if count == 0 {
		return
	}
	for _, from := range []End{Head, Tail} {
		seen := 0
		for p, e := range q.Walk(nil, q.Edge(nil, from), from) {
			if seen++; e.View() != want[p.Index()] {
				t.Fatalf("element %d is %.20q, want %.20q", p.Index(), e.View(), want[p.Index()])
			}
		}
		if seen != count {
			t.Fatalf("walked %d of %d", seen, count)
		}
	}
}

// matches lists the indexes of s in the order that a search from one end meets them.
func matches(list []string, s string, from End) (found []int) {
	for i, e := range list {
		if e == s {
			found = append(found, i)
		}
	}
	if from == Tail {
		slices.Reverse(found)
	}
	return found
}

func TestAgainstSlice(t *testing.T) {
	for name, q := range map[string]Quicklist{"bare": Bare(listpack.New()), "1": chain(1), "4": chain(4), "4 KB": chain(-1)} {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			var want []string
			for range 4000 {
				old, was := q.Clone(), slices.Clone(want)
				want = edit(t, r, &q, want)
				check(t, &q, want)
				check(t, &old, was)
			}
		})
	}
}

func edit(t *testing.T, r *rand.Rand, q *Quicklist, want []string) []string {
	s := strings.Repeat(strconv.Itoa(r.IntN(4)), []int{1, 1, 1, 900, 900, 9000}[r.IntN(6)])
	end, op := End(r.IntN(2) == 0), r.IntN(12)
	if len(want) == 0 || op < 3 {
		if q.Push(nil, end, s, s); end == Head {
			return slices.Insert(want, 0, s, s)
		}
		return append(want, s, s)
	}
	i := r.IntN(len(want))
	p := q.Seek(nil, i)
	switch op {
	case 3, 4, 5, 6:
		if q.Insert(nil, p, end, s); end == Tail {
			i++
		}
		return slices.Insert(want, i, s)
	case 7, 8:
		q.Replace(nil, p, s)
		want[i] = s
	case 9:
		n := 1 + r.IntN(len(want)-i)
		q.Delete(nil, p, n)
		return slices.Delete(want, i, i+n)
	case 10:
		limit := 1 + r.IntN(4)
		expected := min(limit, len(matches(want, s, end)))
		n := q.Remove(nil, listpack.Text(s), end, limit, func(index int) {
			if first := matches(want, s, end)[0]; index != first {
				t.Fatalf("removed index %d, want %d", index, first)
			}
			want = slices.Delete(want, index, index+1)
		})
		if n != expected {
			t.Fatalf("removed %d, want %d", n, expected)
		}
	default:
		var got []int
		for p := range q.Matches(nil, listpack.Text(s), end, len(want)) {
			got = append(got, p.Index())
		}
		if !slices.Equal(got, matches(want, s, end)) {
			t.Fatalf("matches at %v, want %v", got, matches(want, s, end))
		}
	}
	return want
}

func TestSeekStartsAtTheNearerEnd(t *testing.T) {
	q := chain(10)
	q.Push(nil, Tail, slices.Repeat([]string{"x"}, 1000)...)
	for index, links := range map[int]int64{0: 0, 35: 3, 499: 49, 964: 3, 999: 0} {
		var steps meter.Steps
		if q.Seek(meter.New(&steps, nil), index); steps[meter.Link] != links {
			t.Errorf("index %d took %d links, want %d", index, steps[meter.Link], links)
		}
	}
}

func TestQueueDoesNotHoardSlots(t *testing.T) {
	for _, end := range []End{Head, Tail} {
		q := chain(1)
		q.Push(nil, end, "a", "b", "c")
		for range 10000 {
			q.Push(nil, end, "x")
			q.Delete(nil, q.Edge(nil, !end), 1)
		}
		if cap(q.slots) > 16 {
			t.Errorf("%d slots for %d nodes", cap(q.slots), q.Nodes())
		}
	}
}
