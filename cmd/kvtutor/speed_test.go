//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kvtutor/content/course"
	"kvtutor/engine/fidelity"
	"kvtutor/lessons/pack"
)

// These benchmarks time the real binary on a pty. Give them a count of samples:
//
//	go test ./cmd/kvtutor -run '^$' -bench Terminal -benchtime 10x
//
// The comparison with iredis needs it on the PATH, and KVTUTOR_REDIS_SERVER.
func BenchmarkTerminal(b *testing.B) {
	binary := build(b)
	b.Run("FirstFrame", func(b *testing.B) { firstFrame(b, binary) })
	b.Run("KeyToPaint", func(b *testing.B) { keyToPaint(b, binary) })
	b.Run("LargeStep", func(b *testing.B) { largeStep(b, binary) })
	b.Run("EnterToRepaint", func(b *testing.B) { enterToRepaint(b, binary) })
}

func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "kvtutor")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}

type samples []time.Duration

// millis is the sample that so many percent do not exceed.
func (s samples) millis(percent int) float64 {
	slices.Sort(s)
	return s[(len(s)*percent+99)/100-1].Seconds() * 1000
}

func reportFigures(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}

// dawdle keeps keys from falling in step with the frames.
func dawdle() { time.Sleep(10*time.Millisecond + rand.N(10*time.Millisecond)) }

func firstFrame(b *testing.B, binary string) {
	if _, err := exec.LookPath("iredis"); err != nil {
		b.Skip(err)
	}
	host, port, _ := net.SplitHostPort(fidelity.RedisFor(b).Addr())
	for _, name := range []string{"new", "finished", "silent"} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir
			if name == "finished" {
				saved := finishedCourse(b, binary)
				dir = func() string { return saved }
			}
			var ours, theirs, ourWork, theirWork samples
			for b.Loop() {
				t := openTerminal(b, name == "silent", binary, "--data-dir", dir())
				ours, ourWork = append(ours, t.shows(" step ").Sub(t.started)), append(ourWork, t.processorTime())
				t = openTerminal(b, false, "iredis", "-h", host, "-p", port)
				theirs, theirWork = append(theirs, t.shows(port+">").Sub(t.started)), append(theirWork, t.processorTime())
			}
			reportFigures(b, map[string]float64{
				"ms": ours.millis(50), "iredis-ms": theirs.millis(50), "ratio": ours.millis(50) / theirs.millis(50),
				"cpu-ratio": ourWork.millis(50) / theirWork.millis(50),
			})
		})
	}
}

// finishedCourse returns a data folder in which every step has been done.
func finishedCourse(b *testing.B, binary string) string {
	p, err := pack.Open(course.Files())
	if err != nil {
		b.Fatal(err)
	}
	lessons, _ := p.Lessons()
	var lines []string
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			plan, err := step.Plan(pack.DefaultSeed)
			if err != nil {
				b.Fatal(err)
			}
			solution, err := exec.Command(binary, "show", step.Place(), "--solution").Output()
			if err != nil {
				b.Fatal(err)
			}
			lines = append(lines, ":lessons "+step.Place(), string(solution)+strings.Repeat("\n", len(plan.Script)))
		}
	}
	dir := b.TempDir()
	learn := exec.Command(binary, "--plain", "--data-dir", dir)
	learn.Stdin = strings.NewReader(strings.Join(lines, "\n"))
	if err := learn.Run(); err != nil {
		b.Fatal(err)
	}
	return dir
}

// keyToPaint takes 30 keys for each sample asked for.
func keyToPaint(b *testing.B, binary string) {
	for _, c := range []struct{ name, line, running string }{
		{"idle", "PING", "PONG"},
		{"growth", ":grow million ZADD board 5 x", "measuring"},
		{"lab", ":lab pareto items 100k requests 10m", "Ctrl+C stops it"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var keys samples
			for b.Loop() {
				t := openTerminal(b, false, binary, "play", "--data-dir", b.TempDir())
				t.shows("Type a command")
				t.enter(c.line, c.running)
				typed := ""
				for _, key := range "ZRANGEBYSCORE_board:2030_10_20" {
					dawdle()
					typed += string(key)
					keys = append(keys, t.press(string(key), "> "+typed))
				}
				t.shows(c.running)
				t.close()
			}
			reportFigures(b, map[string]float64{"median-ms": keys.millis(50), "p99-ms": keys.millis(99)})
		})
	}
}

func largeStep(b *testing.B, binary string) {
	for _, c := range []struct{ name, setup string }{
		{"keys", ":fill keys 100000"},
		{"zset", ":fill zset board 100000"},
		{"hashes", ":repeat 100000 HSET user:{i} name n{i}"},
	} {
		b.Run(c.name, func(b *testing.B) {
			lessons := packAround(b, c.setup)
			var open, undo, resume samples
			for b.Loop() {
				args := []string{"--pack", lessons, "--data-dir", b.TempDir()}
				t := openTerminal(b, false, binary, args...)
				t.shows("step 1 of 2")
				time.Sleep(2 * time.Second) // a quick reader
				open = append(open, t.enter(":next", "step 2 of 2"))
				t.enter("ECHO first", `"first"`)
				t.enter("ECHO second", `"second"`)
				undo = append(undo, t.enter(":undo", "Took back"))
				t.close()
				t = openTerminal(b, false, binary, args...)
				resume = append(resume, t.shows(`"first"`).Sub(t.started))
				t.close()
			}
			reportFigures(b, map[string]float64{"open-ms": open.millis(50), "undo-ms": undo.millis(50), "start-and-resume-ms": resume.millis(50)})
		})
	}
}

// packAround writes a pack whose second step has a set-up.
func packAround(b *testing.B, setup string) string {
	dir := b.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "large"), 0o755); err != nil {
		b.Fatal(err)
	}
	const exercise = "checks: [{value: {key: a, is: b}}], right: [SET a b]"
	for name, body := range map[string]string{
		"pack.yaml":         "{format: 1, id: large, lessons: [large]}",
		"large/lesson.yaml": fmt.Sprintf("steps: [{id: one, %s}, {id: two, setup: %q, %[1]s}]", exercise, setup),
		"large/en.md":       "# Large\n\nMuch data.\n\n" + stepText("one") + stepText("two"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(body), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

func stepText(id string) string { return "## " + id + ": Set it\n\nSet a to b.\n\n" }

// enterToRepaint takes 10 commands at each size for each sample asked for.
func enterToRepaint(b *testing.B, binary string) {
	sizes := []int{10, 1_000_000}
	terminals, times := make([]*terminal, len(sizes)), make([]samples, len(sizes))
	for i, size := range sizes {
		t := openTerminal(b, false, binary, "play", "--data-dir", b.TempDir())
		t.shows("Type a command")
		t.enter(fmt.Sprint(":fill zset board ", size), "elements in board")
		t.enter(":xray", "[X-ray]")
		terminals[i] = t
	}
	for b.Loop() {
		for n := range 10 {
			for i, t := range terminals {
				rank := n * sizes[i] / 10
				t.press("\x0c", "")
				dawdle()
				times[i] = append(times[i], t.enter(fmt.Sprint("ZRANK board m", rank), fmt.Sprint("(integer) ", rank, " ")))
			}
		}
	}
	reportFigures(b, map[string]float64{"ten-ms": times[0].millis(50), "million-ms": times[1].millis(50), "ratio": times[1].millis(50) / times[0].millis(50)})
}
