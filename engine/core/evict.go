package core

import (
	"math"
	"slices"

	"kvtutor/engine/config"
	"kvtutor/engine/keyspace"
)

// Eviction is approximate, as in Redis: each round samples a few keys into a
// small pool that keeps the best candidates seen so far, and takes the best.
const poolSize = 16

type candidate struct {
	dbKey
	score uint64 // the highest goes first
}

// A key's stamp is the second of its last use, or for LFU the minute of its
// last use above a counter that grows like the logarithm of its uses.
const (
	counterBits  = 8
	counterMax   = 1<<counterBits - 1
	minuteMask   = 1<<16 - 1
	startCounter = 5
)

func (e *Engine) seconds() uint32 { return uint32(e.millis / 1000) }
func (e *Engine) minutes() uint32 { return uint32(e.millis/60000) & minuteMask }

func (e *Engine) newStamp() uint32 {
	if e.Config.Policy.ByFrequency() {
		return e.frequencyStamp(startCounter)
	}
	return e.seconds()
}

func (e *Engine) frequencyStamp(counter uint32) uint32 { return e.minutes()<<counterBits | counter }

func (e *Engine) noteUse(db *keyspace.DB, r keyspace.Ref) {
	switch policy := e.Config.Policy; {
	case policy.ByFrequency():
		counter := e.frequency(db.Stamp(r))
		odds := max(int64(counter)-startCounter, 0)*e.Config.LFULogFactor + 1
		if counter < counterMax && e.random.Int64N(odds) == 0 {
			counter++
		}
		db.SetStamp(r, e.frequencyStamp(counter))
	case !policy.ByModification():
		db.SetStamp(r, e.seconds())
	}
}

func (e *Engine) frequency(stamp uint32) uint32 {
	counter := stamp & counterMax
	if e.Config.LFUDecayMinutes == 0 {
		return counter
	}
	idle := (e.minutes() - stamp>>counterBits) & minuteMask
	return counter - min(counter, idle/uint32(e.Config.LFUDecayMinutes))
}

func (e *Engine) idle(stamp uint32) uint32 { return (e.seconds() - stamp) & keyspace.StampMask }

// Idle is the seconds since a key was used, under a policy that is not LFU.
func (c *Call) Idle(r keyspace.Ref) int64 { return int64(c.Engine.idle(c.db.Stamp(r))) }

// Frequency is a key's use counter, under an LFU policy.
func (c *Call) Frequency(r keyspace.Ref) int64 { return int64(c.Engine.frequency(c.db.Stamp(r))) }

// SetIdle sets what Idle reports, unless the policy is LFU.
func (c *Call) SetIdle(r keyspace.Ref, seconds int64) {
	if e := c.Engine; !e.Config.Policy.ByFrequency() {
		c.db.SetStamp(r, e.seconds()-uint32(min(seconds, keyspace.StampMask)))
	}
}

// SetFrequency sets what Frequency reports, if the policy is LFU.
func (c *Call) SetFrequency(r keyspace.Ref, counter uint8) {
	if e := c.Engine; e.Config.Policy.ByFrequency() {
		c.db.SetStamp(r, e.frequencyStamp(uint32(counter)))
	}
}

// OverMaxMemory reports whether the modelled memory is past maxmemory.
func (e *Engine) OverMaxMemory() bool {
	return e.Config.MaxMemory > 0 && e.Memory() > e.Config.MaxMemory
}

// Reconfigured applies a change of Config at once.
func (e *Engine) Reconfigured() {
	e.pool = e.pool[:0]
	e.Slowlog.trim(e.Config.SlowlogMaxLen)
	for _, db := range e.dbs {
		db.Restrain(math.MaxInt64)
	}
	if e.Config.MaxMemory > 0 && e.depth <= 1 {
		e.makeRoom()
	}
}

// makeRoom evicts until the memory fits, and reports whether it does.
func (e *Engine) makeRoom() bool {
	for {
		used := e.Memory()
		e.Stats.PeakMemory = max(e.Stats.PeakMemory, used)
		if spare := e.Config.MaxMemory - used; spare >= 0 {
			for _, db := range e.dbs {
				db.Restrain(spare)
			}
			return true
		}
		if e.Config.Policy == config.NoEviction || !e.evictOne() {
			return false
		}
	}
}

func (e *Engine) evictable(db *keyspace.DB) int {
	if e.Config.Policy.Volatile() {
		return db.Volatile()
	}
	return db.Len()
}

func (e *Engine) evictOne() bool {
	if !slices.ContainsFunc(e.dbs, func(db *keyspace.DB) bool { return e.evictable(db) > 0 }) {
		return false
	}
	choose := e.bestCandidate
	if e.Config.Policy.Random() {
		choose = e.randomCandidate
	}
	index, r := choose()
	for r == 0 {
		index, r = choose()
	}
	c := Call{Engine: e, Meter: e.counter, index: index, db: e.dbs[index]}
	key := c.db.Key(r)
	c.Remove(r, e.Config.LazyEviction)
	e.Stats.Evicted++
	if e.result != nil {
		e.result.Evicted = appendBounded(e.result.Evicted, key)
	}
	c.lost(config.EvictedEvent, "evicted", key)
	return true
}

// randomCandidate takes the databases in turn. It may find nothing.
func (e *Engine) randomCandidate() (int, keyspace.Ref) {
	e.evictAt = (e.evictAt + 1) % len(e.dbs)
	return e.evictAt, e.dbs[e.evictAt].Random(e.counter, e.random, e.Config.Policy.Volatile())
}

// bestCandidate may find nothing, as a sample can be empty and the pool stale.
func (e *Engine) bestCandidate() (int, keyspace.Ref) {
	volatile := e.Config.Policy.Volatile()
	var space [poolSize]keyspace.Ref
	for index, db := range e.dbs {
		for _, r := range db.Sample(e.counter, e.random, int(e.Config.Samples), volatile, space[:0]) {
			e.consider(index, r)
		}
	}
	for len(e.pool) > 0 {
		best := e.pool[len(e.pool)-1]
		e.pool = e.pool[:len(e.pool)-1]
		db := e.dbs[best.db]
		if r := db.Find(e.counter, best.key); r != 0 && (!volatile || db.Deadline(r) != 0) {
			return best.db, r
		}
	}
	return 0, 0
}

// consider puts a key into the pool, which is sorted by score, if it beats the worst there.
func (e *Engine) consider(index int, r keyspace.Ref) {
	db := e.dbs[index]
	var score uint64
	switch policy := e.Config.Policy; {
	case policy.ByFrequency():
		score = uint64(counterMax - e.frequency(db.Stamp(r)))
	case policy.ByDeadline():
		score = math.MaxUint64 - uint64(db.Deadline(r))
	default:
		score = uint64(e.idle(db.Stamp(r)))
	}
	at := 0
	for at < len(e.pool) && e.pool[at].score < score {
		at++
	}
	switch entry := (candidate{dbKey{index, db.Key(r)}, score}); {
	case len(e.pool) < poolSize:
		e.pool = slices.Insert(e.pool, at, entry)
	case at > 0:
		copy(e.pool, e.pool[1:at])
		e.pool[at-1] = entry
	}
}
