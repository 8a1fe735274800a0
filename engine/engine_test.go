package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

func do(c *engine.Client, line string) engine.Result { return c.Do(strings.Fields(line)...) }

func expect(t *testing.T, c *engine.Client, line, want string) {
	t.Helper()
	if got := resp.Format(do(c, line).Reply.Plain()); !strings.HasPrefix(got, want) {
		t.Errorf("%.80s gave %.200s, want %s", line, got, want)
	}
}

func TestEveryEmbeddedCommandHasAHandler(t *testing.T) {
	e := engine.New(engine.Options{})
	for _, command := range table.All() {
		args := strings.Fields(command.Title())
		for !command.Accepts(len(args)) {
			args = append(args, "x")
		}
		if command.Subs != nil && len(args) > 1 {
			continue
		}
		if _, err := e.Resolve(args); (err == nil) != command.Embedded() {
			t.Errorf("%s is embedded: %v, but resolves with %v", command.Title(), command.Embedded(), err)
		}
	}
}

// history draws lines that move values between every way of being stored.
func history(t *rapid.T) []string {
	forms := []string{
		"SET # v", "SET # v PX 150", "SET # " + strings.Repeat("x", 300), "APPEND # y", "INCR #", "GET #", "DEL #", "PEXPIRE # 250", "PERSIST #",
		"RENAME # #", "COPY # # REPLACE", "MOVE # 1", "SWAPDB 0 1", "RPUSH # " + strings.Repeat("element ", 20), "LPOP # 15", "LMOVE # # LEFT RIGHT",
		"HSET # a 1 b 2", "HPEXPIRE # 120 FIELDS 1 a", "HPEXPIRE # 320 FIELDS 1 b", "SADD # 1 2 x", "SPOP #", "ZADD # 1 a", "RANDOMKEY", "SCAN 0",
	}
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
		line := rapid.SampledFrom(forms).Draw(t, "form")
		for strings.Contains(line, "#") {
			line = strings.Replace(line, "#", fmt.Sprint("k", rapid.IntRange(0, 8).Draw(t, "key")), 1)
		}
		return line
	}), 1, 60).Draw(t, "lines")
}

func TestSplitAdvancesLooksAndClonesChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain, disturbed := engine.New(engine.Options{Seed: 7}), engine.New(engine.Options{Seed: 7})
		id := plain.Connect().ID
		disturbed.Connect()
		for _, line := range history(t) {
			wait := time.Duration(rapid.IntRange(0, 130_000).Draw(t, "wait")) * time.Microsecond
			plain.Advance(wait)
			disturbed.Advance(wait / 3)
			disturbed.Look(0, "RANDOMKEY")
			disturbed.Look(0, "HGETALL", "k1")
			original := disturbed
			disturbed = original.Clone()
			do(original.Client(id), line)
			disturbed.Advance(wait - wait/3)
			if want, got := do(plain.Client(id), line), do(disturbed.Client(id), line); !reflect.DeepEqual(want, got) {
				t.Fatalf("%s gave\n%+v, want\n%+v", line, got, want)
			}
		}
	})
}

func TestMemoryIsTheSumOfTheKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := engine.New(engine.Options{})
		client := e.Connect()
		for _, line := range history(t) {
			do(client, line)
			e.Advance(40 * time.Millisecond)
			want := int64(core.BaseMemory)
			for index := range 2 {
				db := e.DB(index)
				keys, deadlines := db.Overhead()
				want += keys + deadlines
				for r := range db.Oldest() {
					want += db.Usage(r)
				}
			}
			if e.Memory() != want {
				t.Fatalf("after %s memory is %d, and the keys add up to %d", line, e.Memory(), want)
			}
		}
	})
}

func TestUntouchedKeysAndFieldsExpire(t *testing.T) {
	e := engine.New(engine.Options{})
	client := e.Connect()
	for i := range 5000 {
		do(client, fmt.Sprintf("SET key:%d v EX %d", i, 1+i%2*3600))
	}
	do(client, "HSETEX h EX 1 FIELDS 1 f v")
	e.Advance(30 * time.Second)
	expect(t, client, "DBSIZE", "(integer) 2500")
	e.Advance(365 * 24 * time.Hour)
	expect(t, client, "DBSIZE", "(integer) 0")
	if _, pending := e.NextEvent(); pending || e.Memory() != core.BaseMemory {
		t.Errorf("an empty engine has an event pending (%v) or %d bytes", pending, e.Memory()-core.BaseMemory)
	}
}

func TestEachPolicyKeepsWhatItShould(t *testing.T) {
	// Of 100 favoured keys, each policy must keep this many while 20,000 others pass through.
	for policy, kept := range map[string][2]int64{
		"allkeys-lru": {95, 100}, "allkeys-lfu": {95, 100}, "allkeys-random": {0, 10}, "allkeys-lrm": {0, 10},
		"volatile-lru": {95, 100}, "volatile-lfu": {95, 100}, "volatile-random": {0, 10}, "volatile-lrm": {0, 10}, "volatile-ttl": {95, 100},
	} {
		e := engine.New(engine.Options{Seed: 3})
		client := e.Connect()
		do(client, "CONFIG SET maxmemory 1100kb maxmemory-policy "+policy)
		do(client, "SET permanent v")
		favoured := []string{"TOUCH"}
		for i := range 100 {
			favoured = append(favoured, fmt.Sprint("favoured:", i))
			client.Do("SET", favoured[i+1], "v", "EX", "999999")
		}
		for i := range 20_000 {
			client.Run([]string{"SET", fmt.Sprint("other:", i), "v", "EX", "99999"})
			if i%100 == 0 {
				e.Advance(time.Second)
				client.Run(favoured)
			}
		}
		if left := client.Run(favoured).Int; left < kept[0] || left > kept[1] || e.OverMaxMemory() {
			t.Errorf("%s kept %d, want %v, in %d bytes", policy, left, kept, e.Memory())
		}
		if stays := e.Describe(0, "permanent").Exists(); stays != strings.HasPrefix(policy, "volatile") {
			t.Errorf("under %s, an unused key with no deadline stays: %v", policy, stays)
		}
	}
}

func TestResultNamesWhatATransactionTouched(t *testing.T) {
	client := engine.New(engine.Options{}).Connect()
	for _, line := range []string{"SET source 5", "MULTI", "GET source", "RPUSH target a b"} {
		do(client, line)
	}
	r := do(client, "EXEC")
	if len(r.Calls) != 2 || len(r.Touched) != 2 || r.MemoryDelta <= 0 {
		t.Fatalf("got %+v", r)
	}
	source, target := r.Touched[0], r.Touched[1]
	if source.Wrote || !target.Wrote || target.Before.Exists() || target.After.Type != value.TypeList || target.After.Len != 2 {
		t.Errorf("got %+v", r.Touched)
	}
}

func TestPauseHoldsWritesUntilItEnds(t *testing.T) {
	e := engine.New(engine.Options{})
	admin, writer := e.Connect(), e.Connect()
	do(admin, "CLIENT PAUSE 1000 WRITE")
	if !do(writer, "SET k v").Blocked {
		t.Fatal("the write was not held")
	}
	expect(t, admin, "GET k", "(nil)")
	e.Advance(time.Second)
	expect(t, admin, "GET k", `"v"`)
	if inbox := writer.Inbox(); len(inbox) != 1 || inbox[0].Reply.Str != "OK" {
		t.Errorf("the writer got %+v", inbox)
	}
}
