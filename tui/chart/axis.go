// Package chart draws line charts, bars and tables into a rectangle. Its
// functions are pure, take words already in the learner's language, and give
// up detail as the rectangle shrinks. Each series has a marker beside its colour.
package chart

import (
	"math"

	"kvtutor/content/text"
)

// Axis says how values are placed and written. The zero Axis is linear, from
// zero to a round number past the data.
type Axis struct {
	// Name says what the axis measures. It is drawn where there is room.
	Name string
	// Log spaces powers of ten evenly. Values of zero or less sit at its start.
	Log bool
	// Max, if not 0, is where a linear axis ends.
	Max float64
	// Label writes a tick's value; by default, as text.Compact does.
	Label func(float64) string
}

// scale is an axis fitted to its data.
type scale struct {
	Axis
	from, to float64 // exponents, on a log axis
}

// fit covers the values. If round, a linear axis goes on to the next tick.
func (a Axis) fit(values []float64, round bool) scale {
	if a.Label == nil {
		a.Label = text.Compact
	}
	least, most := math.Inf(1), 0.0
	for _, v := range values {
		if v > 0 && !math.IsInf(v, 0) {
			least, most = min(least, v), max(most, v)
		}
	}
	s := scale{Axis: a, to: most}
	switch {
	case a.Log && most > 0:
		s.from, s.to = math.Floor(math.Log10(least)+slack), math.Log10(most)
		if round {
			s.to = math.Ceil(s.to - slack)
		}
	case a.Max > 0 && !a.Log:
		s.to = a.Max
	case round && most > 0:
		step := roundUp(most / 5)
		s.to = math.Ceil(most/step-slack) * step
	}
	if s.to <= s.from {
		s.to = s.from + 1
	}
	return s
}

// slack forgives rounding when a value is compared with a tick.
const slack = 1e-9

// roundUp is the least of 1, 2 and 5 times a power of ten that is at least v.
func roundUp(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, times := range []float64{1, 2, 5} {
		if times*power >= v*(1-slack) {
			return times * power
		}
	}
	return 10 * power
}

// share is how far along the axis a value lies, from 0 to 1.
func (s scale) share(v float64) float64 {
	if !(v > 0) {
		return 0
	}
	if s.Log {
		v = math.Log10(v)
	}
	return min(max((v-s.from)/(s.to-s.from), 0), 1)
}

// place is the one of n evenly spaced places that is nearest to a value.
func (s scale) place(v float64, n int) int { return int(math.Round(s.share(v) * float64(n-1))) }

// ticks are round values that cut the axis into at most so many parts, in rising order.
func (s scale) ticks(parts int) []float64 {
	parts = max(parts, 1)
	var ticks []float64
	if s.Log {
		step := math.Ceil((s.to - s.from) / float64(parts))
		for exponent := s.from; exponent <= s.to+slack; exponent += step {
			ticks = append(ticks, math.Pow(10, exponent))
		}
		return ticks
	}
	step := roundUp(s.to / float64(parts))
	if 2*step > s.to*(1+slack) {
		return []float64{0, s.to}
	}
	for i := 0.0; i*step <= s.to*(1+slack); i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}
