package table

import (
	"slices"
	"strconv"

	"kvtutor/engine/resp"
)

// Measure is how a letter's amount follows from the facts of one call. The keys
// meant are those that the command reads or removes, not a destination that it overwrites.
type Measure uint8

// The measures.
const (
	_             Measure = iota
	FirstSize             // the size of the first key, before the command
	SecondSize            // likewise the second
	LargestSize           // likewise the largest
	SmallestSize          // likewise the smallest
	TotalSize             // the sum of the sizes
	FirstItems            // FirstSize, a string counting as one
	TotalItems            // TotalSize, a string counting as one
	Shrinkage             // how much smaller the first key became
	KeysNamed             // keys in the line, destinations too
	KeysRead              // keys in the line
	DatabaseKeys          // keys in the database
	Given                 // rounds of the line's repeated argument
	LineWords             // words after the command's name
	LongestWord           // bytes in the longest of them
	Distance              // of the index argument from the nearer end of the first key
	CountOption           // the number after COUNT, or its default
	SamplesOption         // the number after SAMPLES, or its default, at most FirstItems
	ReplyItems            // elements in the reply; a pair counts as one
	NestedItems           // elements in the reply's lists, which each follow a key's name
	ReplyInteger          // the reply itself
	ReplyBytes            // bytes in the reply's string
	Work                  // the steps counted, those of nested commands too
	Census                // what the engine counted for this command, as neither line nor reply shows it
)

// measures has every meaning that a letter can have. The words are in content/text, under "letter".
var measures = map[string]Measure{
	"elements": FirstSize, "fields": FirstSize, "members": FirstSize, "entries": FirstSize, "bytes": FirstSize,
	"first": FirstSize, "first_bytes": FirstSize, "second_bytes": SecondSize,
	"largest": LargestSize, "longest_bytes": LargestSize, "smallest": SmallestSize, "total": TotalSize,
	"items": FirstItems, "freed": TotalItems, "trimmed": Shrinkage,
	"keys": KeysNamed, "keys_read": KeysRead, "database": DatabaseKeys,
	"given_elements": Given, "given_fields": Given, "given_members": Given, "given_ids": Given,
	"given_names": Given, "operations": Given,
	"words": LineWords, "payload_bytes": LongestWord, "code_bytes": LongestWord,
	"distance": Distance, "count": CountOption, "claims": CountOption, "samples": SamplesOption,
	"returned": ReplyItems, "popped": NestedItems, "delivered": NestedItems,
	"stored": ReplyInteger, "removed": ReplyInteger, "receivers": ReplyInteger, "returned_bytes": ReplyBytes,
	"commands": ReplyItems, "work": Work,
	"all_keys": Census, "channels": Census, "clients": Census, "known_commands": Census, "libraries": Census,
	"logged": Census, "nearby": Census, "patterns": Census, "pending": Census, "populated": Census,
	"queued": Census, "scripts": Census, "settings": Census, "subscriptions": Census, "watched": Census,
}

// Facts describe one call.
type Facts struct {
	Args          []string // the whole line
	Reply         resp.Value
	Keys          map[string]KeyFacts // a key that is left out is taken to be missing
	Database      int64               // keys in the database before the command
	Steps, Census int64               // for the measures Work and Census
}

// KeyFacts are a key's size around a command: bytes for a string, else elements.
type KeyFacts struct {
	Type          string // as TYPE names it
	Before, After int64
}

func (k KeyFacts) items() int64 {
	if k.Type == "string" {
		return 1
	}
	return k.Before
}

// Amount is a letter filled in.
type Amount struct {
	Letter
	Count int64
	Known bool // false for a line with the wrong number of words
}

// Fill gives each of the formula's letters its amount in one call.
func (f Formula) Fill(facts Facts) []Amount {
	c := Find(facts.Args...)
	amounts := make([]Amount, len(f.Letters))
	for i, l := range f.Letters {
		amounts[i].Letter = l
		if c != nil && c.Accepts(len(facts.Args)) {
			amounts[i].Count, amounts[i].Known = c.measure(l.Measure, facts), true
		}
	}
	return amounts
}

