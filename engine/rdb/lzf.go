package rdb

import "iter"

// LZF is a series of tokens. Each is a run of literal bytes, or says to repeat
// bytes that are already in the output:
//
//	000nnnnn  n+1 bytes
//	nnnddddd  dddddddd            n+2 bytes from d+1 back
//	111ddddd  nnnnnnnn  dddddddd  n+9 bytes from d+1 back
const (
	maxLiteral  = 32
	minRepeat   = 3
	longRepeat  = 9
	maxRepeat   = longRepeat + 255
	maxDistance = 1 << 13
)

// compressor remembers where each hash of three bytes was last seen. What is
// left from another input does no harm, since a match is always verified.
type compressor [1 << 16]uint32

func (c *compressor) swap(in string, at int) int {
	h := uint32(in[at])<<16 | uint32(in[at+1])<<8 | uint32(in[at+2])
	slot := &c[uint16(h>>8-h*5)]
	seen := *slot
	*slot = uint32(at)
	return int(seen)
}

func (c *compressor) compress(in string) []byte {
	var out []byte
	done := 0
	for at := 0; at+minRepeat <= len(in); {
		seen := c.swap(in, at)
		if seen == 0 || seen >= at || at-seen > maxDistance || in[seen:seen+minRepeat] != in[at:at+minRepeat] {
			at++
			continue
		}
		n, back := minRepeat, at-seen-1
		for n < min(len(in)-at-2, maxRepeat) && in[seen+n] == in[at+n] {
			n++
		}
		out = appendLiterals(out, in[done:at])
		if n < longRepeat {
			out = append(out, byte((n-2)<<5|back>>8), byte(back))
		} else {
			out = append(out, byte(7<<5|back>>8), byte(n-longRepeat), byte(back))
		}
		at += n
		if done = at; at+minRepeat <= len(in) {
			c.swap(in, at-2)
			c.swap(in, at-1)
		}
	}
	return appendLiterals(out, in[done:])
}

func appendLiterals(out []byte, run string) []byte {
	for run != "" {
		n := min(len(run), maxLiteral)
		out, run = append(append(out, byte(n-1)), run[:n]...), run[n:]
	}
	return out
}

// token stands for size bytes: its literal, or else a repeat from distance back.
type token struct {
	literal        []byte
	size, distance int
}

// tokens yields false with a token that is cut short.
func tokens(in []byte) iter.Seq2[token, bool] {
	return func(yield func(token, bool) bool) {
		for len(in) > 0 {
			lead, t := int(in[0]), token{}
			width := 2
			if lead < maxLiteral {
				width += lead
			} else if lead>>5 == 7 {
				width++
			}
			if width > len(in) {
				yield(t, false)
				return
			}
			if lead < maxLiteral {
				t = token{literal: in[1:width], size: lead + 1}
			} else if t = (token{size: lead>>5 + 2, distance: lead&31<<8 + int(in[width-1]) + 1}); width == 3 {
				t.size += int(in[1])
			}
			if in = in[width:]; !yield(t, true) {
				return
			}
		}
	}
}

// expandsTo reports whether the input is sound and stands for exactly size bytes.
func expandsTo(in []byte, size uint64) bool {
	total := 0
	for t, ok := range tokens(in) {
		if !ok || t.distance > total {
			return false
		}
		total += t.size
	}
	return uint64(total) == size
}

// expand takes input that expandsTo has passed.
func expand(in []byte, size int) []byte {
	out := make([]byte, 0, size)
	for t := range tokens(in) {
		out = append(out, t.literal...)
		// A repeat may run into its own output, so each round can copy twice as much.
		for from, left := len(out)-t.distance, t.size-len(t.literal); left > 0; {
			n := min(left, len(out)-from)
			out, left = append(out, out[from:from+n]...), left-n
		}
	}
	return out
}
