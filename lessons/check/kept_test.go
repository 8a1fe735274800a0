package check_test

import (
	"strings"
	"testing"

	"kvtutor/lessons/line"
)

const shop = `
steps:
  - id: s
    clock: run
    setup: [HSET wallet coins 100 owner ana, SET stock 500, SET page old, RPUSH log a a b, ZADD top 1 a, SADD tags a b]
    actors:
      - traffic: {name: pay, per_second: 1, send: HINCRBY wallet coins 1}
      - traffic: {name: sell, per_second: 1, send: DECR stock}
      - traffic: {name: cache, per_second: 1, send: SET page new}
    checks: [{kept: {match: "*"}}]
    right: PING
`

func TestKeptTellsTheLearnersDamageFromTraffic(t *testing.T) {
	grader := graderOf(t, shop, "# A\n## s: Title\nTask.\n")
	for want, scripts := range map[bool][]string{
		true: {
			"PING", "HINCRBY wallet coins 1", "HSET wallet note hi;HDEL wallet note", "EXPIRE page 600", "EXPIRE stock 600", "PERSIST wallet",
			"RPUSH log c", "ZADD top 2 b", "SADD tags c", "HSET wallet owner bo;HSET wallet owner ana", "HGETALL wallet",
		},
		false: {
			"HSET wallet coins 0", "HSET wallet coins 9999", "HDEL wallet owner", "HINCRBY wallet coins -50", "SET wallet x", "DEL wallet",
			"DEL wallet;HSET wallet coins 0", "EXPIRE wallet 1", ":scan MATCH wal* EACH HSET coins 0", "MULTI;HSET wallet coins 0;EXEC",
			`EVAL "redis.call('HSET','wallet','coins',0)" 0`, "SET stock 0", "LPOP log", "LSET log 2 x", "ZADD top 5 a", "SREM tags a",
			"COPY stock page REPLACE", "APPEND stock 0",
		},
	} {
		for _, script := range scripts {
			var lines []line.Line
			for typed := range strings.SplitSeq(":wait 3s;"+script+";:wait 3s", ";") {
				parsed, _ := line.Parse(typed)
				lines = append(lines, parsed)
			}
			r, err := grader.Setup().Try(t.Context(), lines)
			if err != nil {
				t.Fatal(err)
			}
			if r.Look("GET", "page").Str != "new" {
				t.Fatal("no traffic ran")
			}
			if report, err := grader.Grade(t.Context(), r); err != nil || report.Results[0].Passed != want {
				t.Errorf("%s: passed should be %v (%v)", script, want, err)
			}
		}
	}
}
