package tui_test

import (
	"testing"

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
