package sortcmd_test

import (
	"slices"
	"strings"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/value"
)

func TestAPageOfAnUnsortedSetReadsOnlyThatPage(t *testing.T) {
	e := engine.New(engine.Options{})
	if err := e.Fill(0, value.TypeZSet, "z", 20_000, nil); err != nil {
		t.Fatal(err)
	}
	r := e.Connect().Do("SORT", "z", "BY", "nosort", "DESC", "LIMIT", "5000", "1")
	if len(r.Reply.Items) != 1 || r.Reply.Items[0].Str != "m14999" || r.Steps.Total() > 100 {
		t.Errorf("got %v in %d steps", r.Reply, r.Steps.Total())
	}
}

func TestOneLargeStringFetchedOftenIsRefused(t *testing.T) {
	client := engine.New(engine.Options{Ceiling: 16 << 20}).Connect()
	client.Do("SET", "k1", strings.Repeat("x", 100_000))
	client.Do(append([]string{"RPUSH", "l"}, slices.Repeat([]string{"1"}, 1000)...)...)
	for _, line := range []string{"SORT l GET k*", "SORT l BY k* ALPHA", "SORT l GET k* STORE l"} {
		if reply := client.Do(strings.Fields(line)...).Reply; !strings.HasPrefix(reply.Str, "OOM") {
			t.Errorf("%s: got %d items", line, len(reply.Items))
		}
	}
	if got := client.Do("LINDEX", "l", "-1").Reply.Str; got != "1" {
		t.Errorf("the list ends with %.20q", got)
	}
}
