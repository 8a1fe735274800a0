package setcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const errTooFewKeys = resp.Error("ERR Number of keys can't be greater than number of args")

// operation fills an empty set from its operands.
type operation func(sets value.Operands, result *value.Set, check value.Check) error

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
		if err := combine(sets, result, c.Check); err != nil {
			return resp.Value{}, err
		}
		return whole(c, result)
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
		if err := combine(sets, result, c.Check); err != nil {
			return resp.Value{}, err
		}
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
	err = sets.Common(c.Check, func(member string) bool {
		c.Meter.AddReturn(len(member))
		members = append(members, resp.Bulk(member))
		return true
	})
	return resp.Set(members...), err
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
	err = sets.Common(c.Check, func(string) bool {
		count++
		return count != limit
	})
	return resp.Int(count), err
}
