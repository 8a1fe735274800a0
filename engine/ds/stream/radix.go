package stream

import (
	"iter"
	"slices"

	"kvtutor/engine/meter"
)

// key is a string of bytes that a radix tree can branch on.
type key[K any] interface {
	comparable
	length() int
	digit(i int) int    // the byte at i, or -1 just past the end
	shared(other K) int // how many leading bytes two keys have in common
}

// name is the key of a group or a consumer.
type name string

func (n name) length() int { return len(n) }

func (n name) digit(i int) int {
	if i >= len(n) {
		return -1
	}
	return int(n[i])
}

func (n name) shared(other name) int {
	i := 0
	for i < min(len(n), len(other)) && n[i] == other[i] {
		i++
	}
	return i
}

// radix is an ordered map whose depth is bounded by the length of a key, however
// many it holds. Bytes that all the keys below a point share are skipped, and a
// value sits in its parent's array, so there is a pointer for each fork only.
// The zero radix is empty.
type radix[K key[K], V any] struct {
	root edge[K, V]
	len  int
	// Redis gives each fork, each leaf and each skipped run a node of its own.
	parts, bytes int
}

// edge leads to a fork, or is a leaf if fork is nil.
type edge[K key[K], V any] struct {
	key    K // for a fork, any key with its prefix
	fork   *fork[K, V]
	label  int // the key's digit at the parent's depth
	weight int // the sum of the weights of the leaves below
	value  V
}

// fork is where keys differ. It has at least two edges, sorted by label.
type fork[K key[K], V any] struct {
	depth  int
	leaves int
	edges  []edge[K, V]
}

func (e *edge[K, V]) leaves() int {
	if e.fork == nil {
		return 1
	}
	return e.fork.leaves
}

// search finds the edge that k would follow, or the place for one.
func (f *fork[K, V]) search(m *meter.Meter, k K) (int, bool) {
	label, low, high := k.digit(f.depth), 0, len(f.edges)
	for low < high {
		if mid := (low + high) / 2; f.edges[mid].label < label {
			low = mid + 1
		} else {
			high = mid
		}
	}
	m.Add(meter.Link, 1)
	if m.Tracing() {
		m.Move(meter.Move{Structure: meter.Stream, Op: meter.Descend, Level: OnIndex, At: f.depth, To: low, Count: len(f.edges)})
	}
	return low, low < len(f.edges) && f.edges[low].label == label
}

// find returns k's value, good until the next insert or remove, or nil.
func (t *radix[K, V]) find(m *meter.Meter, k K) *V {
	e := &t.root
	for e.fork != nil {
		i, ok := e.fork.search(m, k)
		if !ok {
			return nil
		}
		e = &e.fork.edges[i]
	}
	m.Add(meter.Compare, 1)
	if t.len == 0 || e.key != k {
		return nil
	}
	return &e.value
}

// insert adds a key that the tree does not have, with a weight of zero.
func (t *radix[K, V]) insert(m *meter.Meter, k K, value V) {
	leaf, e, from := edge[K, V]{key: k, value: value}, &t.root, 0
	if t.len++; t.len == 1 {
		*e = leaf
		t.tally(e, 0, 1)
		return
	}
	for {
		t.tally(e, from, -1)
		if depth := k.shared(e.key); e.fork == nil || depth < e.fork.depth {
			below := *e
			below.label = below.key.digit(depth)
			t.tally(&below, depth+1, 1)
			f := &fork[K, V]{depth: depth, leaves: e.leaves(), edges: append(make([]edge[K, V], 0, 2), below)}
			*e = edge[K, V]{key: e.key, fork: f, label: e.label, weight: e.weight}
		}
		f := e.fork
		f.leaves++
		i, ok := f.search(m, k)
		if !ok {
			leaf.label = k.digit(f.depth)
			f.edges = slices.Insert(f.edges, i, leaf)
		}
		t.tally(e, from, 1)
		e, from = &f.edges[i], f.depth+1
		if !ok {
			t.tally(e, from, 1)
			return
		}
	}
}

// remove takes out a key that the tree has, and whose weight is zero.
func (t *radix[K, V]) remove(m *meter.Meter, k K) {
	if t.len--; t.len == 0 {
		*t = radix[K, V]{}
		return
	}
	for e, from := &t.root, 0; ; {
		f := e.fork
		f.leaves--
		i, _ := f.search(m, k)
		if f.edges[i].fork != nil {
			e, from = &f.edges[i], f.depth+1
			continue
		}
		t.tally(e, from, -1)
		t.tally(&f.edges[i], f.depth+1, -1)
		switch {
		case len(f.edges) == 2:
			other := f.edges[1-i]
			t.tally(&other, f.depth+1, -1)
			other.label = e.label
			*e = other
		case i == 0: // the usual end for a queue: nothing has to move
			f.edges[0] = edge[K, V]{}
			f.edges = f.edges[1:]
		default:
			f.edges = slices.Delete(f.edges, i, i+1)
		}
		t.tally(e, from, 1)
		return
	}
}

