package listcmd

import (
	"cmp"
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const errIndexOutOfRange = resp.Error("ERR index out of range")

// What a push does about a missing key.
const (
	orCreate = true
	ifExists = false
)

func push(end value.End, create bool) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		key := c.Args[1]
		list, err := core.Write[*value.List](c, key)
		if err != nil || list == nil && !create {
			return resp.Int(0), err
		}
		if list == nil {
			list = createList(c, key)
		}
		list.Push(end, c.Args[2:]...)
		c.Changed(core.ListEvent, pushEvent(end), key)
		return resp.Int(list.Len()), nil
	}
}

func createList(c *core.Call, key string) *value.List {
	list := value.NewList(c.Env(key))
	c.Put(key, list)
	return list
}

func linsert(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	side, err := parseEnd(c.Args[2], "before", "after")
	if err != nil {
		return resp.Value{}, err
	}
	list, err := core.Write[*value.List](c, key)
	if list == nil {
		return resp.Int(0), err
	}
	if !list.Insert(c.Args[3], side, c.Args[4]) {
		return resp.Int(-1), nil
	}
	c.Changed(core.ListEvent, "linsert", key)
	return resp.Int(list.Len()), nil
}

func lset(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	list, err := core.Write[*value.List](c, key)
	if list == nil {
		return resp.Value{}, cmp.Or[error](err, arg.ErrNoSuchKey)
	}
	index, err := arg.Int(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	// Redis keeps only 32 bits of this index, so 4294967296 means 0.
	if !list.Set(int64(int32(index)), c.Args[3]) {
		return resp.Value{}, errIndexOutOfRange
	}
	c.Changed(core.ListEvent, "lset", key)
	return resp.OK(), nil
}

func lrem(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	from, limit, err := parseSigned(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	list, err := core.Write[*value.List](c, key)
	if list == nil {
		return resp.Int(0), err
	}
	removed := list.Remove(c.Args[3], from, cmp.Or(limit, math.MaxInt))
	if removed > 0 {
		shortened(c, "lrem", key, list)
	}
	return resp.Int(removed), nil
}

func ltrim(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	first, last, err := parseIndexes(c.Args[2:])
	if err != nil {
		return resp.Value{}, err
	}
	list, err := core.Write[*value.List](c, key)
	if list != nil {
		list.Trim(first, last)
		shortened(c, "ltrim", key, list)
	}
	return resp.OK(), err
}
