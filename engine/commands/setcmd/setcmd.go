// Package setcmd runs the set commands.
package setcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers are the set commands by name.
func Handlers() core.Handlers {
	return core.Handlers{
		"sadd":        sadd,
		"srem":        srem,
		"smove":       smove,
		"scard":       scard,
		"sismember":   sismember,
		"smismember":  smismember,
		"smembers":    smembers,
		"sscan":       sscan,
		"spop":        spop,
		"srandmember": srandmember,
		"sinter":      sinter,
		"sintercard":  sintercard,
		"sunion":      send(value.Operands.Union),
		"sdiff":       send(value.Operands.Difference),
		"sinterstore": store("sinterstore", value.Operands.Intersection),
		"sunionstore": store("sunionstore", value.Operands.Union),
		"sdiffstore":  store("sdiffstore", value.Operands.Difference),
	}
}

func createSet(c *core.Call, key string) *value.Set {
	set := value.NewSet(c.Env(key))
	c.Put(key, set)
	return set
}

// shrunk reports a write that may have left the set empty.
func shrunk(c *core.Call, event, key string, set *value.Set) {
	c.Changed(core.SetEvent, event, key)
	c.DropIfEmpty(key, set)
}

func sadd(c *core.Call) (resp.Value, error) {
	key, members := c.Args[1], c.Args[2:]
	set, err := core.Write[*value.Set](c, key)
	if err != nil {
		return resp.Value{}, err
	}
	if set == nil {
		set = createSet(c, key)
	}
	before := set.Len()
	set.Expect(len(members), members[0])
	if err := c.Afford(set.SearchSteps(len(members), len(members))); err != nil {
		if before == 0 {
			c.Delete(key)
		}
		return resp.Value{}, err
	}
	for _, member := range members {
		set.Add(member)
	}
	if set.Len() > before {
		c.Changed(core.SetEvent, "sadd", key)
	}
	return resp.Int(set.Len() - before), nil
}

func srem(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	set, err := core.Write[*value.Set](c, key)
	if set == nil {
		return resp.Int(0), err
	}
	if err := c.Afford(set.SearchSteps(len(c.Args)-2, 0)); err != nil {
		return resp.Value{}, err
	}
	before := set.Len()
	for _, member := range c.Args[2:] {
		set.Remove(member)
	}
	if set.Len() < before {
		shrunk(c, "srem", key, set)
	}
	return resp.Int(before - set.Len()), nil
}

func smove(c *core.Call) (resp.Value, error) {
	sourceKey, targetKey, member := c.Args[1], c.Args[2], c.Args[3]
	source, err := core.Write[*value.Set](c, sourceKey)
	if source == nil {
		return resp.Int(0), err
	}
	if targetKey == sourceKey {
		return resp.Flag(source.Has(member)), nil
	}
	target, err := core.Write[*value.Set](c, targetKey)
	if err != nil || !source.Remove(member) {
		return resp.Int(0), err
	}
	shrunk(c, "srem", sourceKey, source)
	if target == nil {
		target = createSet(c, targetKey)
		target.Expect(1, member)
	}
	if target.Add(member) {
		c.Changed(core.SetEvent, "sadd", targetKey)
	}
	return resp.Int(1), nil
}

func scard(c *core.Call) (resp.Value, error) {
	set, err := core.Read[*value.Set](c, c.Args[1])
	if set == nil {
		return resp.Int(0), err
	}
	return resp.Int(set.Len()), nil
}

func sismember(c *core.Call) (resp.Value, error) {
	set, err := core.Read[*value.Set](c, c.Args[1])
	return resp.Flag(set != nil && set.Has(c.Args[2])), err
}

func smismember(c *core.Call) (resp.Value, error) {
	set, err := core.Read[*value.Set](c, c.Args[1])
	answers := make([]resp.Value, len(c.Args)-2)
	for i := 0; i < len(answers) && err == nil; i++ {
		answers[i], err = resp.Flag(set != nil && set.Has(c.Args[2+i])), c.Check()
	}
	return resp.Array(answers...), err
}

func smembers(c *core.Call) (resp.Value, error) {
	set, err := core.Read[*value.Set](c, c.Args[1])
	if set == nil {
		return resp.Set(), err
	}
	return whole(c, set)
}

func whole(c *core.Call, set *value.Set) (resp.Value, error) {
	if err := c.ReserveElements(set, int64(set.Len())); err != nil {
		return resp.Value{}, err
	}
	members := make([]resp.Value, 0, set.Len())
	for member := range set.All() {
		members = append(members, resp.Bulk(member))
	}
	return resp.Set(members...), nil
}

func sscan(c *core.Call) (resp.Value, error) {
	cursor, err := arg.Cursor(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	set, err := core.Read[*value.Set](c, c.Args[1])
	if set == nil {
		return resp.Array(resp.Bulk("0"), resp.Array()), err
	}
	scan, err := arg.ScanOptions(c, c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	members, next := set.Scan(cursor, scan.Count, scan.Match)
	return scan.Page(next, members)
}
