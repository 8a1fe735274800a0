package arg

import "cmp"

// IntPair reads two integers, such as a start and a stop.
func IntPair(first, second string) (a, b int64, err error) {
	a, firstErr := Int(first)
	b, secondErr := Int(second)
	return a, b, cmp.Or(firstErr, secondErr)
}
