package printer

import (
	"path/filepath"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/lessons/verify"
)

type verdictJSON struct {
	Passed bool        `json:"passed"`
	Checks []checkJSON `json:"checks"`
}

type checkJSON struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

// Verdict prints how the open step's checks stand.
func (p *Printer) Verdict(shot *tutor.Snapshot) error {
	p.speak(shot.Lang)
	if !shot.Warning.IsZero() {
		p.note(shot.Warning)
	}
	verdict := verdictJSON{Passed: shot.Step.Passed}
	for _, c := range shot.Step.Checks {
		remark := check.Remark(c.Detail, c.Expected, c.Actual)
		if c.Open {
			remark = text.M("cli.open_check")
		}
		detail := strings.TrimSpace(p.words.Say(remark) + "\n" + c.Teaching)
		verdict.Checks = append(verdict.Checks, checkJSON{p.words.Say(c.Name), c.Passed, detail})
	}
	if p.asJSON {
		p.json(verdict)
		return p.Flush()
	}
	for i, c := range verdict.Checks {
		sign := mark(c.Passed)
		if !c.Passed && !shot.Step.Checks[i].Open {
			sign = "✗"
		}
		p.line(sign, c.Name)
		for l := range strings.Lines(c.Detail) {
			p.line(strings.TrimRight("    "+l, " \n"))
		}
	}
	if verdict.Passed {
		p.line(p.words.T("cli.passed"))
	} else {
		p.line(p.words.T("cli.not_passed"))
	}
	return p.Flush()
}

// Proof prints what verifying the pack in a folder found and, if asked, each answer's cost.
func (p *Printer) Proof(report verify.Report, dir string, costs bool) error {
	for i, trial := range report.Trials {
		if !costs {
			break
		}
		if i == 0 || report.Trials[i-1].Step != trial.Step {
			p.line(trial.Step)
		}
		p.trial(trial)
	}
	for _, problem := range report.Problems {
		p.line(pack.Problem{File: filepath.Join(dir, problem.File), Line: problem.Line, What: problem.What}.Say(p.words))
	}
	if n := len(report.Problems); n > 0 {
		p.line(p.words.T("cli.problems", "count", n))
	} else {
		p.line(p.words.T("cli.proved", "lessons", report.Lessons, "steps", report.Steps, "graded", report.Graded,
			"answers", len(report.Trials), "examples", report.Examples))
	}
	return p.Flush()
}

func (p *Printer) trial(trial verify.Trial) {
	id := "cli.trial_right"
	if trial.Wrong {
		id = "cli.trial_wrong"
	}
	p.line(" ", p.words.T(id, "lines", strings.Join(trial.Lines, " ⏎ "), "cost", costOf(trial.Cost)))
	for _, failed := range trial.Failed {
		p.line("      ✗", p.words.Say(failed.Summary()))
	}
}

func costOf(c attempt.Cost) text.Message {
	amount := func(unit string, n int64) text.Message { return text.M("unit."+unit, "count", text.Number(n)) }
	return text.M("cli.cost", "steps", amount("steps", c.Steps.Total()), "trips", amount("round_trips", c.RoundTrips), "bytes", amount("reply_bytes", c.ReplyBytes))
}
