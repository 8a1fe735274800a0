package attempt

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/core"
	"kvtutor/lessons/line"
)

// Rules bind the learner's own lines. A set-up's lines, and a rival's, are free of them.
type Rules struct {
	Banned core.Bans
	// Script holds the step's own lines, which may show a banned command at work.
	Script []string
	// Exam keeps the cost of what is taken back, and allows no work that is free.
	Exam bool
}

// Under returns the set-up with rules for its runners.
func (s *Setup) Under(rules Rules) *Setup {
	changed := *s
	changed.rules = rules
	return &changed
}

func (r Rules) scripts(typed string) bool {
	return slices.ContainsFunc(r.Script, func(l string) bool { return strings.EqualFold(l, typed) })
}

func (r Rules) bansFor(typed string) core.Bans {
	if r.scripts(typed) {
		return nil
	}
	return r.Banned
}

func (r Rules) refusal(l line.Line) text.Message {
	if r.Exam && strings.EqualFold(l.Args[0], ":fill") && !r.scripts(l.Text) {
		return text.M("exam.no_fill")
	}
	return text.Message{}
}

// Spent is the cost of every line that the attempt has run, those taken back included.
func (r *Runner) Spent() Cost {
	spent := r.forfeited
	for _, record := range r.records {
		spent = spent.Plus(record.Cost)
	}
	return spent
}

// succeed makes a replay's runner answer for all that the one before it had spent.
func (r *Runner) succeed(before *Runner) {
	spent, standing := before.Spent(), r.Spent()
	r.forfeited = Cost{spent.Steps.Minus(standing.Steps), spent.RoundTrips - standing.RoundTrips, spent.ReplyBytes - standing.ReplyBytes}
}
