package check

import (
	"context"
	"maps"
	"slices"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/ds/glob"
	"kvtutor/engine/resp"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/pack"
)

// served judges a window of traffic. Once the latest seconds are good, it counts them instead of telling of the old trouble.
func (s state) served(w pack.Window, judge func(actor.Service) Result) Result {
	over := func(d time.Duration) Result { return judge(s.Application().Over(w.Actor, d)) }
	result := over(w.Over)
	for good := time.Second; !result.Passed && over(good).Passed; good += time.Second {
		result.Detail = say("good_so_far", "time", colon.Span(good))
	}
	return result
}

func (s state) errors(rule pack.Errors) Result {
	return s.served(rule.Window, func(served actor.Service) Result {
		if served.Errors <= rule.AtMost {
			return pass()
		}
		return failure("failed_requests", "errors", text.Number(served.Errors), "why", served.Failure)
	})
}

func (s state) latency(rule pack.Latency) Result {
	return s.served(rule.Window, func(served actor.Service) Result {
		return Result{Passed: served.Slowest <= rule.AtMost, Detail: say("slowest", "latency", text.Duration(served.Slowest))}
	})
}

func (s state) expiring(rule pack.Expiring) Result {
	lasting := slices.DeleteFunc(look(s, "KEYS", rule.Match), func(key string) bool {
		left := s.Look("PTTL", key).Int
		return left != noDeadline && left <= rule.Within.Milliseconds()
	})
	// Just after a clean-up, an application that still leaks has had no time to show it.
	justCleaned := s.Application() != nil && slices.ContainsFunc(s.Records(), func(r *attempt.Record) bool {
		return s.Now()-r.At < (2*time.Second).Milliseconds() && bears(rule, r)
	})
	switch {
	case len(lasting) > 0:
		return failure("lasting", "count", text.Number(len(lasting)))
	case justCleaned:
		return failure("watching")
	}
	return pass()
}

func (s state) row(rule pack.Row) Result {
	if value := s.Database().Committed()[rule.Key]; value != rule.Is {
		return mismatch(text.Plain(show(rule.Is)), text.Plain(show(value)))
	}
	return pass()
}

func (s state) agrees(rule pack.Agrees) Result {
	rows := s.Database().Committed()
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		if !glob.Match(rule.Match, key) {
			continue
		}
		if cached := s.Look("GET", key); !cached.IsNull() && cached.Str != rows[key] {
			actual := text.Plain(show(cached.Str))
			if cached.Kind == resp.KindError {
				actual = aType(typeOf(s, key))
			}
			return mismatch(say("row_or_nothing", "key", show(key), "value", show(rows[key])), actual)
		}
	}
	return pass()
}

// rollback is a crash just before each commit: what was not committed is lost, and what Redis was told stays.
func (x rerun) rollback(ctx context.Context, rule pack.Rollback) (Result, error) {
	var gap int64
	for _, record := range x.job {
		if record.Committed {
			if result, err := x.cutShort(ctx, gap, rule.Checks); err != nil || !result.Passed {
				result.Detail = say("rolled_back")
				return result, err
			}
		}
		gap += record.Sent
	}
	return Result{Passed: len(x.job) > 0}, nil
}

func windowName(id string, w pack.Window, bound string) text.Message {
	if w.Actor != "" {
		id += "_of"
	}
	return say(id, "actor", w.Actor, "bound", bound, "time", colon.Span(w.Over))
}

func errorsName(rule pack.Errors) text.Message {
	if rule.AtMost == 0 {
		return windowName("no_errors", rule.Window, "")
	}
	return windowName("errors", rule.Window, text.Number(rule.AtMost))
}
