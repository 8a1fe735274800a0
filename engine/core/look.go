package core

import (
	"slices"

	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// KeyInfo describes a key. The zero KeyInfo is a missing key.
type KeyInfo struct {
	Type     value.Type
	Encoding value.Encoding
	Len      int   // elements, or a string's bytes
	Deadline int64 // Unix milliseconds, or 0
	Memory   int64 // modelled, with the key
}

// Exists reports whether there is such a key.
func (k KeyInfo) Exists() bool { return k.Type != value.TypeNone }

func (e *Engine) lookEnv() *value.Env {
	return &value.Env{Thresholds: &e.Config.Thresholds, Seed: e.options.Seed, Now: e.millis}
}

func (e *Engine) describe(index int, r keyspace.Ref) KeyInfo {
	if r == 0 {
		return KeyInfo{}
	}
	db := e.dbs[index]
	enc, length := db.Shape(r)
	return KeyInfo{Type: db.Type(r), Encoding: enc, Len: length, Deadline: db.Deadline(r), Memory: db.Usage(r)}
}

// Describe says how a key is stored, changing nothing. A key past its deadline
// is described for as long as it is still there.
func (e *Engine) Describe(db int, key string) KeyInfo { return e.describe(db, e.DB(db).Find(nil, key)) }

// Peek returns a key's value, or nil, to look at until the engine next runs. As
// with Describe, the key may be past its deadline.
func (e *Engine) Peek(db int, key string) value.Value {
	r := e.DB(db).Find(nil, key)
	if r == 0 {
		return nil
	}
	return e.dbs[db].Value(e.lookEnv(), r)
}

// Looks reports whether Look can run a command.
func Looks(command *table.Command) bool {
	switch command.Name {
	case "config|get", "info", "client|list", "slowlog|get", "slowlog|len", "memory|stats", "time", "script|exists", "function|list":
		return true
	}
	if command.Parent != nil && command.Parent.Name == "pubsub" {
		return true
	}
	return command.Has(table.ReadOnly) && command.Group != "scripting"
}

// Look runs a command that only reads, and leaves no sign of it: no cost, use,
// expiry, statistic or random draw. The reply is as a RESP2 client gets it. Many
// goroutines may look at, and clone, an engine that nobody is changing.
func (e *Engine) Look(db int, args ...string) resp.Value {
	command, err := e.Resolve(args)
	if err != nil {
		return resp.Err(err)
	}
	if !Looks(command) {
		return resp.Err(Errorf("ERR %s does more than look", command.Title()))
	}
	// Reading a value binds it to the reader.
	e.looks.Lock()
	defer e.looks.Unlock()
	shadow := new(Engine)
	*shadow = *e
	shadow.wire()
	shadow.dbs, shadow.looking, shadow.counter, shadow.env.Meter = slices.Clip(e.dbs), true, nil, nil
	var reply resp.Value
	shadow.call(&Client{Protocol: resp.RESP2, DB: db, engine: shadow}, command, args, &reply)
	return reply.Plain()
}
