package listcmd_test

import (
	"slices"
	"strings"
	"testing"

	"kvtutor/engine"
)

func listOf(n int) *engine.Client {
	c := engine.New(engine.Options{}).Connect()
	c.Run(append([]string{"RPUSH", "l"}, slices.Repeat([]string{"element"}, n)...))
	return c
}

func TestOnlyTheMiddleCostsMoreInALongList(t *testing.T) {
	// A push or a pop may shift one node of 8 KB, which is 128 steps.
	const mostAtAnEnd = 150
	c := listOf(400_000)
	for line, atAnEnd := range map[string]bool{
		"LPUSH l x": true, "RPOP l": true, "LPOP l 3": true, "LMOVE l l LEFT RIGHT": true, "LINDEX l -1": true,
		"LRANGE l -5 -1": true, "LTRIM l 0 -2": true, "LINDEX l 200000": false, "LPOS l absent": false,
	} {
		r := c.Do(strings.Fields(line)...)
		if steps := r.Steps.Total(); r.Reply.IsError() || (steps <= mostAtAnEnd) != atAnEnd {
			t.Errorf("%s gave %v in %d steps", line, r.Reply, steps)
		}
	}
}

func TestPushingAllocatesOnlyNowAndThen(t *testing.T) {
	c, line := listOf(5000), []string{"LPUSH", "l", "x"}
	if n := testing.AllocsPerRun(5000, func() { c.Run(line) }); n > 0 {
		t.Errorf("%v allocations a push", n)
	}
}
