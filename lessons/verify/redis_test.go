package verify_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kvtutor/content/course"
	"kvtutor/engine/fidelity"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/pack"
)

const (
	// longestWait is the longest that real Redis is left to wait. For more, its TTLs are shortened instead.
	longestWait = 12 * time.Second
	// mostKeys is how many values are compared, beside those that the answer names. All names are.
	mostKeys = 500
)

// TestTheCourseOnRedis sends each step's set-up and model answer, or script, to
// real Redis and to the engine, and compares every reply and then the data.
func TestTheCourseOnRedis(t *testing.T) {
	if os.Getenv(fidelity.RedisVariable) == "" {
		t.Skip(fidelity.RedisVariable + " is not set")
	}
	p, err := pack.Open(course.Files())
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := p.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	var ran, graded int
	var left []string
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			t.Run(step.Place(), func(t *testing.T) {
				plan, err := step.Plan(pack.DefaultSeed)
				if err != nil {
					t.Fatal(err)
				}
				setup, answer, why := stepsOf(t, plan)
				if why != "" {
					left = append(left, step.Place()+": "+why)
					t.Skip(why)
				}
				newPair(t).compare(setup, answer)
				if ran++; step.Kind.Graded() {
					graded++
				}
			})
		}
	}
	t.Logf("Ran %d steps on Redis, %d of them graded. Could not run %d:\n%s", ran, graded, len(left), strings.Join(left, "\n"))
}

// stepsOf writes out what a step sends, loops and all, or says why Redis cannot be asked the same.
func stepsOf(t *testing.T, plan *pack.Plan) (setup, answer []fidelity.Step, why string) {
	switch {
	case plan.Kind == "drill":
		return nil, nil, "simulated clients take part"
	case plan.Lab.Lab != nil:
		return nil, nil, "it is a lab"
	case len(plan.Model()) == 0:
		return nil, nil, "it has no commands"
	}
	r, err := new(attempt.Setups).Of(plan.Seed, nil, false).Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var steps []fidelity.Step
	r.Sending = func(client int, args []string) { steps = append(steps, command(client, args...)) }
	skipsTime := false
	for i, l := range slices.Concat(plan.Setup, plan.Model()) {
		if i == len(plan.Setup) {
			setup, steps = steps, nil
		}
		switch known, _ := colon.Lookup(l.Args[0]); known.Name {
		case "", "repeat", "client", "clock", "pipeline", "end":
		case "fill":
			steps = append(steps, fill(l.Args[1:])...)
		case "wait":
			d, _ := colon.Duration(strings.Join(l.Args[1:], ""))
			skipsTime = skipsTime || d > longestWait
			// A lesson's clock also moves before the next line, which takes it past a deadline that the wait just meets.
			steps = append(steps, fidelity.Step{Client: 1, Wait: d + attempt.Pace})
		default:
			return nil, nil, "it uses :" + known.Name + ", which is not a Redis command"
		}
		if c := table.Find(l.Args...); skipsTime && c != nil && (c.Group == "stream" || c.Name == "object|idletime" || strings.Contains(c.Name, "httl")) {
			return nil, nil, c.Title() + " would show that Redis had not really waited"
		}
		if r.Run(t.Context(), l.Line); r.Engine().Config.MaxMemory > 0 {
			return nil, nil, "what a memory limit refuses or evicts depends on the server's own overhead"
		}
	}
	return setup, steps, ""
}

func command(client int, args ...string) fidelity.Step {
	return fidelity.Step{Client: client, Words: slices.Clone(args)}
}

// fill is the commands that make what :fill does.
func fill(args []string) (steps []fidelity.Step) {
	n, _ := colon.Count(args[len(args)-1])
	if args[0] == "keys" {
		return []fidelity.Step{command(reader, "DEBUG", "POPULATE", strconv.Itoa(n))}
	}
	const batch = 4096
	for from := 0; from < n; from += batch {
		each := fmt.Sprintf("{%d..%d}", from, min(from+batch, n)-1)
		steps = append(steps, command(reader, map[string][]string{
			"list":   {"RPUSH", args[1], each, "m{i}"},
			"hash":   {"HSET", args[1], each, "m{i}", "{i}"},
			"set":    {"SADD", args[1], each, "m{i}"},
			"zset":   {"ZADD", args[1], each, "{i}", "m{i}"},
			"stream": {each, "XADD", args[1], "*", "m", "m{i}"},
		}[args[0]]...))
	}
	return steps
}

// reader is a client of the test's own, which no step blocks or subscribes.
const reader = attempt.MaxClients + 1

// pair is the two servers, with their clocks kept together.
type pair struct {
	t      *testing.T
	redis  *fidelity.Redis
	engine fidelity.Server
	clock  time.Time
	queued map[int][]fidelity.Relaxation // of each open transaction's commands
	drawn  map[string]bool               // the keys that lost members at random
}

func newPair(t *testing.T) *pair {
	redis := fidelity.RedisFor(t)
	now := time.Now()
	return &pair{t, redis, fidelity.NewEmbedded(now, resp.RESP2), now, map[int][]fidelity.Relaxation{}, map[string]bool{}}
}

