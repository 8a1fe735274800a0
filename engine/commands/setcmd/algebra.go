package setcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const errTooFewKeys = resp.Error("ERR Number of keys can't be greater than number of args")

// operation fills an empty set from its operands.
type operation func(sets value.Operands, result *value.Set)

// operands looks every key up, so that a wrong type is an error even where a
// missing key has settled the result.
func operands(c *core.Call, keys []string) (sets value.Operands, err error) {
	sets = make(value.Operands, len(keys))
	for i, key := range keys {
		if sets[i], err = core.Read[*value.Set](c, key); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

func send(combine operation) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		sets, err := operands(c, c.Args[1:])
		if err != nil {
			return resp.Value{}, err
		}
		result := sets.Scratch(c.Env(c.Args[1]))
		combine(sets, result)
		return whole(result), nil
	}
}

func store(event string, combine operation) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		key := c.Args[1]
		sets, err := operands(c, c.Args[2:])
		if err != nil {
			return resp.Value{}, err
		}
		result := value.NewSet(c.Env(key))
		combine(sets, result)
		if result.Len() > 0 {
			c.Put(key, result)
			c.Changed(core.SetEvent, event, key)
		} else if c.Delete(key) {
			c.Changed(core.GenericEvent, "del", key)
		}
		return resp.Int(result.Len()), nil
	}
}

func sinter(c *core.Call) (resp.Value, error) {
	sets, err := operands(c, c.Args[1:])
	if err != nil {
		return resp.Value{}, err
	}
	var members []resp.Value
	for member := range sets.Common() {
		c.Meter.AddReturn(len(member))
		members = append(members, resp.Bulk(member))
	}
	return resp.Set(members...), nil
}

func sintercard(c *core.Call) (resp.Value, error) {
	numKeys, err := arg.AtLeast(c.Args[1], 1, arg.ErrNumKeys)
	if err != nil {
		return resp.Value{}, err
	}
	rest := c.Args[2:]
	if numKeys > int64(len(rest)) {
		return resp.Value{}, errTooFewKeys
	}
	var limit, count int64
	for options := rest[numKeys:]; len(options) > 0; options = options[2:] {
		if len(options) < 2 || !arg.Is(options[0], "limit") {
			return resp.Value{}, arg.ErrSyntax
		}
		if limit, err = arg.AtLeast(options[1], 0, arg.ErrNegativeLimit); err != nil {
			return resp.Value{}, err
		}
	}
	sets, err := operands(c, rest[:numKeys])
	if err != nil {
		return resp.Value{}, err
	}
	for range sets.Common() {
		if count++; count == limit {
			break
		}
	}
	return resp.Int(count), nil
}
