package review

import (
	"strconv"
	"strings"

	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// ScriptClient is the client of a command that a script sent, as MONITOR names it.
const ScriptClient = "lua"

// Event is one command that ran. A transaction's commands come when they run,
// between its MULTI and its EXEC.
type Event struct {
	Line    int   // where it stands in its source, from 1
	At      int64 // Unix milliseconds
	Client  string
	DB      int
	Command *table.Command
	Args    []string // of a length that the command accepts
	// Excerpt is true if the source starts and ends in the middle of traffic, as a MONITOR log does.
	Excerpt bool
	// Facts is nil unless the command ran on the engine.
	Facts *Facts
}

// Facts are what the engine knows of a command, and no log does.
type Facts struct {
	Reply      resp.Value
	Keys       int  // in the database
	LazyDelete bool // DEL frees in the background
	// Before comes with the first event of a result and After with its last: the
	// engine does not describe keys in the middle of a transaction or a script.
	Before, After []engine.Touch
}

// Events lists what ran for a result that e has just given, in order. Commands that were
// misspelt, or that still wait in a queue or on a key, are left out.
func Events(e *engine.Engine, r *engine.Result, line int) []Event {
	if r.Command == nil || r.Queued || r.Blocked || !r.Command.Accepts(len(r.Args)) {
		return nil
	}
	client := strconv.FormatInt(r.Client, 10)
	events := make([]Event, 0, len(r.Calls)+1)
	add := func(client string, db int, command *table.Command, args []string, reply resp.Value) {
		facts := &Facts{Reply: reply, Keys: r.Keys, LazyDelete: e.Config.LazyUserDel}
		events = append(events, Event{Line: line, At: e.Now().UnixMilli(), Client: client, DB: db, Command: command, Args: args, Facts: facts})
	}
	caller := ScriptClient
	if r.Command.Name == "exec" {
		caller = client
	}
	for _, call := range r.Calls {
		add(caller, call.DB, call.Command, call.Args, call.Reply)
	}
	add(client, r.DB, r.Command, r.Args, r.Reply)
	events[0].Facts.Before, events[len(events)-1].Facts.After = r.Touched, r.Touched
	return events
}

// Has reports whether an option stands at or after a position.
func (e *Event) Has(from int, option string) bool { return e.find(from, option) >= 0 }

func (e *Event) find(from int, option string) int {
	for i := from; i < len(e.Args); i++ {
		if len(e.Args[i]) == len(option) && strings.EqualFold(e.Args[i], option) {
			return i
		}
	}
	return -1
}

// Number is the integer at a position, if there is one.
func (e *Event) Number(at int) (int64, bool) {
	if at >= len(e.Args) || len(e.Args[at]) > len("-9223372036854775808") {
		return 0, false
	}
	n, err := strconv.ParseInt(e.Args[at], 10, 64)
	return n, err == nil
}

// Scan is a call of SCAN or one of its kind.
type Scan struct {
	Key    string // empty for SCAN itself
	Cursor string
	Match  string // empty without MATCH
	Count  int64
}

// Scan reads the event as a call of SCAN, HSCAN, SSCAN or ZSCAN.
func (e *Event) Scan() (Scan, bool) {
	scan, rest := Scan{Count: defaultCount}, 2
	switch e.Command.Name {
	case "scan":
	case "hscan", "sscan", "zscan":
		scan.Key, rest = e.Args[1], 3
	default:
		return scan, false
	}
	scan.Cursor = e.Args[rest-1]
	for i := rest; i+1 < len(e.Args); i += 2 {
		switch option := e.Args[i]; {
		case strings.EqualFold(option, "MATCH"):
			scan.Match = e.Args[i+1]
		case strings.EqualFold(option, "COUNT"):
			scan.Count, _ = e.Number(i + 1)
		case strings.EqualFold(option, "NOVALUES"):
			i--
		}
	}
	return scan, true
}

// Expiry is a deadline as a command states it.
type Expiry struct {
	Amount            int64
	Seconds, Relative bool
}

// Deadline is the expiry in Unix milliseconds, for a command that ran at now.
func (x Expiry) Deadline(now int64) int64 {
	const far = 1 << 50 // keeps the arithmetic from overflowing
	deadline := min(max(x.Amount, -far), far)
	if x.Seconds {
		deadline *= 1000
	}
	if x.Relative {
		deadline += now
	}
	return max(deadline, 1)
}

// Expiry is the deadline that the command asks for its keys, if it asks for one.
func (e *Event) Expiry() (Expiry, bool) {
	at := func(i int, seconds, relative bool) (Expiry, bool) {
		amount, ok := e.Number(i)
		return Expiry{amount, seconds, relative}, ok
	}
	switch name := e.Command.Name; name {
	case "expire", "pexpire", "setex", "psetex":
		return at(2, name[0] != 'p', true)
	case "expireat", "pexpireat":
		return at(2, name[0] != 'p', false)
	case "restore":
		x, ok := at(2, false, !e.Has(4, "ABSTTL"))
		return x, ok && x.Amount != 0
	}
	for _, option := range [...]string{"EX", "PX", "EXAT", "PXAT"} {
		if i := e.find(e.optionsAt(), option); i >= 0 {
			return at(i+1, option[0] == 'E', len(option) == len("EX"))
		}
	}
	return Expiry{}, false
}

// optionsAt is where the options of a command that can set a deadline start. For others it is the line's end.
func (e *Event) optionsAt() int {
	switch e.Command.Name {
	case "set":
		return 3
	case "getex", "increx":
		return 2
	case "msetex":
		if keys, _ := e.Number(1); keys > 0 && keys < int64(len(e.Args)) {
			return 2 + 2*int(keys)
		}
	}
	return len(e.Args)
}

func (e *Event) hasOption(option string) bool { return e.Has(e.optionsAt(), option) }
