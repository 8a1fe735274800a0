package check

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/pack"
)

// Flatten lists the strings of a reply to a command, leaving out a SCAN's cursor.
func Flatten(args []string, reply resp.Value) []string {
	if c := table.Find(args...); c != nil && strings.HasSuffix(c.Name, "scan") && len(reply.Items) == 2 {
		reply = reply.Items[1]
	}
	return appendFlat(nil, reply.Plain())
}

func appendFlat(items []string, v resp.Value) []string {
	switch {
	case v.IsNull():
		return append(items, pack.Nil)
	case v.Kind == resp.KindInt:
		return append(items, strconv.FormatInt(v.Int, 10))
	case v.Kind == resp.KindArray || v.Kind == resp.KindNone:
		items = slices.Grow(items, len(v.Items))
		for _, item := range v.Items {
			items = appendFlat(items, item)
		}
		return items
	}
	return append(items, v.Str)
}

// content is what an expectation is held against.
type content struct {
	list      []string
	pairs     []string // names and values in turn
	count     int
	unordered bool
	scores    bool // the pairs' values are numbers, however they are written
}

func contentOf(list []string) content { return content{list: list, pairs: list, count: len(list)} }

// likeness says when two lists count as the same.
type likeness struct {
	anyOrder bool
	within   float64
}

func (l likeness) item(a, b string) bool {
	if a == b || l.within == 0 {
		return a == b
	}
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && (x == y || math.Abs(x-y) <= l.within)
}

func (l likeness) lists(a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	if slices.EqualFunc(a, b, l.item) {
		return true
	}
	return l.anyOrder && slices.EqualFunc(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)), l.item)
}

// found counts the wanted items, or pairs, that the content holds, and how many are wanted.
func (c content) found(want *pack.Items, within float64) (found, wanted int) {
	like := likeness{within: within}
	if !want.Pairs {
		for _, w := range want.List {
			if slices.ContainsFunc(c.list, func(item string) bool { return like.item(item, w) }) {
				found++
			}
		}
		return found, len(want.List)
	}
	if c.scores {
		like.within = max(within, math.SmallestNonzeroFloat64)
	}
	for w := range slices.Chunk(want.List, 2) {
		for i := 0; i+1 < len(c.pairs); i += 2 {
			if c.pairs[i] == w[0] && like.item(c.pairs[i+1], w[1]) {
				found++
				break
			}
		}
	}
	return found, len(want.List) / 2
}

func (c content) is(want *pack.Items, e pack.Expect) bool {
	if !want.Pairs {
		return likeness{e.AnyOrder || c.unordered, e.Within}.lists(c.list, want.List)
	}
	found, wanted := c.found(want, e.Within)
	return found == wanted && len(c.pairs) == len(want.List)
}

// equals compares two readings of the same thing.
func (c content) equals(other content, anyOrder bool) bool {
	if !c.unordered && !anyOrder {
		return slices.Equal(c.pairs, other.pairs)
	}
	return slices.Equal(c.sorted(), other.sorted())
}

func (c content) sorted() []string {
	if len(c.pairs) == len(c.list) {
		return slices.Sorted(slices.Values(c.list))
	}
	var joined []string
	for pair := range slices.Chunk(c.pairs, 2) {
		joined = append(joined, resp.Quote(pair...))
	}
	slices.Sort(joined)
	return joined
}

func (c content) like(items *pack.Items) text.Message {
	if items.Pairs {
		return brief(c.pairs)
	}
	return brief(c.list)
}

// meets holds the content against an expectation. atStart reads the same thing in the set-up.
func (c content) meets(e pack.Expect, atStart func() content) Result {
	if e.Is != nil && !c.is(e.Is, e) {
		return mismatch(brief(e.Is.List), c.like(e.Is))
	}
	if e.Has != nil {
		if found, wanted := c.found(e.Has, e.Within); found < wanted {
			return mismatch(say("with", "items", brief(e.Has.List)), c.like(e.Has))
		}
	}
	if e.Lacks != nil {
		if found, _ := c.found(e.Lacks, e.Within); found > 0 {
			return mismatch(say("without", "items", brief(e.Lacks.List)), c.like(e.Lacks))
		}
	}
	if e.Number != nil {
		if n, err := strconv.ParseFloat(strings.Join(c.list, " "), 64); err != nil || !e.Number.Holds(n) {
			return mismatch(span(*e.Number), brief(c.list))
		}
	}
	if e.Count != nil && !e.Count.Holds(float64(c.count)) {
		return mismatch(say("count", "amount", span(*e.Count)), say("count", "amount", text.Number(c.count)))
	}
	if e.Unchanged {
		if before := atStart(); !c.equals(before, e.AnyOrder) {
			return mismatch(before.fromDifference(c), c.fromDifference(before))
		}
	}
	return pass()
}

// fromDifference shows the content from about where it parts from another.
func (c content) fromDifference(other content) text.Message {
	mine, theirs := c.pairs, other.pairs
	if c.count != other.count && len(mine)+len(theirs) > 2*briefItems {
		return say("count", "amount", text.Number(c.count))
	}
	at := 0
	for at < min(len(mine), len(theirs)) && mine[at] == theirs[at] {
		at++
	}
	if at < briefItems {
		return brief(mine)
	}
	return say("from", "items", brief(mine[at-at%2:]))
}

// A brief shows this many items, and this many bytes of each.
const (
	briefItems = 8
	briefBytes = 40
)

// brief shows some items on one line, safe to print.
func brief(items []string) text.Message {
	if len(items) == 0 {
		return say("nothing")
	}
	shown := make([]string, min(len(items), briefItems))
	for i := range shown {
		shown[i] = show(items[i])
	}
	if more := len(items) - len(shown); more > 0 {
		return say("more", "items", strings.Join(shown, " "), "count", text.Number(more))
	}
	return text.Plain(strings.Join(shown, " "))
}

func show(item string) string {
	if len(item) > briefBytes {
		return resp.Quote(strings.ToValidUTF8(item[:briefBytes], "") + "…")
	}
	return resp.Quote(item)
}

func span(r pack.Range) text.Message {
	switch {
	case r.Low == r.High:
		return text.Plain(number(r.Low))
	case math.IsInf(r.Low, 0):
		return say("at_most", "high", number(r.High))
	case math.IsInf(r.High, 0):
		return say("at_least", "low", number(r.Low))
	}
	return say("between", "low", number(r.Low), "high", number(r.High))
}

func number(f float64) string {
	if f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return text.Number(int64(f))
	}
	return resp.FormatDouble(f)
}
