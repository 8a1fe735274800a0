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
			return float64(r.Steps.Total()), formula.Eval(formula.Fill(r.Facts()))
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

func TestLettersAreFilledFromTheEnginesState(t *testing.T) {
	const pending = "XADD s 1 f v;XADD s 2 f v;XADD s 3 f v;XGROUP CREATE s g 0;XREADGROUP GROUP g a COUNT 2 STREAMS s >;XREADGROUP GROUP g b STREAMS s >;"
	const library = "FUNCTION LOAD {library};"
	const places = "CONFIG SET zset-max-listpack-entries 0;GEOADD p 13 52 a 13.00001 52 b 13.0001 52 c -70 -30 far;"
	covered := map[*table.Command]bool{}
	// Each script's last line has one letter that the engine counts.
	cases := map[string]int64{
		"CLIENT LIST": 2, "CLIENT KILL TYPE pubsub": 2, "CLIENT UNPAUSE": 2, "SWAPDB 0 1": 2,
		"COMMAND LIST FILTERBY PATTERN get": int64(len(table.All())),
		"CONFIG GET maxmemory":              int64(len(engine.New(engine.Options{}).Config.Settings())),
		"SET key:1 x;DEBUG POPULATE 5":      4, "SET a 1;SELECT 1;MSET a 1 b 2;FLUSHALL": 3,
		"MULTI;PING;PING;DISCARD": 2, "WATCH a b c;UNWATCH": 3,
		library + "FUNCTION LIST LIBRARYNAME none": 1, library + "FUNCTION FLUSH": 1,
		"SCRIPT LOAD return(1);SCRIPT LOAD return(2);SCRIPT FLUSH": 2,
		"PUBLISH news hi": 3, "PUBSUB CHANNELS none": 2, "PUBSUB SHARDCHANNELS": 1,
		"CONFIG SET slowlog-log-slower-than 0;PING;SLOWLOG RESET": 2,
		"SUBSCRIBE a b c;UNSUBSCRIBE a none":                      1, "PSUBSCRIBE a b;SUBSCRIBE c;PUNSUBSCRIBE": 2, "SSUBSCRIBE a;SUNSUBSCRIBE": 1,
		pending + "XGROUP DELCONSUMER s g a": 2, pending + "XGROUP DESTROY s g": 3,
	}
	for _, search := range []string{
		"GEOSEARCH p FROMMEMBER a BYRADIUS 1 km", "GEOSEARCHSTORE q p FROMMEMBER a BYRADIUS 1 km", "GEORADIUS p 13 52 1 km",
		"GEORADIUS_RO p 13 52 1 km", "GEORADIUSBYMEMBER p a 1 km", "GEORADIUSBYMEMBER_RO p a 1 km",
	} {
		cases[places+search] = 3
	}
	for script, want := range cases {
		e := engine.New(engine.Options{})
		listener, client := e.Connect(), e.Connect()
		for _, line := range []string{"SUBSCRIBE news sport", "PSUBSCRIBE n* s* x*", "SSUBSCRIBE shard"} {
			do(listener, line)
		}
		var r engine.Result
		for line := range strings.SplitSeq(script, ";") {
			args := strings.Fields(line)
			if at := slices.Index(args, "{library}"); at >= 0 {
				args[at] = "#!lua name=l\nredis.register_function('f', function() end)"
			}
			r = client.Do(args...)
		}
		covered[r.Command] = true
		amounts := r.Command.Complexity().Fill(r.Facts())
		at := slices.IndexFunc(amounts, func(a table.Amount) bool { return a.Measure == table.Census })
		if r.Reply.IsError() || amounts[at].Count != want {
			t.Errorf("%s: %s = %d, want %d (%s)", script, amounts[at].Name, amounts[at].Count, want, r.Reply.Str)
		}
	}
	for _, command := range table.All() {
		if !covered[command] && slices.ContainsFunc(command.Complexity().Letters, func(l table.Letter) bool { return l.Measure == table.Census }) {
			t.Errorf("%s has no case", command.Title())
		}
	}
}
