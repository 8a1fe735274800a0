// Package bitcmd holds the commands that treat a string as a row of bits.
package bitcmd

import (
	"cmp"
	"slices"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/bitmap"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers returns the group's commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"getbit":      getbit,
		"setbit":      setbit,
		"bitcount":    bitcount,
		"bitpos":      bitpos,
		"bitop":       bitop,
		"bitfield":    bitfield(false),
		"bitfield_ro": bitfield(true),
	}
}

const (
	errOffset    = resp.Error("ERR bit offset is not an integer or out of range")
	errBit       = resp.Error("ERR bit is not an integer or out of range")
	errNotOfMany = resp.Error("ERR BITOP NOT must be called with a single source key.")
)

const maxOffset = 8*value.MaxStringLen - 1

// bits is a key's bytes, with the meter whose marks name that key.
type bits struct {
	data   []byte
	meter  *meter.Meter
	exists bool
}

func read(c *core.Call, key string) (bits, error) {
	s, err := core.Read[*value.String](c, key)
	if s == nil {
		return bits{meter: c.Env(key).Meter}, err
	}
	return bits{s.Bytes(), s.Meter(), true}, nil
}

// edit makes a key's string at least size bytes long, and reports whether it had to grow.
func edit(c *core.Call, key string, size int) (b bits, grew bool, err error) {
	s, err := core.Write[*value.String](c, key)
	if err != nil {
		return b, false, err
	}
	isNew := s == nil
	if isNew {
		s = value.NewRawString(nil)
	}
	if err := c.Reserve(s.Growth(size)); err != nil {
		return b, false, err
	}
	if isNew {
		c.Put(key, s)
	}
	grew = s.Len() < size
	return bits{s.Edit(size), s.Meter(), true}, grew, nil
}

func getbit(c *core.Call) (resp.Value, error) {
	offset, err := arg.IntIn(c.Args[2], 0, maxOffset, errOffset)
	if err != nil {
		return resp.Value{}, err
	}
	b, err := read(c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	return resp.Int(bitmap.Bit(offset).Get(b.meter, b.data)), nil
}

func setbit(c *core.Call) (resp.Value, error) {
	offset, err := arg.IntIn(c.Args[2], 0, maxOffset, errOffset)
	if err != nil {
		return resp.Value{}, err
	}
	bit, err := arg.IntIn(c.Args[3], 0, 1, errBit)
	if err != nil {
		return resp.Value{}, err
	}
	key, field := c.Args[1], bitmap.Bit(offset)
	b, grew, err := edit(c, key, field.Bytes())
	if err != nil {
		return resp.Value{}, err
	}
	was := field.Set(b.meter, b.data, bit)
	if grew || was != bit {
		c.Changed(core.StringEvent, "setbit", key)
	}
	return resp.Int(was), nil
}

func parseOperator(word string, sources int) (bitmap.Operator, error) {
	names := []string{
		bitmap.And: "and", bitmap.Or: "or", bitmap.Xor: "xor", bitmap.Not: "not",
		bitmap.Diff: "diff", bitmap.Diff1: "diff1", bitmap.AndOr: "andor", bitmap.One: "one",
	}
	i := slices.Index(names, arg.Keyword(word))
	switch op := bitmap.Operator(i); {
	case i < 0:
		return 0, arg.ErrSyntax
	case op == bitmap.Not && sources > 1:
		return 0, errNotOfMany
	case (op == bitmap.Diff || op == bitmap.Diff1 || op == bitmap.AndOr) && sources < 2:
		return 0, core.Errorf("ERR BITOP %s must be called with at least two source keys.", strings.ToUpper(names[i]))
	default:
		return op, nil
	}
}

func bitop(c *core.Call) (resp.Value, error) {
	destination, keys := c.Args[2], c.Args[3:]
	op, err := parseOperator(c.Args[1], len(keys))
	if err != nil {
		return resp.Value{}, err
	}
	sources, size := make([][]byte, len(keys)), 0
	for i, key := range keys {
		b, err := read(c, key)
		if err != nil {
			return resp.Value{}, err
		}
		sources[i], size = b.data, max(size, len(b.data))
	}
	if size == 0 {
		if c.Delete(destination) {
			c.Changed(core.GenericEvent, "del", destination)
		}
		return resp.Int(0), nil
	}
	if err := cmp.Or(c.Reserve(int64(size)), c.Afford(int64(size)*int64(len(keys))/meter.BytesPerStep)); err != nil {
		return resp.Value{}, err
	}
	result := make([]byte, size)
	bitmap.Combine(c.Meter, op, result, sources)
	c.Put(destination, value.NewRawString(result))
	c.Changed(core.StringEvent, "set", destination)
	return resp.Int(size), nil
}
