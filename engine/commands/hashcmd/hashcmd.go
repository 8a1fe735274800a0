// Package hashcmd runs the hash commands, those for the expiry of fields included.
//
// Looking a key up removes its fields whose time has passed, so no handler meets one.
package hashcmd

import (
	"kvtutor/engine/core"
	"kvtutor/engine/value"
)

// Handlers are the hash commands by name.
func Handlers() core.Handlers {
	return core.Handlers{
		"hset":         hset,
		"hmset":        hmset,
		"hsetnx":       hsetnx,
		"hdel":         hdel,
		"hincrby":      hincrby,
		"hincrbyfloat": hincrbyfloat,
		"hget":         hget,
		"hmget":        hmget,
		"hexists":      hexists,
		"hstrlen":      hstrlen,
		"hlen":         hlen,
		"hgetall":      hgetall,
		"hkeys":        hkeys,
		"hvals":        hvals,
		"hscan":        hscan,
		"hrandfield":   hrandfield,
		"hexpire":      expire(clock{unit: second}),
		"hpexpire":     expire(clock{unit: millisecond}),
		"hexpireat":    expire(clock{unit: second, absolute: true}),
		"hpexpireat":   expire(clock{unit: millisecond, absolute: true}),
		"httl":         timeLeft(clock{unit: second}),
		"hpttl":        timeLeft(clock{unit: millisecond}),
		"hexpiretime":  timeLeft(clock{unit: second, absolute: true}),
		"hpexpiretime": timeLeft(clock{unit: millisecond, absolute: true}),
		"hpersist":     hpersist,
		"hgetdel":      hgetdel,
		"hgetex":       hgetex,
		"hsetex":       hsetex,
	}
}

func createHash(c *core.Call) *value.Hash {
	hash := value.NewHash(c.Env(c.Args[1]))
	c.Put(c.Args[1], hash)
	return hash
}

func report(c *core.Call, event string) { c.Changed(core.HashEvent, event, c.Args[1]) }

// writeHash is the command's hash, new if need be.
func writeHash(c *core.Call) (*value.Hash, error) {
	hash, err := core.Write[*value.Hash](c, c.Args[1])
	if hash == nil && err == nil {
		hash = createHash(c)
	}
	return hash, err
}

// readHash is the command's hash, to read, or nil.
func readHash(c *core.Call) (*value.Hash, error) { return affordable(c, core.Read[*value.Hash]) }

// editHash is the command's hash, to change fields that it has, or nil.
func editHash(c *core.Call) (*value.Hash, error) { return affordable(c, core.Write[*value.Hash]) }

// affordable opens the hash, unless searching it for each argument is too much work.
func affordable(c *core.Call, open func(*core.Call, string) (*value.Hash, error)) (*value.Hash, error) {
	hash, err := open(c, c.Args[1])
	if hash == nil {
		return nil, err
	}
	if err := c.Afford(hash.SearchSteps(len(c.Args)-2, 0)); err != nil {
		return nil, err
	}
	return hash, nil
}

// expect readies a hash for fields and values, unless setting them is too much work.
func expect(c *core.Call, hash *value.Hash, pairs []string) error {
	hash.Expect(pairs)
	err := c.Afford(hash.SearchSteps(len(pairs)/2, len(pairs)/2))
	if err != nil && hash.Len() == 0 {
		c.Delete(c.Args[1])
	}
	return err
}

// shrunk reports that fields were deleted, perhaps the last.
func shrunk(c *core.Call, hash *value.Hash) {
	report(c, "hdel")
	c.DropIfEmpty(c.Args[1], hash)
}
