// Package keyspace stores one database: its keys, their values and deadlines,
// and what they would take up in Redis.
//
// Most keys are small, and there may be millions. So a string, or a collection
// whose bytes are few, lives in the same allocation as its key, and becomes a
// value.Value only while a command works on it. Anything else is boxed:
//
//	key table   "user:7" + listpack bytes      header: hash, listpack
//	            "board"  + box number 3        header: zset, boxed
//	boxes       3 → *value.ZSet
//
// A DB takes no decisions: expiry, eviction and events belong to package core.
package keyspace

import (
	"iter"
	"math/rand/v2"
	"slices"
	"unsafe"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// Ref names a key until it is removed. The zero Ref is no key.
type Ref = dict.Ref

// DB is one database.
//
// Invariants, once settled: a header's deadline bit says whether deadlines has
// the key; perishable has exactly the hashes with a field deadline; usage is
// the sum of every key's Usage.
type DB struct {
	keys       *dict.Dict[header]
	deadlines  schedule
	perishable schedule
	boxes      []box
	spare      []uint32 // boxes not in use
	open       []opened
	usage      int64
	seed       uint64
}

// New returns an empty database.
func New(seed uint64) *DB {
	return &DB{keys: dict.New[header](seed), deadlines: newSchedule(seed), perishable: newSchedule(seed), seed: seed}
}

// Len counts the keys, those past their deadline included.
func (d *DB) Len() int { return d.keys.Len() }

// Find returns a key, or 0. It does not look at the deadline.
func (d *DB) Find(m *meter.Meter, key string) Ref {
	return d.keys.Find(m.For(meter.InKeyspace, ""), key)
}

// Key is the name of a key.
func (d *DB) Key(r Ref) string { return d.keys.Key(r) }

// Type is the type of a key's value.
func (d *DB) Type(r Ref) value.Type { return d.keys.Value(r).kind() }

// Stamp is the 24 bits that eviction keeps for a key.
func (d *DB) Stamp(r Ref) uint32 { return d.keys.Value(r).stamp() }

// SetStamp replaces them.
func (d *DB) SetStamp(r Ref, stamp uint32) { d.keys.Value(r).setStamp(stamp) }

// Insert adds a key that is known to be absent, holding a string.
func (d *DB) Insert(m *meter.Meter, key string, enc value.Encoding, s string, stamp uint32) Ref {
	r := d.keys.Insert(m.For(meter.InKeyspace, ""), key, s)
	d.adopt(r, value.TypeString, enc, stamp)
	return r
}

// Load is Insert for a key that may be there already, and reports whether it was not.
func (d *DB) Load(m *meter.Meter, key string, enc value.Encoding, s string, stamp uint32) bool {
	r, added := d.keys.Add(m, key, s)
	if added {
		d.adopt(r, value.TypeString, enc, stamp)
	}
	return added
}

// LoadPacked is Load for a collection's listpack. It also reports false for one too large to store with its key.
func (d *DB) LoadPacked(key string, t value.Type, packed []byte, stamp uint32) bool {
	if len(packed) > maxPacked {
		return false
	}
	// The table copies the bytes.
	r, added := d.keys.Add(nil, key, unsafe.String(unsafe.SliceData(packed), len(packed)))
	if added {
		d.adopt(r, t, value.EncListpack, stamp)
	}
	return added
}

func (d *DB) adopt(r Ref, t value.Type, enc value.Encoding, stamp uint32) {
	h := d.keys.Value(r)
	h.setForm(t, enc)
	h.setStamp(stamp)
	d.usage += d.Usage(r)
}

// Remove deletes a key, without counting the freeing of its elements.
func (d *DB) Remove(m *meter.Meter, r Ref) {
	d.SetDeadline(m, r, 0)
	d.usage -= d.Usage(r)
	d.release(r)
	d.keys.Remove(m.For(meter.InKeyspace, ""), r)
	if d.keys.Len() == 0 {
		d.boxes, d.spare = nil, nil
	}
}

// Clear deletes every key.
func (d *DB) Clear() { *d = *New(d.seed) }

// All yields every key in bucket order. The database must not change meanwhile.
func (d *DB) All(m *meter.Meter) iter.Seq[Ref] { return d.keys.All(m.For(meter.InKeyspace, "")) }

// Oldest yields the keys roughly in the order in which they were added, as a look.
func (d *DB) Oldest() iter.Seq[Ref] { return d.keys.Oldest() }

// Scan visits one page of keys and returns the next cursor.
func (d *DB) Scan(m *meter.Meter, cursor uint64, count int64, visit func(Ref)) uint64 {
	return d.keys.ScanPage(m.For(meter.InKeyspace, ""), cursor, count, visit)
}

// Random returns some key, or some key with a deadline, or 0 if there is none.
func (d *DB) Random(m *meter.Meter, random *rand.Rand, volatile bool) Ref {
	if !volatile {
		return d.keys.Random(m.For(meter.InKeyspace, ""), random)
	}
	if r := d.deadlines.Random(m.Untraced(), random); r != 0 {
		return d.keys.Find(nil, d.deadlines.Key(r))
	}
	return 0
}

// Sample appends a few keys to dst: any, or only those with a deadline.
func (d *DB) Sample(m *meter.Meter, random *rand.Rand, n int, volatile bool, dst []Ref) []Ref {
	if !volatile {
		return d.keys.Sample(m, random, n, dst)
	}
	from := len(dst)
	dst = d.deadlines.Sample(m, random, n, dst)
	for i := from; i < len(dst); i++ {
		dst[i] = d.keys.Find(nil, d.deadlines.Key(dst[i]))
	}
	return dst
}

// Reserve sizes the table for n more keys, before a bulk load.
func (d *DB) Reserve(n int) { d.keys.Reserve(d.Len() + n) }

// Rehashing reports whether a table is changing size.
func (d *DB) Rehashing() bool { return d.keys.Rehashing() || d.deadlines.Rehashing() }

// Rehash moves up to n buckets of each table that is changing size.
func (d *DB) Rehash(n int) {
	d.keys.Rehash(nil, n)
	d.deadlines.Rehash(nil, n)
}

// Table is the key table, for pictures.
func (d *DB) Table() dict.Layout { return d.keys }

// Clone returns an independent, settled database. It only reads d.
func (d *DB) Clone() *DB {
	c := *d
	c.keys, c.deadlines.Dict, c.perishable.Dict = d.keys.Clone(), d.deadlines.Clone(), d.perishable.Clone()
	c.boxes, c.spare, c.open = slices.Clone(d.boxes), slices.Clone(d.spare), nil
	for i, b := range c.boxes {
		if b.value != nil {
			c.boxes[i].value = b.value.Clone()
		}
	}
	return &c
}
