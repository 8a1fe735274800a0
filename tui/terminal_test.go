package tui_test

import (
	"strings"
	"testing"
	"time"

	"kvtutor/lessons/tutor"
	"kvtutor/tui"
	"kvtutor/tui/uitest"
)

func TestAPanicInTheBackgroundRestoresTheTerminal(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		session := tutor.New(builtIn(t))
		learner := uitest.Sit(t, session, tui.Options{Open: session.OpenSandbox}).Sees("Sandbox")
		go session.Reload(t.Context(), nil, nil) // no pack, and no reason for that
		if err := learner.HasLeft(); err == nil || !strings.Contains(err.Error(), "panic: ") {
			t.Errorf("got %v", err)
		}
	})
}

func TestResizingUnderEveryView(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":fill zset board 1000", "ZRANK board m500")
		for _, c := range [][2]string{
			{":xray", "skiplist"}, {":replay", "[Replay]"}, {":grow LLEN l", "stays flat"}, {":keys", "1,000 members"},
			{":help zadd", "ZADD"}, {":lessons", "Lessons"}, {":zoom cost", "Measured"},
		} {
			learner.Types(c[0]).Resizes(1, 1).Resizes(140, 40).Sees(c[1]).Resizes(80, 23).Sees("80×24", "80×23").Resizes(80, 24).Sees(c[1]).Presses(uitest.Esc)
		}
	})
}

func TestWithNoAnimationTheScreenHoldsStill(t *testing.T) {
	at(t, "", tui.Options{Still: true}, func(t *testing.T, learner *uitest.Learner) {
		learner.Types(":fill zset board 1000", "ZRANK board m500", ":replay", ":replay play").Waits(time.Second).DoesNotSee("Space")
		if painted := learner.Painted(); learner.Waits(time.Minute).Painted() != painted {
			t.Errorf("it painted %d bytes", learner.Painted()-painted)
		}
	})
}

func TestEscAndAColonThatArriveTogetherAreTwoKeys(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":zoom cost", string(uitest.Esc)+":xray").Waits(time.Second).Sees("Sandbox", "[X-ray]")
	})
}
