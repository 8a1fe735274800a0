// Package streamcmd holds the stream commands.
//
// As in Redis, only a change to the entries fails a transaction that watches the
// key. A change to a group, a consumer or a pending list does not.
package streamcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/value"
)

// Handlers are the group's commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"xadd": xadd, "xtrim": xtrim, "xdel": xdel, "xdelex": xdelex, "xsetid": xsetid,
		"xlen": xlen, "xrange": xrange, "xrevrange": xrevrange, "xread": xread, "xreadgroup": xreadgroup,
		"xack": xack, "xackdel": xackdel, "xnack": xnack, "xpending": xpending, "xclaim": xclaim, "xautoclaim": xautoclaim,

		"xgroup|create": createGroup, "xgroup|setid": moveGroup, "xgroup|destroy": destroyGroup,
		"xgroup|createconsumer": createConsumer, "xgroup|delconsumer": deleteConsumer, "xgroup|help": arg.Help,

		"xinfo|stream": streamInfo, "xinfo|groups": groupsInfo, "xinfo|consumers": consumersInfo, "xinfo|help": arg.Help,
	}
}

// open returns a key's stream to change, or nil. The commands that only change
// groups count as reads in Redis's hits and misses.
func open(c *core.Call, key string) (*value.Stream, error) {
	r, err := c.FindAs(value.TypeStream, key, core.ForRead)
	if r == 0 {
		return nil, err
	}
	return c.Open(r).(*value.Stream), nil
}

// groupOf finds the group that Args[2] names, in what a lookup of Args[1] gave.
func groupOf(c *core.Call, lookup func(*core.Call, string) (*value.Stream, error)) (value.Group, error) {
	s, err := lookup(c, c.Args[1])
	if err != nil {
		return value.Group{}, err
	}
	g, found := s.Group(c.Args[2])
	if !found {
		return g, core.Errorf("NOGROUP No such key '%s' or consumer group '%s'", arg.Quoted(c.Args[1]), arg.Quoted(c.Args[2]))
	}
	return g, nil
}

// attend returns a consumer, announcing it if it is new.
func attend(c *core.Call, key string, g value.Group, name string) value.Consumer {
	consumer, added := g.Attend(name)
	if added {
		announce(c, "xgroup-createconsumer", key)
	}
	return consumer
}

// announce reports a write that leaves the entries as they were.
func announce(c *core.Call, event, key string) {
	c.Wrote(key)
	c.Notify(core.StreamEvent, event, key)
}

// errNoGroupIn is for a key that does exist.
func errNoGroupIn(key, group string) error {
	return core.Errorf("NOGROUP No such consumer group '%s' for key name '%s'", arg.Quoted(group), arg.Quoted(key))
}
