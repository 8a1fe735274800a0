package actor

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"kvtutor/engine"
)

func sending(name, command string, perSecond, burst int) Traffic {
	return Traffic{Name: name, PerSecond: perSecond, Burst: burst, Keys: 100, Share: 80, Send: [][]string{strings.Fields(command)}}
}

func start(t *testing.T, traffic ...Traffic) *Application {
	e := engine.New(engine.Options{Seed: 7})
	if err := e.FillKeys(0, 2000, nil); err != nil {
		t.Fatal(err)
	}
	return Start(e, traffic)
}

func TestHowTimeIsCutUpChangesNothing(t *testing.T) {
	traffic := []Traffic{sending("a", "SET a:{key} {rand:99} PX 700", 70, 1), sending("b", "KEYS a:*", 3, 50)}
	whole, cut := start(t, traffic...), start(t, traffic...)
	const span = Patience + 5*time.Second
	whole.Advance(span)
	random := rand.New(rand.NewPCG(1, 2))
	for left := span; left > 0; {
		d := min(time.Duration(random.IntN(300))*time.Millisecond, left)
		cut.Advance(d)
		left -= d
	}
	if !reflect.DeepEqual(whole.Report(), cut.Report()) || !reflect.DeepEqual(whole.engine.Stats, cut.engine.Stats) || !whole.engine.Now().Equal(cut.engine.Now()) {
		t.Errorf("whole: %+v\ncut: %+v", whole.engine.Stats, cut.engine.Stats)
	}
}

func TestAnIdleDayCostsAMinute(t *testing.T) {
	a := start(t, sending("a", "INCR n", 10, 1))
	a.Advance(24 * time.Hour)
	if n, r := a.engine.Look(0, "GET", "n").Str, a.Report(); n != "750" || !r.Resting || len(r.Seconds) != 60 {
		t.Errorf("%s requests, resting %v, %d seconds kept", n, r.Resting, len(r.Seconds))
	}
	a.Wake()
	if a.Advance(time.Second); a.engine.Look(0, "GET", "n").Str != "760" {
		t.Error("it did not wake")
	}
}

func TestQuickRequestsQueueBehindSlowOnes(t *testing.T) {
	quick := sending("quick", "GET key:{key}", 100, 1)
	alone := start(t, quick).Over("quick", Lead)
	behind := start(t, quick, sending("slow", "KEYS nothing", 1, 1000)).Over("quick", Lead)
	if alone.Slowest > 2*network || behind.Slowest < 20*time.Millisecond || behind.Errors > 0 {
		t.Errorf("alone %+v, behind %+v", alone, behind)
	}
}

func TestNoReplacementWedgesTheApplication(t *testing.T) {
	for _, command := range [][]string{
		{"BLPOP", "nothing", "0"}, {"SUBSCRIBE", "c"}, {"MULTI"}, {"QUIT"}, {"MONITOR"}, {"SELECT", "3"},
		{"CLIENT", "REPLY", "OFF"}, {"EVAL", "while true do end", "0"},
	} {
		traffic := sending("a", "GET key:{key}", 5, 1)
		traffic.Needs = traffic.Send[0]
		a := start(t, traffic)
		failing := func(command []string) bool {
			if _, err := a.Direct("A", command, nil); err != nil {
				t.Fatal(err)
			}
			a.Advance(3 * time.Second)
			return a.Over("", time.Second).Errors > 0
		}
		if !failing(command) || failing(traffic.Needs) {
			t.Errorf("%q must fail, and only until it is replaced", command)
		}
	}
}
