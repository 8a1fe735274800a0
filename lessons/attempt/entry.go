package attempt

import (
	"context"
	"strings"
	"time"
	"unicode"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/lab"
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
	return resp.PrintoutOf(r.Args, r.Value, r.Protocol)
}

// Printed is the printout as text that is safe for a terminal. redis-cli itself
// lets control characters through in errors, which can quote what was typed.
func (r Reply) Printed() string {
	printed := r.Printout().String()
	acts := func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }
	if !strings.ContainsFunc(printed, acts) {
		return printed
	}
	var safe strings.Builder
	for i, c := range printed {
		if acts(c) && !strings.HasPrefix(printed[i:], "\r\n") {
			safe.WriteString(strings.Trim(resp.Repr(string(c)), `"`))
		} else {
			safe.WriteRune(c)
		}
	}
	return safe.String()
}

// Entry is one line and what came of it. It never changes once handed out.
type Entry struct {
	Line   string // cleaned; empty when only time passed, or a wait was cancelled
	Client int    // who typed it, from 1
	// Outsider is the ID of the outside client that sent it instead, or 0.
	Outsider int64
	Replies  []Reply
	Notes    []text.Message
	// Refused is true for a line that was not run. Notes say why.
	Refused bool
	// Stopped is true for a line that was cancelled on the way.
	Stopped bool
	// Command and the fields down to Amounts are those of the line's last Redis
	// command, if it had one. For :scan, they are those of its first call.
	Command *table.Command
	Args    []string
	Result  *engine.Result
	Formula table.Formula // for the encoding that the key had
	Amounts []table.Amount

	Filled      string      // the key that :fill made, if it made one
	Lab         *lab.Report // what a :lab line showed
	Application bool        // it was an :app line
	Cost        Cost
	MemoryDelta int64         // modelled
	Took        time.Duration // measured on this machine

	weight int64 // of its replies
}

func (e *Entry) note(id string, namesAndValues ...any) {
	e.Notes = append(e.Notes, say(id, namesAndValues...))
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("attempt."+id, namesAndValues...)
}

// Progress is how far long work has come.
type Progress struct {
	What        text.Message
	Done, Total int64 // Total is 0 if it is not known
}

type progressKey struct{}

// WithProgress returns a context under which long work tells how far it has come.
func WithProgress(ctx context.Context, tell func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, tell)
}

// Report tells the context's listener, if it has one, how far some work has come.
func Report(ctx context.Context, p Progress) {
	if tell, ok := ctx.Value(progressKey{}).(func(Progress)); ok {
		tell(p)
	}
}

// Printed is what redis-cli would print for the entry's replies, without the last newline.
func (e *Entry) Printed() string {
	printed := make([]string, len(e.Replies))
	for i, reply := range e.Replies {
		printed[i] = reply.Printed()
	}
	return strings.Join(printed, "\n")
}
