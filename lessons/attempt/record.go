package attempt

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// maxKeys is how many written keys a record names. Past it, it counts as writing all.
const maxKeys = 1 << 18

// Record is what one line, or one pipeline, did: what checks judge it by.
// A line that blocked gains its reply and the rest of its cost later.
type Record struct {
	Client int
	At     int64 // the clock, in Unix milliseconds
	// Group is shared by the lines of a transaction, from WATCH to EXEC.
	Group int
	Cost  Cost
	Sent  int64 // commands
	// Replies leaves out those that say nothing: QUEUED, and the OK of MULTI and WATCH.
	Replies []Reply

	Guarded   bool // it read a key under WATCH
	Aborted   bool // it was an EXEC that a watched key's change stopped
	Committed bool // it was the database's commit
	Waited    bool // it blocked
	Woke      bool // it got another client a reply or a message
	// Failed, if some of its commands gave errors, is what those would have touched.
	Failed *Record
	// WokenBy is the line that ended its wait, if one did.
	WokenBy *Record

	work          work
	cancels       bool
	stopped       bool
	inTransaction bool
	commands      []*table.Command // that ran without error, nested ones too
	reads, writes map[string]bool
	wroteAll      bool
	filledKeys    bool
}

// Name is what the line is called in a message: its command.
func (r *Record) Name() string {
	if len(r.commands) == 0 || r.work.pipelined {
		return r.work.name
	}
	return r.commands[0].Title()
}

// Ran reports whether a command that fits ran without error, be it inside a script or a transaction.
func (r *Record) Ran(fits func(*table.Command) bool) bool {
	return slices.ContainsFunc(r.commands, fits)
}

// Reads yields the keys that the line looked up.
func (r *Record) Reads() iter.Seq[string] { return maps.Keys(r.reads) }

// Wrote reports whether the line wrote a key. A write that found nothing to
// change counts, as on other data it might.
func (r *Record) Wrote(key string) bool {
	return r.wroteAll || r.writes[key] || r.filledKeys && strings.HasPrefix(key, "key:")
}

// WroteAny reports whether the line wrote a key that fits.
func (r *Record) WroteAny(fits func(key string) bool) bool {
	if r.wroteAll || r.filledKeys && fits("key:0") {
		return true
	}
	for key := range r.writes {
		if fits(key) {
			return true
		}
	}
	return false
}

// OnlyWrite returns the key that the line wrote, if it wrote exactly one.
func (r *Record) OnlyWrite() (key string, ok bool) {
	if len(r.writes) != 1 || r.wroteAll || r.filledKeys {
		return "", false
	}
	return slices.Collect(maps.Keys(r.writes))[0], true
}

// Writes reports whether the line wrote anything.
func (r *Record) Writes() bool { return r.wroteAll || r.filledKeys || len(r.writes) > 0 }

// Prepares reports whether the line touched no key, yet later ones may rest on
// it: SELECT, SCRIPT LOAD, CONFIG SET, SUBSCRIBE and their like.
func (r *Record) Prepares() bool {
	return r.cancels || !r.inTransaction && !r.Writes() && len(r.reads) == 0 &&
		r.Ran(func(c *table.Command) bool { return !c.Has(table.ReadOnly) })
}

func isTransactional(c *table.Command) bool { return c.Group == "transactions" }

// noteCommand takes in a command that has run, by what the table says of its keys.
func (r *Record) noteCommand(command *table.Command, args []string, reply resp.Value) {
	if command == nil {
		return
	}
	if reply.IsError() {
		r.Failed = cmp.Or(r.Failed, new(Record))
		r.Failed.noteCommand(command, args, resp.OK())
		return
	}
	if !slices.Contains(r.commands, command) {
		r.commands = append(r.commands, command)
	}
	r.Aborted = r.Aborted || command.Name == "exec" && reply.IsNull()
	r.wroteAll = r.wroteAll || command.Name == "flushall" || command.Name == "flushdb" || command.Name == "swapdb"
	for _, use := range command.KeyUses(args) {
		r.noteKey(args[use.At], use.Flags.Writes() && command.Has(table.Write))
	}
}

// noteResult adds what only the engine knows: the keys and commands inside a script or a transaction.
func (r *Record) noteResult(result *engine.Result) {
	for _, call := range result.Calls {
		r.noteCommand(call.Command, call.Args, call.Reply)
	}
	for _, touch := range result.Touched {
		r.noteKey(touch.Key, touch.Wrote)
	}
	r.wroteAll = r.wroteAll || result.Truncated && len(result.Calls) > 0 && r.Ran(func(c *table.Command) bool { return c.Has(table.Write) })
}

func (r *Record) noteKey(key string, wrote bool) {
	if r.reads == nil {
		r.reads, r.writes = map[string]bool{}, map[string]bool{}
	}
	if len(r.reads) == maxKeys {
		r.wroteAll = r.wroteAll || wrote
		return
	}
	r.reads[key] = true
	if wrote {
		r.writes[key] = true
	}
}
