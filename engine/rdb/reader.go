package rdb

import (
	"encoding/binary"
	"iter"
	"strconv"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/value"
)

const (
	// elementCost is a generous guess at the real memory that an element takes,
	// beyond its text, while it is loaded.
	elementCost = 96
	// reserveEvery is how many bytes may be taken between two questions.
	reserveEvery = 1 << 20
)

// reader takes the parts of a value off the front of a payload. After the
// first error it gives zeros, so that a caller need check only before it acts.
type reader struct {
	in  []byte
	env *value.Env
	err error

	reserve Reserve
	owed    int64 // bytes taken since it was last asked
}

// require fails the payload unless sound, and reports whether all is still well.
func (r *reader) require(sound bool) bool {
	if !sound && r.err == nil {
		r.err = ErrCorrupt
	}
	return r.err == nil
}

// spend accounts for memory that is about to be used.
func (r *reader) spend(bytes int) bool {
	if r.owed += int64(bytes); r.err == nil && r.owed > reserveEvery {
		r.owed, r.err = 0, r.reserve(r.owed)
	}
	return r.err == nil
}

func (r *reader) bytes(n uint64) []byte {
	if !r.require(n <= uint64(len(r.in))) {
		return nil
	}
	b := r.in[:n]
	r.in = r.in[n:]
	return b
}

// word reads up to eight bytes into the front of eight.
func (r *reader) word(n uint64) []byte {
	var b [8]byte
	copy(b[:], r.bytes(n))
	return b[:]
}

func (r *reader) byte() byte { return r.word(1)[0] }

func (r *reader) fixed() uint64 { return binary.LittleEndian.Uint64(r.word(8)) }

func (r *reader) length() uint64 { return r.lengthAfter(r.byte()) }

func (r *reader) lengthAfter(lead byte) uint64 {
	switch {
	case lead < length14:
		return uint64(lead)
	case lead < length32:
		return uint64(lead-length14)<<8 | uint64(r.byte())
	case lead == length32:
		return uint64(binary.BigEndian.Uint32(r.word(4)))
	default:
		r.require(lead == length64)
		return binary.BigEndian.Uint64(r.word(8))
	}
}

// items reads a count and goes round that many times, or until an error. Each
// round must read something.
func (r *reader) items() iter.Seq[int] {
	return func(yield func(int) bool) {
		n := r.length()
		r.require(n <= uint64(len(r.in)))
		for i := 0; uint64(i) < n && r.spend(elementCost) && yield(i); i++ {
		}
	}
}

func (r *reader) string() string {
	switch lead := r.byte(); lead {
	case stringInt8:
		return strconv.Itoa(int(int8(r.byte())))
	case stringInt16:
		return strconv.Itoa(int(int16(binary.LittleEndian.Uint16(r.word(2)))))
	case stringInt32:
		return strconv.Itoa(int(int32(binary.LittleEndian.Uint32(r.word(4)))))
	case stringLZF:
		short, size := r.length(), r.length()
		in := r.bytes(short)
		if !r.require(size <= listpack.MaxBytes && expandsTo(in, size)) || !r.spend(2*int(size)) {
			return ""
		}
		r.env.Meter.AddBytes(int(size))
		return string(expand(in, int(size)))
	default:
		b := r.bytes(r.lengthAfter(lead))
		r.spend(len(b))
		return string(b)
	}
}

// text reads a string that a client could have sent.
func (r *reader) text() string {
	s := r.string()
	r.require(len(s) <= value.MaxStringLen)
	return s
}

// listpack reads one whose entries come in groups of stride, and its bytes.
func (r *reader) listpack(stride int) (listpack.Listpack, string) {
	packed := r.string()
	pack, err := listpack.Parse(packed)
	if !r.require(err == nil && pack.Len()%stride == 0) || !r.spend(pack.Len()*elementCost) {
		return listpack.New(), ""
	}
	return pack, packed
}

// elements is listpack, with the entries as text.
func (r *reader) elements(stride int) (texts []string, packed string) {
	pack, packed := r.listpack(stride)
	texts = make([]string, 0, pack.Len())
	for _, e := range pack.Forward(r.env.Meter.Untraced(), pack.First()) {
		texts = append(texts, e.String())
	}
	return texts, packed
}
