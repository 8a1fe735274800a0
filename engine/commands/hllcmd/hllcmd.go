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

// A sparse sketch wants room for one run to split. Without that it reserves
// twice what it needs, but at most maxSpare extra.
const (
	splitSize = 3
	maxSpare  = 300
	tightSize = 31 // a string this short has no record of its spare room
)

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

// reserve models the room that Redis makes before it changes a sparse sketch.
func (k *counter) reserve() {
	if need, room := len(k.Bytes())+splitSize, k.str.Room(); !k.Dense() && (need > room || room <= tightSize) {
		k.str.Replace(k.Bytes(), min(need+min(need, maxSpare), k.sparseLimit))
	}
}

// save gives the string the sketch's bytes, which may have moved.
func (k *counter) save() {
	room := k.str.Room()
	if k.Dense() || room <= tightSize {
		room = 0
	}
	k.str.Replace(k.Bytes(), room)
}

func pfadd(c *core.Call) (resp.Value, error) {
	k, changed, err := openOrCreate(c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	for _, element := range c.Args[2:] {
		k.reserve()
		rose, err := k.Add(k.str.Meter(), element, k.sparseLimit)
		if k.save(); err != nil {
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
