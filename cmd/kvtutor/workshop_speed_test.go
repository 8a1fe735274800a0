//go:build unix

package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/room"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/host/hosttest"
)

// These benchmarks load a real host on loopback:
//
//	go test ./cmd/kvtutor -run '^$' -bench Room -benchtime 1x
//
// Memory and processor time are the host's alone. Waits include the learners'
// SSH clients and terminal emulators, which share the machine with it.
var (
	crowd    = flag.Int("learners", 200, "how many learners BenchmarkRoom seats")
	duration = flag.Duration("for", 30*time.Second, "how long they work")
)

const (
	every    = 3 * time.Second
	slow     = 100 * time.Millisecond
	together = 25
	lastCore = "scan" // the core lessons are those up to this one
)

func coreSteps(b *testing.B) (p *pack.Pack, plans []*pack.Plan) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	p, err := pack.Open(course.Files())
	must(err)
	lessons, err := p.Lessons()
	must(err)
	for _, lesson := range lessons[:slices.Index(p.LessonIDs(), lastCore)+1] {
		for _, step := range lesson.Steps {
			plan, err := step.Plan(pack.DefaultSeed)
			must(err)
			plans = append(plans, plan)
		}
	}
	return p, plans
}

func seat(b *testing.B, h *hostProcess, count int) []*hosttest.Learner {
	learners := make([]*hosttest.Learner, count)
	for i := range learners {
		learners[i] = hosttest.Connect(b, h.address, h.code).Joins(fmt.Sprint("Learner ", i))
	}
	return learners
}

// answered measures from Enter until some lines' replies are drawn. To mark that frame it
// adds a line that the tutor refuses, as a command would have the step graded once more.
func answered(b *testing.B, l *hosttest.Learner, lines []string, mark int) time.Duration {
	l.Pastes(strings.Join(append(slices.Clip(lines), fmt.Sprintf(":m%d", mark)), "\n"))
	if err := l.Await(fmt.Sprintf(":m%d ", mark)); err != nil {
		b.Error(err)
	}
	start := time.Now()
	if err := l.Types("").Await(fmt.Sprintf("no line :m%d.", mark)); err != nil {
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

// used ends the host, and gives the most memory that it held and its processor time.
func (h *hostProcess) used() (mebibytes float64, cpu time.Duration) {
	h.kill()
	peak := float64(h.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // which counts bytes
		peak /= 1024
	}
	return peak, h.ProcessState.UserTime() + h.ProcessState.SystemTime()
}

// BenchmarkRoom spreads learners over the core lessons, each entering a line
// every 3 s, while one runs an endless script and another fills memory.
// Opening a step, and the bulk lines that run thousands of commands, have figures of their own.
func BenchmarkRoom(b *testing.B) {
	_, plans := coreSteps(b)
	all, h := moves(plans), startHost(b, b.TempDir())
	learners := seat(b, h, *crowd)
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
	var commands, bulk, openings samples
	var late []string
	turns := rand.New(rand.NewPCG(1, 1)).Perm(len(learners)) // or those on one step would all type at once
	var working sync.WaitGroup
	start := time.Now()
	for i, l := range learners {
		working.Go(func() {
			due := start.Add(every * time.Duration(turns[i]) / time.Duration(len(learners)))
			for mark := 1; time.Since(start) < *duration && !b.Failed(); mark, due = mark+1, due.Add(every) {
				if i < len(spoilers) {
					answered(b, l, spoilers[i], mark)
					continue
				}
				time.Sleep(time.Until(due))
				move := all[(next[i]+mark-1)%len(all)]
				took := answered(b, l, move, mark)
				mu.Lock()
				switch name, _, _ := strings.Cut(move[0], " "); name {
				case ":lessons":
					openings = append(openings, took)
				case ":fill", ":scan", ":lab":
					bulk = append(bulk, took)
				default:
					commands = append(commands, took)
					if took > slow {
						late = append(late, fmt.Sprintf("%5d ms at %2.0f s: %.60s", took.Milliseconds(), time.Since(start).Seconds(), strings.Join(move, "; ")))
					}
				}
				mu.Unlock()
			}
		})
	}
	working.Wait()
	if b.Failed() {
		return
	}
	slices.Sort(late)
	b.Logf("%d took over %v, the slowest last:\n%s", len(late), slow, strings.Join(late[max(len(late)-25, 0):], "\n"))
	peak, cpu := h.used()
	reportFigures(b, map[string]float64{
		"commands": float64(len(commands)), "p50-ms": commands.millis(50), "p90-ms": commands.millis(90), "p99-ms": commands.millis(99),
		"all-p99-ms":  slices.Concat(commands, bulk, openings).millis(99),
		"bulk-p99-ms": bulk.millis(99), "open-p99-ms": openings.millis(99), "peak-MiB": peak, "cpu-s": cpu.Seconds(),
	})
}

// BenchmarkRoomHeaviestStep has 25 learners open, at one moment and in a new room, the core step that takes longest to open alone.
func BenchmarkRoomHeaviestStep(b *testing.B) {
	p, plans := coreSteps(b)
	var heaviest *pack.Plan
	var longest time.Duration
	for _, plan := range plans {
		start := time.Now()
		session := tutor.New(tutor.Options{Pack: p, Seed: plan.Seed, Setups: &attempt.Setups{Ceiling: room.DefaultEach}})
		if err := session.Open(b.Context(), plan.Place()); err != nil {
			b.Fatal(err)
		}
		if took := time.Since(start); took > longest {
			heaviest, longest = plan, took
		}
		session.Close()
	}
	b.Logf("%s opens alone in %v", heaviest.Place(), longest)
	h := startHost(b, b.TempDir())
	learners := seat(b, h, together)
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
	last := time.Since(start)
	peak, cpu := h.used()
	reportFigures(b, map[string]float64{"last-ms": last.Seconds() * 1000, "peak-MiB": peak, "cpu-s": cpu.Seconds()})
}
