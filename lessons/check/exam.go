package check

import (
	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

func rulesOf(plan *pack.Plan) attempt.Rules {
	return attempt.Rules{Banned: plan.Lesson.Banned, Script: plan.Script.Texts(), Exam: plan.Lesson.Exam}
}

// charged is the cost that a budget judges: the job's or, in an exam, every line's.
func (g *Grader) charged(job []*attempt.Record, r *attempt.Runner) attempt.Cost {
	if g.plan.Lesson.Exam {
		return r.Spent()
	}
	return CostOf(job)
}

// discreet leaves of a result what an exam may show: whether it holds, and what has been spent.
func discreet(rule pack.Rule, result Result, spent attempt.Cost) Result {
	shown := Result{ID: result.ID, Name: result.Name, Passed: result.Passed, Open: result.Open, Tried: result.Tried, Midway: result.Midway}
	switch rule := rule.(type) {
	case pack.Budget:
		shown.Detail = budget(rule, spent).Detail
	case pack.Uses:
		shown.Name = text.M("exam.uses")
	}
	return shown
}

// Credit is an attempt's share of a step, from 0 to 1: that of its checks which
// hold. It is 0 until one holds that did not before anything was done.
func Credit(report, untouched Report) float64 {
	if report.Passed {
		return 1
	}
	held, earned := 0, false
	for i, result := range report.Results {
		if result.Passed {
			held, earned = held+1, earned || !untouched.Results[i].Passed
		}
	}
	if !earned {
		return 0
	}
	return float64(held) / float64(len(report.Results))
}
