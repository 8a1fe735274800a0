package stringcmd

import (
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func set(c *core.Call) (resp.Value, error) {
	o, err := parseOptions(c.Args[3:], ^optPersist)
	if err != nil {
		return resp.Value{}, err
	}
	reply, _, err := setIf(c, c.Args[2], o)
	return reply, err
}

func setNX(c *core.Call) (resp.Value, error) {
	_, done, err := setIf(c, c.Args[2], options{given: optNX})
	return resp.Flag(done), err
}

func setEx(unit string) core.Handler {
	expiry, _ := optionNamed(unit)
	return func(c *core.Call) (resp.Value, error) {
		reply, _, err := setIf(c, c.Args[3], options{given: expiry, amount: c.Args[2]})
		return reply, err
	}
}

func getSet(c *core.Call) (resp.Value, error) {
	reply, _, err := setIf(c, c.Args[2], options{given: optGet})
	return reply, err
}

// setIf sets the line's key if the options allow it, and gives SET's reply.
func setIf(c *core.Call, s string, o options) (reply resp.Value, done bool, err error) {
	deadline, err := o.deadline(c)
	if err != nil {
		return reply, false, err
	}
	key, access := c.Args[1], core.ForWrite
	if o.has(optGet) {
		access = core.ForRead
	}
	r := c.Find(key, access)
	if r != 0 && o.has(optGet) && c.DB().Type(r) != value.TypeString {
		return reply, false, core.ErrWrongType
	}
	if reply = resp.Null(); o.has(optGet) {
		if reply, err = whole(c, r); err != nil {
			return reply, false, err
		}
	}
	if r != 0 && o.has(optNX) || r == 0 && o.has(optXX) {
		return reply, false, nil
	}
	if o.has(optCondition) {
		if r != 0 && c.DB().Type(r) != value.TypeString {
			return reply, false, core.ErrWrongType
		}
		if holds, err := o.holds(c, r); !holds {
			return reply, false, err
		}
	}
	if !o.has(optGet) {
		reply = resp.OK()
	}
	if deadline != 0 && deadline <= c.Now() {
		if r != 0 {
			remove(c, key, r)
		}
		return reply, true, nil
	}
	store(c, key, r, s, deadline, o.has(optKeepTTL))
	c.Changed(core.StringEvent, "set", key)
	if deadline != 0 {
		c.Notify(core.GenericEvent, "expire", key)
	}
	return reply, true, nil
}

// store overwrites a key that was found as r.
func store(c *core.Call, key string, r keyspace.Ref, s string, deadline int64, keepTTL bool) {
	markWrite(c, key, r, s)
	r = c.PutText(key, r, value.StringEncoding(key, s), s)
	if !keepTTL {
		c.DB().SetDeadline(c.Meter, r, deadline)
	}
}

func mset(c *core.Call) (resp.Value, error) {
	_, err := setPairs(c, c.Args[1:], options{})
	return resp.OK(), err
}

func msetNX(c *core.Call) (resp.Value, error) { return setPairs(c, c.Args[1:], options{given: optNX}) }

func msetEx(c *core.Call) (resp.Value, error) {
	count, err := arg.IntIn(c.Args[1], 1, math.MaxInt32, resp.Error("ERR invalid numkeys value"))
	if err != nil {
		return resp.Value{}, err
	}
	words := c.Args[2:]
	if 2*count > int64(len(words)) {
		return resp.Value{}, resp.Error("ERR wrong number of key-value pairs")
	}
	o, err := parseOptions(words[2*count:], optNX|optXX|optExpiry|optKeepTTL)
	if err != nil {
		return resp.Value{}, err
	}
	return setPairs(c, words[:2*count], o)
}

// setPairs sets all the keys or none, and replies 1 or 0.
func setPairs(c *core.Call, pairs []string, o options) (resp.Value, error) {
	if len(pairs)%2 != 0 {
		return resp.Value{}, core.WrongArity(c.Command)
	}
	deadline, err := o.deadline(c)
	if err != nil {
		return resp.Value{}, err
	}
	for i := 0; i < len(pairs) && o.has(optNX|optXX); i += 2 {
		if exists := c.Find(pairs[i], core.ForWrite) != 0; exists && o.has(optNX) || !exists && o.has(optXX) {
			return resp.Int(0), nil
		}
	}
	for i := 0; i < len(pairs); i += 2 {
		key := pairs[i]
		store(c, key, c.Find(key, core.ForWrite), pairs[i+1], deadline, o.has(optKeepTTL))
		if deadline != 0 {
			c.Notify(core.GenericEvent, "expire", key)
		}
		c.Changed(core.StringEvent, "set", key)
	}
	return resp.Int(1), nil
}

func delEx(c *core.Call) (resp.Value, error) {
	if len(c.Args) != 2 && len(c.Args) != 4 {
		return resp.Value{}, core.WrongArity(c.Command)
	}
	access := core.ForPeek
	if len(c.Args) == 4 {
		access = core.ForRead
	}
	r := c.Find(c.Args[1], access)
	if r == 0 {
		return resp.Int(0), nil
	}
	if len(c.Args) == 4 {
		if c.DB().Type(r) != value.TypeString {
			return resp.Value{}, resp.Error("ERR Key should be of string type if conditions are specified")
		}
		o, err := parseOptions(c.Args[2:], optCondition)
		if err != nil {
			return resp.Value{}, resp.Error("ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE")
		}
		if holds, err := o.holds(c, r); !holds {
			return resp.Int(0), err
		}
	}
	remove(c, c.Args[1], r)
	return resp.Int(1), nil
}