func (c *Command) measure(m Measure, facts Facts) int64 {
	words := facts.Args[c.Words():]
	switch m {
	case KeysNamed:
		return int64(len(c.KeyUses(facts.Args)))
	case DatabaseKeys:
		return facts.Database
	case Work:
		return facts.Steps
	case Census:
		return facts.Census
	case Given:
		return c.given(words)
	case LineWords:
		return int64(len(words))
	case LongestWord:
		return int64(len(slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })))
	case CountOption:
		if c.Name == "xautoclaim" {
			return c.option(words, "COUNT", 100)
		}
		return c.option(words, "COUNT", 10)
	case ReplyItems:
		return replyItems(facts.Reply)
	case NestedItems:
		return nestedItems(facts.Reply)
	case ReplyInteger:
		return facts.Reply.Int
	case ReplyBytes:
		if facts.Reply.IsError() {
			return 0
		}
		return int64(len(facts.Reply.Str))
	}
	return c.measureKeys(m, facts)
}

func (c *Command) measureKeys(m Measure, facts Facts) int64 {
	var keys []KeyFacts
	var sizes []int64
	var total, totalItems int64
	for _, use := range c.KeyUses(facts.Args) {
		if use.Flags&OW == 0 {
			k := facts.Keys[facts.Args[use.At]]
			keys, sizes = append(keys, k), append(sizes, k.Before)
			total, totalItems = total+k.Before, totalItems+k.items()
		}
	}
	if len(keys) == 0 {
		return 0
	}
	first := keys[0]
	switch m {
	case SecondSize:
		return sizes[min(1, len(sizes)-1)]
	case LargestSize:
		return slices.Max(sizes)
	case SmallestSize:
		return slices.Min(sizes)
	case TotalSize:
		return total
	case FirstItems:
		return first.items()
	case TotalItems:
		return totalItems
	case Shrinkage:
		return max(first.Before-first.After, 0)
	case KeysRead:
		return int64(len(keys))
	case Distance:
		index, _ := strconv.ParseInt(facts.Args[2], 10, 64)
		if index < 0 {
			index += first.Before
		}
		if index < 0 {
			return 0
		}
		return max(min(index, first.Before-1-index), 0)
	case SamplesOption:
		if n := c.option(facts.Args[c.Words():], "SAMPLES", 5); n > 0 {
			return min(n, first.items())
		}
		return first.items()
	}
	return first.Before
}

// given counts the words that name what the repeated argument is about.
func (c *Command) given(words []string) int64 {
	subjects := []string{"element", "field", "member", "id", "offset", "channel", "shardchannel", "pattern", "sha1", "parameter"}
	leaves, _ := match(c.Args(), words)
	var n int64
	for _, a := range leaves {
		if slices.Contains(subjects, a.Name) {
			n++
		}
	}
	return n
}

// option is the number that follows a token.
func (c *Command) option(words []string, token string, fallback int64) int64 {
	leaves, _ := match(c.Args(), words)
	i := slices.IndexFunc(leaves, func(a *Arg) bool { return a.Name == token })
	if i < 0 || i+1 == len(words) {
		return fallback
	}
	n, _ := strconv.ParseInt(words[i+1], 10, 64)
	return max(n, 0)
}

func replyItems(v resp.Value) int64 {
	switch v.Kind {
	case resp.KindBulk:
		return 1
	case resp.KindMap, resp.KindPairs:
		return int64(len(v.Items) / 2)
	}
	return int64(len(v.Items))
}

// nestedItems reads [key, list], a map from keys to lists, and an array of [key, list].
func nestedItems(v resp.Value) int64 {
	var n int64
	for i, item := range v.Items {
		if i > 0 && v.Items[i-1].Kind == resp.KindBulk {
			n += replyItems(item)
		} else {
			n += nestedItems(item)
		}
	}
	return n
}
