package growth

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"kvtutor/engine"
	"kvtutor/engine/meter"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// observer works out, by looks, what one key was like before a command ran.
type observer struct {
	engine *engine.Engine
	ran    *engine.Result
	key    string
}

// Only so many of a line's words are looked for in the key.
const maxNamed = 8

func (o observer) look(args ...string) string {
	reply := o.engine.Look(o.ran.DB, args...)
	for len(reply.Items) > 0 {
		// A range's last item is a score, and a stream entry's first is its ID.
		if args[0] == "ZRANGE" {
			reply = reply.Items[len(reply.Items)-1]
		} else {
			reply = reply.Items[0]
		}
	}
	switch {
	case reply.IsError() || reply.IsNull():
		return ""
	case reply.Int != 0:
		return strconv.FormatInt(reply.Int, 10)
	}
	return reply.Str
}

func (o observer) before() engine.KeyInfo {
	for _, t := range o.ran.Touched {
		if t.DB == o.ran.DB && t.Key == o.key {
			return t.Before
		}
	}
	return o.engine.Describe(o.ran.DB, o.key)
}

func (o observer) shape(use table.KeyFlags) shape {
	before, command := o.before(), o.ran.Command
	byGroup := map[string]shape{
		"list": listShape, "hash": hashShape, "set": setShape, "sorted-set": zsetShape, "geo": zsetShape,
		"stream": streamShape, "bitmap": bytesShape, "hyperloglog": counterShape,
	}[command.Group]
	bySize := slices.ContainsFunc(command.Complexity().Letters, func(l table.Letter) bool { return strings.Contains(l.Unit(), "bytes") })
	switch {
	case !use.Reads() && use&table.RM == 0:
		return noShape
	case before.Encoding == value.EncIntset:
		return intsetShape
	case before.Type > value.TypeString:
		return map[value.Type]shape{
			value.TypeList: listShape, value.TypeHash: hashShape, value.TypeSet: setShape, value.TypeZSet: zsetShape, value.TypeStream: streamShape,
		}[before.Type]
	case byGroup != noShape:
		return byGroup
	case bySize && command.Group == "string":
		return bytesShape
	case before.Exists():
		return textShape
	}
	return noShape
}

func (o observer) model(use table.KeyFlags) model {
	m := model{name: o.key, shape: o.shape(use)}
	switch m.shape {
	case textShape:
		m.text = o.textBefore()
	case zsetShape:
		m.low, m.high = o.span(o.look("ZRANGE", o.key, "0", "0", "WITHSCORES"), o.look("ZRANGE", o.key, "-1", "-1", "WITHSCORES"))
	case streamShape:
		m.low, m.high = o.span(o.look("XRANGE", o.key, "-", "+", "COUNT", "1"), o.look("XREVRANGE", o.key, "+", "-", "COUNT", "1"))
		for _, group := range o.engine.Look(o.ran.DB, "XINFO", "GROUPS", o.key).Items {
			if name := group.Items[1].Str; slices.Contains(o.ran.Args, name) && o.ran.Command.Name != "xgroup|create" {
				m.groups = append(m.groups, name)
			}
		}
	}
	words := o.ran.Args[o.ran.Command.Words():]
	for _, word := range words[:min(len(words), maxNamed)] {
		score, had := o.had(m.shape, word)
		// Left alone, a word that a filler shares would be found at that filler's place at every size.
		if clashes := !had && looksLikeFiller(word); clashes && (o.before().Exists() || !o.ran.Command.Has(table.ReadOnly)) {
			m.absent = append(m.absent, word)
		} else if (had || clashes) && word != o.key && !slices.Contains(m.named, element{word, score}) {
			m.named = append(m.named, element{word, score})
		}
	}
	return m
}

func (o observer) textBefore() string {
	for _, mark := range o.ran.Trace.Marks {
		if mark.Key == o.key && mark.Effect == meter.Changed {
			return mark.Was
		}
	}
	const longest = "65535"
	return o.look("GETRANGE", o.key, "0", longest)
}

// span reads two scores, or the times of two stream IDs. Unless they make a finite range, it is empty.
func (o observer) span(first, last string) (low, high float64) {
	number := func(s string) float64 {
		f, err := strconv.ParseFloat(s, 64)
		if millis, _, isID := strings.Cut(s, "-"); err != nil && isID {
			f, _ = strconv.ParseFloat(millis, 64)
		}
		return f
	}
	if low, high = number(first), number(last); low >= high || math.IsInf(high-low, 0) {
		return 0, 0
	}
	return low, high
}

// had reports whether a word was an element of the key. The trace knows of those that the command changed.
func (o observer) had(s shape, word string) (score string, had bool) {
	for _, mark := range o.ran.Trace.Marks {
		if mark.Key != o.key || mark.Text != word {
			continue
		}
		if mark.Effect == meter.Changed {
			return mark.Was, true
		}
		return mark.Value, mark.Effect != meter.Added
	}
	switch s {
	case hashShape:
		return "0", o.look("HEXISTS", o.key, word) != ""
	case setShape, intsetShape:
		return "", o.look("SISMEMBER", o.key, word) != ""
	case zsetShape:
		score = o.look("ZSCORE", o.key, word)
		return score, score != ""
	}
	return "", false
}
