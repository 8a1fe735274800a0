package table

import (
	"cmp"
	"slices"
)

// Group is a family of commands, named as COMMAND DOCS names it.
type Group struct {
	Name     string
	Commands []*Command // top-level, by name

	category string // the ACL category of its commands, unless a row says otherwise
}

var groups = []Group{
	{"string", stringRows, "string"},
	{"list", listRows, "list"},
	{"hash", hashRows, "hash"},
	{"set", setRows, "set"},
	{"sorted-set", sortedSetRows, "sortedset"},
	{"generic", genericRows, "keyspace"},
	{"bitmap", bitmapRows, "bitmap"},
	{"hyperloglog", hyperloglogRows, "hyperloglog"},
	{"geo", geoRows, "geo"},
	{"stream", streamRows, "stream"},
	{"pubsub", pubsubRows, ""},
	{"transactions", transactionsRows, "transaction"},
	{"scripting", scriptingRows, "scripting"},
	{"connection", connectionRows, "connection"},
	{"server", serverRows, ""},
	{"cluster", clusterRows, ""},
	{"array", arrayRows, "array"},
	{"module", vectorSetRows, ""},
}

// slots is a power of two, and large enough that most names sit in their first slot.
const slots = 2048

// index holds the rows by ID, and the top-level ones by name with open addressing.
type index struct {
	all    []*Command
	byName [slots]*Command
}

var commands = buildIndex()

// buildIndex also completes each row with what follows from its place in the table.
func buildIndex() *index {
	x := new(index)
	add := func(c *Command, g Group) {
		c.ID, c.Group = len(x.all), g.Name
		if c.Subs == nil {
			c.acl = cmp.Or(c.acl, g.category)
		}
		if slices.ContainsFunc(c.Specs, KeySpec.movable) {
			c.Flags |= MovableKeys
		}
		x.all = append(x.all, c)
	}
	for _, g := range groups {
		for _, c := range g.Commands {
			add(c, g)
			slot := firstSlot(c.Name)
			for x.byName[slot] != nil {
				slot = (slot + 1) % slots
			}
			x.byName[slot] = c
			for _, sub := range c.Subs {
				sub.Parent, sub.Needs = c, cmp.Or(sub.Needs, c.Needs)
				add(sub, g)
			}
		}
	}
	return x
}

// firstSlot hashes a name so that letter case makes no difference.
func firstSlot(name string) uint32 {
	var h uint32
	for i := range len(name) {
		h = h*33 + uint32(name[i]|0x20)
	}
	return (h * 0x9E3779B1 >> 16) % slots
}

// sameWord compares without regard to ASCII case. strings.EqualFold would also
// take the Kelvin sign for a K, which Redis does not.
func sameWord(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if x, y := a[i], b[i]; x != y && (x^y != 0x20 || (x|0x20)-'a' > 'z'-'a') {
			return false
		}
	}
	return true
}

// Groups lists the groups in the order in which a reader meets them. The result is shared.
func Groups() []Group { return groups }

// All lists every command and subcommand, in the order of their IDs. The result is shared.
func All() []*Command { return commands.all }

// Lookup finds a top-level command in any letter case, without allocating, or returns nil.
func Lookup(name string) *Command {
	for slot := firstSlot(name); ; slot = (slot + 1) % slots {
		if c := commands.byName[slot]; c == nil || sameWord(c.Name, name) {
			return c
		}
	}
}

// Sub finds a subcommand in any letter case, or returns nil.
func (c *Command) Sub(name string) *Command {
	for _, sub := range c.Subs {
		if sameWord(sub.Word(), name) {
			return sub
		}
	}
	return nil
}

// Find returns the command that a line starts with: the subcommand if the second
// word names one, else the top-level command, else nil.
func Find(words ...string) *Command {
	if len(words) == 0 {
		return nil
	}
	c := Lookup(words[0])
	if c != nil && len(words) > 1 {
		return cmp.Or(c.Sub(words[1]), c)
	}
	return c
}
