package tui_test

import (
	"context"
	"sync/atomic"
	"testing"

	"kvtutor/lessons/tutor"
	"kvtutor/tui"
	"kvtutor/tui/uitest"
)

func TestGrowthFollowsTheLastCommandAndLeavesTheDataAlone(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":grow").Sees("Run a command on some data")
		learner.Types("LPUSH feed a").Sees("LPUSH feed a stays flat.")
		learner.Types("PING").Sees("LPUSH feed a stays flat.")
		learner.Types("LRANGE feed 0 -1", ":grow vs").Sees("LPUSH feed a stays flat.", "LRANGE feed 0 -1 grows like N.")
		learner.Types(":grow NOSUCH").Sees("can't be charted")
		learner.Types(":data", "LLEN feed").Sees("(integer) 1").DoesNotSee("stays flat")
	})
}

func TestTwoCurvesAreNamedInFullOnASmallScreen(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":grow LINDEX archive {mid} vs LINDEX archive -1")
		learner.Sees("● LINDEX archive N/2 grows like N.", "◆ LINDEX archive -1 stays flat.").DoesNotSee("…")
	})
}

func TestCtrlCStopsAChart(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		host, options := new(slowHost), builtIn(t)
		options.Host = host
		session := tutor.New(options)
		learner := uitest.Sit(t, session, tui.Options{Open: session.OpenSandbox})
		host.turnsLeft.Store(2)
		learner.Types(":grow million SMEMBERS s").Sees("Ctrl+C stops")
		learner.Presses(uitest.Ctrl('c')).Sees("Stopped before the largest size").DoesNotSee("To quit")
	})
}

// slowHost holds up one piece of work, turnsLeft from now, until it is cancelled.
type slowHost struct {
	tutor.Host
	turnsLeft atomic.Int32
}

func (*slowHost) Saw(tutor.Sighting) {}

func (h *slowHost) Admit(ctx context.Context) (context.Context, func()) {
	if h.turnsLeft.Add(-1) == 0 {
		<-ctx.Done()
	}
	return ctx, func() {}
}
