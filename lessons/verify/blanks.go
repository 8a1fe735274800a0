package verify

import (
	"maps"
	"slices"

	"kvtutor/engine/table"
	"kvtutor/lessons/blank"
	"kvtutor/lessons/pack"
)

// blanks finds the variables that the learner would see unfilled. Braces can be
// meant as they stand, so it only names those that are, or nearly spell, a variable.
func (p *proof) blanks(file string, passage pack.Passage, isExplanation bool) {
	figures := []string{"steps", "round_trips", "reply_bytes", "reply"}
	for _, c := range p.plan.Checks {
		if rule, ok := c.Rule.(pack.Figure); ok {
			figures = append(figures, rule.Of)
		}
	}
	known := slices.Concat(slices.Sorted(maps.Keys(p.plan.Vars)), figures)
	for at, l := range passage.Prose() {
		blank.Parse(l).Fill(func(name string, _ int64) (string, bool) {
			near := slices.IndexFunc(known, func(k string) bool { return table.Edits(name, k) <= min(len(name)/3, len(k)/3, 2) })
			switch value, isVariable := p.plan.Vars[name]; {
			case isVariable:
				return value, true
			case slices.Contains(figures, name):
				if !isExplanation {
					p.fail(file, at, "early_figure", "name", name)
				}
			case near >= 0:
				p.fail(file, at, "misspelt_variable", "name", name, "near", known[near])
			}
			return "", false
		})
	}
}
