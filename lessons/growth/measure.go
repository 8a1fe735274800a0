package growth

import (
	"context"
	"slices"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// The largest size of a chart, usually and on request.
const (
	Usual   = 100_000
	Million = 1_000_000
)

// Curve is one command's measured growth. It never changes once handed out.
type Curve struct {
	Plan   Plan
	Points []Point // by size
	// Done is false while larger sizes are yet to come.
	Done bool
	// Stopped says why the curve ends early, if it does.
	Stopped text.Message
}

// Point is the cost at one size: the mean of a few runs with different hash seeds.
type Point struct {
	Size     int
	Steps    float64
	Encoding string // of the first key that grows, if any
}

// sizes has two points to each power of ten, and one on each side of the knee.
func (p Plan) sizes(largest int) []int {
	var sizes []int
	for n := 10; n <= largest; n *= 10 {
		sizes = append(sizes, n, 3*n)
	}
	if knee := p.knee(); knee > 1 {
		sizes = append(sizes, knee, knee+1)
	}
	slices.Sort(sizes)
	return slices.DeleteFunc(slices.Compact(sizes), func(n int) bool { return n > largest })
}

// Measure runs the plan at sizes from 10 to largest, on engines with these
// limits. It calls show with the curve so far after each size, and returns the whole.
func (p Plan) Measure(ctx context.Context, limits engine.Options, largest int, show func(Curve)) Curve {
	c := Curve{Plan: p}
	for _, n := range p.sizes(largest) {
		point, err := p.measureAt(ctx, limits, n)
		if ctx.Err() != nil {
			c.Stopped = text.M("growth.cancelled")
			break
		}
		if err != nil {
			c.Stopped = text.M("growth.failed", "size", text.Number(n), "error", resp.Quote(strings.Fields(err.Error())...))
			break
		}
		c.Points = append(slices.Clip(c.Points), point)
		show(c)
	}
	c.Done = true
	return c
}

func (p Plan) measureAt(ctx context.Context, options engine.Options, n int) (Point, error) {
	// Chains and skiplist towers are random, so one run alone would draw noise.
	const mostRuns, mostElements = 9, 100_000
	point, runs := Point{Size: n}, min(max(mostElements/n/max(len(p.keys), 1), 1), mostRuns)
	var total int64
	for run := range runs {
		options.Seed = uint64(run + 1)
		e, err := p.scratch(ctx, options, n, (float64(run)+0.5)/float64(runs))
		if err != nil {
			return point, err
		}
		if len(p.keys) > 0 {
			point.Encoding = p.keys[0].encoding(e)
		}
		client := e.Connect()
		if reply := client.Run(p.line(n)); reply.IsError() {
			return point, resp.Error(reply.Str)
		}
		steps := client.Steps()
		total += steps.Total()
	}
	point.Steps = float64(total) / float64(runs)
	return point, nil
}

// Knee is where the encoding changes.
type Knee struct {
	Last     int // the largest size measured in the first encoding
	From, To string
	Before   Class // Unknown if too few sizes come before it
}

// Knee finds the change of encoding, if the curve has one.
func (c Curve) Knee() (Knee, bool) {
	before, after := c.split()
	if len(before) == 0 {
		return Knee{}, false
	}
	last := before[len(before)-1]
	return Knee{Last: last.Size, From: last.Encoding, To: after[0].Encoding, Before: classify(before)}, true
}

func (c Curve) split() (before, after []Point) {
	at := len(c.Points)
	for at > 0 && c.Points[at-1].Encoding == c.Points[len(c.Points)-1].Encoding {
		at--
	}
	return c.Points[:at], c.Points[at:]
}

// Class is how the cost grows past any knee.
func (c Curve) Class() Class {
	_, after := c.split()
	return classify(after)
}

// Wait models how long other clients would wait for the command at a million
// elements: the steps there, measured or carried on along the class, at core.StepTime each.
func (c Curve) Wait() (time.Duration, bool) {
	_, after := c.split()
	class := classify(after)
	if class == Unknown {
		return 0, false
	}
	last := after[len(after)-1]
	steps := last.Steps * class.at(Million) / class.at(last.Size)
	return time.Duration(steps * float64(core.StepTime)), true
}

// Largest is the largest size measured, or 0.
func (c Curve) Largest() int {
	if len(c.Points) == 0 {
		return 0
	}
	return c.Points[len(c.Points)-1].Size
}

// KneeMatters reports whether the cost grows in another way past the knee than before it.
func (c Curve) KneeMatters() bool {
	knee, _ := c.Knee()
	return c.Done && knee.Before != Unknown && c.Class() != Unknown && knee.Before != c.Class()
}

// Verdict names the line and, once it is known, its class: "GET city stays flat."
func (c Curve) Verdict() text.Message {
	if !c.Done || c.Class() == Unknown {
		return text.Plain(c.Line())
	}
	if knee, _ := c.Knee(); c.KneeMatters() {
		return text.M("growth.grows_then", "line", c.Line(), "before", knee.Before.Name(), "amount", c.Plan.Amount(knee.Last), "after", c.Class().Name())
	}
	return text.M("growth.grows_"+string(c.Class()), "line", c.Line())
}

// Findings says what else the curve shows, the most important first.
func (c Curve) Findings() []text.Message {
	var findings []text.Message
	if !c.Stopped.IsZero() {
		findings = append(findings, c.Stopped)
	}
	if p := c.Plan; len(p.missing) > 0 && len(p.keys)+len(p.fixed) == 0 {
		findings = append(findings, text.M("growth.missing", "key", resp.Quote(p.missing[0][:min(len(p.missing[0]), 40)])))
	}
	if wait, known := c.Wait(); known && c.Done {
		const least = 100 * time.Nanosecond // less would be written as 0
		wait = max(wait, least)
		findings = append(findings, text.M("growth.wait", "amount", c.Plan.Amount(Million), "time", text.Duration(wait)))
	}
	if knee, _ := c.Knee(); c.KneeMatters() {
		findings = append(findings, text.M("growth.knee", "amount", c.Plan.Amount(knee.Last), "from", knee.From, "to", knee.To))
	}
	if c.Plan.position > 0 {
		findings = append(findings, text.M("growth.position", "percent", int(c.Plan.position*100+0.5)))
	}
	if len(c.Plan.keys) > 0 && c.Plan.keys[0].shape == listShape {
		findings = append(findings, text.M("growth.list_elements", "size", listElementSize))
	}
	return findings
}
