package report

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

const shop = `steps:
  - id: raise
    skills: [counters]
    setup: [SET n 1, ":fill list big 1000"]
    checks:
      - value: {key: n, is: 6}
      - {id: flag, value: {key: done, is: 1}}
      - budget: {steps: 50}
    right: [[INCRBY n 5, SET done 1]]
  - id: store
    skills: [counters, strings]
    checks: {value: {key: a, is: 1}}
    right: SET a 1
  - {id: pick, kind: prediction, answer: b, script: PING}
`

// packWith is a small pack, with some of its lesson.yaml replaced.
func packWith(oldAndNew ...string) *pack.Pack {
	const words = "# Shop\n## raise: Raise\nTask.\n### check flag\nFLAG\n## store: Store\nTask.\n## pick: Pick\nTask.\n### choice a\nA\n### choice b\nB\n"
	return must(pack.Open(fstest.MapFS{
		"pack.yaml":        {Data: []byte("{format: 1, id: demo, ban: MSET, lessons: shop}")},
		"shop/lesson.yaml": {Data: []byte(strings.NewReplacer(oldAndNew...).Replace(shop))},
		"shop/en.md":       {Data: []byte(strings.Replace(words, "FLAG", "the flag is up", 1))},
		"shop/ja.md":       {Data: []byte(strings.Replace(words, "FLAG", "フラグが立っている", 1))},
	}))
}

// wrote makes a transcript as an editor would. "!KIND TEXT" is an event of that kind, and anything else a line.
func wrote(p *pack.Pack, step string, events ...string) *attempt.Transcript {
	_, found, _ := p.Find("shop/" + step)
	t := &attempt.Transcript{Header: tutor.Header(found, tutor.ExamSeed("", "Ana"))}
	for _, e := range events {
		kind, typed := attempt.Typed, e
		if rest, ok := strings.CutPrefix(e, "!"); ok {
			name, rest, _ := strings.Cut(rest, " ")
			kind, typed = attempt.Kind(name), rest
		}
		t.Events = append(t.Events, attempt.Event{Kind: kind, Text: typed})
	}
	return t
}

func ana(transcripts ...*attempt.Transcript) Work {
	return Work{Name: "Ana", File: "ana.json", Transcripts: transcripts}
}

func flagsOf(l Learner) (ids []string) {
	for _, flag := range l.Flags {
		ids = append(ids, strings.TrimPrefix(flag.ID, "report."))
	}
	return ids
}

func TestAFileScoresWhatItsLinesEarn(t *testing.T) {
	practice := packWith()
	exam := practice.AsExam()
	for name, c := range map[string]struct {
		in     *pack.Pack
		step   int
		events []string
		score  float64
		effort [3]int // attempts, hints, solutions
		flags  []string
	}{
		"a claim alone":            {practice, 1, []string{"!pass"}, 0, [3]int{}, []string{"unearned"}},
		"a claim on a wrong line":  {practice, 1, []string{"SET a 2", "!pass"}, 0, [3]int{1, 0, 0}, []string{"unearned"}},
		"a claim on a wrong guess": {practice, 2, []string{"!guess a", "!pass"}, 0, [3]int{1, 0, 0}, []string{"unearned"}},
		"a banned command":         {practice, 1, []string{"MSET a 1", "!pass"}, 0, [3]int{1, 0, 0}, []string{"unearned"}},
		"a ban dressed as script":  {practice, 1, []string{"!script MSET a 1", "!pass"}, 0, [3]int{}, []string{"unearned"}},
		"no claim":                 {practice, 1, []string{"SET a 1"}, 1, [3]int{1, 0, 0}, nil},
		"play after the pass":      {practice, 1, []string{"SET a 1", "!pass", "DEL a", "!hint", "!reset"}, 1, [3]int{1, 0, 0}, nil},
		"help and a fresh start":   {practice, 1, []string{"SET a 2", "!hint", "!hint", "!reset", "!solution", "SET a 1"}, 1, [3]int{2, 2, 1}, nil},
		"a second guess":           {practice, 2, []string{"!guess a", "!guess b"}, 1, [3]int{2, 0, 0}, nil},
		"a free look":              {practice, 0, []string{"LRANGE big 0 -1", "INCRBY n 5", "SET done 1"}, 1, [3]int{1, 0, 0}, nil},
		"half, in practice":        {practice, 0, []string{"INCRBY n 5"}, 0, [3]int{1, 0, 0}, nil},

		"exam: right":          {exam, 0, []string{"INCRBY n 5", "SET done 1"}, 1, [3]int{1, 0, 0}, nil},
		"exam: a look":         {exam, 0, []string{"LRANGE big 0 -1", "INCRBY n 5", "SET done 1"}, 2.0 / 3, [3]int{1, 0, 0}, nil},
		"exam: a look undone":  {exam, 0, []string{"LRANGE big 0 -1", "!undo", "INCRBY n 5", "SET done 1"}, 2.0 / 3, [3]int{1, 0, 0}, nil},
		"exam: a look reset":   {exam, 0, []string{"LRANGE big 0 -1", "!reset", "INCRBY n 5", "SET done 1"}, 2.0 / 3, [3]int{2, 0, 0}, nil},
		"exam: half":           {exam, 0, []string{"INCRBY n 5"}, 1.0 / 3, [3]int{1, 0, 0}, nil},
		"exam: nothing earned": {exam, 0, []string{"PING"}, 0, [3]int{1, 0, 0}, nil},
		"exam: a second guess": {exam, 2, []string{"!guess a", "!guess b"}, 0, [3]int{1, 0, 0}, nil},
	} {
		work := ana(wrote(c.in, []string{"raise", "store", "pick"}[c.step], c.events...))
		l := must(Grade(t.Context(), c.in, []Work{work}, Options{})).Learners[0]
		got := l.Results[c.step]
		if got.Score != c.score || got.Passed != (c.score == 1) || [3]int{got.Attempts, got.Hints, got.Solutions} != c.effort || !slices.Equal(flagsOf(l), c.flags) {
			t.Errorf("%s: got %+v with flags %v", name, got, flagsOf(l))
		}
	}
}

