package scene

import (
	"iter"
	"slices"

	"kvtutor/engine"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// subject is one key, and what the last command did to its value.
type subject struct {
	key        *Key
	before     engine.KeyInfo // as the command found it
	value      value.Value    // nil if the key does not exist
	marks      []meter.Mark
	moves      []meter.Move
	conversion *meter.Conversion
	// cutShort is true if the command made more moves than its trace holds.
	cutShort bool
	// scroll is how far the focus is to be from what was touched. Building a
	// picture holds it within the value.
	scroll int
	// focused is true once a picture that can scroll has been built.
	focused bool
	timers  *timers
}

// focus scrolls on from a position.
func (s *subject) focus(touched, length int) int {
	touched = within(touched, length)
	at := within(touched+min(max(s.scroll, -length), length), length)
	s.scroll, s.focused = at-touched, true
	return at
}

// movesIn picks the moves made in one kind of structure.
func (s *subject) movesIn(structure meter.Structure) []meter.Move {
	return filter(s.moves, func(m meter.Move) bool { return m.Structure == structure })
}

// undoable returns the moves, or none if they change the structure in ways that
// the trace does not finish telling.
func (s *subject) undoable(moves []meter.Move) []meter.Move {
	if s.cutShort && slices.ContainsFunc(moves, func(m meter.Move) bool { return editOf(m).count != 0 }) {
		return nil
	}
	return moves
}

// tally counts the marks by effect. An element that was read twice, or read and then changed, counts once.
func (s *subject) tally() (counts [Removed + 1]int) {
	outcomes, read := s.outcomes(), map[string]bool{}
	for _, mark := range s.marks {
		// Only a whole name tells one element from another, and a list may repeat one.
		if effectOf(mark) == Read && s.value.Type() > value.TypeString && s.value.Type() != value.TypeList && len(mark.Text) < meter.MaxText {
			if read[mark.Text] || outcomes[mark.Text].effect > Read {
				continue
			}
			read[mark.Text] = true
		}
		counts[effectOf(mark)]++
	}
	return counts
}

// outcomes gives each marked element's last mark, with the effect of them all
// and what it was before the first.
func (s *subject) outcomes() map[string]outcome {
	all := make(map[string]outcome, len(s.marks))
	for _, mark := range s.marks {
		earlier, effect := all[mark.Text], effectOf(mark)
		if earlier.effect >= Changed {
			mark.Was, mark.From = earlier.Was, earlier.From
		}
		all[mark.Text] = outcome{mark, earlier.effect.then(effect)}
	}
	return all
}

type outcome struct {
	meter.Mark
	effect Effect
}

// leading lists a few of the marks, those that wrote before those that read.
func (s *subject) leading() []meter.Mark {
	marks := filter(s.marks, func(m meter.Mark) bool { return m.Effect != meter.Read })
	marks = append(marks, filter(s.marks, func(m meter.Mark) bool { return m.Effect == meter.Read })...)
	return marks[:min(len(marks), reach)]
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func firstOf[T any](all iter.Seq[T], n int) []T {
	var first []T
	for v := range all {
		if first = append(first, v); len(first) == n {
			break
		}
	}
	return first
}

// lastMove finds the latest move of one of these kinds.
func lastMove(moves []meter.Move, ops ...meter.Op) (meter.Move, bool) {
	for _, m := range slices.Backward(moves) {
		if slices.Contains(ops, m.Op) {
			return m, true
		}
	}
	return meter.Move{}, false
}
