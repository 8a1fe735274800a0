package core

import (
	"kvtutor/engine/config"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// ErrWrongType is the error for a key that holds another type.
const ErrWrongType = resp.Error("WRONGTYPE Operation against a key holding the wrong kind of value")

// Access is why a key is looked up, which decides the lookup's side effects.
type Access uint8

// The kinds of access.
const (
	ForRead   Access = iota // counts a hit or a miss, and a use for eviction
	ForWrite                // counts only the use
	ForGlance               // counts only the hit or miss, as TYPE and TTL do
	ForPeek                 // counts neither
)

// Find looks a key up, first expiring whatever of it is due. It returns 0 for a missing key.
func (c *Call) Find(key string, access Access) keyspace.Ref {
	e := c.Engine
	r := c.db.Find(c.Meter, key)
	if r != 0 && c.db.Soonest() <= e.millis && c.expireIfDue(r) {
		r = 0
	}
	if e.looking {
		return r
	}
	if e.result != nil {
		e.result.touch(e, c.index, key, r).Read = true
	}
	switch {
	case access != ForRead && access != ForGlance:
	case r != 0:
		e.Stats.Hits++
	default:
		e.Stats.Misses++
		c.Notify(config.MissEvent, "keymiss", key)
	}
	if r != 0 && access <= ForWrite && (!c.Client.NoTouch || c.Command.Name == "touch") {
		e.noteUse(c.db, r)
	}
	return r
}

// FindAs is Find for a key that must have this type if it exists.
func (c *Call) FindAs(t value.Type, key string, access Access) (keyspace.Ref, error) {
	r := c.Find(key, access)
	if r != 0 && c.db.Type(r) != t {
		return 0, ErrWrongType
	}
	return r, nil
}

// Read returns a key's value to read, or nil if the key is missing.
func Read[V value.Value](c *Call, key string) (v V, err error) {
	r, err := c.FindAs(v.Type(), key, ForRead)
	if r == 0 {
		return v, err
	}
	return c.Value(r).(V), nil
}

// Write returns a key's value to change, or nil if the key is missing.
func Write[V value.Value](c *Call, key string) (v V, err error) {
	r, err := c.FindAs(v.Type(), key, ForWrite)
	if r == 0 {
		return v, err
	}
	return c.Open(r).(V), nil
}

// Value is the value of a key that has been found, of whatever type, to read.
func (c *Call) Value(r keyspace.Ref) value.Value { return c.db.Value(c.Env(c.db.Key(r)), r) }

// Open is the value of a key that has been found, to change until the handler returns.
func (c *Call) Open(r keyspace.Ref) value.Value {
	env := c.Env(c.db.Key(r))
	if c.Engine.looking {
		// Even some read-only commands keep a cache in the value.
		v := c.db.Value(env, r).Clone()
		v.Bind(env)
		return v
	}
	return c.db.Open(env, r)
}

// Put stores v under key, in place of any value and deadline. The value may be
// changed further until the handler returns.
func (c *Call) Put(key string, v value.Value) keyspace.Ref {
	// A handler has usually searched for the key already.
	r := c.db.Find(nil, key)
	if r != 0 && c.expireIfDue(r) {
		r = 0
	}
	r = c.place(key, r, v.Type(), value.EncRaw, "")
	c.db.SetDeadline(c.Meter, r, 0)
	v.Bind(c.Env(key))
	c.db.SetValue(r, v)
	return r
}

// PutText stores a string under key, which Find gave as r. It keeps any deadline.
func (c *Call) PutText(key string, r keyspace.Ref, enc value.Encoding, s string) keyspace.Ref {
	return c.place(key, r, value.TypeString, enc, s)
}

// place makes a key or overwrites it, leaving it with a string.
func (c *Call) place(key string, r keyspace.Ref, t value.Type, enc value.Encoding, s string) keyspace.Ref {
	e := c.Engine
	if e.result != nil {
		e.result.touch(e, c.index, key, r)
	}
	if r == 0 {
		r = c.db.Insert(c.Meter, key, enc, s, e.newStamp())
		c.Notify(config.NewKeyEvent, "new", key)
		return r
	}
	was := c.db.Type(r)
	c.free(r, e.Config.LazyServerDel)
	c.Rewrite(r, enc, s)
	c.Overwritten(key, was, t)
	return r
}

// Overwritten announces that a key of one type, if there was one, was replaced whole.
func (c *Call) Overwritten(key string, was, now value.Type) {
	if was == value.TypeNone {
		return
	}
	c.Notify(config.OverwrittenEvent, "overwritten", key)
	if was != now {
		c.Notify(config.TypeChangedEvent, "type_changed", key)
	}
}

// Vacate deletes a key, if r is one, to make way for another, and returns the type that it had.
func (c *Call) Vacate(r keyspace.Ref) value.Type {
	if r == 0 {
		return value.TypeNone
	}
	was := c.db.Type(r)
	c.Remove(r, c.Engine.Config.LazyServerDel)
	return was
}

// Rewrite changes a string in place, as INCR does: the key is not overwritten.
func (c *Call) Rewrite(r keyspace.Ref, enc value.Encoding, s string) {
	c.Meter.Add(meter.Write, 1)
	c.Meter.AddBytes(len(s))
	c.db.SetText(r, enc, s)
}

// Delete removes a key and reports whether it was there. It announces nothing.
func (c *Call) Delete(key string) bool { return c.Vacate(c.Find(key, ForPeek)) != value.TypeNone }

// Remove deletes a key that has been found. If lazy, a large value is freed in the background.
func (c *Call) Remove(r keyspace.Ref, lazy bool) {
	c.free(r, lazy)
	c.db.Remove(c.Meter, r)
}

// Redis frees a value of up to this many pieces at once, as that is quicker than handing it over.
const lazyFreePieces = 64

func (c *Call) free(r keyspace.Ref, lazy bool) {
	if pieces := c.db.Pieces(r); lazy && pieces > lazyFreePieces {
		c.Engine.Stats.LazyFreed++
	} else {
		c.Meter.Add(meter.Free, pieces)
	}
}

// DropIfEmpty deletes a key whose collection v has lost its last element, with
// the event "del", and reports whether it did.
func (c *Call) DropIfEmpty(key string, v value.Value) bool {
	if v.Len() > 0 {
		return false
	}
	if r := c.db.Find(nil, key); r != 0 {
		c.db.Remove(c.Meter, r)
		c.Changed(GenericEvent, "del", key)
	}
	return true
}

// Flush empties the call's database.
func (c *Call) Flush(lazy bool) {
	if !lazy {
		c.db.Free(c.Meter.Untraced())
	}
	c.Engine.replacing(c.index, nil)
	c.db.Clear()
}

// Swap exchanges the data of two databases. Clients stay where they are.
func (c *Call) Swap(a, b int) {
	e := c.Engine
	first, second := e.use(a), e.use(b)
	if a != b {
		e.replacing(a, second)
		e.replacing(b, first)
		*first, *second = *second, *first
	}
}