func TestWorkIsRegradedAfterACheckIsFixed(t *testing.T) {
	broken, fixed := packWith("{key: a, is: 1}", "{key: a, is: 2}"), packWith()
	wronged := ana(wrote(broken, "store", "SET a 1", "SET a 3"))
	lucky := Work{Name: "Bo", Transcripts: []*attempt.Transcript{wrote(broken, "store", "SET a 2", "!pass")}}
	r := must(Grade(t.Context(), fixed, []Work{wronged, lucky}, Options{}))
	if l := r.Learners[0]; !l.Results[1].Passed || !slices.Equal(flagsOf(l), []string{"changed_steps"}) {
		t.Errorf("the right answer: %+v", l)
	}
	if l := r.Learners[1]; l.Results[1].Passed || !slices.Equal(flagsOf(l), []string{"changed_steps", "unearned"}) {
		t.Errorf("the wrong answer: %+v", l)
	}
}

func TestFlags(t *testing.T) {
	p := packWith().AsExam()
	for want, spoil := range map[string]func(*Work){
		"other_pack":    func(w *Work) { w.Pack = "else" },
		"other_version": func(w *Work) { w.PackHash = "0" },
		"other_engine":  func(w *Work) { w.Transcripts[0].Engine = "0" },
		"other_data":    func(w *Work) { w.Name = "Cy" },
		"unearned":      func(w *Work) { w.Claims = []string{"shop/raise"} },
		"same_name":     func(w *Work) { w.Name = "BO"; w.Transcripts[0].Seed = tutor.ExamSeed("", "bo") },
	} {
		work := ana(wrote(p, "store", "SET a 1"))
		spoil(&work)
		l := must(Grade(t.Context(), p, []Work{work, {Name: "Bo", File: "bo.json"}}, Options{})).Learners[0]
		if !slices.Equal(flagsOf(l), []string{want}) || !l.Results[1].Passed {
			t.Errorf("got %v, want %s and a pass", flagsOf(l), want)
		}
	}
}

func TestEndlessWorkIsRefusedAndTheRestIsGraded(t *testing.T) {
	p := packWith()
	for _, runaway := range [][]string{
		{`EVAL "while true do end" 0`}, {"1000000 PING"}, {":repeat 1000000 INCR x"}, {":fill keys 100000"}, slices.Repeat([]string{"PING", "!undo"}, 5000),
	} {
		endless := Work{Name: "Bo", File: "bo.json", Transcripts: []*attempt.Transcript{wrote(p, "raise", runaway...), wrote(p, "store", runaway...)}}
		once := ana(wrote(p, "raise", runaway...), wrote(p, "store", "SET a 1"))
		r := must(Grade(t.Context(), p, []Work{endless, once}, Options{AttemptSteps: 50_000}))
		if len(r.Refused) != 1 || r.Refused[0].Source != "bo.json" || len(r.Learners) != 1 {
			t.Fatalf("%s: refused %v", runaway[0], r.Refused)
		}
		if l := r.Learners[0]; !l.Results[1].Passed || !slices.Equal(flagsOf(l), []string{"cut_short"}) {
			t.Errorf("%s, once: %+v", runaway[0], l)
		}
	}
}

