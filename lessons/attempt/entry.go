package attempt

import (
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Cost is what some work cost, all of it counted.
type Cost struct {
	Steps      meter.Steps
	RoundTrips int64
	ReplyBytes int64
}

// Plus returns the sum of two costs.
func (c Cost) Plus(other Cost) Cost {
	return Cost{c.Steps.Plus(other.Steps), c.RoundTrips + other.RoundTrips, c.ReplyBytes + other.ReplyBytes}
}

// Reply is one thing that the engine sent to a client.
type Reply struct {
	Client   int
	Args     []string // the command answered; nil for a Pub/Sub message
	Value    resp.Value
	Protocol int
	// Late is true for what a client got without asking just now: the answer to
	// a command that had blocked, or a message.
	Late bool
}

// Printout lays the reply out as redis-cli does.
func (r Reply) Printout() *resp.Printout {
	return resp.NewPrintout(resp.AsPrinted(r.Args, r.Value), r.Protocol)
}

// Entry is one line and what came of it. It never changes once handed out.
type Entry struct {
	Line    string // cleaned; empty when only time passed, or a wait was cancelled
	Client  int    // who typed it, from 1
	Replies []Reply
	Notes   []text.Message
	// Refused is true for a line that was not run. Notes say why.
	Refused bool
	// Command and Args are those of the line's last Redis command, if it had one.
	Command *table.Command
	Args    []string
	Cost    Cost
	Took    time.Duration // measured on this machine
	// MemoryDelta is the modelled change in memory, in bytes.
	MemoryDelta int64
	// Formula is the command's complexity for its key's encoding, and Amounts fill in its letters.
	Formula table.Formula
	Amounts []table.Amount
}

// Progress is how far long work has come.
type Progress struct {
	What        text.Message
	Done, Total int64 // Total is 0 if it is not known
}
