package host_test

import (
	"cmp"
	"flag"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/room"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/host/hosttest"
)

// The learners' SSH clients and terminal emulators run in this process, so the figures include them.
var (
	crowd    = flag.Int("learners", 200, "how many learners BenchmarkRoom seats")
	duration = flag.Duration("for", 30*time.Second, "how long they work")
)

const (
	every    = 3 * time.Second
	together = 25
	lastCore = "scan" // the core lessons are those up to this one
)

func coreSteps(b *testing.B, p *pack.Pack) (plans []*pack.Plan) {
	lessons, err := p.Lessons()
	must(b, err)
	for _, lesson := range lessons[:slices.Index(p.LessonIDs(), lastCore)+1] {
		for _, step := range lesson.Steps {
			plan, err := step.Plan(pack.DefaultSeed)
			must(b, err)
			plans = append(plans, plan)
		}
	}
	return plans
}

func seat(b *testing.B, address string, count int) []*hosttest.Learner {
	learners := make([]*hosttest.Learner, count)
	for i := range learners {
		learners[i] = hosttest.Connect(b, address, code).Joins(fmt.Sprint("Learner ", i))
	}
	return learners
}

// answered enters some lines and a command that marks their end, and measures from Enter until its reply is drawn.
func answered(b *testing.B, l *hosttest.Learner, lines []string, mark int) time.Duration {
	l.Pastes(strings.Join(append(slices.Clip(lines), fmt.Sprintf(`ECHO "\x6d%d"`, mark)), "\n"))
	if err := l.Await(fmt.Sprintf(`x6d%d"`, mark)); err != nil {
		b.Error(err)
	}
	start := time.Now()
	if err := l.Types("").Await(fmt.Sprintf(`"m%d"`, mark)); err != nil {
		b.Error(err)
	}
	return time.Since(start)
}

// moves lists what a learner enters to go through some steps: each one's opening, and its lines one by one.
func moves(plans []*pack.Plan) (all [][]string) {
	for _, plan := range plans {
		open := []string{":lessons " + plan.Place()}
		if plan.Kind.Asks() {
			continue // it takes an answer before any command
		}
		all = append(all, open)
		var held []string
		for _, line := range plan.Model().Texts() {
			held = append(held, line)
			inside := slices.Contains(held, ":pipeline") && line != ":end" || slices.Contains(held, "MULTI") && line != "EXEC"
			if !inside && !strings.HasPrefix(line, "B") { // a blocking command waits for the lines after it
				all, held = append(all, held), nil
			}
		}
	}
	return all
}

// peakMemory follows what the process holds from the system, until it is asked.
func peakMemory() func() float64 {
	stop, peak := make(chan struct{}), make(chan float64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for most := uint64(0); ; {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-time.After(100 * time.Millisecond):
			case <-stop:
				peak <- float64(most >> 20)
				return
			}
		}
	}()
	return func() float64 {
		close(stop)
		return <-peak
	}
}

func serveTuned(b *testing.B, p *pack.Pack) string {
	percent, limit := debug.SetGCPercent(100), debug.SetMemoryLimit(-1)
	b.Cleanup(func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	})
	r, address := serve(b, room.Options{Pack: p, Seed: pack.DefaultSeed})
	r.TuneCollector()
	return address
}

// BenchmarkRoom spreads learners over the core lessons, each entering a line
// every 3 s, while one runs an endless script and another fills memory.
func BenchmarkRoom(b *testing.B) {
	p := builtIn(b)
	peak, all := peakMemory(), moves(coreSteps(b, p))
	learners := seat(b, serveTuned(b, p), *crowd)
	spoilers := [][]string{
		{":sandbox", ":reset", `EVAL "while true do end" 0`},
		{":sandbox", ":reset", ":fill keys 400000", ":repeat 200 SETRANGE big:{i} 1000000 x"},
	}
	// Each starts at some step's opening, which is not measured.
	next := make([]int, len(learners))
	for i, l := range learners[len(spoilers):] {
		at := i * len(all) / len(learners)
		for !strings.HasPrefix(all[at][0], ":lessons") {
			at--
		}
		answered(b, l, all[at], 0)
		next[i+len(spoilers)] = at + 1
	}
	var mu sync.Mutex
	var commands, openings []time.Duration
	var working sync.WaitGroup
	start := time.Now()
	for i, l := range learners {
		working.Go(func() {
			due := start.Add(every * time.Duration(i) / time.Duration(len(learners)))
			for mark := 1; time.Since(start) < *duration && !b.Failed(); mark, due = mark+1, due.Add(every) {
				if i < len(spoilers) {
					answered(b, l, spoilers[i], mark)
					continue
				}
				time.Sleep(time.Until(due))
				move := all[(next[i]+mark-1)%len(all)]
				took := answered(b, l, move, mark)
				mu.Lock()
				if strings.HasPrefix(move[0], ":lessons") {
					openings = append(openings, took)
				} else {
					commands = append(commands, took)
				}
				mu.Unlock()
			}
		})
	}
	working.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(commands)), "commands")
	b.ReportMetric(percentile(commands, 50), "p50-ms")
	b.ReportMetric(percentile(commands, 90), "p90-ms")
	b.ReportMetric(percentile(commands, 99), "p99-ms")
	b.ReportMetric(percentile(openings, 99), "open-p99-ms")
	b.ReportMetric(peak(), "peak-MiB")
}

func percentile(times []time.Duration, p int) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return float64(times[(len(times)-1)*p/100].Microseconds()) / 1000
}

// BenchmarkHeaviestStep has 25 learners open, at one moment and in a new room, the core step that takes longest to open alone.
func BenchmarkHeaviestStep(b *testing.B) {
	p := builtIn(b)
	var heaviest *pack.Plan
	var longest time.Duration
	for _, plan := range coreSteps(b, p) {
		start := time.Now()
		must(b, tutor.New(tutor.Options{Pack: p, Seed: plan.Seed, Setups: &attempt.Setups{Ceiling: room.DefaultEach}}).Open(b.Context(), plan.Place()))
		if took := time.Since(start); took > longest {
			heaviest, longest = plan, took
		}
	}
	b.Logf("%s opens alone in %v", heaviest.Place(), longest)
	peak, learners := peakMemory(), seat(b, serveTuned(b, p), together)
	var opening sync.WaitGroup
	start := time.Now()
	for _, l := range learners {
		opening.Go(func() {
			header := fmt.Sprintf("step %d of %d", heaviest.Index+1, len(heaviest.Lesson.Steps))
			l.Types(":lessons " + heaviest.Place())
			if err := cmp.Or(l.Await(heaviest.Lesson.Text(text.English).Title), l.Await(header)); err != nil {
				b.Error(err)
			}
		})
	}
	opening.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(time.Since(start).Milliseconds()), "last-ms")
	b.ReportMetric(peak(), "peak-MiB")
}
