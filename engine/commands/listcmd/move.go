package listcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// route is the end of the source that an element leaves, and the end of the
// destination that it joins.
type route struct{ from, to value.End }

func parseRoute(args []string) (r route, err error) {
	if r.from, err = parseEnd(args[0], "left", "right"); err == nil {
		r.to, err = parseEnd(args[1], "left", "right")
	}
	return r, err
}

func lmove(c *core.Call) (resp.Value, error) {
	r, err := parseRoute(c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	return move(c, r)
}

func blmove(c *core.Call) (resp.Value, error) {
	r, err := parseRoute(c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	return moveOrWait(c, r, c.Args[5])
}

func rpoplpush(c *core.Call) (resp.Value, error) { return move(c, route{value.Tail, value.Head}) }

func brpoplpush(c *core.Call) (resp.Value, error) {
	return moveOrWait(c, route{value.Tail, value.Head}, c.Args[3])
}

func moveOrWait(c *core.Call, r route, timeout string) (resp.Value, error) {
	deadline, err := arg.Timeout(timeout, c.Now())
	if err != nil {
		return resp.Value{}, err
	}
	reply, err := move(c, r)
	if err == nil && reply.IsNull() {
		return wait(c, c.Args[1:2], deadline, reply), nil
	}
	return reply, err
}

func move(c *core.Call, r route) (resp.Value, error) {
	sourceKey, targetKey := c.Args[1], c.Args[2]
	source, err := core.Write[*value.List](c, sourceKey)
	if source == nil {
		return resp.Null(), err
	}
	target := source
	if targetKey != sourceKey {
		if target, err = core.Write[*value.List](c, targetKey); err != nil {
			return resp.Value{}, err
		}
	}
	if target == nil {
		target = createList(c, targetKey)
	}
	element := source.Move(r.from, target, r.to)
	c.Changed(core.ListEvent, pushEvent(r.to), targetKey)
	shortened(c, popEvent(r.from), sourceKey, source)
	return resp.Bulk(element), nil
}
