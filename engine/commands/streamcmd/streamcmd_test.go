package streamcmd_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// Replies are compared with real Redis's in package fidelity. These tests are
// about what Redis does not show: marks, steps, limits, and the modelled clock.

func do(t *testing.T, c *engine.Client, lines ...string) (last engine.Result) {
	t.Helper()
	for _, line := range lines {
		if last = c.Do(strings.Fields(line)...); last.Reply.IsError() {
			t.Fatalf("%s: %s", line, last.Reply.Str)
		}
	}
	return last
}

func TestMarks(t *testing.T) {
	c := engine.New(engine.Options{}).Connect()
	do(t, c, "XADD s 1 f a", "XADD s 2 f b", "XGROUP CREATE s g 0")
	mark := func(effect meter.Effect, at int, id, now, was string) meter.Mark {
		return meter.Mark{Key: "s", Effect: effect, At: at, Text: id, Value: now, Was: was}
	}
	for _, step := range []struct {
		line string
		want []meter.Mark
	}{
		{"XADD s MAXLEN 2 3 f c", []meter.Mark{mark(meter.Added, 2, "3-0", "f c", ""), mark(meter.Removed, 0, "1-0", "f a", "")}},
		{"XREVRANGE s + - COUNT 1", []meter.Mark{mark(meter.Read, 1, "3-0", "f c", "")}},
		{"XREADGROUP GROUP g amy COUNT 1 STREAMS s >", []meter.Mark{mark(meter.Read, 0, "2-0", "f b", ""), mark(meter.Changed, 0, "2-0", "amy", "")}},
		{"XCLAIM s g bo 0 2", []meter.Mark{mark(meter.Read, 0, "2-0", "f b", ""), mark(meter.Changed, 0, "2-0", "bo", "amy")}},
		{"XACK s g 2 3", []meter.Mark{mark(meter.Changed, 0, "2-0", "", "bo")}},
		{"XDEL s 3 4", []meter.Mark{mark(meter.Removed, 1, "3-0", "f c", "")}},
	} {
		if got := do(t, c, step.line).Trace.Marks; !slices.Equal(got, step.want) {
			t.Errorf("%s:\n got %+v\nwant %+v", step.line, got, step.want)
		}
	}
}

func filled(t *testing.T, options engine.Options, n int) (*engine.Engine, *engine.Client) {
	t.Helper()
	e := engine.New(options)
	if err := e.Fill(0, value.TypeStream, "s", n, nil); err != nil {
		t.Fatal(err)
	}
	return e, e.Connect()
}

func TestALongTrimCountsTheMarksThatDidNotFit(t *testing.T) {
	_, c := filled(t, engine.Options{}, 2000)
	if trace := do(t, c, "XTRIM s MAXLEN 50").Trace; len(trace.Marks)+trace.LostMarks != 1950 {
		t.Errorf("%d marks and %d lost", len(trace.Marks), trace.LostMarks)
	}
}

func TestStepsFollowTheWorkNotTheLength(t *testing.T) {
	_, small := filled(t, engine.Options{}, 200)
	_, large := filled(t, engine.Options{}, 20_000)
	for _, step := range []struct {
		line  string
		grows bool
	}{
		{"XADD s * f v", false},
		{"XREVRANGE s + - COUNT 5", false},
		{"XINFO STREAM s", false},
		{"XRANGE s - +", true},
		{"XGROUP CREATE s g 0", false},
		{"XREADGROUP GROUP g amy COUNT 5 STREAMS s >", false},
		{"XREADGROUP GROUP g amy STREAMS s >", true},
		{"XPENDING s g", false},
		{"XPENDING s g - + 5", false},
		{"XAUTOCLAIM s g bo 0 0 COUNT 5", false},
		{"XREADGROUP GROUP g cy CLAIM 0 COUNT 5 STREAMS s >", false},
		{"XGROUP DELCONSUMER s g amy", true},
		{"XTRIM s MAXLEN 0", true},
	} {
		few, many := do(t, small, step.line).Steps, do(t, large, step.line).Steps
		if ratio := many.Total() / few.Total(); step.grows && ratio < 20 || !step.grows && ratio > 1 {
			t.Errorf("%s: %d steps, and %d with 100 times the entries", step.line, few.Total(), many.Total())
		}
	}
}

func TestAReplyPastTheCeilingMovesNoGroup(t *testing.T) {
	_, c := filled(t, engine.Options{Ceiling: 8 << 20}, 20_000)
	do(t, c, "XGROUP CREATE s g 0")
	for _, line := range []string{"XRANGE s - +", "XREAD STREAMS s 0", "XINFO STREAM s FULL COUNT 0", "XREADGROUP GROUP g amy NOACK STREAMS s >"} {
		if reply := c.Do(strings.Fields(line)...).Reply; !strings.HasPrefix(reply.Str, "OOM") {
			t.Errorf("%s gave %q and %d items", line, reply.Str, len(reply.Items))
		}
	}
	entry := do(t, c, "XREADGROUP GROUP g amy COUNT 1 STREAMS s >").Reply.Items[0].Items[1].Items[0]
	if got := entry.Items[1].Items[1].Str; got != "m0" {
		t.Errorf("the group goes on from %s", got)
	}
}

func TestAMessageIsForgottenAfterItsTime(t *testing.T) {
	e := engine.New(engine.Options{})
	c := e.Connect()
	const send = "XADD s IDMP p m * f v"
	first := do(t, c, send).Reply.Str
	if e.Advance(99 * time.Second); do(t, c, send).Reply.Str != first {
		t.Error("forgotten after 99 seconds")
	}
	if e.Advance(2 * time.Second); do(t, c, "XINFO STREAM s").MemoryDelta >= 0 || do(t, c, send).Reply.Str == first {
		t.Error("remembered after 101 seconds")
	}
}

func TestAWaitingConsumerClaimsOnTime(t *testing.T) {
	e := engine.New(engine.Options{})
	c := e.Connect()
	do(t, c, "XADD s 1 f v", "XGROUP CREATE s g 0", "XREADGROUP GROUP g amy STREAMS s >", "XREADGROUP GROUP g bo CLAIM 5000 BLOCK 0 STREAMS s >")
	e.Advance(time.Minute)
	if inbox := c.Inbox(); len(inbox) != 1 || inbox[0].Reply.Items[0].Items[1].Items[0].Items[2].Int != 5000 {
		t.Errorf("got %+v, want an entry that was idle for 5000 ms", inbox)
	}
}
