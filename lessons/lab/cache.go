package lab

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/lessons/skew"
)

// The modelled world around the cache.
const (
	roundTrip = 100 * time.Microsecond
	queryTime = 5 * time.Millisecond
	// slowQuery is how long the hot item takes to rebuild, in a stampede.
	slowQuery = 2 * time.Second
	itemBytes = 100
	// A sweep reads so many old items for each request that a user makes meanwhile.
	sweepPace = 3
)

// A run is timed in windows. An event starts half way, and a sweep lasts a tenth of the run.
const (
	windows    = 100
	eventStart = 50
	sweepEnd   = 60
)

// traffic is a sequence of requests.
type traffic struct {
	items, requests int
	skew            int // the top fifth's share, in percent
}

// rate is the requests in a second. It grows with the items, so that a cache of any size turns over as fast.
func (t traffic) rate() int { return max(t.items/10, 10) }

// at is the time of a request, or of the end.
func (t traffic) at(request int) time.Duration {
	return time.Duration(request) * time.Second / time.Duration(t.rate())
}

// window is the first request of a window, or the end.
func (t traffic) window(w int) int { return int(int64(t.requests) * int64(w) / windows) }

// draws gives the items asked for, the same each time.
func (t traffic) draws(seed uint64) func() int {
	table, random := skew.New(t.items, t.skew), rand.NewPCG(seed, 0)
	return func() int { return table.Draw(random) }
}

type event uint8

const (
	calm event = iota
	sweep
	stampede
	lockedStampede // the first client to miss takes a lock, and the others wait for it
)

// trial is one run of traffic against one cache.
type trial struct {
	traffic
	size   int64 // maxmemory, in ten-thousandths of what all the items need
	policy string
	ttl    int // seconds, or 0
	event  event
}

// outcome is how a trial went. A sweep's own reads are not counted as requests.
type outcome struct {
	hits      [windows]int
	slow      [windows]int // the most slow queries running at once
	top       int          // requests for the top fifth
	queries   int
	refused   int
	waited    time.Duration // by all the requests
	evictions int64
	held      int // items in the cache at the end
}

func (o outcome) hitRate(t traffic, from, to int) float64 {
	hits := 0
	for _, n := range o.hits[from:to] {
		hits += n
	}
	return float64(hits) / float64(max(t.window(to)-t.window(from), 1))
}

// server is the Redis that the application talks to.
type server interface {
	Run(args []string) resp.Value
	Advance(time.Duration)
}

type embedded struct{ *engine.Client }

func (e embedded) Advance(d time.Duration) { e.Engine().Advance(d) }

// application uses Redis as a cache beside a database: it asks Redis, and after a miss the database.
type application struct {
	trial
	outcome
	redis    server
	get, set []string
	due      []int // the requests at which slow queries end
}

func newApplication(t trial, redis server) *application {
	a := &application{trial: t, redis: redis, get: []string{"GET", ""}, set: []string{"SET", "", strings.Repeat("x", itemBytes)}}
	if t.ttl > 0 {
		a.set = append(a.set, "EX", strconv.Itoa(t.ttl))
	}
	return a
}

// itemKey has a fixed width, so that every item takes the same memory.
func itemKey(item int) string {
	key := []byte("item:000000000")
	for at := len(key) - 1; item > 0; at, item = at-1, item/10 {
		key[at] += byte(item % 10)
	}
	return string(key)
}

func (a *application) cached(key string) bool {
	a.get[1] = key
	return a.redis.Run(a.get).Kind == resp.KindBulk
}

func (a *application) store(key string) {
	if a.set[1] = key; a.redis.Run(a.set).IsError() {
		a.refused++
	}
}

// serve sends all the traffic, unless goOn says to stop.
func (a *application) serve(seed uint64, goOn func(done int) bool) {
	const clockSteps = 10 // in a second
	draw, top, stride := a.draws(seed), skew.TopFifth(a.items), a.rate()/clockSteps
	swept, clock := a.items, 0
	if a.event >= stampede {
		a.redis.Run([]string{"SET", itemKey(0), a.set[2], "PX", strconv.FormatInt(max(a.at(a.window(eventStart)).Milliseconds(), 1), 10)})
	}
	for w := range windows {
		for i, end := a.window(w), a.window(w+1); i < end; i++ {
			if i%progressEvery == 0 && !goOn(i) {
				return
			}
			if i-clock >= stride {
				a.redis.Advance(a.at(i) - a.at(clock))
				clock = i
			}
			item := draw()
			if item < top {
				a.top++
			}
			a.request(w, i, item)
			for n := 0; a.event == sweep && w >= eventStart && w < sweepEnd && n < sweepPace; n, swept = n+1, swept+1 {
				if key := itemKey(swept); !a.cached(key) {
					a.store(key)
				}
			}
		}
	}
}

