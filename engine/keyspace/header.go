package keyspace

import "kvtutor/engine/value"

// header is all that the table keeps beside a key's bytes:
//
//	bit 31      30–27      26–24   23–0
//	deadline    encoding   type    stamp
type header uint32

const (
	// StampMask covers the bits of a stamp.
	StampMask     = 1<<24 - 1
	typeShift     = 24
	encodingShift = 27
	deadlineBit   = 1 << 31
	// boxed stands in for the encoding of a value that knows its own.
	boxed value.Encoding = 15
)

func (h header) stamp() uint32            { return uint32(h & StampMask) }
func (h header) kind() value.Type         { return value.Type(h >> typeShift & 7) }
func (h header) encoding() value.Encoding { return value.Encoding(h >> encodingShift & 15) }
func (h header) hasDeadline() bool        { return h&deadlineBit != 0 }

func (h *header) setStamp(stamp uint32) { *h = *h&^StampMask | header(stamp&StampMask) }

func (h *header) setForm(t value.Type, enc value.Encoding) {
	*h = *h&(StampMask|deadlineBit) | header(t)<<typeShift | header(enc)<<encodingShift
}
