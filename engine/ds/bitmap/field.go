package bitmap

import (
	"math"
	"strconv"

	"kvtutor/engine/meter"
)

// Field is an integer's place and type. Width is from 1 to 64, or 63 if unsigned.
type Field struct {
	Offset int64
	Width  int
	Signed bool
}

// Bit is the field of one bit.
func Bit(offset int64) Field { return Field{Offset: offset, Width: 1} }

// Bytes is how long a string must be to hold the field.
func (f Field) Bytes() int { return int((f.Offset + int64(f.Width) + 7) / 8) }

// Type is the field's type as BITFIELD spells it.
func (f Field) Type() string {
	if f.Signed {
		return "i" + strconv.Itoa(f.Width)
	}
	return "u" + strconv.Itoa(f.Width)
}

func (f Field) mark(m *meter.Meter, effect meter.Effect, n, was int64) {
	if !m.TakesMark() {
		return
	}
	mark := meter.Mark{Effect: effect, At: int(f.Offset), Text: f.Type(), Value: strconv.FormatInt(n, 10)}
	if effect == meter.Changed {
		mark.Was = strconv.FormatInt(was, 10)
	}
	m.Mark(mark)
}

// wrap keeps the low bits of n that the field has room for.
func (f Field) wrap(n int64) int64 {
	unused := 64 - f.Width
	if f.Signed {
		return n << unused >> unused
	}
	return int64(uint64(n) << unused >> unused)
}

// Get reads the field.
func (f Field) Get(m *meter.Meter, data []byte) int64 {
	var n int64
	for at := f.Offset; at < f.Offset+int64(f.Width); at++ {
		n <<= 1
		if at/8 < int64(len(data)) {
			n |= int64(data[at/8] >> (7 - at%8) & 1)
		}
	}
	n = f.wrap(n)
	m.Add(meter.Return, 1)
	f.mark(m, meter.Read, n, n)
	return n
}

// Set writes a number that fits, and returns the one before. The data must hold the field.
func (f Field) Set(m *meter.Meter, data []byte, n int64) (was int64) {
	was = f.Get(nil, data)
	for i := range int64(f.Width) {
		at := f.Offset + int64(f.Width) - 1 - i
		data[at/8] ^= byte((was^n)>>i&1) << (7 - at%8)
	}
	m.Add(meter.Write, 1)
	f.mark(m, meter.Changed, n, was)
	return was
}

// Overflow says what becomes of a number that does not fit its field.
type Overflow uint8

// The choices, with what each makes of 255 + 3 in a u8.
const (
	Wrap     Overflow = iota // 2
	Saturate                 // 255
	Fail                     // nothing is written
)

func (f Field) limits() (lowest, highest int64) {
	if f.Signed {
		highest = math.MaxInt64 >> (64 - f.Width)
		return -highest - 1, highest
	}
	return 0, math.MaxInt64 >> (63 - f.Width)
}

func (f Field) overflowed(n, limit int64, o Overflow) (int64, bool) {
	if o == Saturate {
		return limit, true
	}
	return f.wrap(n), o == Wrap
}

// Fit returns what to write for n, or false if nothing is to be written.
func (f Field) Fit(n int64, o Overflow) (int64, bool) {
	lowest, highest := f.limits()
	switch {
	case n == f.wrap(n):
		return n, true
	case !f.Signed || highest-n < 0:
		// As in Redis, a negative number is a huge one to an unsigned field, and
		// so is one far enough below a signed field for the difference to wrap.
		return f.overflowed(n, highest, o)
	default:
		return f.overflowed(n, lowest, o)
	}
}

// Sum is Fit for the field's own number n plus an increment.
func (f Field) Sum(n, increment int64, o Overflow) (int64, bool) {
	lowest, highest := f.limits()
	switch {
	case increment > 0 && n > highest-increment:
		return f.overflowed(n+increment, highest, o)
	case increment < 0 && uint64(n-lowest) < uint64(-increment):
		return f.overflowed(n+increment, lowest, o)
	default:
		return n + increment, true
	}
}
