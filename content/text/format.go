package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Number writes n with thousands separators, as both languages do.
func Number[T ~int | ~int64 | ~uint64](n T) string {
	digits := fmt.Sprintf("%d", n)
	first := strings.IndexAny(digits, "0123456789")
	for i := len(digits) - 3; i > first; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Duration writes a time to two or three figures, in the largest unit that fits up to seconds.
func Duration(d time.Duration) string {
	amount, unit := float64(d)/float64(time.Microsecond), "µs"
	for _, next := range []string{"ms", "s"} {
		if amount < 999.5 {
			break
		}
		amount, unit = amount/1000, next
	}
	if amount >= 10 {
		return Number(int64(amount+0.5)) + " " + unit
	}
	return strings.TrimSuffix(strconv.FormatFloat(amount, 'f', 1, 64), ".0") + " " + unit
}

// Bytes writes a size in the largest unit that fits, in powers of 1,024 as Redis does.
func Bytes(n int64) string {
	size, unit := float64(n), "B"
	for _, next := range []string{"KB", "MB", "GB", "TB"} {
		if math.Abs(size) < 1023.5 {
			break
		}
		size, unit = size/1024, next
	}
	decimals := 1
	if math.Abs(size) >= 100 {
		decimals = 0
	}
	return strings.TrimSuffix(strconv.FormatFloat(size, 'f', decimals, 64), ".0") + " " + unit
}

// Compact writes a figure in at most three digits, as in 0.25, 12.5k or 3M.
func Compact(n float64) string {
	unit := ""
	for _, next := range []string{"k", "M", "G", "T"} {
		if math.Abs(n) < 999.5 {
			break
		}
		n, unit = n/1000, next
	}
	return threeDigits(n) + unit
}

func threeDigits(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Percent writes a share from 0 to 1, to a tenth of a point.
func Percent(share float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}
