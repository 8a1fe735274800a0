// Package table states what is known about each Redis command, once. Dispatch,
// COMMAND, help, completion, argument hints, highlighting and the reference
// page all read it.
package table

// Flags are the properties of a command that COMMAND reports.
type Flags uint32

// The flags.
const (
	Write Flags = 1 << iota
	ReadOnly
	DenyOOM
	Admin
	PubSub
	NoScript
	Blocking
	Loading
	Stale
	SkipMonitor
	SkipSlowlog
	Fast
	NoAuth
	NoMulti
	AllowBusy
	MayReplicate
	MovableKeys
)

// Command is one command or subcommand. It never changes after start-up.
type Command struct {
	Name  string // lower case; a subcommand is "config|get"
	Group string // as in "string" or "sorted-set"
	Arity int    // counts the name; -n means at least n
	Flags Flags
	Subs  []*Command
	// Needs is set for a real command that is not embedded, and says what it would take.
	Needs string
	// ID numbers all commands and subcommands from 0, for tables indexed by command.
	ID int
}

// Has reports whether the command has any of these flags.
func (c *Command) Has(f Flags) bool { return c.Flags&f != 0 }

// Accepts reports whether n words, the name included, fit the arity.
func (c *Command) Accepts(n int) bool { return n == c.Arity || (c.Arity < 0 && n >= -c.Arity) }

// All lists every command and subcommand, in the order of their IDs.
func All() []*Command { return nil }

// Lookup finds a top-level command in any letter case, without allocating, or returns nil.
func Lookup(name string) *Command { return nil }

// Sub finds a subcommand in any letter case, or returns nil.
func (c *Command) Sub(name string) *Command { return nil }

// Keys returns the positions of the keys in a whole command line.
func (c *Command) Keys(args []string) []int { return nil }
