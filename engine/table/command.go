// Package table states what is known about each Redis command, once. Dispatch,
// COMMAND, help, completion, argument hints, highlighting and the reference
// page all read it.
//
// The rows are in rows_GROUP.go. Each gives its arguments in the notation that
// grammar.go describes, and its complexity in that of complexity.go.
package table

import (
	"strings"
	"sync"
)

// Command is one command or subcommand. It never changes after start-up.
type Command struct {
	Name  string // lower case; a subcommand is "config|get"
	Group string // as in "string" or "sorted-set"
	Since string // the version of Redis that brought it
	Arity int    // counts the name; -n means at least n
	Flags Flags
	Specs []KeySpec
	Subs  []*Command
	// Parent is the container of a subcommand.
	Parent *Command
	// Needs is set for a real command that is not embedded, and says what it
	// would take, in words that follow "it needs".
	Needs string
	// Deprecated is the version that deprecated it, and ReplacedBy the spelling to use, if any.
	Deprecated, ReplacedBy string
	// ID numbers all commands and subcommands from 0, for tables indexed by command.
	ID int

	acl    string // ACL categories beyond those of its flags, where they are not its group's
	tips   string
	syntax string
	cost   string

	parseOnce sync.Once
	args      []*Arg

	costOnce   sync.Once
	complexity Complexity
}

// What the commands that are not embedded would take.
const (
	needsAllocator  = "a real server's memory allocator"
	needsArrays     = "the array type of a real server"
	needsCluster    = "a Redis Cluster"
	needsConfigFile = "a real server with a configuration file"
	needsDisk       = "a real server that saves to disk"
	needsModules    = "a real server that can load modules"
	needsPeer       = "a second server to send keys to"
	needsProcess    = "a real server process"
	needsProducers  = "a real server's settings for idempotent stream producers"
	needsRDB        = "a real server's RDB format for functions"
	needsReplicas   = "real servers that replicate"
	needsTracking   = "a real server's client-side caching"
	needsUsers      = "a real server with user accounts"
	needsVectors    = "the vector sets of a real server"
)

// Has reports whether the command has any of these flags.
func (c *Command) Has(f Flags) bool { return c.Flags&f != 0 }

// Accepts reports whether n words, the name included, fit the arity.
func (c *Command) Accepts(n int) bool { return n == c.Arity || (c.Arity < 0 && n >= -c.Arity) }

// Embedded reports whether the engine runs the command.
func (c *Command) Embedded() bool { return c.Needs == "" }

// Title is the name as people write it: "CONFIG GET".
func (c *Command) Title() string { return strings.ToUpper(strings.ReplaceAll(c.Name, "|", " ")) }

// Word is the last word of the name, in lower case: "get" for CONFIG GET.
func (c *Command) Word() string {
	if c.Parent == nil {
		return c.Name
	}
	return c.Name[len(c.Parent.Name)+1:]
}

// Words is how many words of a line the name takes.
func (c *Command) Words() int {
	if c.Parent == nil {
		return 1
	}
	return 2
}
