package engine_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

const small, large = 1000, 16_000

var wide = strings.Repeat("0", 100)

// populated has every key that testdata/complexity.txt names, each of size n.
func populated(t *testing.T, n int) *engine.Engine {
	e := engine.New(engine.Options{Seed: 1})
	client := e.Connect()
	// A complexity describes the large encodings.
	do(client, "CONFIG SET hll-sparse-max-bytes 0")
	if err := e.FillKeys(0, n, nil); err != nil {
		t.Fatal(err)
	}
	for key, kind := range map[string]value.Type{"hash": value.TypeHash, "set": value.TypeSet, "set2": value.TypeSet, "zset": value.TypeZSet, "zset2": value.TypeZSet} {
		if err := e.Fill(0, kind, key, n, nil); err != nil {
			t.Fatal(err)
		}
	}
	for i := range n {
		for _, line := range []string{
			"RPUSH list " + wide + "%d", "ZADD names 0 m%d", "XADD stream 1-%d f v", "PFADD counter m%d",
			"GEOADD places 13.%05[1]d 52.%05[1]d m%[1]d", "HEXISTS hash %d", "SISMEMBER set %d", "SISMEMBER set2 %d", "ZSCORE zset %d",
		} {
			client.Run(strings.Fields(fmt.Sprintf(line, i)))
		}
	}
	for _, line := range []string{
		fmt.Sprintf("SETRANGE text %d x", n*64), fmt.Sprintf("SETRANGE word %d x", n/50), "SET number 1",
		"XGROUP CREATE stream fresh 0", "XGROUP CREATE stream busy 0", "XREADGROUP GROUP busy worker STREAMS stream >",
	} {
		do(client, line)
	}
	return e
}

// expand fills in a case's placeholders, which its file explains.
func expand(e *engine.Engine, line string, n int) (args []string) {
	sizes := strings.NewReplacer("{n}", strconv.Itoa(n), "{mid}", strconv.Itoa(n/2), "{many}", strconv.Itoa(n/10), "{wide}", wide)
	for part := range strings.SplitSeq(sizes.Replace(line), "|") {
		if !strings.Contains(part, "{i}") {
			args = append(args, strings.Fields(part)...)
			continue
		}
		for i := range n / 10 {
			args = append(args, strings.Fields(strings.ReplaceAll(part, "{i}", strconv.Itoa(i+1)))...)
		}
	}
	if at := slices.Index(args, "{dump}"); at >= 0 {
		args[at] = e.Look(0, "DUMP", "set").Str
	}
	return args
}

func TestStepsGrowAsTheTableSays(t *testing.T) {
	file, err := os.ReadFile("testdata/complexity.txt")
	if err != nil {
		t.Fatal(err)
	}
	engines := map[int]*engine.Engine{small: populated(t, small), large: populated(t, large)}
	covered := map[*table.Command]bool{}
	for line := range strings.Lines(string(file)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		line, mayStayFlat := strings.CutPrefix(line, "~")
		measure := func(n int) (steps, bound float64) {
			e := engines[n]
			if table.Find(strings.Fields(line)...).Has(table.Write) {
				e = e.Clone()
			}
			r := e.Connect().Do(expand(e, line, n)...)
			if covered[r.Command] = true; r.Reply.IsError() || r.Blocked {
				t.Errorf("%s gave %q", line, r.Reply.Str)
			}
			formula := r.Command.Complexity().Formula
			amounts := formula.Fill(r.Facts())
			for i := range amounts {
				if !amounts[i].Known {
					amounts[i].Count = int64(n)
				}
			}
			return float64(r.Steps.Total()), formula.Eval(amounts)
		}
		smallSteps, smallBound := measure(small)
		largeSteps, largeBound := measure(large)
		// A few steps either way are luck: a longer chain, or a fuller node.
		const slack, luck = 1.5, 40
		allowed := largeBound / smallBound
		if largeSteps > slack*allowed*smallSteps+luck {
			t.Errorf("%s: steps grew from %.0f to %.0f, but its complexity allows only %.1f times", line, smallSteps, largeSteps, allowed)
		}
		if linear := allowed > large/small/2; linear && !mayStayFlat && largeSteps < math.Sqrt(large/small)*smallSteps/slack {
			t.Errorf("%s: steps went from %.0f to %.0f, while the work grew %.1f times", line, smallSteps, largeSteps, allowed)
		}
	}
	for _, group := range table.Groups()[:slices.IndexFunc(table.Groups(), func(g table.Group) bool { return g.Name == "pubsub" })] {
		for _, top := range group.Commands {
			for _, command := range append(slices.Clone(top.Subs), top) {
				if command.Embedded() && command.Subs == nil && command.Word() != "help" && !covered[command] {
					t.Errorf("%s has no case", command.Title())
				}
			}
		}
	}
}
