package hashcmd_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kvtutor/engine"
)

func fields(n int, command ...string) []string {
	for i := range n {
		command = append(command, "f"+strconv.Itoa(i))
	}
	return command
}

func TestAFieldLivesUntilItsDeadline(t *testing.T) {
	for _, size := range []int{4, 2000} {
		e := engine.New(engine.Options{})
		c := e.Connect()
		c.Run(fields(size, "HSET", "h"))
		c.Do("HPEXPIRE", "h", "1500", "FIELDS", "1", "f0")
		e.Advance(1499 * time.Millisecond)
		if left := c.Do("HTTL", "h", "FIELDS", "1", "f0").Reply.Items[0].Int; left != 1 {
			t.Errorf("the last millisecond shows as %d seconds", left)
		}
		e.Advance(time.Millisecond)
		if !c.Do("HGET", "h", "f0").Reply.IsNull() || c.Do("HLEN", "h").Reply.Int != int64(size/2-1) {
			t.Errorf("the field outlived its deadline among %d", size/2)
		}
	}
}

func TestHugeRepliesAreRefused(t *testing.T) {
	c := engine.New(engine.Options{Ceiling: 64 << 20}).Connect()
	c.Do("HSET", "h", "f", strings.Repeat("x", 1<<20))
	repeats := slices.Repeat([]string{"f"}, 1000)
	for _, line := range [][]string{
		{"HRANDFIELD", "h", "-9223372036854775807"},
		{"HRANDFIELD", "h", "-4611686018427387903", "WITHVALUES"},
		{"HRANDFIELD", "h", "-1000", "WITHVALUES"},
		append([]string{"HMGET", "h"}, repeats...),
		append([]string{"HGETEX", "h", "FIELDS", "1000"}, repeats...),
	} {
		if reply := c.Run(line); !strings.Contains(reply.Str, "ceiling") {
			t.Errorf("%q gave %d items and %q", line[:3], len(reply.Items), reply.Str)
		}
	}
	if reply := c.Do("HRANDFIELD", "h", "-1000").Reply; len(reply.Items) != 1000 {
		t.Errorf("afterwards got %.80q", reply.Str)
	}
}

func TestQuadraticWorkIsRefusedAndChangesNothing(t *testing.T) {
	e := engine.New(engine.Options{StepLimit: 100_000})
	e.Config.HashMaxListpackEntries = 1 << 30
	c := e.Connect()
	for _, name := range fields(1000) {
		c.Do("HSET", "h", name, "v")
	}
	before := e.Memory()
	for _, start := range []string{"HSET new", "HSETEX new FIELDS 500", "HDEL h", "HMGET h", "HEXPIRE h 0 FIELDS 1000", "HGETDEL h FIELDS 1000"} {
		if reply := c.Run(fields(1000, strings.Fields(start)...)); !strings.Contains(reply.Str, "steps") || e.Memory() != before {
			t.Errorf("%s gave %q, and memory went from %d to %d", start, reply.Str, before, e.Memory())
		}
	}
}

func TestOverwritingAFieldAllocatesOnlyItsRecord(t *testing.T) {
	c := engine.New(engine.Options{}).Connect()
	c.Run(fields(2000, "HSET", "h"))
	there, back := []string{"HSET", "h", "f0", "there"}, []string{"HSET", "h", "f0", "back"}
	if n := testing.AllocsPerRun(100, func() { c.Run(there); c.Run(back) }); n > 2 {
		t.Errorf("%v allocations for two writes", n)
	}
}
