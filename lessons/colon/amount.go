package colon

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const maxCount = 1_000_000_000

// Count reads "100000", "100,000", "100_000", "100k" or "11.1m", up to a billion.
func Count(s string) (int, bool) {
	s = strings.NewReplacer(",", "", "_", "").Replace(strings.ToLower(s))
	for suffix, zeros := range map[string]int{"k": 3, "m": 6} {
		number, scaled := strings.CutSuffix(s, suffix)
		if whole, part, _ := strings.Cut(number, "."); scaled && whole != "" && len(part) <= zeros {
			s = whole + part + strings.Repeat("0", zeros-len(part))
			break
		}
	}
	n, err := strconv.Atoi(s)
	return n, err == nil && n >= 0 && n <= maxCount
}

// Span says a length of time as people write it: "90s", "2h", "7d".
func Span(d time.Duration) string {
	if d >= 2*day {
		return strconv.FormatFloat(math.Round(float64(d)/float64(day)*100)/100, 'f', -1, 64) + "d"
	}
	if d > 0 && d%time.Hour == 0 {
		return strconv.FormatInt(int64(d/time.Hour), 10) + "h"
	}
	return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) + "s"
}
