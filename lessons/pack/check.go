package pack

import (
	"time"

	"kvtutor/engine/table"
)

// Check is one requirement of a step.
type Check struct {
	// ID is how the text and the wrong answers refer to it. Unless the author
	// gave one, it is the rule's key, as in "budget", and may be shared.
	ID   string
	At   int // its line in lesson.yaml
	Rule Rule
}

// Rule is one of the closed set of rules below. lessons/check judges them.
type Rule interface{ isRule() }

// Rules about the data as it is now.
type (
	// Value is about a key's content, of any type.
	Value struct {
		Key    string
		Type   string // as TYPE names it, or "" for any
		Expect Expect
	}
	// Absent requires that no such key exists.
	Absent struct{ Keys []string }
	// Unchanged requires that keys hold what they held at the start.
	Unchanged struct{ Keys []string }
	// TTL is about a key's deadline. With no field but Key, any deadline will do.
	TTL struct {
		Key             string
		None, Kept      bool
		Is              time.Duration // counted from the write that set it
		AtLeast, AtMost time.Duration // of what is left; 0 for no bound
	}
	// Keys is about the names of the keys that match a pattern.
	Keys struct {
		Match  string
		Expect Expect
	}
	// Kept requires that every key that matched a pattern at the start still exists.
	Kept struct{ Match string }
	// Probe is about the reply to a command that only looks.
	Probe struct {
		Send   Line
		Field  string // pick this field's value from a map or from INFO
		Expect Expect
	}
	// AnyOf passes if one of its checks does.
	AnyOf struct{ Checks []Check }
)

// Rules about what the clients were told.
type (
	// Reply requires a line whose reply gives an answer, here and on the twin.
	Reply struct {
		// SameAs are scripts whose last reply is an answer. With none, the model answer's is.
		SameAs   []Script
		AnyOrder bool
		Within   float64
		// Picks accepts any so many items of the answer, for commands that choose at random.
		Picks int
		// Error asks for an error reply that holds this text instead.
		Error string
	}
	// Replied requires that one of the learner's replies meets an expectation.
	// Unlike Reply it can be judged in a replay, where the answer is another.
	Replied struct{ Expect Expect }
	// Received is about what a client got later: messages, and answers after blocking.
	Received struct {
		Client int // 0 for any
		Expect Expect
	}
	// Blocked requires that a client is waiting.
	Blocked struct{ Client int }
)

// Rules about the job.
type (
	// Uses requires one of these commands to have run without error.
	Uses struct{ Commands []*table.Command }
	// Avoids requires that the job holds none of these commands.
	Avoids struct{ Commands []*table.Command }
	// Budget bounds the job's cost. A zero is no bound.
	Budget struct{ Steps, RoundTrips, ReplyBytes int64 }
	// Rival replays the job with another client's lines in each gap between its commands.
	Rival struct {
		Send   Script
		Checks []Check
	}
	// Crash replays the job, cut short after each of its commands.
	Crash struct{ Checks []Check }
	// Replay replays the job on changed data, more than once, or with lines after it.
	Replay struct {
		Before, After Script
		Times         int
		Checks        []Check
	}
)

func (Value) isRule()     {}
func (Absent) isRule()    {}
func (Unchanged) isRule() {}
func (TTL) isRule()       {}
func (Keys) isRule()      {}
func (Kept) isRule()      {}
func (Probe) isRule()     {}
func (AnyOf) isRule()     {}
func (Reply) isRule()     {}
func (Replied) isRule()   {}
func (Received) isRule()  {}
func (Blocked) isRule()   {}
func (Uses) isRule()      {}
func (Avoids) isRule()    {}
func (Budget) isRule()    {}
func (Rival) isRule()     {}
func (Crash) isRule()     {}
func (Replay) isRule()    {}

// Expect says what some items must be like. Every field that is set must hold.
type Expect struct {
	Is, Has, Lacks *Items
	AnyOrder       bool
	Within         float64 // how far a number may be off
	Number         *Range  // for a single item that is a number
	Count          *Range  // of items, or of a collection's elements
	// Unchanged requires the items that there were at the start.
	Unchanged bool
}

// Items are the strings of a reply or a value, flattened.
type Items struct {
	List []string
	// Pairs is true if they were written as a mapping: List holds names and values in turn.
	Pairs bool
}

// Nil is the item that stands for a null.
const Nil = "(nil)"

// Range includes both its ends, which may be infinite.
type Range struct{ Low, High float64 }

// Holds reports whether n is in the range.
func (r Range) Holds(n float64) bool { return n >= r.Low && n <= r.High }
