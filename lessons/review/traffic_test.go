package review_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"kvtutor/engine"
	"kvtutor/engine/fidelity"
	"kvtutor/engine/server"
	"kvtutor/lessons/review"
)

var record = flag.Bool("record", false, "capture the logs in testdata again, from the Redis in $"+fidelity.RedisVariable)

// shop is an application with two processes and a second database. Every reply is checked by its hook.
type shop struct {
	context.Context
	web, worker, sessions *redis.Client
}

type failOnError struct{ t *testing.T }

func (failOnError) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h failOnError) check(cmds ...redis.Cmder) {
	for _, cmd := range cmds {
		if err := cmd.Err(); err != nil && !errors.Is(err, redis.Nil) && cmd.Name() != "client" && !strings.HasPrefix(err.Error(), "NOSCRIPT") {
			h.t.Error(cmd)
		}
	}
}

func (h failOnError) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		cmd.SetErr(next(ctx, cmd))
		h.check(cmd)
		return cmd.Err()
	}
}

func (h failOnError) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		defer h.check(cmds...)
		return next(ctx, cmds)
	}
}

func openShop(t *testing.T, address string) shop {
	connect := func(db int) *redis.Client {
		client := redis.NewClient(&redis.Options{Addr: address, DB: db})
		client.AddHook(failOnError{t})
		t.Cleanup(func() { client.Close() })
		return client
	}
	return shop{t.Context(), connect(0), connect(0), connect(1)}
}

func numbers(n int) (members []any) {
	for i := range n {
		members = append(members, i)
	}
	return members
}

func (s shop) behave() {
	limiter := redis.NewScript(`local n = tonumber(redis.call("GET", KEYS[1]) or 0)
redis.call("SET", KEYS[1], n + 1) return redis.call("EXPIRE", KEYS[1], 60)`)
	for i := range 6 {
		key := func(prefix string) string { return fmt.Sprint(prefix, i%3) }
		if s.web.Get(s, key("page:")).Err() != nil {
			s.web.Set(s, key("page:"), "<p class=\"a\">日本\n", time.Hour)
		}
		if s.web.Get(s, key("total:")).Err() != nil {
			s.web.Set(s, key("total:"), 42, 0)
			s.web.Expire(s, key("total:"), time.Minute)
		}
		if len(s.web.HGetAll(s, key("user:")).Val()) == 0 {
			_, _ = s.web.Pipelined(s, func(p redis.Pipeliner) error {
				p.HSet(s, key("user:"), "name", "Ana", "email", "ana@example.com")
				return p.Expire(s, key("user:"), 30*24*time.Hour).Err()
			})
		}
		s.sessions.Set(s, key("page:"), i, 0)
		s.sessions.Expire(s, key("page:"), time.Hour)
		s.sessions.Set(s, key("page:"), "cart", redis.KeepTTL)
		_, _ = s.web.TxPipelined(s, func(p redis.Pipeliner) error {
			p.LPush(s, key("feed:"), i)
			p.LTrim(s, key("feed:"), 0, 49)
			return p.Expire(s, key("feed:"), 24*time.Hour).Err()
		})
		s.worker.LRange(s, key("feed:"), 0, -1)
		s.worker.SetNX(s, "stock:1", 100, time.Hour)
		_ = s.web.Watch(s, func(tx *redis.Tx) error {
			left, _ := tx.Get(s, "stock:1").Int()
			_, err := tx.TxPipelined(s, func(p redis.Pipeliner) error { return p.Set(s, "stock:1", left-1, redis.KeepTTL).Err() })
			return err
		}, "stock:1")
		s.worker.SetNX(s, "lock:report", i, time.Minute)
		s.worker.Set(s, "report", s.worker.Get(s, "report").Val()+"x", time.Hour)
		s.worker.Del(s, "lock:report")
		limiter.Run(s, s.web, []string{key("rate:")})
		s.web.Incr(s, "visits")
		s.web.ZIncrBy(s, "board", 1, key("player"))
		s.web.ZRangeArgs(s, redis.ZRangeArgs{Key: "board", Start: "-inf", Stop: "+inf", ByScore: true, Count: 10})
		s.web.LPush(s, "jobs", i)
		s.web.LPush(s, "jobs", i)
		s.worker.BRPop(s, time.Second, "jobs")
	}
	s.worker.SAdd(s, "import", numbers(1200)...)
	s.worker.Unlink(s, "import")
	s.sweep("page:*", 1000)
}

func (s shop) sweep(match string, count int64) {
	for key := range s.worker.Scan(s, 0, match, count).Iterator().Vals(s) {
		s.worker.TTL(s, key)
	}
}

