//go:build !race

package server

import (
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	ceiling = 128 << 20
	// The kernel's caps. The test's own client shares them, and so do thread stacks.
	memoryCap  = 3 * ceiling
	secondsCap = 60
)

// capped runs a test again in a process of its own, which the kernel ends if it
// passes the caps. It reports whether this is that process.
func capped(t *testing.T) bool {
	const marker = "KVTUTOR_CAPPED_TEST"
	if os.Getenv(marker) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$", "-test.v")
		child.Env = append(os.Environ(), marker+"=1", "GOMAXPROCS=2")
		if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
			t.Errorf("%v\n%.2000s", err, out)
		}
		return false
	}
	debug.SetMemoryLimit(ceiling)
	for resource, limit := range map[int]uint64{syscall.RLIMIT_DATA: memoryCap, syscall.RLIMIT_CPU: secondsCap} {
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
			t.Fatal(err)
		}
	}
	return true
}

func (p peer) asks(args ...string) resp.Value { return p.sends(command(args...)).reply() }

func (p peer) isRefused(reason string, args ...string) {
	p.t.Helper()
	if got := p.asks(args...); !got.IsError() || !strings.Contains(got.Str, reason) {
		p.t.Errorf("%.60q gave %.200s, want an error with %q", args, resp.Format(got), reason)
	}
}

// growsUntilRefused adds batches of elements, made by each, until the ceiling stops them.
func (p peer) growsUntilRefused(start []string, each func(i string) []string) {
	for i := 0; ; {
		args := append([]string(nil), start...)
		for end := i + 2000; i < end; i++ {
			args = append(args, each(strconv.Itoa(i))...)
		}
		if got := p.asks(args...); got.IsError() {
			p.isRefused("ceiling", args...)
			return
		}
	}
}

func TestEachLimitHoldsUnderACapAndTheEngineStillAnswers(t *testing.T) {
	script := func(reason, source string) func(running, peer) {
		return func(_ running, p peer) { p.isRefused(reason, "EVAL", source, "0") }
	}
	for name, abuse := range map[string]func(running, peer){
		"setrange": func(_ running, p peer) { p.isRefused("ceiling", "SETRANGE", "kept", "500000000", "x") },
		"setbit":   func(_ running, p peer) { p.isRefused("ceiling", "SETBIT", "kept", "4000000000", "1") },
		"populate": func(_ running, p peer) { p.isRefused("ceiling", "DEBUG", "POPULATE", "1000000000") },
		"fill": func(r running, _ peer) {
			e := engine.New(engine.Options{Ceiling: ceiling})
			if e.FillKeys(0, 1e9, nil) == nil || e.Fill(0, value.TypeZSet, "z", 1e9, nil) == nil || e.DB(0).Len() > 0 {
				r.t.Error("a billion elements were not refused at once")
			}
		},
		"keys": func(_ running, p peer) {
			p.growsUntilRefused([]string{"MSET"}, func(i string) []string { return []string{i, i} })
		},
		"members": func(_ running, p peer) {
			p.growsUntilRefused([]string{"ZADD", "z"}, func(i string) []string { return []string{i, i} })
		},
		"fields": func(_ running, p peer) {
			p.growsUntilRefused([]string{"HSET", "h"}, func(i string) []string { return []string{i, i} })
		},
		"reply_of_a_list": func(_ running, p peer) {
			p.growsUntilRefused([]string{"RPUSH", "l"}, func(string) []string { return []string{"eight by"} })
			p.isRefused("ceiling", "LRANGE", "l", "0", "-1")
			p.isRefused("ceiling", "SORT_RO", "l", "ALPHA")
			p.isRefused("ceiling", "LPOS", "l", "eight by", "COUNT", "0")
			p.isRefused("ceiling", "LPOP", "l", "1000000000")
		},
		"reply_of_draws": func(_ running, p peer) {
			p.asks("SADD", "s", "a")
			p.isRefused("ceiling", "SRANDMEMBER", "s", "-1000000000")
		},
		"reply_of_copies": func(_ running, p peer) {
			p.asks("SET", "big", strings.Repeat("v", 8<<20))
			p.asks("HSET", "h", "big", strings.Repeat("v", 8<<20))
			p.isRefused("ceiling", append([]string{"HMGET", "h"}, strings.Fields(strings.Repeat("big ", 1000))...)...)
			p.isRefused("ceiling", append([]string{"MGET"}, strings.Fields(strings.Repeat("big ", 1000))...)...)
		},
		"lua_string":         script("ceiling", "local s = 'x' for i = 1, 40 do s = s .. s end return #s"),
		"lua_rep":            script("ceiling", "return string.rep('x', 500000000)"),
		"lua_loop":           script("limit", "while true do end"),
		"lua_loop_in_pcall":  script("limit", "while true do pcall(function() while true do end end) end"),
		"lua_loop_coroutine": script("limit", "while true do coroutine.resume(coroutine.create(function() while true do end end)) end"),
		"lua_pattern":        script("limit", "return string.find(string.rep('a', 300), string.rep('a*', 30) .. 'b')"),
		"glob": func(r running, p peer) {
			p.asks("SET", strings.Repeat("a", 100_000), "v")
			if got := p.asks("KEYS", strings.Repeat("a*", 50)+"b"); got.IsError() || len(got.Items) > 0 {
				r.t.Errorf("got %.200s", resp.Format(got))
			}
			p.isRefused("too much work", "KEYS", "*"+strings.Repeat("a", 50_000)+"b")
		},
		"lying_length": func(r running, _ peer) {
			liar := r.dial().sends("*2000000000\r\n$500000000\r\n")
			_, _ = io.CopyN(liar, zeros{}, 500_000_000) // cut short when it is dropped
			r.drops(ErrBacklog)
		},
		"never_reads": func(r running, p peer) {
			p.asks("SET", "big", strings.Repeat("v", 100_000))
			deaf, requests := r.dial(), []byte(strings.Repeat("GET big\n", 10_000))
			for err := error(nil); err == nil; {
				_, err = deaf.Write(requests)
			}
			r.drops(ErrBacklog)
		},
	} {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); !capped(t) {
				return
			}
			server := start(t, engine.Options{Ceiling: ceiling})
			p := server.dial().sends("SET kept safe\n").gets("+OK\r\n")
			abuse(server, p)
			p.sends("GET kept\n").gets("$4\r\nsafe\r\n")
		})
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
