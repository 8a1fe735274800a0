package codec

import (
	"encoding/binary"
	"math"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// MessagePack's type bytes. Each is the first of a run whose sizes double.
const (
	fixMap    = 0x80
	fixArray  = 0x90
	fixString = 0xa0
	packNil   = 0xc0
	packFalse = 0xc2
	packTrue  = 0xc3
	float32At = 0xca
	float64At = 0xcb
	uint8At   = 0xcc
	int8At    = 0xd0
	string8At = 0xd9
	array16At = 0xdc
	map16At   = 0xde
	fixMinus  = 0xe0
)

// maxPackDepth is where cmsgpack writes nil in place of a table.
const maxPackDepth = 16

func messagePackLibrary() *lua.LTable {
	library := sandbox.Library(sandbox.Funcs{
		"pack":         packMessages,
		"unpack":       func(c sandbox.Call) int { return unpackMessages(c, 0, 0) },
		"unpack_one":   func(c sandbox.Call) int { return unpackMessages(c, 1, c.IntOr(2, 0)) },
		"unpack_limit": func(c sandbox.Call) int { return unpackMessages(c, c.Int(2), c.IntOr(3, 0)) },
	})
	library.RawSetString("_NAME", lua.LString("cmsgpack"))
	library.RawSetString("_VERSION", lua.LString("lua-cmsgpack 0.4.0"))
	return library
}

type packer struct {
	c   sandbox.Call
	out *sandbox.Buffer
}

func packMessages(c sandbox.Call) int {
	if c.Count() == 0 {
		c.FailArg(0, "MessagePack pack needs input.")
	}
	p := packer{c, c.NewBuffer()}
	for _, v := range c.Args(1) {
		p.value(v, 0)
	}
	return c.Return(p.out.Value())
}

// put writes a type byte and the low bytes of n.
func (p packer) put(kind byte, n uint64, size int) {
	p.out.Add(string(append([]byte{kind}, binary.BigEndian.AppendUint64(nil, n)[8-size:]...)))
}

// putSmallest writes n in the first size, from the given one up, that holds so many bits of it.
func (p packer) putSmallest(kind byte, n, magnitude uint64, size int) {
	for ; size < 8 && magnitude>>(8*size) != 0; size *= 2 {
		kind++
	}
	p.put(kind, n, size)
}

// header writes a length inside the fixed type byte, if it is under room.
func (p packer) header(length int, fixed byte, room int, kind byte, size int) {
	if length < room {
		p.put(fixed|byte(length), 0, 0)
	} else {
		p.putSmallest(kind, uint64(length), uint64(length), size)
	}
}

func (p packer) value(v lua.LValue, depth int) {
	p.c.Work(2)
	switch v := v.(type) {
	case lua.LBool:
		if v {
			p.put(packTrue, 0, 0)
		} else {
			p.put(packFalse, 0, 0)
		}
	case lua.LNumber:
		p.number(float64(v))
	case lua.LString:
		p.header(len(v), fixString, 32, string8At, 1)
		p.out.Add(string(v))
	case *lua.LTable:
		p.table(v, depth)
	default:
		p.put(packNil, 0, 0)
	}
}

func (p packer) number(f float64) {
	switch n := sandbox.Truncate(f); {
	case float64(n) != f && float64(float32(f)) == f:
		p.put(float32At, uint64(math.Float32bits(float32(f))), 4)
	case float64(n) != f:
		p.put(float64At, math.Float64bits(f), 8)
	case n >= -32 && n < 128:
		p.put(byte(n), 0, 0)
	case n > 0:
		p.putSmallest(uint8At, uint64(n), uint64(n), 1)
	default:
		p.putSmallest(int8At, uint64(n), uint64(^n)<<1, 1)
	}
}

func (p packer) table(t *lua.LTable, depth int) {
	if depth == maxPackDepth {
		p.put(packNil, 0, 0)
		return
	}
	if highest, count, ok := listShape(p.c, t); ok && highest == count {
		p.header(count, fixArray, 16, array16At, 2)
		for i := range count {
			p.value(sandbox.At(t, i+1), depth+1)
		}
		return
	}
	count := 0
	for range p.c.Entries(t) {
		count++
	}
	p.header(count, fixMap, 16, map16At, 2)
	for key, v := range p.c.Entries(t) {
		p.value(key, depth+1)
		p.value(v, depth+1)
	}
}

type unpacker struct {
	c    sandbox.Call
	rest string
}

// unpackMessages reads everything if limit and offset are 0. Otherwise its first
// result is the next offset, or -1 at the end.
func unpackMessages(c sandbox.Call, limit, offset int) int {
	input, all := c.Str(1), limit == 0 && offset == 0
	if offset < 0 || limit < 0 {
		c.Fail("Invalid request to unpack with offset of %d and limit of %d.", offset, len(input))
	}
	if offset > len(input) {
		c.Fail("Start offset %d greater than input length %d.", offset, len(input))
	}
	u := unpacker{c, input[offset:]}
	var values []lua.LValue
	for u.rest != "" && (all || len(values) < limit) {
		if values = append(values, u.value(0)); len(values) > sandbox.MaxValues {
			c.Fail("stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)")
		}
	}
	switch {
	case all:
		return c.Return(values...)
	case u.rest == "":
		return c.ReturnNumber(-1) + c.Return(values...)
	}
	return c.ReturnNumber(float64(len(input)-len(u.rest))) + c.Return(values...)
}

func (u *unpacker) take(size uint64) (s string) {
	if size > uint64(len(u.rest)) {
		u.c.Fail("Missing bytes in input.")
	}
	s, u.rest = u.rest[:size], u.rest[size:]
	return s
}

func (u *unpacker) unsigned(size uint64) (n uint64) {
	for _, b := range []byte(u.take(size)) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (u *unpacker) value(depth int) lua.LValue {
	if u.c.Work(2); depth > maxDepth {
		u.c.Fail("stack overflow (too many nested values)")
	}
	switch kind := u.unsigned(1); {
	case kind < fixMap || kind >= fixMinus:
		return lua.LNumber(int8(kind))
	case kind < fixArray:
		return u.table(kind-fixMap, true, depth)
	case kind < fixString:
		return u.table(kind-fixArray, false, depth)
	case kind < packNil:
		return u.c.Part(u.take(kind - fixString))
	case kind == packNil:
		return lua.LNil
	case kind == packFalse || kind == packTrue:
		return lua.LBool(kind == packTrue)
	case kind == float32At:
		return lua.LNumber(math.Float32frombits(uint32(u.unsigned(4))))
	case kind == float64At:
		return lua.LNumber(math.Float64frombits(u.unsigned(8)))
	case kind-uint8At < 4:
		return lua.LNumber(u.unsigned(1 << (kind - uint8At)))
	case kind-int8At < 4:
		size := uint64(1) << (kind - int8At)
		return lua.LNumber(signExtend(u.unsigned(size), int(size)))
	case kind-string8At < 3:
		return u.c.Part(u.take(u.unsigned(1 << (kind - string8At))))
	case kind-array16At < 2:
		return u.table(u.unsigned(2<<(kind-array16At)), false, depth)
	case kind-map16At < 2:
		return u.table(u.unsigned(2<<(kind-map16At)), true, depth)
	}
	u.c.Fail("Bad data format in input.")
	return nil
}

func signExtend(n uint64, size int) int64 {
	spare := 8 * max(0, 8-size)
	return int64(n<<spare) >> spare
}

func (u *unpacker) table(count uint64, keyed bool, depth int) lua.LValue {
	t := u.c.NewTable(0)
	for i := range count {
		var key lua.LValue = lua.LNumber(i + 1)
		if keyed {
			key = u.value(depth + 1)
		}
		u.c.Set(t, key, u.value(depth+1))
	}
	return t
}
