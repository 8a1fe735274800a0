// Package resp holds Redis's replies: their values, their wire format, and
// redis-cli's way of splitting a line and printing an answer.
package resp

import (
	"math"
	"strconv"
)

// Kind is the type of a reply.
type Kind uint8

// The kinds of reply. Handlers build RESP3's richer kinds, and a RESP2 client
// gets the plain form named beside each.
const (
	KindNone      Kind = iota // no reply: the client is blocked, or gets pushes instead
	KindStatus                // +OK
	KindError                 // -ERR
	KindInt                   // :1
	KindBulk                  // $
	KindArray                 // *
	KindNull                  // RESP2: the null bulk
	KindNullArray             // RESP2: the null array
	KindDouble                // RESP2: a bulk
	KindBool                  // RESP2: 1 or 0
	KindBigNumber             // RESP2: a bulk
	KindVerbatim              // Str starts with its format, as "txt:"; RESP2: a bulk without it
	KindMap                   // Items alternate key and value; RESP2: a flat array
	KindSet                   // RESP2: an array
	KindPush                  // RESP2: an array
	KindPairs                 // Items alternate; RESP3: an array of pairs; RESP2: a flat array
)

// Value is one reply. The zero Value is no reply.
type Value struct {
	Kind  Kind
	Int   int64 // also a Bool's truth and a Double's bits
	Str   string
	Items []Value
}

// Error is an error reply, starting with its code, as in "ERR syntax error".
type Error string

func (e Error) Error() string { return string(e) }

// OK is the usual status reply.
func OK() Value { return Status("OK") }

// Status is a simple string.
func Status(s string) Value { return Value{Kind: KindStatus, Str: s} }

// Err is the reply that reports err.
func Err(err error) Value { return Value{Kind: KindError, Str: err.Error()} }

// Int is an integer.
func Int[T ~int | ~int64 | ~uint32 | ~uint64](n T) Value { return Value{Kind: KindInt, Int: int64(n)} }

// Flag is the integer 1 or 0, in either protocol.
func Flag(b bool) Value {
	if b {
		return Int(1)
	}
	return Int(0)
}

// Bool is RESP3's boolean.
func Bool(b bool) Value { return Value{Kind: KindBool, Int: Flag(b).Int} }

// Bulk is a binary-safe string.
func Bulk(s string) Value { return Value{Kind: KindBulk, Str: s} }

// BulkOrNull is s if it was found, and null if not.
func BulkOrNull(s string, found bool) Value {
	if !found {
		return Null()
	}
	return Bulk(s)
}

// Bulks is an array of bulk strings.
func Bulks(strs []string) Value {
	items := make([]Value, len(strs))
	for i, s := range strs {
		items[i] = Bulk(s)
	}
	return Array(items...)
}

// Text is plain text that a RESP3 client prints as it is.
func Text(s string) Value { return Value{Kind: KindVerbatim, Str: "txt:" + s} }

// Double is a floating-point number.
func Double(f float64) Value { return Value{Kind: KindDouble, Int: int64(math.Float64bits(f))} }

// Decimal is a Double that is sent with exactly these digits.
func Decimal(digits string) Value {
	// Past the range of a float64 this gives an infinity, which is the nearest value.
	f, _ := strconv.ParseFloat(digits, 64)
	v := Double(f)
	v.Str = digits
	return v
}

func (v Value) appendDigits(dst []byte) []byte {
	if v.Str != "" {
		return append(dst, v.Str...)
	}
	return AppendDouble(dst, v.Float())
}

// Null is a missing value.
func Null() Value { return Value{Kind: KindNull} }

// NullArray is a missing array.
func NullArray() Value { return Value{Kind: KindNullArray} }

// Array is an ordered list.
func Array(items ...Value) Value { return Value{Kind: KindArray, Items: items} }

// Map takes keys and values in turn.
func Map(items ...Value) Value { return Value{Kind: KindMap, Items: items} }

// Set is an unordered list.
func Set(items ...Value) Value { return Value{Kind: KindSet, Items: items} }

// Push is a message that no command asked for.
func Push(items ...Value) Value { return Value{Kind: KindPush, Items: items} }

// Pairs takes the two halves of each pair in turn, as WITHSCORES gives them.
func Pairs(items ...Value) Value { return Value{Kind: KindPairs, Items: items} }

// Float is the number that a Double holds.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.Int)) }

// IsError reports whether v is an error reply.
func (v Value) IsError() bool { return v.Kind == KindError }

// IsNull reports whether v is either kind of null.
func (v Value) IsNull() bool { return v.Kind == KindNull || v.Kind == KindNullArray }
