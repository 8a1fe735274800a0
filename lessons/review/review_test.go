package review_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/review"
)

var start = time.Unix(1_800_000_000, 0)

func read(t testing.TB, file string) review.Report {
	t.Helper()
	report, err := review.Read(strings.NewReader(file), start)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// times repeats lines, with # counting from 1.
func times(n int, lines string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(lines, "#", fmt.Sprint(i+1)) + ";")
	}
	return b.String()
}

func list(commands string) string { return strings.ReplaceAll(commands, ";", "\n") }

// monitor writes commands as a log, 100 ms apart. A first word such as @b names another client.
func monitor(commands string) string {
	log := "OK\n"
	for i, command := range strings.Split(strings.TrimSuffix(commands, ";"), ";") {
		words, client := strings.Fields(command), "10.0.0.1:5000"
		if words[0][0] == '@' {
			client, words = words[0][1:], words[1:]
		}
		log += fmt.Sprintf("%d.%d00000 [0 %s]", start.Unix()+int64(i/10), i%10, client)
		for _, word := range words {
			log += " " + resp.Repr(word)
		}
		log += "\n"
	}
	return log
}

func TestRules(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"a long loop", list("SCAN 0;" + times(99, "SCAN #")), "scan-loop *"},
		{"a short loop", list("SCAN 0;" + times(18, "SCAN #")), ""},
		{"a loop over a pool", monitor("SCAN 0;" + times(20, "@10.0.0.1:# SCAN #")), "scan-loop? *"},
		{"a batch job", list("SCAN 0 COUNT 1000;" + times(200, "SCAN # COUNT 1000")), ""},
		{"a scan for one key", list("SCAN 0 MATCH me COUNT 500;SCAN 8 MATCH me COUNT 500"), "scan-loop me"},
		{"a scan for each request", list(times(5, "SCAN 0 MATCH cart:#:* COUNT 500")), "scan-loop? cart:*:*"},
		{"a scan each minute", list(times(9, "SCAN 0 MATCH cart:* COUNT 500;:wait 1m")), ""},

		{"open ranges", list("LRANGE a 0 -1;ZRANGEBYSCORE b 0 9;ZRANGE c 0 9 BYSCORE LIMIT 0 -1;XRANGE d - +"),
			"unbounded-read? a 1,unbounded-read? b 1,unbounded-read? c 1,unbounded-read? d 1"},
		{"pages", list("LRANGE a -10 -1;ZREVRANGE b 0 9;ZRANGE c 0 9 BYSCORE LIMIT 0 5;XRANGE d - + COUNT 5"), ""},
		{"a capped list", list("LRANGE feed:1 0 -1;LTRIM feed:2 0 99"), ""},
		{"a row", list("HGETALL user:1;" + times(2000, "HSET user:2 visits #") + "DEL user:2"), ""},
		{"a hash of ids", list(times(60, "HSET online # 1") + "EXPIRE online 60;HGETALL online"), "unbounded-read? online 1"},

		{"no deadline", list("SET a:1 x;SET a:1 y;SET a:2 x;HSET b:1 f v"), "no-ttl a:* 2,no-ttl? b:* 1"},
		{"a value that looks like an option", list("SET a EX"), "no-ttl a 1"},
		{"deleted or meant to stay", list("SET a x;DEL a;SET b x;PERSIST b;LPUSHX c:1 x"), ""},
		{"built aside", list("SADD tmp:1 x;RENAME tmp:1 live;EXPIRE live 60"), ""},
		{"an EXPIRE that needs a TTL", list("SET a x;EXPIRE a 60 XX"), "no-ttl a 1"},
		{"an EXPIRE in another database", list("SET a x;SELECT 1;EXPIRE a 60"), "no-ttl a 1"},
		{"a discarded transaction", list("MULTI;SET a x;KEYS *;DISCARD"), ""},
		{"a log that starts mid-window", monitor("INCR rate:1;INCR rate:2;EXPIRE rate:2 60"), ""},
		{"a log that ends before EXPIRE", monitor("SET a:1 x;EXPIRE a:1 60;SET a:2 x"), ""},
		{"a log that goes on without it", monitor("SET a:1 x;EXPIRE a:1 60;SET a:2 x;" + times(11, "PING")), "no-ttl a:* 1"},
		{"more keys than are remembered", list(times(140_000, "SET a:# x") + times(140_000, "EXPIRE a:# 60")), ""},

		{"a month", list("SET a x EX 2678400;SET b x PX 2678401"), ""},
		{"longer", list("SETEX a 2678401 x;EXPIREAT b 1900000000"), "long-ttl a 1,long-ttl b 1"},

		{"dropped", list("SET a x EX 60;MSET a y"), "ttl-dropped a 1"},
		{"dropped if it was there", list("EXPIRE a 60;SET a y"), "ttl-dropped? a 1"},
		{"kept or renewed", list("SET a x EX 60;SET a y KEEPTTL;SET a z NX;SET a w;EXPIRE a 9"), ""},
		{"expired first", list("SET a x EX 60;:wait 61s;SET a y"), "no-ttl a 1"},
		{"flushed first", list("SET a x EX 60;FLUSHDB;SET a y"), "no-ttl a 1"},

		{"a counter", monitor("GET n;SET n 5"), "no-ttl n 1,read-modify-write? n 1"},
		{"MULTI alone", monitor("SETEX n 60 1;GET n;MULTI;SETEX n 60 2;EXEC"), "read-modify-write? n 1"},
		{"two clients", monitor("SETEX n 60 1;GET n;@b SETEX n 60 2"), ""},
		{"a stampede", monitor("GET p;@b GET p;SETEX p 60 x;@b SETEX p 60 y"), ""},
		{"a refill after eviction", monitor("SETEX p 60 x;GET p;SETEX p 60 x"), ""},
		{"a refill after expiry", monitor("PSETEX p 50 x;GET p;PSETEX p 50 y"), ""},
		{"compare and set", monitor("SETEX n 60 1;GET n;SET n 2 IFEQ 1 KEEPTTL"), ""},

		{"a big delete", list(times(1000, "RPUSH log #") + "DEL log"), "big-delete? log 1"},
		{"a drained queue", list(times(2000, "RPUSH jobs #;LPOP jobs") + "DEL jobs"), ""},
		{"few members, added often", list(times(2000, "SADD s a b") + "DEL s"), ""},

		{"ids", list("SET a:550e8400-e29b:x 1;SET a:deadbeef-1:x 1;SET s_8f 1;SET s_91 1;SET v2:ana@x.com 1"), "no-ttl a:*:x 2,no-ttl s_* 2,no-ttl v2:* 1"},
		{"names", list("SET u:ana:cart 1;SET u:bo:cart 1;SET app:a:1 1;SET app:b:1 1"), "no-ttl u:*:cart 2,no-ttl app:a:* 1,no-ttl app:b:* 1"},
		{"an escape sequence", list(`SET "\x1b[J:\a" 1`), "no-ttl *:* 1"},
	} {
		report := read(t, c.file)
		if got := strings.Join(brief(report.Findings), ","); got != c.want || report.Skipped > 0 {
			t.Errorf("%s: found %q, want %q; skipped %v", c.name, got, c.want, report.Reasons)
		}
		for _, f := range report.Findings {
			if said := text.New(text.English).Say(f.Message()); strings.Contains(said, "review.") || strings.Contains(said, "<no value>") {
				t.Errorf("%s: %s", c.name, said)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const logged = `1799103383.167748 [0 127.0.0.1:39860] "KEYS" "cart:*"`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("OK\r\n" + logged + "\r\n")
	for _, file := range []string{
		utf16,
		"+OK\r\n+" + logged + "\r\n",
		"127.0.0.1:6379> MONITOR\nOK\n  " + logged + "  \n^C",
		"redis-1  | " + logged,
		`"OK"` + "\n" + resp.Repr(logged),
		strings.Replace(logged, "127.0.0.1", "[::1]", 1),
		strings.Replace(logged, "127.0.0.1:39860", "unix:/run/my redis.sock", 1),
		logged + "\n" + `1799103383.167749 [0 127.0.0.1:39860] "MYMODULE.GET" "a"`,
		"# a session\n127.0.0.1:6379> keys cart:*\n1) \"cart:1\"\n> GET a\n\"x\"\n> GET b\n(nil)\n",
		"$ redis-cli keys 'cart:*'",
	} {
		report := read(t, file)
		if got := brief(report.Findings); !slices.Equal(got, []string{"keys-command cart:* 1"}) || report.Skipped > 0 {
			t.Errorf("%q: found %q, skipped %v", file, got, report.Reasons)
		}
	}
	if report := read(t, logged+"\n"+logged[:len(logged)-3]); report.Skipped != 1 || report.Findings[0].Count != 1 {
		t.Errorf("a log that is cut short gave %+v", report)
	}
}

func TestAnyCommandGivesASafeReport(t *testing.T) {
	word := rapid.SampledFrom([]string{"a", "b:1", "", ":", "0", "1", "2", "-1", "99999999999999999", "EX", "NX", "LIMIT", "MATCH", "COUNT", "\x9b2J"})
	commands := slices.DeleteFunc(slices.Clone(table.All()), func(c *table.Command) bool { return c.Parent != nil })
	rapid.Check(t, func(t *rapid.T) {
		reviewer := review.New()
		for i := range 300 {
			c := rapid.SampledFrom(commands).Draw(t, "command")
			least := max(c.Arity, -c.Arity) - 1
			if args := append([]string{c.Name}, rapid.SliceOfN(word, least, least+2).Draw(t, "words")...); c.Accepts(len(args)) {
				reviewer.See(&review.Event{Line: i + 1, At: start.UnixMilli(), Command: c, Args: args})
			}
		}
		for _, f := range reviewer.Findings() {
			if f.Count < 1 || f.Line < 1 || strings.IndexByte(f.Pattern, 0x9b) >= 0 {
				t.Fatalf("%+v", f)
			}
		}
	})
}

// word spells a number in letters, which do not look like an id.
func word(n int) string {
	return strings.Map(func(r rune) rune { return r - '0' + 'g' }, fmt.Sprint(n))
}

func TestMemoryIsBounded(t *testing.T) {
	reviewer, set := review.New(), table.Lookup("set")
	heapAfter := func(from, to int) uint64 {
		for i := from; i < to; i++ {
			name := word(i%50) + ":" + word(i/50%50) + ":" + word(i)
			reviewer.See(&review.Event{Line: i + 1, Client: name, Command: set, Args: []string{"set", name, "x"}})
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	const full = 1 << 17
	if early, late := heapAfter(0, full), heapAfter(full, 3*full); late > early*5/4 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	keys := 0
	for _, f := range reviewer.Findings() {
		keys += f.Count
	}
	if keys != 3*full {
		t.Errorf("the findings count %d keys", keys)
	}
}

// BenchmarkRead fails if ten times the lines take more than twelve times as long.
func BenchmarkRead(b *testing.B) {
	traffic := []string{
		`"get" "page:%d"`, `"set" "page:%d" "<p class=\"item\">a cached page of ordinary length</p>" "ex" "600"`, `"hgetall" "user:%d"`,
		`"hset" "user:%d" "name" "Ana" "visits" "12"`, `"expire" "user:%d" "3600"`, `"set" "draft:%d" "text"`, `"zincrby" "board" "1" "player%d"`,
		`"lrange" "feed:%d" "0" "-1"`,
	}
	for _, form := range []string{"monitor", "list"} {
		b.Run(form, func(b *testing.B) {
			var million bytes.Buffer
			for i := range 1_000_000 {
				if form == "monitor" {
					fmt.Fprintf(&million, "%d.%06d [0 10.0.0.7:%d] ", start.Unix()+int64(i/10_000), i%10_000*100, 40000+i/8%50)
				}
				fmt.Fprintf(&million, traffic[i%8]+"\n", i/8)
			}
			took := func(millions int) float64 {
				began := time.Now()
				if report, err := review.Read(repeated(million.Bytes(), millions), start); err != nil || report.Commands != millions*1_000_000 {
					b.Fatal(report.Commands, err)
				}
				return time.Since(began).Seconds()
			}
			for b.Loop() {
				before, ten, after := took(1), took(10), took(1)
				one := (before + after) / 2
				b.ReportMetric(one, "s/million")
				if b.ReportMetric(ten/one, "x-for-10x"); ten > 12*one {
					b.Errorf("ten times the lines took %.1f times as long", ten/one)
				}
			}
		})
	}
}

func repeated(file []byte, n int) io.Reader {
	var parts []io.Reader
	for range n {
		parts = append(parts, bytes.NewReader(file))
	}
	return io.MultiReader(parts...)
}
