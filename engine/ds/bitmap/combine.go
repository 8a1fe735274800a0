package bitmap

import (
	"encoding/binary"

	"kvtutor/engine/meter"
)

// Operator says in which sources a bit must be 1 to be 1 in a combination.
type Operator uint8

// The operators.
const (
	And   Operator = iota // in all
	Or                    // in any
	Xor                   // in an odd number
	Not                   // not in the first
	Diff                  // in the first and no other
	Diff1                 // in another but not the first
	AndOr                 // in the first and another
	One                   // in exactly one
)

// Combine fills dst, which is as long as the longest source.
func Combine(m *meter.Meter, op Operator, dst []byte, sources [][]byte) {
	m.AddBytes(len(dst) * len(sources))
	for at := 0; at < len(dst); at += 8 {
		first := wordAt(sources[0], at)
		all, odd := first, first
		var others, twice uint64
		for _, source := range sources[1:] {
			word := wordAt(source, at)
			twice |= word & (first | others)
			all, odd, others = all&word, odd^word, others|word
		}
		var word [8]byte
		binary.LittleEndian.PutUint64(word[:], [...]uint64{
			And: all, Or: first | others, Xor: odd, Not: ^first,
			Diff: first &^ others, Diff1: others &^ first, AndOr: first & others, One: odd &^ twice,
		}[op])
		copy(dst[at:], word[:])
	}
}

func wordAt(data []byte, at int) uint64 {
	if at+8 <= len(data) {
		return binary.LittleEndian.Uint64(data[at:])
	}
	var word [8]byte
	copy(word[:], data[min(at, len(data)):])
	return binary.LittleEndian.Uint64(word[:])
}
