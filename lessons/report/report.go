// Package report grades learners' transcripts, and writes what they earned.
//
// Grade believes no verdict that a transcript holds. It replays the lines on
// the instructor's pack and judges them again, under limits that make a file
// from anyone safe to grade. A Report is then written in any Format.
package report

import (
	"math"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

// Work is what one learner hands in.
type Work struct {
	Name string
	File string // where it came from, if from a file
	// Pack and PackHash are those of the learner's copy, if they had one of their own.
	Pack, PackHash string
	Transcripts    []*attempt.Transcript // oldest first
	// Claims are the steps that the learner says they passed. They earn nothing, and are only checked.
	Claims []string
}

// Report is what some learners earned in one pack.
type Report struct {
	Pack string
	Exam bool
	// Hosted is true if a room kept the transcripts, and so can vouch for every figure.
	Hosted   bool
	Steps    []*pack.Step // the graded ones
	Skills   []string     // in the order of their first steps
	Learners []Learner
	Refused  []Refusal
}

// Refusal is work that could not be graded.
type Refusal struct {
	Source string // the file, or else the learner
	Why    text.Message
}

// Learner is one learner's results.
type Learner struct {
	Name, File string
	Results    []Result // one for each of the report's steps
	// Flags are what the instructor should know before relying on them.
	Flags []text.Message
}

// Effort is what went into a result.
type Effort struct {
	// Attempts counts each start from fresh data, and each answer to a question.
	Attempts, Hints, Solutions int
	// Cost is that of the job that passed. In an exam it is that of every line.
	Cost attempt.Cost
}

// Result is how one learner did in one step. The effort is that up to the first pass.
type Result struct {
	Passed bool
	Score  float64 // from 0 to 1; only an exam gives one in between
	Effort
	unmet map[text.Lang][]text.Message
}

// Unmet names the checks that did not hold at the end of the last attempt.
func (r Result) Unmet(words *text.Catalog) []string { return sayAll(words, r.unmet[words.Lang()]) }

// Sum adds up some results.
type Sum struct {
	Passed, Total int
	Score         float64
	Effort
}

func (s *Sum) add(r Result) {
	if s.Total++; r.Passed {
		s.Passed++
	}
	s.Score += r.Score
	s.Effort = Effort{s.Attempts + r.Attempts, s.Hints + r.Hints, s.Solutions + r.Solutions, s.Cost.Plus(r.Cost)}
}

// Share is the score out of what could be had, from 0 to 1.
func (s Sum) Share() float64 { return s.Score / float64(max(s.Total, 1)) }

// sum adds up some learners' results in the steps that fit.
func (r *Report) sum(fits func(*pack.Step) bool, learners ...Learner) (sum Sum) {
	for i, step := range r.Steps {
		if fits(step) {
			for _, l := range learners {
				sum.add(l.Results[i])
			}
		}
	}
	return sum
}

// Total adds up all of some learners' results.
func (r *Report) Total(learners ...Learner) Sum {
	return r.sum(func(*pack.Step) bool { return true }, learners...)
}

// InStep adds up some learners' results in one step.
func (r *Report) InStep(step *pack.Step, learners ...Learner) Sum {
	return r.sum(func(s *pack.Step) bool { return s == step }, learners...)
}

// InSkill adds up some learners' results in the steps that practise a skill.
func (r *Report) InSkill(skill string, learners ...Learner) Sum {
	return r.sum(func(s *pack.Step) bool { return slices.Contains(s.Skills, skill) }, learners...)
}

// typicalCost is the median cost in steps of the step at an index, among those who have one.
func (r *Report) typicalCost(at int) string {
	var costs []float64
	for _, l := range r.Learners {
		if cost := l.Results[at].Cost.Steps.Total(); cost > 0 {
			costs = append(costs, float64(cost))
		}
	}
	return costOf(int64(math.Round(median(costs))))
}

func median(figures []float64) float64 {
	if slices.Sort(figures); len(figures) == 0 {
		return 0
	}
	return (figures[len(figures)/2] + figures[(len(figures)-1)/2]) / 2
}

// ownWord names the figures that a learner could change by editing their file, as JSON does.
func (r *Report) ownWord() []string {
	switch {
	case r.Hosted:
		return []string{}
	case r.Exam:
		return []string{"name", "passed", "score", "attempts", "hints", "solutions_seen", "cost"}
	}
	return []string{"name", "attempts", "hints", "solutions_seen"}
}

// trust says as much in words.
func (r *Report) trust() text.Message {
	switch {
	case r.Hosted:
		return say("trust_hosted")
	case r.Exam:
		return say("trust_exam")
	}
	return say("trust_files")
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("report."+id, namesAndValues...)
}
