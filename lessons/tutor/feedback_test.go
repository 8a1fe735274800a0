package tutor

import (
	"slices"
	"strings"
	"testing"

	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

func english(m text.Message) string { return text.New(text.English).Say(m) }

func (l *learner) lastNotes() (said string) {
	console := l.Snapshot().Console
	for _, note := range console[len(console)-1].Notes {
		said += english(note)
	}
	return said
}

func TestNothingFailsInTheMiddleOfARightAnswer(t *testing.T) {
	for place, lines := range map[string][]string{
		"strings/pipeline": {"GET orders", ":pipeline", "INCR orders", "INCRBY sold 3", "DECRBY stock 3", ":end"},
		"strings/swap":     {"WATCH visits", "GET visits", "MULTI", "SET visits 0", "EXEC"},
		"lists/worker":     {"BRPOP jobs 0", ":client 2", "LPUSH jobs mail"},
	} {
		l := sit(t, t.TempDir(), place)
		for _, typed := range lines {
			for _, c := range l.types(typed).Checks {
				if !c.Passed && !c.Open && !c.Pending || c.Teaching != "" {
					t.Errorf("%s, after %s: %+v", place, typed, c)
				}
			}
		}
		if !l.Snapshot().Step.Passed {
			t.Errorf("%s is not passed", place)
		}
	}
}

func TestTheFirstLineOfARightAnswerFailsNothing(t *testing.T) {
	l := sit(t, t.TempDir(), "lists/cap")
	if c := l.types("LLEN feed", "lpush feed p6").Checks[0]; !c.Pending {
		t.Errorf("%+v", c)
	}
	if c := l.types("LTRIM feed 0 5").Checks[0]; c.Pending || c.Passed {
		t.Errorf("%+v", c)
	}
}

func TestOfSeveralWaysToPassTheNearestIsShown(t *testing.T) {
	c := sit(t, t.TempDir(), "lists/worker").types("BRPOP jobs 0", ":client 2", "LPUSH jobs mial").Checks[0]
	if english(c.Expected) != "it to include mail" || english(c.Actual) != "jobs mial" {
		t.Errorf("%+v", c)
	}
}

func TestAFieldWithoutAValueIsShownTheUsage(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	l.types("HSET h name Cy Lee")
	l.reads("Usage: HSET key field value")
}

func TestAModulesCommandSaysWhatItNeeds(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	l.types("json.set a $ 1")
	l.reads("RedisJSON module")
}

func TestAWriteThatShouldHaveGivenTheAnswerIsTaughtAbout(t *testing.T) {
	if c := sit(t, t.TempDir(), "strings/swap").types("SET visits 0").Checks[0]; c.Pending || english(c.Actual) != "OK" || c.Teaching == "" {
		t.Errorf("%+v", c)
	}
}

func TestAGradedStepsChartWaitsForThePassAndOutlivesItsKey(t *testing.T) {
	p := onePack(t, "setup: SADD s a b, grow: DEL s, checks: {absent: s}, right: DEL s")
	l := sitAt(t, p, t.TempDir(), "")
	if view := l.Snapshot().View; view != pack.DataView {
		t.Errorf("it opened on %s", view)
	}
	l.types("DEL s")
	if chart := l.Snapshot().Growth; chart == nil || english(chart.Curves[0].Plan.Amount(2)) != "2 members" {
		t.Errorf("%+v", chart)
	}
}

func TestAWatchThatIsLeftOpenHidesNoFailure(t *testing.T) {
	if c := sit(t, t.TempDir(), "strings/counter").types("WATCH counter", "SET counter 152").Checks[1]; c.Pending || c.Teaching == "" {
		t.Errorf("%+v", c)
	}
}

func TestAWriteToAnotherKeyIsTaughtAbout(t *testing.T) {
	for _, c := range []struct{ place, wrong, key string }{
		{"start/set", "SET Tokyo city", "Tokyo"},
		{"sets/all-tags", "SINTERSTORE out tag:1:projects tag:2:projects", "out"},
	} {
		check := sit(t, t.TempDir(), c.place).types(c.wrong).Checks[0]
		if check.Pending || check.Teaching == "" || english(check.Detail) != "you wrote to the key "+c.key {
			t.Errorf("%s: %+v", c.wrong, check)
		}
	}
}

func TestTheRightReplyIsOnlyOutlinedAtFirst(t *testing.T) {
	expected := func(lines ...string) string {
		p := onePack(t, "setup: RPUSH l a b c, twin: LPOP l, checks: {reply: {}}, right: LRANGE l 0 1")
		return english(sitAt(t, p, t.TempDir(), "").types(lines...).Checks[0].Expected)
	}
	for want, lines := range map[string][]string{
		"2 values":                {"LRANGE l 0 -1"},
		"2 values, but not these": {"LLEN l", "LRANGE l 1 2"},
		"another order":           {"SORT_RO l ALPHA DESC LIMIT 1 2"},
		"a b":                     {"LLEN l", "LINDEX l 0", "LINDEX l 1"},
	} {
		if got := expected(lines...); got != want {
			t.Errorf("%q: expected %q, want %q", lines, got, want)
		}
	}
}

func TestTheReplyOfANeededWriteIsPreferredToAnEarlierLook(t *testing.T) {
	if step := sit(t, t.TempDir(), "strings/swap").types("GET visits", "SET visits 0 GET"); !step.Passed || step.Cost.RoundTrips != 1 {
		t.Errorf("%+v", step)
	}
}

func TestALineIsNotCalledFreeUnlessItIs(t *testing.T) {
	l := sit(t, t.TempDir(), "scan/find-key")
	if l.types(":scan MATCH find_my_key COUNT 1000", ":scan MATCH find_my_key COUNT 1000"); strings.Contains(l.lastNotes(), "not counted") {
		t.Error("beside a budget that the same line failed:", l.lastNotes())
	}
	l = sit(t, t.TempDir(), "sets/member")
	if l.types("SUNIONSTORE copy stars"); strings.Contains(l.lastNotes(), "not counted") {
		t.Error("of a write that a later read would count:", l.lastNotes())
	}
}

func TestARightLineAfterWrongWritesIsToldHowToPass(t *testing.T) {
	l := sit(t, t.TempDir(), "strings/counter")
	if l.types("SET counter 1", "SET counter 152"); l.lastNotes() != "" {
		t.Error(l.lastNotes())
	}
	l.types("SET counter 100", "INCRBY counter 52")
	if l.reads("would pass on its own"); !l.types(":reset", "INCRBY counter 52").Passed {
		t.Error("it did not pass on its own")
	}
}

func TestAPredictionsScriptRunsALineAtATime(t *testing.T) {
	l := sitAt(t, onePack(t, "kind: prediction, script: [SET n 1, INCR n]"), t.TempDir(), "")
	if step := l.types("2"); !step.Passed || step.Ran != 1 || !slices.Equal(l.Snapshot().Last.Args, []string{"SET", "n", "1"}) {
		t.Errorf("%+v", step)
	}
	l.types("")
	l.reads("(integer) 2")
}

func TestSQLIsAnsweredWithWhatRedisHasInstead(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	for typed, want := range map[string]string{
		"SELECT * FROM city": "GET key", "select name from users;": "GET key", "UPDATE t SET a = 1": "SET key value",
		"DELETE FROM t": "DEL key", "SHOW TABLES;": ":keys", "SELECT 99": "out of range",
	} {
		l.types(typed)
		l.reads(want)
	}
}

func TestAnotherViewOpensUnscrolled(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	for _, view := range []string{":xray", ":data"} {
		l.types(":fill list l 1000")
		if l.Scroll(100); l.Snapshot().Scene.Scroll == 0 {
			t.Fatal("it did not scroll")
		}
		if l.types(view); l.Snapshot().Scene.Scroll != 0 {
			t.Errorf("%s opened scrolled", view)
		}
	}
}
