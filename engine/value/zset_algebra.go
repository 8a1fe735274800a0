package value

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/ds/sorting"
	"kvtutor/engine/meter"
)

// ZOperand is one input of a union, an intersection or a difference.
type ZOperand struct {
	Value  Value // a *ZSet, a *Set whose members all score 1, or nil for a missing key
	Weight float64
}

// Len is the number of members.
func (o ZOperand) Len() int {
	if o.Value == nil {
		return 0
	}
	return o.Value.Len()
}

func (o ZOperand) entries(yield func(ZEntry) bool) {
	switch v := o.Value.(type) {
	case *ZSet:
		v.Walk(ByRank(0, -1))(func(e ZEntry) bool {
			v.mark(meter.Read, e)
			return yield(e)
		})
	case *Set:
		v.spots(v.env.Meter)(func(spot memberSpot) bool {
			v.mark(meter.Read, spot)
			return yield(ZEntry{spot.member, 1, unranked})
		})
	}
}

// scoreOf looks for an entry of the operand being walked. That one is not
// searched, since a search may rehash it under the walk.
func (o ZOperand) scoreOf(e ZEntry, walked ZOperand) (score float64, found bool) {
	if o.Value == walked.Value {
		return e.Score, true
	}
	switch v := o.Value.(type) {
	case *ZSet:
		if e, found = v.find(e.Member); found {
			v.mark(meter.Read, e)
		}
		return e.Score, found
	case *Set:
		return 1, v.Has(e.Member)
	}
	return 0, false
}

// ZAggregate says how a member's weighted scores become one.
type ZAggregate uint8

// The aggregates.
const (
	ZSum ZAggregate = iota
	ZMin
	ZMax
	ZCount // a sum in which every score is 1
)

func (a ZAggregate) weigh(score, weight float64) float64 {
	if a == ZCount {
		return weight
	}
	return float64(score * weight) // converted, so that it is not fused with the sum
}

func (a ZAggregate) merge(total, score float64) float64 {
	switch {
	case a == ZSum || a == ZCount:
		return numberOrZero(total + score)
	case a == ZMin && score < total, a == ZMax && score > total:
		return score
	default:
		return total
	}
}

// numberOrZero stands in for infinity times 0, and infinity minus itself.
func numberOrZero(score float64) float64 {
	if math.IsNaN(score) {
		return 0
	}
	return score
}

// ZOperands are the inputs of one command. Results come in a sorted set's order.
type ZOperands []ZOperand

// smallestFirst is also the order in which scores are added, and so rounded.
func (operands ZOperands) smallestFirst() ZOperands {
	return slices.SortedStableFunc(slices.Values(operands), func(a, b ZOperand) int { return cmp.Compare(a.Len(), b.Len()) })
}

// SortZEntries puts entries in a sorted set's order.
func SortZEntries(m *meter.Meter, entries []ZEntry) []ZEntry {
	sorting.All(m, entries, func(a, b *ZEntry) int { return a.Compare(*b) })
	return entries
}

// Common yields, in no order, the members that every operand has. It walks the
// smallest and asks the others.
func (operands ZOperands) Common(how ZAggregate) iter.Seq[ZEntry] {
	operands = operands.smallestFirst()
	smallest := operands[0]
	return func(yield func(ZEntry) bool) {
	members:
		for e := range smallest.entries {
			total := numberOrZero(how.weigh(e.Score, smallest.Weight))
			for _, other := range operands[1:] {
				score, found := other.scoreOf(e, smallest)
				if !found {
					continue members
				}
				total = how.merge(total, how.weigh(score, other.Weight))
			}
			if !yield(ZEntry{e.Member, total, unranked}) {
				return
			}
		}
	}
}

// Intersection returns the Common members.
func (operands ZOperands) Intersection(env *Env, how ZAggregate) []ZEntry {
	return SortZEntries(env.Meter, slices.Collect(operands.Common(how)))
}

// Union returns the members that any operand has.
func (operands ZOperands) Union(env *Env, how ZAggregate) []ZEntry {
	operands = operands.smallestFirst()
	m, totals := env.Meter.Untraced(), dict.New[float64](env.Seed)
	totals.Reserve(operands[len(operands)-1].Len())
	for _, o := range operands {
		for e := range o.entries {
			score := numberOrZero(how.weigh(e.Score, o.Weight))
			ref, added := totals.Add(m, e.Member, "")
			if !added {
				score = how.merge(*totals.Value(ref), score)
			}
			*totals.Value(ref) = score
		}
	}
	return sortedTable(m, totals)
}

func sortedTable(m *meter.Meter, scores *dict.Dict[float64]) []ZEntry {
	entries := make([]ZEntry, 0, scores.Len())
	for ref := range scores.Oldest() {
		entries = append(entries, ZEntry{scores.Key(ref), *scores.Value(ref), unranked})
	}
	return SortZEntries(m, entries)
}

// Difference returns the members that only the first operand has, with its
// scores. It either asks the others about each of those, or copies the first and
// takes the others' members out, whichever looks like less work.
func (operands ZOperands) Difference(env *Env) []ZEntry {
	first, others := operands[0], operands[1:]
	asking, copying := 0, 0
	for _, o := range operands {
		asking, copying = asking+first.Len(), copying+o.Len()
	}
	if asking/2 > copying {
		return others.takeFrom(env, first)
	}
	var entries []ZEntry
	for e := range first.entries {
		if !slices.ContainsFunc(others, func(o ZOperand) bool {
			_, found := o.scoreOf(e, first)
			return found
		}) {
			entries = append(entries, e)
		}
	}
	return SortZEntries(env.Meter, entries)
}

func (operands ZOperands) takeFrom(env *Env, first ZOperand) []ZEntry {
	m, rest := env.Meter.Untraced(), dict.New[float64](env.Seed)
	rest.Reserve(first.Len())
	for e := range first.entries {
		*rest.Value(rest.Insert(m, e.Member, "")) = e.Score
	}
	for _, o := range operands {
		for e := range o.entries {
			if rest.Delete(m, e.Member); rest.Len() == 0 {
				return nil
			}
		}
	}
	return sortedTable(m, rest)
}
