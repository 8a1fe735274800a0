package stream

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"
)

// ID names an entry: a time in milliseconds, and a count within it.
type ID struct{ Ms, Seq uint64 }

// IDSize is the length of an ID as a key of the index.
const IDSize = 16

// MaxID is the greatest ID. The least is the zero ID, which no entry has.
func MaxID() ID { return ID{math.MaxUint64, math.MaxUint64} }

func (id ID) String() string {
	var buf [41]byte
	b := append(strconv.AppendUint(buf[:0], id.Ms, 10), '-')
	return string(strconv.AppendUint(b, id.Seq, 10))
}

// Compare orders two IDs, as cmp.Compare does.
func (id ID) Compare(other ID) int {
	if id.Ms != other.Ms {
		return cmp.Compare(id.Ms, other.Ms)
	}
	return cmp.Compare(id.Seq, other.Seq)
}

// Less reports whether id comes before other.
func (id ID) Less(other ID) bool { return id.Compare(other) < 0 }

// IsZero reports whether id is 0-0.
func (id ID) IsZero() bool { return id == ID{} }

// Next is the ID after this one, if there is one.
func (id ID) Next() (ID, bool) {
	seq, carry := bits.Add64(id.Seq, 1, 0)
	ms, carry := bits.Add64(id.Ms, 0, carry)
	return ID{ms, seq}, carry == 0
}

// Prev is the ID before this one, if there is one.
func (id ID) Prev() (ID, bool) {
	seq, borrow := bits.Sub64(id.Seq, 1, 0)
	ms, borrow := bits.Sub64(id.Ms, 0, borrow)
	return ID{ms, seq}, borrow == 0
}

// As a key, an ID is its two numbers written big-endian, so that the order of
// the bytes is the order of the IDs.

func (ID) length() int { return IDSize }

func (id ID) digit(i int) int {
	if i < 8 {
		return int(byte(id.Ms >> (56 - 8*i)))
	}
	return int(byte(id.Seq >> (120 - 8*i)))
}

func (id ID) shared(other ID) int {
	if id.Ms != other.Ms {
		return bits.LeadingZeros64(id.Ms^other.Ms) / 8
	}
	return 8 + bits.LeadingZeros64(id.Seq^other.Seq)/8
}
