package core

import (
	"cmp"
	"slices"

	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// Wait is what a blocked client waits for. It never changes.
type Wait struct {
	Command  *table.Command
	Args     []string
	Keys     []string
	Deadline int64 // Unix milliseconds, or 0 for ever
	// Paused is true if the command has not started, because of CLIENT PAUSE.
	Paused bool

	wants value.Type
	retry int64
}

// pause is the state of CLIENT PAUSE.
type pause struct {
	until int64 // Unix milliseconds, or 0
	all   bool  // reads too
}

// Block parks the client until one of the keys holds this type, and then runs
// c.Args again, as they are now: so a handler may first pin an argument down.
// At the deadline (Unix milliseconds, 0 for none) the reply is a null array.
// XREADGROUP also runs again when its key is lost. Block reports false inside
// MULTI or a script, where the handler replies as if the time had run out.
func (c *Call) Block(keys []string, wants value.Type, deadline int64) bool {
	if c.Nested() || c.Engine.looking {
		return false
	}
	w := &Wait{Command: c.Command, Args: Own(c.Args), Deadline: deadline, wants: wants}
	if resumed := c.Engine.resumed; resumed != nil && !resumed.Paused {
		w.Deadline = resumed.Deadline
	}
	seen := map[string]bool{}
	for _, key := range Own(keys) {
		if !seen[key] {
			seen[key], w.Keys = true, append(w.Keys, key)
		}
	}
	c.Client.park(w)
	return true
}

// RetryAt makes a command that has just blocked also run again at a time in Unix milliseconds.
func (c *Call) RetryAt(millis int64) { c.Client.wait.retry = max(millis, c.Now()+1) }

func (c *Client) park(w *Wait) {
	e := c.engine
	c.wait, e.parked = w, append(e.parked, c.ID)
	for _, key := range w.Keys {
		e.waiters.add(dbKey{c.DB, key}, c.ID)
	}
}

func (c *Client) unpark() *Wait {
	e, w := c.engine, c.wait
	if w == nil {
		return nil
	}
	c.wait, e.parked = nil, slices.DeleteFunc(e.parked, func(id int64) bool { return id == c.ID })
	for _, key := range w.Keys {
		e.waiters.remove(dbKey{c.DB, key}, c.ID)
	}
	return w
}

// Blocked is what the client waits for, or nil. Its reply will come to the inbox.
func (c *Client) Blocked() *Wait { return c.wait }

// Cancel ends the client's wait with no reply, and reports whether it was waiting.
func (c *Client) Cancel() bool { return c.unpark() != nil }

// Unblock ends the client's wait with an error or, given none, as if its time had run out.
func (c *Client) Unblock(err error) {
	e, w := c.engine, c.unpark()
	r := Result{Client: c.ID, DB: c.DB, Command: w.Command, Args: w.Args, Reply: resp.NullArray(), Protocol: c.Protocol}
	if err != nil {
		r.Reply = e.fail(err)
	}
	r.ReplyBytes = int64(resp.Size(r.Reply, r.Protocol))
	e.account(c, w.Command, w.Args, err != nil, 0)
	c.deliver(r)
}

func (e *Engine) signal(k dbKey) {
	if e.waiters[k] != nil && !slices.Contains(e.ready, k) {
		e.ready = append(e.ready, k.own())
	}
}

// wakeReady serves each changed key's waiters, longest waiting first. Serving
// one can make other keys ready.
func (e *Engine) wakeReady() {
	for len(e.ready) > 0 {
		k := e.ready[0]
		e.ready = e.ready[1:]
		for _, id := range slices.Clone(e.waiters[k]) {
			if c := e.clients[id]; c != nil && c.wait != nil && e.satisfies(k, c.wait) {
				c.resume()
			}
		}
	}
	if e.pause.until != 0 && e.pause.until <= e.millis {
		e.unpause()
	}
}

func (e *Engine) satisfies(k dbKey, w *Wait) bool {
	db := e.dbs[k.db]
	r := db.Find(nil, k.key)
	return (r != 0 && db.Type(r) == w.wants) || w.Command.Name == "xreadgroup"
}

func (c *Client) resume() {
	e := c.engine
	e.resumed = c.unpark()
	r := c.record(e.resumed.Args)
	if e.resumed = nil; !r.Blocked {
		c.deliver(r)
	}
}

func (e *Engine) nextTimeout() int64 {
	next := int64(keyspace.Never)
	if e.pause.until != 0 {
		next = e.pause.until
	}
	for _, id := range e.parked {
		w := e.clients[id].wait
		next = min(next, cmp.Or(w.Deadline, next), cmp.Or(w.retry, next))
	}
	return next
}

func (e *Engine) endWaits() {
	for _, id := range slices.Clone(e.parked) {
		switch c := e.clients[id]; {
		case c == nil:
		case c.wait.Deadline != 0 && c.wait.Deadline <= e.millis:
			c.Unblock(nil)
		case c.wait.retry != 0 && c.wait.retry <= e.millis:
			c.resume()
		}
	}
	e.wakeReady()
}

// Pause holds back writes, or all commands, until a time in Unix milliseconds.
// A pause that is in force can only grow.
func (e *Engine) Pause(until int64, all bool) {
	e.pause = pause{max(until, e.pause.until), all || e.pause.all}
}

// Unpause ends a pause after the current command.
func (e *Engine) Unpause() { e.pause.until = min(e.pause.until, e.millis) }

func (e *Engine) pauses(c *Client, command *table.Command) bool {
	return e.pause.until > e.millis && (e.pause.all || c.flagsOf(command)&(table.Write|table.MayReplicate) != 0)
}

func (e *Engine) unpause() {
	e.pause = pause{}
	for _, id := range slices.Clone(e.parked) {
		if c := e.clients[id]; c != nil && c.wait != nil && c.wait.Paused {
			c.resume()
			e.wakeReady()
		}
	}
}

// Waited counts the keys that clients are blocked on, and those that they watch.
func (e *Engine) Waited() (blocking, watched int) { return len(e.waiters), len(e.watchers) }
