package growth

import (
	"context"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/resp"
)

// Chart is one or two curves, or the reason for none. It never changes once handed out.
type Chart struct {
	Curves []Curve
	// Instead says why there is no curve.
	Instead text.Message
}

// Pending is the chart of these plans before anything has been measured.
func Pending(plans ...Plan) *Chart {
	chart := new(Chart)
	for _, plan := range plans {
		chart.Curves = append(chart.Curves, Curve{Plan: plan})
	}
	return chart
}

// Done reports whether nothing more is to come.
func (c *Chart) Done() bool {
	return !slices.ContainsFunc(c.Curves, func(curve Curve) bool { return !curve.Done })
}

// Measure measures each curve in turn, showing each new state, and returns the last.
func (c *Chart) Measure(ctx context.Context, limits engine.Options, largest int, show func(*Chart)) *Chart {
	for i, curve := range c.Curves {
		update := func(measured Curve) {
			c = &Chart{Curves: slices.Clone(c.Curves)}
			c.Curves[i] = measured
			show(c)
		}
		update(curve.Plan.Measure(ctx, limits, largest, update))
	}
	return c
}

// Line is the command that the curve measures, safe to print.
func (c Curve) Line() string {
	const longest = 40
	line := []rune(strings.NewReplacer("m{mid}", "m(N/2)", "m{last}", "m(N-1)", "{n}", "N", "{mid}", "N/2", "{last}", "N-1").Replace(resp.Quote(c.Plan.Args[:min(len(c.Plan.Args), longest)]...)))
	if len(line) > longest {
		return string(line[:longest]) + "…"
	}
	return string(line)
}

// Describe says the chart in words.
func (c *Chart) Describe() []text.Message {
	if len(c.Curves) == 0 {
		return []text.Message{c.Instead}
	}
	var said []text.Message
	for _, curve := range c.Curves {
		said = append(said, curve.Verdict())
		for _, p := range curve.Points {
			if strings.Trim(text.Number(p.Size), "0,") == "1" {
				said = append(said, text.M("growth.point", "amount", curve.Plan.Amount(p.Size), "steps", text.M("unit.steps", "count", text.Number(int64(p.Steps+0.5)))))
			}
		}
		said = append(said, curve.Findings()...)
	}
	return said
}
