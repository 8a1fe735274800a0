package keycmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

const (
	inSeconds = true
	fromNow   = true
)

// condition is the options of EXPIRE.
type condition struct{ nx, xx, gt, lt bool }

func parseCondition(words []string) (when condition, err error) {
	for _, word := range words {
		switch arg.Keyword(word) {
		case "nx":
			when.nx = true
		case "xx":
			when.xx = true
		case "gt":
			when.gt = true
		case "lt":
			when.lt = true
		default:
			return when, core.Errorf("ERR Unsupported option %s", arg.Quoted(word))
		}
	}
	switch {
	case when.nx && (when.xx || when.gt || when.lt):
		err = resp.Error("ERR NX and XX, GT or LT options at the same time are not compatible")
	case when.gt && when.lt:
		err = resp.Error("ERR GT and LT options at the same time are not compatible")
	}
	return when, err
}

// allows takes no deadline, 0, to be later than any.
func (when condition) allows(present, wanted int64) bool {
	if present == 0 {
		return !when.xx && !when.gt
	}
	return !when.nx && (!when.gt || wanted > present) && (!when.lt || wanted < present)
}

func expire(seconds, relative bool) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		when, err := parseCondition(c.Args[3:])
		if err != nil {
			return resp.Value{}, err
		}
		deadline, err := arg.Int(c.Args[2])
		if err == nil {
			deadline, err = arg.Deadline(c, deadline, seconds, relative)
		}
		if err != nil {
			return resp.Value{}, err
		}
		key := c.Args[1]
		r := c.Find(key, core.ForWrite)
		switch {
		case r == 0 || !when.allows(c.DB().Deadline(r), deadline):
			return resp.Int(0), nil
		case deadline <= c.Now():
			c.Remove(r, c.Engine.Config.LazyExpire)
			c.Changed(core.GenericEvent, "del", key)
		default:
			c.DB().SetDeadline(c.Meter, r, deadline)
			c.Changed(core.GenericEvent, "expire", key)
		}
		return resp.Int(1), nil
	}
}

func ttl(seconds, relative bool) core.Handler {
	const noKey, noDeadline = -2, -1
	return func(c *core.Call) (resp.Value, error) {
		r := c.Find(c.Args[1], core.ForGlance)
		if r == 0 {
			return resp.Int(noKey), nil
		}
		millis := c.DB().Deadline(r)
		if millis == 0 {
			return resp.Int(noDeadline), nil
		}
		if relative {
			millis -= c.Now()
		}
		if seconds {
			return resp.Int((uint64(millis) + 500) / 1000), nil
		}
		return resp.Int(millis), nil
	}
}

func persist(c *core.Call) (resp.Value, error) {
	r := c.Find(c.Args[1], core.ForWrite)
	if r == 0 || c.DB().Deadline(r) == 0 {
		return resp.Int(0), nil
	}
	c.DB().SetDeadline(c.Meter, r, 0)
	c.Changed(core.GenericEvent, "persist", c.Args[1])
	return resp.Int(1), nil
}
