package arg

import (
	"math"

	"kvtutor/engine/resp"
)

// Errors of the commands that are told how many keys follow.
const (
	ErrNumKeys       = resp.Error("ERR numkeys should be greater than 0")
	ErrNegativeLimit = resp.Error("ERR LIMIT can't be negative")
)

// AtLeast reads an integer with a lower bound, and has one complaint for any fault.
func AtLeast(s string, least int64, complaint error) (int64, error) {
	return IntIn(s, least, math.MaxInt64, complaint)
}

// Negatable reads an integer whose sign has a meaning of its own, so that it
// must have an opposite.
func Negatable(s string) (int64, error) { return IntIn(s, -math.MaxInt64, math.MaxInt64, nil) }

// RandomCount reads "count [keyword]" for HRANDFIELD and ZRANDMEMBER, where the
// keyword asks for a pair in place of each element.
func RandomCount(words []string, keyword string) (count int64, pairs bool, err error) {
	if count, err = Negatable(words[0]); err != nil || len(words) == 1 {
		return count, false, err
	}
	if len(words) > 2 || !Is(words[1], keyword) {
		return 0, false, ErrSyntax
	}
	if max(count, -count) > math.MaxInt64/2 {
		return 0, false, resp.Error("ERR value is out of range")
	}
	return count, true, nil
}
