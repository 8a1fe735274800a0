// Package glob matches Redis's patterns: * for any run of bytes, ? for one
// byte, [a-z] and [^abc] for one of a class, and \ to take the next byte as it is.
//
// Every part but * matches exactly one byte, so after a mismatch only the
// latest * needs another try. That bounds the work at len(pattern) × len(s),
// however the pattern is built.
package glob

import "math"

// Match reports whether the whole of s fits the pattern.
func Match(pattern, s string) bool {
	matched, _ := MatchWithin(pattern, s, math.MaxInt)
	return matched
}

// MatchWithin is Match that also says how many bytes it examined, and gives up,
// with no match, once that passes limit.
func MatchWithin(pattern, s string, limit int) (matched bool, work int) {
	if s == "" {
		// Redis matches no pattern but the empty one against the empty string.
		return pattern == "", 0
	}
	p, i := 0, 0
	retryP, retryI := -1, 0
	for i < len(s) && work <= limit {
		work++
		if p < len(pattern) {
			if pattern[p] == '*' {
				if p++; p == len(pattern) {
					return true, work
				}
				retryP, retryI = p, i
				continue
			}
			fits, width := matchOne(pattern[p:], s[i])
			work += width - 1
			if fits {
				p, i = p+width, i+1
				continue
			}
		}
		if retryP < 0 {
			return false, work
		}
		retryI++
		p, i = retryP, retryI
	}
	for ; p < len(pattern) && pattern[p] == '*'; p++ {
		work++
	}
	return i == len(s) && p == len(pattern), work
}

// matchOne tests a byte against the part that starts the pattern, and gives that part's width.
func matchOne(pattern string, b byte) (fits bool, width int) {
	switch {
	case pattern[0] == '?':
		return true, 1
	case pattern[0] == '[':
		return matchClass(pattern, b)
	case pattern[0] == '\\' && len(pattern) > 1:
		return pattern[1] == b, 2
	default:
		return pattern[0] == b, 1
	}
}

// A class that is never closed runs to the end of the pattern.
func matchClass(pattern string, b byte) (fits bool, width int) {
	p := 1
	negated := p < len(pattern) && pattern[p] == '^'
	if negated {
		p++
	}
	for p < len(pattern) {
		switch rest := pattern[p:]; {
		case rest[0] == '\\' && len(rest) > 1:
			fits, p = fits || rest[1] == b, p+2
		case rest[0] == ']':
			return fits != negated, p + 1
		case len(rest) > 2 && rest[1] == '-':
			// Redis compares the ends of a range as signed bytes.
			low, high := int8(rest[0]), int8(rest[2])
			fits, p = fits || (min(low, high) <= int8(b) && int8(b) <= max(low, high)), p+3
		default:
			fits, p = fits || rest[0] == b, p+1
		}
	}
	return fits != negated, p
}
