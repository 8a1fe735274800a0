package review

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// client is what is known of one connection.
type client struct {
	id       uint64
	commands int64
	atomic   bool // between MULTI and EXEC, or in a script
	reads    []read
	watched  []uint64
	// The key that it last set with NX, which may be a lock, and when.
	locked   uint64
	lockedAt int64
}

// read is a GET that a SET may follow.
type read struct {
	key      uint64
	presence presence
	at       int64
	sequence int64
	command  int64 // which of the client's it was
}

func (c *client) follow(e *Event) {
	if c.commands++; c.commands == 1 {
		c.id, c.atomic = xxh3.HashString(e.Client), e.Client == ScriptClient
	}
	switch e.Command.Name {
	case "multi":
		c.atomic = true
	case "exec", "discard", "reset":
		c.atomic, c.watched = false, c.watched[:0]
	case "unwatch":
		c.watched = c.watched[:0]
	}
}

func (c *client) watch(key uint64) {
	const most = 64
	c.watched = append(c.watched[max(len(c.watched)+1-most, 0):], key)
}

func (c *client) lock(key uint64) { c.locked, c.lockedAt = key, c.commands }

// read remembers a GET, unless something keeps other clients from writing after it.
func (r *Reviewer) read(e *Event, c *client) {
	id := r.id(e.DB, e.Args[1])
	c.reads = slices.DeleteFunc(c.reads, func(old read) bool { return old.key == id || c.commands-old.command > raceCommands })
	if c.atomic || slices.Contains(c.watched, id) || r.holdsLock(c) {
		return
	}
	c.reads = append(c.reads, read{id, r.presence(id), e.At, r.sequence, c.commands})
}

func (r *Reviewer) presence(id uint64) presence {
	switch k := r.keys.find(id); {
	case k == nil:
		return unknown
	case k.due(r.now):
		return absent
	default:
		return k.presence
	}
}

func (r *Reviewer) holdsLock(c *client) bool {
	return c.lockedAt != 0 && c.commands-c.lockedAt <= lockCommands && r.presence(c.locked) == present
}

// overwrite applies the rule to an unconditional SET of a new value, whose key is at a position.
func (r *Reviewer) overwrite(e *Event, c *client, k *key, at int, dated bool) {
	name := e.Args[at]
	id := r.id(e.DB, name)
	i := slices.IndexFunc(c.reads, func(old read) bool { return old.key == id })
	if i < 0 {
		return
	}
	got := c.reads[i]
	c.reads = slices.Delete(c.reads, i, i+1)
	if e.At-got.at > raceWindow || c.commands-got.command > raceCommands {
		return
	}
	switch _, isNumber := e.Number(at + 1); {
	case got.presence == absent:
	case got.presence == present && e.Facts != nil && k.written > got.sequence && k.writer != c.id:
		r.report(e, LostUpdate, name, 0)
	case got.presence == present || e.hasOption("KEEPTTL") || e.hasOption("XX"):
		r.report(e, GetThenSet, name, 0)
	case isNumber && !dated:
		// A counter, unless an EXPIRE follows and shows it to be a cached number.
		k.countRace()
		k.raced = suspect(e, GetThenSet)
	}
}
