// Package zsetcmd holds the sorted-set commands.
package zsetcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers returns the group's commands.
func Handlers() core.Handlers {
	many := arg.MultiPopper{Type: value.TypeZSet, First: "MIN", Second: "MAX", Pop: popMany}
	return core.Handlers{
		"zadd":        zadd,
		"zincrby":     zincrby,
		"zrem":        zrem,
		"zcard":       zcard,
		"zscore":      zscore,
		"zmscore":     zmscore,
		"zrank":       zrank(false),
		"zrevrank":    zrank(true),
		"zrandmember": zrandmember,
		"zscan":       zscan,

		"zrange":           zrange(query{open: true}),
		"zrevrange":        zrange(query{reverse: true}),
		"zrangebyscore":    zrange(query{by: byScore}),
		"zrevrangebyscore": zrange(query{by: byScore, reverse: true}),
		"zrangebylex":      zrange(query{by: byLex}),
		"zrevrangebylex":   zrange(query{by: byLex, reverse: true}),
		"zrangestore":      zrangestore,
		"zcount":           zcount(byScore),
		"zlexcount":        zcount(byLex),
		"zremrangebyrank":  zremrange(byRank, "zremrangebyrank"),
		"zremrangebyscore": zremrange(byScore, "zremrangebyscore"),
		"zremrangebylex":   zremrange(byLex, "zremrangebylex"),

		"zpopmin":  lowest.zpop,
		"zpopmax":  highest.zpop,
		"bzpopmin": lowest.bzpop,
		"bzpopmax": highest.bzpop,
		"zmpop":    many.AtOnce,
		"bzmpop":   many.Blocking,

		"zunion":      union.reply,
		"zinter":      intersection.reply,
		"zdiff":       difference.reply,
		"zunionstore": union.store,
		"zinterstore": intersection.store,
		"zdiffstore":  difference.store,
		"zintercard":  zintercard,
	}
}

// storedSize is about what a member of a skiplist needs besides its text.
const storedSize = 80

// Store makes key a sorted set of entries that are in order, or deletes it if
// there are none, and replies with their number.
func Store(c *core.Call, key string, entries []value.ZEntry, event string) (resp.Value, error) {
	if len(entries) == 0 {
		if c.Delete(key) {
			c.Changed(core.GenericEvent, "del", key)
		}
		return resp.Int(0), nil
	}
	if err := c.Reserve(int64(len(entries))*storedSize + textSize(entries)); err != nil {
		return resp.Value{}, err
	}
	c.Put(key, value.NewZSetOf(c.Env(key), entries))
	c.Changed(core.ZSetEvent, event, key)
	return resp.Int(len(entries)), nil
}

func textSize(entries []value.ZEntry) (bytes int64) {
	for _, e := range entries {
		bytes += int64(len(e.Member))
	}
	return bytes
}

// listOf is the reply that lists entries, if there is room for it.
func listOf(c *core.Call, entries []value.ZEntry, withScores bool) (resp.Value, error) {
	count := len(entries)
	if withScores {
		count *= 2
	}
	if err := c.ReserveReply(int64(count), textSize(entries)); err != nil {
		return resp.Value{}, err
	}
	items := make([]resp.Value, 0, count)
	for _, e := range entries {
		if items = append(items, resp.Bulk(e.Member)); withScores {
			items = append(items, resp.Double(e.Score))
		}
	}
	if withScores {
		return resp.Pairs(items...), nil
	}
	return resp.Array(items...), nil
}
