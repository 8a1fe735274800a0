package core

import (
	"maps"
	"slices"

	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Queued is a command that waits for EXEC.
type Queued struct {
	Command *table.Command
	Args    []string
}

type transaction struct {
	open   bool
	failed bool // a command could not be queued
	queue  []Queued
	flags  table.Flags // of all that is queued
	bytes  int64
	// watched says of each key whether it had expired, unnoticed, when WATCH
	// came: its removal is then no change.
	watched   map[dbKey]bool
	disturbed bool
}

func runsInsideMulti(command *table.Command) bool {
	switch command.Name {
	case "exec", "discard", "multi", "watch", "quit", "reset":
		return true
	}
	return false
}

// flagsOf gives EXEC the flags of what it would run.
func (c *Client) flagsOf(command *table.Command) table.Flags {
	if c.tx.open && command.Name == "exec" {
		return c.tx.flags
	}
	return command.Flags
}

func (c *Client) enqueue(command *table.Command, args []string) resp.Value {
	const perWord = 16
	e, size := c.engine, int64(wordBytes(args)+(len(args)+2)*perWord)
	if size > e.room() {
		return c.reject(command, e.errCeiling())
	}
	if !c.tx.failed {
		c.tx.queue, c.tx.flags = append(c.tx.queue, Queued{command, Own(args)}), c.tx.flags|command.Flags
		c.tx.bytes += size
		e.Hold(size)
	}
	return resp.Status("QUEUED")
}

// Multi starts queueing commands.
func (c *Client) Multi() { c.tx.open = true }

// InMulti reports whether the client is between MULTI and EXEC.
func (c *Client) InMulti() bool { return c.tx.open }

// Queue is what EXEC would run. It is shared.
func (c *Client) Queue() []Queued { return c.tx.queue }

// Discard ends the transaction without running it, and stops watching.
func (c *Client) Discard() {
	c.Unwatch()
	c.engine.Hold(-c.tx.bytes)
	c.tx = transaction{}
}

// Exec runs the client's queue.
func (c *Call) Exec() (resp.Value, error) {
	client := c.Client
	tx, disturbed := client.tx, client.Disturbed()
	client.Discard()
	switch {
	case tx.failed:
		return resp.Value{}, resp.Error("EXECABORT Transaction discarded because of previous errors.")
	case disturbed:
		return resp.NullArray(), nil
	}
	replies := make([]resp.Value, len(tx.queue))
	for i, q := range tx.queue {
		replies[i] = c.Invoke(client, q.Command, q.Args)
	}
	return resp.Array(replies...), nil
}

// Watch makes the next EXEC fail if the key changes first.
func (c *Call) Watch(key string) {
	client, k := c.Client, dbKey{c.index, key}.own()
	if _, already := client.tx.watched[k]; already {
		return
	}
	if client.tx.watched == nil {
		client.tx.watched = map[dbKey]bool{}
	}
	r := c.db.Find(c.Meter, key)
	client.tx.watched[k] = r != 0 && c.Expired(r)
	c.Engine.watchers.add(k, client.ID)
	c.Meter.Add(meter.Write, 1)
}

// Unwatch forgets every watched key.
func (c *Client) Unwatch() {
	for k := range c.tx.watched {
		c.engine.watchers.remove(k, c.ID)
	}
	c.tx.watched, c.tx.disturbed = nil, false
}

// Watched lists the watched keys, sorted.
func (c *Client) Watched() []string {
	var keys []string
	for _, k := range slices.SortedFunc(maps.Keys(c.tx.watched), compareKeys) {
		keys = append(keys, k.key)
	}
	return keys
}

// Disturbed reports whether a watched key has changed or expired, so that EXEC would run nothing.
func (c *Client) Disturbed() bool {
	for k, expiredAlready := range c.tx.watched {
		look := Call{Engine: c.engine, db: c.engine.dbs[k.db]}
		if r := look.db.Find(nil, k.key); r != 0 && !expiredAlready && look.Expired(r) {
			return true
		}
	}
	return c.tx.disturbed
}

func (e *Engine) disturb(k dbKey, exists bool) {
	for _, id := range e.watchers[k] {
		if tx := &e.clients[id].tx; tx.watched[k] && !exists {
			tx.watched[k.own()] = false
		} else {
			tx.disturbed = true
		}
	}
}
