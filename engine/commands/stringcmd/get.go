package stringcmd

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func get(c *core.Call) (resp.Value, error) {
	r, err := find(c, c.Args[1], core.ForRead)
	if err != nil {
		return resp.Value{}, err
	}
	return whole(c, r)
}

func getDel(c *core.Call) (resp.Value, error) {
	r, err := find(c, c.Args[1], core.ForRead)
	if r == 0 {
		return resp.Null(), err
	}
	reply, err := whole(c, r)
	if err == nil {
		remove(c, c.Args[1], r)
	}
	return reply, err
}

func remove(c *core.Call, key string, r keyspace.Ref) {
	c.Remove(r, c.Engine.Config.LazyUserDel)
	c.Changed(core.GenericEvent, "del", key)
}

func getEx(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	o, err := parseOptions(c.Args[2:], optExpiry|optPersist)
	if err != nil {
		return resp.Value{}, err
	}
	r, err := find(c, key, core.ForRead)
	if r == 0 {
		return resp.Null(), err
	}
	deadline, err := o.deadline(c)
	if err != nil {
		return resp.Value{}, err
	}
	reply, err := whole(c, r)
	switch {
	case err != nil:
	case deadline != 0 && deadline <= c.Now():
		remove(c, key, r)
	case deadline != 0:
		c.DB().SetDeadline(c.Meter, r, deadline)
		c.Changed(core.GenericEvent, "expire", key)
	case o.has(optPersist) && c.DB().Deadline(r) != 0:
		c.DB().SetDeadline(c.Meter, r, 0)
		c.Changed(core.GenericEvent, "persist", key)
	}
	return reply, err
}

func mget(c *core.Call) (_ resp.Value, err error) {
	items := make([]resp.Value, len(c.Args)-1)
	for i, key := range c.Args[1:] {
		// A key of another type reads as missing.
		r, _ := find(c, key, core.ForRead)
		if items[i], err = whole(c, r); err != nil {
			break
		}
	}
	return resp.Array(items...), err
}

func strlen(c *core.Call) (resp.Value, error) {
	r, err := find(c, c.Args[1], core.ForRead)
	if r == 0 {
		return resp.Int(0), err
	}
	_, length := c.DB().Shape(r)
	return resp.Int(length), nil
}

func digest(c *core.Call) (resp.Value, error) {
	s, err := core.Read[*value.String](c, c.Args[1])
	if s == nil {
		return resp.Null(), err
	}
	return resp.Bulk(digestOf(s)), nil
}

const digestLen = 16

func digestOf(s *value.String) string {
	s.Meter().AddBytes(s.Len())
	return fmt.Sprintf("%0*x", digestLen, xxh3.Hash(s.Bytes()))
}
