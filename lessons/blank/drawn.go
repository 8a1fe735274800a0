package blank

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"kvtutor/lessons/line"
)

// Drawn is the source of made-up data: {rand:N} is a number below N, and {bytes:N} is N letters.
func Drawn(random *rand.Rand) Source {
	return func(name string, size int64) (string, bool) {
		switch {
		case name == "rand" && size > 0:
			return strconv.FormatUint(random.Uint64N(uint64(size)), 10), true
		case name == "bytes" && size > 0 && size <= line.MaxLength:
			return strings.Repeat("x", int(size)), true
		}
		return "", false
	}
}
