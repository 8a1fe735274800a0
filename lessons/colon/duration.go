package colon

import (
	"strconv"
	"strings"
	"time"
)

const (
	day         = 24 * time.Hour
	maxDuration = 10 * 366 * day
)

// Duration reads a length of time of at most ten years: "90s", "1h30m", "250ms", "7d", or bare seconds.
func Duration(s string) (time.Duration, bool) {
	s = strings.ToLower(s)
	unit := time.Second
	number, inDays := strings.CutSuffix(s, "d")
	if inDays {
		unit = day
	}
	if n, err := strconv.ParseFloat(number, 64); err == nil {
		return time.Duration(n * float64(unit)).Round(time.Millisecond), n >= 0 && n*float64(unit) <= float64(maxDuration)
	}
	d, err := time.ParseDuration(s)
	return d.Round(time.Millisecond), err == nil && d >= 0 && d <= maxDuration
}
