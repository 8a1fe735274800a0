// Package hllcmd holds the HyperLogLog commands. A HyperLogLog is a string.
package hllcmd

import (
	"cmp"

	"kvtutor/engine/core"
	"kvtutor/engine/ds/hll"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers returns the group's commands.
func Handlers() core.Handlers {
	return core.Handlers{"pfadd": pfadd, "pfcount": pfcount, "pfmerge": pfmerge}
}

const (
	errNotASketch = resp.Error("WRONGTYPE Key is not a valid HyperLogLog string value.")
	errCorrupt    = resp.Error("INVALIDOBJ Corrupted HLL object detected")
)

// A sparse sketch that runs out of room reserves twice its size, but at most this much extra.
const maxSpare = 300

// counter is a key's sketch, open for change.
type counter struct {
	hll.Sketch
	str         *value.String
	sparseLimit int
}

// open returns nil for a missing key.
func open(c *core.Call, key string, access core.Access) (*counter, error) {
	r, err := c.FindAs(value.TypeString, key, access)
	if r == 0 {
		return nil, err
	}
	str := c.Open(r).(*value.String)
	if _, ok := hll.Open(str.Bytes()); !ok {
		return nil, errNotASketch
	}
	sketch, _ := hll.Open(str.Edit(0))
	return &counter{sketch, str, sparseLimit(c)}, nil
}

func sparseLimit(c *core.Call) int { return int(c.Env("").Thresholds.HLLSparseMaxBytes) }

func openOrCreate(c *core.Call, key string) (k *counter, created bool, err error) {
	if k, err = open(c, key, core.ForWrite); k != nil || err != nil {
		return k, false, err
	}
	k = &counter{Sketch: hll.New(), sparseLimit: sparseLimit(c)}
	k.str = value.NewRawString(k.Bytes())
	c.Put(key, k.str)
	return k, true, nil
}

// save gives the string the sketch's bytes, which may have moved.
func (k *counter) save() {
	size, room := len(k.Bytes()), k.str.Room()
	switch {
	case k.Dense():
		room = 0
	case size > room:
		room = min(size+min(size, maxSpare), k.sparseLimit)
	}
	k.str.Replace(k.Bytes(), room)
}

func pfadd(c *core.Call) (resp.Value, error) {
	k, changed, err := openOrCreate(c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	defer k.save()
	for _, element := range c.Args[2:] {
		rose, err := k.Add(k.str.Meter(), element, k.sparseLimit)
		if err != nil {
			return resp.Value{}, errCorrupt
		}
		changed = changed || rose
	}
	if changed {
		k.Forget()
		c.Changed(core.StringEvent, "pfadd", c.Args[1])
	}
	return resp.Flag(changed), nil
}

// union merges the sketches of some keys, and reports whether any is dense.
func union(c *core.Call, keys []string) (_ *hll.Registers, dense bool, err error) {
	var registers hll.Registers
	for _, key := range keys {
		str, err := core.Read[*value.String](c, key)
		if err = cmp.Or(err, c.Check()); err != nil {
			return nil, false, err
		}
		if str == nil {
			continue
		}
		sketch, ok := hll.Open(str.Bytes())
		if !ok {
			return nil, false, errNotASketch
		}
		if registers.Merge(str.Meter(), &sketch) != nil {
			return nil, false, errCorrupt
		}
		dense = dense || sketch.Dense()
	}
	return &registers, dense, nil
}

func pfcount(c *core.Call) (resp.Value, error) {
	if len(c.Args) > 2 {
		registers, _, err := union(c, c.Args[1:])
		if err != nil {
			return resp.Value{}, err
		}
		return resp.Int(registers.Estimate()), nil
	}
	k, err := open(c, c.Args[1], core.ForRead)
	if k == nil {
		return resp.Int(0), err
	}
	_, fresh := k.Remembered()
	count, err := k.Count(k.str.Meter())
	if err != nil {
		return resp.Value{}, errCorrupt
	}
	if !fresh {
		c.Modified(c.Args[1]) // the header now remembers the count
	}
	return resp.Int(count), nil
}

func pfmerge(c *core.Call) (resp.Value, error) {
	registers, dense, err := union(c, c.Args[1:])
	if err != nil {
		return resp.Value{}, err
	}
	k, _, err := openOrCreate(c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	defer k.save()
	if k.Absorb(k.str.Meter(), registers, dense, k.sparseLimit) != nil {
		return resp.Value{}, errCorrupt
	}
	c.Changed(core.StringEvent, "pfadd", c.Args[1])
	return resp.OK(), nil
}
