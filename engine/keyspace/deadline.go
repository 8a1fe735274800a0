package keyspace

import (
	"math"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/meter"
)

// Never is later than any deadline.
const Never = math.MaxInt64

// schedule maps keys to deadlines, and sweeps over them a few at a time.
type schedule struct {
	*dict.Dict[int64]
	cursor uint64
	// No deadline is before soonest, so until then there is nothing to sweep.
	// lapSoonest is the same bound for what this lap has seen or was set during it.
	soonest, lapSoonest int64
}

func newSchedule(seed uint64) schedule {
	return schedule{Dict: dict.New[int64](seed), soonest: Never, lapSoonest: Never}
}

func (s *schedule) set(m *meter.Meter, key string, deadline int64) {
	if deadline == 0 {
		if s.Len() > 0 && s.Delete(m, key) && s.Len() == 0 {
			s.cursor, s.soonest, s.lapSoonest = 0, Never, Never
		}
		return
	}
	r, _ := s.Add(m, key, "")
	*s.Value(r) = deadline
	s.soonest, s.lapSoonest = min(s.soonest, deadline), min(s.lapSoonest, deadline)
}

// sweep looks at about n more keys, and appends those whose deadline is before
// the given time. The caller must remove or reschedule them.
func (s *schedule) sweep(before int64, n int64, due []string) (_ []string, seen int) {
	if s.soonest >= before {
		return due, 0
	}
	s.cursor = s.ScanPage(nil, s.cursor, n, func(r Ref) {
		seen++
		if deadline := *s.Value(r); deadline < before {
			due = append(due, s.Key(r))
		} else {
			s.lapSoonest = min(s.lapSoonest, deadline)
		}
	})
	if s.cursor == 0 {
		s.soonest, s.lapSoonest = s.lapSoonest, Never
	}
	return due, seen
}

// Deadline is a key's deadline in Unix milliseconds, or 0 for none. Redis keeps
// it beside the key, so reading it counts no step.
func (d *DB) Deadline(r Ref) int64 {
	if !d.keys.Value(r).hasDeadline() {
		return 0
	}
	return *d.deadlines.Value(d.deadlines.Find(nil, d.Key(r)))
}

// SetDeadline gives a key a deadline, or none for 0.
func (d *DB) SetDeadline(m *meter.Meter, r Ref, deadline int64) {
	h := d.keys.Value(r)
	if deadline == 0 && !h.hasDeadline() {
		return
	}
	d.usage -= d.Usage(r)
	if *h &^= deadlineBit; deadline != 0 {
		*h |= deadlineBit
	}
	d.usage += d.Usage(r)
	d.deadlines.set(m.For(meter.InExpires, ""), d.Key(r), deadline)
}

// Volatile counts the keys that have a deadline.
func (d *DB) Volatile() int { return d.deadlines.Len() }

// Perishable counts the hashes in which a field has a deadline.
func (d *DB) Perishable() int { return d.perishable.Len() }

// FieldsDue reports whether a key is a hash with a field whose time has come.
func (d *DB) FieldsDue(r Ref, now int64) bool {
	if d.perishable.soonest > now {
		return false
	}
	at := d.perishable.Find(nil, d.Key(r))
	return at != 0 && *d.perishable.Value(at) <= now
}

// Soonest is a time before which no key or field can be due, or Never.
func (d *DB) Soonest() int64 { return min(d.deadlines.soonest, d.perishable.soonest) }

// Sweep looks at about n more keys with a deadline and as many hashes with field
// deadlines. It appends those that are due, which the caller must then expire.
func (d *DB) Sweep(now, n int64, due []string) (_ []string, seen int) {
	due, keys := d.deadlines.sweep(now, n, due)
	due, hashes := d.perishable.sweep(now+1, n, due)
	return due, keys + hashes
}

// AverageTTL estimates the milliseconds that a key with a deadline has left, from a sample.
func (d *DB) AverageTTL(now int64) int64 {
	const sample = 100
	var left []int64
	d.deadlines.ScanPage(nil, 0, sample, func(r Ref) { left = append(left, max(*d.deadlines.Value(r)-now, 0)) })
	var average int64
	for _, ms := range left {
		average += ms / int64(len(left))
	}
	return average
}
