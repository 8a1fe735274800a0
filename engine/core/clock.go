package core

import (
	"math"
	"time"

	"kvtutor/engine/config"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/value"
)

// Background work happens ten times a second, on the multiples of tick. So
// where Advance is split makes no difference.
const (
	tick = 100 // milliseconds
	// A sweep looks at sweepKeys keys, and goes on while more than one in
	// staleShare was due, up to about the 25 ms that Redis allows it.
	sweepKeys   = 20
	staleShare  = 10
	sweepRounds = 1000
	// About a millisecond's worth.
	idleRehashBuckets = 10000
)

// Now is the engine's clock.
func (e *Engine) Now() time.Time { return e.now }

func (e *Engine) setClock(t time.Time) {
	e.now, e.millis = t, t.UnixMilli()
	e.env.Now = e.millis
}

// Advance moves the clock forward, doing on the way what time brings: active
// expiry, rehashing, and the end of waits. Advance(a) then Advance(b) equals Advance(a+b).
func (e *Engine) Advance(d time.Duration) {
	end := e.now.Add(max(d, 0))
	for {
		work, timeout := e.nextTick(), e.nextTimeout()
		next := min(work, timeout)
		if next > end.UnixMilli() {
			break
		}
		if next > e.millis {
			e.setClock(time.UnixMilli(next).In(e.now.Location()))
		}
		if next == work {
			e.background()
		}
		e.endWaits()
	}
	if end.After(e.now) {
		e.setClock(end)
	}
}

// NextEvent is the earliest moment at which time alone could change anything.
func (e *Engine) NextEvent() (time.Time, bool) {
	next := min(e.nextTick(), e.nextTimeout())
	return time.UnixMilli(next), next != keyspace.Never
}

func (e *Engine) nextTick() int64 {
	soonest := int64(keyspace.Never)
	for _, db := range e.dbs {
		if soonest = min(soonest, db.Soonest()); e.Config.ActiveRehashing && db.Rehashing() {
			soonest = 0
		}
	}
	if soonest > math.MaxInt64-tick {
		return keyspace.Never
	}
	return (max(soonest, e.pause.until, e.millis+1) + tick - 1) / tick * tick
}

func (e *Engine) background() {
	for index, db := range e.dbs {
		c := Call{Engine: e, index: index, db: db}
		c.sweep()
		if e.Config.ActiveRehashing {
			db.Rehash(idleRehashBuckets)
		}
	}
	e.wakeReady()
}

func (c *Call) sweep() {
	var due []string
	for range sweepRounds {
		var seen int
		due, seen = c.db.Sweep(c.Now(), sweepKeys, due[:0])
		for _, key := range due {
			if r := c.db.Find(nil, key); r != 0 {
				c.expireIfDue(r)
			}
		}
		if len(due)*staleShare <= seen {
			return
		}
	}
}

// Expired reports whether a key's deadline has passed.
func (c *Call) Expired(r keyspace.Ref) bool {
	deadline := c.db.Deadline(r)
	return deadline != 0 && deadline < c.Now()
}

// expireIfDue removes a key past its deadline, or a hash's fields past theirs,
// and reports whether the key is gone. A look only pretends.
func (c *Call) expireIfDue(r keyspace.Ref) bool {
	e := c.Engine
	switch expired := c.Expired(r); {
	case e.looking:
		return expired
	case !expired:
		return c.db.FieldsDue(r, e.millis) && c.expireFields(r)
	}
	key := c.db.Key(r)
	c.Remove(r, e.Config.LazyExpire)
	e.Stats.Expired++
	if c.Client == nil {
		e.Stats.ExpiredActively++
	}
	if e.result != nil {
		e.result.Expired = appendBounded(e.result.Expired, key)
	}
	c.lost(config.ExpiredEvent, "expired", key)
	return true
}

// expireFields counts no steps: Redis spreads this work over its background cycles.
func (c *Call) expireFields(r keyspace.Ref) bool {
	e, key := c.Engine, c.db.Key(r)
	env := e.env
	env.Meter = nil
	hash := c.db.Open(&env, r).(value.Expirer)
	e.Stats.ExpiredFields += int64(hash.ExpireDue(math.MaxInt))
	c.lost(config.HashEvent, "hexpired", key)
	if hash.Len() > 0 {
		c.db.Close(r)
		return false
	}
	c.db.Remove(nil, r)
	c.lost(config.GenericEvent, "del", key)
	return true
}

// lost is Changed for what the server took away, which is no write of the command's.
func (c *Call) lost(class config.Events, event, key string) {
	e := c.Engine
	result := e.result
	e.result = nil
	c.Changed(class, event, key)
	e.result = result
}
