package tutor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
)

// learner drives a session whose real time stands still until the test moves it.
type learner struct {
	*Session
	t     *testing.T
	clock time.Time
}

func sit(t *testing.T, dir, place string) *learner {
	t.Helper()
	p, err := pack.Open(course.Files())
	if err != nil {
		t.Fatal(err)
	}
	return sitAt(t, p, dir, place)
}

func sitAt(t *testing.T, p *pack.Pack, dir, place string) *learner {
	t.Helper()
	store := progress.Open(dir)
	t.Cleanup(func() { _ = store.Close() })
	book, _ := store.Book("", p.ID)
	l := &learner{t: t, clock: time.Unix(2e9, 0)}
	l.Session = New(Options{Pack: p, Book: book, Seed: pack.DefaultSeed, Now: func() time.Time { return l.clock }})
	var err error
	switch place {
	case "":
		err = l.Resume(t.Context())
	case "sandbox":
		err = l.OpenSandbox(t.Context())
	default:
		err = l.Open(t.Context(), place)
	}
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func (l *learner) types(lines ...string) *Step {
	for _, typed := range lines {
		l.Enter(l.t.Context(), typed)
	}
	return l.Snapshot().Step
}

// reads fails unless the console's last entry says something.
func (l *learner) reads(want string) {
	l.t.Helper()
	console := l.Snapshot().Console
	last := console[len(console)-1]
	said := last.Printed()
	for _, note := range last.Notes {
		said += "\n" + text.New(text.English).Say(note)
	}
	if !strings.Contains(said, want) {
		l.t.Errorf("after %q: %q, want %q", last.Line, said, want)
	}
}

func TestTheWholeCourseBySolutionsAndEnter(t *testing.T) {
	l := sit(t, t.TempDir(), "")
	for {
		step := l.Snapshot().Step
		if step.Kind.Graded() {
			if step.Passed {
				t.Fatalf("%s/%s is passed untouched", step.Lesson, step.ID)
			}
			step = l.types(strings.Join(l.types(":solution").Solution.Lines, "\r\n"))
		}
		for range len(step.Script) - step.Ran {
			step = l.types("")
		}
		if !step.Passed || strings.Contains(step.Explanation, "{steps}") {
			t.Fatalf("%s/%s: %+v", step.Lesson, step.ID, step)
		}
		if l.Enter(t.Context(), "").Request == ShowMenu {
			break
		}
	}
	for _, lesson := range l.Snapshot().Menu {
		if at := slices.IndexFunc(lesson.Steps, func(s MenuStep) bool { return !s.Passed }); at >= 0 {
			t.Errorf("%s/%s is not passed", lesson.ID, lesson.Steps[at].ID)
		}
	}
}

func TestTemptingAnswersFailAndTeach(t *testing.T) {
	for _, c := range []struct{ place, wrong, check, teaches, right string }{
		{"scan/find-key", "KEYS find_my_key", "at most 50 steps", "still test every key", "exists find_my_key"},
		{"strings/counter", "SET counter 152", "safe beside other clients", "lost update", "incrby counter 52"},
		{"expire/keep-ttl", "SET login:42 cart=2 EX 600", "login:42 keeps its deadline", "a new 600 seconds", "set login:42 cart=2 keepttl"},
	} {
		l := sit(t, t.TempDir(), c.place)
		step := l.types(c.wrong)
		failed := slices.DeleteFunc(slices.Clone(step.Checks), func(c Check) bool { return c.Passed })
		if step.Passed || len(failed) != 1 || text.New(text.English).Say(failed[0].Name) != c.check || !strings.Contains(failed[0].Teaching, c.teaches) {
			t.Errorf("%s: %+v", c.wrong, failed)
		}
		if step = l.types(":undo", "GTE x", "SET stray 1", c.right); !step.Passed || step.Solution.Cost.Steps.Total() == 0 {
			t.Errorf("%s: %+v", c.right, step)
		}
	}
}

func TestLooksAreFreeAndTeachNothing(t *testing.T) {
	l := sit(t, t.TempDir(), "strings/counter")
	for _, c := range l.types("GET counter").Checks {
		if c.Teaching != "" {
			t.Errorf("a look was told %q", c.Teaching)
		}
	}
	l = sit(t, t.TempDir(), "zsets/top-three")
	l.types("ZRANGE board 0 -1")
	l.reads("not counted against you")
	if step := l.types("ZREVRANGE board 0 2"); !step.Passed || step.Cost.RoundTrips != 1 {
		t.Errorf("%+v", step)
	}
}

func TestAWriteThatGaveAnErrorIsTaughtAbout(t *testing.T) {
	if c := sit(t, t.TempDir(), "start/overwrite").types("SET city New York").Checks[0]; !strings.Contains(c.Teaching, "Quotes") {
		t.Errorf("%+v", c)
	}
}

func TestChecksLeaveNoTrace(t *testing.T) {
	l := sit(t, t.TempDir(), "strings/counter")
	l.types("CONFIG RESETSTAT", "PING", ":wait 100s", "PING", "OBJECT IDLETIME counter")
	l.reads("(integer) 100")
	l.types("INFO commandstats")
	if printed := l.Snapshot().Last.Printed(); strings.Contains(printed, "cmdstat_get") || strings.Contains(printed, "cmdstat_type") {
		t.Error(printed)
	}
}

func TestResumeFindsEverythingAsItWasLeft(t *testing.T) {
	dir := t.TempDir()
	sit(t, dir, "lists/timeline").types(":hint", "RPUSHX timeline:ana p3", "DEL timeline:ana", ":undo")
	l := sit(t, dir, "")
	if step := l.Snapshot().Step; step.ID != "timeline" || len(step.Hints) != 1 || step.Passed || len(l.Snapshot().Console) != 1 {
		t.Fatalf("%+v", step)
	}
	if got := l.History(); !slices.Equal(got, []string{"RPUSHX timeline:ana p3", "DEL timeline:ana"}) {
		t.Errorf("history %q", got)
	}
	if !l.types("RPUSHX timeline:bo p3", "FLUSHALL").Passed {
		t.Error("playing on took the pass away")
	}
	l = sit(t, dir, "")
	if step := l.Snapshot().Step; !step.Passed || !step.Checks[0].Passed || l.Snapshot().Keys != 0 {
		t.Errorf("%+v", step)
	}
	if step := l.types(":undo", ":undo"); step.Passed || step.Explanation != "" {
		t.Errorf("after undoing the pass: %+v", step)
	}
	if step := l.types(":reset"); step.Tried || len(step.Hints) > 0 || !l.book.Passed("lists/timeline") {
		t.Errorf("after a reset: %+v", step)
	}
}

func TestPredictionWithChoices(t *testing.T) {
	l := sit(t, t.TempDir(), "start/missing")
	l.types("", "GET country")
	l.reads("type a letter from a to c")
	if step := l.types("A)"); !step.Asking || !step.Choices[0].Picked || step.Ran != 0 || !strings.Contains(step.Checks[0].Teaching, "no error") {
		t.Errorf("%+v", step)
	}
	if step := l.types("ｂ"); !step.Passed || !step.Choices[1].Right {
		t.Errorf("%+v", step)
	}
	l.reads("(nil)")
}

func onePack(t *testing.T, step string) *pack.Pack {
	t.Helper()
	p, err := pack.Open(fstest.MapFS{
		"pack.yaml":     {Data: []byte("{format: 1, id: p, lessons: a}")},
		"a/lesson.yaml": {Data: []byte("steps: {id: s, " + step + "}")},
		"a/en.md":       {Data: []byte("# A\n## s: Title\nTask.\n")},
		"a/ja.md":       {Data: []byte("# あ\n## s： 題\n課題。\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTypedPredictions(t *testing.T) {
	for _, c := range []struct {
		step         string
		right, wrong []string
	}{
		{"script: INCR n", []string{"1", "(integer) 1", `"1"`}, []string{"0", "nil", "1 1"}},
		{"script: GET n", []string{"nil", "(nil)", "NULL"}, []string{`""`, `"nil"`, "error"}},
		{"script: SET n 1", []string{"ok", "OK"}, []string{"1"}},
		{"script: KEYS *", []string{"(empty array)", "empty", "[]"}, []string{"nil"}},
		{"script: [SET n x, LPOP n]", []string{"error", "wrongtype", "(error) WRONGTYPE Operation"}, []string{"x"}},
		{"script: [RPUSH l 3 b, LRANGE l 0 -1]", []string{"3 b", "3, b", `1) "3" 2) "b"`, "[3, b]"}, []string{"b 3", "3"}},
		{"script: [SADD s a b, SMEMBERS s]", []string{"a b", "b a"}, []string{"a"}},
		{"script: ':repeat 1000 PING', ask: round_trips", []string{"1,000", "500", "2k"}, []string{"499", "2001", "many"}},
		{"script: 2 PING, ask: round_trips", []string{"2"}, []string{"1", "3"}},
	} {
		p := onePack(t, "kind: prediction, "+c.step)
		for _, guess := range slices.Concat(c.right, c.wrong, []string{":solution"}) {
			s := New(Options{Pack: p})
			if err := s.Resume(t.Context()); err != nil {
				t.Fatal(err)
			}
			if s.Enter(t.Context(), guess); guess == ":solution" {
				s.Enter(t.Context(), s.Snapshot().Step.Solution.Lines[0])
			}
			if got := s.Snapshot().Step.Passed; got == slices.Contains(c.wrong, guess) {
				t.Errorf("%s: %s passes: %v", c.step, guess, got)
			}
		}
	}
}

func TestTheClockRunsInADemonstrationButNotInAnExercise(t *testing.T) {
	dir := t.TempDir()
	p := onePack(t, "kind: demonstration, script: [SET a 1 EX 60, TTL a]")
	l := sitAt(t, p, dir, "")
	if l.Snapshot().Clock.Ticking || l.types("set a 1 EX 60").Ran != 1 || !l.Snapshot().Clock.Ticking {
		t.Errorf("%+v", l.Snapshot())
	}
	for range 100 {
		l.clock = l.clock.Add(200 * time.Millisecond)
		l.Tick()
	}
	l.types("")
	if l.reads("(integer) 40"); len(l.attempt.Transcript().Events) > 4 {
		t.Errorf("ticks filled the transcript: %v", l.attempt.Transcript().Events)
	}
	if step := l.types(":lang ja"); step.Title != "題" || !step.Passed {
		t.Errorf("%+v", step)
	}
	sitAt(t, p, dir, "").reads("(integer) 40")

	l = sit(t, dir, "expire/keep-ttl")
	l.clock = l.clock.Add(time.Hour)
	l.Tick()
	l.types("PTTL login:42")
	l.reads("(integer) 599900")
}

func TestAChangedStepStartsAfreshAndKeepsItsPass(t *testing.T) {
	dir := t.TempDir()
	sitAt(t, onePack(t, "kind: demonstration, script: SET a 1"), dir, "").types("")
	shot := sitAt(t, onePack(t, "kind: demonstration, script: SET a 2"), dir, "").Snapshot()
	if shot.Keys != 0 || shot.Step.Passed || !shot.Menu[0].Steps[0].Passed {
		t.Errorf("%+v", shot)
	}
}

func TestCancel(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	if l.types("BLPOP q 0"); !l.Snapshot().Prompt.Blocked || !l.Cancel() || l.Snapshot().Prompt.Blocked || l.Cancel() {
		t.Error("the wait was not ended exactly once")
	}
	done := make(chan Outcome)
	go func() { done <- l.Enter(t.Context(), ":repeat 1000m EVAL \"redis.call('INCR','n')\" 0\nSET never 1") }()
	for range l.Changed() {
		if l.Snapshot().Busy != nil {
			break
		}
	}
	l.Cancel()
	if outcome := <-done; len(outcome.Entries) != 1 || !outcome.Entries[0].Stopped || l.Snapshot().Busy != nil {
		t.Errorf("%+v", outcome)
	}
}

func TestADamagedFileWarnsAndTheLearnerGoesOn(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, progress.FileName), []byte("not a database"), 0o600); err != nil {
		t.Fatal(err)
	}
	l := sit(t, dir, "start/set")
	l.types("SET city Tokyo", "", ":back")
	if shot := l.Snapshot(); shot.Warning.ID != "progress.damaged" || !shot.Step.Passed {
		t.Errorf("%+v", shot)
	}
}

func TestViewsAndCompletion(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	l.types("MSET a*b 1 a*c 2 ab 3", "HSET h name 1 nick 2 age 3", ":xray ab")
	if shot := l.Snapshot(); shot.View != pack.XRayView || shot.Scene.Data[0].Key.Name != "ab" {
		t.Errorf("%+v", shot)
	}
	if l.types("HLEN h"); l.Snapshot().Scene.Data[0].Key.Name != "h" {
		t.Error("the view did not follow the command")
	}
	if keys, fields := l.Keys("a*", 9), l.Fields("h", "n", 9); !slices.Equal(keys, []string{"a*b", "a*c"}) || !slices.Equal(fields, []string{"name", "nick"}) {
		t.Errorf("keys %q, fields %q", keys, fields)
	}
	for typed, want := range map[string]string{":hint": "no task", ":lang fr": "Usage: :lang", ":lessons nope": "no lesson", ":zoom": "full screen", ":undo 2": "Usage"} {
		l.types(typed)
		l.reads(want)
	}
}
