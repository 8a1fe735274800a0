package pane

import (
	"cmp"

	"kvtutor/content/text"
	"kvtutor/lessons/growth"
	"kvtutor/tui/canvas"
	"kvtutor/tui/chart"
	"kvtutor/tui/theme"
)

// GrowthTitle is what the border around a growth chart says.
func (k Kit) GrowthTitle(g *growth.Chart) canvas.Line {
	title := k.say(theme.Title, "growth.title")
	switch {
	case g == nil || len(g.Curves) == 0:
		return title
	case !g.Done():
		return canvas.Facts(title, k.say(theme.Accent, "growth.measuring"), k.say(theme.Muted, "growth.stoppable"))
	}
	return canvas.Facts(title, k.say(theme.Muted, "growth.scales"))
}

// Growth draws the curves with what they show: under them if there is height, else beside them.
func (k Kit) Growth(c canvas.Canvas, g *growth.Chart) {
	const leastPlot, roomy = 5, 10
	switch {
	case g == nil:
	case len(g.Curves) == 0:
		c.Lines(0, 0, canvas.Styled(theme.Muted, k.Words.Say(g.Instead)).Wrap(c.Width()))
	case c.Height() < roomy:
		plot, words := c.CutLeft(c.Width() * 4 / 9)
		_, words = words.CutLeft(2)
		k.curves(g).Draw(plot)
		words.Lines(0, 0, k.findings(g, words.Width(), words.Height()))
	default:
		lines := k.findings(g, c.Width(), min(c.Height()-leastPlot, c.Height()*2/5))
		plot, words := c.CutTop(c.Height() - len(lines))
		k.curves(g).Draw(plot)
		words.Lines(0, 0, lines)
	}
}

func (k Kit) curves(g *growth.Chart) chart.Lines {
	lines := chart.Lines{X: chart.Axis{Name: "N", Log: true}, Y: chart.Axis{Name: k.Words.T("growth.steps"), Log: true}}
	for _, curve := range g.Curves {
		var series chart.Series // its verdict is its legend
		for _, p := range curve.Points {
			series.Points = append(series.Points, chart.Point{X: float64(p.Size), Y: p.Steps})
		}
		lines.Series = append(lines.Series, series)
		if knee, ok := curve.Knee(); ok && curve.KneeMatters() {
			lines.Marks = append(lines.Marks, chart.Mark{X: float64(knee.Last), Label: knee.To})
		}
	}
	return lines
}

// findings gives every curve its verdict, and then as many whole findings as fit, the most important first.
func (k Kit) findings(g *growth.Chart, width, height int) []canvas.Line {
	blocks := make([][]canvas.Line, len(g.Curves))
	for i, curve := range g.Curves {
		style, marker := theme.Series(i)
		blocks[i] = canvas.Styled(style|theme.Bold, k.Words.Say(curve.Verdict())).Hang(canvas.Styled(style, marker+" "), width)
		height -= len(blocks[i])
	}
	said := map[string]bool{}
	for rank, more := 0, true; more; rank++ {
		more = false
		round, rows := make([][]canvas.Line, len(g.Curves)), 0
		for i, curve := range g.Curves {
			findings := curve.Findings()
			if len(g.Curves) == 1 {
				findings = append(findings, text.M("growth.sizes", "first", text.Number(10), "amount", curve.Plan.Amount(cmp.Or(curve.Largest(), growth.Usual))))
			}
			if rank >= len(findings) {
				continue
			}
			more = true
			if finding := k.Words.Say(findings[rank]); rank == 0 || !said[finding] {
				round[i], said[finding] = canvas.Styled(theme.Plain, finding).Hang(canvas.Styled(theme.Plain, "  "), width), true
				rows += len(round[i])
			}
		}
		for i := range round {
			// Two waits are there to be compared, so one is not shown without the other.
			if rank == 0 && rows <= height || rank > 0 && len(round[i]) <= height {
				blocks[i], height, rows = append(blocks[i], round[i]...), height-len(round[i]), rows-len(round[i])
			}
		}
	}
	var lines []canvas.Line
	for _, block := range blocks {
		lines = append(lines, block...)
	}
	return lines
}
