// Package keycmd holds the commands that work on keys of any type.
package keycmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers lists the commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"del": del, "unlink": unlink, "exists": count(core.ForGlance), "touch": count(core.ForRead), "type": typeOf,
		"rename": rename, "renamenx": renameNX, "move": move, "copy": copyKey,
		"keys": keys, "scan": scan, "randomkey": randomKey,
		"expire": expire(inSeconds, fromNow), "pexpire": expire(!inSeconds, fromNow),
		"expireat": expire(inSeconds, !fromNow), "pexpireat": expire(!inSeconds, !fromNow),
		"ttl": ttl(inSeconds, fromNow), "pttl": ttl(!inSeconds, fromNow),
		"expiretime": ttl(inSeconds, !fromNow), "pexpiretime": ttl(!inSeconds, !fromNow),
		"persist":         persist,
		"object|encoding": object(encoding), "object|freq": object(frequency), "object|idletime": object(idleTime),
		"object|refcount": object(refCount), "object|help": arg.Help,
	}
}

func del(c *core.Call) (resp.Value, error)    { return remove(c, c.Engine.Config.LazyUserDel), nil }
func unlink(c *core.Call) (resp.Value, error) { return remove(c, true), nil }

func remove(c *core.Call, lazy bool) resp.Value {
	removed := 0
	for _, key := range c.Args[1:] {
		if r := c.Find(key, core.ForPeek); r != 0 {
			c.Remove(r, lazy)
			c.Changed(core.GenericEvent, "del", key)
			removed++
		}
	}
	return resp.Int(removed)
}

func count(access core.Access) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		found := 0
		for _, key := range c.Args[1:] {
			if c.Find(key, access) != 0 {
				found++
			}
		}
		return resp.Int(found), nil
	}
}

func typeOf(c *core.Call) (resp.Value, error) {
	t := value.TypeNone
	if r := c.Find(c.Args[1], core.ForGlance); r != 0 {
		t = c.DB().Type(r)
	}
	return resp.Status(t.String()), nil
}
