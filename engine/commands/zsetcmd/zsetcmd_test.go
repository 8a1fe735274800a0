package zsetcmd_test

import (
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/value"
)

// board returns a client of an engine whose key z has members m0, m1… scored 0, 1…
func board(t testing.TB, options engine.Options, members int) *engine.Client {
	e := engine.New(options)
	if err := e.Fill(0, value.TypeZSet, "z", members, nil); err != nil {
		t.Fatal(err)
	}
	return e.Connect()
}

func TestSmallJobsStaySmallInALargeSet(t *testing.T) {
	client := board(t, engine.Options{}, 50_000)
	client.Do("SADD", "few", "m7", "m8")
	for _, line := range []string{
		"ZADD z 25000.5 new", "ZINCRBY z 9000 m100", "ZRANK z m30000", "ZREM z m20000", "ZRANGE z 30000 30002",
		"ZRANGE z 0 inf BYSCORE LIMIT 40000 3", "ZCOUNT z 10 40000", "ZREMRANGEBYSCORE z 500 502", "ZPOPMAX z 2",
		"ZRANDMEMBER z 3", "ZINTER 2 z few", "ZDIFF 2 few z", "ZINTERCARD 2 z z LIMIT 3",
	} {
		r := client.Do(strings.Fields(line)...)
		if steps := r.Steps.Total(); r.Reply.IsError() || steps > 200 || len(r.Trace.Moves) == 0 {
			t.Errorf("%s: %v in %d steps and %d moves", line, r.Reply, steps, len(r.Trace.Moves))
		}
	}
}

func TestHugeJobsAreRefused(t *testing.T) {
	client := board(t, engine.Options{Ceiling: 8 << 20, StepLimit: 1_000_000}, 30_000)
	for line, want := range map[string]string{
		"ZRANDMEMBER z -9223372036854775807":            "ceiling",
		"ZRANDMEMBER z -900000 WITHSCORES":              "ceiling",
		"ZRANGESTORE copy z 0 -1":                       "ceiling",
		"ZUNIONSTORE z 100" + strings.Repeat(" z", 100): "steps",
	} {
		if reply := client.Do(strings.Fields(line)...).Reply; !reply.IsError() || !strings.Contains(reply.Str, want) {
			t.Errorf("%.40s: got %.80q", line, reply.Str)
		}
	}
	if members, keys := client.Do("ZCARD", "z").Reply.Int, client.Do("DBSIZE").Reply.Int; members != 30_000 || keys != 1 {
		t.Errorf("%d members and %d keys are left", members, keys)
	}
}

func TestRescoringAllocatesNothing(t *testing.T) {
	client := board(t, engine.Options{}, 1000)
	up, down := []string{"ZADD", "z", "900.5", "m5"}, []string{"ZADD", "z", "3", "m5"}
	if allocations := testing.AllocsPerRun(100, func() {
		client.Run(up)
		client.Run(down)
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkZADD(b *testing.B) {
	const members = 100_000
	client, numbers := board(b, engine.Options{}, members), make([]string, members)
	for i := range numbers {
		numbers[i] = "m" + strconv.Itoa(i)
	}
	args := []string{"ZADD", "z", "", ""}
	for i := 0; b.Loop(); i++ {
		args[2], args[3] = numbers[i*7919%(members-1)][1:], numbers[i*104729%members]
		client.Run(args)
	}
}
