package intset

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kvtutor/engine/meter"
)

func TestAgainstSortedSlice(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		s := New()
		var want []int64
		for step := range 200 {
			n := int64(r.Uint64()) >> (63 - r.IntN(1+min(step/2, 63)))
			at, had := slices.BinarySearch(want, n)
			if i, found := s.Find(nil, n); i != at || found != had {
				t.Fatalf("Find(%d) = %d, %v in %v", n, i, found, want)
			}
			if s.Add(nil, n) == had {
				t.Fatalf("Add(%d) misjudged whether it was new", n)
			}
			if had {
				s.RemoveAt(nil, at)
				want = slices.Delete(want, at, at+1)
			} else {
				want = slices.Insert(want, at, n)
			}
			parsed, err := Parse(string(s.Bytes()))
			if err != nil || parsed.Len() != len(want) {
				t.Fatalf("Parse: %v; %d members, want %d", err, parsed.Len(), len(want))
			}
			for i, n := range want {
				if parsed.At(i) != n {
					t.Fatalf("member %d is %d, want %d", i, parsed.At(i), n)
				}
			}
			if step%2 == 0 {
				s = parsed.Clone()
			}
		}
	}
}

func TestSearchIsBinary(t *testing.T) {
	s := New()
	for n := range int64(511) {
		s.Add(nil, n)
	}
	var steps meter.Steps
	s.Find(meter.New(&steps, nil), 0)
	if steps.Total() != 9 {
		t.Errorf("the farthest of 511 members took %d steps, want 9", steps.Total())
	}
}

func TestParseRefuses(t *testing.T) {
	for name, data := range map[string]string{
		"short":       "\x02\x00",
		"odd width":   "\x03\x00\x00\x00\x01\x00\x00\x00abc",
		"lying count": "\x02\x00\x00\x00\xff\xff\xff\xffab",
		"repeat":      "\x02\x00\x00\x00\x02\x00\x00\x00abab",
	} {
		if _, err := Parse(data); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
