package check

import (
	"context"
	"slices"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

// lastOutside returns the last line, unless it is part of the job.
func (report Report) lastOutside(records []*attempt.Record) *attempt.Record {
	if len(records) == 0 || slices.Contains(report.Job, records[len(records)-1]) {
		return nil
	}
	return records[len(records)-1]
}

// blameStray takes a last line that wrote where no check looks for a try at the first unmet one.
func (report Report) blameStray(records []*attempt.Record) {
	last := report.lastOutside(records)
	unmet := slices.IndexFunc(report.Results, Result.failed)
	if last == nil || !last.Writes() || unmet < 0 || report.Results[unmet].Tried {
		return
	}
	result := &report.Results[unmet]
	if result.Tried = true; result.Detail.IsZero() {
		if key, ok := last.OnlyWrite(); ok {
			result.Detail = say("wrote_elsewhere", "key", show(key))
		}
	}
}

func (r Result) failed() bool { return !r.Passed && !r.Open }

// jobFails reports whether the outcome is right, but not the way in which it was reached.
func (g *Grader) jobFails(report Report) bool {
	unmet := slices.IndexFunc(report.Results, Result.failed)
	return unmet >= 0 && judgesJob(g.plan.Checks[unmet].Rule)
}

// CostlyLook reports whether the runner's last line is free, yet took far more
// steps than the budget allows the job. A write may still become part of the
// job, and beside a job that fails, a line just like it would not seem free.
func (g *Grader) CostlyLook(report Report, r *attempt.Runner) bool {
	const worthTelling = 1000
	last := report.lastOutside(r.Records())
	if last == nil || last.Writes() || g.jobFails(report) {
		return false
	}
	for _, c := range g.plan.Checks {
		if budget, ok := c.Rule.(pack.Budget); ok && budget.Steps > 0 {
			return last.Cost.Steps.Total() > max(budget.Steps, worthTelling)
		}
	}
	return false
}

// HeldBack reports whether the last line, with its transaction, would pass on
// fresh data, and fails only for the earlier writes that the job holds too.
func (g *Grader) HeldBack(ctx context.Context, report Report, r *attempt.Runner) bool {
	if !g.jobFails(report) || len(report.Job) == 0 || report.lastOutside(r.Records()) != nil {
		return false
	}
	group := report.Job[len(report.Job)-1].Group
	alone := slices.DeleteFunc(slices.Clone(report.Job), func(record *attempt.Record) bool { return record.Group != group })
	if len(alone) == len(report.Job) {
		return false
	}
	s, _, err := rerun{setup: g.setup, of: r, job: alone}.run(ctx, 1)
	if err != nil {
		return false
	}
	fresh, err := g.Grade(ctx, s.Runner)
	return err == nil && fresh.Passed
}