func (p *pair) compare(setup, answer []fidelity.Step) {
	named := map[string]bool{}
	for _, step := range setup {
		p.play(step)
	}
	for _, step := range answer {
		p.play(step)
		for _, word := range step.Words {
			named[word] = len(named) < mostKeys || named[word]
		}
	}
	p.play(command(reader, "KEYS", "*"))
	for i, key := range p.ask("KEYS", "*").Items {
		if i < mostKeys || named[key.Str] {
			p.compareKey(key.Str)
		}
	}
}

func (p *pair) compareKey(key string) {
	look := map[string][]string{
		"string": {"GET", key}, "list": {"LRANGE", key, "0", "-1"}, "hash": {"HGETALL", key}, "set": {"SMEMBERS", key},
		"zset": {"ZRANGE", key, "0", "-1", "WITHSCORES"}, "stream": {"XRANGE", key, "-", "+"},
	}[p.ask("TYPE", key).Str]
	if p.drawn[key] {
		look = []string{"SCARD", key}
	}
	if look != nil { // or it has expired since
		p.play(command(reader, look...))
		p.play(command(reader, "OBJECT", "ENCODING", key))
		p.play(command(reader, "PTTL", key))
	}
}

func (p *pair) ask(args ...string) resp.Value {
	arrivals, err := p.redis.Send(reader, args)
	if err != nil || len(arrivals) == 0 {
		p.t.Fatalf("%s: no reply: %v", args, err)
	}
	return arrivals[len(arrivals)-1].Value
}

func (p *pair) play(step fidelity.Step) {
	if behind := time.Since(p.clock).Truncate(time.Millisecond); behind > 0 {
		p.clock = p.clock.Add(behind)
		if _, err := p.engine.Wait(behind); err != nil {
			p.t.Fatal(err)
		}
	}
	if step.Wait > longestWait {
		p.skip(step.Wait)
		return
	}
	p.clock, step.Relax = p.clock.Add(step.Wait), p.relax(step)
	want, err := step.Play(p.redis)
	if err != nil {
		p.t.Fatalf("on Redis, %.80s: %v", resp.Quote(step.Words...), err)
	}
	got, err := step.Play(p.engine)
	if err != nil {
		got = err.Error()
	}
	if d := step.Differs(resp.RESP2, want, got); d != nil {
		p.t.Fatalf("%.200s %v%s", resp.Quote(step.Words...), step.Relax, d)
	}
}

// skip moves the engine's clock, and brings the deadlines of Redis's keys as much nearer.
func (p *pair) skip(d time.Duration) {
	const shorten = `for _, key in ipairs(redis.call('KEYS', '*')) do
		local left = redis.call('PTTL', key)
		if left > 0 then redis.call('PEXPIRE', key, string.format('%d', left - ARGV[1])) end
	end`
	reply := p.ask("EVAL", shorten, "0", strconv.FormatInt(d.Milliseconds(), 10))
	if _, err := p.engine.Wait(d); err != nil || reply.IsError() {
		p.t.Fatal(err, reply.Str)
	}
}

// relax names the ways in which a command's reply may differ. EXEC's may in those of all that it runs.
func (p *pair) relax(step fidelity.Step) []fidelity.Relaxation {
	words := step.Words
	if len(words) > 0 && strings.HasPrefix(words[0], "{") {
		words = words[1:]
	}
	if len(words) == 0 || table.Find(words...) == nil {
		return nil
	}
	name := table.Find(words...).Name
	var relax []fidelity.Relaxation
	for _, row := range relaxations() {
		if slices.Contains(strings.Fields(row.commands), name) {
			relax = append(relax, row.Relaxation)
		}
	}
	switch queued, open := p.queued[step.Client]; {
	case name == "multi":
		p.queued[step.Client] = nil
	case name == "exec" || name == "discard":
		delete(p.queued, step.Client)
		return queued
	case open:
		p.queued[step.Client] = append(queued, relax...)
	}
	if name == "spop" && len(words) > 1 {
		p.drawn[words[1]] = true
	}
	return relax
}

type relaxed struct {
	fidelity.Relaxation
	commands string
}

func relaxations() []relaxed {
	named := func(name string, where ...string) fidelity.Relaxation {
		return fidelity.Relaxation{Name: name, Where: where}
	}
	return []relaxed{
		{named("unordered"), "keys smembers sinter sunion sdiff hkeys hvals pubsub|channels"},
		{named("unordered-pairs"), "hgetall config|get"},
		{named("random"), "spop srandmember hrandfield zrandmember randomkey object|freq"},
		{named("any"), "scan sscan hscan zscan info slowlog|get client|list client|info client|id memory|stats debug"},
		{named("memory"), "memory|usage"},
		{named("time"), "ttl pttl expiretime pexpiretime httl hpttl time object|idletime xadd"},
		{named("time", "1"), "xrange xrevrange xread xreadgroup xclaim xautoclaim"},
		{named("time"), "xpending xinfo|stream xinfo|groups xinfo|consumers"},
	}
}
