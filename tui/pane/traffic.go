package pane

import (
	"kvtutor/content/text"
	"kvtutor/lessons/traffic"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// traffic is what outside clients have cost so far, and a row for each finding.
func (k Kit) traffic(t *traffic.Summary, width int) []canvas.Line {
	const mostCosts, mostFindings = 3, 100
	if t.Commands == 0 {
		return k.prose(k.Words.T("live.waiting", "address", t.Address), width)
	}
	facts := []canvas.Line{k.figure("review.commands", "count", text.Number(t.Commands))}
	for _, cost := range t.Costs[:min(len(t.Costs), mostCosts)] {
		facts = append(facts, canvas.Styled(theme.Command, cost.Command.Title()+" ").Then(k.say(theme.Plain, "live.cost",
			"steps", text.M("unit.steps", "count", text.Number(cost.Steps)), "calls", text.M("live.calls", "count", text.Number(cost.Calls)))))
	}
	lines := flow(width, facts...)
	if len(t.Findings) == 0 {
		return append(lines, verdict(true, true).Then(k.say(theme.Good, "live.no_findings")))
	}
	for _, f := range t.Findings[:min(len(t.Findings), mostFindings)] {
		marker, rule := verdict(true, false), canvas.Styled(theme.Bad, string(f.Rule))
		if f.Possible {
			marker, rule = canvas.Styled(theme.Warn, theme.Note+" "), k.say(theme.Warn, "live.possible", "rule", string(f.Rule))
		}
		pattern := canvas.Styled(theme.Key, f.Pattern).Add(theme.Plain, " ").Then(k.say(theme.Plain, "live.times", "count", text.Number(f.Count)))
		lines = append(lines, hang(marker, flow(width-marker.Width(), rule, pattern, k.say(theme.Muted, "live.lesson", "lesson", f.Lesson)))...)
	}
	if more := len(t.Findings) - mostFindings; more > 0 {
		lines = append(lines, k.say(theme.Muted, "live.more", "count", text.Number(more)))
	}
	return lines
}
