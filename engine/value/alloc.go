package value

import "math/bits"

// Alloc is what Redis's allocator, jemalloc, hands out for a request of n
// bytes: multiples of 8 up to 64, then four sizes to each doubling.
func Alloc(n int) int64 {
	grain := 8
	if n > 64 {
		grain = 1 << (bits.Len(uint(n-1)) - 3)
	}
	return int64(max(n+grain-1, grain) &^ (grain - 1))
}

// StringSize is the size of a string of n bytes with its length header and terminator.
func StringSize(n int) int { return stringHeader(n) + n + 1 }

// StringAlloc is what Redis allocates for a string of n bytes.
func StringAlloc(n int) int64 { return Alloc(StringSize(n)) }

func stringHeader(n int) int {
	switch {
	case n < 1<<5:
		return 1
	case n < 1<<8:
		return 3
	case n < 1<<16:
		return 5
	default:
		return 9
	}
}
