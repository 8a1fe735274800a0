package tutor

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
)

func (l *learner) watches(d time.Duration) {
	for range d / (time.Second / 4) {
		l.clock = l.clock.Add(time.Second / 4)
		l.Tick()
	}
}

const makeRoom = ":scan MATCH [pst][reh][eau]*:* COUNT 1000 EACH UNLINK"

func TestADrillIsPassedByWatchingAndComesBackByReplay(t *testing.T) {
	dir := t.TempDir()
	l := sit(t, dir, "drill-oom/night")
	l.watches(3 * time.Second)
	l.types(":app")
	l.reads("OOM")
	l.types("FLUSHALL", ":undo", ":app nobody", ":app wallets PING")
	l.reads("cannot be changed")
	if l.types(makeRoom).Passed {
		t.Fatal("passed before the errors had stopped")
	}
	l.watches(12 * time.Second)
	l.types(":app")
	before := l.Snapshot()
	if !before.Step.Passed || before.Step.Debrief.IsZero() {
		t.Fatalf("%+v", before.Step)
	}
	after := sit(t, dir, "").Snapshot()
	if !after.Step.Passed || !reflect.DeepEqual(before.Application, after.Application) || !reflect.DeepEqual(before.Step.Debrief, after.Step.Debrief) {
		t.Errorf("before %+v\nafter %+v", before.Application.Latest(), after.Application.Latest())
	}
}

func TestCheckWaitsForADrillToSettle(t *testing.T) {
	l := sit(t, t.TempDir(), "sandbox")
	err := l.Check(t.Context(), "drill-oom/night", strings.NewReader(makeRoom), func(int, *attempt.Entry, text.Lang) error { return nil })
	if err != nil || !l.Snapshot().Step.Passed {
		t.Errorf("%v: %+v", err, l.Snapshot().Step)
	}
}

func TestARivalComesOnceAndAgainAfterAnUndo(t *testing.T) {
	l := sit(t, t.TempDir(), "atomicity/double")
	for range 2 {
		l.types("GET points")
		l.reads("bo sent INCRBY points 10")
		l.types("GET points", "GET points")
		l.reads(`"110"`)
		l.types(":undo", ":undo", ":undo")
	}
}
