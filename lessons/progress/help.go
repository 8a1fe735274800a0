package progress

import (
	"maps"
	"slices"

	"kvtutor/lessons/attempt"
)

// Help is the most help that a learner took in a step. Its values are stored.
type Help string

// The kinds of help.
const (
	Unaided  Help = ""
	Hinted   Help = "hint"
	Solution Help = "solution"
)

func helpSetting(step string) Setting { return Setting("help:" + step) }

// Help is what the latest pass of a step took or, before any, what has been seen
// in it. Passing it again from fresh data, unaided, clears it.
func (b *Book) Help(step string) Help { return Help(b.Get(helpSetting(step))) }

func (b *Book) noteHelp(t *attempt.Transcript) {
	var seen, atPass Help
	passed := false
	for _, e := range t.Events {
		switch {
		case e.Kind == attempt.Reset && passed:
			seen = Unaided
		case e.Kind == attempt.Solved:
			seen = Solution
		case e.Kind == attempt.Hinted && seen == Unaided:
			seen = Hinted
		case e.Kind == attempt.Passed:
			passed, atPass = true, seen
		}
	}
	if passed {
		seen = atPass
	}
	if (passed || !b.Passed(t.Step)) && seen != b.Help(t.Step) {
		b.Set(helpSetting(t.Step), string(seen))
	}
}

// Passes lists the steps that have been passed, sorted.
func (b *Book) Passes() []string { return slices.Sorted(maps.Keys(b.passes)) }
