package sorting

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"kvtutor/engine/meter"
)

type item struct{ key, id int }

func byKey(a, b *item) int { return cmp.Compare(a.key, b.key) }

func shuffled(random *rand.Rand, n, keys int) []item {
	items := make([]item, n)
	for i := range items {
		items[i] = item{random.IntN(keys), i}
	}
	return items
}

func TestAgainstAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 300 {
		items := shuffled(random, n, 1+random.IntN(100))
		want, all, page := slices.Clone(items), slices.Clone(items), slices.Clone(items)
		slices.SortStableFunc(want, func(a, b item) int { return byKey(&a, &b) })
		if All(nil, all, byKey); !slices.Equal(all, want) {
			t.Fatalf("All(%v) = %v", items, all)
		}
		from := random.IntN(n + 1)
		to := from + random.IntN(n+1-from)
		Page(nil, page, from, to, byKey)
		if !slices.EqualFunc(page[from:to], want[from:to], func(a, b item) bool { return a.key == b.key }) {
			t.Fatalf("Page(%v, %d, %d) = %v", items, from, to, page)
		}
		if slices.SortFunc(page, func(a, b item) int { return a.id - b.id }); !slices.Equal(page, items) {
			t.Fatalf("Page lost items of %v", items)
		}
	}
}

func TestAPageIsLinear(t *testing.T) {
	const n = 10000
	var steps meter.Steps
	Page(meter.New(&steps, nil), shuffled(rand.New(rand.NewPCG(3, 4)), n, n), 0, 10, byKey)
	if got := steps.Total(); got < n-1 || got > 4*n {
		t.Errorf("%d comparisons", got)
	}
}

// McIlroy's adversary settles an item's key only when it must, so that every pivot is low.
func TestBadPivotsDoNotMakeItQuadratic(t *testing.T) {
	const n, open = 10000, 1 << 30
	keys, ids := slices.Repeat([]int{open}, n), make([]int, n)
	for i := range ids {
		ids[i] = i
	}
	var steps meter.Steps
	settled, suspect := 0, 0
	Page(meter.New(&steps, nil), ids, 1, n, func(a, b *int) int {
		if keys[*a] == open && keys[*b] == open {
			if settled++; *a == suspect {
				keys[*a] = settled
			} else {
				keys[*b] = settled
			}
		}
		if keys[*a] == open {
			suspect = *a
		} else if keys[*b] == open {
			suspect = *b
		}
		return cmp.Compare(keys[*a], keys[*b])
	})
	if got := steps.Total(); got > 100*n {
		t.Errorf("%d comparisons", got)
	}
}
