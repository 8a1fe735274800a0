package dict

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"kvtutor/engine/meter"
)

func checkAgainst(t *testing.T, d *Dict[int], model map[string]string) {
	t.Helper()
	var bytes int64
	for key, payload := range model {
		bytes += int64(len(key) + len(payload))
		if r := d.Find(nil, key); r == 0 || d.Payload(r) != payload {
			t.Fatalf("%q is lost or changed", key)
		}
	}
	inBuckets, inSlabs := slices.Sorted(d.All(nil)), slices.Collect(d.Oldest())
	if d.Len() != len(model) || len(inBuckets) != len(model) || !slices.Equal(inBuckets, inSlabs) || d.Bytes() != bytes {
		t.Fatalf("len %d, %d in buckets, %d in slabs, want %d", d.Len(), len(inBuckets), len(inSlabs), len(model))
	}
	if slices.ContainsFunc(d.tables[0][:d.moved], func(r Ref) bool { return r != 0 }) {
		t.Fatal("a moved bucket is not empty")
	}
}

func TestMatchesAMap(t *testing.T) {
	for seed := range uint64(8) {
		random, m := rand.New(rand.NewPCG(seed, 1)), meter.New(new(meter.Steps), nil)
		d, model := New[int](seed), map[string]string{}
		for i := range 40_000 {
			key := strconv.Itoa(random.IntN(6000))[1:]
			if seed%2 == 0 {
				key = strconv.Itoa(random.IntN(6000))
			}
			_, had := model[key]
			if filling := i/10_000%2 == 0; filling == (random.IntN(50) > 0) {
				payload := strconv.Itoa(i)[1:]
				r, added := d.Add(m, key, payload)
				if added == had {
					t.Fatalf("Add(%q) = %v", key, added)
				}
				d.SetPayload(r, payload)
				model[key] = payload
			} else {
				if d.Delete(m, key) != had {
					t.Fatalf("Delete(%q) != %v", key, had)
				}
				delete(model, key)
			}
			if i%997 == 0 {
				original := d
				d = d.Clone()
				original.Add(m, "only in the original", "")
				checkAgainst(t, d, model)
			}
		}
	}
}

func TestScanSeesEveryLastingKeyAcrossResizes(t *testing.T) {
	var grew, shrank, repeated bool
	for seed := range uint64(30) {
		random, m := rand.New(rand.NewPCG(seed, 2)), meter.New(new(meter.Steps), nil)
		d, seen, extra := New[int](seed), map[string]int{}, 0
		for i := range 50 {
			d.Add(m, "keep"+strconv.Itoa(i), "")
		}
		for cursor := uint64(0); ; {
			target := random.IntN(2) * random.IntN(2000)
			for ; extra < target; extra++ {
				d.Add(m, strconv.Itoa(extra), "")
			}
			for ; extra > target; extra-- {
				d.Delete(m, strconv.Itoa(extra-1))
			}
			grew = grew || d.Buckets(1) > d.Buckets(0)
			shrank = shrank || (d.Rehashing() && d.Buckets(1) < d.Buckets(0))
			if cursor = d.ScanPage(m, cursor, 5, func(r Ref) { seen[d.Key(r)]++ }); cursor == 0 {
				break
			}
		}
		for i := range 50 {
			n := seen["keep"+strconv.Itoa(i)]
			if n == 0 {
				t.Fatalf("seed %d: keep%d was never visited", seed, i)
			}
			repeated = repeated || n > 1
		}
	}
	if !grew || !shrank || !repeated {
		t.Fatalf("the test missed a case: grew %v, shrank %v, repeated %v", grew, shrank, repeated)
	}
}

func TestNoOperationPaysForAWholeResize(t *testing.T) {
	var steps meter.Steps
	d, m := New[int](1), meter.New(&steps, nil)
	for i := range 100_000 {
		before := steps.Total()
		d.Add(m, strconv.Itoa(i), "")
		if n := steps.Total() - before; n > 40 {
			t.Fatalf("add %d took %d steps", i, n)
		}
	}
}

func TestALookDoesNotRehash(t *testing.T) {
	d, m := New[int](1), meter.New(new(meter.Steps), nil)
	for i := range 65 {
		d.Add(m, strconv.Itoa(i), "")
	}
	d.Find(nil, "1")
	d.Random(nil, rand.New(rand.NewPCG(1, 1)))
	if !d.Rehashing() || d.Moved() != 0 {
		t.Fatalf("rehashing %v, moved %d", d.Rehashing(), d.Moved())
	}
}

func TestRandomIsNearlyFair(t *testing.T) {
	d, random, drawn := New[int](3), rand.New(rand.NewPCG(3, 3)), map[Ref]int{}
	for i := range 100 {
		d.Add(nil, strconv.Itoa(i), "")
	}
	d.Reserve(100)
	for range 100_000 {
		drawn[d.Random(nil, random)]++
	}
	for r := range d.All(nil) {
		if drawn[r] < 500 || drawn[r] > 1300 {
			t.Errorf("%s was drawn %d times in 100,000", d.Key(r), drawn[r])
		}
	}
}

func TestReserveKeepsItsRoomBesideAFewEntries(t *testing.T) {
	d := New[int](1)
	d.Add(nil, "first", "")
	d.Reserve(1000)
	if d.Rehashing() || d.Buckets(0) != 1024 {
		t.Errorf("rehashing is %v with %d buckets, want 1024 at rest", d.Rehashing(), d.Buckets(0))
	}
}
