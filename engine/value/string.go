package value

import (
	"bytes"
	"unsafe"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// MaxStringLen is the longest string that Redis stores.
const MaxStringLen = 512 << 20

// A string that grows reserves twice its length, but at most this much extra.
const maxSpare = 1 << 20

// A value shares its key's allocation while the two fit in this many bytes.
const maxEmbedded = 41

// StringEncoding is the encoding that a newly set string gets.
func StringEncoding(key, s string) Encoding {
	if _, ok := listpack.ParseInt(s); ok {
		return EncInt
	}
	return TextEncoding(key, s)
}

// TextEncoding is StringEncoding where Redis does not look for an integer.
func TextEncoding(key, s string) Encoding {
	if len(key)+len(s) <= maxEmbedded {
		return EncEmbstr
	}
	return EncRaw
}

// String is a string held as bytes that can change in place. Bitmaps and
// HyperLogLogs are Strings too.
type String struct {
	env  *Env
	enc  Encoding
	data []byte
	room int // modelled capacity, once growth has reserved more than the length
	// shared is true while data is a Go string's, which the first edit copies.
	shared bool
}

// NewString wraps s without copying it.
func NewString(env *Env, enc Encoding, s string) *String {
	return &String{env: env, enc: enc, data: unsafe.Slice(unsafe.StringData(s), len(s)), shared: true}
}

// Type implements Value.
func (*String) Type() Type { return TypeString }

// Encoding implements Value.
func (s *String) Encoding() Encoding { return s.enc }

// Len implements Value.
func (s *String) Len() int { return len(s.data) }

// Bind implements Value.
func (s *String) Bind(env *Env) { s.env = env }

// Meter is the meter for work done on the bytes directly.
func (s *String) Meter() *meter.Meter { return s.env.Meter }

// Memory implements Value.
func (s *String) Memory() int64 {
	if s.enc == EncRaw && s.room > 0 {
		return Alloc(s.header() + max(len(s.data), s.room) + 1)
	}
	return StringMemory(s.enc, len(s.data))
}

// The shortest header holds a length alone, so a string that has room to spare takes this one at least.
const roomyHeader = 3

func (s *String) header() int {
	header := stringHeader(max(len(s.data), s.room))
	if s.room > 0 {
		return max(header, roomyHeader)
	}
	return header
}

// StringMemory is the Memory of a string of n bytes.
func StringMemory(enc Encoding, n int) int64 {
	switch enc {
	case EncInt:
		return 0
	case EncEmbstr:
		return int64(n + 4)
	default:
		return StringAlloc(n)
	}
}

// Room is how long the string can get before Redis would reallocate it.
func (s *String) Room() int {
	if s.enc != EncRaw || s.header() < roomyHeader {
		return len(s.data)
	}
	return int(s.Memory()) - s.header() - 1
}

// Clone implements Value.
func (s *String) Clone() Value {
	c := &String{enc: s.enc, data: s.data, room: s.room, shared: s.shared}
	if !s.shared {
		c.data = bytes.Clone(s.data)
	}
	return c
}

// Packed implements Value.
func (s *String) Packed() []byte {
	if s.room > 0 {
		return nil
	}
	return s.data
}

// Bytes is the content, to read. The caller counts what it scans.
func (s *String) Bytes() []byte { return s.data }

// Slice is the content between two offsets, to keep.
func (s *String) Slice(from, to int) string {
	if s.shared {
		return unsafe.String(unsafe.SliceData(s.data), len(s.data))[from:to]
	}
	return string(s.data[from:to])
}

// Rekey is for a string that is moving to a key that it may not fit beside.
func (s *String) Rekey(key string) {
	if s.enc == EncEmbstr && len(key)+len(s.data) > maxEmbedded {
		s.enc = EncRaw
	}
}

// Growth is how many real bytes Edit(n) would allocate.
func (s *String) Growth(n int) int64 {
	if s.shared || n > cap(s.data) {
		return int64(max(n, len(s.data)))
	}
	return 0
}

// Edit makes the string raw and at least n bytes long, padding with zeros, and
// returns its bytes to change in place.
func (s *String) Edit(n int) []byte {
	m := s.env.Meter
	if s.shared {
		s.data, s.shared = append(make([]byte, 0, max(n, len(s.data))), s.data...), false
	}
	if s.enc != EncRaw {
		from, before := s.enc, s.Memory()
		s.enc = EncRaw
		m.Convert(meter.Conversion{From: from.String(), To: s.enc.String(), MemoryBefore: before, MemoryAfter: s.Memory()})
	}
	if n <= len(s.data) {
		return s.data
	}
	if n > s.Room() && len(s.data) > 0 {
		s.room = n + min(n, maxSpare)
		m.AddBytes(len(s.data))
		m.Move(meter.Move{Structure: meter.String, Op: meter.Resize, At: len(s.data), To: s.Room()})
	}
	m.AddBytes(n - len(s.data))
	s.data = append(s.data, make([]byte, n-len(s.data))...)
	return s.data
}

// Truncate keeps the first n bytes.
func (s *String) Truncate(n int) { s.data = s.data[:n] }
