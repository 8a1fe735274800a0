package listpack

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"unsafe"
)

// Entry is one element, a string or an integer. An Entry read from a listpack
// points into it and is good until the next edit; String makes it last.
type Entry struct {
	text string
	n    int64
	kind kind
}

type kind uint8

const (
	lasting  kind = iota // text never changes
	borrowed             // text points into bytes that an edit may overwrite
	integer
)

// Text is the entry for s: an integer if s is the usual spelling of one.
func Text(s string) Entry {
	if n, ok := ParseInt(s); ok {
		return Int(n)
	}
	return Entry{text: s}
}

// Int is the entry for n.
func Int(n int64) Entry { return Entry{n: n, kind: integer} }

// ParseInt accepts only what printing an int64 gives, so no plus sign, space
// or leading zero. Only then can the number stand in for the text.
func ParseInt(s string) (int64, bool) {
	digits := strings.TrimPrefix(s, "-")
	if len(digits) == 0 || len(digits) > 19 || digits[0] == '0' {
		return 0, s == "0"
	}
	var n uint64
	for i := range len(digits) {
		d := digits[i] - '0'
		if d > 9 {
			return 0, false
		}
		n = n*10 + uint64(d)
	}
	if len(digits) < len(s) {
		return -int64(n), n <= 1<<63
	}
	return int64(n), n <= math.MaxInt64
}

// Int returns the number, if the entry is one.
func (e Entry) Int() (int64, bool) { return e.n, e.kind == integer }

// String returns the entry as text that is safe to keep.
func (e Entry) String() string {
	if e.kind == borrowed {
		return strings.Clone(e.text)
	}
	return e.View()
}

// View is String without the copy: it is good until the listpack's next edit.
func (e Entry) View() string {
	if e.kind == integer {
		return strconv.FormatInt(e.n, 10)
	}
	return e.text
}

// Len is the length of the entry as text.
func (e Entry) Len() int {
	if e.kind == integer {
		var digits [20]byte
		return len(strconv.AppendInt(digits[:0], e.n, 10))
	}
	return len(e.text)
}

// Equal reports whether two entries spell the same text.
func (e Entry) Equal(other Entry) bool {
	return (e.kind == integer) == (other.kind == integer) && e.n == other.n && e.text == other.text
}

// Size is how many bytes the entry takes in a listpack.
func (e Entry) Size() int {
	head, data, back := e.Layout()
	return head + data + back
}

// Layout splits Size into the tag with its length or small number, the data,
// and the back-length.
func (e Entry) Layout() (head, data, back int) {
	n := len(e.text)
	switch {
	case e.kind == integer:
		return intLayout(e.n)
	case n < 1<<6:
		head = 1
	case n < 1<<12:
		head = 2
	default:
		head = 5
	}
	return head, n, backSize(head + n)
}

func intLayout(n int64) (head, data, back int) {
	fits := func(bits int) bool { return n>>(bits-1) == n>>63 }
	switch {
	case uint64(n) < 1<<7:
		return 1, 0, 1
	case fits(13):
		return 2, 0, 1
	case fits(16):
		return 1, 2, 1
	case fits(24):
		return 1, 3, 1
	case fits(32):
		return 1, 4, 1
	default:
		return 1, 8, 1
	}
}

// The first byte of an entry. Below tagShortText it is the number itself.
const (
	tagShortText  = 0x80 // 10llllll
	tagInt13      = 0xC0 // 110nnnnn nnnnnnnn
	tagMediumText = 0xE0 // 1110llll llllllll
	tagLongText   = 0xF0 // then a 32-bit length
	tagInt16      = 0xF1 // 0xF2 and 0xF3 hold 24 and 32 bits
	tagInt64      = 0xF4
	tagEnd        = 0xFF
)

// backSize is how many bytes the back-length of an n-byte entry takes. Each
// holds seven bits, and the format moves up one value early from two bytes on.
func backSize(n int) int {
	if n < 1<<7 {
		return 1
	}
	size := 2
	for size < 5 && n >= 1<<(7*size)-1 {
		size++
	}
	return size
}

// put writes the entry at the start of b and returns its size.
func (e Entry) put(b []byte) int {
	head, data, back := e.Layout()
	switch {
	case e.kind != integer:
		putTextHead(b, head, data)
		copy(b[head:], e.text)
	case data > 0:
		b[0] = byte(min(tagInt16+data-2, tagInt64))
		for i := range data {
			b[1+i] = byte(e.n >> (8 * i))
		}
	case head == 2:
		binary.BigEndian.PutUint16(b, tagInt13<<8|uint16(e.n)&(1<<13-1))
	default:
		b[0] = byte(e.n)
	}
	putBack(b[head+data:][:back], head+data)
	return head + data + back
}

func putTextHead(b []byte, head, n int) {
	switch head {
	case 1:
		b[0] = tagShortText | byte(n)
	case 2:
		binary.BigEndian.PutUint16(b, tagMediumText<<8|uint16(n))
	default:
		b[0] = tagLongText
		binary.LittleEndian.PutUint32(b[1:], uint32(n))
	}
}

// putBack fills b with n, to be read from the right: a set top bit says that
// another byte lies to the left.
func putBack(b []byte, n int) {
	for i := len(b) - 1; i > 0; i-- {
		b[i] = byte(n) | 0x80
		n >>= 7
	}
	b[0] = byte(n)
}

// extent gives the head and data sizes of the entry at b[at].
func extent(b []byte, at int) (head, data int) {
	switch tag := b[at]; {
	case tag < tagShortText:
		return 1, 0
	case tag < tagInt13:
		return 1, int(tag - tagShortText)
	case tag < tagMediumText:
		return 2, 0
	case tag < tagLongText:
		return 2, int(tag-tagMediumText)<<8 | int(b[at+1])
	case tag == tagLongText:
		return 5, int(binary.LittleEndian.Uint32(b[at+1:]))
	case tag < tagInt64:
		return 1, int(tag-tagInt16) + 2
	default:
		return 1, 8
	}
}

// after is the offset of the entry that follows the one at b[at].
func after(b []byte, at int) int {
	head, data := extent(b, at)
	return at + head + data + backSize(head+data)
}

// before is the offset of the entry that ends just before b[at].
func before(b []byte, at int) int {
	n := 0
	for shift := 0; ; shift += 7 {
		at--
		n |= int(b[at]&0x7F) << shift
		if b[at] < 0x80 {
			return at - n
		}
	}
}

// decode reads the entry at b[at], giving a string the stated kind, and returns
// the offset of the next.
func decode(b []byte, at int, text kind) (Entry, int) {
	head, data := extent(b, at)
	body := b[at+head : at+head+data]
	next := at + head + data + backSize(head+data)
	switch tag := b[at]; {
	case tag < tagShortText:
		return Int(int64(tag)), next
	case tag >= tagInt13 && tag < tagMediumText:
		return Int(int64(binary.BigEndian.Uint16(b[at:])) << 51 >> 51), next
	case tag <= tagLongText:
		return Entry{text: unsafe.String(unsafe.SliceData(body), data), kind: text}, next
	default:
		n := int64(int8(body[data-1]))
		for i := data - 2; i >= 0; i-- {
			n = n<<8 | int64(body[i])
		}
		return Int(n), next
	}
}