func TestARunawayLineThatWasUndoneCostsNoPass(t *testing.T) {
	p := packWith()
	work := ana(wrote(p, "store", "1000000 PING", "!undo", "SET a 1", "!pass"))
	if l := must(Grade(t.Context(), p, []Work{work}, Options{AttemptSteps: 50_000})).Learners[0]; !l.Results[1].Passed {
		t.Errorf("got %+v", l)
	}
}

func TestProgressIsToldAndGradingCanBeStopped(t *testing.T) {
	p := packWith()
	work, told := []Work{ana(wrote(p, "store", "SET a 1"))}, []int(nil)
	must(Grade(t.Context(), p, work, Options{Progress: func(done, total int) { told = append(told, done, total) }}))
	if !slices.Equal(told, []int{1, 3, 2, 3, 3, 3}) {
		t.Errorf("told %v", told)
	}
	ctx, stop := context.WithCancel(t.Context())
	if _, err := Grade(ctx, p, work, Options{Progress: func(int, int) { stop() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	stop()
}

func written(t *testing.T, r *Report, format Format, lang text.Lang) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format, text.New(lang)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryFormatGivesTheSameFigures(t *testing.T) {
	p := packWith()
	r := must(Grade(t.Context(), p, []Work{ana(wrote(p, "raise", "INCRBY n 5"), wrote(p, "store", "!hint", "SET a 1"))}, Options{}))
	r.Refused = []Refusal{{"bo.json", text.M("submission.truncated")}}
	for format, wants := range map[Format][]string{
		Table: {"Ana 1/3 33% 2 1 0 1", "counters 1/2 50% 2 1 0 1", "shop/raise 0/1 0% 1 0 0 -", "the learner's own word"},
		CSV:   {"Ana,learner,,1,3,1,2,1,0,1,1,5,name attempts hints solutions_seen,", "Ana,skill,strings,1,1,", "Ana,step,shop/raise,0,1,"},
		JSON:  {`[{"name":"Ana","passed":1,"total":3,"score":1,"attempts":2,"hints":1,`, `"failed_checks":["the flag is up"]`, `"self_reported":["name",`},
		JUnit: {`<testsuites name="demo" tests="4" failures="2" errors="1">`, `<failure message="Not passed. Not met: the flag is up">`, "It ends too soon"},
		HTML:  {"Passed 1/3 · Attempts 2 · Hints 1", "Not met: the flag is up", "bo.json was not graded", "Hints*", "Most often unmet: the flag is up"},
	} {
		got := strings.Join(strings.Fields(written(t, r, format, text.English)), " ")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", format, want, got)
			}
		}
	}
	if page := written(t, r, HTML, text.Japanese); !strings.Contains(page, "フラグが立っている") || strings.Contains(page, "report.") {
		t.Errorf("the Japanese page:\n%s", page)
	}
	if r.Hosted = true; strings.Contains(written(t, r, HTML, text.English), "own word") || !strings.Contains(written(t, r, JSON, text.English), `"self_reported":[]`) {
		t.Error("a room vouches for every figure")
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{"=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", "a;=1", "\t=1", `<script>alert(1)</script>`, `"><img src=x>`, "a\x1b[2J\u202eb\r\n=1", "山田 花子"}
	var work []Work
	for _, name := range names {
		work = append(work, Work{Name: name, File: name, Pack: name})
	}
	r := must(Grade(t.Context(), packWith(), work, Options{}))
	r.Refused = []Refusal{{names[8], text.Plain(names[10])}}
	for _, format := range []Format{Table, CSV, JUnit, HTML} {
		got := written(t, r, format, text.English)
		markup := strings.Contains(got, "<script") || strings.Contains(got, "<img")
		if strings.ContainsAny(got, "\x1b\u202e\r\t") || markup && (format == HTML || format == JUnit) || !strings.Contains(got, "山田 花子") {
			t.Errorf("%s:\n%s", format, got)
		}
	}
	for _, row := range must(csv.NewReader(strings.NewReader(written(t, r, CSV, text.English))).ReadAll()) {
		for part := range strings.SplitSeq(strings.Join(row, ";"), ";") {
			if strings.IndexAny(strings.TrimSpace(part), "=+-@＝") == 0 {
				t.Errorf("a spreadsheet would run %q", part)
			}
		}
	}
	var learners []struct{ Name string }
	if err := json.Unmarshal([]byte(written(t, r, JSON, text.English)), &learners); err != nil || learners[10].Name != names[10] {
		t.Errorf("JSON: %v, %v", learners, err)
	}
	if err := xml.Unmarshal([]byte(written(t, r, JUnit, text.English)), new(junitSuites)); err != nil {
		t.Error(err)
	}
}
