package zsetcmd

import (
	"cmp"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// remove runs a removal on the command's key, and replies with how many went.
func remove(c *core.Call, event string, removal func(*value.ZSet) int) (resp.Value, error) {
	key := c.Args[1]
	z, err := core.Write[*value.ZSet](c, key)
	if z == nil {
		return resp.Int(0), err
	}
	removed := removal(z)
	if removed > 0 {
		c.Changed(core.ZSetEvent, event, key)
		c.DropIfEmpty(key, z)
	}
	return resp.Int(removed), nil
}

func zrem(c *core.Call) (resp.Value, error) {
	return remove(c, "zrem", func(z *value.ZSet) (removed int) {
		for _, member := range c.Args[2:] {
			if z.Remove(member) {
				removed++
			}
		}
		return removed
	})
}

func zcard(c *core.Call) (resp.Value, error) {
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	return resp.Int(z.Len()), err
}

func scoreOrNull(score float64, found bool) resp.Value {
	if !found {
		return resp.Null()
	}
	return resp.Double(score)
}

func zscore(c *core.Call) (resp.Value, error) {
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	return scoreOrNull(z.Score(c.Args[2])), err
}

func zmscore(c *core.Call) (resp.Value, error) {
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	scores := make([]resp.Value, len(c.Args)-2)
	for i, member := range c.Args[2:] {
		scores[i] = scoreOrNull(z.Score(member))
	}
	return resp.Array(scores...), err
}

func zrank(reverse bool) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		if len(c.Args) > 4 {
			return resp.Value{}, core.WrongArity(c.Command)
		}
		withScore := len(c.Args) == 4
		if withScore && !arg.Is(c.Args[3], "WITHSCORE") {
			return resp.Value{}, arg.ErrSyntax
		}
		z, err := core.Read[*value.ZSet](c, c.Args[1])
		e, found := z.Rank(c.Args[2])
		if reverse {
			e.Rank = z.Len() - 1 - e.Rank
		}
		switch {
		case found && withScore:
			return resp.Array(resp.Int(e.Rank), resp.Double(e.Score)), nil
		case found:
			return resp.Int(e.Rank), nil
		case withScore:
			return resp.NullArray(), err
		default:
			return resp.Null(), err
		}
	}
}

func zrandmember(c *core.Call) (resp.Value, error) {
	if len(c.Args) > 2 {
		return randomMembers(c)
	}
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	if z == nil {
		return resp.Null(), err
	}
	return resp.Bulk(z.Draw(1)[0].Member), nil
}

// randomMembers lets members repeat if the count is negative.
func randomMembers(c *core.Call) (resp.Value, error) {
	count, withScores, err := arg.RandomCount(c.Args[2:], "WITHSCORES")
	if err != nil {
		return resp.Value{}, err
	}
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	switch {
	case z == nil || count == 0:
		return resp.Array(), err
	case count > 0:
		return listOf(c, z.Sample(count), withScores)
	}
	// The entries drawn take about as much room as the reply made from them.
	if err := cmp.Or(c.ReserveReply(-count, 0), c.Afford(-count)); err != nil {
		return resp.Value{}, err
	}
	return listOf(c, z.Draw(int(-count)), withScores)
}

func zscan(c *core.Call) (resp.Value, error) {
	cursor, err := arg.Cursor(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	if z == nil {
		return resp.Array(resp.Bulk("0"), resp.Array()), err
	}
	options, err := arg.ScanOptions(c, c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	page, next := z.Scan(cursor, options.Count, options.Match)
	return options.Page(next, page)
}
