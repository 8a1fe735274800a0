package server_test

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"

	"kvtutor/engine"
	"kvtutor/engine/fidelity"
	"kvtutor/engine/server"
)

// serve builds and starts the real program, and returns its address.
func serve(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "kvtutor")
	if out, err := exec.Command("go", "build", "-o", program, "kvtutor/cmd/kvtutor").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	process := exec.CommandContext(b.Context(), program, "serve", "--listen", "127.0.0.1:0")
	out, err := process.StdoutPipe()
	if err != nil || process.Start() != nil {
		b.Fatal("kvtutor serve did not start")
	}
	b.Cleanup(func() { _ = process.Wait() }) // it is killed, which is an error
	greeting, _ := bufio.NewReader(out).ReadString('\n')
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(greeting)
}

func median[T cmp.Ordered](figures []T) T {
	slices.Sort(figures)
	return figures[len(figures)/2]
}

// throughput is the requests a second that redis-benchmark reaches.
func throughput(b *testing.B, addr, command string, requests int) float64 {
	host, port, _ := net.SplitHostPort(addr)
	out, err := exec.Command(fidelity.Tool("redis-benchmark"), "-h", host, "-p", port, "-r", "100000", "-c", "10", "-P", "32", "-t", command, "-n", strconv.Itoa(requests), "--csv").Output()
	if err != nil {
		b.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(out))).ReadAll()
	if err != nil {
		b.Fatal(err)
	}
	perSecond, err := strconv.ParseFloat(rows[len(rows)-1][1], 64)
	if err != nil {
		b.Fatal(err)
	}
	return perSecond
}

// The servers take turns, so that a change in the machine's speed falls on all alike.
func BenchmarkThroughputBesideRedis(b *testing.B) {
	redis, mini := fidelity.RedisFor(b), miniredis.RunT(b)
	addr := serve(b)
	commands, product := []string{"SET", "GET", "INCR", "LPUSH", "SADD", "HSET", "ZADD"}, 1.0
	for _, command := range commands {
		var ours, theirs []float64
		for range 5 {
			theirs = append(theirs, throughput(b, redis.Addr(), command, 500_000))
			ours = append(ours, throughput(b, addr, command, 500_000))
		}
		ratio := median(ours) / median(theirs)
		product *= ratio
		b.Logf("%-5s %9.0f/s, Redis %9.0f/s, miniredis %7.0f/s", command, median(ours), median(theirs), throughput(b, mini.Addr(), command, 20_000))
		b.ReportMetric(ratio, command+"/redis")
	}
	b.ReportMetric(math.Pow(product, 1/float64(len(commands))), "geomean/redis")
}

func BenchmarkFillBesideRedis(b *testing.B) {
	const keys = 1_000_000
	redis := fidelity.RedisFor(b)
	timed := func(work func() error) time.Duration {
		started := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		return time.Since(started)
	}
	ask := func(args ...string) func() error {
		return func() error { _, err := fidelity.Ask(redis, args...); return err }
	}
	var ours, theirs []time.Duration
	for range 5 {
		timed(ask("FLUSHALL"))
		theirs = append(theirs, timed(ask("DEBUG", "POPULATE", strconv.Itoa(keys))))
		ours = append(ours, timed(func() error { return engine.New(engine.Options{}).FillKeys(0, keys, nil) }))
	}
	b.Logf("%v, Redis %v", median(ours), median(theirs))
	b.ReportMetric(float64(median(theirs))/float64(median(ours)), "times-faster")
}

// BenchmarkTraining serves pipelines in this process, so that scripts/profile can watch.
func BenchmarkTraining(b *testing.B) {
	if os.Getenv(fidelity.RedisVariable) == "" {
		b.Skip(fidelity.RedisVariable + " does not name redis-server")
	}
	s := server.New(engine.New(engine.Options{Start: time.Now(), Wall: true}), server.Options{})
	listener, err := s.Listen("127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	go s.Serve(b.Context(), listener)
	for b.Loop() {
		throughput(b, listener.Addr().String(), "set,get,incr,lpush,rpush,lpop,rpop,sadd,hset,spop,zadd,zpopmin,mset", 1_000_000)
	}
}
