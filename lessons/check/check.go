// Package check judges an attempt by a step's rules.
//
// A check looks without touching: it reads the learner's engine through looks,
// and tries anything else on a clone of the set-up. Rules about the outcome are
// judged first. They also pick out the job, the lines that brought the outcome
// about, and the rules about the job are judged once the outcome is right.
//
// A rule is a type and a reader in lessons/pack. Here it has a case in nameOf,
// in bears, and in either state.judge or judgesJob and judgeJob.
package check

import (
	"context"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

// Result is how an attempt stands against one check.
type Result struct {
	ID     string
	Name   text.Message
	Passed bool
	// Open is true for a rule about the job while the outcome is not yet right.
	Open   bool
	Detail text.Message // a short remark, as in "you took 5"
	// Expected and Actual are set when a failed check has two things to compare.
	Expected, Actual text.Message
	// Outline, if set, tells of the expected reply without giving it away.
	Outline text.Message
	Misses  int // replies so far that were not the answer
	// Tried is true if the learner has done something that bears on the check.
	Tried bool
	// Midway is true if the learner is in the middle of a move that may yet meet it.
	Midway bool
}

// Summary says on one line what the check asks, and how it went.
func (r Result) Summary() text.Message {
	if remark := Remark(r.Detail, r.Expected, r.Actual); !remark.IsZero() {
		return say("summary", "name", r.Name, "remark", remark)
	}
	return r.Name
}

// Remark joins a result's detail and comparison, either of which may be missing.
func Remark(detail, expected, actual text.Message) text.Message {
	if expected.IsZero() {
		return detail
	}
	compared := say("compared", "expected", expected, "actual", actual)
	if detail.IsZero() {
		return compared
	}
	return say("detail_compared", "detail", detail, "compared", compared)
}

// Report is the verdict on an attempt.
type Report struct {
	Passed  bool
	Results []Result // in the order of the step's checks
	Job     []*attempt.Record
	Cost    attempt.Cost // of the job
	// Debrief sums up a drill so far.
	Debrief text.Message
}

// Grader judges attempts at one step. It remembers what it has worked out, and
// is not safe for concurrent use.
type Grader struct {
	// Shared, if set, saves working out a model that another learner's grader has.
	Shared *Models

	plan        *pack.Plan
	setup, twin *attempt.Setup
	model       *Model
	replies     map[int]*replyMemory // by the check's index
}

// New returns the grader of a step, whose set-ups come from a cache.
func New(plan *pack.Plan, setups *attempt.Setups) *Grader {
	setup := setups.Of(plan.Seed, plan.Setup.Lines(), plan.ClockRuns).InLab(plan.Lab).WithCast(plan.Cast).Under(rulesOf(plan))
	return &Grader{plan: plan, setup: setup, twin: setup.With(plan.Twin.Lines()), replies: map[int]*replyMemory{}}
}

// Setup is the step's set-up.
func (g *Grader) Setup() *attempt.Setup { return g.setup }

// Grade judges what a runner of the step's set-up has done. It fails only if
// the context ends or a line of the pack cannot be run.
func (g *Grader) Grade(ctx context.Context, r *attempt.Runner) (Report, error) {
	start, err := g.setup.Data(ctx)
	if err != nil {
		return Report{}, err
	}
	now := state{Runner: r, start: start}
	report := Report{Passed: true, Results: make([]Result, len(g.plan.Checks))}
	var seeds []*attempt.Record
	for _, c := range g.plan.Checks {
		seeds = append(seeds, bearingOn(c.Rule, r.Records())...)
	}
	for i, c := range g.plan.Checks {
		result := Result{Open: true}
		if reply, ok := c.Rule.(pack.Reply); ok {
			if result, seeds, err = g.reply(ctx, i, reply, r, seeds); err != nil {
				return Report{}, err
			}
		} else if figure, ok := c.Rule.(pack.Figure); ok {
			if result, err = g.figure(ctx, figure, r); err != nil {
				return Report{}, err
			}
		} else if !judgesJob(c.Rule) {
			result = now.judge(c.Rule)
			// Keys that were there at the start can be evicted by a line that never names them.
			_, kept := c.Rule.(pack.Kept)
			result.Tried = kept && !result.Passed || slices.ContainsFunc(r.Records(), func(record *attempt.Record) bool {
				return bears(c.Rule, record) || record.Failed != nil && bears(c.Rule, record.Failed)
			})
		}
		report.Results[i] = result
		report.Passed = report.Passed && (result.Passed || result.Open)
	}
	report.Job = jobOf(seeds, r.Records())
	report.Cost = g.charged(report.Job, r)
	report.blameStray(r.Records())
	outcomeIsRight := report.Passed
	for i, c := range g.plan.Checks {
		result := &report.Results[i]
		if result.Open && outcomeIsRight {
			if *result, err = g.judgeJob(ctx, c.Rule, r, report.Job); err != nil {
				return Report{}, err
			}
			result.Tried = len(report.Job) > 0
			report.Passed = report.Passed && result.Passed
		}
		result.ID, result.Name, result.Midway = c.ID, nameOf(c.Rule), midway(c.Rule, r)
		if g.plan.Lesson.Exam {
			*result = discreet(c.Rule, *result, report.Cost)
		}
	}
	if g.plan.Kind == pack.Drill { // which has an outcome, and no job to price
		report.Cost, report.Debrief = attempt.Cost{}, r.Application().Debrief()
	}
	return report, nil
}

func midway(rule pack.Rule, r *attempt.Runner) bool {
	open, subscribed := r.Midway()
	_, awaitsMessage := rule.(pack.Received)
	return open || subscribed && awaitsMessage
}

func judgesJob(rule pack.Rule) bool {
	switch rule.(type) {
	case pack.Uses, pack.Avoids, pack.Budget, pack.Rival, pack.Crash, pack.Rollback, pack.Replay:
		return true
	}
	return false
}

func pass() Result { return Result{Passed: true} }

func mismatch(expected, actual text.Message) Result {
	return Result{Expected: expected, Actual: actual}
}

func failure(id string, namesAndValues ...any) Result {
	return Result{Detail: say(id, namesAndValues...)}
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("check."+id, namesAndValues...)
}
