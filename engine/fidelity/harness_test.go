package fidelity

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"kvtutor/engine/resp"
)

func stepOf(t *testing.T, line string) Step {
	t.Helper()
	step, err := ParseStep(line)
	if err != nil {
		t.Fatal(err)
	}
	return step
}

func TestRangesAndRepeats(t *testing.T) {
	for line, want := range map[string][][]string{
		"SET {k}1 a{bc*2}d":              {{"SET", "{k}1", "abcbcd"}},
		"HSET h {1..2} f{i} {v*{i}}":     {{"HSET", "h", "f1", "v", "f2", "vv"}},
		"DEL {-1..0} k{i} {end} last":    {{"DEL", "k-1", "k0", "last"}},
		"@2 ~random {1..2} SPOP s{i} 10": {{"SPOP", "s1", "10"}, {"SPOP", "s2", "10"}},
	} {
		if got := stepOf(t, line).Commands(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestFaultyCaseFiles(t *testing.T) {
	for _, file := range []string{"PING", "== a\n== a", "== a\n~loose PING", "== a\n@x PING", "== a\n:wait", "== a\n~time", "== a\nGET 'a"} {
		if _, err := ParseCases(file); err == nil {
			t.Errorf("%q was accepted", file)
		}
	}
}

func TestRelaxationsAllowOnlyWhatTheyName(t *testing.T) {
	list := func(words string) resp.Value { return resp.Bulks(strings.Fields(words)) }
	pending := func(idle, count int) resp.Value {
		return resp.Array(resp.Array(resp.Bulk("idle"), resp.Int(idle), resp.Int(count)))
	}
	for _, c := range []struct {
		line               string
		want, same, differ resp.Value
	}{
		{"GET", resp.Bulk("1"), resp.Bulk("1"), resp.Int(1)},
		{"GET", resp.Null(), resp.Null(), resp.NullArray()},
		{"KEYS", list("a b"), list("a b"), list("b a")},
		{"~unordered KEYS", list("a b"), list("b a"), list("a a")},
		{"~unordered KEYS", resp.Array(list("a b")), resp.Array(list("a b")), resp.Array(list("b a"))},
		{"~unordered-pairs HGETALL", list("a 1 b 2"), list("b 2 a 1"), list("a 2 b 1")},
		{"~unordered=2 SCAN", resp.Array(list("0"), list("a b")), resp.Array(list("0"), list("b a")), resp.Array(list("a b"), list("0"))},
		{"~random SPOP", list("a b"), list("c d"), list("a")},
		{"~any INFO", list("a b"), list("c"), resp.Bulk("a")},
		{"~any INFO", resp.Err(resp.Error("ERR a")), resp.Err(resp.Error("ERR a")), resp.Err(resp.Error("ERR b"))},
		{"~time TTL", resp.Int(100), resp.Int(99), resp.Int(90)},
		{"~time PTTL", resp.Int(5000), resp.Int(4000), resp.Int(2000)},
		{"~time PTTL", resp.Int(-1), resp.Int(-1), resp.Int(-2)},
		{"~time XADD", resp.Bulk("9000-0"), resp.Bulk("9001-1"), resp.Bulk("1-0")},
		{"~time=2 XPENDING", pending(0, 1), pending(7, 1), pending(0, 2)},
		{"~time=idle XINFO", pending(0, 1), pending(7, 1), pending(0, 2)},
		{"~memory MEMORY", resp.Int(100), resp.Int(115), resp.Int(84)},
		{"~only=a INFO", resp.Bulk("a:1\r\nb:2"), resp.Bulk("a:1\r\nb:3"), resp.Bulk("a:2\r\nb:2")},
	} {
		step := stepOf(t, c.line)
		describe := newDescriber(step.Relax, step.Words).describe
		if want := describe(c.want); !agree(want, describe(c.same)) || agree(want, describe(c.differ)) {
			t.Errorf("%s: %s should allow %s and not %s", c.line, want, describe(c.same), describe(c.differ))
		}
	}
}

func TestCompareFindsDifferencesAndStaleRecordings(t *testing.T) {
	cases, _ := ParseCases("== a\nSET k {v*2000}\nGET k")
	long := `"` + strings.Repeat("v", 2000) + `"`
	saved := func(inRESP3 string) *Recording {
		rec := &Recording{cases[0].lines(), map[int]*Round{
			resp.RESP2: {Outcomes: []string{"+OK", long}},
			resp.RESP3: {Outcomes: []string{"+OK", inRESP3}},
		}}
		parsed, err := ParseRecordings(FormatRecordings(cases, map[string]*Recording{"a": rec}))
		if err != nil {
			t.Fatal(err)
		}
		return parsed["a"]
	}
	if got, err := Compare(cases[0], saved(long)); err != nil || len(got) != 0 {
		t.Errorf("equal replies: %v, %v", got, err)
	}
	if got, err := Compare(cases[0], saved(long[:2000]+`w"`)); err != nil || len(got) != 1 || got[0].Protocol != resp.RESP3 {
		t.Errorf("a last byte that differs in RESP3: %v, %v", got, err)
	}
	edited, _ := ParseCases("== a\nSET k {v*2000}\nGET j")
	if _, err := Compare(edited[0], saved(long)); !errors.Is(err, ErrStale) {
		t.Errorf("an edited case: %v", err)
	}
}
