// Package review finds what will hurt in production in a stream of commands.
//
// The rules are written once, over Event. They serve a MONITOR log, which has
// commands alone, and the engine, which adds Facts: replies, sizes and deadlines.
// What the evidence only suggests is marked as possible. docs/review.md states
// each rule's evidence and threshold.
//
// A Reviewer's memory is bounded. It remembers the keys and clients that were
// used most recently, and counts what it sights by the pattern of the key.
package review

import (
	"slices"

	"github.com/zeebo/xxh3"

	"kvtutor/engine/table"
)

// How many keys, clients and SCAN loops are remembered at least. At most it is twice as many.
const (
	rememberedKeys    = 1 << 16
	rememberedClients = 1 << 13
	rememberedLoops   = 1 << 10
)

// Reviewer applies the rules to events in the order in which they ran. It is not safe for concurrent use.
type Reviewer struct {
	families families
	keys     recent[key]
	clients  recent[client]
	loops    recent[loop]
	members  sieve
	// eras sets each database's keys apart, and changes when it is flushed.
	eras     [databases]uint64
	sequence int64 // events seen
	now      int64
	excerpt  bool // that of the last event
	sighted  []Sighting
}

// Databases past this many share their keys with lower ones.
const databases = 256

// New returns a reviewer that has seen nothing.
func New() *Reviewer {
	r := new(Reviewer)
	r.keys = recent[key]{limit: rememberedKeys, forget: (*key).settle}
	r.clients.limit, r.loops.limit = rememberedClients, rememberedLoops
	for db := range r.eras {
		r.eras[db] = uint64(db)
	}
	return r
}

// Sighting is a rule's evidence in one command. Later commands may yet excuse
// it, as EXPIRE does a plain SET.
type Sighting struct {
	Cause Cause
	Key   string // or the pattern of KEYS or SCAN
	// Amount is elements, calls or milliseconds, as the cause has it.
	Amount int64
}

// See takes in an event and returns what it shows, which is valid until the next call.
func (r *Reviewer) See(e *Event) []Sighting {
	r.sequence++
	r.now, r.excerpt, r.sighted = e.At, e.Excerpt, r.sighted[:0]
	c := r.clients.use(xxh3.HashString(e.Client))
	c.follow(e)
	if e.Facts != nil {
		r.learnBefore(e)
	}
	if e.Facts == nil || !e.Facts.Reply.IsError() {
		r.apply(e, c)
	}
	if e.Facts != nil {
		r.learnAfter(e)
	}
	return r.sighted
}

func (r *Reviewer) apply(e *Event, c *client) {
	switch e.Command.Name {
	case "keys":
		r.report(e, UsedKeys, e.Args[1], 0)
	case "scan":
		r.scan(e)
	case "get":
		r.read(e, c)
	case "watch":
		for _, name := range e.Args[1:] {
			c.watch(r.id(e.DB, name))
		}
	case "flushdb":
		r.flush(e.DB)
	case "flushall":
		for db := range r.eras {
			r.flush(db)
		}
	case "swapdb":
		a, _ := e.Number(1)
		b, _ := e.Number(2)
		r.eras[uint8(a)], r.eras[uint8(b)] = r.eras[uint8(b)], r.eras[uint8(a)]
	case "rename", "renamenx", "copy":
		r.carry(e)
	default:
		r.unboundedRead(e)
		if e.Command.Has(table.Write) {
			r.write(e, c)
		}
	}
}

// flush puts a database's keys out of reach. What was suspected of them stands.
func (r *Reviewer) flush(db int) { r.eras[db%databases] += databases }

func (r *Reviewer) id(db int, name string) uint64 {
	return xxh3.HashStringSeed(name, r.eras[db%databases])
}

// report counts a sighting that nothing about its key can take back.
func (r *Reviewer) report(e *Event, cause Cause, name string, amount int64) {
	r.families.of(name).add(tally{cause: cause, count: 1, line: e.Line, command: e.Command, amount: amount})
	r.sighted = append(r.sighted, Sighting{cause, name, amount})
}

// recent is a map that keeps the entries used lately. When the young generation
// is full, the old one is forgotten and the young one takes its place.
type recent[T any] struct {
	young, old map[uint64]*T
	limit      int
	forget     func(*T)
}

func (m *recent[T]) find(id uint64) *T {
	if v := m.young[id]; v != nil {
		return v
	}
	return m.old[id]
}

// use finds an entry or adds a zero one, and keeps it for another generation.
func (m *recent[T]) use(id uint64) *T {
	if v := m.young[id]; v != nil {
		return v
	}
	v := m.old[id]
	if v == nil {
		v = new(T)
	} else {
		delete(m.old, id)
	}
	if len(m.young) == m.limit {
		if m.forget != nil {
			for _, stale := range m.old {
				m.forget(stale)
			}
		}
		clear(m.old)
		m.young, m.old = m.old, m.young
	}
	if m.young == nil {
		m.young = map[uint64]*T{}
	}
	m.young[id] = v
	return v
}

// sieve remembers most of the fingerprints that were put in it lately.
type sieve struct{ slots []uint32 }

// put reports whether the fingerprint is new.
func (s *sieve) put(fingerprint uint64) bool {
	slot, mark := s.slot(fingerprint)
	was := *slot
	*slot = mark
	return was != mark
}

// take reports whether the fingerprint was there.
func (s *sieve) take(fingerprint uint64) bool {
	slot, mark := s.slot(fingerprint)
	if *slot != mark {
		return false
	}
	*slot = 0
	return true
}

func (s *sieve) slot(fingerprint uint64) (slot *uint32, mark uint32) {
	const size = 1 << 18
	if s.slots == nil {
		s.slots = make([]uint32, size)
	}
	return &s.slots[fingerprint%size], uint32(fingerprint>>32) | 1
}

func oneOf(name string, names ...string) bool { return slices.Contains(names, name) }
