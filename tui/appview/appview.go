// Package appview draws how an application is faring: its latency, its errors and the server's memory.
package appview

import (
	"fmt"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/actor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/chart"
	"kvtutor/tui/theme"
)

// chartRows is the least that a chart and its heading take.
const chartRows = 5

// gauge is one figure over time.
type gauge struct {
	name, now string
	alarming  func(actor.Second) bool
	of        func(actor.Second) float64
	axis      chart.Axis
}

func gauges(r *actor.Report, words *text.Catalog) []gauge {
	// Each axis leaves room above a healthy figure, so that calm looks calm.
	most := actor.Second{Service: actor.Service{Slowest: actor.Slow}, Memory: r.MaxMemory}
	for _, s := range r.Seconds {
		most.Slowest, most.Memory = max(most.Slowest, s.Slowest), max(most.Memory, s.Memory)
	}
	if r.MaxMemory == 0 {
		most.Memory *= 2
	}
	return []gauge{{
		words.T("actor.latency"), words.Say(r.Latency()),
		func(s actor.Second) bool { return r.HealthIn(s).Slow },
		func(s actor.Second) float64 { return float64(s.Slowest) },
		chart.Axis{Max: float64(most.Slowest), Label: func(v float64) string { return text.Duration(time.Duration(v)) }},
	}, {
		words.T("actor.errors"), words.Say(r.Errors()),
		func(s actor.Second) bool { return r.HealthIn(s).Failing },
		func(s actor.Second) float64 { return float64(s.Errors) },
		chart.Axis{Max: float64(r.Latest().Requests), Label: func(v float64) string { return text.Number(int64(v)) }},
	}, {
		words.T("actor.memory"), words.Say(r.Memory()),
		func(s actor.Second) bool { return r.HealthIn(s).Full },
		func(s actor.Second) float64 { return float64(s.Memory) },
		chart.Axis{Max: float64(most.Memory), Label: func(v float64) string { return text.Bytes(int64(v)) }},
	}}
}

func (g gauge) style(s actor.Second) (theme.Style, string) {
	if g.alarming(s) {
		return theme.Bad, theme.Fail
	}
	return theme.Good, theme.Pass
}

func (g gauge) heading(latest actor.Second, nameWidth int) canvas.Line {
	style, mark := g.style(latest)
	return canvas.Styled(theme.Title, canvas.Pad(g.name, nameWidth)).Add(style, " "+mark+" "+g.now)
}

// Title is what the pane's border says.
func Title(r *actor.Report, words *text.Catalog) canvas.Line {
	if r.Resting {
		return canvas.Styled(theme.Warn, words.T("actor.resting"))
	}
	return canvas.Facts(canvas.Styled(theme.Title, words.T("actor.title")), canvas.Styled(theme.Muted, words.T("actor.modelled")))
}

// Draw gives each figure a chart or, with little room, a row with a sparkline.
func Draw(c canvas.Canvas, r *actor.Report, words *text.Catalog) {
	all, nameWidth := gauges(r, words), 0
	for _, g := range all {
		nameWidth = max(nameWidth, canvas.Width(g.name))
	}
	parts := canvas.Styled(theme.Muted, words.T("actor.parts", "names", r.Names)).Wrap(c.Width())
	rows := (c.Height() - len(parts)) / len(all)
	if rows < chartRows {
		rows = min(max(rows, 1), 2)
	}
	for _, g := range all {
		var band canvas.Canvas
		band, c = c.CutTop(rows)
		if rows < chartRows {
			words, spark := band.CutLeft(band.Width() * 3 / 5)
			words.Line(0, 0, g.heading(r.Latest(), nameWidth).Truncate(words.Width()-1))
			g.drawSpark(spark, r.Seconds)
			continue
		}
		band.Line(0, 0, g.heading(r.Latest(), nameWidth))
		g.drawChart(band.Sub(0, 1, band.Width(), rows-1), r.Seconds)
	}
	c.Lines(0, max(c.Height()-len(parts), 0), parts)
}

func (g gauge) drawSpark(c canvas.Canvas, seconds []actor.Second) {
	var spark canvas.Line
	for _, s := range seconds[max(len(seconds)-c.Width(), 0):] {
		style, _ := g.style(s)
		spark = spark.Add(style, canvas.Spark(min(g.of(s)/max(g.axis.Max, 1), 1)))
	}
	c.HLine(0, 0, c.Width(), theme.Faint, canvas.Spark(0))
	c.Right(0, spark)
}

func (g gauge) drawChart(c canvas.Canvas, seconds []actor.Second) {
	span := actor.Memory.Seconds()
	points := make([]chart.Point, len(seconds))
	for i, s := range seconds {
		points[i] = chart.Point{X: span - float64(len(seconds)-1-i), Y: g.of(s)}
	}
	ago := chart.Axis{Max: span, Label: func(x float64) string { return text.Number(int(x-span)) + "s" }}
	// Labels of one width line the charts up.
	y := chart.Axis{Max: g.axis.Max, Label: func(v float64) string { return fmt.Sprintf("%7s", g.axis.Label(v)) }}
	chart.Lines{X: ago, Y: y, Series: []chart.Series{{Points: points}}}.Draw(c)
}
