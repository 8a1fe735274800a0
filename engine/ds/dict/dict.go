// Package dict is a chained hash table that resizes a little at a time.
//
// Contract: Find, Add and Delete take a constant number of steps on average,
// even while the table is changing size.
//
// Idea: a key's hash picks a bucket, and the keys that share a bucket form a
// chain. When there are as many keys as buckets, a table of twice the size is
// made, and from then on every operation also moves one bucket across.
//
//	         moved ┊ still to move
//	table 0  [ ][ ]┊[•][•]
//	                 │  └▶ amy ─▶ bo
//	                 └▶ cy
//	table 1  [•][ ][ ][ ][ ][•][ ][ ]      new keys go here
//	          └▶ dan         └▶ eve
//
// The hard case is walking a table that resizes under the walker: see Scan.
//
// Layout: entries live in slabs and link by index, and a key shares one
// immutable allocation with its payload. So an entry costs one pointer, and a
// clone shares every string.
//
// Moves: Visit (At is the bucket, Level the table, Count the chain's length),
// Probe, Found, Missed, Insert and Remove (To is the place in the chain, Text
// the key), Migrate (from bucket At of Count to To), Resize (from At buckets to
// To), and for Scan, Collect (like Visit).
//
// Limits: fewer than 2^32 entries. Not safe for concurrent use, except that
// looks and clones only read.
package dict

import (
	"iter"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"kvtutor/engine/meter"
)

// Ref names an entry until that entry is deleted. The zero Ref is no entry.
type Ref uint32

const (
	slabBits = 12
	slabSize = 1 << slabBits
)

type entry[V any] struct {
	record string // the key, then the payload
	keyLen uint32
	hash   uint32
	next   Ref
	value  V
}

// Dict maps string keys to a string payload and a V. Either may be left empty.
//
// Invariants: both tables' sizes are powers of two; tables[1] exists only
// while rehashing; then every bucket of tables[0] before moved is empty.
type Dict[V any] struct {
	tables   [2][]Ref
	moved    int
	slabs    [][]entry[V]
	free     Ref // deleted entries, linked by next
	count    int
	bytes    int64
	seed     uint64
	postpone bool
}

// New returns an empty table. Equal seeds give equal layouts.
func New[V any](seed uint64) *Dict[V] { return &Dict[V]{seed: seed} }

// Len is the number of entries.
func (d *Dict[V]) Len() int { return d.count }

// Bytes is the total length of all keys and payloads.
func (d *Dict[V]) Bytes() int64 { return d.bytes }

func (d *Dict[V]) at(r Ref) *entry[V] { return &d.slabs[(r-1)>>slabBits][(r-1)&(slabSize-1)] }

func (e *entry[V]) key() string { return e.record[:e.keyLen] }

// Key is an entry's key.
func (d *Dict[V]) Key(r Ref) string { return d.at(r).key() }

// Payload is the string stored with an entry's key.
func (d *Dict[V]) Payload(r Ref) string {
	e := d.at(r)
	return e.record[e.keyLen:]
}

// SetPayload replaces an entry's payload with a copy of this one.
func (d *Dict[V]) SetPayload(r Ref, payload string) {
	e := d.at(r)
	d.bytes += int64(int(e.keyLen) + len(payload) - len(e.record))
	e.record = join(e.key(), payload)
}

// join always copies, so that the table never holds a caller's buffer alive.
func join(key, payload string) string {
	if key == "" || payload == "" {
		return strings.Clone(key + payload)
	}
	return key + payload
}

// Value points to an entry's V. The pointer is good until the next Add.
func (d *Dict[V]) Value(r Ref) *V { return &d.at(r).value }

func (d *Dict[V]) hash(m *meter.Meter, key string) uint32 {
	m.AddBytes(len(key))
	return uint32(xxh3.HashStringSeed(key, d.seed))
}

// spot is where a search ended.
type spot struct {
	ref, previous        Ref
	table, bucket, depth int
}

func (d *Dict[V]) search(m *meter.Meter, key string, hash uint32) (s spot) {
	if m != nil && d.Rehashing() {
		d.Rehash(m, 1)
	}
	tracing := m.Tracing()
	for t := range d.tables {
		table := d.tables[t]
		if len(table) == 0 {
			break
		}
		s = spot{table: t, bucket: int(hash) & (len(table) - 1)}
		if t == 0 && s.bucket < d.moved {
			continue
		}
		m.Add(meter.Bucket, 1)
		if tracing {
			d.logBucket(m, meter.Visit, t, s.bucket)
		}
		for r := table[s.bucket]; r != 0; s.depth++ {
			e := d.at(r)
			m.Add(meter.Compare, 1)
			if e.hash == hash && e.key() == key {
				s.ref = r
				return s
			}
			if tracing {
				s.log(m, meter.Probe, e.key())
			}
			s.previous, r = r, e.next
		}
	}
	return s
}

func (s spot) log(m *meter.Meter, op meter.Op, key string) {
	if m.Tracing() {
		m.Move(meter.Move{Structure: meter.Dict, Op: op, Level: s.table, At: s.bucket, To: s.depth, Text: key})
	}
}

func (d *Dict[V]) logBucket(m *meter.Meter, op meter.Op, table, bucket int) {
	m.Move(meter.Move{Structure: meter.Dict, Op: op, Level: table, At: bucket, Count: d.chainLen(d.tables[table][bucket])})
}

