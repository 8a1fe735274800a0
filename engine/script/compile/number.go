package compile

import (
	"errors"
	"strconv"
	"strings"
)

// Space is the bytes that Lua takes for white space.
const Space = " \t\n\v\f\r"

// ParseNumber reads a number as Lua does, in source and in strings alike.
func ParseNumber(s string) (float64, bool) {
	s = strings.Trim(s, Space)
	if strings.Contains(s, "_") {
		return 0, false
	}
	if strings.ContainsAny(s, "xX") && !strings.ContainsAny(s, "pP") {
		s += "p0"
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}
