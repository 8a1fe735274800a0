package table

import (
	"slices"
	"strings"
)

// Role is what a word is in its line, for highlighting.
type Role uint8

// The roles.
const (
	RoleValue   Role = iota
	RoleCommand      // also a subcommand
	RoleKey
	RoleOption
	RoleNumber
	RoleUnknown // no such command, or a word that the grammar has no room for
)

// Reading is what the grammar makes of the words typed so far.
type Reading struct {
	Command *Command // the subcommand once it is typed; nil if the first word is no command
	Roles   []Role   // one for each word
	Args    []*Arg   // the argument that each word stands for; nil for the name and for unknown words
	Hint    string   // the arguments that remain, as "value [NX|XX]"
	Next    Next
}

// Next is what the word after those may be.
type Next struct {
	// Words are the commands, subcommands or options that fit, in upper case.
	Words []string
	// Key says that a key fits, and KeyType which type the command is made for,
	// as TYPE names it, or "" for any.
	Key     bool
	KeyType string
	// Values names the other arguments that fit: "field", "member", "group",
	// "consumer", "channel", "parameter" and so on.
	Values []string
	// Of is the key whose field, member or group is meant.
	Of string
}

// Takes reports whether an argument of this name fits next.
func (n Next) Takes(name string) bool { return slices.Contains(n.Values, name) }

// Read interprets the start of a line. To complete a word that is half typed,
// read the words before it and filter Next by what is there.
func Read(words []string) Reading {
	c := Find(words...)
	if c == nil {
		r := Reading{Roles: slices.Repeat([]Role{RoleValue}, len(words)), Args: make([]*Arg, len(words))}
		if len(words) > 0 {
			r.Roles[0] = RoleUnknown
		} else {
			r.Next.Words = upperWords(topLevel())
		}
		return r
	}
	r := c.Read(words[c.Words():])
	r.Roles = append(slices.Repeat([]Role{RoleCommand}, c.Words()), r.Roles...)
	r.Args = append(make([]*Arg, c.Words()), r.Args...)
	return r
}

// Read interprets the words that follow the command's name.
func (c *Command) Read(words []string) Reading {
	leaves, rest := match(c.Args(), words)
	r := Reading{Command: c, Roles: make([]Role, len(words)), Args: make([]*Arg, len(words))}
	copy(r.Args, leaves)
	for i, word := range words {
		r.Roles[i] = c.role(r.Args[i], word)
	}
	switch {
	case len(leaves) < len(words):
	case c.Subs != nil:
		r.Next.Words = upperWords(c.Subs)
		r.Hint = "<" + strings.Join(r.Next.Words, "|") + ">"
	default:
		r.Hint, r.Next = hint(rest), c.next(rest)
		if i := slices.IndexFunc(leaves, (*Arg).isSource); i >= 0 {
			r.Next.Of = words[i]
		}
	}
	return r
}

func (c *Command) role(a *Arg, word string) Role {
	switch {
	case a == nil && hasToken(c.Args(), word): // Redis takes some options in more orders than the grammar shows
		return RoleOption
	case a == nil:
		return RoleUnknown
	case a.Kind == Token:
		return RoleOption
	case a.Kind == Key:
		return RoleKey
	case isNumber(word) && (a.numeric() || slices.Contains([]string{"start", "stop", "min", "max", "threshold"}, a.Name)):
		return RoleNumber
	}
	return RoleValue
}

func hasToken(args []*Arg, word string) bool {
	return slices.ContainsFunc(args, func(a *Arg) bool {
		return (a.Kind == Token && sameWord(a.Name, word)) || hasToken(a.Args, word)
	})
}

// isSource tells a key that is looked into from one that receives a result.
func (a *Arg) isSource() bool {
	return a.Kind == Key && !strings.HasPrefix(a.Name, "dest") && a.Name != "dst"
}

func hint(rest []expected) string {
	parts := make([]string, len(rest))
	for i, e := range rest {
		parts[i] = e.String()
	}
	return strings.Join(parts, " ")
}

func (c *Command) next(rest []expected) Next {
	var n Next
	add := func(list *[]string, word string) {
		if !slices.Contains(*list, word) {
			*list = append(*list, word)
		}
	}
	for _, m := range moves(rest, nil) {
		switch m.leaf.Kind {
		case Token:
			add(&n.Words, m.leaf.Name)
		case Key:
			n.Key, n.KeyType = true, c.KeyType()
		default:
			add(&n.Values, strings.TrimRight(m.leaf.Name, "12")) // member1 and member2 are members
		}
	}
	return n
}

// KeyType is the type of value that the command is made for, as TYPE names it, or "" for any.
func (c *Command) KeyType() string {
	switch c.Group {
	case "string", "bitmap", "hyperloglog":
		return "string"
	case "sorted-set", "geo":
		return "zset"
	case "list", "hash", "set", "stream":
		return c.Group
	}
	return ""
}

func topLevel() []*Command {
	var top []*Command
	for _, g := range groups {
		top = append(top, g.Commands...)
	}
	return top
}

// upperWords lists, in alphabetical order, the last words of those commands that the engine runs.
func upperWords(commands []*Command) []string {
	var words []string
	for _, c := range commands {
		if c.Embedded() || (c.Parent != nil && !c.Parent.Embedded()) {
			words = append(words, strings.ToUpper(c.Word()))
		}
	}
	slices.Sort(words)
	return words
}
