package tutor

import (
	"testing"
	"time"

	"kvtutor/content/packs"
	"kvtutor/lessons/pack"
)

func sitExam(t *testing.T, dir, step string) *learner {
	t.Helper()
	files, _ := packs.Files(packs.Onboarding)
	p, err := pack.Open(files)
	if err != nil {
		t.Fatal(err)
	}
	return sitAt(t, p.AsExam(), dir, "first-ticket/"+step)
}

func TestAnExamGivesNoHelpAndTakesOneAnswer(t *testing.T) {
	l := sitExam(t, t.TempDir(), "only-copy")
	for _, asked := range []string{":hint", ":solution"} {
		if step := l.types(asked); step.Solution != nil || step.Hints != nil || step.Explanation != "" {
			t.Errorf("%s shows %+v", asked, step)
		}
		l.reads("no hints or solutions")
	}
	for _, again := range []string{"a", ":undo", ":reset", "b"} {
		if l.types(again).Passed {
			t.Errorf("passed by %s", again)
		}
		l.reads("Your answer to this step is in")
	}
}

func TestAnExamRemembersWhatWasTakenBack(t *testing.T) {
	for _, back := range []string{":undo", ":reset"} {
		dir := t.TempDir()
		first := sitExam(t, dir, "front-page")
		answer := first.stage.plan.Model().Texts()
		first.types("ZRANGE bestsellers 0 2000", back)
		if first.types(answer...).Passed || sitExam(t, dir, "front-page").types(answer...).Passed {
			t.Errorf("%s erased the cost", back)
		}
		if !sitExam(t, t.TempDir(), "front-page").types(answer...).Passed {
			t.Error("the answer alone fails")
		}
	}
}

func TestAnExamKeepsItsTimeLimitWhenOpenedAgain(t *testing.T) {
	dir := t.TempDir()
	first := sitExam(t, dir, "tour")
	first.timeLimit = 30 * time.Minute
	first.types(":next")

	l := sitExam(t, dir, "oversold")
	l.clock = l.clock.Add(29 * time.Minute)
	l.types("PING")
	l.reads("PONG")
	l.clock = l.clock.Add(time.Minute)
	if l.types(l.stage.plan.Model().Texts()...).Passed {
		t.Error("passed after the time was up")
	}
	l.reads("Time is up")
}

func TestExamSeeds(t *testing.T) {
	seed := ExamSeed("secret", "Ana Ito")
	if ExamSeed("secret", " ａna　ITO ") != seed || ExamSeed("other", "Ana Ito") == seed || ExamSeed("secret", "Ana Ita") == seed {
		t.Error("a seed must follow from the secret and the name, however it is typed")
	}
}
