// Package listcmd runs the list commands.
package listcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/value"
)

// Handlers are the list commands by name.
func Handlers() core.Handlers {
	many := arg.MultiPopper{Type: value.TypeList, First: "left", Second: "right", Pop: popMany}
	return core.Handlers{
		"lpush":      push(value.Head, orCreate),
		"rpush":      push(value.Tail, orCreate),
		"lpushx":     push(value.Head, ifExists),
		"rpushx":     push(value.Tail, ifExists),
		"linsert":    linsert,
		"lset":       lset,
		"lrem":       lrem,
		"ltrim":      ltrim,
		"llen":       llen,
		"lindex":     lindex,
		"lrange":     lrange,
		"lpos":       lpos,
		"lpop":       pop(value.Head),
		"rpop":       pop(value.Tail),
		"blpop":      blockingPop(value.Head),
		"brpop":      blockingPop(value.Tail),
		"lmpop":      many.AtOnce,
		"blmpop":     many.Blocking,
		"lmove":      lmove,
		"blmove":     blmove,
		"rpoplpush":  rpoplpush,
		"brpoplpush": brpoplpush,
	}
}

// parseEnd reads one of two keywords, which name the head and the tail.
func parseEnd(word, head, tail string) (value.End, error) {
	switch {
	case arg.Is(word, head):
		return value.Head, nil
	case arg.Is(word, tail):
		return value.Tail, nil
	default:
		return value.Head, arg.ErrSyntax
	}
}

// parseIndexes reads the two ends of a range.
func parseIndexes(args []string) (first, last int64, err error) {
	if first, err = arg.Int(args[0]); err == nil {
		last, err = arg.Int(args[1])
	}
	return first, last, err
}

// parseSigned reads a number whose sign says which end to start from.
func parseSigned(word string) (from value.End, n int, err error) {
	signed, err := arg.Negatable(word)
	if signed < 0 {
		return value.Tail, int(-signed), err
	}
	return value.Head, int(signed), err
}

func pushEvent(end value.End) string {
	if end == value.Head {
		return "lpush"
	}
	return "rpush"
}

func popEvent(end value.End) string {
	if end == value.Head {
		return "lpop"
	}
	return "rpop"
}

// shortened reports a write that may have left the list empty.
func shortened(c *core.Call, event, key string, list *value.List) {
	c.Changed(core.ListEvent, event, key)
	c.DropIfEmpty(key, list)
}
