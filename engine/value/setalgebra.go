package value

import (
	"cmp"
	"iter"
	"slices"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Operands are the sets that an operation combines, each bound to its own key.
// A nil set stands for a missing key, and is empty.
type Operands []*Set

// distinct leaves out the missing sets, and those named a second time.
func (sets Operands) distinct() Operands {
	seen := map[*Set]bool{nil: true}
	return slices.DeleteFunc(slices.Clone(sets), func(s *Set) bool {
		again := seen[s]
		seen[s] = true
		return again
	})
}

func bySize(a, b *Set) int { return cmp.Compare(a.Len(), b.Len()) }

// Common yields the members that every set has. It walks the smallest set and
// asks the others, smallest first, since those are the likeliest to say no.
func (sets Operands) Common() iter.Seq[string] {
	return func(yield func(string) bool) {
		if slices.Contains(sets, nil) {
			return
		}
		sets := sets.distinct()
		slices.SortStableFunc(sets, bySize)
		spots := make([]memberSpot, len(sets))
		for spot := range sets[0].spots(sets[0].env.Meter) {
			spots[0] = spot
			found := true
			for i := 1; found && i < len(sets); i++ {
				spots[i], found = sets[i].find(spot.member)
			}
			if !found {
				continue
			}
			for i, s := range sets {
				s.mark(meter.Read, spots[i])
			}
			if !yield(spot.member) {
				return
			}
		}
	}
}

// Intersection fills a set from NewSet with the Common members.
func (sets Operands) Intersection(result *Set) {
	if slices.Contains(sets, nil) {
		return
	}
	if slices.MinFunc(sets, bySize).enc != EncIntset {
		result.enc = EncListpack
	}
	integers := true
	for member := range sets.Common() {
		if _, isInt := listpack.ParseInt(member); !isInt {
			integers = false
		}
		result.Add(member)
	}
	if integers && result.enc != EncIntset && int64(result.Len()) <= result.intsetLimit().most {
		result.convert(EncIntset, 0, setLimit{})
	}
}

// Scratch returns an empty set for a result that will be sent and not stored.
// Its size in memory does not matter, so it starts as a hash table unless it
// will hold only integers.
func (sets Operands) Scratch(env *Env) *Set {
	if slices.ContainsFunc(sets, func(s *Set) bool { return s != nil && s.enc != EncIntset }) {
		return newSet(env.untraced(), EncHashtable)
	}
	return NewSet(env.untraced())
}

// Union fills an empty set with the members that any of the sets has.
func (sets Operands) Union(result *Set) {
	for _, s := range sets.distinct() {
		for spot := range s.spots(s.env.Meter) {
			s.mark(meter.Read, spot)
			result.Add(spot.member)
		}
	}
}

// Difference fills an empty set with the members that only the first set has.
// It either asks the others about each of those, or copies the first set and
// takes the others' members out, whichever looks like less work.
func (sets Operands) Difference(result *Set) {
	first := sets[0]
	if first == nil || slices.Contains(sets[1:], first) {
		return
	}
	asking, copying := 0, 0
	for _, s := range sets {
		if s != nil {
			asking, copying = asking+first.Len(), copying+s.Len()
		}
	}
	others := sets[1:].distinct()
	// Asking often ends early and writes less, so it counts for half.
	if asking/2 > copying {
		sets[:1].Union(result)
		others.subtractFrom(result)
		return
	}
	slices.SortStableFunc(others, func(a, b *Set) int { return bySize(b, a) })
	for spot := range first.spots(first.env.Meter) {
		if !slices.ContainsFunc(others, func(s *Set) bool { return s.Has(spot.member) }) {
			first.mark(meter.Read, spot)
			result.Add(spot.member)
		}
	}
}

func (sets Operands) subtractFrom(result *Set) {
	for _, s := range sets {
		for spot := range s.spots(s.env.Meter) {
			if result.Remove(spot.member) {
				s.mark(meter.Read, spot)
			}
		}
		if result.Len() == 0 {
			return
		}
	}
}
