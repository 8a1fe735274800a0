package tui_test

import (
	"testing"
	"time"

	"kvtutor/tui"
	"kvtutor/tui/uitest"
)

func TestADrillRecoversWhileTheLearnerTypes(t *testing.T) {
	for _, size := range []tui.Size{{Width: 80, Height: 24}, {Width: 140, Height: 40}} {
		at(t, "drill-oom/one-key", tui.Options{Size: size}, func(_ *testing.T, learner *uitest.Learner) {
			learner.Sees("[App]", "✗ 50 of 80 a second: OOM").Types("UNLINK log:mail log:login log:import")
			learner.Writes("GET pa").Waits(4*time.Second).Sees("✓ none", "s so far").HasCursorAfter("GET pa")
			learner.Waits(8*time.Second).Sees("✓ Passed", "Debrief: ")
			learner.Waits(time.Minute).Sees("Paused until your next command")
		})
	}
}