func (a *application) request(w, i, item int) {
	for ; len(a.due) > 0 && a.due[0] <= i; a.due = a.due[1:] {
		a.store(itemKey(0))
		if a.event == lockedStampede {
			a.redis.Run([]string{"DEL", hotLock})
		}
	}
	a.waited += roundTrip
	switch key := itemKey(item); {
	case a.cached(key):
		a.hits[w]++
	case item == 0 && a.event >= stampede:
		a.rebuild(i)
	default:
		a.queries++
		a.waited += queryTime + roundTrip
		a.store(key)
	}
	a.slow[w] = max(a.slow[w], len(a.due))
}

const hotLock = "lock:item:0"

// rebuild starts the slow query for the hot item, unless another client holds the lock.
func (a *application) rebuild(i int) {
	if a.event == lockedStampede && a.redis.Run([]string{"SET", hotLock, "1", "NX", "EX", "5"}).IsNull() {
		return
	}
	a.due = append(a.due, i+a.rate()*int(slowQuery/time.Second))
}

// need measures the most memory that an engine takes while it stores every item.
func (r *run) need(t trial) int64 {
	type everything struct {
		items   int
		expires bool
	}
	return remembered(r, everything{t.items, t.ttl > 0}, func() (most int64) {
		c := r.connect()
		a := newApplication(t, embedded{c})
		for i := 0; i < t.items && (i%progressEvery != 0 || r.goOn(say("storing"), i, t.items)); i++ {
			a.store(itemKey(i))
			most = max(most, c.Engine().Memory()-core.BaseMemory)
		}
		return most
	})
}

// try runs a trial on an engine that starts empty.
func (r *run) try(t trial) outcome {
	return remembered(r, t, func() outcome {
		const whole = 10000
		c, what := r.connect(), say("sending", "policy", t.policy, "size", Quantity{float64(t.size) / whole, Share}.Say())
		r.do(c, "CONFIG", "SET", "maxmemory", strconv.FormatInt(core.BaseMemory+r.need(t)*t.size/whole, 10), "maxmemory-policy", t.policy)
		a := newApplication(t, embedded{c})
		a.serve(r.Seed, func(done int) bool { return r.goOn(what, done, t.requests) })
		a.evictions, a.held = c.Engine().Stats.Evicted, c.Engine().DB(0).Len()
		return a.outcome
	})
}

// best is the hit rate of a cache that knows how popular each item is, and holds
// the most popular that it has met. Without seeing the future, no policy can expect more.
func (r *run) best(t traffic, room int) float64 {
	type ideal struct {
		traffic
		room int
	}
	return remembered(r, ideal{t, room}, func() float64 {
		draw, held := t.draws(r.Seed), make([]bool, t.items)
		hits, last := 0, -1 // the least popular item held
		for i := 0; i < t.requests && (i%progressEvery != 0 || r.goOn(say("comparing"), i, t.requests)); i++ {
			switch item := draw(); {
			case held[item]:
				hits++
			case room > 0:
				held[item], room, last = true, room-1, max(last, item)
			case item < last:
				for held[item], held[last] = true, false; !held[last]; {
					last--
				}
			}
		}
		return float64(hits) / float64(t.requests)
	})
}

// popularity is the share of the requests that the most popular items got, for each share of the items.
func (r *run) popularity(t traffic) []Point {
	return remembered(r, t, func() []Point {
		var asked [windows]int
		draw := t.draws(r.Seed)
		for i := 0; i < t.requests && (i%progressEvery != 0 || r.goOn(say("comparing"), i, t.requests)); i++ {
			asked[draw()*windows/t.items]++
		}
		points, sum := []Point{{}}, 0
		for i, n := range asked {
			sum += n
			points = append(points, Point{float64(i+1) / windows, float64(sum) / float64(t.requests)})
		}
		return points
	})
}
