package servercmd

import (
	"math"
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

func slowlogGet(c *core.Call) (_ resp.Value, err error) {
	count := int64(10)
	switch len(c.Args) {
	case 2:
	case 3:
		count, err = arg.IntIn(c.Args[2], -1, math.MaxInt64, resp.Error("ERR count should be greater than or equal to -1"))
	default:
		err = arg.BadSubcommand(c)
	}
	var items []resp.Value
	for _, entry := range slices.Backward(c.Engine.Slowlog.Entries) {
		if int64(len(items)) == count {
			break
		}
		c.Meter.Add(meter.Return, 1)
		items = append(items, resp.Array(resp.Int(entry.ID), resp.Int(entry.At.Unix()), resp.Int(entry.Took.Microseconds()),
			resp.Bulks(entry.Args), resp.Bulk(entry.Addr), resp.Bulk(entry.Name)))
	}
	return resp.Array(items...), err
}

func slowlogLen(c *core.Call) (resp.Value, error) {
	return resp.Int(len(c.Engine.Slowlog.Entries)), nil
}

func slowlogReset(c *core.Call) (resp.Value, error) {
	c.Meter.Add(meter.Free, len(c.Engine.Slowlog.Entries))
	c.Engine.Slowlog.Entries = nil
	return resp.OK(), nil
}
