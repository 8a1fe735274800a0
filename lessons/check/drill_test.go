package check_test

import (
	"slices"
	"testing"

	"kvtutor/content/course"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
)

func TestEachDrillTellsSoundRemediesFromTemptingOnes(t *testing.T) {
	p, err := pack.Open(course.Files())
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := p.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	seeds, drills := uint64(20), 0
	if testing.Short() {
		seeds = 4
	}
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			if step.Kind != pack.Drill {
				continue
			}
			drills++
			t.Run(step.Place(), func(t *testing.T) {
				t.Parallel()
				culprits := map[string]bool{}
				for seed := range seeds {
					culprits[tryRemedies(t, step, seed)] = true
				}
				if len(culprits) < 2 && !testing.Short() {
					t.Errorf("the culprit never varies: %v", culprits)
				}
			})
		}
	}
	if drills == 0 {
		t.Error("the course has no drill")
	}
}

func tryRemedies(t *testing.T, step *pack.Step, seed uint64) (culprit string) {
	plan, err := step.Plan(seed)
	if err != nil {
		t.Fatal(err)
	}
	grader := check.New(plan, new(attempt.Setups))
	grade := func(script pack.Script) check.Report {
		r, err := grader.Setup().Try(t.Context(), script.Lines())
		if err != nil {
			t.Fatal(err)
		}
		report, err := grader.Grade(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	flushes := func(w pack.Wrong) bool { return w.Script[0].Text == "FLUSHALL" }
	if len(plan.Right) < 2 || !slices.ContainsFunc(plan.Wrong, flushes) {
		t.Fatal("a drill wants two remedies, and FLUSHALL among its wrong answers")
	}
	if grade(nil).Passed || grade(plan.Settle).Passed {
		t.Errorf("seed %d: it mends itself", seed)
	}
	for _, remedy := range plan.Right {
		if report := grade(remedy); !report.Passed {
			t.Errorf("seed %d: %q fails: %+v", seed, remedy.Texts(), report.Results)
		}
	}
	for _, wrong := range plan.Wrong {
		if !slices.ContainsFunc(grade(wrong.Script).Results, func(r check.Result) bool { return r.ID == wrong.Fails && !r.Passed }) {
			t.Errorf("seed %d: %q does not fail %s", seed, wrong.Script.Texts(), wrong.Fails)
		}
	}
	return plan.Vars["culprit"]
}
