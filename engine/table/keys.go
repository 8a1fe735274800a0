package table

import (
	"slices"
	"strconv"
)

// KeyFlags say what a command does with a key.
type KeyFlags uint16

// A key has one of the first four flags, and any of the rest.
const (
	RO         KeyFlags = 1 << iota // only read
	RW                              // read and changed
	OW                              // overwritten without being read
	RM                              // removed
	Access                          // its data is returned or copied
	Update                          // data may be replaced
	Insert                          // data is only added
	Delete                          // data is taken out
	NotKey                          // a shard channel, which a cluster routes like a key
	Incomplete                      // the spec may miss keys
	Variable                        // the flags depend on the options
)

// Names spells the flags as COMMAND does.
func (f KeyFlags) Names() []string {
	return bitNames(f, "RO RW OW RM access update insert delete not_key incomplete variable_flags")
}

// Writes reports whether the key may be changed.
func (f KeyFlags) Writes() bool { return f&(RW|OW|RM) != 0 }

// Reads reports whether the outcome may depend on the key's value.
func (f KeyFlags) Reads() bool { return f&(RO|RW) != 0 }

// KeySpec locates a run of keys in a line, in the terms of COMMAND INFO.
type KeySpec struct {
	Flags KeyFlags
	// Start is the position of the run or, with a Keyword, where the search for
	// that word begins (backwards if negative). It is 0 when only parsing the
	// options can tell.
	Start   int
	Keyword string
	Counted bool // the run opens with the number of keys
	Last    int  // the last key: from the first, or from the line's end if negative
	Step    int
	Limit   int // the keys take only one part in Limit of the rest of the line
}

type specs = []KeySpec

func at(start int, f KeyFlags) KeySpec { return KeySpec{Flags: f, Start: start, Step: 1} }

func span(start, last, step int, f KeyFlags) KeySpec {
	return KeySpec{Flags: f, Start: start, Last: last, Step: step}
}

func counted(start, step int, f KeyFlags) KeySpec {
	return KeySpec{Flags: f, Start: start, Counted: true, Step: step}
}

func after(keyword string, start, last, limit int, f KeyFlags) KeySpec {
	return KeySpec{Flags: f, Start: start, Keyword: keyword, Last: last, Step: 1, Limit: limit}
}

func found(f KeyFlags) KeySpec { return KeySpec{Flags: f} }

func (s KeySpec) movable() bool { return s.Start == 0 || s.Keyword != "" || s.Counted }

// KeyUse is one key of a line.
type KeyUse struct {
	At    int
	Flags KeyFlags
}

// Keys returns the positions of the keys in a whole command line.
func (c *Command) Keys(args []string) []int {
	uses := c.KeyUses(args)
	positions := make([]int, len(uses))
	for i, use := range uses {
		positions[i] = use.At
	}
	return positions
}

// KeyUses returns the keys in a whole command line and what is done with each.
// It finds none in a line that is too short or whose count of keys is wrong.
func (c *Command) KeyUses(args []string) []KeyUse {
	switch {
	case !c.Accepts(len(args)):
		return nil
	case c.Name == "sort" || c.Name == "sort_ro":
		return c.sortKeys(args)
	case c.Name == "migrate":
		return migrateKeys(args, c.Specs[0].Flags)
	}
	var uses []KeyUse
	for _, s := range c.Specs {
		if s.Flags&NotKey != 0 {
			continue
		}
		first, last, ok := s.locate(args)
		if !ok {
			return nil
		}
		flags := s.Flags
		if flags&Variable != 0 {
			flags = c.variableFlags(args)
		}
		for i := first; i <= last; i += s.Step {
			uses = append(uses, KeyUse{i, flags})
		}
	}
	return uses
}

// locate gives an empty run for a keyword that is absent, and fails on a run that does not fit the line.
func (s KeySpec) locate(args []string) (first, last int, ok bool) {
	first = s.Start
	if s.Keyword != "" {
		i := wordAt(args[:len(args)-1], s.Start, s.Keyword)
		if i < 0 {
			return 0, -1, true
		}
		first = i + 1
	}
	switch {
	case s.Counted:
		n, err := strconv.Atoi(args[first])
		if err != nil || n < 1 || n > len(args) {
			return 0, 0, false
		}
		first++
		last = first + (n-1)*s.Step
	case s.Last >= 0:
		last = first + s.Last
	case s.Limit > 0:
		last = first + (len(args)-first)/s.Limit + s.Last
	default:
		last = len(args) + s.Last
	}
	return first, last, last < len(args)
}

// wordAt is the position of the first such word from start on, or -1.
func wordAt(args []string, start int, word string) int {
	for i := start; i < len(args); i++ {
		if sameWord(args[i], word) {
			return i
		}
	}
	return -1
}

// variableFlags settles what SET, DELEX and BITFIELD do with their key.
func (c *Command) variableFlags(args []string) KeyFlags {
	has := func(start int, options ...string) bool {
		return slices.ContainsFunc(options, func(option string) bool { return wordAt(args, start, option) >= 0 })
	}
	conditions := []string{"IFEQ", "IFNE", "IFDEQ", "IFDNE"}
	switch c.Name {
	case "set":
		if has(3, "GET") {
			return RW | Access | Update
		}
		if has(3, conditions...) {
			return RW | Update
		}
		return OW | Update
	case "delex":
		if has(2, conditions...) {
			return RW | Delete
		}
		return RM | Delete
	}
	for i := 2; i < len(args); {
		switch {
		case sameWord(args[i], "GET") && i+2 < len(args):
			i += 3
		case sameWord(args[i], "OVERFLOW") && i+1 < len(args):
			i += 2
		default:
			return RW | Access | Update
		}
	}
	return RO | Access
}

// sortKeys finds the last STORE that is an option and not some option's value.
// The keys that BY and GET patterns lead to are not in the line.
func (c *Command) sortKeys(args []string) []KeyUse {
	uses := []KeyUse{{1, RO | Access}}
	for i := 2; i+1 < len(args) && c.Has(Write); i++ {
		switch word := args[i]; {
		case sameWord(word, "LIMIT"):
			i += 2
		case sameWord(word, "BY"), sameWord(word, "GET"):
			i++
		case sameWord(word, "STORE"):
			i++
			uses = append(uses[:1], KeyUse{i, OW | Update})
		}
	}
	return uses
}

// migrateKeys takes the keys after KEYS when the single key is left empty.
func migrateKeys(args []string, flags KeyFlags) []KeyUse {
	list := 6
	for ; list < len(args) && !sameWord(args[list], "KEYS"); list++ {
		if sameWord(args[list], "AUTH") {
			list++
		} else if sameWord(args[list], "AUTH2") {
			list += 2
		}
	}
	if list >= len(args) || args[3] != "" {
		return []KeyUse{{3, flags}}
	}
	var uses []KeyUse
	for i := list + 1; i < len(args); i++ {
		uses = append(uses, KeyUse{i, flags})
	}
	return uses
}
