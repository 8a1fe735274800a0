package streamcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func xlen(c *core.Call) (resp.Value, error) {
	s, err := core.Read[*value.Stream](c, c.Args[1])
	if s == nil {
		return resp.Int(0), err
	}
	return resp.Int(s.Len()), nil
}

func xrange(c *core.Call) (resp.Value, error) { return readRange(c, c.Args[2], c.Args[3], false) }

func xrevrange(c *core.Call) (resp.Value, error) { return readRange(c, c.Args[3], c.Args[2], true) }

func readRange(c *core.Call, start, end string, backward bool) (resp.Value, error) {
	low, high, err := parseRange(start, end)
	if err != nil {
		return resp.Value{}, err
	}
	var count int64
	for words := c.Args[4:]; len(words) > 0; words = words[2:] {
		if len(words) == 1 || !arg.Is(words[0], "count") {
			return resp.Value{}, arg.ErrSyntax
		}
		if count, err = arg.Int(words[1]); err != nil {
			return resp.Value{}, err
		}
	}
	s, err := core.Read[*value.Stream](c, c.Args[1])
	if s == nil {
		return resp.Array(), err
	}
	if len(c.Args) > 4 && count <= 0 {
		return resp.NullArray(), nil
	}
	room := allowance{c: c}
	items, err := room.collect(s.Range(low, high, count, backward))
	return resp.Array(items...), err
}
