package generate

import (
	"flag"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"kvtutor/engine/fidelity"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

var (
	commands = flag.Int("commands", 20_000, "how many generated commands to compare")
	seed     = flag.Uint64("seed", 1, "the generator's seed")
	only     = flag.String("only", "", "generate only the commands whose names match this expression")
)

func TestGeneratedCommands(t *testing.T) {
	findings, err := Run(fidelity.RedisFor(t), Options{Seed: *seed, Commands: *commands, Only: regexp.MustCompile(*only)})
	for _, f := range findings {
		t.Errorf("with seed %d:\n%v", *seed, f)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestADifferenceIsFoundAndBoiledDown(t *testing.T) {
	// The servers pop different members, which shows only when they are read.
	moves := slices.Repeat([]move{{"INCR n"}}, 40)
	moves[11] = move{"SADD k {1..100} {i}", "~random SPOP k 50"}
	moves[30] = move{"~unordered SMEMBERS k"}
	trial := &trial{redis: fidelity.RedisFor(t), protocol: resp.RESP2}
	d, err := trial.run(moves)
	if d == nil || err != nil {
		t.Fatalf("got %v, %v", d, err)
	}
	if got := trial.shrink(*d, 0).Lines; !slices.Equal(got, slices.Concat(moves[11], moves[30])) {
		t.Errorf("boiled down to %q", got)
	}
}

func TestRoundsAreSeededAndReachEveryOption(t *testing.T) {
	all := covered(regexp.MustCompile(""))
	if !reflect.DeepEqual(newGenerator(1, 2, all).round(50), newGenerator(1, 2, all).round(50)) {
		t.Error("one seed gave two different rounds")
	}
	g := newGenerator(1, 0, all)
	for _, c := range all {
		var sent []string
		for range 400 {
			sent = append(sent, strings.Fields(g.move(c)[0])...)
		}
		for _, token := range tokens(c.Args()) {
			if !slices.Contains(sent, token) && (c.Name != "xadd" || token != "*") {
				t.Errorf("%s never gets %s", c.Title(), token)
			}
		}
	}
}

// A command that only ever got errors would be compared in name only.
func TestEveryCommandOftenSucceeds(t *testing.T) {
	all := covered(regexp.MustCompile(""))
	sent, succeeded := map[*table.Command]int{}, map[*table.Command]int{}
	for round := range uint64(120) {
		engine := fidelity.NewEmbedded(time.Unix(1_800_000_000, 0), resp.RESP2)
		for _, line := range slices.Concat(newGenerator(1, round, all).round(movesPerRound)...) {
			step, _ := fidelity.ParseStep(line)
			outcome, err := step.Play(engine)
			if err != nil {
				t.Fatalf("round %d: %s: %v", round, line, err)
			}
			c := table.Find(step.Words...)
			if sent[c]++; !strings.HasPrefix(outcome, "(error)") && outcome != "+QUEUED" {
				succeeded[c]++
			}
		}
	}
	for _, c := range all {
		if succeeded[c]*10 <= sent[c] {
			t.Errorf("%s succeeded %d times in %d", c.Title(), succeeded[c], sent[c])
		}
	}
}

func tokens(args []*table.Arg) []string {
	var found []string
	for _, a := range args {
		if a.Kind == table.Token {
			found = append(found, a.Name)
		}
		found = append(found, tokens(a.Args)...)
	}
	return found
}
