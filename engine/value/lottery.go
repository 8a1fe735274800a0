package value

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// lottery picks among the elements of a collection that is not empty.
type lottery[T comparable] struct {
	random *rand.Rand
	size   int
	all    iter.Seq[T]
	one    func() T // any element, each as likely as another
	direct bool     // one takes constant time
}

// draw yields n elements, which may repeat.
func (l lottery[T]) draw(n int) iter.Seq[T] {
	return func(yield func(T) bool) {
		one := l.one
		if !l.direct && n > 1 {
			all := slices.Collect(l.all)
			one = func() T { return all[l.random.IntN(len(all))] }
		}
		for range n {
			if !yield(one()) {
				return
			}
		}
	}
}

// sample takes n different elements, or all if there are no more.
func (l lottery[T]) sample(n int, take func(T)) {
	// While the share wanted is small, few draws are wasted on repeats.
	if l.direct && n <= l.size/3 {
		for taken := make(map[T]bool, n); len(taken) < n; {
			if e := l.one(); !taken[e] {
				taken[e] = true
				take(e)
			}
		}
		return
	}
	left := l.size
	for e := range l.all {
		if l.random.IntN(left) < n {
			take(e)
			n--
		}
		if left--; n == 0 {
			return
		}
	}
}
