package check

import (
	"slices"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/pack"
)

// state is an engine as some lines have left it, beside the data that it started with.
type state struct {
	*attempt.Runner
	start looker
}

// judge takes a rule about the data, or about what the clients got.
func (s state) judge(rule pack.Rule) Result {
	switch rule := rule.(type) {
	case pack.Value:
		return s.value(rule)
	case pack.Absent:
		return eachKey(rule.Keys, s.absent)
	case pack.Unchanged:
		return eachKey(rule.Keys, s.unchanged)
	case pack.TTL:
		return s.ttl(rule)
	case pack.Keys:
		return s.compare(rule.Expect, func(data looker) content { return contentOf(look(data, "KEYS", rule.Match)) })
	case pack.Kept:
		return s.kept(rule.Match)
	case pack.Expiring:
		return s.expiring(rule)
	case pack.Errors:
		return s.errors(rule)
	case pack.Latency:
		return s.latency(rule)
	case pack.Row:
		return s.row(rule)
	case pack.Agrees:
		return s.agrees(rule)
	case pack.Probe:
		return s.probed(rule)
	case pack.Replied:
		return s.replied(rule.Expect)
	case pack.Received:
		return s.received(rule.Client).meets(rule.Expect, func() content { return content{} })
	case pack.Blocked:
		return Result{Passed: s.Blocked(rule.Client)}
	case pack.AnyOf:
		return s.anyOf(rule.Checks)
	}
	return Result{}
}

// anyOf returns a pass, or else the first failure that found something to compare.
func (s state) anyOf(checks []pack.Check) (nearest Result) {
	foundNothing := func(r Result) bool {
		return r.Actual.IsZero() || r.Actual.ID == say("nothing").ID || r.Actual.ID == aType(noType).ID
	}
	for i, c := range checks {
		result := s.judge(c.Rule)
		if result.Passed {
			return result
		}
		if i == 0 || foundNothing(nearest) && !foundNothing(result) {
			nearest = result
		}
	}
	return nearest
}

// all returns the first failure among some checks, or a pass.
func (s state) all(checks []pack.Check) Result {
	for _, c := range checks {
		if result := s.judge(c.Rule); !result.Passed {
			return result
		}
	}
	return pass()
}

func (s state) compare(e pack.Expect, read func(looker) content) Result {
	return read(s).meets(e, func() content { return read(s.start) })
}

func eachKey(keys []string, judge func(key string) Result) Result {
	for _, key := range keys {
		if result := judge(key); !result.Passed {
			if len(keys) > 1 {
				result.Detail = text.Plain(show(key))
			}
			return result
		}
	}
	return pass()
}

func aType(kind string) text.Message { return say("type_" + kind) }

func (s state) value(rule pack.Value) Result {
	kind := typeOf(s, rule.Key)
	switch {
	case kind == noType && rule.Expect.Is != nil:
		return mismatch(brief(rule.Expect.Is.List), aType(kind))
	case rule.Type != "" && kind != rule.Type:
		return mismatch(aType(rule.Type), aType(kind))
	case kind == noType:
		return failure("missing")
	}
	return valueFor(s, rule.Key, kind, rule.Expect).meets(rule.Expect, func() content { return wholeValue(s.start, rule.Key) })
}

func (s state) absent(key string) Result {
	kind := typeOf(s, key)
	if kind == noType {
		return pass()
	}
	return mismatch(aType(noType), aType(kind))
}

func (s state) unchanged(key string) Result {
	before, now := typeOf(s.start, key), typeOf(s, key)
	if before != now {
		return mismatch(aType(before), aType(now))
	}
	// Reading a large value twice after every line would be felt.
	const large = 1000
	size := sizeOf(s, key, now)
	if size > large && size == sizeOf(s.start, key, now) && !slices.ContainsFunc(s.Records(), func(r *attempt.Record) bool { return r.Wrote(key) }) {
		return pass()
	}
	return s.compare(pack.Expect{Unchanged: true}, func(data looker) content { return wholeValue(data, key) })
}

// PEXPIRETIME's answers for a key that has no deadline, and for no key.
const (
	noDeadline = -1
	noKey      = -2
)

