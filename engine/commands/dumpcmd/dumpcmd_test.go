package dumpcmd_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func do(t *testing.T, c *engine.Client, line string, key string) resp.Value {
	t.Helper()
	reply := c.Do(strings.Fields(strings.ReplaceAll(line, "KEY", key))...).Reply
	if reply.IsError() {
		t.Fatalf("%s: %s", line, reply.Str)
	}
	return reply
}

func TestEveryTypeComesBackAtEverySize(t *testing.T) {
	for _, kind := range []struct {
		t            value.Type
		setUp, reads []string
	}{
		{value.TypeList, nil, []string{"LRANGE KEY 0 -1"}},
		{value.TypeSet, nil, []string{"SORT KEY ALPHA"}},
		{value.TypeZSet, []string{"ZADD KEY -inf m1 0.1 m2"}, []string{"ZRANGE KEY 0 -1 WITHSCORES"}},
		{value.TypeHash, nil, []string{"HLEN KEY", "HMGET KEY m0 m2 m2999"}},
		{value.TypeHash, []string{"HEXPIRE KEY 50 FIELDS 1 m0", "HEXPIRE KEY 9 FIELDS 1 m2"}, []string{"HLEN KEY", "HPTTL KEY FIELDS 3 m0 m1 m2"}},
		{value.TypeStream, []string{
			"XADD KEY IDMP p m * f v", "XGROUP CREATE KEY g 0", "XGROUP CREATE KEY h $",
			"XREADGROUP GROUP g amy COUNT 2 STREAMS KEY >", "XREADGROUP GROUP g bo STREAMS KEY >", "XTRIM KEY MAXLEN 2500",
		}, []string{"XINFO STREAM KEY FULL COUNT 0", "XADD KEY IDMP p m * f v", "XAUTOCLAIM KEY g cy 0 0", "MEMORY USAGE KEY"}},
	} {
		for _, n := range []int{3, 3000} {
			t.Run(kind.t.String()+strconv.Itoa(n), func(t *testing.T) {
				e := engine.New(engine.Options{})
				c := e.Connect()
				if err := e.Fill(0, kind.t, "a", n, nil); err != nil {
					t.Fatal(err)
				}
				for _, line := range kind.setUp {
					do(t, c, line, "a")
				}
				if reply := c.Do("RESTORE", "b", "0", do(t, c, "DUMP KEY", "a").Str).Reply; reply.Str != "OK" {
					t.Fatal(reply.Str)
				}
				for _, line := range append(kind.reads, "OBJECT ENCODING KEY") {
					if want, got := do(t, c, line, "a"), do(t, c, line, "b"); !reflect.DeepEqual(got, want) {
						t.Errorf("%s:\n got %.300s\nwant %.300s", line, resp.Format(got), resp.Format(want))
					}
				}
			})
		}
	}
}

func TestRestoredFieldsExpire(t *testing.T) {
	e := engine.New(engine.Options{})
	c := e.Connect()
	do(t, c, "HSETEX KEY EX 10 FIELDS 1 f v", "a")
	payload := do(t, c, "DUMP KEY", "a").Str
	c.Do("RESTORE", "before", "0", payload)
	if n := do(t, c, "DBSIZE", "").Int; n != 2 {
		t.Fatalf("%d keys", n)
	}
	e.Advance(time.Minute)
	if reply := c.Do("RESTORE", "after", "0", payload).Reply; reply.Str != "OK" || do(t, c, "DBSIZE", "").Int != 0 {
		t.Errorf("RESTORE gave %s, and left %s", reply.Str, resp.Format(c.Do("KEYS", "*").Reply))
	}
}

func TestAPayloadThatExpandsPastTheCeilingLeavesTheKey(t *testing.T) {
	roomy := engine.New(engine.Options{}).Connect()
	do(t, roomy, "SETRANGE KEY 16000000 x", "a")
	payload := do(t, roomy, "DUMP KEY", "a").Str
	c := engine.New(engine.Options{Ceiling: 8 << 20}).Connect()
	do(t, c, "SET KEY kept", "a")
	if reply := c.Do("RESTORE", "a", "0", payload, "REPLACE").Reply; !strings.HasPrefix(reply.Str, "OOM") || do(t, c, "GET KEY", "a").Str != "kept" {
		t.Errorf("%d bytes gave %s", len(payload), reply.Str)
	}
}
