package core

import (
	"slices"
	"strings"

	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// MaxRecorded is how many keys, or nested commands, a Result lists.
const MaxRecorded = 4096

// Result is all that one command did. It never changes once returned.
type Result struct {
	Client int64
	DB     int // the client's database before the command
	// Command is nil for an unknown command, and for a message.
	Command *table.Command
	Args    []string
	// Reply has RESP3's kinds whatever the Protocol; Plain gives a RESP2 client's.
	Reply    resp.Value
	Protocol int
	// Blocked is true if the reply is yet to come, to the client's inbox.
	Blocked bool
	// Queued is true if the command has not run, but waits for EXEC.
	Queued bool

	Steps       meter.Steps
	ReplyBytes  int64
	MemoryDelta int64 // modelled
	Keys        int   // in the database, before the command
	Trace       *meter.Trace

	// Touched lists the keys in the order of first use, by nested commands too.
	Touched []Touch
	// Calls lists what ran inside EXEC or a script.
	Calls []Nested
	// Truncated is true if Touched or Calls would have passed MaxRecorded.
	Truncated bool
	// Flushed lists the databases that were emptied or swapped.
	Flushed []int
	// Expired and Evicted list the keys that the server removed on the way.
	Expired, Evicted []string

	touchAt map[dbKey]int
	census  int64 // for table.Census
}

// Touch is one key that a command used.
type Touch struct {
	DB  int
	Key string
	// Read is true if the key was looked up, and Wrote if it was changed.
	Read, Wrote   bool
	Before, After KeyInfo
}

// Nested is a command that ran inside another.
type Nested struct {
	DB      int
	Command *table.Command
	Args    []string
	Reply   resp.Value
	Steps   meter.Steps
}

// Do runs one command and records what it did. Clients that it wakes get their
// Results in their inboxes.
func (c *Client) Do(args ...string) Result {
	r := c.record(args)
	c.engine.wakeReady()
	return r
}

func (c *Client) record(args []string) Result {
	e := c.engine
	r := &Result{Client: c.ID, DB: c.DB, Args: slices.Clone(args), Keys: e.DB(c.DB).Len(), Trace: new(meter.Trace), Command: table.Find(args...)}
	memory, queueing := e.Memory(), c.tx.open
	before := c.census(r)
	e.result, e.env.Meter = r, meter.New(&e.steps, r.Trace)
	c.run(args, &r.Reply)
	e.result, e.env.Meter = nil, e.counter

	r.Protocol, r.Blocked, r.Steps = c.Protocol, c.wait != nil, c.steps
	r.Queued = queueing && c.tx.open && r.Reply.Kind == resp.KindStatus
	r.ReplyBytes, r.MemoryDelta = int64(resp.Size(r.Reply, c.Protocol)), e.Memory()-memory
	e.Stats.PeakMemory = max(e.Stats.PeakMemory, memory+r.MemoryDelta)
	for i, t := range r.Touched {
		r.Touched[i].After = e.describe(t.DB, e.dbs[t.DB].Find(nil, t.Key))
	}
	r.touchAt, r.census = nil, c.censusAfter(r, before)
	return *r
}

// Abandon makes the engine usable after a panic, and closes the client whose
// command was running. What that command had already written stays.
func (e *Engine) Abandon() {
	running, ctx := e.frames[0].Client, e.ctx
	if e.depth == 0 {
		running = nil
	}
	e.wire()
	e.SetContext(ctx)
	e.settle()
	if running != nil {
		running.Close()
	}
}

// census counts what a command's complexity depends on, where that is neither a
// key's size nor in the line or the reply. Only a recorded command pays for it.
func (c *Client) census(r *Result) (n int) {
	if r.Command == nil || !r.Command.Accepts(len(r.Args)) {
		return 0
	}
	switch e := c.engine; r.Command.Name {
	case "client|kill", "client|list", "client|unpause", "swapdb":
		n = len(e.clients)
	case "command|list":
		n = len(table.All())
	case "config|get":
		n = len(e.Config.Settings())
	case "debug", "flushall":
		for _, db := range e.dbs {
			n += db.Len()
		}
	case "discard":
		n = len(c.tx.queue)
	case "function|flush", "function|list":
		n = len(e.Look(c.DB, "FUNCTION", "LIST").Items)
	case "publish":
		n = e.ChannelCount(Pattern)
	case "pubsub|channels":
		n = e.ChannelCount(Channel)
	case "pubsub|shardchannels":
		n = e.ChannelCount(ShardChannel)
	case "slowlog|reset":
		n = len(e.Slowlog.Entries)
	case "unsubscribe", "punsubscribe", "sunsubscribe":
		for _, names := range c.subscriptions {
			n += len(names)
		}
	case "unwatch":
		n = len(c.tx.watched)
	case "xgroup|delconsumer", "xgroup|destroy":
		if summary := e.Look(c.DB, "XPENDING", r.Args[2], r.Args[3]).Items; len(summary) > 0 {
			n = int(summary[0].Int)
		}
	}
	return n
}

// censusAfter finishes the count for a letter that stands for what the command did.
func (c *Client) censusAfter(r *Result, before int) int64 {
	if r.Command == nil {
		return 0
	}
	switch r.Command.Name {
	case "debug":
		return int64(max(c.census(r)-before, 0))
	case "unsubscribe", "punsubscribe", "sunsubscribe", "xgroup|delconsumer":
		return int64(before - c.census(r))
	case "script|flush":
		return r.Steps[meter.Free]
	}
	if r.Command.Group != "geo" {
		return int64(before)
	}
	var visited int64
	for _, move := range r.Trace.Moves {
		if move.Op == meter.Collect && move.Structure == meter.Skiplist {
			visited += int64(move.Count)
		}
	}
	return visited
}

// touch returns the record of a key, making it from how the key stands now if there is none.
func (r *Result) touch(e *Engine, index int, key string, ref keyspace.Ref) *Touch {
	if len(r.Touched) > 0 && r.Touched[0].Key == key && r.Touched[0].DB == index {
		return &r.Touched[0] // most commands use one key, and need no map
	}
	k := dbKey{index, key}
	at, known := r.touchAt[k]
	switch {
	case known:
		return &r.Touched[at]
	case len(r.Touched) == MaxRecorded:
		r.Truncated = true
		return new(Touch)
	case len(r.Touched) == 1:
		r.touchAt = map[dbKey]int{}
	}
	if k = k.own(); r.touchAt != nil {
		r.touchAt[k] = len(r.Touched)
	}
	r.Touched = append(r.Touched, Touch{DB: index, Key: k.key, Before: e.describe(index, ref)})
	return &r.Touched[len(r.Touched)-1]
}

func (r *Result) addCall(n Nested) {
	r.Truncated = r.Truncated || len(r.Calls) == MaxRecorded
	r.Calls = appendBounded(r.Calls, n)
}

func appendBounded[T any](list []T, item T) []T {
	if len(list) == MaxRecorded {
		return list
	}
	return append(list, item)
}

// own copies the key, so that it can be kept.
func (k dbKey) own() dbKey { return dbKey{k.db, strings.Clone(k.key)} }

// Facts are what the command's complexity is filled in from.
func (r *Result) Facts() table.Facts {
	facts := table.Facts{
		Args: r.Args, Reply: r.Reply, Database: int64(r.Keys), Keys: map[string]table.KeyFacts{},
		Steps: r.Steps.Total(), Census: r.census,
	}
	for _, t := range r.Touched {
		if t.DB == r.DB && (t.Before.Exists() || t.After.Exists()) {
			kind := t.Before.Type
			if !t.Before.Exists() {
				kind = t.After.Type
			}
			facts.Keys[t.Key] = table.KeyFacts{Type: kind.String(), Before: int64(t.Before.Len), After: int64(t.After.Len)}
		}
	}
	return facts
}
