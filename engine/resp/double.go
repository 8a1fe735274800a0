package resp

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"sync"
)

// FormatDouble writes f as Redis writes a score.
func FormatDouble(f float64) string {
	var buf [32]byte
	return string(AppendDouble(buf[:0], f))
}

// AppendDouble appends what FormatDouble returns.
func AppendDouble(dst []byte, f float64) []byte {
	if math.IsNaN(f) {
		return append(dst, "nan"...)
	}
	if math.Signbit(f) {
		dst, f = append(dst, '-'), -f
	}
	switch {
	case math.IsInf(f, 0):
		return append(dst, "inf"...)
	case f <= 1<<62 && f == math.Trunc(f):
		return strconv.AppendInt(dst, int64(f), 10)
	}
	var buf [20]byte
	n, scale := grisu(f)
	digits := strconv.AppendUint(buf[:0], n, 10)
	point := len(digits) + scale // how many digits stand before the decimal point
	exponent := max(point-1, 1-point)

	const zeros = "0000000"
	switch {
	case scale >= 0 && scale <= len(zeros):
		return append(append(dst, digits...), zeros[:scale]...)
	case scale < 0 && (scale > -7 || exponent < 4):
		if point <= 0 {
			return append(append(append(dst, "0."...), zeros[:-point]...), digits...)
		}
		return append(append(append(dst, digits[:point]...), '.'), digits[point:]...)
	}
	dst = append(dst, digits[0])
	if len(digits) > 1 {
		dst = append(append(dst, '.'), digits[1:]...)
	}
	dst = append(dst, 'e')
	if point > 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, int64(point-1), 10)
}

// grisu returns n and scale such that n × 10^scale reads back as f > 0.
//
// This is Loitsch's Grisu2, which Redis uses. strconv will not do: it always
// finds the shortest digits, while Grisu2 stays strictly inside the interval
// that rounds to f, and so writes 1e23 as 99999999999999990000000.
func grisu(f float64) (n uint64, scale int) {
	const hidden = 1 << 52
	raw := math.Float64bits(f)
	mantissa, exp := raw%hidden, -1074
	if biased := int(raw / hidden); biased > 0 {
		mantissa, exp = mantissa+hidden, biased-1075
	}

	// Left-align f between the halfway points to its neighbours.
	shift := bits.LeadingZeros64(mantissa)
	mid, above := mantissa<<shift, uint64(1)<<(shift-1)
	below := above
	if mantissa == hidden {
		below /= 2
	}
	power := powerFor(exp - shift)
	high := power.times(mid+above) - 1
	width := high - (power.times(mid-below) + 1)
	target := high - power.times(mid)

	// high is now a fixed-point number. Keep as few of its digits as leave the
	// dropped part, rest, within width.
	fraction := -(exp - shift + power.exp + 64)
	n, scale = high>>fraction, -power.decimal
	unit := uint64(1) << fraction
	rest := high % unit
	if rest <= width {
		for n >= 10 && rest+n%10*unit <= width {
			n, rest, unit, scale = n/10, rest+n%10*unit, unit*10, scale+1
		}
	} else {
		for rest >= width {
			rest, width, target = rest*10, width*10, target*10
			n, rest, scale = n*10+rest>>fraction, rest%unit, scale-1
		}
	}
	// Step down while that comes closer to f and stays inside the interval.
	for rest < target && width-rest >= unit && (rest+unit < target || target-rest > rest+unit-target) {
		n, rest = n-1, rest+unit
	}
	return n, scale
}

// powerOfTen is 10^decimal, rounded to mantissa × 2^exp.
type powerOfTen struct {
	mantissa     uint64
	exp, decimal int
}

// times is the rounded upper half of x × mantissa.
func (p powerOfTen) times(x uint64) uint64 {
	hi, lo := bits.Mul64(x, p.mantissa)
	return hi + lo>>63
}

// powerFor is the least tabled power that leaves a 64-bit number with the
// binary exponent exp at most 60 bits of fraction.
func powerFor(exp int) powerOfTen {
	table := powersOfTen()
	i := max(0, (-exp-124-table[0].exp)/27)
	for exp+table[i].exp+64 < -60 {
		i++
	}
	return table[i]
}

var powersOfTen = sync.OnceValue(func() []powerOfTen {
	var table []powerOfTen
	for decimal := -348; decimal <= 340; decimal += 8 {
		exact, _ := new(big.Rat).SetString("1e" + strconv.Itoa(decimal))
		rounded := new(big.Float).SetPrec(64).SetRat(exact)
		exp := rounded.MantExp(nil) - 64
		mantissa, _ := rounded.SetMantExp(rounded, -exp).Uint64()
		table = append(table, powerOfTen{mantissa, exp, decimal})
	}
	return table
})
