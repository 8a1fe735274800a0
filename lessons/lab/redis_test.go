package lab

import (
	"context"
	"errors"
	"flag"
	"math"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"kvtutor/engine/fidelity"
	"kvtutor/engine/resp"
)

var paced = flag.Bool("paced", false, "compare hit rates with real Redis, which takes over three minutes")

// pacedRedis is a real server, on which time really has to pass.
type pacedRedis struct {
	*testing.T
	client *redis.Client
	clock  time.Time
}

func (p *pacedRedis) Run(args []string) resp.Value {
	words := make([]any, len(args))
	for i, arg := range args {
		words[i] = arg
	}
	reply, err := p.client.Do(context.Background(), words...).Text()
	if errors.Is(err, redis.Nil) {
		return resp.Null()
	} else if err != nil {
		p.Fatal(args, err)
	}
	return resp.Bulk(reply)
}

func (p *pacedRedis) Advance(d time.Duration) {
	p.clock = p.clock.Add(d)
	time.Sleep(time.Until(p.clock))
}

// hold sets maxmemory to what so many items take here, and leaves the server empty.
func (p *pacedRedis) hold(t trial, items int) {
	ctx, a := p.Context(), newApplication(t, p)
	p.Run([]string{"CONFIG", "SET", "maxmemory-policy", t.policy, "latency-tracking", "no"})
	for i := range items {
		a.store(itemKey(i))
	}
	time.Sleep(3 * time.Second) // until Redis has shrunk the connection's buffers
	used := p.client.InfoMap(ctx, "memory").Item("Memory", "used_memory")
	p.Run([]string{"FLUSHALL"})
	p.Run([]string{"CONFIG", "SET", "maxmemory", used})
}

// Redis's LRU clock ticks in seconds, so the requests go at the lab's own rate.
func TestHitRateIsRealRedis(t *testing.T) {
	if !*paced {
		t.Skip("run with -paced, and " + fidelity.RedisVariable + " set")
	}
	for _, policy := range []string{lru, lfu, "allkeys-random"} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			server := fidelity.RedisFor(t)
			x, _ := Experiment{}.Apply("pareto", "policy", policy)
			r := Bench{Seed: 1}.begin(t.Context(), x)
			run := r.trial(calm)

			genuine := &pacedRedis{T: t, client: redis.NewClient(&redis.Options{Addr: server.Addr(), Protocol: resp.RESP2, PoolSize: 1})}
			defer genuine.client.Close()
			genuine.hold(run, r.try(run).held)
			genuine.clock = time.Now()
			a := newApplication(run, genuine)
			a.serve(r.Seed, func(int) bool { return true })
			held := int(genuine.client.DBSize(t.Context()).Val())

			// Give the lab room for as many items as Redis turned out to hold.
			run.size = run.size * int64(held) / int64(r.try(run).held)
			ours, theirs := r.hitRate(run), a.hitRate(run.traffic, 0, windows)
			t.Logf("the lab: %.1f%% with %d items; Redis: %.1f%% with %d", 100*ours, r.try(run).held, 100*theirs, held)
			if r.err != nil || math.Abs(ours-theirs) > 0.03 {
				t.Error("more than 3 points apart", r.err)
			}
		})
	}
}
