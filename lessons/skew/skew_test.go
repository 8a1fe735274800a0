package skew_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"kvtutor/lessons/skew"
)

func TestTheTopFifthGetsItsShare(t *testing.T) {
	const draws = 100_000
	for _, items := range []int{5, 100, 5000, 10_000_000} {
		for _, share := range []int{skew.Uniform, 50, skew.Pareto, 99} {
			table, random, top := skew.New(items, share), rand.NewPCG(1, 2), 0
			for range draws {
				item := table.Draw(random)
				if item < 0 || item >= items {
					t.Fatalf("drew %d of %d", item, items)
				}
				if item < skew.TopFifth(items) {
					top++
				}
			}
			if got := 100 * float64(top) / draws; math.Abs(got-float64(share)) > 0.5 {
				t.Errorf("%d items: the top fifth got %.1f%%, not %d%%", items, got, share)
			}
		}
	}
}

func TestUniformReachesEveryItem(t *testing.T) {
	for _, items := range []int{1, 2, 1000} {
		table, random, seen := skew.New(items, skew.Uniform), rand.NewPCG(1, 2), map[int]bool{}
		for range 30 * items {
			seen[table.Draw(random)] = true
		}
		if len(seen) != items {
			t.Errorf("drew %d of %d items", len(seen), items)
		}
	}
}
