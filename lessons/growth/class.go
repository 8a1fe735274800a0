package growth

import (
	"math"
	"slices"

	"kvtutor/content/text"
)

// Class is a way of growing.
type Class string

// The classes.
const (
	Unknown     Class = ""
	Flat        Class = "flat"
	Logarithmic Class = "log"
	Linear      Class = "linear"
	LinearLog   Class = "linear_log"
	Quadratic   Class = "quadratic"
)

// Name is the class in a word or two: "log N".
func (c Class) Name() text.Message { return text.M("growth.class_" + string(c)) }

func (c Class) at(size int) float64 {
	n := float64(size)
	return map[Class]float64{Flat: 1, Logarithmic: math.Log(n), Linear: n, LinearLog: n * math.Log(n), Quadratic: n * n}[c]
}

// classify names the class that fits points of one encoding.
func classify(points []Point) Class {
	const leastSpan = 8
	if len(points) < 3 || points[len(points)-1].Size < leastSpan*points[0].Size {
		return Unknown
	}
	// Fixed costs hide a power at small sizes, so it is read off the large ones.
	largest := points[len(points)-1].Size
	top := points[slices.IndexFunc(points, func(p Point) bool { return p.Size*30 >= largest }):]
	switch power := slope(top, func(steps float64) float64 { return math.Log10(steps + 1) }); {
	case power > 1.5:
		return Quadratic
	// A hash table's load makes the steps per element wobble. A log makes them climb.
	case power > 1.04 && dearerPerElement(points[max(len(points)-5, 0):]):
		return LinearLog
	case power > 0.4:
		return Linear
	}
	// A skiplist gains 1.7 levels for each tenfold size, and the shortest search looks along each.
	const stepsPerDecade, sharePerDecade = 1.0, 0.05
	rise := slope(points, func(steps float64) float64 { return steps })
	if rise > max(stepsPerDecade, sharePerDecade*points[len(points)-1].Steps) {
		return Logarithmic
	}
	return Flat
}

// dearerPerElement reports whether the steps for one element never really fall.
func dearerPerElement(points []Point) bool {
	const noise = 0.98
	for i, p := range points[1:] {
		if before := points[i]; p.Steps/float64(p.Size) < noise*before.Steps/float64(before.Size) {
			return false
		}
	}
	return true
}

// slope is how much scale(steps) rises for each tenfold size, by least squares.
func slope(points []Point, scale func(float64) float64) float64 {
	var sumX, sumY, sumXY, sumXX float64
	for _, p := range points {
		x, y := math.Log10(float64(p.Size)), scale(p.Steps)
		sumX, sumY, sumXY, sumXX = sumX+x, sumY+y, sumXY+x*y, sumXX+x*x
	}
	n := float64(len(points))
	return (n*sumXY - sumX*sumY) / (n*sumXX - sumX*sumX)
}
