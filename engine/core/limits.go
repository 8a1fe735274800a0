package core

import (
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// The limits that an engine has unless its Options say otherwise.
const (
	DefaultCeiling   = 4 << 30
	DefaultStepLimit = 200_000_000
)

// BaseMemory is the modelled size of a server with no data.
const BaseMemory = 960 << 10

// ReplyItemSize is the real size of one element of a reply, without its text.
const ReplyItemSize = 56

// Go's collector needs about as much again as is live, so a modelled byte
// counts as this many real ones.
const realPerModelled = 2

// ErrStopped is the reply to a command that was cancelled through SetContext.
const ErrStopped = resp.Error("ERR the command was stopped")

// Memory is what INFO calls used_memory: the bytes that Redis would use.
func (e *Engine) Memory() int64 {
	used := int64(BaseMemory)
	for _, db := range e.dbs {
		used += db.Memory()
	}
	return used
}

// Footprint estimates the real memory that the engine's data needs.
func (e *Engine) Footprint() int64 { return (e.Memory() - BaseMemory + e.held) * realPerModelled }

// Hold counts bytes kept outside the databases, such as scripts, against the
// ceiling. A negative count gives them back.
func (e *Engine) Hold(bytes int64) { e.held += bytes }

// room is how many more bytes the running command may allocate.
func (e *Engine) room() int64 {
	e.borrow()
	return (e.options.Ceiling-e.Footprint())/realPerModelled - e.reserved
}

func (e *Engine) errCeiling() error {
	return Errorf("OOM this would take the engine past its ceiling of %d MiB of real memory (not Redis's maxmemory)", e.options.Ceiling>>20)
}

// Room is how many more bytes Reserve would grant.
func (c *Call) Room() int64 { return c.Engine.room() }

// Reserve asks for memory before a large allocation, and fails if that would
// pass the ceiling. What one command reserves adds up.
func (c *Call) Reserve(bytes int64) error {
	e := c.Engine
	if bytes < 0 || bytes > e.room() {
		return e.errCeiling()
	}
	e.reserved += bytes
	e.borrow()
	return nil
}

// ReserveReply is Reserve for a reply of so many elements, whose texts have so many bytes in all.
func (c *Call) ReserveReply(items, bytes int64) error {
	e := c.Engine
	if min(items, bytes) < 0 || max(items, bytes) > e.options.Ceiling {
		return e.errCeiling()
	}
	return e.reserveReply(bytes + items*ReplyItemSize)
}

// ReserveElements is ReserveReply for up to n elements of v, taken to be of its average size.
func (c *Call) ReserveElements(v value.Value, n int64) error {
	length := int64(v.Len())
	if n = min(n, length); n <= 1 {
		return nil
	}
	items := n
	if v.Type() == value.TypeHash {
		items *= 2
	}
	return c.ReserveReply(items, n*(v.Memory()/length))
}

// Replies up to this size, all told, need no arithmetic.
const smallReply = 64 << 10

// reserveReply goes a little past the ceiling, so that a full engine can still be read.
func (e *Engine) reserveReply(bytes int64) error {
	const graceShare = 32
	if e.reserved+bytes > smallReply && bytes > e.room()+e.options.Ceiling/graceShare {
		return e.errCeiling()
	}
	e.reserved += bytes
	e.borrow()
	return nil
}

// reserveSending covers a reply that shares its texts with the data: it takes no
// memory to build, but does to send. The handler has already reserved some.
func (e *Engine) reserveSending(reply resp.Value, already int64) error {
	return e.reserveReply(max(int64(resp.Size(reply, resp.RESP2))-already, 0))
}

// Check fails once the command has taken too many steps or has been cancelled.
// A long loop calls it wherever stopping leaves the data sound.
func (c *Call) Check() error { return c.Afford(0) }

// Afford is Check before work that is known to take so many steps more.
func (c *Call) Afford(steps int64) error {
	e := c.Engine
	if steps > e.options.StepLimit-e.steps.Total() {
		return Errorf("ERR this command would take more than the engine's limit of %d steps (Redis itself has none)", e.options.StepLimit)
	}
	if e.ctx.Err() != nil {
		return ErrStopped
	}
	return nil
}
