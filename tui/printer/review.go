package printer

import (
	"kvtutor/content/text"
	"kvtutor/lessons/review"
)

type reviewJSON struct {
	Findings []findingJSON `json:"findings"`
	Commands int           `json:"commands"`
	Skipped  int           `json:"skipped"`
}

type findingJSON struct {
	Rule     review.Rule `json:"rule"`
	Line     int         `json:"line"`
	Count    int         `json:"count"`
	Message  string      `json:"message"`
	Pattern  string      `json:"pattern"`
	Possible bool        `json:"possible"`
	Lesson   string      `json:"lesson"`
}

// Review prints a review's findings, and notes the lines that it had to skip.
func (p *Printer) Review(report review.Report) error {
	if p.asJSON {
		object := reviewJSON{Findings: []findingJSON{}, Commands: report.Commands, Skipped: report.Skipped}
		for _, f := range report.Findings {
			object.Findings = append(object.Findings, findingJSON{f.Rule, f.Line, f.Count, p.words.Say(f.Message()), f.Pattern, f.Possible, f.Lesson})
		}
		p.json(object)
	} else {
		p.findings(report)
	}
	if report.Commands == 0 {
		p.note(text.M("review.empty"))
	}
	if report.Skipped > 0 {
		p.note(text.M("review.skipped", "count", text.Number(report.Skipped)))
	}
	for _, reason := range report.Reasons {
		p.note(reason)
	}
	return p.Flush()
}

func (p *Printer) findings(report review.Report) {
	for _, f := range report.Findings {
		heading := "review.heading"
		if f.Possible {
			heading = "review.possible_heading"
		}
		p.line(p.words.T(heading, "line", f.Line, "rule", string(f.Rule), "count", text.Number(f.Count)))
		for _, m := range []text.Message{f.What, f.Fix, text.M("review.learn", "lesson", f.Lesson)} {
			p.line("  " + p.words.Say(m))
		}
		p.line()
	}
	commands := text.M("review.commands", "count", text.Number(report.Commands))
	if len(report.Findings) == 0 {
		p.line(p.words.T("review.found_nothing", "commands", commands))
	} else {
		p.line(p.words.T("review.found", "count", text.Number(len(report.Findings)), "commands", commands))
	}
}
