package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

// Finding is all that one rule found about the keys of one pattern.
type Finding struct {
	Rule     Rule
	Pattern  string // safe to print
	Line     int    // the first
	Count    int    // keys for no-ttl and ttl-dropped, else commands
	Possible bool   // the evidence only suggests it
	Lesson   string // the id of the lesson that teaches it
	// What says what was seen, and Fix what to do instead.
	What, Fix text.Message
}

// Message says the whole finding.
func (f Finding) Message() text.Message {
	id := "review.finding"
	if f.Possible {
		id = "review.possible_finding"
	}
	return text.M(id, "what", f.What, "fix", f.Fix, "lesson", f.Lesson)
}

// Findings sums up a source that has ended, in the order of the first lines.
func (r *Reviewer) Findings() []Finding {
	return r.findings(func(k *key) bool {
		return r.excerpt && k.family.datedLater && r.now-k.undated.at < grace
	})
}

// FindingsSoFar is Findings while commands still come: a key that was written
// just before now, in Unix milliseconds, may be about to get its deadline.
func (r *Reviewer) FindingsSoFar(now int64) []Finding {
	return r.findings(func(k *key) bool { return now-k.undated.at < grace })
}

// group is the evidence of the families that turned out to have one pattern.
type group struct {
	parts []string
	evidence
	scanCalls int
}

func (r *Reviewer) findings(tooEarly func(*key) bool) []Finding {
	groups, byFamily := r.groups()
	for _, generation := range []map[uint64]*key{r.keys.old, r.keys.young} {
		for _, k := range generation {
			if k.raced.line != 0 {
				byFamily[k.family.id].add(k.raced.tally())
			}
			if k.undated.line != 0 && !tooEarly(k) {
				byFamily[k.family.id].add(k.undated.tally())
			}
		}
	}
	var verdicts []*verdict
	for _, g := range groups {
		verdicts = append(verdicts, g.verdicts(r.excerpt)...)
	}
	var findings []Finding
	for _, v := range joinSiblings(verdicts) {
		findings = append(findings, v.finding())
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Pattern, b.Pattern))
	})
	return findings
}

func (r *Reviewer) groups() (groups, byFamily []*group) {
	byPattern := map[string]*group{}
	for _, f := range r.families.all {
		parts := f.parts()
		pattern := strings.Join(parts, "")
		g := byPattern[pattern]
		if g == nil {
			g = &group{parts: parts}
			byPattern[pattern], groups = g, append(groups, g)
		}
		for _, t := range f.tallies {
			g.add(t)
		}
		if f.scans != nil {
			g.scanCalls += f.scans.calls
		}
		g.dated, g.trimmed, g.drained = g.dated || f.dated, g.trimmed || f.trimmed, g.drained || f.drained
		g.fields, byFamily = max(g.fields, f.fields), append(byFamily, g)
	}
	return groups, byFamily
}

func hasID(parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(part, wildcard) })
}

// excuses reports whether what else was seen of the pattern shows that a sighting is no fault.
func (g *group) excuses(t tally, excerpt bool) bool {
	switch t.cause {
	case ReadWhole:
		return g.trimmed
	case ReadWholeHash:
		return g.trimmed || g.fields > 0 && g.fields <= rowFields
	case NoTTLSeen:
		if t.count == 0 || excerpt && g.dated {
			return true
		}
	case LeftWithoutTTL:
	default:
		return false
	}
	// One queue, capped log, ranking or counter under a fixed name does not pile up.
	lasting := g.trimmed || g.drained || t.command.Group == "sorted-set" || t.command.Group == "hyperloglog" ||
		strings.HasPrefix(t.command.Name, "incr") || strings.HasPrefix(t.command.Name, "decr")
	return lasting && !hasID(g.parts)
}

// verdict is a finding before it is put into words. Its tally is that of the strongest cause.
type verdict struct {
	tally
	parts        []string
	first, total int
}

func (v *verdict) merge(other *verdict) {
	switch {
	case other.cause < v.cause:
		v.tally = other.tally
	case other.cause == v.cause:
		v.tally.merge(other.tally)
	}
	v.first, v.total = min(v.first, other.first), v.total+other.total
}

func (g *group) verdicts(excerpt bool) []*verdict {
	byRule := map[Rule]*verdict{}
	for _, t := range g.tallies {
		if g.excuses(t, excerpt) {
			continue
		}
		v := &verdict{t, g.parts, t.line, t.count}
		if known := byRule[t.cause.Rule()]; known != nil {
			known.merge(v)
		} else {
			byRule[t.cause.Rule()] = v
		}
	}
	if v := byRule[ScanLoop]; v != nil {
		v.total = g.scanCalls
	}
	return slices.Collect(maps.Values(byRule))
}

// joinSiblings makes one verdict of those that differ only in a name, as user:ana and user:bo do.
func joinSiblings(verdicts []*verdict) []*verdict {
	for place := 1; place < maxParts; place++ {
		byShape := map[string]*verdict{}
		verdicts = slices.DeleteFunc(verdicts, func(v *verdict) bool {
			if place >= len(v.parts) || hasID(v.parts[:place]) || hasID(v.parts[place+1:]) {
				return false
			}
			parts := slices.Clone(v.parts)
			parts[place] = asID(parts[place])
			shape := string(v.cause.Rule()) + " " + strings.Join(parts, "")
			first := byShape[shape]
			if first == nil {
				byShape[shape] = v
				return false
			}
			first.merge(v)
			first.parts = parts
			return true
		})
	}
	return verdicts
}

func (v *verdict) finding() Finding {
	pattern := resp.Quote(strings.Join(v.parts, ""))
	s := Sighting{Cause: v.cause, Amount: v.amount}
	return Finding{
		Rule: v.cause.Rule(), Pattern: pattern, Line: v.first, Count: v.total, Possible: v.cause.Possible(),
		Lesson: s.Lesson(v.command), What: s.what(v.command, pattern), Fix: s.Fix(v.command),
	}
}
