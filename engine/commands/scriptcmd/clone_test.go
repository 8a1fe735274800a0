package scriptcmd_test

import (
	"reflect"
	"sync"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

func TestClonesRunAlikeAndApart(t *testing.T) {
	original := engine.New(engine.Options{})
	client := original.Connect()
	sha := client.Do("SCRIPT", "LOAD", "return {math.random(1e6), tostring({}), tostring(os.clock())}").Reply.Str
	client.Do("FUNCTION", "LOAD", "#!lua name=a\nlocal n = 0 for i = 1, 1000 do n = n + i end redis.register_function('sum', function() return n end)")
	client.Do("EVALSHA", sha, "0")

	type outcome struct {
		reply string
		steps meter.Steps
	}
	play := func(e *engine.Engine) (outcomes []outcome) {
		client := e.Connect()
		for _, line := range [][]string{{"EVALSHA", sha, "0"}, {"FCALL", "sum", "0"}, {"SCRIPT", "FLUSH"}, {"FUNCTION", "DELETE", "a"}} {
			result := client.Do(line...)
			if result.Reply.IsError() {
				t.Errorf("%s: %s", line, result.Reply.Str)
			}
			outcomes = append(outcomes, outcome{resp.Format(result.Reply), result.Steps})
		}
		return outcomes
	}
	var running sync.WaitGroup
	clones := make([][]outcome, 8)
	for i := range clones {
		running.Go(func() { clones[i] = play(original.Clone()) })
	}
	running.Wait()
	want := play(original)
	for _, got := range clones {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("a clone gave %v, and the original %v", got, want)
		}
	}
}

func TestAScriptCostsItsInstructionsAndItsCommands(t *testing.T) {
	client := engine.New(engine.Options{}).Connect()
	steps := func(rounds string) meter.Steps {
		return client.Do("EVAL", "for i = 1, ARGV[1] do redis.call('RPUSH', 'l', i) end", "0", rounds).Steps
	}
	few, many := steps("100"), steps("1000")
	for _, kind := range []meter.Kind{meter.Script, meter.Write} {
		if few[kind] < 100 || many[kind] < 9*few[kind] || many[kind] > 11*few[kind] {
			t.Errorf("%v steps: %d for 100 rounds and %d for 1,000", kind, few[kind], many[kind])
		}
	}
}
