package core

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"kvtutor/engine/config"
	"kvtutor/engine/keyspace"
)

// The classes of event that handlers announce.
const (
	GenericEvent = config.GenericEvent
	StringEvent  = config.StringEvent
	ListEvent    = config.ListEvent
	SetEvent     = config.SetEvent
	HashEvent    = config.HashEvent
	ZSetEvent    = config.ZSetEvent
	StreamEvent  = config.StreamEvent
)

// Changed announces a write: it is Modified and Notify together.
func (c *Call) Changed(class config.Events, event, key string) {
	c.Modified(key)
	c.Notify(class, event, key)
}

// Modified fails the transactions that watch a key, and wakes its waiters.
func (c *Call) Modified(key string) {
	e := c.Engine
	if e.looking {
		return
	}
	if len(e.watchers) > 0 {
		e.disturb(dbKey{c.index, key}, c.db.Find(nil, key) != 0)
	}
	if e.Config.Policy.ByModification() {
		if r := c.db.Find(nil, key); r != 0 {
			c.db.SetStamp(r, e.newStamp())
		}
	}
	c.Signal(key)
}

// Signal has a key's waiters look again after this command, and records the key as written.
func (c *Call) Signal(key string) {
	e := c.Engine
	if len(e.waiters) > 0 {
		e.signal(dbKey{c.index, key})
	}
	c.Wrote(key)
}

// Wrote only records a write, for those that Redis hides from WATCH and from waiters.
func (c *Call) Wrote(key string) {
	e := c.Engine
	e.Stats.Changes++
	if e.result != nil {
		e.result.touch(e, c.index, key, 0).Wrote = true
	}
}

// Notify publishes a keyspace notification, if its class is turned on.
func (c *Call) Notify(class config.Events, event, key string) {
	if e := c.Engine; e.Config.Events&class != 0 && !e.looking {
		e.notify(c.index, event, key)
	}
}

func (e *Engine) notify(index int, event, key string) {
	db := strconv.Itoa(index)
	if e.Config.Events&config.OnKeyspace != 0 {
		e.Publish(Channel, "__keyspace@"+db+"__:"+key, event)
	}
	if e.Config.Events&config.OnKeyevent != 0 {
		e.Publish(Channel, "__keyevent@"+db+"__:"+event, key)
	}
}

// replacing tells watchers and waiters that a database is about to hold other
// data, or none.
func (e *Engine) replacing(index int, with *keyspace.DB) {
	e.Stats.Changes++
	if e.result != nil {
		e.result.Flushed = append(e.result.Flushed, index)
	}
	for k := range e.watchers {
		arrives := with != nil && with.Find(nil, k.key) != 0
		if k.db == index && (arrives || e.dbs[index].Find(nil, k.key) != 0) {
			e.disturb(k, arrives)
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(e.waiters), compareKeys) {
		if k.db == index {
			e.signal(k)
		}
	}
}

func compareKeys(a, b dbKey) int { return cmp.Or(cmp.Compare(a.db, b.db), cmp.Compare(a.key, b.key)) }
