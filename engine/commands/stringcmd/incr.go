package stringcmd

import (
	"math"
	"strconv"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func incr(c *core.Call) (resp.Value, error) { return add(c, 1) }
func decr(c *core.Call) (resp.Value, error) { return add(c, -1) }

func incrBy(c *core.Call) (resp.Value, error) {
	by, err := arg.Int(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	return add(c, by)
}

func decrBy(c *core.Call) (resp.Value, error) {
	by, err := arg.Int(c.Args[2])
	switch {
	case err != nil:
		return resp.Value{}, err
	case by == math.MinInt64:
		return resp.Value{}, resp.Error("ERR decrement would overflow")
	}
	return add(c, -by)
}

// counter finds the line's key and reads its number. A missing key holds zero.
func counter[N int64 | arg.LongDouble](c *core.Call, parse func(string) (N, error)) (r keyspace.Ref, n N, err error) {
	if r, err = find(c, c.Args[1], core.ForWrite); r != 0 {
		n, err = parse(c.DB().Text(r))
	}
	return r, n, err
}

// update gives the line's key, found as r, a new number, keeping its deadline.
func update(c *core.Call, r keyspace.Ref, enc value.Encoding, s, event string) keyspace.Ref {
	key := c.Args[1]
	markWrite(c, key, r, s)
	if r == 0 {
		r = c.PutText(key, r, enc, s)
	} else {
		c.Rewrite(r, enc, s)
	}
	c.Changed(core.StringEvent, event, key)
	return r
}

func updateInt(c *core.Call, r keyspace.Ref, n int64) keyspace.Ref {
	return update(c, r, value.EncInt, strconv.FormatInt(n, 10), "incrby")
}

func updateFloat(c *core.Call, r keyspace.Ref, s string) keyspace.Ref {
	return update(c, r, value.TextEncoding(c.Args[1], s), s, "incrbyfloat")
}

func add(c *core.Call, by int64) (resp.Value, error) {
	r, n, err := counter(c, arg.Int)
	if err == nil {
		n, err = arg.Add(n, by)
	}
	if err == nil {
		updateInt(c, r, n)
	}
	return resp.Int(n), err
}

func incrByFloat(c *core.Call) (resp.Value, error) {
	r, n, err := counter(c, arg.Long)
	if err != nil {
		return resp.Value{}, err
	}
	by, err := arg.Long(c.Args[2])
	if err == nil {
		n, err = n.Add(by)
	}
	if err != nil {
		return resp.Value{}, err
	}
	s := n.String()
	updateFloat(c, r, s)
	return resp.Bulk(s), nil
}
