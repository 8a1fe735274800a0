// Package generate makes up commands from the command table's grammar, sends
// them to the engine and to real Redis, and boils each difference down to a few
// lines of a case file (see package fidelity).
//
//	export KVTUTOR_REDIS_SERVER=/path/to/redis-server
//	go test ./engine/fidelity/generate -v -commands 1000000 -seed 7
//	go test ./engine/fidelity/generate -v -only '^(z|geo)'
//
// A round picks a protocol and thresholds, stores values on both sides of those
// thresholds, sends a few hundred commands, and then compares all the data with
// its encodings and deadlines. Most commands follow the grammar, with extreme
// numbers and wrong types mixed in; the rest have words dropped, added or
// swapped. Some go into a transaction, some block a second client, and in some
// rounds a third listens to keyspace notifications.
//
// What two real servers would not agree on either is left out or relaxed, as are
// two known differences, all of it in tame.go. Scripts, subscriptions and the
// server's own commands are covered by case files instead.
package generate

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// A move is some lines of a case file that only make sense together.
type move []string

type generator struct {
	*rand.Rand
	commands []*table.Command
	listened bool // a client gets keyspace notifications
	latest   int  // the time part of the newest stream ID
}

func newGenerator(seed, round uint64, commands []*table.Command) *generator {
	const pastSetUp = 102
	return &generator{Rand: rand.New(rand.NewPCG(seed, round)), commands: commands, latest: pastSetUp}
}

// covered lists the commands to generate whose names match.
func covered(only *regexp.Regexp) []*table.Command {
	groups := []string{"string", "list", "hash", "set", "sorted-set", "generic", "bitmap", "hyperloglog", "geo", "stream"}
	others := []string{"echo", "ping", "select", "dbsize", "swapdb", "publish", "watch", "unwatch"}
	var commands []*table.Command
	for _, c := range table.All() {
		// Help is in our own words.
		runs := c.Embedded() && len(c.Subs) == 0 && c.Word() != "help"
		if runs && (slices.Contains(groups, c.Group) || slices.Contains(others, c.Name)) && only.MatchString(c.Name) {
			commands = append(commands, c)
		}
	}
	return commands
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) pick(words ...string) string { return words[g.IntN(len(words))] }

// round makes the moves that set a round up, and then n more.
func (g *generator) round(n int) []move {
	moves := g.setUp()
	// Dwelling on one group builds the deep states that an even mix would not.
	focus := g.commands[g.IntN(len(g.commands))].Group
	hangUpIn := -1
	for range n {
		c := g.commands[g.IntN(len(g.commands))]
		for c.Group != focus && !g.oneIn(20) {
			c = g.commands[g.IntN(len(g.commands))]
		}
		switch {
		case g.oneIn(40):
			moves = append(moves, g.transaction())
		case c.Has(table.Blocking):
			moves = append(moves, move{hangUp, "@2 " + g.move(c)[0]})
			hangUpIn = g.IntN(12)
		default:
			moves = append(moves, g.move(c))
		}
		if hangUpIn--; hangUpIn == -1 {
			moves = append(moves, move{hangUp})
		}
	}
	return append(moves, move{hangUp})
}

const hangUp = "@2 :close"

func (g *generator) move(c *table.Command) move {
	args := strings.Fields(c.Title())
	args = append(args, g.sequence(c, c.Args())...)
	if g.oneIn(6) {
		args = g.spoil(c, args)
	}
	if g.oneIn(10) {
		for i, word := range args {
			args[i] = strings.ToLower(word)
		}
	}
	m := g.tame(c, args)
	if keys := c.Keys(args); len(m) == 1 && len(keys) > 0 && c.Has(table.Write) && g.oneIn(3) {
		m = append(m, resp.Quote("OBJECT", "ENCODING", args[keys[0]]))
	}
	return m
}

// transaction holds only commands that need no relaxation, since EXEC gives all their replies.
func (g *generator) transaction() move {
	m := move{"MULTI"}
	for range g.IntN(5) {
		if inner := g.move(g.commands[g.IntN(len(g.commands))]); !strings.HasPrefix(inner[0], "~") {
			m = append(m, inner...)
		}
	}
	return append(m, g.pick("EXEC", "EXEC", "EXEC", "DISCARD"))
}

// sequence fills in a run of arguments. Options come in any order, now and then.
func (g *generator) sequence(c *table.Command, args []*table.Arg) []string {
	if args = slices.Clone(args); len(args) > 1 && g.oneIn(3) {
		if i := g.IntN(len(args) - 1); args[i].IsOption() && args[i+1].IsOption() {
			args[i], args[i+1] = args[i+1], args[i]
		}
	}
	var words []string
	rounds := 0 // as a count has announced, or as the keys before some IDs had
	for _, a := range args {
		switch {
		case a.Counts:
			rounds = 1 + g.IntN(3)
			words = append(words, g.count(rounds))
		case a.Optional && !g.oneIn(min(2+len(args)/4, 4)):
		case a.Repeated:
			if rounds == 0 {
				rounds = 1 + g.IntN(3)
			}
			for range rounds {
				words = append(words, g.argument(c, a)...)
			}
		default:
			words = append(words, g.argument(c, a)...)
		}
	}
	return words
}

func (g *generator) count(n int) string {
	if g.oneIn(15) {
		return g.integer()
	}
	return strconv.Itoa(n)
}

func (g *generator) argument(c *table.Command, a *table.Arg) []string {
	switch a.Kind {
	case table.Token:
		return []string{a.Name}
	case table.OneOf:
		return g.argument(c, a.Args[g.IntN(len(a.Args))])
	case table.Block:
		return g.sequence(c, a.Args)
	}
	return []string{g.value(c, a)}
}

// spoil makes a mistake or two after the command's name.
func (g *generator) spoil(c *table.Command, args []string) []string {
	name, rest := args[:c.Words():c.Words()], args[c.Words():]
	for range 1 + g.IntN(2) {
		if len(rest) == 0 {
			rest = []string{g.junk()}
			continue
		}
		i, j := g.IntN(len(rest)), g.IntN(len(rest))
		switch g.IntN(6) {
		case 0:
			rest = slices.Delete(rest, i, i+1)
		case 1:
			rest = rest[:i]
		case 2:
			rest = slices.Insert(rest, i+1, g.junk())
		case 3:
			rest[i] = g.junk()
		case 4:
			rest[i], rest[j] = rest[j], rest[i]
		default: // options twice over, or ones that exclude each other
			more := g.sequence(c, c.Args())
			rest = append(rest, more[g.IntN(len(more)+1):]...)
		}
	}
	return append(name, rest...)
}