// weigh adds to the weight of a key that the tree has.
func (t *radix[K, V]) weigh(k K, by int) {
	e := &t.root
	for e.weight += by; e.fork != nil; e.weight += by {
		i, _ := e.fork.search(nil, k)
		e = &e.fork.edges[i]
	}
}

// tally adds or takes away the nodes that Redis would spend on an edge whose
// own bytes start at from. Each has a header, its bytes, and its pointers.
func (t *radix[K, V]) tally(e *edge[K, V], from, sign int) {
	add := func(bytes, pointers int) {
		t.parts += sign
		t.bytes += sign * ((4+bytes+7)&^7 + 8*pointers)
	}
	end := e.key.length()
	if e.fork == nil {
		add(0, 1)
	} else {
		end = e.fork.depth
		add(len(e.fork.edges), len(e.fork.edges))
	}
	if end > from {
		add(end-from, 1)
	}
}

// walk yields the keys from k on, upwards or downwards. The tree must not
// change meanwhile. Only the way down to the first key is counted.
func (t *radix[K, V]) walk(m *meter.Meter, k K, down bool) iter.Seq2[K, *V] {
	return func(yield func(K, *V) bool) {
		if t.len > 0 {
			t.root.seek(m, k, down, yield)
		}
	}
}

func (e *edge[K, V]) seek(m *meter.Meter, k K, down bool, yield func(K, *V) bool) bool {
	if e.fork == nil {
		m.Add(meter.Compare, 1)
		if e.key == k {
			return yield(e.key, &e.value)
		}
	}
	if depth := k.shared(e.key); e.fork == nil || depth < e.fork.depth {
		// All that is below lies on one side of k.
		return (e.key.digit(depth) < k.digit(depth)) != down || e.each(down, yield)
	}
	edges := e.fork.edges
	i, ok := e.fork.search(m, k)
	if ok && !edges[i].seek(m, k, down, yield) {
		return false
	}
	switch {
	case down:
		return eachOf(edges[:i], down, yield)
	case ok:
		i++
	}
	return eachOf(edges[i:], down, yield)
}

func (e *edge[K, V]) each(down bool, yield func(K, *V) bool) bool {
	if e.fork == nil {
		return yield(e.key, &e.value)
	}
	return eachOf(e.fork.edges, down, yield)
}

func eachOf[K key[K], V any](edges []edge[K, V], down bool, yield func(K, *V) bool) bool {
	for i := range edges {
		if down {
			i = len(edges) - 1 - i
		}
		if !edges[i].each(down, yield) {
			return false
		}
	}
	return true
}

// nearest is the value of the first key that walk would give.
func (t *radix[K, V]) nearest(m *meter.Meter, k K, down bool) (value V, ok bool) {
	for _, v := range t.walk(m, k, down) {
		return *v, true
	}
	return value, false
}

// from yields the values in order, after skipping some without visiting them.
func (t *radix[K, V]) from(skip int) iter.Seq[V] {
	return func(yield func(V) bool) {
		if skip < 0 || skip >= t.len {
			return
		}
		first, _ := t.locate(skip, (*edge[K, V]).leaves)
		t.root.seek(nil, first.key, false, func(_ K, v *V) bool { return yield(*v) })
	}
}

// locate finds the leaf that holds the nth unit of size, and how far into it that is.
func (t *radix[K, V]) locate(n int, size func(*edge[K, V]) int) (*edge[K, V], int) {
	e := &t.root
	for e.fork != nil {
		edges := e.fork.edges
		for ; n >= size(&edges[0]); edges = edges[1:] {
			n -= size(&edges[0])
		}
		e = &edges[0]
	}
	return e, n
}

// rank counts the leaves, and sums the weights, before a key that the tree has.
func (t *radix[K, V]) rank(k K) (leaves, weight int) {
	for f := t.root.fork; f != nil; {
		at, _ := f.search(nil, k)
		for i := range at {
			leaves += f.edges[i].leaves()
			weight += f.edges[i].weight
		}
		f = f.edges[at].fork
	}
	return leaves, weight
}

// clone copies the tree, and each value with deepen unless that is nil.
func (t *radix[K, V]) clone(deepen func(V) V) radix[K, V] {
	c := *t
	if c.len > 0 {
		c.root.detach(deepen)
	}
	return c
}

func (e *edge[K, V]) detach(deepen func(V) V) {
	switch {
	case e.fork != nil:
		f := *e.fork
		f.edges, e.fork = slices.Clone(f.edges), &f
		for i := range f.edges {
			f.edges[i].detach(deepen)
		}
	case deepen != nil:
		e.value = deepen(e.value)
	}
}
