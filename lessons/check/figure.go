package check

import (
	"context"
	"math"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/pack"
)

// figure measures the learner's experiment and, for a limit, the one a notch beyond it.
func (g *Grader) figure(ctx context.Context, rule pack.Figure, r *attempt.Runner) (Result, error) {
	x, bench := r.Experiment(), r.Bench(ctx)
	if x.Lab != g.plan.Lab.Lab {
		return failure("other_lab", "name", g.plan.Lab.Lab.Name), nil
	}
	got, err := bench.Measure(ctx, x, rule.Of)
	result := Result{Passed: rule.Range.Holds(got.Value), Tried: !x.RunsLike(g.plan.Lab), Detail: say("now", "value", got.Quantity.Say())}
	switch {
	case err != nil || rule.Setting == "":
		return result, err
	case !result.Passed:
		return Result{}, nil
	}
	result.Detail = text.Message{}
	// A setting that is fixed, or at its end, stays where it is.
	beyond, _ := x.With(rule.Setting, rule.Beyond)
	if beyond == x {
		return result, nil
	}
	if got, err = bench.Measure(ctx, beyond, rule.Of); rule.Range.Holds(got.Value) {
		result.Passed, result.Detail = false, say("would_do", "value", beyond.Value(rule.Setting))
	}
	return result, err
}

func figureName(rule pack.Figure) text.Message {
	amount := func(n float64) text.Message { return lab.Quantity{Value: n, Unit: rule.Unit}.Say() }
	id := "figure_between"
	switch {
	case rule.Beyond == lab.Back:
		return say("smallest", "setting", rule.Setting)
	case rule.Beyond == lab.Next:
		return say("largest", "setting", rule.Setting)
	case math.IsInf(rule.Range.High, 0):
		id, rule.Range.High = "figure_at_least", 0
	case math.IsInf(rule.Range.Low, 0):
		id, rule.Range.Low = "figure_at_most", 0
	}
	return say(id, "figure", lab.Figure{ID: rule.Of}.Name(), "low", amount(rule.Range.Low), "high", amount(rule.Range.High))
}

// figures measures each figure that the step checks, for its explanation.
func (g *Grader) figures(ctx context.Context, r *attempt.Runner) (map[string]string, error) {
	figures := map[string]string{}
	for _, c := range g.plan.Checks {
		if rule, ok := c.Rule.(pack.Figure); ok && r.Experiment().Lab == g.plan.Lab.Lab {
			got, err := r.Bench(ctx).Measure(ctx, r.Experiment(), rule.Of)
			if err != nil {
				return nil, err
			}
			figures[rule.Of] = got.String()
		}
	}
	return figures, nil
}
