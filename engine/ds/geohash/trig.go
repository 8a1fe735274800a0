package geohash

import "math"

// STOREDIST keeps every bit of a distance. Package math's sine is often a bit
// away from the C library's, and not the same on every processor. These sum the
// series at double width and round once, which gives the nearest float, as the C
// library nearly always does.

// wide is the number hi + lo, where lo is what rounding left out of hi.
type wide struct{ hi, lo float64 }

func exactSum(a, b float64) wide {
	hi := a + b
	fromB := hi - a
	return wide{hi, (a - (hi - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return exactSum(sum.hi, sum.lo+a.lo+b.lo)
}

func (a wide) times(b wide) wide {
	hi := float64(a.hi * b.hi)
	return exactSum(hi, math.FMA(a.hi, b.hi, -hi)+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

func quotient(a, b float64) wide {
	hi := a / b
	return wide{hi, math.FMA(-hi, b, a) / b}
}

// series adds up powers of x, from the term of power 0 or 1. Term n+2 is term n
// times x² × factor(n) / ((n+1)(n+2)).
func series(x wide, power int, factor func(n float64) float64) wide {
	term, square, n := wide{hi: 1}, x.times(x), float64(power)
	if power == 1 {
		term = x
	}
	sum, size := term, math.Abs(term.hi)
	for ; math.Abs(term.hi) > size*0x1p-18; n += 2 {
		term = term.times(square.times(quotient(factor(n), (n+1)*(n+2))))
		sum = sum.plus(term)
	}
	// The rest is too small for its own rounding to matter.
	rest := 0.0
	for small := term.hi; math.Abs(small) > size*0x1p-70; n += 2 {
		small = float64(small * (square.hi * factor(n) / ((n + 1) * (n + 2))))
		rest += small
	}
	return sum.plus(wide{hi: rest})
}

func quarterTurn() wide { return wide{math.Pi / 2, 0x1.1a62633145c07p-54} }

// turnedSine is the sine of x plus some quarter turns, for x within a few turns of 0.
func turnedSine(x float64, quarters int) float64 {
	whole := math.Round(x / (math.Pi / 2))
	rest := wide{hi: x}.plus(quarterTurn().times(wide{hi: -whole}))
	quarters += int(whole)
	y := series(rest, 1-quarters&1, func(float64) float64 { return -1 }).hi
	if quarters&2 != 0 {
		return -y
	}
	return y
}

func sin(x float64) float64 { return turnedSine(x, 0) }

func cos(x float64) float64 { return turnedSine(x, 1) }

// asin takes x from 0 to 1.
func asin(x float64) float64 {
	squared := func(n float64) float64 { return n * n }
	if x <= 0.5 {
		return series(wide{hi: x}, 1, squared).hi
	}
	// The series crawls near 1, so use asin x = π/2 − 2 asin √((1−x)/2).
	half := float64((1 - x) / 2)
	root := wide{hi: math.Sqrt(half)}
	if half > 0 {
		root.lo = math.FMA(-root.hi, root.hi, half) / (2 * root.hi)
	}
	return quarterTurn().plus(series(root, 1, squared).times(wide{hi: -2})).hi
}
