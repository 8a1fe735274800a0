// Package sorting puts items in order, counts each comparison, and leaves equal
// items where Redis leaves them.
//
// Redis sorts in two ways. A whole reply goes through the C library's merge
// sort, which keeps equal items in order. For one page of a reply, a quicksort
// splits the items around a pivot and goes on only in the parts that the page
// overlaps, so the first 10 of N cost about 2N comparisons and not N log N:
//
//	[ lower          | equal | higher       ]
//	[ lo | = | hi    ]         left as it is
//	 ▲page▲
//
// Package slices would do, but its choices, and so its counts and its ties, may
// change with the version of Go.
package sorting

import (
	"math/bits"

	"kvtutor/engine/meter"
)

type sorter[T any] struct {
	meter   *meter.Meter
	compare func(a, b *T) int
}

func (s sorter[T]) order(a, b *T) int {
	s.meter.Add(meter.Compare, 1)
	return s.compare(a, b)
}

// All sorts items in O(N log N), keeping equal ones in order.
func All[T any](m *meter.Meter, items []T, compare func(a, b *T) int) {
	sorter[T]{m, compare}.merge(items, make([]T, len(items)/2))
}

func (s sorter[T]) merge(items, spare []T) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	s.merge(items[:half], spare)
	s.merge(items[half:], spare)
	left, right := append(spare[:0], items[:half]...), items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && s.order(&left[0], &right[0]) > 0 {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}

// Page makes items[from:to] what a whole sort would, ties aside. It is Bentley
// and McIlroy's quicksort. Input built to defeat its pivots is merge sorted.
func Page[T any](m *meter.Meter, items []T, from, to int, compare func(a, b *T) int) {
	sorter[T]{m, compare}.quick(items, from, to, 4*bits.Len(uint(len(items))))
}

const fewItems = 7

func (s sorter[T]) quick(items []T, from, to, patience int) {
	n := len(items)
	if to <= 0 || from >= n {
		return
	}
	if n < fewItems || patience == 0 {
		All(s.meter, items, s.compare)
		return
	}
	lower, higher := s.split(items)
	s.quick(items[:lower], from, to, patience-1)
	s.quick(items[n-higher:], from-(n-higher), to-(n-higher), patience-1)
}

// pivot is the middle item, the median of three, or the median of three medians.
func (s sorter[T]) pivot(items []T) *T {
	n := len(items)
	if n == fewItems {
		return &items[n/2]
	}
	if n <= 40 {
		return s.median(&items[0], &items[n/2], &items[n-1])
	}
	gap := n / 8
	around := func(i int) *T { return s.median(&items[i-gap], &items[i], &items[i+gap]) }
	return s.median(around(gap), around(n/2), around(n-1-gap))
}

func (s sorter[T]) median(a, b, c *T) *T {
	if s.order(a, b) < 0 {
		switch {
		case s.order(b, c) < 0:
			return b
		case s.order(a, c) < 0:
			return c
		}
		return a
	}
	switch {
	case s.order(b, c) > 0:
		return b
	case s.order(a, c) < 0:
		return a
	}
	return c
}

// split arranges items as lower, equal and higher than a pivot, and returns the
// sizes of the outer parts. Equal items wait at both ends until the scans meet.
func (s sorter[T]) split(items []T) (lower, higher int) {
	swap := func(i, j int) { items[i], items[j] = items[j], items[i] }
	pivot, chosen := &items[0], s.pivot(items)
	*pivot, *chosen = *chosen, *pivot

	last := len(items) - 1
	front, left, right, back := 1, 1, last, last
	for {
		for ; left <= right; left++ {
			if order := s.order(&items[left], pivot); order > 0 {
				break
			} else if order == 0 {
				swap(front, left)
				front++
			}
		}
		for ; left <= right; right-- {
			if order := s.order(&items[right], pivot); order < 0 {
				break
			} else if order == 0 {
				swap(right, back)
				back--
			}
		}
		if left > right {
			break
		}
		swap(left, right)
		left, right = left+1, right-1
	}

	lower, higher = left-front, back-right
	exchange := func(start, end, count int) {
		for i := range count {
			swap(start+i, end-count+i)
		}
	}
	exchange(0, left, min(front, lower))
	exchange(left, len(items), min(higher, last-back))
	return lower, higher
}
