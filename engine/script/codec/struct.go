package codec

import (
	"iter"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// field is one item of a format of the struct library, with the sizes of a 64-bit C.
type field struct {
	code      byte
	size      int
	bigEndian bool
	align     int
}

// padding is the bytes to skip before the field, if it would start at offset.
func (f field) padding(offset int) int {
	if f.size == 0 || f.code == 'c' {
		return 0
	}
	return -offset & (min(f.size, f.align) - 1)
}

// fields reads the format in the first argument.
func fields(c sandbox.Call) iter.Seq[field] {
	const maxIntegerSize = 32
	format := c.Str(1)
	number := func(otherwise int) int {
		if format == "" || format[0]-'0' > 9 {
			return otherwise
		}
		n := 0
		for ; format != "" && format[0]-'0' <= 9; format = format[1:] {
			if n = n*10 + int(format[0]-'0'); n > math.MaxInt32 {
				c.Fail("integral size overflow")
			}
		}
		return n
	}
	return func(yield func(field) bool) {
		c.Work(2 * len(format))
		for f := (field{align: 1}); format != "" && format[0] != 0; {
			f.code, f.size, format = format[0], 0, format[1:]
			switch f.code {
			case ' ':
				continue
			case '<', '>':
				f.bigEndian = f.code == '>'
				continue
			case '!':
				if f.align = number(8); f.align == 0 || f.align&(f.align-1) != 0 {
					c.Fail("alignment %d is not a power of 2", f.align)
				}
				continue
			case 'b', 'B', 'x':
				f.size = 1
			case 'h', 'H':
				f.size = 2
			case 'f':
				f.size = 4
			case 'l', 'L', 'T', 'd':
				f.size = 8
			case 'i', 'I':
				if f.size = number(4); f.size > maxIntegerSize {
					c.Fail("integral size %d is larger than limit of %d", f.size, maxIntegerSize)
				}
			case 'c':
				f.size = number(1)
			case 's':
			default:
				c.FailArg(1, "invalid format option '"+string([]byte{f.code})+"'")
			}
			if !yield(f) {
				return
			}
		}
	}
}

func (f field) encode(n uint64) string {
	bytes := make([]byte, f.size)
	for i := range bytes {
		bytes[i] = byte(n >> (8 * i))
	}
	if f.bigEndian {
		slices.Reverse(bytes)
	}
	return string(bytes)
}

func (f field) decode(data string) (n uint64) {
	bytes := []byte(data)
	if !f.bigEndian {
		slices.Reverse(bytes)
	}
	for _, b := range bytes {
		n = n<<8 | uint64(b)
	}
	return n
}

func packStruct(c sandbox.Call) int {
	out, arg := c.NewBuffer(), 1
	c.Return(lua.LNil) // so that a missing argument is called nil, as in Redis
	for f := range fields(c) {
		out.Add(strings.Repeat("\x00", f.padding(out.Len())))
		if f.code == 'x' {
			out.Add("\x00")
			continue
		}
		switch arg++; f.code {
		case 'f':
			out.Add(f.encode(uint64(math.Float32bits(float32(c.Number(arg))))))
		case 'd':
			out.Add(f.encode(math.Float64bits(c.Number(arg))))
		case 's':
			out.Add(c.Str(arg))
			out.Add("\x00")
		case 'c':
			s := c.Str(arg)
			if len(s) < f.size {
				c.FailArg(arg+1, "string too short")
			}
			if f.size > 0 {
				s = s[:f.size]
			}
			out.Add(s)
		default:
			out.Add(f.encode(sandbox.Unsigned(c.Number(arg))))
		}
	}
	return c.Return(out.Value())
}

func unpackStruct(c sandbox.Call) int {
	data, at := c.Str(2), c.IntOr(3, 1)-1
	if at < 0 {
		c.FailArg(3, "offset must be 1 or greater")
	}
	take := func(size int) string {
		if size < 0 || size > len(data)-at {
			c.FailArg(2, "data string too short")
		}
		at += size
		return data[at-size : at]
	}
	var values []lua.LValue
	for f := range fields(c) {
		if len(values) >= sandbox.MaxValues {
			c.Fail("stack overflow (too many results)")
		}
		at += f.padding(at)
		switch bytes := take(f.size); {
		case f.code == 'x':
		case f.code == 'f':
			values = append(values, lua.LNumber(math.Float32frombits(uint32(f.decode(bytes)))))
		case f.code == 'd':
			values = append(values, lua.LNumber(math.Float64frombits(f.decode(bytes))))
		case f.code == 's':
			size := strings.IndexByte(data[at:], 0)
			if size < 0 {
				c.Scan(len(data) - at)
				c.Fail("unfinished string in data")
			}
			values = append(values, c.Part(take(size + 1)[:size]))
		case f.code == 'c' && f.size == 0: // the value before it is its size
			size, ok := 0.0, false
			if len(values) > 0 {
				size, ok = c.ToNumber(values[len(values)-1])
			}
			if !ok {
				c.Fail("format 'c0' needs a previous size")
			}
			values[len(values)-1] = c.Part(take(int(sandbox.Truncate(size))))
		case f.code == 'c':
			values = append(values, c.Part(bytes))
		case f.code >= 'a':
			values = append(values, lua.LNumber(signExtend(f.decode(bytes), f.size)))
		default:
			values = append(values, lua.LNumber(f.decode(bytes)))
		}
	}
	return c.Return(values...) + c.ReturnNumber(float64(at+1))
}

func structSize(c sandbox.Call) int {
	size := 0
	for f := range fields(c) {
		if f.code == 's' {
			c.FailArg(1, "option 's' has no fixed size")
		}
		if f.code == 'c' && f.size == 0 {
			c.FailArg(1, "option 'c0' has no fixed size")
		}
		size += f.padding(size) + f.size
	}
	return c.ReturnNumber(float64(size))
}
