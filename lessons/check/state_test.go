package check_test

import (
	"testing"
	"testing/fstest"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
)

// graderOf grades the first step of a pack that has this one lesson.
func graderOf(t *testing.T, lesson, words string) *check.Grader {
	t.Helper()
	p, err := pack.Open(fstest.MapFS{
		"pack.yaml":     {Data: []byte("{format: 1, id: p, lessons: a}")},
		"a/lesson.yaml": {Data: []byte(lesson)},
		"a/en.md":       {Data: []byte(words)},
	})
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := p.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	plan, err := lessons[0].Steps[0].Plan(1)
	if err != nil {
		t.Fatal(err)
	}
	return check.New(plan, new(attempt.Setups))
}

func TestAProbeNamesTheItemsAtFault(t *testing.T) {
	grader := graderOf(t,
		"steps: {id: s, setup: RPUSH l a, checks: [{id: x, probe: {send: LRANGE l 0 -1, has: [a, b], lacks: c}}], right: RPUSH l b}",
		"# A\n## s: Title\nTask.\n### check x\nthe list is right\n")
	for typed, want := range map[string]string{"RPUSH l d": "not found: b", "RPUSH l b c": "should not be there: c"} {
		parsed, _ := line.Parse(typed)
		r, err := grader.Setup().Try(t.Context(), []line.Line{parsed})
		if err != nil {
			t.Fatal(err)
		}
		report, err := grader.Grade(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		if got := text.New(text.English).Say(report.Results[0].Detail); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
