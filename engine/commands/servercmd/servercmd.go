// Package servercmd holds the commands about the server as a whole.
package servercmd

import (
	"math"
	"strconv"
	"time"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers lists the commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"dbsize": dbSize, "flushdb": flushDB, "flushall": flushAll, "swapdb": swapDB,
		"time": now, "monitor": monitor, "debug": debug, "info": info,
		"config|get": configGet, "config|set": configSet, "config|resetstat": resetStats, "config|help": arg.Help,
		"slowlog|get": slowlogGet, "slowlog|len": slowlogLen, "slowlog|reset": slowlogReset, "slowlog|help": arg.Help,
		"memory|usage": memoryUsage, "memory|stats": memoryStats, "memory|doctor": memoryDoctor,
		"memory|purge": memoryPurge, "memory|help": arg.Help,
	}
}

func dbSize(c *core.Call) (resp.Value, error) { return resp.Int(c.DB().Len()), nil }

func flushMode(c *core.Call) (lazy bool, err error) {
	switch {
	case len(c.Args) == 1:
		return c.Engine.Config.LazyUserFlush, nil
	case len(c.Args) == 2 && (arg.Is(c.Args[1], "sync") || arg.Is(c.Args[1], "async")):
		return arg.Is(c.Args[1], "async"), nil
	}
	return false, arg.ErrSyntax
}

func flushDB(c *core.Call) (resp.Value, error) {
	lazy, err := flushMode(c)
	if err == nil {
		c.Flush(lazy)
	}
	return resp.OK(), err
}

func flushAll(c *core.Call) (resp.Value, error) {
	lazy, err := flushMode(c)
	if err != nil {
		return resp.Value{}, err
	}
	for index := range core.Databases {
		if index == c.Client.DB || c.Engine.DB(index).Len() > 0 {
			c.In(index).Flush(lazy)
		}
	}
	return resp.OK(), nil
}

func swapDB(c *core.Call) (resp.Value, error) {
	a, err := arg.IntIn(c.Args[1], math.MinInt32, math.MaxInt32, resp.Error("ERR invalid first DB index"))
	if err != nil {
		return resp.Value{}, err
	}
	b, err := arg.IntIn(c.Args[2], math.MinInt32, math.MaxInt32, resp.Error("ERR invalid second DB index"))
	if err != nil {
		return resp.Value{}, err
	}
	if min(a, b) < 0 || max(a, b) >= core.Databases {
		return resp.Value{}, arg.ErrNoDatabase
	}
	c.Swap(int(a), int(b))
	return resp.OK(), nil
}

func now(c *core.Call) (resp.Value, error) {
	t := c.Engine.Now()
	return resp.Bulks([]string{strconv.FormatInt(t.Unix(), 10), strconv.Itoa(t.Nanosecond() / 1000)}), nil
}

func monitor(c *core.Call) (resp.Value, error) {
	switch {
	case c.Nested():
		return resp.Value{}, resp.Error("ERR MONITOR isn't allowed for DENY BLOCKING client")
	case c.Client.Monitoring():
		return resp.Value{}, nil
	}
	c.Client.Monitor()
	return resp.OK(), nil
}

func debug(c *core.Call) (resp.Value, error) {
	switch sub := arg.Keyword(c.Args[1]); {
	case sub == "populate" && len(c.Args) >= 3 && len(c.Args) <= 5:
		return resp.OK(), populate(c)
	case sub == "sleep" && len(c.Args) == 3:
		const longest = 24 * 60 * 60
		// Like Redis, take what is not a number for zero.
		seconds, _, _ := arg.ParseDouble(c.Args[2])
		c.Stall(time.Duration(min(max(seconds, 0), longest) * float64(time.Second)))
		return resp.OK(), nil
	case sub == "populate" || sub == "sleep":
		return resp.Value{}, arg.BadSubcommand(c)
	}
	return resp.Value{}, resp.Error("ERR of DEBUG, only POPULATE and SLEEP are embedded here: the rest needs a real server")
}

func populate(c *core.Call) error {
	count, err := arg.Count(c.Args[2])
	if err != nil {
		return err
	}
	prefix, size := "key", int64(0)
	if len(c.Args) > 3 {
		prefix = c.Args[3]
	}
	if len(c.Args) > 4 {
		if size, err = arg.Count(c.Args[4]); err != nil {
			return err
		}
	}
	if size > value.MaxStringLen {
		return arg.ErrTooLong
	}
	return c.Populate(prefix, int(count), int(size), nil)
}
