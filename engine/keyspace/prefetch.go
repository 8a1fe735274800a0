package keyspace

import (
	"kvtutor/engine/ds/dict"
	"kvtutor/engine/value"
)

// MaxPrefetch is how many lines one Prefetch takes.
const MaxPrefetch = dict.MaxPrefetch

// Prefetch readies the processor's cache for commands that are about to run, and
// changes nothing. It guesses that a line's second word is a key and, if all
// name the same one, that they look for an element of it.
func (d *DB) Prefetch(lines [][]string) {
	var space [MaxPrefetch]string
	words, oneKey := space[:0], true
	for _, args := range lines {
		if len(args) > 1 {
			words = append(words, args[1])
			oneKey = oneKey && args[1] == words[0]
		}
	}
	if !oneKey {
		d.keys.Prefetch(words)
		return
	}
	if len(words) < 2 {
		return
	}
	r := d.keys.Find(nil, words[0])
	if r == 0 {
		return
	}
	words = words[:0]
	for _, args := range lines {
		if d.Type(r) == value.TypeZSet {
			words = append(words, args[len(args)-1])
		} else if len(args) > 2 {
			words = append(words, args[2])
		}
	}
	value.Prefetch(d.live(r), words)
}
