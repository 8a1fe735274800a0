package zsetcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// end is the end of a sorted set to pop from.
type end bool

const (
	lowest  end = false
	highest end = true
)

// popFirst takes up to count members from the first of the keys that exists.
func (from end) popFirst(c *core.Call, keys []string, count int64) (key string, popped []value.ZEntry, err error) {
	event := "zpopmin"
	if from == highest {
		event = "zpopmax"
	}
	for _, key := range keys {
		z, err := core.Write[*value.ZSet](c, key)
		if err != nil {
			return "", nil, err
		}
		if z != nil && count > 0 {
			popped = z.Pop(count, from == highest)
			c.Changed(core.ZSetEvent, event, key)
			c.DropIfEmpty(key, z)
			return key, popped, nil
		}
	}
	return "", nil, nil
}

func (from end) zpop(c *core.Call) (_ resp.Value, err error) {
	if len(c.Args) > 3 {
		return resp.Value{}, arg.ErrSyntax
	}
	count, counted := int64(1), len(c.Args) == 3
	if counted {
		if count, err = arg.Count(c.Args[2]); err != nil {
			return resp.Value{}, err
		}
	}
	_, popped, err := from.popFirst(c, c.Args[1:2], count)
	items := make([]resp.Value, 0, 2*len(popped))
	for _, e := range popped {
		items = append(items, resp.Bulk(e.Member), resp.Double(e.Score))
	}
	if counted {
		return resp.Pairs(items...), err
	}
	return resp.Array(items...), err
}

// wait parks the client until one of the keys is a sorted set, where it can.
func wait(c *core.Call, keys []string, deadline int64) resp.Value {
	if c.Block(keys, value.TypeZSet, deadline) {
		return resp.Value{}
	}
	return resp.NullArray()
}

func (from end) bzpop(c *core.Call) (resp.Value, error) {
	keys := c.Args[1 : len(c.Args)-1]
	deadline, err := arg.Timeout(c.Args[len(c.Args)-1], c.Now())
	if err != nil {
		return resp.Value{}, err
	}
	key, popped, err := from.popFirst(c, keys, 1)
	switch {
	case err != nil:
		return resp.Value{}, err
	case popped == nil:
		return wait(c, keys, deadline), nil
	default:
		return resp.Array(resp.Bulk(key), resp.Bulk(popped[0].Member), resp.Double(popped[0].Score)), nil
	}
}

func popMany(c *core.Call, request arg.MultiPop) (resp.Value, error) {
	key, popped, err := end(request.Second).popFirst(c, request.Keys, request.Count)
	if popped == nil {
		return resp.NullArray(), err
	}
	pairs := make([]resp.Value, len(popped))
	for i, e := range popped {
		pairs[i] = resp.Array(resp.Bulk(e.Member), resp.Double(e.Score))
	}
	return resp.Array(resp.Bulk(key), resp.Array(pairs...)), nil
}
