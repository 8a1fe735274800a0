package tui_test

import (
	"testing"

	"kvtutor/tui/uitest"
)

func TestALabOpensInTheSandboxAndFollowsTheKeys(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":lab").Sees("Name a lab")
		learner.Types(":lab scan keys 1000").Sees("Ways to find one key", "▸ SCAN COUNT 10 ", "◀ 10 ▶")
		learner.Presses(uitest.Right).Sees("▸ SCAN COUNT 20 ", "count 20: round trips")
		learner.Presses(uitest.Tab, uitest.Left).Sees("◀ 100 ▶")
		learner.Presses(uitest.F5).Sees("◀ 1,000 ▶")
		learner.Types(":lab keys lots").Sees("keys cannot be lots", "◀ 1,000 ▶")
		learner.Types("SET a 1").Sees("OK").DoesNotSee("Ways to find one key")
		learner.Types(":lab chart tradeoff").Sees("What COUNT trades", "◆ longest stall")
		learner.Types(":reset").DoesNotSee("What COUNT trades")
	})
}

func TestAnotherChartIsNotedByItsTitle(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":lab scan keys 1000", ":lab chart trips").Sees("• Round trips, log scale: ")
	})
}
