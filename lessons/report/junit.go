package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"kvtutor/content/text"
)

// A learner is a suite, and a step is a case. Work that was refused is a suite with one error.
type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
	}
	junitSuite struct {
		junitCounts
		Properties []junitProperty `xml:"properties>property"`
		Cases      []junitCase     `xml:"testcase"`
	}
	junitProperty struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	}
	junitCase struct {
		Class   string        `xml:"classname,attr"`
		Name    string        `xml:"name,attr"`
		Failure *junitProblem `xml:"failure"`
		Error   *junitProblem `xml:"error"`
		Out     string        `xml:"system-out,omitempty"`
	}
	junitProblem struct {
		Message string `xml:"message,attr"`
	}
)

func (r *Report) writeJUnit(w io.Writer, words *text.Catalog) error {
	sum, refused := r.Total(r.Learners...), len(r.Refused)
	all := junitSuites{junitCounts: junitCounts{r.Pack, sum.Total + refused, sum.Total - sum.Passed, refused}}
	for _, l := range r.Learners {
		all.Suites = append(all.Suites, r.suiteOf(l, words))
	}
	for _, refusal := range r.Refused {
		source := plain(refusal.Source)
		all.Suites = append(all.Suites, junitSuite{
			junitCounts: junitCounts{Name: source, Tests: 1, Errors: 1},
			Cases:       []junitCase{{Class: source, Name: "submission", Error: &junitProblem{plain(words.Say(refusal.Why))}}},
		})
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}

func (r *Report) suiteOf(l Learner, words *text.Catalog) junitSuite {
	sum := r.Total(l)
	suite := junitSuite{
		junitCounts: junitCounts{Name: plain(l.Name), Tests: sum.Total, Failures: sum.Total - sum.Passed},
		Properties:  []junitProperty{{"score", points(sum.Score)}, {"self_reported", strings.Join(r.ownWord(), " ")}},
	}
	for _, skill := range r.Skills {
		suite.Properties = append(suite.Properties, junitProperty{"skill." + skill, percent(r.InSkill(skill, l).Share())})
	}
	for _, flag := range sayAll(words, l.Flags) {
		suite.Properties = append(suite.Properties, junitProperty{"flag", flag})
	}
	for i, result := range l.Results {
		c := junitCase{Class: suite.Name, Name: r.Steps[i].Place(), Out: words.Say(result.summary())}
		if !result.Passed {
			c.Failure = &junitProblem{result.verdict(words)}
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}

func (r Result) summary() text.Message {
	return say("summary", "score", points(r.Score), "attempts", r.Attempts, "hints", r.Hints, "solutions", r.Solutions, "steps", text.Number(r.Cost.Steps.Total()))
}

// standing sorts a result for a mark or a colour. Each has words, under "is_" and its name.
func (r Result) standing() string {
	switch {
	case r.Passed && r.Solutions > 0:
		return "shown"
	case r.Passed && r.Hints > 0:
		return "hinted"
	case r.Passed:
		return "passed"
	case r.Score > 0:
		return "partial"
	case r.Attempts > 0:
		return "failed"
	}
	return "untried"
}

func (r Result) verdict(words *text.Catalog) string {
	standing, unmet := say("is_"+r.standing()), r.Unmet(words)
	if len(unmet) == 0 {
		return words.Say(standing)
	}
	return words.T("report.unmet", "standing", standing, "checks", strings.Join(unmet, "; "))
}
