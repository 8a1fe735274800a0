// Package arg reads the arguments that many commands share, as strictly as Redis does.
package arg

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/resp"
)

// Errors that many commands give.
const (
	ErrSyntax      = resp.Error("ERR syntax error")
	ErrNotInteger  = resp.Error("ERR value is not an integer or out of range")
	ErrNotFloat    = resp.Error("ERR value is not a valid float")
	ErrNotPositive = resp.Error("ERR value is out of range, must be positive")
	ErrOverflow    = resp.Error("ERR increment or decrement would overflow")
	ErrNoSuchKey   = resp.Error("ERR no such key")
	ErrNoDatabase  = resp.Error("ERR DB index is out of range")
	ErrTooLong     = resp.Error("ERR string exceeds maximum allowed size (proto-max-bulk-len)")
)

// Is reports whether word is the keyword, in any letter case. As in Redis, a
// word ends at a zero byte.
func Is(word, keyword string) bool {
	if len(word) < len(keyword) || (len(word) > len(keyword) && word[len(keyword)] != 0) {
		return false
	}
	for i := range len(keyword) {
		if lower(word[i]) != lower(keyword[i]) {
			return false
		}
	}
	return true
}

func lower(b byte) byte {
	if b-'A' <= 'Z'-'A' {
		return b + 'a' - 'A'
	}
	return b
}

// Keyword is word in lower case, to switch on. A long word is no keyword, and gives "".
func Keyword(word string) string {
	var folded [24]byte
	if word = Quoted(word); len(word) > len(folded) {
		return ""
	}
	for i := range len(word) {
		folded[i] = lower(word[i])
	}
	return string(folded[:len(word)])
}

// Quoted is as much of a word as Redis puts into an error: up to a zero byte.
func Quoted(word string) string {
	word, _, _ = strings.Cut(word, "\x00")
	return word
}

// Int reads a 64-bit integer: no plus sign, space or leading zero.
func Int(s string) (int64, error) {
	n, ok := listpack.ParseInt(s)
	if !ok {
		return 0, ErrNotInteger
	}
	return n, nil
}

// IntIn reads an integer within bounds. A complaint replaces both usual errors.
func IntIn(s string, least, most int64, complaint error) (int64, error) {
	n, err := Int(s)
	if err == nil && (n < least || n > most) {
		err = resp.Error("ERR value is out of range, value must between " + strconv.FormatInt(least, 10) + " and " + strconv.FormatInt(most, 10))
	}
	if err != nil && complaint != nil {
		err = complaint
	}
	return n, err
}

// Count reads an integer that must not be negative.
func Count(s string) (int64, error) { return IntIn(s, 0, math.MaxInt64, ErrNotPositive) }

// Add is a + b, unless that overflows.
func Add(a, b int64) (int64, error) {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum, nil
	}
	return 0, ErrOverflow
}

// Float reads a double as C's strtod does, but refuses spaces, NaN, and a
// number too large or too small to hold.
func Float(s string) (float64, error) {
	f, inRange, ok := ParseDouble(s)
	if !ok || !inRange {
		return 0, ErrNotFloat
	}
	return f, nil
}

// ParseDouble is Float for the places where Redis lets a number overflow to
// infinity or vanish to zero, which inRange reports.
func ParseDouble(s string) (f float64, inRange, ok bool) {
	s, hex := goNotation(s)
	f, err := strconv.ParseFloat(s, 64)
	if math.IsNaN(f) || errors.Is(err, strconv.ErrSyntax) {
		return 0, false, false
	}
	return f, err == nil && (f != 0 || isZero(s, hex)), true
}

// goNotation bridges C's notation for floats and Go's: Go wants an exponent
// after hexadecimal digits, and allows underscores between any.
func goNotation(s string) (_ string, hex bool) {
	digits := strings.TrimLeft(s, "+-")
	switch hex = len(digits) > 1 && digits[0] == '0' && lower(digits[1]) == 'x'; {
	case strings.Contains(s, "_"):
		s = ""
	case hex && !strings.ContainsAny(s, "pP"):
		s += "p0"
	}
	return s, hex
}

func isZero(s string, hex bool) bool {
	exponent := "eE"
	if hex {
		exponent = "pP"
	}
	if at := strings.IndexAny(s, exponent); at >= 0 {
		s = s[:at]
	}
	return strings.Trim(s, "+-0.xX") == ""
}