func (s shop) misbehave() {
	s.web.Set(s, "stock", 100, time.Hour)
	for i, name := range []string{"ana", "bo", "cy"} {
		s.web.Keys(s, fmt.Sprintf("cart:%d:*", i))
		s.web.Set(s, "draft:"+name, "text", 0)
		s.web.Set(s, fmt.Sprint("profile:", i), "{}", 365*24*time.Hour)
		s.sessions.Set(s, fmt.Sprint("login:", i), "cart=1", time.Hour)
		s.sessions.Set(s, fmt.Sprint("login:", i), "cart=2", 0)
		left, _ := s.web.Get(s, "stock").Int()
		s.web.Set(s, "stock", left-1, redis.KeepTTL)
	}
	s.worker.SAdd(s, "fans:7", numbers(1200)...)
	s.web.SMembers(s, "fans:7")
	s.worker.Del(s, "fans:7")
	pages := []any{"MSETEX", 400}
	for i := range 400 {
		pages = append(pages, fmt.Sprint("p:", i), "")
	}
	s.web.Do(s, append(pages, "EX", 600)...)
	s.sweep("preview:*", 0)
}

var scenarios = []struct {
	name              string
	run               func(shop)
	inLog, withEngine []string
}{
	{name: "well-behaved", run: shop.behave},
	{name: "faulty", run: shop.misbehave,
		inLog: []string{
			"keys-command cart:*:* 3", "no-ttl draft:* 3", "long-ttl profile:* 3", "ttl-dropped login:* 3", "read-modify-write? stock 3",
			"unbounded-read? fans:* 1", "big-delete? fans:* 1", "scan-loop? preview:*",
		},
		withEngine: []string{
			"keys-command cart:*:* 3", "no-ttl draft:* 3", "long-ttl profile:* 3", "ttl-dropped login:* 3", "read-modify-write? stock 3",
			"unbounded-read fans:* 1", "big-delete fans:* 1", "scan-loop? preview:*",
		}},
}

// brief leaves out the count of SCAN calls, which follows a server's hashing.
func brief(findings []review.Finding) (lines []string) {
	for _, f := range findings {
		s := string(f.Rule)
		if f.Possible {
			s += "?"
		}
		if s += " " + f.Pattern; f.Rule != review.ScanLoop {
			s += fmt.Sprint(" ", f.Count)
		}
		lines = append(lines, s)
	}
	return lines
}

func TestLogsOfRealRedis(t *testing.T) {
	for _, scenario := range scenarios {
		t.Run(scenario.name, func(t *testing.T) {
			path := filepath.Join("testdata", scenario.name+".monitor")
			if *record {
				capture(t, path, scenario.run)
			}
			log, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			report := read(t, string(log))
			if got := brief(report.Findings); !slices.Equal(got, scenario.inLog) || report.Skipped > 0 || report.Commands < 50 {
				t.Errorf("found %q in %d commands, and skipped %d", got, report.Commands, report.Skipped)
			}
		})
	}
}

func capture(t *testing.T, path string, run func(shop)) {
	real := fidelity.RedisFor(t)
	host, port, _ := net.SplitHostPort(real.Addr())
	monitor := exec.CommandContext(t.Context(), fidelity.Tool("redis-cli"), "-h", host, "-p", port, "MONITOR")
	out, err := monitor.StdoutPipe()
	if err = errors.Join(err, monitor.Start()); err != nil {
		t.Fatal(err)
	}
	lines, log := bufio.NewScanner(out), ""
	for lines.Scan() && !strings.HasSuffix(lines.Text(), `"echo" "done"`) {
		if log += lines.Text() + "\n"; log == "OK\n" {
			s := openShop(t, real.Addr())
			run(s)
			s.web.Echo(s, "done")
		}
	}
	if err := os.WriteFile(path, []byte(log), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheSameTrafficOnTheEngine(t *testing.T) {
	for _, scenario := range scenarios {
		t.Run(scenario.name, func(t *testing.T) {
			e, reviewer, lock, number := engine.New(engine.Options{}), review.New(), new(sync.Mutex), 0
			s := server.New(e, server.Options{Lock: lock, OwnerKeepsTime: true, Observe: func(r engine.Result) {
				number++
				for _, event := range review.Events(e, &r, number) {
					reviewer.See(&event)
				}
			}})
			listener, err := s.Listen("127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			go s.Serve(t.Context(), listener)
			scenario.run(openShop(t, listener.Addr().String()))
			lock.Lock()
			defer lock.Unlock()
			if got := brief(reviewer.Findings()); !slices.Equal(got, scenario.withEngine) {
				t.Errorf("found %q", got)
			}
		})
	}
}
