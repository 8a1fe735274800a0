package keycmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

// handOut counts the returning of names, after asking for the memory.
func handOut(c *core.Call, names []string) error {
	c.Meter.Add(meter.Return, len(names))
	return c.ReserveReply(int64(len(names)), 0)
}

func keys(c *core.Call) (resp.Value, error) {
	db, filter := c.DB(), arg.NewFilter(c, c.Args[1])
	var names []string
	for r := range db.All(c.Meter) {
		if name := db.Key(r); filter.Match(name) && !c.Expired(r) {
			names = append(names, name)
		} else if filter.Err != nil {
			return resp.Value{}, filter.Err
		}
	}
	if err := handOut(c, names); err != nil {
		return resp.Value{}, err
	}
	return resp.Bulks(names), nil
}

func scan(c *core.Call) (resp.Value, error) {
	cursor, err := arg.Cursor(c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	options, err := arg.ScanOptions(c, c.Args[2:])
	if err != nil {
		return resp.Value{}, err
	}
	db := c.DB()
	var names, expired []string
	if len(c.Args) == 2 || len(c.Args) == 4 && arg.Is(c.Args[2], "count") {
		const usualMost = 1024
		names = make([]string, 0, min(options.Count, usualMost)+4) // a page ends with a whole chain
	}
	cursor = db.Scan(c.Meter, cursor, options.Count, func(r keyspace.Ref) {
		switch name := db.Key(r); {
		case !options.Match(name):
		case c.Expired(r):
			expired = append(expired, name)
		case !options.HasType || arg.Is(options.Type, db.Type(r).String()):
			names = append(names, name)
		}
	})
	for _, name := range expired {
		c.Find(name, core.ForPeek)
	}
	if err := handOut(c, names); err != nil {
		return resp.Value{}, err
	}
	return options.Page(cursor, names)
}

func randomKey(c *core.Call) (resp.Value, error) {
	// A look removes nothing, so it could draw expired keys for ever.
	for tries := c.DB().Len(); tries > 0; tries-- {
		r := c.DB().Random(c.Meter, c.Rand(), false)
		name := c.DB().Key(r)
		if !c.Expired(r) {
			return resp.Bulk(name), handOut(c, []string{name})
		}
		c.Find(name, core.ForPeek)
	}
	return resp.Null(), nil
}
