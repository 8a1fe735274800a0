package zsetcmd

import (
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const errWeight = resp.Error("ERR weight value is not a float")

type operation uint8

const (
	union operation = iota
	intersection
	difference
)

// work is about how many members an operation has to go through or look for.
func (op operation) work(operands value.ZOperands) int64 {
	total, smallest := 0, operands[0].Len()
	for _, o := range operands {
		total, smallest = total+o.Len(), min(smallest, o.Len())
	}
	switch op {
	case intersection:
		total = smallest * len(operands)
	case difference:
		total = min(total, operands[0].Len()*len(operands))
	}
	return int64(total)
}

// readOperands looks up "numkeys key…" and returns the words after them.
func (op operation) readOperands(c *core.Call, words []string) (value.ZOperands, []string, error) {
	count, err := arg.Int(words[0])
	switch words = words[1:]; {
	case err != nil:
		return nil, nil, err
	case count < 1:
		return nil, nil, core.Errorf("ERR at least 1 input key is needed for '%s' command", c.Command.Name)
	case count > int64(len(words)):
		return nil, nil, arg.ErrSyntax
	}
	operands := make(value.ZOperands, count)
	for i, key := range words[:count] {
		operands[i].Weight = 1
		if r := c.Find(key, core.ForRead); r != 0 {
			if t := c.DB().Type(r); t != value.TypeZSet && t != value.TypeSet {
				return nil, nil, core.ErrWrongType
			}
			operands[i].Value = c.Value(r)
		}
	}
	return operands, words[count:], c.Afford(op.work(operands))
}

// run works out the result of "numkeys key… options".
func (op operation) run(c *core.Call, words []string, storing bool) (entries []value.ZEntry, withScores bool, err error) {
	operands, words, err := op.readOperands(c, words)
	how := value.ZSum
	for err == nil && len(words) > 0 {
		switch option, rest := words[0], words[1:]; {
		case arg.Is(option, "WEIGHTS") && op != difference && len(rest) >= len(operands):
			words, err = rest[len(operands):], setWeights(operands, rest)
		case arg.Is(option, "AGGREGATE") && op != difference && len(rest) > 0:
			how, err = aggregate(rest[0])
			words = rest[1:]
		case arg.Is(option, "WITHSCORES") && !storing:
			words, withScores = rest, true
		default:
			err = arg.ErrSyntax
		}
	}
	switch env := c.Env(""); {
	case err != nil:
		return nil, false, err
	case op == union:
		return operands.Union(env, how), withScores, nil
	case op == intersection:
		return operands.Intersection(env, how), withScores, nil
	default:
		return operands.Difference(env), withScores, nil
	}
}

func setWeights(operands value.ZOperands, words []string) (err error) {
	for i := range operands {
		if operands[i].Weight, err = arg.Float(words[i]); err != nil {
			return errWeight
		}
	}
	return nil
}

func aggregate(word string) (value.ZAggregate, error) {
	names := []string{value.ZSum: "sum", value.ZMin: "min", value.ZMax: "max", value.ZCount: "count"}
	i := slices.Index(names, arg.Keyword(word))
	if i < 0 {
		return 0, arg.ErrSyntax
	}
	return value.ZAggregate(i), nil
}

func (op operation) reply(c *core.Call) (resp.Value, error) {
	entries, withScores, err := op.run(c, c.Args[1:], false)
	if err != nil {
		return resp.Value{}, err
	}
	c.Meter.Add(meter.Return, len(entries))
	return listOf(c, entries, withScores)
}

func (op operation) store(c *core.Call) (resp.Value, error) {
	entries, _, err := op.run(c, c.Args[2:], true)
	if err != nil {
		return resp.Value{}, err
	}
	return Store(c, c.Args[1], entries, c.Command.Name)
}

func zintercard(c *core.Call) (resp.Value, error) {
	operands, words, err := intersection.readOperands(c, c.Args[1:])
	var limit, count int64
	for ; err == nil && len(words) > 0; words = words[2:] {
		if len(words) < 2 || !arg.Is(words[0], "LIMIT") {
			return resp.Value{}, arg.ErrSyntax
		}
		limit, err = arg.AtLeast(words[1], 0, arg.ErrNegativeLimit)
	}
	if err != nil {
		return resp.Value{}, err
	}
	for range operands.Common(value.ZSum) {
		if count++; count == limit {
			break
		}
	}
	return resp.Int(count), nil
}
