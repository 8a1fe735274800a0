package hll

import (
	"math"
	"math/bits"

	"kvtutor/engine/meter"
)

// Registers is a sketch spread out, a byte to a register. The zero value is
// empty, and merging sketches into it gives the sketch of their union.
type Registers [NumRegisters]uint8

// Merge raises each register to its value in s.
func (r *Registers) Merge(m *meter.Meter, s *Sketch) error {
	m.Add(meter.Walk, 1)
	m.AddBytes(len(s.data))
	m.Move(meter.Move{Structure: meter.HyperLogLog, Op: meter.Collect, Count: NumRegisters})
	if s.Dense() {
		// Three bytes hold four registers.
		for i, packed := 0, s.data[HeaderSize:]; len(packed) >= 3; packed = packed[3:] {
			four := uint32(packed[0]) | uint32(packed[1])<<8 | uint32(packed[2])<<16
			for range 4 {
				r[i] = max(r[i], uint8(four&registerMask))
				i, four = i+1, four>>registerBits
			}
		}
		return nil
	}
	end := 0
	for run := range s.Runs() {
		if end = run.First + run.Len; end > NumRegisters {
			break
		}
		for i := run.First; run.Rank > 0 && i < end; i++ {
			r[i] = max(r[i], run.Rank)
		}
	}
	if end != NumRegisters {
		return ErrCorrupt
	}
	return nil
}

// Histogram says how many registers hold each rank.
func (r *Registers) Histogram() (histogram [registerMask + 1]int) {
	for _, rank := range r {
		histogram[rank&registerMask]++
	}
	return histogram
}

// Estimate is the number of different elements that best explains the
// registers: Otmar Ertl's improved estimator, a harmonic mean with a correction
// for the registers that are still empty and one for those that are full.
//
// Each product is converted before it is added, which keeps the compiler from
// fusing the two and rounding differently on some processors.
func (r *Registers) Estimate() int64 {
	const n = float64(NumRegisters)
	const alpha = 1 / (2 * math.Ln2)
	histogram := r.Histogram()
	sum := float64(n * fullCorrection(1-float64(float64(histogram[tossBits+1])/n)))
	for rank := tossBits; rank > 0; rank-- {
		sum = float64((sum + float64(histogram[rank])) / 2)
	}
	sum += float64(n * emptyCorrection(float64(histogram[0])/n))
	estimate := math.Round(alpha * n * n / sum)
	if estimate >= 1<<63 {
		return math.MinInt64 // only forged registers get here, and this is what Redis says to them
	}
	return int64(estimate)
}

// emptyCorrection is Ertl's σ(x) = x + Σ x^(2^k) · 2^(k-1).
func emptyCorrection(x float64) float64 {
	if x == 1 {
		return math.Inf(1)
	}
	sum := x
	for weight := 1.0; ; weight *= 2 {
		x *= x
		next := sum + float64(x*weight)
		if next == sum {
			return sum
		}
		sum = next
	}
}

// fullCorrection is Ertl's τ(x) = (1 - x - Σ (1 - x^(2^-k))² · 2^-k) / 3.
func fullCorrection(x float64) float64 {
	if x == 0 || x == 1 {
		return 0
	}
	sum := 1 - x
	for weight := 0.5; ; weight /= 2 {
		x = math.Sqrt(x)
		next := sum - float64((1-x)*(1-x)*weight)
		if next == sum {
			return sum / 3
		}
		sum = next
	}
}

// Locate gives the register that an element belongs to, and its rank.
func Locate(element string) (register int, rank uint8) {
	hash := Hash(element)
	return int(hash % NumRegisters), uint8(bits.TrailingZeros64(hash>>indexBits|1<<tossBits)) + 1
}

// Hash is Austin Appleby's MurmurHash64A, with the seed that Redis uses.
func Hash(element string) uint64 {
	const seed, multiplier, shift = 0xadc83b19, 0xc6a4a7935bd1e995, 47
	hash := seed ^ uint64(len(element))*multiplier
	for ; len(element) >= 8; element = element[8:] {
		word := littleEndian(element[:8]) * multiplier
		hash = (hash ^ (word^word>>shift)*multiplier) * multiplier
	}
	if element != "" {
		hash = (hash ^ littleEndian(element)) * multiplier
	}
	hash = (hash ^ hash>>shift) * multiplier
	return hash ^ hash>>shift
}

func littleEndian(s string) (word uint64) {
	for i := range len(s) {
		word |= uint64(s[i]) << (8 * i)
	}
	return word
}
