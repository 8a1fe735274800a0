// Package intset keeps a set of integers as one sorted array, in the same bytes
// as Redis.
//
// Every member takes the same room, 2, 4 or 8 bytes, so the i-th is found by
// arithmetic and a lookup is a binary search.
//
//	 width         count         -3      5       900
//	[02 00 00 00] [03 00 00 00] [fd ff] [05 00] [84 03]
//
// The hard case is a member too wide for the array: all the others are then
// rewritten at its width, and they never narrow again. Adding or removing moves
// the members behind, which is why only small sets are kept this way.
//
// Moves, where At is an index and Text the member there:
//
//	Probe   compared the member at At, the middle of Count candidates from To on
//	Found   the same, and it was the one
//	Missed  ended; the member would go at At
//	Collect read Count members, from index At to index To
//	Insert, Remove  added or took out the member at At
//	Shift   moved Count bytes, the members from index At on, to index To
//	Resize  rewrote Count members from At bytes each to To bytes each
package intset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"strconv"
	"unsafe"

	"kvtutor/engine/meter"
)

// HeaderSize is the offset of the first member.
const HeaderSize = 8

// ErrCorrupt says that bytes are not an intset.
var ErrCorrupt = errors.New("corrupt intset")

// Intset is made by New, FromString or Parse. Copy one only with Clone.
type Intset struct {
	buf    []byte
	shared bool // buf belongs to a string: the first edit copies it
}

// New returns an empty set. It allocates nothing.
func New() Intset { return FromString("\x02\x00\x00\x00\x00\x00\x00\x00") }

// FromString reads trusted bytes, as Bytes gave them, without copying.
func FromString(s string) Intset {
	return Intset{buf: unsafe.Slice(unsafe.StringData(s), len(s)), shared: true}
}

// Parse is FromString for bytes that nobody vouches for.
func Parse(data string) (Intset, error) {
	s := FromString(data)
	if len(data) < HeaderSize || !slices.Contains([]int{2, 4, 8}, s.Width()) || HeaderSize+s.Len()*s.Width() != len(data) {
		return New(), ErrCorrupt
	}
	for i := 1; i < s.Len(); i++ {
		if s.At(i-1) >= s.At(i) {
			return New(), ErrCorrupt
		}
	}
	return s, nil
}

// Bytes is the whole set, to read until the next edit.
func (s *Intset) Bytes() []byte { return s.buf }

// Width is how many bytes each member takes.
func (s *Intset) Width() int { return int(binary.LittleEndian.Uint32(s.buf)) }

// Len counts the members.
func (s *Intset) Len() int { return int(binary.LittleEndian.Uint32(s.buf[4:])) }

// Clone returns an independent copy.
func (s *Intset) Clone() Intset {
	if s.shared {
		return *s
	}
	return Intset{buf: bytes.Clone(s.buf)}
}

// At is the i-th smallest member.
func (s *Intset) At(i int) int64 {
	switch b := s.buf[s.offset(i):]; s.Width() {
	case 2:
		return int64(int16(binary.LittleEndian.Uint16(b)))
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(b)))
	default:
		return int64(binary.LittleEndian.Uint64(b))
	}
}

// All yields the index of each member, smallest first, as one Collect.
func (s *Intset) All(m *meter.Meter) iter.Seq[int] {
	return func(yield func(int) bool) {
		n := 0
		for more := true; more && n < s.Len(); n++ {
			m.Add(meter.Walk, 1)
			more = yield(n)
		}
		if n > 0 {
			m.Move(meter.Move{Structure: meter.Intset, Op: meter.Collect, To: n - 1, Count: n})
		}
	}
}

// Find returns the index that n has, or would have.
func (s *Intset) Find(m *meter.Meter, n int64) (int, bool) {
	low, high := 0, s.Len()
	if widthOf(n) > s.Width() { // beyond every member, so there is nothing to compare
		if n < 0 {
			high = 0
		}
		low = high
	}
	for low < high {
		mid := (low + high - 1) / 2
		there := s.At(mid)
		m.Add(meter.Compare, 1)
		if there == n {
			note(m, meter.Move{Op: meter.Found, At: mid, To: low, Count: high - low}, n)
			return mid, true
		}
		note(m, meter.Move{Op: meter.Probe, At: mid, To: low, Count: high - low}, there)
		if there < n {
			low = mid + 1
		} else {
			high = mid
		}
	}
	note(m, meter.Move{Op: meter.Missed, At: low}, n)
	return low, false
}

// Add reports whether n was new.
func (s *Intset) Add(m *meter.Meter, n int64) bool {
	i, found := s.Find(m, n)
	if found {
		return false
	}
	if width := widthOf(n); width > s.Width() {
		s.widen(m, width)
	}
	s.shift(m, i, i+1)
	s.set(i, n)
	m.Add(meter.Write, 1)
	note(m, meter.Move{Op: meter.Insert, At: i}, n)
	return true
}

// RemoveAt takes out the i-th smallest member.
func (s *Intset) RemoveAt(m *meter.Meter, i int) {
	m.Add(meter.Free, 1)
	note(m, meter.Move{Op: meter.Remove, At: i}, s.At(i))
	s.shift(m, i+1, i)
}

func widthOf(n int64) int {
	switch n {
	case int64(int16(n)):
		return 2
	case int64(int32(n)):
		return 4
	default:
		return 8
	}
}

func (s *Intset) offset(i int) int { return HeaderSize + i*s.Width() }

func (s *Intset) set(i int, n int64) {
	var wide [8]byte
	binary.LittleEndian.PutUint64(wide[:], uint64(n))
	copy(s.buf[s.offset(i):], wide[:s.Width()])
}

func (s *Intset) widen(m *meter.Meter, width int) {
	old, count := *s, s.Len()
	*s = Intset{buf: make([]byte, HeaderSize+count*width, HeaderSize+(count+1)*width)}
	s.buf[0] = byte(width)
	binary.LittleEndian.PutUint32(s.buf[4:], uint32(count))
	for i := range count {
		s.set(i, old.At(i))
	}
	m.Add(meter.Write, count)
	m.Move(meter.Move{Structure: meter.Intset, Op: meter.Resize, At: old.Width(), To: width, Count: count})
}

// shift moves the members from one index on to another, opening or closing a gap.
func (s *Intset) shift(m *meter.Meter, from, to int) {
	count, old := s.Len()+to-from, len(s.buf)
	if s.shared {
		s.buf, s.shared = append(make([]byte, 0, old+s.Width()), s.buf...), false
	}
	s.buf = slices.Grow(s.buf, s.Width())
	moved := copy(s.buf[s.offset(to):s.offset(count)], s.buf[s.offset(from):old])
	s.buf = s.buf[:s.offset(count)]
	binary.LittleEndian.PutUint32(s.buf[4:], uint32(count))
	m.AddBytes(moved)
	if moved > 0 {
		m.Move(meter.Move{Structure: meter.Intset, Op: meter.Shift, At: from, To: to, Count: moved})
	}
}

func note(m *meter.Meter, move meter.Move, member int64) {
	if m.Tracing() {
		move.Structure, move.Text = meter.Intset, strconv.FormatInt(member, 10)
		m.Move(move)
	}
}
