package table

import (
	"fmt"
	"strings"
)

// A row's syntax reads like a synopsis:
//
//	NX  *  $      a token, typed as it stands in any letter case
//	member        a string; "key" and "pattern" are of those kinds
//	count:int     a value of a kind: key, int, float, pattern or time
//	numkeys:count an integer that says how often the next argument repeats
//	[a b]         optional
//	(a b)         a block
//	a | b         one of, inside either kind of bracket
//	a...          repeated

// Kind is the kind of an argument.
type Kind uint8

// The kinds. Only the last two have Args.
const (
	String Kind = iota
	Key
	Integer
	Double
	Pattern
	UnixTime
	Token
	OneOf
	Block
)

// String names the kind as COMMAND DOCS does.
func (k Kind) String() string {
	return [...]string{"string", "key", "integer", "double", "pattern", "unix-time", "pure-token", "oneof", "block"}[k]
}

// Arg is a node of a command's grammar.
type Arg struct {
	Kind     Kind
	Name     string // a token's text, or a value's name; empty for OneOf and Block
	Optional bool
	Repeated bool
	Counts   bool // this integer is the number of times that the next argument repeats
	Args     []*Arg
}

// Args is the grammar of what follows the command's name. The tree is shared.
func (c *Command) Args() []*Arg {
	c.parseOnce.Do(func() {
		spaced := strings.NewReplacer("[", " [ ", "]", " ] ", "(", " ( ", ")", " ) ", "...", " ... ")
		p := syntaxParser{strings.Fields(spaced.Replace(c.syntax))}
		if c.args = p.sequence(); len(p.words) > 0 {
			panic(fmt.Sprintf("table: stray %q in the syntax of %s", p.words[0], c.Name))
		}
	})
	return c.args
}

// IsOption reports whether the argument may be left out and opens with a token.
// Options that stand side by side may be typed in any order.
func (a *Arg) IsOption() bool { return a.Optional && a.opensWithToken() }

func (a *Arg) opensWithToken() bool {
	if a.Kind == OneOf || a.Kind == Block {
		return a.Args[0].opensWithToken()
	}
	return a.Kind == Token
}

type syntaxParser struct{ words []string }

func (p *syntaxParser) take(word string) bool {
	if len(p.words) == 0 || p.words[0] != word {
		return false
	}
	p.words = p.words[1:]
	return true
}

func (p *syntaxParser) sequence() []*Arg {
	var args []*Arg
	for len(p.words) > 0 && !strings.Contains("|])", p.words[0]) {
		var a *Arg
		switch {
		case p.take("["):
			a = p.bracketed("]")
			a.Optional = true
		case p.take("("):
			a = p.bracketed(")")
		default:
			a = leaf(p.words[0])
			p.words = p.words[1:]
		}
		if p.take("...") {
			a.Repeated = true
		}
		args = append(args, a)
	}
	return args
}

func (p *syntaxParser) bracketed(closer string) *Arg {
	choices := []*Arg{gather(Block, p.sequence())}
	for p.take("|") {
		choices = append(choices, gather(Block, p.sequence()))
	}
	if !p.take(closer) {
		panic("table: a syntax lacks its " + closer)
	}
	return gather(OneOf, choices)
}

func gather(kind Kind, args []*Arg) *Arg {
	if len(args) == 1 {
		return args[0]
	}
	return &Arg{Kind: kind, Args: args}
}

func leaf(word string) *Arg {
	if word == strings.ToUpper(word) {
		return &Arg{Kind: Token, Name: word}
	}
	name, kind, typed := strings.Cut(word, ":")
	if !typed && (name == "key" || name == "pattern") {
		kind = name
	}
	a := &Arg{Name: name, Counts: kind == "count"}
	switch kind {
	case "":
	case "key":
		a.Kind = Key
	case "int", "count":
		a.Kind = Integer
	case "float":
		a.Kind = Double
	case "pattern":
		a.Kind = Pattern
	case "time":
		a.Kind = UnixTime
	default:
		panic("table: unknown kind in " + word)
	}
	return a
}

// Synopsis is the command's name and arguments: "DEL key [key ...]".
func (c *Command) Synopsis() string {
	return strings.TrimSpace(c.Title() + " " + c.Read(nil).Hint)
}

// String writes the argument as a synopsis does.
func (a *Arg) String() string {
	s := a.body()
	if a.Kind == OneOf && (a.Repeated || !a.Optional) {
		s = "<" + s + ">"
	}
	switch {
	case a.Repeated && a.Kind == OneOf:
		s += " [...]"
	case a.Repeated:
		s += " [" + s + " ...]"
	}
	if a.Optional {
		return "[" + s + "]"
	}
	return s
}

// body is one round of the argument, without its brackets.
func (a *Arg) body() string {
	parts := make([]string, len(a.Args))
	for i, inner := range a.Args {
		parts[i] = inner.String()
	}
	switch a.Kind {
	case OneOf:
		return strings.Join(parts, "|")
	case Block:
		return strings.Join(parts, " ")
	}
	return a.Name
}
