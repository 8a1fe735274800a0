package core

import (
	"math/rand/v2"
	"time"

	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// Call is one run of a command: all that its handler works with. It is valid
// until the handler returns.
type Call struct {
	// Args is the whole line. Its strings may share a large buffer, so copy what is to be kept.
	Args    []string
	Command *table.Command
	Client  *Client
	Engine  *Engine
	// Meter counts the handler's own work. It is nil during a look.
	Meter *meter.Meter

	index int
	db    *keyspace.DB
}

// Now is the time in Unix milliseconds. It stands still during a command.
func (c *Call) Now() int64 { return c.Engine.millis }

// RESP3 reports whether the client speaks RESP3.
func (c *Call) RESP3() bool { return c.Client.Protocol == resp.RESP3 }

// Rand is the engine's random source.
func (c *Call) Rand() *rand.Rand { return c.Engine.random }

// DB is the database that the call works on.
func (c *Call) DB() *keyspace.DB { return c.db }

// In is the same call on another database.
func (c *Call) In(index int) *Call {
	other := *c
	other.index, other.db = index, c.Engine.use(index)
	return &other
}

// Env is what a value of this key is bound to: its moves and marks name the key.
func (c *Call) Env(key string) *value.Env {
	if !c.Meter.Tracing() {
		return &c.Engine.env
	}
	env := c.Engine.env
	env.Meter = c.Meter.For(meter.InValue, key)
	return &env
}

// Nested reports whether the call is inside EXEC or a script.
func (c *Call) Nested() bool { return c.Engine.depth > 1 }

// ScriptClient is a client for a script's own commands. It starts in the
// caller's database with RESP2, and needs no closing.
func (c *Call) ScriptClient() *Client {
	return &Client{
		Addr: "lua", Protocol: resp.RESP2, DB: c.Client.DB, Authenticated: true, NoTouch: c.Client.NoTouch,
		Banned: c.Client.Banned, engine: c.Engine, script: true,
	}
}

// Invoke runs a command inside this one, as the given client. The command comes
// from Engine.Resolve. Refusing what a script may not run (NoScript, writes from
// a read-only script, DenyOOM while Engine.OverMaxMemory) is up to the caller.
// A script that invokes must itself account for the replies that it keeps.
func (c *Call) Invoke(as *Client, command *table.Command, args []string) resp.Value {
	e := c.Engine
	if err := as.Banned.refuse(command); err != nil {
		return e.fail(err)
	}
	if command.Has(table.DenyOOM) && e.room() < 0 {
		return e.fail(e.errCeiling())
	}
	reserved := e.reserved
	var reply resp.Value
	e.call(as, command, args, &reply)
	if as.script {
		e.reserved = reserved
	}
	return reply
}

// Stall keeps the server busy for a while. A modelled stall moves the clock.
func (c *Call) Stall(d time.Duration) {
	e := c.Engine
	if !e.options.Wall {
		e.stall += d
		return
	}
	select {
	case <-time.After(d):
	case <-e.ctx.Done():
	}
}
