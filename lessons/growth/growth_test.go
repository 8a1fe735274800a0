package growth

import (
	"context"
	"slices"
	"strings"
	"testing"

	"kvtutor/content/text"
	"kvtutor/engine"
)

func planAfter(t *testing.T, lines string) (*engine.Engine, Plan) {
	t.Helper()
	e := engine.New(engine.Options{})
	client := e.Connect()
	var last engine.Result
	for line := range strings.SplitSeq(lines, ";") {
		last = client.Do(strings.Fields(line)...)
	}
	plan, err := For(e, last)
	if err != nil {
		t.Fatal(err)
	}
	return e, plan
}

func TestClasses(t *testing.T) {
	const board = "ZADD z 10 amy 20 bo 30 cy;"
	for lines, want := range map[string]Class{
		"SET k v;GET k": Flat, "SET k 1;INCR k": Flat, "KEYS a*": Linear, "SCAN 0": Flat, "DBSIZE": Flat,
		"LPUSH l a": Flat, "LINDEX l {mid}": Linear, "RPUSH l a b c;LRANGE l 0 -1": Linear, "RPUSH l a b c;LINDEX l 1": Flat,
		"HSET h f v;HGETALL h": Linear, "HSET h f 1;HINCRBY h f 1": Flat, "SADD s 1 2;SREM s 1": Flat, "SADD s a;DEL s": Linear,
		"SADD s a;UNLINK s": Flat, "SADD s 3 1 2;SORT s": LinearLog, "SINTER a b": Linear,
		board + "ZRANK z bo": Logarithmic, board + "ZSCORE z bo": Flat, board + "ZRANGE z 10 20 BYSCORE": Linear,
		board + "ZRANGE z 20 +inf BYSCORE LIMIT 0 1": Logarithmic, "ZRANGE z {mid} {mid}": Logarithmic, "ZADD z 5 x": Logarithmic,
		"SETBIT b 1 1;BITCOUNT b": Linear, "PFADD p a": Flat, "XADD x * f v": Flat, "XRANGE x - +": Linear,
	} {
		t.Run(lines, func(t *testing.T) {
			t.Parallel()
			_, plan := planAfter(t, lines)
			if curve := plan.Measure(t.Context(), engine.Options{}, 30_000, func(Curve) {}); curve.Class() != want {
				t.Errorf("got %q, want %q, from %v %v", curve.Class(), want, curve.Points, curve.Stopped)
			}
		})
	}
}

func TestKneeFollowsTheLearnersThreshold(t *testing.T) {
	e, plan := planAfter(t, "CONFIG SET hash-max-listpack-entries 200;HSET user email a;HGET user email")
	memory := e.Memory()
	curve := plan.Measure(t.Context(), engine.Options{}, 10_000, func(Curve) {})
	if knee, _ := curve.Knee(); knee != (Knee{200, "listpack", "hashtable", Linear}) || curve.Class() != Flat {
		t.Errorf("got %+v, then %q", knee, curve.Class())
	}
	if e.Memory() != memory {
		t.Error("the learner's data changed")
	}
}

func TestAnIndexInTheMiddleStaysThere(t *testing.T) {
	_, plan := planAfter(t, "RPUSH l "+strings.Repeat("x ", 100)+";LRANGE l 50 59")
	if got := plan.line(1000); !slices.Equal(got, []string{"LRANGE", "l", "500", "509"}) {
		t.Errorf("got %q", got)
	}
}

func TestCancelKeepsWhatWasMeasured(t *testing.T) {
	_, plan := planAfter(t, "SMEMBERS s")
	ctx, cancel := context.WithCancel(t.Context())
	curve := plan.Measure(ctx, engine.Options{}, Million, func(Curve) { cancel() })
	if len(curve.Points) != 1 || curve.Stopped.ID != "growth.cancelled" {
		t.Errorf("got %+v", curve)
	}
}

func TestRefusesWhatHasNoData(t *testing.T) {
	for _, line := range []string{"PING", "NOSUCH k", "GET", "MULTI"} {
		if _, err := Of(engine.New(engine.Options{}), 0, strings.Fields(line)); err == nil {
			t.Errorf("%s gave %v", line, err)
		}
	}
}

func TestTheKneeIsAtTheThresholdWhateverTheLineNames(t *testing.T) {
	for lines, want := range map[string]string{
		"HGET h m9":                           "HGET h m9 is linear up to 512 fields, then flat.",
		"HSET h a 1;HGET h m9":                "HGET h m9 is linear up to 512 fields, then flat.",
		"HSET h m499 1;HGET h m499":           "HGET h m499 is linear up to 512 fields, then flat.",
		"SADD s m3 m131;SMISMEMBER s m3 m131": "SMISMEMBER s m3 m131 is linear up to 128 members, then flat.",
	} {
		_, plan := planAfter(t, lines)
		curve := plan.Measure(t.Context(), engine.Options{}, 30_000, func(Curve) {})
		if got := text.New(text.English).Say(curve.Verdict()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAKeyThatIsNotThereIsNamed(t *testing.T) {
	for lines, want := range map[string]bool{"DEL s": true, "SADD s a;DEL s": false, "SET s 1": false, "SCARD s": false} {
		_, plan := planAfter(t, lines)
		findings := plan.Measure(t.Context(), engine.Options{}, 1000, func(Curve) {}).Findings()
		if got := len(findings) > 0 && findings[0].ID == "growth.missing"; got != want {
			t.Errorf("%s: %v", lines, findings)
		}
	}
}
