package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"kvtutor/engine"
)

// BenchmarkRun is the engine's share of a pipelined command, for profiling.
func BenchmarkRun(b *testing.B) {
	for _, form := range [][]string{
		{"SET", "#", "xxx"}, {"GET", "#"}, {"INCR", "#n"}, {"LPUSH", "list", "xxx"},
		{"SADD", "set", "#"}, {"HSET", "hash", "#", "xxx"}, {"ZADD", "zset", "0", "#"},
	} {
		b.Run(form[0], func(b *testing.B) {
			client, random := engine.New(engine.Options{Start: time.Now(), Wall: true}).Connect(), rand.New(rand.NewPCG(1, 1))
			lines := make([][]string, 1<<10)
			for i := range lines {
				name := fmt.Sprintf("key:%012d", random.IntN(len(lines)))
				client.Run([]string{"SET", name, "xxx"})
				for _, word := range form {
					lines[i] = append(lines[i], strings.Replace(word, "#", name, 1))
				}
			}
			for i := 0; b.Loop(); i++ {
				client.Run(lines[i%len(lines)])
			}
		})
	}
}
