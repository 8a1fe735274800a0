// Package stringcmd holds the string commands.
package stringcmd

import (
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers lists the commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"get": get, "getdel": getDel, "getex": getEx, "mget": mget, "strlen": strlen, "digest": digest,
		"set": set, "setnx": setNX, "setex": setEx("ex"), "psetex": setEx("px"), "getset": getSet, "delex": delEx,
		"mset": mset, "msetnx": msetNX, "msetex": msetEx,
		"incr": incr, "decr": decr, "incrby": incrBy, "decrby": decrBy, "incrbyfloat": incrByFloat, "increx": increx,
		"append": appendTo, "getrange": getRange, "substr": getRange, "setrange": setRange,
		"lcs": lcs,
	}
}

func find(c *core.Call, key string, access core.Access) (keyspace.Ref, error) {
	return c.FindAs(value.TypeString, key, access)
}

// whole is the reply for a string that was found, or null for 0.
func whole(c *core.Call, r keyspace.Ref) (resp.Value, error) {
	if r == 0 {
		return resp.Null(), nil
	}
	if err := c.ReserveReply(1, c.DB().TextCopy(r)); err != nil {
		return resp.Value{}, err
	}
	return handOut(c, c.DB().Key(r), 0, c.DB().Text(r)), nil
}

func handOut(c *core.Call, key string, offset int, s string) resp.Value {
	c.Meter.Add(meter.Return, 1)
	c.Meter.AddBytes(len(s))
	mark(c, key, meter.Mark{Effect: meter.Read, At: offset, Value: s})
	return resp.Bulk(s)
}

func mark(c *core.Call, key string, m meter.Mark) {
	if c.Meter.Tracing() {
		c.Env(key).Meter.Mark(m)
	}
}

// markWrite marks s as the new content of key, which was found as r.
func markWrite(c *core.Call, key string, r keyspace.Ref, s string) {
	switch {
	case !c.Meter.Tracing():
	case r == 0 || c.DB().Type(r) != value.TypeString:
		mark(c, key, meter.Mark{Effect: meter.Added, Value: s})
	default:
		was := c.Value(r).(*value.String)
		mark(c, key, meter.Mark{Effect: meter.Changed, Value: s, Was: was.Slice(0, min(was.Len(), meter.MaxText))})
	}
}
