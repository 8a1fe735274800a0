package zsetcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errNXWithXX    = resp.Error("ERR XX and NX options at the same time are not compatible")
	errGTLTNX      = resp.Error("ERR GT, LT, and/or NX options at the same time are not compatible")
	errIncrOnePair = resp.Error("ERR INCR option supports a single increment-element pair")
	errNotANumber  = resp.Error("ERR resulting score is not a number (NaN)")
)

// AddOptions are the words between ZADD's key and its scores.
type AddOptions struct {
	value.ZRule
	CountChanged bool
}

// take reports whether a word is an option, and sets it.
func (o *AddOptions) take(word string) bool {
	switch {
	case arg.Is(word, "NX"):
		o.OnlyNew = true
	case arg.Is(word, "XX"):
		o.OnlyExisting = true
	case arg.Is(word, "GT"):
		o.OnlyRaise = true
	case arg.Is(word, "LT"):
		o.OnlyLower = true
	case arg.Is(word, "CH"):
		o.CountChanged = true
	case arg.Is(word, "INCR"):
		o.Increment = true
	default:
		return false
	}
	return true
}

func zadd(c *core.Call) (resp.Value, error) { return parseAndAdd(c, AddOptions{}) }

// zincrby is ZADD INCR, down to reading an option where its increment should be.
func zincrby(c *core.Call) (resp.Value, error) {
	return parseAndAdd(c, AddOptions{ZRule: value.ZRule{Increment: true}})
}

func parseAndAdd(c *core.Call, o AddOptions) (resp.Value, error) {
	pairs := c.Args[2:]
	for len(pairs) > 0 && o.take(pairs[0]) {
		pairs = pairs[1:]
	}
	switch {
	case len(pairs) == 0 || len(pairs)%2 != 0:
		return resp.Value{}, arg.ErrSyntax
	case o.OnlyNew && o.OnlyExisting:
		return resp.Value{}, errNXWithXX
	case o.OnlyNew && (o.OnlyRaise || o.OnlyLower), o.OnlyRaise && o.OnlyLower:
		return resp.Value{}, errGTLTNX
	case o.Increment && len(pairs) > 2:
		return resp.Value{}, errIncrOnePair
	}
	entries := make([]value.ZEntry, 0, 4) // on the stack, unless there are more
	for ; len(pairs) > 0; pairs = pairs[2:] {
		score, err := arg.Float(pairs[0])
		if err != nil {
			return resp.Value{}, err
		}
		entries = append(entries, value.ZEntry{Member: pairs[1], Score: score})
	}
	return Add(c, c.Args[1], entries, o)
}

// Add is ZADD once its arguments are read. There must be an entry.
func Add(c *core.Call, key string, entries []value.ZEntry, o AddOptions) (resp.Value, error) {
	z, err := core.Write[*value.ZSet](c, key)
	if err != nil {
		return resp.Value{}, err
	}
	if z == nil {
		if o.OnlyExisting {
			return o.reply(0, 0, 0, value.ZDeclined), nil
		}
		z = value.NewZSet(c.Env(key))
		c.Put(key, z)
	}
	z.Expect(len(entries))
	var (
		added, rescored int
		score           float64
		outcome         value.ZOutcome
	)
	for _, e := range entries {
		switch score, outcome = z.Add(e.Member, e.Score, o.ZRule); outcome {
		case value.ZAdded:
			added++
		case value.ZRescored:
			rescored++
		case value.ZNotANumber:
			return resp.Value{}, errNotANumber
		}
	}
	if added+rescored > 0 {
		event := "zadd"
		if o.Increment {
			event = "zincr"
		}
		c.Changed(core.ZSetEvent, event, key)
	}
	return o.reply(added, rescored, score, outcome), nil
}

func (o AddOptions) reply(added, rescored int, score float64, last value.ZOutcome) resp.Value {
	switch {
	case o.Increment:
		return scoreOrNull(score, last != value.ZDeclined)
	case o.CountChanged:
		return resp.Int(added + rescored)
	default:
		return resp.Int(added)
	}
}
