package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// StepTime is how long a step is modelled to take on a real server.
const StepTime = 25 * time.Nanosecond

// Stats are the counters behind INFO. The zero value is a fresh start.
type Stats struct {
	Connections, Commands                   int64
	Hits, Misses                            int64
	Expired, ExpiredActively, ExpiredFields int64
	Evicted, LazyFreed                      int64
	// Changes counts writes, so two readings tell whether any came between them.
	Changes int64
	// PeakMemory is sampled, as in Redis.
	PeakMemory int64
	// Errors counts error replies by their first word.
	Errors      map[string]int64
	TotalErrors int64

	commands []CommandStats
}

// CommandStats are one command's counters.
type CommandStats struct {
	Calls, Rejected, Failed int64
	Time                    time.Duration
}

// Of is a command's counters.
func (s *Stats) Of(command *table.Command) CommandStats {
	if s.commands == nil {
		return CommandStats{}
	}
	return s.commands[command.ID]
}

func (s *Stats) of(command *table.Command) *CommandStats {
	if s.commands == nil {
		s.commands = make([]CommandStats, len(table.All()))
	}
	return &s.commands[command.ID]
}

func (s *Stats) countError(text string) {
	// A script can make up any number of codes.
	const maxCodes, maxCodeLen = 128, 32
	s.TotalErrors++
	code, _, spaced := strings.Cut(text[:min(len(text), maxCodeLen)], " ")
	if !spaced {
		code = "ERR"
	}
	if s.Errors == nil {
		s.Errors = map[string]int64{}
	}
	if len(s.Errors) < maxCodes || s.Errors[code] > 0 {
		s.Errors[strings.Clone(code)]++
	}
}

func (s Stats) clone() Stats {
	s.Errors, s.commands = maps.Clone(s.Errors), slices.Clone(s.commands)
	return s
}

// stopwatch reads whatever times commands. Only differences mean anything.
func (e *Engine) stopwatch() time.Duration {
	if e.options.Wall {
		return time.Since(e.options.Start)
	}
	return time.Duration(e.steps.Total())*StepTime + e.stall
}

// Batch calls run, in which commands follow one another without a pause. An
// engine that measures time can then read the clock once for each, not twice.
func (e *Engine) Batch(run func()) {
	e.batching, e.lap = e.options.Wall, e.stopwatch()
	run()
	e.batching = false
}

func (e *Engine) startTime() time.Duration {
	if e.batching && e.depth == 0 {
		return e.lap
	}
	return e.stopwatch()
}

func (e *Engine) account(client *Client, command *table.Command, args []string, failed bool, took time.Duration) {
	stats := e.Stats.of(command)
	stats.Calls++
	stats.Time += took
	if failed {
		stats.Failed++
	}
	e.Stats.Commands++
	client.Commands++
	if limit := e.Config.SlowlogMicros; limit >= 0 && took.Microseconds() >= limit && !command.Has(table.SkipSlowlog) {
		e.logSlow(client, redact(command, args), took)
	}
}

// Slowlog is the commands that took too long, oldest first.
type Slowlog struct {
	Entries []SlowEntry
	nextID  int64
}

// SlowEntry is one slow command.
type SlowEntry struct {
	ID         int64
	At         time.Time
	Took       time.Duration
	Args       []string // shortened
	Addr, Name string
}

func (e *Engine) logSlow(client *Client, args []string, took time.Duration) {
	most, longest := e.Config.SlowlogMaxArgs, e.Config.SlowlogMaxString
	kept := slices.Clone(args[:min(int64(len(args)), most)])
	for i, word := range kept {
		if more := int64(len(word)) - longest; more > 0 {
			kept[i] = fmt.Sprintf("%s... (%d more bytes)", word[:longest], more)
		}
	}
	if len(kept) < len(args) {
		kept[most-1] = fmt.Sprintf("... (%d more arguments)", len(args)-len(kept)+1)
	}
	if client.script {
		client = e.frames[0].Client
	}
	log := &e.Slowlog
	log.Entries = append(log.Entries, SlowEntry{log.nextID, e.now, took, Own(kept), client.Addr, client.Name})
	log.nextID++
	log.trim(e.Config.SlowlogMaxLen)
}

func (l *Slowlog) trim(length int64) {
	// However long the setting, the log is not a way round the memory ceiling.
	const longest = 1 << 14
	l.Entries = l.Entries[max(int64(len(l.Entries))-min(length, longest), 0):]
}

// redact hides passwords from SLOWLOG and MONITOR.
func redact(command *table.Command, args []string) []string {
	var secret func(i int) bool
	after := func(i int, word string) bool { return i > 1 && strings.EqualFold(args[i-1], word) }
	switch command.Name {
	case "auth":
		secret = func(i int) bool { return i > 0 }
	case "hello":
		secret = func(i int) bool { return after(i, "auth") || after(i-1, "auth") }
	case "config|set":
		secret = func(i int) bool { return after(i, "requirepass") }
	default:
		return args
	}
	shown := slices.Clone(args)
	for i := range shown {
		if secret(i) {
			shown[i] = "(redacted)"
		}
	}
	return shown
}

// Monitor makes the client get a line for every command from now on.
func (c *Client) Monitor() {
	if !c.monitoring {
		c.monitoring, c.engine.monitors = true, append(c.engine.monitors, c.ID)
	}
}

// Monitoring reports whether the client has sent MONITOR.
func (c *Client) Monitoring() bool { return c.monitoring }

func (e *Engine) monitor(client *Client, command *table.Command, args []string) {
	if command.Has(table.Admin) {
		return
	}
	line := fmt.Appendf(nil, "%d.%06d [%d %s]", e.now.Unix(), e.now.Nanosecond()/1000, client.DB, client.Addr)
	for _, word := range redact(command, args) {
		line = append(append(line, ' '), resp.Repr(word)...)
	}
	for _, id := range slices.Clone(e.monitors) {
		e.clients[id].Push(resp.Status(string(line)))
	}
}
