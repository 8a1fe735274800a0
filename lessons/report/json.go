package report

import (
	"encoding/json"
	"io"

	"kvtutor/content/text"
)

// The JSON is a contract that other programs rely on.
type (
	learnerJSON struct {
		Name string `json:"name"`
		sumJSON
		File         string      `json:"file,omitempty"`
		Pack         string      `json:"pack"`
		Exam         bool        `json:"exam"`
		SelfReported []string    `json:"self_reported"`
		Flags        []string    `json:"flags"`
		Skills       []skillJSON `json:"skills"`
		Steps        []stepJSON  `json:"steps"`
	}
	skillJSON struct {
		ID string `json:"id"`
		sumJSON
	}
	stepJSON struct {
		ID     string  `json:"id"`
		Kind   string  `json:"kind"`
		Passed bool    `json:"passed"`
		Score  float64 `json:"score"`
		effortJSON
		Failed []string `json:"failed_checks"`
	}
	sumJSON struct {
		Passed int     `json:"passed"`
		Total  int     `json:"total"`
		Score  float64 `json:"score"`
		effortJSON
	}
	effortJSON struct {
		Attempts  int      `json:"attempts"`
		Hints     int      `json:"hints"`
		Solutions int      `json:"solutions_seen"`
		Cost      costJSON `json:"cost"`
	}
	costJSON struct {
		Steps      int64 `json:"steps"`
		RoundTrips int64 `json:"round_trips"`
		ReplyBytes int64 `json:"reply_bytes"`
	}
)

func (e Effort) asJSON() effortJSON {
	return effortJSON{e.Attempts, e.Hints, e.Solutions, costJSON{e.Cost.Steps.Total(), e.Cost.RoundTrips, e.Cost.ReplyBytes}}
}

func (s Sum) asJSON() sumJSON { return sumJSON{s.Passed, s.Total, rounded(s.Score), s.Effort.asJSON()} }

func (r *Report) writeJSON(w io.Writer, words *text.Catalog) error {
	learners := make([]learnerJSON, len(r.Learners))
	for i, l := range r.Learners {
		out := learnerJSON{
			Name: l.Name, sumJSON: r.Total(l).asJSON(), File: l.File, Pack: r.Pack, Exam: r.Exam,
			SelfReported: r.ownWord(), Flags: sayAll(words, l.Flags),
		}
		for _, skill := range r.Skills {
			out.Skills = append(out.Skills, skillJSON{skill, r.InSkill(skill, l).asJSON()})
		}
		for at, result := range l.Results {
			step := r.Steps[at]
			out.Steps = append(out.Steps, stepJSON{
				step.Place(), string(step.Kind), result.Passed, rounded(result.Score), result.asJSON(), result.Unmet(words),
			})
		}
		learners[i] = out
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(learners)
}
