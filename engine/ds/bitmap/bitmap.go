// Package bitmap reads and writes a string's bytes as a row of bits.
//
// Bit 0 is the highest bit of the first byte, and past the end every bit reads
// as 0. A field is an integer of up to 64 bits at any offset, highest bit first:
//
//	offset   0       8       16
//	         01100110 01101111      "fo"
//	              ╰─u5─╯            at offset 5: 11001, which is 25
//
// Reaching an offset takes one step. Counting, searching and combining take a
// step for each 64 bytes, and go eight bytes at a time.
//
// The hard case is arithmetic in a field too narrow for the result: see Overflow.
//
// In a mark, At is a bit's offset, Text is the field's type ("u1" for one bit),
// and Value and Was are numbers. Moves, all of meter.String, are in bytes:
//
//	Collect  counted the bits of Count bytes, from At to To
//	Pass     searched Count bytes, from At to To
package bitmap

import (
	"encoding/binary"
	"math/bits"

	"kvtutor/engine/meter"
)

// Span is the bits from First to Last, both included. It must lie within the
// bytes, and not be empty.
type Span struct{ First, Last int64 }

// edges masks the span's bits in its first and last byte.
func (s Span) edges() (head, tail byte) { return 0xff >> (s.First % 8), 0xff << (7 - s.Last%8) }

func scanned(m *meter.Meter, op meter.Op, first, last int64) {
	count := int(last - first + 1)
	m.AddBytes(count)
	m.Move(meter.Move{Structure: meter.String, Op: op, At: int(first), To: int(last), Count: count})
}

// Count says how many bits of a span are 1.
func Count(m *meter.Meter, data []byte, s Span) int64 {
	scanned(m, meter.Collect, s.First/8, s.Last/8)
	data = data[s.First/8 : s.Last/8+1]
	head, tail := s.edges()
	count := -int64(bits.OnesCount8(data[0]&^head) + bits.OnesCount8(data[len(data)-1]&^tail))
	for ; len(data) >= 8; data = data[8:] {
		count += int64(bits.OnesCount64(binary.LittleEndian.Uint64(data)))
	}
	for _, b := range data {
		count += int64(bits.OnesCount8(b))
	}
	return count
}

// Find returns the offset of a span's first bit that is 0, or 1, as asked.
func Find(m *meter.Meter, data []byte, s Span, bit int64) (offset int64, found bool) {
	unwanted := uint64(bit - 1) // eight bytes without that bit
	first, last := s.First/8, s.Last/8
	head, tail := s.edges()
	at := first
	hits := (data[at] ^ byte(unwanted)) & head
	for hits == 0 && at < last {
		for at+8 < last && binary.LittleEndian.Uint64(data[at+1:]) == unwanted {
			at += 8
		}
		at++
		hits = data[at] ^ byte(unwanted)
	}
	if at == last {
		hits &= tail
	}
	scanned(m, meter.Pass, first, at)
	if hits == 0 {
		return 0, false
	}
	offset = 8*at + int64(bits.LeadingZeros8(hits))
	Bit(offset).mark(m, meter.Read, bit, bit)
	return offset, true
}