func (d *Dict[V]) chainLen(r Ref) (n int) {
	for ; r != 0; r = d.at(r).next {
		n++
	}
	return n
}

// Find returns the key's entry, or 0.
func (d *Dict[V]) Find(m *meter.Meter, key string) Ref {
	s := d.search(m, key, d.hash(m, key))
	if s.ref == 0 {
		s.log(m, meter.Missed, key)
	} else {
		s.log(m, meter.Found, key)
	}
	return s.ref
}

// Add returns the key's entry. If there was none, it makes one with this
// payload and a zero V, and reports true.
func (d *Dict[V]) Add(m *meter.Meter, key, payload string) (Ref, bool) {
	hash := d.hash(m, key)
	if s := d.search(m, key, hash); s.ref != 0 {
		s.log(m, meter.Found, key)
		return s.ref, false
	}
	return d.insert(m, key, payload, hash), true
}

// Insert adds a key that the caller knows to be absent.
func (d *Dict[V]) Insert(m *meter.Meter, key, payload string) Ref {
	return d.insert(m, key, payload, d.hash(nil, key))
}

func (d *Dict[V]) insert(m *meter.Meter, key, payload string, hash uint32) Ref {
	d.growIfFull(m)
	var s spot
	if d.Rehashing() {
		s.table = 1
	}
	table := d.tables[s.table]
	s.bucket = int(hash) & (len(table) - 1)
	r := d.allocate()
	*d.at(r) = entry[V]{record: join(key, payload), keyLen: uint32(len(key)), hash: hash, next: table[s.bucket]}
	table[s.bucket] = r
	d.count++
	d.bytes += int64(len(key) + len(payload))
	m.Add(meter.Write, 1)
	m.AddBytes(len(key) + len(payload))
	s.log(m, meter.Insert, key)
	return r
}

func (d *Dict[V]) allocate() Ref {
	if r := d.free; r != 0 {
		d.free = d.at(r).next
		return r
	}
	last := len(d.slabs) - 1
	switch {
	case last < 0:
		// The first slab grows by itself, so that a small table stays small.
		d.slabs, last = append(d.slabs, nil), 0
	case len(d.slabs[last]) == slabSize:
		d.slabs, last = append(d.slabs, make([]entry[V], 0, slabSize)), last+1
	}
	d.slabs[last] = append(d.slabs[last], entry[V]{})
	return Ref(last<<slabBits + len(d.slabs[last]))
}

// Delete removes a key and reports whether it was there.
func (d *Dict[V]) Delete(m *meter.Meter, key string) bool {
	s := d.search(m, key, d.hash(m, key))
	if s.ref == 0 {
		s.log(m, meter.Missed, key)
		return false
	}
	d.unlink(m, s)
	return true
}

// Remove deletes an entry that has been found already, and counts no second search.
func (d *Dict[V]) Remove(m *meter.Meter, r Ref) {
	e := d.at(r)
	d.unlink(m, d.search(nil, e.key(), e.hash))
}

func (d *Dict[V]) unlink(m *meter.Meter, s spot) {
	e := d.at(s.ref)
	if s.previous == 0 {
		d.tables[s.table][s.bucket] = e.next
	} else {
		d.at(s.previous).next = e.next
	}
	m.Add(meter.Free, 1)
	s.log(m, meter.Remove, e.key())
	d.bytes -= int64(len(e.record))
	*e = entry[V]{next: d.free}
	d.free = s.ref
	if d.count--; d.count == 0 {
		*d = Dict[V]{seed: d.seed, postpone: d.postpone}
	}
	d.shrinkIfSparse(m)
}

// All yields every entry in bucket order, counting the buckets and entries that
// it passes. The table must not be searched with a meter, or changed, meanwhile.
func (d *Dict[V]) All(m *meter.Meter) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for t, table := range d.tables {
			if len(table) > 0 {
				m.Move(meter.Move{Structure: meter.Dict, Op: meter.Pass, Level: t, To: len(table) - 1, Count: len(table)})
			}
			for _, r := range table {
				m.Add(meter.Bucket, 1)
				for ; r != 0; r = d.at(r).next {
					m.Add(meter.Walk, 1)
					if !yield(r) {
						return
					}
				}
			}
		}
	}
}

// Oldest yields the entries in storage order, as a look. That is the order in
// which they were added, except that a new entry fills a deleted one's place.
func (d *Dict[V]) Oldest() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for s, slab := range d.slabs {
			for i := range slab {
				r, e := Ref(s<<slabBits+i+1), &slab[i]
				// A deleted entry looks like the empty key, which only a search tells apart.
				live := e.record != "" || (e.hash == d.hash(nil, "") && d.Find(nil, "") == r)
				if live && !yield(r) {
					return
				}
			}
		}
	}
}

// Clone returns an independent table with the same layout and the same Refs.
// Each V is copied as it is.
func (d *Dict[V]) Clone() *Dict[V] {
	c := *d
	c.tables = [2][]Ref{slices.Clone(d.tables[0]), slices.Clone(d.tables[1])}
	c.slabs = make([][]entry[V], len(d.slabs))
	for i, slab := range d.slabs {
		c.slabs[i] = slices.Clone(slab)
	}
	return &c
}
