package value

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func setOf(env *Env, members ...string) *Set {
	s := NewSet(env)
	for _, member := range members {
		s.Add(member)
	}
	return s
}

func numbered(prefix string, n int) []string {
	members := make([]string, n)
	for i := range members {
		members[i] = prefix + strconv.Itoa(i)
	}
	return members
}

func TestSetAgainstAMap(t *testing.T) {
	env := seededEnv()
	env.Thresholds.SetMaxIntsetEntries, env.Thresholds.SetMaxListpackEntries = 14, 10
	s, model, random, seen := NewSet(env), map[string]bool{}, env.Rand, map[Encoding]bool{}
	for i := range 6000 {
		member := strconv.Itoa(random.IntN(30) << (20 * random.IntN(3)))
		if random.IntN(25) == 0 {
			member += "x"
		}
		switch op := random.IntN(20); {
		case op < 14:
			if s.Add(member) == model[member] {
				t.Fatalf("Add(%q) misjudged whether it was new", member)
			}
			model[member] = true
		case op < 19:
			if s.Has(member) != model[member] || s.Remove(member) != model[member] {
				t.Fatalf("%v misjudged whether it has %q", s.enc, member)
			}
			delete(model, member)
		default:
			n := random.IntN(len(model) + 2)
			left := max(len(model)-n, 0)
			for _, popped := range s.Pop(n) {
				delete(model, popped)
			}
			if len(model) != left {
				t.Fatalf("Pop(%d) left %d members, want %d", n, len(model), left)
			}
		}
		want := slices.Sorted(maps.Keys(model))
		if got := slices.Sorted(s.All()); !slices.Equal(got, want) || !slices.Equal(slices.Sorted(s.Oldest()), want) {
			t.Fatalf("%v holds %q, want %q", s.enc, got, want)
		}
		seen[s.enc] = true
		if packed := s.Packed(); len(model) == 0 {
			s = NewSet(env)
		} else if packed != nil && i%2 == 0 {
			s = Unpack(env, TypeSet, s.enc, string(packed)).(*Set)
		} else if i%20 == 1 {
			s = s.Clone().(*Set)
			s.Bind(env)
		}
	}
	if len(seen) != 3 {
		t.Errorf("only these encodings were tried: %v", seen)
	}
}

func TestSetConversionNamesItsThreshold(t *testing.T) {
	for _, want := range []struct {
		members       []string
		last, to, why string
	}{
		{numbered("", 512), "512", "hashtable", "set-max-intset-entries"},
		{numbered("", 127), "x", "listpack", ""},
		{numbered("", 128), "x", "hashtable", "set-max-listpack-entries"},
		{numbered("m", 128), "x", "hashtable", "set-max-listpack-entries"},
		{numbered("m", 3), strings.Repeat("x", 65), "hashtable", "set-max-listpack-value"},
	} {
		env, trace := tracedEnv()
		s := setOf(env, want.members...)
		before := s.Memory()
		s.Add(want.last)
		if c := trace.Conversions; len(c) != 1 || c[0].To != want.to || c[0].Setting != want.why || c[0].MemoryBefore < before {
			t.Errorf("adding %q to %d members gave %+v, want %s for %q", want.last, len(want.members), c, want.to, want.why)
		}
	}
}

// The figures are Redis 8.8.0's MEMORY USAGE, less 24 bytes for the key.
func TestSetMemoryIsRedis(t *testing.T) {
	long := strings.Repeat("v", 100) + "m"
	for _, want := range []struct {
		members int
		prefix  string
		bytes   int64
	}{{10, "", 28}, {1000, "", 37138}, {10, "m", 47}, {1000, "m", 38138}, {100000, "m", 4237522}, {1000, long, 144248}} {
		members := numbered(want.prefix, want.members)
		s := setOf(seededEnv(), members...)
		for _, member := range members { // lets a rehash finish
			s.Has(member)
		}
		if s.Memory() != want.bytes {
			t.Errorf("got %d, want %+v", s.Memory(), want)
		}
	}
}

func unlimited() error { return nil }

func TestSetAlgebraAgainstCounting(t *testing.T) {
	env := seededEnv()
	env.Thresholds.SetMaxListpackEntries = 12
	for range 400 {
		sets, holders := make(Operands, 1+env.Rand.IntN(5)), map[string][]int{}
		for i := range sets {
			if env.Rand.IntN(8) == 0 {
				sets[i] = sets[env.Rand.IntN(i+1)] // missing, or named again
			} else {
				pool := setOf(env, append(numbered("", 20), numbered("m", 5*env.Rand.IntN(2))...)...)
				sets[i] = setOf(env, pool.Sample(1+env.Rand.IntN(24))...)
			}
			if sets[i] != nil {
				sets[i].Oldest()(func(member string) bool { holders[member] = append(holders[member], i); return true })
			}
		}
		union, difference, common := sets.Scratch(env), NewSet(env), NewSet(env)
		err := errors.Join(sets.Intersection(common, unlimited), sets.Union(union, unlimited), sets.Difference(difference, unlimited))
		if err != nil {
			t.Fatal(err)
		}
		for result, belongs := range map[*Set]func(in []int) bool{
			union:      func([]int) bool { return true },
			difference: func(in []int) bool { return slices.Equal(in, []int{0}) },
			common:     func(in []int) bool { return len(in) == len(sets) },
		} {
			want := slices.DeleteFunc(slices.Sorted(maps.Keys(holders)), func(member string) bool { return !belongs(holders[member]) })
			if got := slices.Sorted(result.All()); !slices.Equal(got, want) {
				t.Fatalf("of %v got %q, want %q", holders, got, want)
			}
		}
	}
}

func TestSetPopsEveryMemberAboutEqually(t *testing.T) {
	for _, prefix := range []string{"", "m", strings.Repeat("m", 70)} {
		for _, n := range []int{1, 4, 11} {
			env, members, popped := seededEnv(), numbered(prefix, 12), map[string]int{}
			for range 4800 / n {
				for _, member := range setOf(env, members...).Pop(n) {
					popped[member]++
				}
			}
			for _, member := range members {
				if popped[member] < 250 || popped[member] > 550 {
					t.Errorf("%d at a time: %q went %d times, want about 400", n, member, popped[member])
				}
			}
		}
	}
}
