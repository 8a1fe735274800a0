package table

import (
	"slices"
	"strconv"
	"strings"
)

// Matching follows every way of reading the words at once, so it takes time
// linear in their number. A way is what it still expects. Words rarely leave
// more than one open, as in BLPOP a 1, where 1 is a key or the timeout: a score
// then prefers tokens to values, and values that look like their kind.

// expected is an argument that may still come.
type expected struct {
	*Arg
	again bool // it repeats and has been typed at least once
	times int  // the rounds that a count such as numkeys still asks for, or 0
}

func (e expected) optional() bool { return e.times == 0 && (e.Optional || e.again) }

func (e expected) String() string {
	const spelledOut = 3
	switch {
	case e.times > spelledOut:
		return e.body() + " ..."
	case e.times > 0:
		return strings.Join(slices.Repeat([]string{e.body()}, e.times), " ")
	case e.again:
		return "[" + e.body() + " ...]"
	}
	return e.Arg.String()
}

func expect(args []*Arg) []expected {
	rest := make([]expected, len(args))
	for i, a := range args {
		rest[i].Arg = a
	}
	return rest
}

// move is one thing that the next word may be, and what is expected after it.
type move struct {
	leaf *Arg
	rest []expected
}

// moves lists what can open rest, each followed by what remains of rest and then by tail.
func moves(rest, tail []expected) []move {
	var all []move
	var passed []expected // options passed over, which may still come after a later one
	for i, e := range rest {
		if !e.IsOption() {
			passed = nil
		}
		var again []expected
		if e.Repeated && e.times != 1 {
			again = []expected{{e.Arg, true, max(e.times-1, 0)}}
		}
		all = append(all, enter(e.Arg, slices.Concat(passed, again, rest[i+1:], tail))...)
		if !e.optional() {
			break
		}
		if e.IsOption() {
			passed = append(passed, e)
		}
	}
	return all
}

func enter(a *Arg, tail []expected) []move {
	switch a.Kind {
	case Block:
		return moves(expect(a.Args), tail)
	case OneOf:
		var all []move
		for _, choice := range a.Args {
			all = append(all, moves([]expected{{Arg: choice}}, tail)...)
		}
		return all
	}
	return []move{{a, tail}}
}

// way is one reading of the words so far.
type way struct {
	move
	score    int
	previous *way
}

// match returns the argument that each word stands for, and what may follow.
// It stops at the first word that no reading has room for.
func match(args []*Arg, words []string) (leaves []*Arg, rest []expected) {
	ways := []*way{{move: move{rest: expect(args)}}}
	for _, word := range words {
		next := advance(ways, word)
		if len(next) == 0 {
			break
		}
		ways = next
	}
	best := slices.MaxFunc(ways, func(a, b *way) int { return a.score - b.score })
	for w := best; w.previous != nil; w = w.previous {
		leaves = append(leaves, w.leaf)
	}
	slices.Reverse(leaves)
	return leaves, best.rest
}

func advance(ways []*way, word string) []*way {
	var next []*way
	for _, w := range ways {
		for _, m := range moves(w.rest, nil) {
			if m.leaf.Kind == Token && !sameWord(m.leaf.Name, word) {
				continue
			}
			if m.leaf.Counts {
				m.rest = withCount(m.rest, word)
			}
			taken := &way{m, w.score + m.leaf.fit(word), w}
			switch twin := slices.IndexFunc(next, func(o *way) bool { return slices.Equal(o.rest, m.rest) }); {
			case twin < 0:
				next = append(next, taken)
			case taken.score > next[twin].score:
				next[twin] = taken
			}
		}
	}
	return next
}

// withCount fixes how often the first of rest repeats. A bad count leaves that open.
func withCount(rest []expected, count string) []expected {
	switch n, err := strconv.Atoi(count); {
	case err != nil || n < 0:
	case n == 0:
		return rest[1:]
	default:
		rest[0].times = n
	}
	return rest
}

// fit scores a word as this argument.
func (a *Arg) fit(word string) int {
	var looksRight bool
	switch {
	case a.Kind == Token:
		return 3
	case a.numeric():
		looksRight = isNumber(word)
	case a.Name == "id":
		looksRight = strings.Trim(word, "0123456789-+*$>") == ""
	default:
		return 0
	}
	if looksRight {
		return 1
	}
	return -1
}

func (a *Arg) numeric() bool { return a.Kind == Integer || a.Kind == Double || a.Kind == UnixTime }

// isNumber also takes an exclusive bound, as in (5, and a BITFIELD offset, as in #5.
func isNumber(word string) bool {
	_, err := strconv.ParseFloat(strings.TrimLeft(word, "(#"), 64)
	return err == nil
}
