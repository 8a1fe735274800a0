package tui_test

import (
	"strings"
	"testing"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/tutor"
	"kvtutor/tui"
	"kvtutor/tui/uitest"
)

// sitting is one run of the tutor on a data folder.
type sitting struct {
	*uitest.Learner
	session *tutor.Session
}

func sit(t *testing.T, options tutor.Options, dir string) sitting {
	store := progress.Open(dir)
	t.Cleanup(func() { _ = store.Close() })
	var err error
	if options.Book, err = store.Book("", options.Pack.ID); err != nil {
		t.Fatal(err)
	}
	session := tutor.New(options)
	return sitting{uitest.Sit(t, session, tui.Options{Open: session.Resume}), session}
}

func modelAnswer(t *testing.T, step *pack.Step, options tutor.Options) []string {
	plan, err := step.Plan(options.Seed)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := check.New(plan, options.Setups).Solution(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestTheWholeCourseByKeystrokes(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Japanese} {
		t.Run(string(lang), func(t *testing.T) {
			uitest.Story(t, func(t *testing.T) { finishTheCourse(t, lang) })
		})
	}
}

// finishTheCourse passes every step with its model answer, quitting once on the way.
func finishTheCourse(t *testing.T, lang text.Lang) {
	options := tutor.Options{Pack: uitest.Course(t), Seed: pack.DefaultSeed, Lang: lang, Setups: new(attempt.Setups)}
	words, dir := text.New(lang), t.TempDir()
	lessons, err := options.Pack.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	var steps []*pack.Step
	for _, lesson := range lessons {
		steps = append(steps, lesson.Steps...)
	}
	learner, graded, resumed := sit(t, options, dir), 0, false
	var scrolling []string
	for i, step := range steps {
		if open := learner.session.Snapshot().Step; open.Lesson+"/"+open.ID != step.Place() {
			t.Fatalf("%s is not open:\n%s", step.Place(), learner.Screen())
		}
		learner.Sees(step.Words(lang).Title).SeesWholePanes()
		if strings.Contains(learner.Screen(), words.T("screen.more")) {
			scrolling = append(scrolling, step.Place())
		}
		if step.Kind.Graded() {
			graded++
			lines := modelAnswer(t, step, options)
			if step.Kind == pack.Exercise && i >= len(steps)/2 && !resumed {
				learner.Types("ECHO midway").Presses(uitest.Ctrl('d'))
				if err := learner.HasLeft(); err != nil {
					t.Fatal(err)
				}
				learner, resumed = sit(t, options, dir), true
				learner.Sees(`"midway"`).Presses(uitest.Up).Sees("> ECHO midway").Presses(uitest.Ctrl('u'))
			}
			learner.Types(lines...)
		}
		open := learner.session.Snapshot().Step
		for range open.Script[open.Ran:] {
			learner.Presses(uitest.Enter)
		}
		learner.SeesWholePanes().DoesNotSee("<no value>")
		if step.Kind.Graded() {
			learner.Sees("✓ " + words.T("task.passed"))
		}
		if i < len(steps)-1 {
			learner.Sees(words.T("screen.ask_next")).Presses(uitest.Enter)
		}
	}
	learner.Sees(words.T("screen.ask_final")).Presses(uitest.F4).Sees(words.T("screen.passed_of", "passed", graded, "graded", graded))
	if !resumed {
		t.Error("the learner never quit midway")
	}
	if len(scrolling) > len(steps)/5 {
		t.Errorf("of %d steps, these open with too much to read at 80×24: %s", len(steps), scrolling)
	}
	t.Logf("%d steps in %d lessons; these scroll at 80×24: %s", len(steps), len(lessons), scrolling)
}

func TestSwitchingLanguageKeepsThePlace(t *testing.T) {
	at(t, "start/set", tui.Options{}, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("SET city 東京").Presses(uitest.F2).Sees("Hint 1")
		learner.Types(":lang ja").Sees("ヒント 1", "コンソール", "> SET city 東京").DoesNotSee("Hint", "Console").SeesWholePanes()
		learner.Types("SET city Tokyo").Sees("✓ 合格").Types(":lang en").Sees("✓ Passed").DoesNotSee("合格")
	})
}
