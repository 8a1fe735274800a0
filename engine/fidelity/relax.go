package fidelity

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kvtutor/engine/resp"
)

// Relaxation is a named way in which two replies may differ.
type Relaxation struct {
	Name string
	// Where narrows it to the values that follow these names or stand at these positions.
	Where []string
}

// The names of the relaxations. The package comment says what each allows.
const (
	unordered      = "unordered"
	unorderedPairs = "unordered-pairs"
	random         = "random"
	anything       = "any"
	timed          = "time"
	memory         = "memory"
	only           = "only"
)

func parseRelaxation(word string) (Relaxation, error) {
	name, where, narrowed := strings.Cut(word, "=")
	r := Relaxation{Name: name}
	if narrowed {
		r.Where = strings.Split(where, ",")
	}
	switch name {
	case unordered, unorderedPairs, random, anything, timed, memory:
		return r, nil
	case only:
		if narrowed {
			return r, nil
		}
	}
	return r, fmt.Errorf("~%s is not a relaxation", word)
}

func (r Relaxation) String() string {
	return strings.TrimSuffix("~"+r.Name+"="+strings.Join(r.Where, ","), "=")
}

func (r Relaxation) inForce() bool { return len(r.Where) == 0 || r.Name == only }

// picks reports whether a narrowed relaxation is meant for items[i].
func (r Relaxation) picks(items []resp.Value, i int) bool {
	return slices.Contains(r.Where, strconv.Itoa(i+1)) || i > 0 && slices.Contains(r.Where, items[i-1].Str)
}

// describer writes a reply on one line, leaving out what its relaxations let
// differ. Two replies agree when their descriptions do.
type describer struct {
	relax []Relaxation
	// clockSlack is how far apart ~time lets two numbers be.
	clockSlack int64
}

const (
	slackSeconds = 2
	slackMillis  = 1000 * slackSeconds
	slackPercent = 15
)

func newDescriber(relax []Relaxation, args []string) describer {
	d := describer{relax, slackMillis}
	if len(args) > 0 {
		switch strings.ToLower(args[0]) {
		case "ttl", "expiretime", "httl", "hexpiretime", "object", "time":
			d.clockSlack = slackSeconds
		}
	}
	return d
}

func (d describer) find(name string) int {
	return slices.IndexFunc(d.relax, func(r Relaxation) bool { return r.Name == name && r.inForce() })
}

func (d describer) has(name string) bool { return d.find(name) >= 0 }

// item is the describer of items[i]. Order is relaxed one level deep only.
func (d describer) item(items []resp.Value, i int) describer {
	inner := describer{clockSlack: d.clockSlack}
	for _, r := range d.relax {
		switch {
		case !r.inForce() && r.picks(items, i):
			inner.relax = append(inner.relax, Relaxation{Name: r.Name})
		case !r.inForce() || r.Name != unordered && r.Name != unorderedPairs:
			inner.relax = append(inner.relax, r)
		}
	}
	return inner
}

func (d describer) describe(v resp.Value) string {
	switch v.Kind {
	case resp.KindError:
		return "(error) " + escaped(v.Str)
	case resp.KindNull:
		return "nil"
	case resp.KindNullArray:
		return "nil[]"
	case resp.KindArray:
		return "[" + d.items(v) + "]"
	case resp.KindMap:
		return "map[" + d.items(v) + "]"
	case resp.KindSet:
		return "set[" + d.items(v) + "]"
	case resp.KindPush:
		return "push[" + d.items(v) + "]"
	case resp.KindStatus:
		return "+" + d.text(v.Str)
	case resp.KindBulk:
		return `"` + d.text(v.Str) + `"`
	case resp.KindVerbatim:
		return `verbatim"` + d.text(v.Str) + `"`
	case resp.KindBigNumber:
		return "big(" + d.text(v.Str) + ")"
	case resp.KindDouble:
		return "double(" + d.text(v.Plain().Str) + ")"
	case resp.KindBool:
		return "bool(" + d.text(strconv.FormatInt(v.Int, 10)) + ")"
	}
	return d.text(strconv.FormatInt(v.Int, 10))
}

func (d describer) items(v resp.Value) string {
	if d.has(anything) {
		return "?"
	}
	together := 1
	if v.Kind == resp.KindMap || d.has(unorderedPairs) && len(v.Items) > 0 && v.Items[0].Kind != resp.KindArray {
		together = 2
	}
	parts := make([]string, 0, len(v.Items))
	for i, item := range v.Items {
		if part := d.item(v.Items, i).describe(item); i%together == 0 {
			parts = append(parts, part)
		} else {
			parts[len(parts)-1] += ": " + part
		}
	}
	if d.has(unordered) || d.has(unorderedPairs) {
		slices.Sort(parts)
	}
	return strings.Join(parts, ", ")
}

func (d describer) text(s string) string {
	switch {
	case d.has(random) || d.has(anything):
		return "?"
	case d.has(only):
		return escaped(fieldsOf(s, d.relax[d.find(only)].Where))
	case !d.has(timed) && !d.has(memory):
		return escaped(s)
	}
	number, sequence, isID := strings.Cut(s, "-")
	n, err := strconv.ParseInt(number, 10, 64)
	switch {
	case err != nil, isID && strings.Trim(sequence, "0123456789") != "":
		return escaped(s)
	case d.has(memory):
		return about(n, n*slackPercent/100)
	case isID:
		// The sequence depends on whether two entries fell in one millisecond.
		return about(n, slackMillis) + "-?"
	}
	return about(n, d.clockSlack)
}

// fieldsOf picks "name:value" from INFO's text and "name=value" from its
// lists and from CLIENT INFO's.
func fieldsOf(text string, names []string) string {
	var kept []string
	for field := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "txt:"), func(r rune) bool { return r <= ' ' || r == ',' }) {
		if end := strings.IndexAny(field, ":="); end >= 0 && slices.Contains(names, field[:end]) {
			kept = append(kept, field)
		}
	}
	return strings.Join(kept, " ")
}

// escaped is all ASCII, so it never holds the marks of a number with slack.
func escaped(s string) string {
	quoted := resp.Repr(s)
	return quoted[1 : len(quoted)-1]
}

const aboutMark = "≈"

func about(n, slack int64) string { return fmt.Sprintf("%s%d±%d%[1]s", aboutMark, n, slack) }

// agree compares two descriptions, allowing numbers the slack that want gives them.
func agree(want, got string) bool {
	wants, gots := strings.Split(want, aboutMark), strings.Split(got, aboutMark)
	if len(wants) != len(gots) {
		return false
	}
	for i := range wants {
		if wants[i] != gots[i] && (i%2 == 0 || !near(wants[i], gots[i])) {
			return false
		}
	}
	return true
}

func near(want, got string) bool {
	var w, g, slack int64
	_, errWant := fmt.Sscanf(want, "%d±%d", &w, &slack)
	_, errGot := fmt.Sscanf(got, "%d", &g)
	return errWant == nil && errGot == nil && max(w, g)-min(w, g) <= slack
}

// contrast shows two descriptions from just before the place where they part.
func contrast(want, got string) string {
	const before, width = 60, 400
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	window := func(s string) string {
		if same > width-before {
			s = "…" + s[same-before:]
		}
		if len(s) > width {
			s = s[:width] + "…"
		}
		return strings.ToValidUTF8(s, "")
	}
	return "\tRedis:  " + window(want) + "\n\tengine: " + window(got)
}
