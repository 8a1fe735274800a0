package listcmd

import (
	"cmp"
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errZeroRank = resp.Error("ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... " +
		"or use negative to start from the end of the list")
	errNegativeCount  = resp.Error("ERR COUNT can't be negative")
	errNegativeMaxLen = resp.Error("ERR MAXLEN can't be negative")
)

func llen(c *core.Call) (resp.Value, error) {
	r, err := c.FindAs(value.TypeList, c.Args[1], core.ForRead)
	if r == 0 {
		return resp.Int(0), err
	}
	_, length := c.DB().Shape(r)
	return resp.Int(length), nil
}

func lindex(c *core.Call) (resp.Value, error) {
	list, err := core.Read[*value.List](c, c.Args[1])
	if list == nil {
		return resp.Null(), err
	}
	index, err := arg.Int(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	return resp.BulkOrNull(list.Get(index)), nil
}

func lrange(c *core.Call) (resp.Value, error) {
	first, last, err := parseIndexes(c.Args[2:])
	if err != nil {
		return resp.Value{}, err
	}
	list, err := core.Read[*value.List](c, c.Args[1])
	if list == nil {
		return resp.Array(), err
	}
	_, n := list.Span(first, last)
	if err := c.ReserveElements(list, int64(n)); err != nil {
		return resp.Value{}, err
	}
	items := make([]resp.Value, 0, n)
	for element := range list.Range(first, last) {
		items = append(items, resp.Bulk(element))
	}
	return resp.Array(items...), nil
}

// search is what LPOS's options ask for. A count or maxLen of 0 is no limit.
type search struct {
	from          value.End
	rank          int
	count, maxLen int64
	many          bool // COUNT was given, so the reply is an array
}

func parseSearch(options []string) (s search, err error) {
	s.rank, s.count = 1, 1
	for ; len(options) > 0 && err == nil; options = options[2:] {
		switch name := options[0]; {
		case len(options) < 2:
			return s, arg.ErrSyntax
		case arg.Is(name, "rank"):
			if s.from, s.rank, err = parseSigned(options[1]); err == nil && s.rank == 0 {
				err = errZeroRank
			}
		case arg.Is(name, "count"):
			s.many = true
			s.count, err = arg.AtLeast(options[1], 0, errNegativeCount)
		case arg.Is(name, "maxlen"):
			s.maxLen, err = arg.AtLeast(options[1], 0, errNegativeMaxLen)
		default:
			err = arg.ErrSyntax
		}
	}
	return s, err
}

func lpos(c *core.Call) (resp.Value, error) {
	s, err := parseSearch(c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	list, err := core.Read[*value.List](c, c.Args[1])
	var found []resp.Value
	if list != nil {
		for index := range list.Positions(c.Args[2], s.from, cmp.Or(int(s.maxLen), math.MaxInt), s.rank-1) {
			err = c.ReserveReply(1, 0)
			if found = append(found, resp.Int(index)); int64(len(found)) == s.count || err != nil {
				break
			}
		}
	}
	switch {
	case s.many:
		return resp.Array(found...), err
	case len(found) == 0:
		return resp.Null(), err
	default:
		return found[0], nil
	}
}
