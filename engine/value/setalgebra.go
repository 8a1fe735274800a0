package value

import (
	"cmp"
	"slices"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Operands are the sets that an operation combines, each bound to its own key.
// A nil set stands for a missing key, and is empty.
type Operands []*Set

// Check is asked before each member of a long walk, and stops it with an error.
type Check func() error

// walk visits the members until visit says false, handing none of them out.
func (s *Set) walk(check Check, visit func(memberSpot) bool) (err error) {
	s.spots(s.env.Meter)(func(spot memberSpot) bool {
		err = check()
		return err == nil && visit(spot)
	})
	return err
}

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

// Common visits the members that every set has. It walks the smallest set and
// asks the others, smallest first, since those are the likeliest to say no.
func (sets Operands) Common(check Check, visit func(member string) (more bool)) error {
	if slices.Contains(sets, nil) {
		return nil
	}
	sets = sets.distinct()
	slices.SortStableFunc(sets, bySize)
	spots := make([]memberSpot, len(sets))
	return sets[0].walk(check, func(spot memberSpot) bool {
		spots[0] = spot
		for i := 1; i < len(sets); i++ {
			var found bool
			if spots[i], found = sets[i].find(spot.member); !found {
				return true
			}
		}
		for i, s := range sets {
			s.mark(meter.Read, spots[i])
		}
		return visit(spot.member)
	})
}

// Intersection fills a set from NewSet with the Common members.
func (sets Operands) Intersection(result *Set, check Check) error {
	if slices.Contains(sets, nil) {
		return nil
	}
	if slices.MinFunc(sets, bySize).enc != EncIntset {
		result.enc = EncListpack
	}
	integers := true
	err := sets.Common(check, func(member string) bool {
		if _, isInt := listpack.ParseInt(member); !isInt {
			integers = false
		}
		result.Add(member)
		return true
	})
	if err == nil && integers && result.enc != EncIntset && int64(result.Len()) <= result.intsetLimit().most {
		result.convert(EncIntset, 0, setLimit{})
	}
	return err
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
func (sets Operands) Union(result *Set, check Check) error {
	for _, s := range sets.distinct() {
		err := s.walk(check, func(spot memberSpot) bool {
			s.mark(meter.Read, spot)
			result.Add(spot.member)
			return true
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Difference fills an empty set with the members that only the first set has.
// It either asks the others about each of those, or copies the first set and
// takes the others' members out, whichever looks like less work.
func (sets Operands) Difference(result *Set, check Check) error {
	first := sets[0]
	if first == nil || slices.Contains(sets[1:], first) {
		return nil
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
		return others.subtract(first, result, check)
	}
	slices.SortStableFunc(others, func(a, b *Set) int { return bySize(b, a) })
	return first.walk(check, func(spot memberSpot) bool {
		if !slices.ContainsFunc(others, func(s *Set) bool { return s.Has(spot.member) }) {
			first.mark(meter.Read, spot)
			result.Add(spot.member)
		}
		return true
	})
}

// subtract copies first into result, and takes out what these sets have.
func (sets Operands) subtract(first, result *Set, check Check) error {
	err := Operands{first}.Union(result, check)
	for _, s := range sets {
		if err != nil || result.Len() == 0 {
			break
		}
		err = s.walk(check, func(spot memberSpot) bool {
			if result.Remove(spot.member) {
				s.mark(meter.Read, spot)
			}
			return true
		})
	}
	return err
}
