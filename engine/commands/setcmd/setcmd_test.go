package setcmd_test

import (
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine"
)

func members(n int, command ...string) []string {
	for i := range n {
		command = append(command, "m"+strconv.Itoa(i))
	}
	return command
}

func TestIntersectionCostsWhatTheSmallestSetDoes(t *testing.T) {
	c := engine.New(engine.Options{}).Connect()
	c.Run(members(20000, "SADD", "large"))
	c.Do("SADD", "small", "m7", "x")
	r := c.Do("SINTER", "large", "small")
	if len(r.Reply.Items) != 1 || r.Steps.Total() > 40 {
		t.Errorf("got %v in %d steps", r.Reply, r.Steps.Total())
	}
	marked := ""
	for _, mark := range r.Trace.Marks {
		marked += mark.Key + ":" + mark.Text + " "
	}
	if marked != "small:m7 large:m7 " {
		t.Errorf("marked %q, want the common member in each set", marked)
	}
}

func TestHugeRepliesAreRefused(t *testing.T) {
	c := engine.New(engine.Options{Ceiling: 64 << 20}).Connect()
	c.Do("SADD", "s", strings.Repeat("x", 1<<20))
	for _, count := range []string{"-9223372036854775807", "-10000000", "-1000"} {
		if reply := c.Do("SRANDMEMBER", "s", count).Reply; !strings.Contains(reply.Str, "ceiling") {
			t.Errorf("a count of %s gave %d members and %q", count, len(reply.Items), reply.Str)
		}
	}
	if reply := c.Do("SRANDMEMBER", "s", "-3").Reply; len(reply.Items) != 3 {
		t.Errorf("afterwards got %.80q", reply.Str)
	}
}

func TestQuadraticWorkIsRefusedAndChangesNothing(t *testing.T) {
	e := engine.New(engine.Options{StepLimit: 100_000})
	e.Config.SetMaxListpackEntries = 1 << 30
	c := e.Connect()
	for _, member := range members(1000) {
		c.Do("SADD", "a", member)
		c.Do("SADD", "b", member)
	}
	before := e.Memory()
	for _, line := range [][]string{
		members(1000, "SADD", "new"), members(1000, "SREM", "a"), members(1000, "SMISMEMBER", "a"),
		{"SINTERCARD", "2", "a", "b"}, {"SINTER", "a", "b"}, {"SDIFF", "a", "b"},
		{"SINTERSTORE", "a", "a", "b"}, {"SUNIONSTORE", "a", "b"}, {"SDIFFSTORE", "a", "a", "b"},
	} {
		if reply := c.Run(line); !strings.Contains(reply.Str, "steps") || e.Memory() != before {
			t.Errorf("%s gave %q, and memory went from %d to %d", line[0], reply.Str, before, e.Memory())
		}
	}
}

func TestAddingAKnownMemberAllocatesNothing(t *testing.T) {
	c := engine.New(engine.Options{}).Connect()
	c.Run(members(1000, "SADD", "s"))
	line := []string{"SADD", "s", "m7"}
	if n := testing.AllocsPerRun(100, func() { c.Run(line) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
