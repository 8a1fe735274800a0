package check

import (
	"context"
	"slices"

	"kvtutor/content/text"
	"kvtutor/engine/ds/glob"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

// bearingOn picks the lines that acted on what a rule is about.
func bearingOn(rule pack.Rule, records []*attempt.Record) (bearing []*attempt.Record) {
	for _, r := range records {
		if bears(rule, r) {
			bearing = append(bearing, r)
		}
	}
	return bearing
}

func bears(rule pack.Rule, r *attempt.Record) bool {
	inner := func(checks []pack.Check) bool {
		return slices.ContainsFunc(checks, func(c pack.Check) bool { return bears(c.Rule, r) })
	}
	matching := func(pattern string) bool {
		return r.WroteAny(func(key string) bool { return glob.Match(pattern, key) })
	}
	switch rule := rule.(type) {
	case pack.Value:
		return r.Wrote(rule.Key)
	case pack.TTL:
		return r.Wrote(rule.Key)
	case pack.Absent:
		return slices.ContainsFunc(rule.Keys, r.Wrote)
	case pack.Unchanged:
		return slices.ContainsFunc(rule.Keys, r.Wrote)
	case pack.Keys:
		return matching(rule.Match)
	case pack.Kept:
		return matching(rule.Match)
	case pack.Expiring:
		return matching(rule.Match)
	case pack.Agrees:
		return matching(rule.Match)
	case pack.Row:
		return r.Wrote(rule.Key)
	case pack.Rollback:
		return inner(rule.Checks)
	case pack.Probe:
		return bearsOnProbe(rule.Send.Args, r)
	case pack.Received, pack.Blocked:
		return r.Waited || r.Woke || r.Ran(func(c *table.Command) bool { return c.Group == "pubsub" && c.Parent == nil })
	case pack.AnyOf:
		return inner(rule.Checks)
	case pack.Rival:
		return inner(rule.Checks)
	case pack.Crash:
		return inner(rule.Checks)
	case pack.Replay:
		return inner(rule.Checks)
	}
	return false
}

// bearsOnProbe takes a probe that names no key to be about the whole server.
func bearsOnProbe(args []string, r *attempt.Record) bool {
	probe := table.Find(args...)
	if keys := probe.Keys(args); len(keys) > 0 {
		return slices.ContainsFunc(keys, func(at int) bool { return r.Wrote(args[at]) })
	}
	if r.Ran(func(c *table.Command) bool { return c.Name == "config|set" }) {
		return true
	}
	if probe.Group == "pubsub" {
		return bears(pack.Received{}, r)
	}
	return probe.Name != "config|get" && r.WroteAny(func(string) bool { return true })
}

// jobOf widens some lines to their whole transactions and pipelines, and to the
// earlier writers of whatever they read. The result is in the records' order.
func jobOf(seeds, records []*attempt.Record) []*attempt.Record {
	groups := map[int]bool{}
	for _, r := range seeds {
		if groups[r.Group] = true; r.WokenBy != nil {
			groups[r.WokenBy.Group] = true
		}
	}
	// A group's last line is the one that acts, so one pass backwards meets it before the rest.
	read := map[string]bool{}
	var job []*attempt.Record
	for _, r := range slices.Backward(records) {
		if !groups[r.Group] && (len(read) == 0 || !r.WroteAny(func(key string) bool { return read[key] })) {
			continue
		}
		groups[r.Group], job = true, append(job, r)
		for key := range r.Reads() {
			read[key] = true
		}
	}
	slices.Reverse(job)
	return job
}

// CostOf adds up what some lines cost.
func CostOf(job []*attempt.Record) (cost attempt.Cost) {
	for _, r := range job {
		cost = cost.Plus(r.Cost)
	}
	return cost
}

func (g *Grader) judgeJob(ctx context.Context, rule pack.Rule, r *attempt.Runner, job []*attempt.Record) (Result, error) {
	again := rerun{setup: g.setup, of: r, job: job}
	switch rule := rule.(type) {
	case pack.Uses:
		return Result{Passed: firstUsed(rule.Commands, r.Records()) != nil}, nil
	case pack.Avoids:
		if used := firstUsed(rule.Commands, job); used != nil {
			return failure("used", "command", used.Title()), nil
		}
		return pass(), nil
	case pack.Budget:
		return budget(rule, g.charged(job, r)), nil
	case pack.Rival:
		return again.rival(ctx, rule)
	case pack.Crash:
		return again.crash(ctx, rule)
	case pack.Rollback:
		return again.rollback(ctx, rule)
	case pack.Replay:
		return again.replay(ctx, rule)
	}
	return Result{}, nil
}

func firstUsed(commands []*table.Command, records []*attempt.Record) *table.Command {
	for _, want := range commands {
		is := func(c *table.Command) bool { return c == want || c.Parent == want }
		if slices.ContainsFunc(records, func(r *attempt.Record) bool { return r.Ran(is) }) {
			return want
		}
	}
	return nil
}

// bound is one figure of a budget, beside what was spent of it.
type bound struct {
	unit         string
	limit, spent int64
}

func bounds(b pack.Budget, cost attempt.Cost) []bound {
	return slices.DeleteFunc([]bound{
		{"unit.steps", b.Steps, cost.Steps.Total()},
		{"unit.round_trips", b.RoundTrips, cost.RoundTrips},
		{"unit.reply_bytes", b.ReplyBytes, cost.ReplyBytes},
	}, func(b bound) bool { return b.limit == 0 })
}

func (b bound) amount(n int64) text.Message { return text.M(b.unit, "count", text.Number(n)) }

func budget(rule pack.Budget, cost attempt.Cost) Result {
	all := bounds(rule, cost)
	over := slices.IndexFunc(all, func(b bound) bool { return b.spent > b.limit })
	shown := all[max(over, 0)]
	return Result{Passed: over < 0, Detail: say("took", "amount", shown.amount(shown.spent))}
}
