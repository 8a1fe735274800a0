package listpack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unsafe"
)

// ErrCorrupt says that bytes are not a listpack that Redis could have written.
var ErrCorrupt = errors.New("corrupt listpack")

// Parse is FromString for bytes that nobody vouches for.
func Parse(s string) (Listpack, error) {
	b := unsafe.Slice(unsafe.StringData(s), len(s))
	if len(b) < EmptySize || int(binary.LittleEndian.Uint32(b)) != len(b) || b[len(b)-1] != tagEnd {
		return New(), ErrCorrupt
	}
	count := 0
	for at := HeaderSize; at < len(b)-1; at = after(b, at) {
		if !sound(b[at : len(b)-1]) {
			return New(), ErrCorrupt
		}
		count++
	}
	if stated := int(binary.LittleEndian.Uint16(b[4:])); stated != count && stated != manyEntries {
		return New(), ErrCorrupt
	}
	return FromString(s), nil
}

// sound reports whether b begins with a whole entry in its shortest form.
// Equal and Size rely on there being one way to write each element.
func sound(b []byte) bool {
	if len(b) < 2 || b[0] > tagInt64 || b[0] == tagLongText && len(b) < 5 {
		return false
	}
	head, data := extent(b, 0)
	if data < 0 || data > len(b) || after(b, 0) > len(b) {
		return false
	}
	e, end := decode(b, 0, lasting)
	if _, spellsInt := ParseInt(e.text); spellsInt || e.Size() != end {
		return false
	}
	var room [5]byte
	back := room[:end-head-data]
	putBack(back, head+data)
	return bytes.Equal(back, b[head+data:end])
}
