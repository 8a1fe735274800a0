//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"kvtutor/engine/fidelity"
)

// A job is a command of the real binary, on an input of some size.
type job struct {
	name  string
	size  int
	args  string // {n} is the size
	input func(n int) string
}

// each gives n lines of the forms in turn, with {i} counting up.
func each(forms ...string) func(int) string {
	return func(n int) string {
		var lines strings.Builder
		for i := range n {
			lines.WriteString(strings.ReplaceAll(forms[i%len(forms)], "{i}", strconv.Itoa(i/len(forms))) + "\n")
		}
		return lines.String()
	}
}

func sized(lines string) func(int) string {
	return func(n int) string { return strings.ReplaceAll(lines, "{n}", strconv.Itoa(n)) }
}

func between(before string, body func(int) string, after string) func(int) string {
	return func(n int) string { return before + "\n" + body(n) + after + "\n" }
}

func mixed(n int) string {
	return each("SET page:{i} text EX 600", "GET page:{i}", "HSET user:{i} name n{i}", "ZADD board {i} m{i}", "LPUSH feed p{i}", "XADD log * n {i}")(n)
}

func jobs() []job {
	return []job{
		{"exec", 30_000, "exec", mixed},
		{"exec-json", 30_000, "exec --json", mixed},
		{"exec-multi", 30_000, "exec", between("MULTI", mixed, "EXEC")},
		{"exec-pipeline", 9_000, "exec", between(":pipeline", mixed, ":end")},
		{"exec-long-line", 10_000, "exec", func(n int) string { return "SADD s " + strings.ReplaceAll(each("m{i}")(n), "\n", " ") }},
		{"exec-long-reply", 100_000, "exec", sized(":fill zset z {n}\nZRANGE z 0 -1 WITHSCORES")},
		{"exec-scan", 100_000, "exec", sized(":fill keys {n}\n:scan COUNT 100 EACH UNLINK")},
		{"exec-script", 50_000, "exec", sized(`EVAL "for i = 1, {n} do redis.call('HSET', 'h', i, i) end" 0`)},
		{"check", 900, "check strings/counter", between("", mixed, "INCRBY counter 52")},
		{"plain", 300, "learn strings/counter --plain", mixed},
		{"review", 100_000, "review", each("SET page:{i} text EX 600", "GET page:{i}")},
		{"lab-scan", 100_000, "lab scan --keys {n} --json", sized("")},
		{"lab-pareto", 300_000, "lab pareto --requests {n} --json", sized("")},
		{"lab-bigkeys", 1_110_000, "lab bigkeys --keys {n} --json", sized("")},
	}
}

// timed runs a program to its end, and returns its seconds and its most resident megabytes.
func timed(b *testing.B, input, program string, args ...string) (seconds, megabytes float64) {
	dir := b.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "input"), []byte(input), 0o644); err != nil {
		b.Fatal(err)
	}
	// A child starts with its parent's peak, so that is brought down first.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Fatal(err)
	}
	cmd := exec.Command("sh", append([]string{"-c", `exec "$0" "$@" <input >output 2>errors`, program}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "KVTUTOR_DATA_DIR="+dir)
	started := time.Now()
	if err := cmd.Run(); err != nil {
		complaint, _ := os.ReadFile(filepath.Join(dir, "errors"))
		b.Fatalf("%s %v: %v\n%.500s", program, args, err, complaint)
	}
	return time.Since(started).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// BenchmarkScale gives each job an input and then ten times as much. Its times are the best of its rounds.
func BenchmarkScale(b *testing.B) {
	binary := build(b)
	for _, j := range jobs() {
		b.Run(fmt.Sprint(j.name, "/", j.size*10), func(b *testing.B) {
			seconds, megabytes := [2]float64{1e9, 1e9}, [2]float64{}
			for b.Loop() {
				for i, n := range []int{j.size, j.size * 10} {
					took, held := timed(b, j.input(n), binary, strings.Fields(sized(j.args)(n))...)
					seconds[i], megabytes[i] = min(seconds[i], took), max(megabytes[i], held)
				}
			}
			reportFigures(b, map[string]float64{
				"s": seconds[1], "MB": megabytes[1], "x-time": seconds[1] / seconds[0], "x-memory": megabytes[1] / megabytes[0],
			})
		})
	}
}

// BenchmarkBesideRedisCLI does the same work with redis-cli on a real server.
func BenchmarkBesideRedisCLI(b *testing.B) {
	binary, redis := build(b), fidelity.RedisFor(b)
	_, port, _ := net.SplitHostPort(redis.Addr())
	cli := func(input string, args ...string) float64 {
		seconds, _ := timed(b, input, fidelity.Tool("redis-cli"), append([]string{"-p", port, "--no-raw"}, args...)...)
		return seconds
	}
	for _, c := range []struct {
		name, lines string
		theirs      func() float64
	}{
		{"lines", mixed(100_000), func() float64 { return cli(mixed(100_000)) }},
		{"bigkeys", ":fill keys 500000\n:bigkeys", func() float64 { return cli("DEBUG POPULATE 500000") + cli("", "--bigkeys") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			ours, theirs := 1e9, 1e9
			for b.Loop() {
				cli("FLUSHALL")
				took, _ := timed(b, c.lines, binary, "exec")
				ours, theirs = min(ours, took), min(theirs, c.theirs())
			}
			reportFigures(b, map[string]float64{"s": ours, "redis-cli-s": theirs, "times-faster": theirs / ours})
		})
	}
}
