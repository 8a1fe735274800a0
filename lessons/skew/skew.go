// Package skew draws items as real traffic does: a few often, most seldom.
//
// Popularity follows Zipf's law, under which the item of rank r is asked for in
// proportion to 1/r^s. The exponent is searched for, so that the top fifth of the
// items gets a given share of the draws. Draws come from a table of integers,
// and are the same on every machine.
package skew

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Shares for the top fifth of the items, in percent.
const (
	Uniform = 20
	Pareto  = 80
)

const (
	// Neighbouring ranks share a band, and a weight. A band is this many times shorter than the ranks before it.
	bandRatio = 64
	// An exponent is a whole number of 1/exponentOne.
	exponentOne = 1 << 16
	maxExponent = 16 * exponentOne
	guideBits   = 11
)

type band struct {
	first, size uint64
	end         uint64 // a 32-bit draw below this falls here or earlier
}

// Table draws items. It never changes, so goroutines can share one.
type Table struct {
	bands []band
	guide [1 << guideBits]uint16 // the first band that a draw's top bits can fall in
}

// TopFifth is how many items count as the top fifth.
func TopFifth(items int) int { return max(items/5, 1) }

// New returns a table of items 0 to items-1, of which the top fifth gets share
// percent of the draws. There must be from 1 to 2^30 items.
func New(items, share int) *Table {
	t, top := new(Table), TopFifth(items)
	topBands := 0
	for first := 0; first < items; {
		end := min(first+max(first/bandRatio, 1), items)
		if first < top {
			end, topBands = min(end, top), topBands+1
		}
		t.bands = append(t.bands, band{first: uint64(first), size: uint64(end - first)})
		first = end
	}
	low, high := 0, maxExponent
	for low < high {
		middle := (low + high) / 2
		if t.weigh(middle); t.bands[topBands-1].end+1 < uint64(share)<<32/100 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	t.weigh(low)
	at := 0
	for i := range t.guide {
		for t.bands[at].end <= uint64(i)<<(32-guideBits) {
			at++
		}
		t.guide[i] = uint16(at)
	}
	return t
}

// weigh shares the 2^32 draws out among the bands.
func (t *Table) weigh(exponent int) {
	var total uint64
	for i, b := range t.bands {
		middle := float64(2*b.first+b.size+1) / 2
		total += uint64(float64(b.size<<32) / power(middle, exponent))
		t.bands[i].end = total
	}
	for i, b := range t.bands {
		high, low := bits.Mul64(b.end, 1<<32)
		t.bands[i].end, _ = bits.Div64(high, low, total)
	}
}

// power uses only products and square roots, which every processor rounds alike. math.Pow does not.
func power(x float64, exponent int) float64 {
	result := 1.0
	for range exponent / exponentOne {
		result *= x
	}
	for bit := exponentOne / 2; bit > 0; bit /= 2 {
		if x = math.Sqrt(x); exponent&bit != 0 {
			result *= x
		}
	}
	return result
}

// Draw picks an item. Item 0 is the most popular.
func (t *Table) Draw(random rand.Source) int {
	n := random.Uint64()
	at := t.guide[n>>(64-guideBits)]
	for t.bands[at].end <= n>>32 {
		at++
	}
	b := &t.bands[at]
	return int(b.first + uint64(uint32(n))*b.size>>32)
}
