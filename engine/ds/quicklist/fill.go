package quicklist

import "math"

// Fill is the limit on one node, as list-max-listpack-size states it: a count
// of entries if positive, and 4, 8, 16, 32 or 64 KB for -1 to -5.
type Fill int64

// However few its entries, a node limited by count stays within this size.
const safeBytes = 8 << 10

// MaxBytes is the size that a node may be filled to.
func (f Fill) MaxBytes() int {
	if f >= 0 {
		return safeBytes
	}
	return 2 << 10 << -max(f, -5)
}

// MaxEntries is the count that a node may be filled to.
func (f Fill) MaxEntries() int {
	if f < 0 {
		return math.MaxInt
	}
	return int(max(f, 1))
}

// Holds reports whether a node of this size and count is within the limit.
func (f Fill) Holds(size, count int) bool { return size <= f.MaxBytes() && count <= f.MaxEntries() }
