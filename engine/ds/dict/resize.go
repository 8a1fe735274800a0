package dict

import (
	"math/bits"

	"kvtutor/engine/meter"
)

const (
	minBuckets = 4
	// A table shrinks when at most one bucket in this many would be used.
	sparseRatio = 8
	// One move gives up after this many empty buckets, so that it stays short.
	emptyVisits = 10
)

// Rehashing reports whether entries are moving from table 0 to table 1.
func (d *Dict[V]) Rehashing() bool { return d.tables[1] != nil }

// Postpone lets the table fill to 1.6 entries a bucket before it grows, for
// when the memory for a larger one would have to come from evicting keys.
func (d *Dict[V]) Postpone(on bool) { d.postpone = on }

func bucketsFor(n int) int { return max(minBuckets, 1<<bits.Len(uint(max(n, 1)-1))) }

func (d *Dict[V]) growIfFull(m *meter.Meter) {
	size := len(d.tables[0])
	if d.count < size || d.Rehashing() || (d.postpone && d.count*10 < size*16) {
		return
	}
	d.resize(m, bucketsFor(d.count+1))
}

func (d *Dict[V]) shrinkIfSparse(m *meter.Meter) {
	if size := len(d.tables[0]); size > minBuckets && d.count*sparseRatio <= size && !d.Rehashing() {
		d.resize(m, bucketsFor(d.count))
	}
}

func (d *Dict[V]) resize(m *meter.Meter, buckets int) {
	if d.count == 0 {
		d.tables = [2][]Ref{make([]Ref, buckets)}
		return
	}
	m.Move(meter.Move{Structure: meter.Dict, Op: meter.Resize, At: len(d.tables[0]), To: buckets})
	d.tables[1] = make([]Ref, buckets)
}

// Reserve makes room for n entries in all, at once, before a bulk load.
func (d *Dict[V]) Reserve(n int) {
	d.finishRehash()
	if bucketsFor(n) > len(d.tables[0]) {
		d.resize(nil, bucketsFor(n))
		d.finishRehash()
	}
}

func (d *Dict[V]) finishRehash() {
	for d.Rehashing() {
		d.move(nil, len(d.tables[0]))
	}
}

// Rehash moves up to n buckets to the new table. It is work that was asked
// for, so it happens with a nil meter too.
func (d *Dict[V]) Rehash(m *meter.Meter, n int) {
	if d.Rehashing() {
		d.move(m, n)
		// Deletions during a long move can leave even the new table too large.
		d.shrinkIfSparse(m)
	}
}

func (d *Dict[V]) move(m *meter.Meter, n int) {
	from, to := d.tables[0], d.tables[1]
	for empties := n * emptyVisits; n > 0 && empties > 0 && d.moved < len(from); d.moved++ {
		m.Add(meter.Bucket, 1)
		r := from[d.moved]
		if r == 0 {
			empties--
			continue
		}
		for r != 0 {
			e := d.at(r)
			bucket := int(e.hash) & (len(to) - 1)
			m.Add(meter.Link, 1)
			if m.Tracing() {
				m.Move(meter.Move{Structure: meter.Dict, Op: meter.Migrate, At: d.moved, To: bucket, Count: len(from), Text: e.key()})
			}
			r, e.next, to[bucket] = e.next, to[bucket], r
		}
		from[d.moved] = 0
		n--
	}
	if d.moved == len(from) {
		d.tables, d.moved = [2][]Ref{to}, 0
	}
}
