package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"kvtutor/content/text"
)

// writeCSV puts every learner's total first, as a grade book wants, and then their skills and steps.
func (r *Report) writeCSV(w io.Writer, words *text.Catalog) error {
	rows := [][]string{{
		"name", "by", "id", "passed", "total", "score", "attempts", "hints", "solutions_seen",
		"steps", "round_trips", "reply_bytes", "self_reported", "flags",
	}}
	add := func(l Learner, by, id string, sum Sum, flags ...string) {
		rows = append(rows, []string{
			cell(l.Name), by, id, strconv.Itoa(sum.Passed), strconv.Itoa(sum.Total), points(sum.Score),
			strconv.Itoa(sum.Attempts), strconv.Itoa(sum.Hints), strconv.Itoa(sum.Solutions),
			strconv.FormatInt(sum.Cost.Steps.Total(), 10), strconv.FormatInt(sum.Cost.RoundTrips, 10), strconv.FormatInt(sum.Cost.ReplyBytes, 10),
			strings.Join(r.ownWord(), " "), cell(strings.Join(flags, " ")),
		})
	}
	for _, l := range r.Learners {
		add(l, "learner", "", r.Total(l), sayAll(words, l.Flags)...)
	}
	for _, l := range r.Learners {
		for _, skill := range r.Skills {
			add(l, "skill", skill, r.InSkill(skill, l))
		}
	}
	for _, l := range r.Learners {
		for _, step := range r.Steps {
			add(l, "step", step.Place(), r.InStep(step, l))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// cell keeps a spreadsheet from taking text for a formula, also one that splits cells at semicolons.
func cell(s string) string {
	parts := strings.Split(plain(s), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(width.Fold.String(part), ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
