package keyspace

import "kvtutor/engine/value"

// What Redis 8.8 spends on keeping keys, in bytes.
const (
	objectHeader  = 16
	deadlineField = 8
	bucketSize    = 8
	// The first key of a bucket needs no entry; averaged over all keys.
	entrySize = 5
)

// Usage is what MEMORY USAGE reports for a key, as of the last Settle.
func (d *DB) Usage(r Ref) int64 {
	h := *d.keys.Value(r)
	object := objectHeader + 1 + value.StringSize(len(d.Key(r)))
	if h.hasDeadline() {
		object += deadlineField
	}
	switch size := len(d.keys.Payload(r)); {
	case h.encoding() == boxed:
		return value.Alloc(object) + d.boxOf(r).memory
	case h.encoding() == value.EncEmbstr:
		return value.Alloc(object + int(value.StringMemory(value.EncEmbstr, size)))
	case h.kind() == value.TypeString:
		return value.Alloc(object) + value.StringMemory(h.encoding(), size)
	default:
		return value.Alloc(object) + int64(size)
	}
}

// Overhead is the modelled size of the key table and of the deadline table.
func (d *DB) Overhead() (keys, deadlines int64) {
	return int64(d.keys.Slots()*bucketSize + d.keys.Len()*entrySize),
		int64(d.deadlines.Slots()*bucketSize + d.deadlines.Len()*entrySize)
}

// Memory is the modelled size of the whole database.
func (d *DB) Memory() int64 {
	keys, deadlines := d.Overhead()
	return d.usage + keys + deadlines
}

// Restrain puts off the growth of a table whose doubling would not fit in spare bytes.
func (d *DB) Restrain(spare int64) {
	d.keys.Postpone(int64(d.keys.Slots()*2*bucketSize) > spare)
	d.deadlines.Postpone(int64(d.deadlines.Slots()*2*bucketSize) > spare)
}
