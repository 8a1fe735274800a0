package resp

import (
	"slices"
	"strconv"
)

// The versions of the protocol.
const (
	RESP2 = 2
	RESP3 = 3
)

// verbatimTag is the length of the format that opens a verbatim string.
const verbatimTag = len("txt:")

// Plain is v as a RESP2 client gets it. It shares what needs no change with v.
func (v Value) Plain() Value {
	plain, _ := v.plain()
	return plain
}

func (v Value) plain() (plain Value, changed bool) {
	plain = v.plainKind()
	shared := true
	for i := range v.Items {
		if v.Items[i].Kind == KindBulk {
			continue
		}
		if item, changed := v.Items[i].plain(); changed {
			if shared {
				plain.Items, shared = slices.Clone(v.Items), false
			}
			plain.Items[i] = item
		}
	}
	return plain, !shared || plain.Kind != v.Kind
}

// plainKind is Plain for v alone, leaving its items as they are.
func (v Value) plainKind() Value {
	switch v.Kind {
	case KindDouble:
		return Bulk(string(v.appendDigits(nil)))
	case KindBool:
		v.Kind = KindInt
	case KindBigNumber:
		v.Kind = KindBulk
	case KindVerbatim:
		return Bulk(v.verbatimText())
	case KindMap, KindSet, KindPush, KindPairs:
		v.Kind = KindArray
	}
	return v
}

func (v Value) verbatimText() string { return v.Str[min(verbatimTag, len(v.Str)):] }

// Append appends v's wire form in RESP2 or RESP3.
func Append(dst []byte, v Value, protocol int) []byte {
	if protocol != RESP3 && v.Kind > KindDouble {
		v = v.plainKind()
	}
	switch v.Kind {
	case KindNone:
		return dst
	case KindStatus:
		return appendLine(dst, '+', v.Str)
	case KindError:
		return appendLine(dst, '-', v.Str)
	case KindBigNumber:
		return appendLine(dst, '(', v.Str)
	case KindInt:
		return appendNumber(dst, ':', v.Int)
	case KindBulk:
		return appendBlob(dst, '$', v.Str)
	case KindVerbatim:
		return appendBlob(dst, '=', v.Str)
	case KindNull, KindNullArray, KindBool:
		return append(dst, v.constant(protocol)...)
	case KindDouble:
		if protocol == RESP3 {
			return append(v.appendDigits(append(dst, ',')), "\r\n"...)
		}
		var buf [32]byte
		return appendBlob(dst, '$', v.appendDigits(buf[:0]))
	}
	mark, count := v.header()
	dst = appendNumber(dst, mark, int64(count))
	for i := range v.Items {
		if v.Kind == KindPairs && i%2 == 0 {
			dst = append(dst, pairHeader...)
		}
		dst = Append(dst, v.Items[i], protocol)
	}
	return dst
}

// AppendCommand appends a command as a client sends it.
func AppendCommand(dst []byte, args ...string) []byte {
	dst = appendNumber(dst, '*', int64(len(args)))
	for _, arg := range args {
		dst = appendBlob(dst, '$', arg)
	}
	return dst
}

// Size is the number of bytes that Append would add.
func Size(v Value, protocol int) int {
	if protocol != RESP3 && v.Kind > KindDouble {
		v = v.plainKind()
	}
	switch v.Kind {
	case KindNone:
		return 0
	case KindStatus, KindError, KindBigNumber:
		return lineSize(len(v.Str))
	case KindInt:
		return numberSize(v.Int)
	case KindBulk, KindVerbatim:
		return blobSize(len(v.Str))
	case KindNull, KindNullArray, KindBool:
		return len(v.constant(protocol))
	case KindDouble:
		var buf [32]byte
		n := len(v.appendDigits(buf[:0]))
		if protocol == RESP3 {
			return lineSize(n)
		}
		return blobSize(n)
	}
	_, count := v.header()
	size := numberSize(int64(count))
	if v.Kind == KindPairs {
		size += (len(v.Items) + 1) / 2 * len(pairHeader)
	}
	for i := range v.Items {
		size += Size(v.Items[i], protocol)
	}
	return size
}

const pairHeader = "*2\r\n"

// header is the mark and the count that open an aggregate.
func (v Value) header() (mark byte, count int) {
	switch v.Kind {
	case KindMap:
		return '%', len(v.Items) / 2
	case KindPairs:
		return '*', len(v.Items) / 2
	case KindSet:
		return '~', len(v.Items)
	case KindPush:
		return '>', len(v.Items)
	}
	return '*', len(v.Items)
}

// constant is the wire form of a null or of RESP3's boolean.
func (v Value) constant(protocol int) string {
	switch {
	case v.Kind == KindBool && v.Int != 0:
		return "#t\r\n"
	case v.Kind == KindBool:
		return "#f\r\n"
	case protocol == RESP3:
		return "_\r\n"
	case v.Kind == KindNull:
		return "$-1\r\n"
	}
	return "*-1\r\n"
}

// appendLine turns line breaks into spaces, as Redis does: an error that
// quotes an argument must not be able to forge a second reply.
func appendLine(dst []byte, mark byte, s string) []byte {
	dst = append(append(dst, mark), s...)
	for i := len(dst) - len(s); i < len(dst); i++ {
		if dst[i] == '\r' || dst[i] == '\n' {
			dst[i] = ' '
		}
	}
	return append(dst, '\r', '\n')
}

func appendNumber(dst []byte, mark byte, n int64) []byte {
	if uint64(n) < 10 {
		return append(dst, mark, '0'+byte(n), '\r', '\n')
	}
	return append(strconv.AppendInt(append(dst, mark), n, 10), '\r', '\n')
}

func appendBlob[S string | []byte](dst []byte, mark byte, s S) []byte {
	return append(append(appendNumber(dst, mark, int64(len(s))), s...), '\r', '\n')
}

func lineSize(n int) int { return 1 + n + 2 }

func blobSize(n int) int { return numberSize(int64(n)) + n + 2 }

func numberSize(n int64) int { return lineSize(decimalWidth(n)) }

func decimalWidth(n int64) int {
	width := 1
	if n < 0 {
		width++
	}
	for n /= 10; n != 0; n /= 10 {
		width++
	}
	return width
}
