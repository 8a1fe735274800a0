package dict

import (
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"

	"kvtutor/engine/meter"
)

// Scan visits the entries of one cursor position and returns the next cursor.
// Start at 0, and stop when 0 comes back. The table may change between calls,
// but visit must not change it.
//
// Contract: an entry that is present from the first call to the last is
// visited at least once.
//
// Idea: a bucket's number is the low bits of its keys' hashes, so doubling the
// table splits bucket 01 into 001 and 101. The cursor counts with its bits
// reversed, which makes the two halves of a split neighbours:
//
//	4 buckets   00        10        01        11
//	8 buckets   000 100   010 110   001 101   011 111
//
// Whatever lies left of the cursor is done, at either size.
//
// The hard case: while rehashing there are two tables. One position is then a
// bucket of the smaller table and every bucket of the larger that it splits into.
//
// Limit: shrinking merges a bucket that is done with one that is not, so an
// entry can be visited twice.
func (d *Dict[V]) Scan(m *meter.Meter, cursor uint64, visit func(Ref)) uint64 {
	if d.count == 0 {
		return 0
	}
	if !d.Rehashing() {
		return d.scanBucket(m, 0, cursor, visit)
	}
	small, large := 0, 1
	if len(d.tables[0]) > len(d.tables[1]) {
		small, large = 1, 0
	}
	d.scanBucket(m, small, cursor, visit)
	splitBits := uint64(len(d.tables[large]) - len(d.tables[small]))
	for {
		if cursor = d.scanBucket(m, large, cursor, visit); cursor&splitBits == 0 {
			return cursor
		}
	}
}

func (d *Dict[V]) scanBucket(m *meter.Meter, table int, cursor uint64, visit func(Ref)) uint64 {
	mask := uint64(len(d.tables[table]) - 1)
	m.Add(meter.Bucket, 1)
	if m.Tracing() {
		d.logBucket(m, meter.Collect, table, int(cursor&mask))
	}
	for r := d.tables[table][cursor&mask]; r != 0; r = d.at(r).next {
		m.Add(meter.Walk, 1)
		visit(r)
	}
	return after(cursor, mask)
}

func after(cursor, mask uint64) uint64 { return bits.Reverse64(bits.Reverse64(cursor|^mask) + 1) }

// A table of coldBuckets outgrows the processor's caches. Its scan is warmed so many positions at a time.
const coldBuckets, warmed = 1 << 19, 32

// warm reads what the next positions hold, and changes and counts nothing. A scan
// leaps about memory and would wait for each load in turn; these loads overlap.
func (d *Dict[V]) warm(cursor uint64) {
	table, mask := d.tables[0], uint64(len(d.tables[0])-1)
	var refs [warmed]Ref
	for i := range refs {
		refs[i], cursor = table[cursor&mask], after(cursor, mask)
	}
	var records [warmed]string
	var sum byte
	for live := refs[:]; len(live) > 0; {
		live = slices.DeleteFunc(live, func(r Ref) bool { return r == 0 })
		for i, r := range live {
			e := d.at(r)
			records[i], live[i] = e.record, e.next
		}
		for _, record := range records[:len(live)] {
			if record != "" {
				sum += record[0] + record[len(record)-1]
			}
		}
	}
	runtime.KeepAlive(sum)
}

// ScanPage is one call of a SCAN-like command: it goes on until it has visited
// count entries or ten times as many positions.
func (d *Dict[V]) ScanPage(m *meter.Meter, cursor uint64, count int64, visit func(Ref)) uint64 {
	var seen int64
	counting := func(r Ref) { seen++; visit(r) }
	for positions := int64(0); ; positions++ {
		if positions%warmed == 0 && len(d.tables[0]) >= coldBuckets && !d.Rehashing() {
			d.warm(cursor)
		}
		if cursor = d.Scan(m, cursor, counting); cursor == 0 || seen >= count || positions/emptyVisits >= count {
			return cursor
		}
	}
}

// liveBuckets counts the buckets that may hold entries, across both tables.
func (d *Dict[V]) liveBuckets() int { return len(d.tables[0]) - d.moved + len(d.tables[1]) }

func (d *Dict[V]) visitLive(m *meter.Meter, i int) Ref {
	table, bucket := 0, i+d.moved
	if bucket >= len(d.tables[0]) {
		table, bucket = 1, bucket-len(d.tables[0])
	}
	m.Add(meter.Bucket, 1)
	if m.Tracing() {
		d.logBucket(m, meter.Visit, table, bucket)
	}
	return d.tables[table][bucket]
}

// Sample appends to dst up to n distinct entries from neighbouring buckets,
// starting at a random one. It is cheap, not fair, and may find none.
func (d *Dict[V]) Sample(m *meter.Meter, random *rand.Rand, n int, dst []Ref) []Ref {
	if d.count == 0 {
		return dst
	}
	if m != nil {
		d.Rehash(m, n)
	}
	live, full := d.liveBuckets(), len(dst)+n
	i := random.IntN(live)
	for range min(live, n*emptyVisits) {
		for r := d.visitLive(m, i); r != 0; r = d.at(r).next {
			m.Add(meter.Walk, 1)
			if dst = append(dst, r); len(dst) == full {
				return dst
			}
		}
		if i++; i == live {
			i = 0
		}
	}
	return dst
}

// Random returns an entry, each about as likely as any other, or 0 if there is none.
func (d *Dict[V]) Random(m *meter.Meter, random *rand.Rand) Ref {
	if d.count == 0 {
		return 0
	}
	if m != nil {
		d.Rehash(m, 1)
	}
	// Drawing a place in the chain too keeps those who share a bucket from
	// being drawn less often than those who have one to themselves.
	const usualChain = 3
	for {
		r := d.visitLive(m, random.IntN(d.liveBuckets()))
		if r == 0 {
			continue
		}
		for place := random.IntN(max(usualChain, d.chainLen(r))); place > 0 && r != 0; place-- {
			m.Add(meter.Walk, 1)
			r = d.at(r).next
		}
		if r != 0 {
			return r
		}
	}
}
