package check

import (
	"cmp"
	"context"
	"slices"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

// rerun runs a job again on a clone of a set-up.
type rerun struct {
	setup *attempt.Setup
	of    *attempt.Runner
	job   []*attempt.Record
	// gap, if set, is called before each of the job's commands, and can stop the job.
	gap func(r *attempt.Runner, sent int64) (goOn bool)
}

// run replays the job some times over, with the lines that it may rest on and
// at the pace that it had. It returns the copies of the job's records too.
func (x rerun) run(ctx context.Context, times int) (s state, copies map[*attempt.Record]*attempt.Record, err error) {
	if s.start, err = x.setup.Data(ctx); err != nil {
		return s, nil, err
	}
	if s.Runner, err = x.setup.Start(ctx); err != nil {
		return s, nil, err
	}
	copies = make(map[*attempt.Record]*attempt.Record, len(x.job))
	for _, record := range x.job {
		copies[record] = nil
	}
	sent, stopped := int64(0), false
	gate := func() bool {
		stopped = stopped || x.gap != nil && !x.gap(s.Runner, sent)
		sent++
		return !stopped
	}
	for round := range times {
		for _, record := range x.of.Records() {
			if stopped || ctx.Err() != nil {
				return s, copies, ctx.Err()
			}
			if round == 0 {
				s.Advance(s.Began() + record.At - x.of.Began() - s.Now())
			}
			if _, inJob := copies[record]; inJob {
				copies[record] = s.Redo(ctx, record, gate)
			} else if round == 0 && record.Prepares() {
				s.Redo(ctx, record, nil)
			}
		}
	}
	return s, copies, ctx.Err()
}

// gaps lists the places before the job's commands, from one on: all of them, or those near the ends.
func (x rerun) gaps(from int64) (gaps []int64) {
	const atEachEnd = 8
	var commands int64
	for _, r := range x.job {
		commands += r.Sent
	}
	for gap := from; gap < commands; gap++ {
		if gap == from+atEachEnd {
			gap = max(gap, commands-atEachEnd)
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// lineAt is the line that holds the job's nth command.
func (x rerun) lineAt(n int64) *attempt.Record {
	for _, r := range x.job {
		if n -= r.Sent; n < 0 {
			return r
		}
	}
	return x.job[len(x.job)-1]
}

// firstUnguardedGap skips the gaps before a WATCH under which the key was then
// read: the learner would have seen a rival's write there, and typed other lines.
func (x rerun) firstUnguardedGap() (gap int64) {
	at := slices.IndexFunc(x.job, func(r *attempt.Record) bool { return r.Guarded })
	if at < 0 {
		return 0
	}
	for _, r := range x.job {
		if r.Group == x.job[at].Group {
			break
		}
		gap += r.Sent
	}
	return gap + 1
}

func (x rerun) rival(ctx context.Context, rule pack.Rival) (Result, error) {
	gaps := x.gaps(x.firstUnguardedGap())
	for _, gap := range gaps {
		var rivalErr error
		x.gap = func(r *attempt.Runner, sent int64) bool {
			if sent == gap {
				rivalErr = r.Aside(ctx, rule.Send.Lines())
			}
			return rivalErr == nil
		}
		s, _, err := x.run(ctx, 1)
		if err != nil || rivalErr != nil {
			return Result{}, cmp.Or(err, rivalErr)
		}
		aborted := slices.ContainsFunc(s.Records(), func(r *attempt.Record) bool { return r.Aborted })
		if result := s.all(rule.Checks); !result.Passed && !aborted {
			id := "rival_came"
			if gap > 0 && x.lineAt(gap-1) == x.lineAt(gap) {
				id = "rival_inside"
			}
			result.Detail = say(id, "line", rule.Send[0].Text, "command", x.lineAt(gap).Name())
			return result, nil
		}
	}
	return Result{Passed: len(x.job) > 0}, nil
}

func (x rerun) crash(ctx context.Context, rule pack.Crash) (Result, error) {
	const never = -1
	for _, gap := range append(x.gaps(1), never) {
		result, err := x.cutShort(ctx, gap, rule.Checks)
		if err != nil {
			return Result{}, err
		}
		if !result.Passed {
			if gap != never {
				result.Detail = say("crashed", "command", x.lineAt(gap-1).Name())
			}
			return result, nil
		}
	}
	return Result{Passed: len(x.job) > 0}, nil
}

// cutShort judges what the job leaves if it ends at a gap.
func (x rerun) cutShort(ctx context.Context, gap int64, checks []pack.Check) (Result, error) {
	x.gap = func(_ *attempt.Runner, sent int64) bool { return sent != gap }
	s, _, err := x.run(ctx, 1)
	if err != nil {
		return Result{}, err
	}
	return s.all(checks), nil
}

func (x rerun) replay(ctx context.Context, rule pack.Replay) (Result, error) {
	x.setup = x.setup.With(rule.Before.Lines())
	s, _, err := x.run(ctx, rule.Times)
	if err == nil {
		err = s.Aside(ctx, rule.After.Lines())
	}
	if err != nil {
		return Result{}, err
	}
	result := s.all(rule.Checks)
	if !result.Passed {
		result.Detail = say("replayed")
	}
	return result, nil
}
