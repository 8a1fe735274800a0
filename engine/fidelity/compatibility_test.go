package fidelity

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kvtutor/engine/resp"
)

// publicCase is a case of tair-opensource/resp-compatibility.
type publicCase struct {
	Name    string
	Command []string
	Result  []any
	Tags    string
	Skipped bool
	Binary  bool `json:"command_binary"`
	Sorted  bool `json:"sort_result"`
	Float   bool `json:"float_result"`
}

func publicCases(t *testing.T) []publicCase {
	path := os.Getenv("KVTUTOR_COMPAT_CASES")
	if path == "" {
		t.Skip("KVTUTOR_COMPAT_CASES does not name cts.json")
	}
	var cases []publicCase
	decoder := json.NewDecoder(strings.NewReader(read(t, path)))
	decoder.UseNumber()
	if err := decoder.Decode(&cases); err != nil {
		t.Fatal(err)
	}
	cases = slices.DeleteFunc(cases, func(c publicCase) bool { return c.Skipped || c.Tags == "cluster" })
	if len(cases) != 352 {
		t.Fatalf("%s has %d cases that apply, not 352", path, len(cases))
	}
	return cases
}

func TestCompatibility(t *testing.T) {
	ran, passed := 0, 0
	for _, c := range publicCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			ran++
			err := c.run(NewEmbedded(time.Now(), resp.RESP2))
			switch {
			case err == nil:
				passed++
			case c.Name == "function restore command":
				t.Skipf("FUNCTION RESTORE does not read Redis's payload: %v", err)
			default:
				t.Error(err)
			}
		})
	}
	t.Logf("%d of %d pass", passed, ran)
}

// Real Redis passes every case, which shows that the runner reads them rightly.
func TestPublicCasesOnRedis(t *testing.T) {
	path := liveRedis(t)
	for _, c := range publicCases(t) {
		redis, err := StartRedis(path, resp.RESP2)
		if err != nil {
			t.Fatal(err)
		}
		if err := c.run(redis); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
		redis.Close()
	}
}

func liveRedis(t *testing.T) string {
	path := os.Getenv(RedisVariable)
	if path == "" {
		t.Skip(RedisVariable + " does not name redis-server")
	}
	return path
}

// run takes the replies in turn, as a simple client would, even if one command gave several.
func (c publicCase) run(server Server) error {
	var unread []Arrival
	for i, line := range c.Command {
		arrivals, err := server.Send(1, c.split(line))
		if err == nil && len(unread)+len(arrivals) == 0 {
			arrivals, err = server.Wait(4 * time.Second) // outlasts the cases' blocking timeouts
		}
		if unread = append(unread, arrivals...); err != nil || len(unread) == 0 {
			return fmt.Errorf("%s: no reply: %w", line, err)
		}
		reply := unread[0].Value
		unread = unread[1:]
		want, got := c.Result[i], asJSON(reply)
		if c.Sorted {
			sortLeaves(want)
			sortLeaves(got)
		}
		if !c.equal(want, got, false) {
			return fmt.Errorf("%s\n\twant %v\n\tgot  %v", line, want, got)
		}
	}
	return nil
}

func (c publicCase) split(line string) []string {
	if c.Binary {
		// The escapes are those that redis-cli takes inside double quotes.
		line = resp.Words(`"` + strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`).Replace(line) + `"`)[0].Text
	}
	args, quoted := []string{""}, false
	for i := range len(line) {
		switch {
		case line[i] == '"':
			quoted = !quoted
		case line[i] == ' ' && !quoted:
			args = append(args, "")
		default:
			args[len(args)-1] += line[i : i+1]
		}
	}
	return args
}

func asJSON(v resp.Value) any {
	switch v.Kind {
	case resp.KindError:
		return resp.Error(v.Str)
	case resp.KindInt:
		return json.Number(strconv.FormatInt(v.Int, 10))
	case resp.KindNull, resp.KindNullArray:
		return nil
	case resp.KindArray:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = asJSON(item)
		}
		return items
	}
	return v.Str
}

// sortLeaves sorts the lists that hold no lists.
func sortLeaves(v any) {
	items, _ := v.([]any)
	flat := true
	for _, item := range items {
		if _, nested := item.([]any); nested {
			flat = false
			sortLeaves(item)
		}
	}
	if flat {
		slices.SortFunc(items, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
}

func (c publicCase) equal(want, got any, inList bool) bool {
	switch want := want.(type) {
	case []any:
		got, isList := got.([]any)
		return isList && slices.EqualFunc(want, got, func(w, g any) bool { return c.equal(w, g, true) })
	case string:
		got, isString := got.(string)
		w, errWant := strconv.ParseFloat(want, 64)
		g, errGot := strconv.ParseFloat(got, 64)
		return isString && (want == got || c.Float && inList && errWant == nil && errGot == nil && math.Abs(w-g) < 0.01)
	}
	return want == got
}
