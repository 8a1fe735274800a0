package value

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine/meter"
)

func seededEnv() *Env {
	thresholds := DefaultThresholds()
	return &Env{Meter: meter.New(new(meter.Steps), nil), Thresholds: &thresholds, Rand: rand.New(rand.NewPCG(1, 2)), Now: 1_800_000_000_000}
}

func TestHashAgainstAMap(t *testing.T) {
	for _, limit := range []int64{0, 20, 512} {
		env, model := seededEnv(), map[string]Field{}
		env.Thresholds.HashMaxListpackEntries = limit
		h, random := NewHash(env), env.Rand
		for i := range 4000 {
			name, text := strconv.Itoa(random.IntN(40)), strings.Repeat("v", random.IntN(60))
			old, had := model[name]
			switch op := random.IntN(9); op {
			case 0, 1, 2:
				f := Field{Name: name, Value: text}
				if op == 0 {
					f.Deadline = old.Deadline
				}
				if model[name] = f; h.set(name, text, op == 0) == had {
					t.Fatalf("set %q misjudged whether it was new", name)
				}
			case 3, 4, 5:
				old.Deadline = (env.Now + random.Int64N(200) - 5) * min(random.Int64N(8), 1)
				if h.SetDeadline(name, old.Deadline, nil); had && !h.due(old.Deadline) {
					model[name] = old
				} else {
					delete(model, name)
				}
			case 6:
				delete(model, name)
				if was, found := h.Delete(name); was != old.Value || found != had {
					t.Fatalf("Delete(%q) = %q, %v; want %+v", name, was, found, old)
				}
			case 7:
				env.Now += 10
				if _, found := h.Get(name); found != (had && !h.due(old.Deadline)) {
					t.Fatalf("Get found %v for %+v at %d", found, old, env.Now)
				}
				if h.due(old.Deadline) {
					h.Delete(name)
					delete(model, name)
				}
			default:
				h.ExpireDue(math.MaxInt)
				maps.DeleteFunc(model, func(_ string, f Field) bool { return h.due(f.Deadline) })
			}
			if i%100 == 0 {
				h = h.Clone().(*Hash)
				h.Bind(env)
			}
			checkHash(t, h, model)
		}
	}
}

func checkHash(t *testing.T, h *Hash, model map[string]Field) {
	t.Helper()
	got, earliest, entryBytes := map[string]Field{}, int64(0), int64(0)
	for f := range h.Oldest() {
		got[f.Name] = f
		entryBytes += fieldMemory(&f)
		if f.Deadline != 0 && (earliest == 0 || f.Deadline < earliest) {
			earliest = f.Deadline
		}
	}
	if !maps.Equal(got, model) || h.Len() != len(model) || h.NextDeadline() != earliest {
		t.Fatalf("%v holds %v, next deadline %d; want %v, %d", h.enc, got, h.NextDeadline(), model, earliest)
	}
	if h.table != nil && h.table.entryBytes != entryBytes {
		t.Fatalf("the entries are charged %d bytes, want %d", h.table.entryBytes, entryBytes)
	}
}

// The figures are Redis 8.8.0's MEMORY USAGE, less 24 bytes for the key.
func TestHashMemoryIsRedis(t *testing.T) {
	for _, want := range []struct {
		fields, padding int
		plain, timed    float64
	}{
		{10, 1, 87, 211}, {10, 100, 1514, 1694}, {10, 300, 3764, 3924},
		{1000, 1, 46028, 64028}, {1000, 100, 145028, 175988}, {1000, 300, 368138, 384138},
		{100000, 1, 5226412, 7026412},
	} {
		h := NewHash(seededEnv())
		for i := range want.fields {
			h.Set("m"+strconv.Itoa(i), strings.Repeat("v", want.padding)+strconv.Itoa(i))
		}
		for i := range want.fields {
			h.Get("m" + strconv.Itoa(i))
		}
		plain := float64(h.Memory())
		for i := range want.fields {
			h.SetDeadline("m"+strconv.Itoa(i), h.env.Now+1000, nil)
		}
		if timed := float64(h.Memory()); math.Abs(plain/want.plain-1) > 0.05 || math.Abs(timed/want.timed-1) > 0.05 {
			t.Errorf("got %v and %v, want %+v", plain, timed, want)
		}
	}
}

func TestHashPicksEveryFieldAboutEqually(t *testing.T) {
	for _, limit := range []int64{0, 512} {
		env := seededEnv()
		env.Thresholds.HashMaxListpackEntries = limit
		h := NewHash(env)
		for i := range 12 {
			h.Set(strconv.Itoa(i), "v")
		}
		for _, n := range []int{1, 3, 8} {
			sampled, drawn := map[Field]int{}, map[Field]int{}
			for range 4800 / n {
				sample := h.Sample(n)
				for i, f := range sample {
					if sampled[f]++; slices.Index(sample, f) != i {
						t.Fatalf("a sample repeats: %v", sample)
					}
				}
				for f := range h.Draw(n) {
					drawn[f]++
				}
			}
			for f := range h.All() {
				if min(sampled[f], drawn[f]) < 250 || max(sampled[f], drawn[f]) > 550 {
					t.Errorf("%v, %d at a time: %q sampled %d and drawn %d times, want about 400", h.enc, n, f.Name, sampled[f], drawn[f])
				}
			}
		}
	}
}
