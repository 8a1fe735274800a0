package zsetcmd

import (
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errLimitByRank = resp.Error("ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX")
	errScoresByLex = resp.Error("ERR syntax error, WITHSCORES not supported in combination with BYLEX")
)

// query is a command of the ZRANGE family. An old spelling fixes the axis and
// the direction, and an open query takes them as options.
type query struct {
	by          axis
	reverse     bool
	open, store bool
	withScores  bool
}

// parse reads the two bounds and the options after them.
func (q *query) parse(args []string) (r value.ZRange, err error) {
	offset, limit := int64(0), int64(-1)
	for rest := args[2:]; len(rest) > 0; rest = rest[1:] {
		switch word := rest[0]; {
		case arg.Is(word, "WITHSCORES") && !q.store:
			q.withScores = true
		case arg.Is(word, "LIMIT") && len(rest) > 2:
			if offset, limit, err = arg.IntPair(rest[1], rest[2]); err != nil {
				return r, err
			}
			rest = rest[2:]
		case arg.Is(word, "REV") && q.open && !q.reverse:
			q.reverse = true
		case arg.Is(word, "BYSCORE") && q.open && q.by == byRank:
			q.by = byScore
		case arg.Is(word, "BYLEX") && q.open && q.by == byRank:
			q.by = byLex
		default:
			return r, arg.ErrSyntax
		}
	}
	low, high := args[0], args[1]
	switch {
	case q.by == byRank && limit != -1:
		return r, errLimitByRank
	case q.by == byLex && q.withScores:
		return r, errScoresByLex
	case q.by != byRank && q.reverse:
		low, high = high, low
	}
	r, err = q.by.between(low, high)
	r.Reverse, r.Offset, r.Limit = q.reverse, offset, limit
	return r, err
}

func zrange(spelling query) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		q := spelling
		r, err := q.parse(c.Args[2:])
		if err != nil {
			return resp.Value{}, err
		}
		z, err := core.Read[*value.ZSet](c, c.Args[1])
		if err != nil {
			return resp.Value{}, err
		}
		return listOf(c, z.Range(r), q.withScores)
	}
}

func zrangestore(c *core.Call) (resp.Value, error) {
	q := query{open: true, store: true}
	r, err := q.parse(c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	z, err := core.Read[*value.ZSet](c, c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	entries := z.Range(r)
	if r.Reverse {
		slices.Reverse(entries)
	}
	return Store(c, c.Args[1], entries, "zrangestore")
}

func zcount(by axis) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		r, err := by.between(c.Args[2], c.Args[3])
		if err != nil {
			return resp.Value{}, err
		}
		z, err := core.Read[*value.ZSet](c, c.Args[1])
		return resp.Int(z.Count(r)), err
	}
}

func zremrange(by axis, event string) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		r, err := by.between(c.Args[2], c.Args[3])
		if err != nil {
			return resp.Value{}, err
		}
		return remove(c, event, func(z *value.ZSet) int { return z.RemoveRange(r) })
	}
}
