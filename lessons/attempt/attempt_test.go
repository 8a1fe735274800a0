package attempt

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/lessons/line"
)

func parse(typed ...string) []line.Line {
	lines := make([]line.Line, len(typed))
	for i, one := range typed {
		lines[i], _ = line.Parse(one)
	}
	return lines
}

func begin(t testing.TB, setup ...string) *Attempt {
	t.Helper()
	a, err := Resume(t.Context(), new(Setups).Of(1, parse(setup...), false), new(Transcript), nil)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func (a *Attempt) enter(typed ...string) (last *Entry) {
	for _, l := range parse(typed...) {
		last = a.Enter(context.Background(), l, Typed)
	}
	return last
}

// said is an entry's replies and notes.
func said(e *Entry) string {
	parts := []string{e.Printed()}
	for _, note := range e.Notes {
		parts = append(parts, text.New(text.English).Say(note))
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// fingerprint tells apart states that differ in data, clock, clients or the layout of the keyspace.
func fingerprint(r *Runner) string {
	client, number := r.Client()
	state := fmt.Sprint(r.Now(), number, client.InMulti(), r.Blocked(1), r.Blocked(2), r.Holding(), len(r.Records()), r.Engine().Memory())
	for _, key := range r.Look("KEYS", "*").Items {
		state += fmt.Sprint(key.Str, r.Look("DUMP", key.Str).Str, r.Look("PEXPIRETIME", key.Str).Int)
	}
	return state
}

func TestAReadIsNotChargedForBackgroundWork(t *testing.T) {
	a := begin(t, ":repeat 20000 SET price:{i} 1")
	before := a.Runner().Engine().Memory()
	entry := a.enter("GET price:1")
	if after := a.Runner().Engine().Memory(); after >= before || entry.MemoryDelta != 0 {
		t.Errorf("idle rehashing took memory from %d to %d, and GET was charged %d", before, after, entry.MemoryDelta)
	}
}

func TestLines(t *testing.T) {
	for _, c := range []struct {
		lines, want string
		trips       int64
	}{
		{"3 INCR n", "(integer) 1\n(integer) 2\n(integer) 3", 3},
		{"gte a", "Did you mean GET?", 1},
		{"CONFIG GTE a", "Did you mean CONFIG GET?", 1},
		{`GTE "\x1b[2J"`, `with: '\x1b[2J'`, 1},
		{"hint", "Did you mean :hint?", 1},
		{"GET", "Usage: GET key", 1},
		{":pipeline|INCR n|:repeat 9 INCR n|GET n|:end", "\"10\"\nSent 9 times. This is the last reply.\n11 commands in one round trip.", 1},
		{":pipeline|:wait 1s", "A pipeline holds Redis commands", 0},
		{":end", "no pipeline", 0},
		{":repeat 1k SET k{i%10} {bytes:3}|MGET k9 k10", "1) \"xxx\"\n2) (nil)", 1},
		{"SET s x|:repeat 5 INCR s", "5 replies were errors", 5},
		{":repeat 1000 GTE a", "Did you mean GET?", 1},
		{":fill zset z 1,000|ZSCORE z m999", `"999"`, 1},
		{"SET z 1|:fill list z 5", "WRONGTYPE", 0},
		{":fill list 5", "Usage: :fill", 0},
		{":fill keys 999999999", "ceiling", 0},
		{"MULTI|:scan", "inside MULTI", 0},
		{"MSET a 1 b 22|:scan MATCH b EACH STRLEN", "1) 1) \"b\"\n   2) (integer) 2", 2},
		{":scan COUNT x", "not an integer", 1},
		{":scan MATCH", "Usage: :scan", 0},
		{"SET a 1 EX 10|PTTL a", "(integer) 9900", 1},
		{"SET a 1 EX 10|:wait 1.5|:client 2|PTTL a", "(integer) 8400", 1},
		{":wait soon", "Usage: :wait", 0},
		{":client 99", "from 1 to 16", 0},
		{"BRPOP q 0|PING", "still waiting", 0},
		{"BRPOP q 5|:wait 5s", "(nil)", 0},
		{"BRPOP q 0|:client 2|LPUSH q a", "(integer) 1\n1) \"q\"\n2) \"a\"", 1},
		{"SUBSCRIBE c|:client 2|PUBLISH c hi", "3) \"hi\"", 1},
		{"SELECT 3|QUIT|CLIENT INFO", " db=0 ", 1},
		{":nope", "no line :nope", 0},
	} {
		entry := begin(t).enter(strings.Split(c.lines, "|")...)
		if got := said(entry); !strings.Contains(got, c.want) || entry.Cost.RoundTrips != c.trips {
			t.Errorf("%s: %d round trips, %q\nwant %d, %q", c.lines, entry.Cost.RoundTrips, got, c.trips, c.want)
		}
	}
}

func TestScanWalksEveryKeyWhateverThePattern(t *testing.T) {
	a := begin(t, ":fill keys 99999", "SET find_my_key here")
	for typed, trips := range map[string][2]int64{
		":scan MATCH find_my_key":             {9000, 10500},
		":scan MATCH find_my_key COUNT 10000": {10, 11},
	} {
		entry := a.enter(typed)
		if got := entry.Cost.RoundTrips; got < trips[0] || got > trips[1] || entry.Printed() != `1) "find_my_key"` {
			t.Errorf("%s: %d round trips for %s", typed, got, entry.Printed())
		}
	}
}

func TestResumeAndUndoAreExact(t *testing.T) {
	setup := new(Setups).Of(7, parse(":fill keys 20", ":fill set s 200", ":client 2", "BLPOP q 30", ":client 1"), false)
	lines := parse("INCR n", "SPOP s 3", "SET t x PX 450", "RPUSH q a b", "BLPOP q 1", ":client 1", ":client 2", ":wait 400ms", "MULTI", "EXEC",
		":pipeline", ":end", ":repeat 30 SET r{rand:50} {i}", ":scan COUNT 3 MATCH key:1* EACH DEL", ":fill hash h 5", "nonsense", ":clock run", ":clock pause")
	rapid.Check(t, func(t *rapid.T) {
		a, _ := Resume(t.Context(), setup, new(Transcript), nil)
		var before []string
		t.Repeat(map[string]func(*rapid.T){
			"line": func(t *rapid.T) {
				was := fingerprint(a.Runner())
				if entry := a.Enter(t.Context(), rapid.SampledFrom(lines).Draw(t, "line"), Typed); !entry.Refused {
					before = append(before, was)
				} else if fingerprint(a.Runner()) != was {
					t.Fatal("a refused line changed something")
				}
			},
			"tick":   func(t *rapid.T) { a.Advance(rapid.Int64Range(1, 300).Draw(t, "millis")) },
			"cancel": func(*rapid.T) { a.Cancel() },
			"undo": func(t *rapid.T) {
				if taken, _ := a.Undo(t.Context(), nil); (taken == "") != (len(before) == 0) {
					t.Fatalf("took back %q with %d lines standing", taken, len(before))
				}
				if n := len(before) - 1; n >= 0 {
					if fingerprint(a.Runner()) != before[n] {
						t.Fatal("undo did not lead back")
					}
					before = before[:n]
				}
			},
		})
		a.Log(Event{Kind: Hinted})
		again, err := Resume(t.Context(), setup, &Transcript{Events: slices.Clone(a.Transcript().Events)}, nil)
		if err != nil || fingerprint(again.Runner()) != fingerprint(a.Runner()) {
			t.Fatal("resuming led elsewhere", err)
		}
	})
}

// stopping ends at the first report of progress.
func stopping(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	return WithProgress(ctx, func(Progress) { cancel() })
}

func TestStoppedWorkReplaysTheSame(t *testing.T) {
	for typed, keys := range map[string]int64{
		":repeat 1m SET k{i} v": 1 + reportEvery,
		":fill keys 1m":         1,
		":fill zset z 1m":       1,
	} {
		a := begin(t)
		a.enter("SET a 1")
		entry := a.Enter(stopping(t), parse(typed)[0], Typed)
		if got := a.enter("DBSIZE").Replies[0].Value.Int; !entry.Stopped || got != keys {
			t.Errorf("%s: %s, leaving %d keys", typed, said(entry), got)
		}
		again, _ := Resume(t.Context(), a.setup, a.Transcript(), nil)
		if fingerprint(again.Runner()) != fingerprint(a.Runner()) {
			t.Errorf("%s: resuming led elsewhere", typed)
		}
	}
}

func TestStoppedUndoChangesNothing(t *testing.T) {
	a := begin(t)
	a.enter("SET a 1", "SET b 2")
	was := fingerprint(a.Runner())
	if _, err := a.Undo(stopping(t), nil); err == nil || fingerprint(a.Runner()) != was || len(a.Transcript().Events) != 2 {
		t.Errorf("error %v, events %v", err, a.Transcript().Events)
	}
}

func TestASetupIsBuiltOnceForEveryone(t *testing.T) {
	setups, lines := new(Setups), parse(":fill keys 5000")
	if _, err := setups.Of(1, lines, false).Start(stopping(t)); err == nil {
		t.Fatal("a stopped build gave a runner")
	}
	var builds sync.Map
	var learners sync.WaitGroup
	for i := range 8 {
		learners.Go(func() {
			ctx := WithProgress(t.Context(), func(Progress) { builds.Store(i, true) })
			r, err := setups.Of(1, lines, i%2 == 0).Try(ctx, parse("INCR n"))
			if err != nil || r.Look("GET", "n").Str != "1" || r.Look("DBSIZE").Int != 5001 {
				t.Error("a clone is not its own", err)
			}
		})
	}
	learners.Wait()
	count := 0
	for range builds.Range {
		count++
	}
	if count != 1 {
		t.Errorf("built %d times", count)
	}
}

func BenchmarkUndoOn100000Keys(b *testing.B) {
	for name, setup := range map[string]string{"keys": ":fill keys 100000", "zset": ":fill zset board 100000"} {
		b.Run(name, func(b *testing.B) {
			a := begin(b, setup)
			for b.Loop() {
				a.enter("SET a 1")
				if _, err := a.Undo(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