func (s state) ttl(rule pack.TTL) Result {
	deadline := s.Look("PEXPIRETIME", rule.Key).Int
	if deadline == noKey {
		return failure("missing")
	}
	left := deadline - s.Now()
	switch {
	case rule.None && deadline != noDeadline:
		return mismatch(s.timeLeft(noDeadline), s.timeLeft(deadline))
	case rule.None:
		return pass()
	case rule.Kept:
		if before := s.start.Look("PEXPIRETIME", rule.Key).Int; deadline != before {
			return mismatch(s.timeLeft(before), s.timeLeft(deadline))
		}
		return pass()
	case rule.Is > 0 && (deadline == noDeadline || !s.setFor(rule.Key, deadline, rule.Is)):
		return mismatch(say("ttl_of", "time", colon.Span(rule.Is)), s.timeLeft(deadline))
	case deadline == noDeadline:
		return mismatch(say("a_deadline"), s.timeLeft(deadline))
	case left < rule.AtLeast.Milliseconds():
		return mismatch(say("at_least", "low", colon.Span(rule.AtLeast)), s.timeLeft(deadline))
	case rule.AtMost > 0 && left > rule.AtMost.Milliseconds():
		return mismatch(say("at_most", "high", colon.Span(rule.AtMost)), s.timeLeft(deadline))
	}
	return pass()
}

// setFor reports whether some write to a key came about ttl before a deadline.
func (s state) setFor(key string, deadline int64, ttl time.Duration) bool {
	const slack = 1000 // EXPIREAT counts in seconds
	return slices.ContainsFunc(s.Records(), func(r *attempt.Record) bool {
		off := deadline - r.At - ttl.Milliseconds()
		return r.Wrote(key) && off > -slack && off < slack
	})
}

func (s state) timeLeft(deadline int64) text.Message {
	if deadline < 0 {
		return say("no_deadline")
	}
	return say("left", "seconds", number(float64(deadline-s.Now())/1000))
}

// probed names the items at fault in place of the whole reply, to a command that the learner never sent.
func (s state) probed(rule pack.Probe) Result {
	e, now := rule.Expect, probe(s, rule)
	those := func(items *pack.Items, held bool) []string {
		if items == nil || items.Pairs {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(items.List), func(item string) bool {
			found, _ := now.found(&pack.Items{List: []string{item}}, e.Within)
			return found > 0 != held
		})
	}
	if missing := those(e.Has, false); len(missing) > 0 {
		return failure("not_found", "items", brief(missing))
	}
	if extra := those(e.Lacks, true); len(extra) > 0 {
		return failure("should_be_gone", "items", brief(extra))
	}
	return now.meets(e, func() content { return probe(s.start, rule) })
}

func probe(data looker, rule pack.Probe) content {
	items := look(data, rule.Send.Args...)
	if rule.Field == "" {
		return contentOf(items)
	}
	if len(items) == 1 { // INFO's text
		for l := range strings.Lines(items[0]) {
			if value, ok := strings.CutPrefix(l, rule.Field+":"); ok {
				return contentOf([]string{strings.TrimSpace(value)})
			}
		}
	}
	if at := slices.Index(items, rule.Field); at >= 0 && at+1 < len(items) {
		return contentOf(items[at+1 : at+2])
	}
	return content{}
}

// replied passes if any reply does, and otherwise shows the first of the shortest.
func (s state) replied(e pack.Expect) Result {
	var heard [][]string
	for _, record := range s.Records() {
		heard = append(heard, readings(record)...)
	}
	slices.SortStableFunc(heard, func(a, b []string) int { return len(a) - len(b) })
	result := content{}.meets(e, func() content { return content{} })
	for _, items := range slices.Backward(heard) {
		if result = contentOf(items).meets(e, func() content { return content{} }); result.Passed {
			break
		}
	}
	return result
}

func (s state) received(client int) content {
	var items []string
	for _, reply := range s.Late() {
		if client != 0 && reply.Client != client {
			continue
		}
		flat := Flatten(reply.Args, reply.Value)
		if reply.Args == nil && len(flat) > 0 {
			flat = flat[len(flat)-1:]
		}
		items = append(items, flat...)
	}
	return contentOf(items)
}
