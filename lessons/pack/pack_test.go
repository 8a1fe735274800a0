package pack

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"kvtutor/content/text"
)

const (
	soundPack   = "format: 1\nid: demo\nlessons: [one]\n"
	soundLesson = `steps:
  - id: raise
    vars:
      n: {between: [100, 900]}
    setup: |
      SET a {n}
      # a comment
      SET b '{"n":1}'
    checks:
      - value: {key: a, is: "{n+5}"}
    right: INCRBY a 5
    wrong:
      - {lines: INCR a, fails: value}
`
	soundText = "# One\n\nSummary.\n\n## raise: Raise it\n\nIt is {n}.\n\n```redis\n> GET a\n\"{n}\"\n# no heading\n```\n\n### hint\n\nAdd.\n"
)

func sound() fstest.MapFS {
	return fstest.MapFS{
		"pack.yaml":       {Data: []byte(soundPack)},
		"one/lesson.yaml": {Data: []byte(soundLesson)},
		"one/en.md":       {Data: []byte(soundText)},
	}
}

func firstStep(files fstest.MapFS) (*Step, error) {
	p, err := Open(files)
	if err != nil {
		return nil, err
	}
	_, step, err := p.Find("One/RAISE")
	return step, err
}

func TestVariablesFollowTheSeed(t *testing.T) {
	step, err := firstStep(sound())
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for seed := range uint64(20) {
		plan, _ := step.Plan(seed)
		again, _ := step.Plan(seed)
		n := plan.Vars["n"]
		want := []string{"SET a " + n, `SET b '{"n":1}'`}
		if got := again.Setup.Texts(); !reflect.DeepEqual(got, want) || plan.Setup[1].At != 8 {
			t.Errorf("set-up %q, the second at line %d", got, plan.Setup[1].At)
		}
		if task := plan.Fill(step.Words(text.Japanese).Task.Markdown); !strings.HasPrefix(task, "It is "+n+".") {
			t.Errorf("task %q", task)
		}
		seen[n] = true
	}
	if len(seen) < 15 {
		t.Errorf("only %d values from 20 seeds", len(seen))
	}
}

func TestExamples(t *testing.T) {
	step, _ := firstStep(sound())
	want := []Example{{Typed: "GET a", At: 10, Reply: []string{`"{n}"`, "# no heading"}}}
	if got := step.Words(text.English).Task.Examples(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFilesSavedOnWindowsLoadTheSame(t *testing.T) {
	want, _ := firstStep(sound())
	for name, encoder := range map[string]interface{ String(string) (string, error) }{
		"UTF-8":  unicode.UTF8BOM.NewEncoder(),
		"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder(),
	} {
		files := sound()
		for _, file := range files {
			saved, _ := encoder.String(strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
			file.Data = []byte(saved)
		}
		got, err := firstStep(files)
		if err != nil {
			t.Fatal(name, err)
		}
		if got.Hash != want.Hash || !reflect.DeepEqual(got.Words(text.English), want.Words(text.English)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestEachMistakeHasItsFileLineAndFix(t *testing.T) {
	const yaml, md = "one/lesson.yaml", "one/en.md"
	for _, c := range []struct{ file, old, new, want string }{
		{"pack.yaml", "format: 1", "format: 2\nextra: 1", "pack.yaml:1: This pack has format 2"},
		{"pack.yaml", "[one]", "[one, two]", "pack.yaml:3: There is no file two/lesson.yaml"},
		{"pack.yaml", "[one]", "[../one]", `pack.yaml:3: "../one" is not an id`},
		{"pack.yaml", "id: demo\n", "", "pack.yaml:1: The key id is missing"},
		{yaml, "right:", "rihgt:", yaml + `:11: "rihgt" is not a key here. Use one of: actors, checks, clock,`},
		{yaml, "key: a,", "key: a, key: b,", yaml + `:10: "key" is here twice`},
		{yaml, "    right", "\tright", yaml + ":11: This line is indented with a tab"},
		{yaml, "    wrong", "   wrong", yaml + ":12: This is not valid YAML"},
		{yaml, `"{n+5}"}`, `"{n+5}"`, yaml + ":10: This is not valid YAML"},
		{yaml, "    right", "\u3000\u3000right", yaml + ":11: This line has a no-break or full-width space"},
		{yaml, "id: raise", "id:\u00a0raise", yaml + ":2: This line has a no-break or full-width space"},
		{yaml, "steps:", "```yaml\nsteps:", yaml + ":1: This line is from Markdown"},
		{yaml, "fails: value}\n", "fails: value}\n---\nsteps: []\n", yaml + ":14: A line of --- starts a second"},
		{"pack.yaml", "[one]", "[one, start]", `pack.yaml:3: There is no file start/lesson.yaml. For the built-in lesson`},
		{"pack.yaml", "[one]", "[one, {builtin: sart}]", `pack.yaml:3: "sart" does not fit here`},
		{"pack.yaml", "id: demo", "id: demo\nban: KYES", `pack.yaml:3: "KYES" is not a Redis command`},
		{"pack.yaml", "id: demo", "id: demo\nexam: two", `pack.yaml:3: "two" does not fit here`},
		{yaml, "SET a {n}", `SET a "x`, yaml + ":6: This line would not run."},
		{yaml, "SET a {n}", ":hint", yaml + `:6: ":hint" does not act`},
		{yaml, "[100, 900]", "[900, 100]", yaml + ":4: A range is"},
		{yaml, `"{n+5}"`, "{n+5}", yaml + ":10: One piece of text"},
		{yaml, "fails: value", "fails: budget", yaml + `:13: "budget" does not fit here. Use one of: value.`},
		{yaml, `{key: a, is: "{n+5}"}`, "{key: a}\n      - reply: {}", yaml + ":11: A reply check needs hidden data"},
		{yaml, `{key: a, is: "{n+5}"}`, "{key: a}\n      - probe: {send: DEL a, is: 1}", yaml + ":11: A probe is one command that only looks"},
		{yaml, `{key: a, is: "{n+5}"}`, "{key: a}\n      - probe: {send: GET a}", yaml + ":11: This check cannot fail"},
		{yaml, `{key: a, is: "{n+5}"}`, "{key: a}\n      - probe: {send: GET a, is: 1}", md + ":5: The check probe needs words"},
		{yaml, `{key: a, is: "{n+5}"}`, "{key: a}\n        absent: b", yaml + ":10: A check has exactly one rule"},
		{yaml, "right: INCRBY a 5", "right: &r [*r]", yaml + ":1: The aliases"},
		{md, "## raise:", "## rise:", md + `:5: lesson.yaml has no step "rise"`},
		{md, "### hint", "### hnit", md + `:15: "hnit" is not a part`},
		{md, "### hint", "### why safe", md + `:15: "safe" does not fit here`},
		{md, "heading\n```", "heading", md + ":9: This code block never ends"},
		{md, "Add.", "\x1b[2J", md + ":17: This line is not UTF-8 text"},
		{md, "# One", "One", md + ":1: The file must start"},
		{md, "Add.", strings.Repeat("a\n", MaxFileSize/2), md + ":1: This file is larger"},
	} {
		files := sound()
		files[c.file].Data = []byte(strings.Replace(string(files[c.file].Data), c.old, c.new, 1))
		if _, err := firstStep(files); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v\nwant %s", c.new, err, c.want)
		}
	}
}

func TestAMisnamedFileIsPointedOut(t *testing.T) {
	for _, c := range [][2]string{
		{"pack.yaml", "pack.yml"}, {"one/lesson.yaml", "one/lesson.yml"}, {"one/en.md", "one/en.md.txt"}, {"one/en.md", "one/jp.md"}, {"one", "One"},
	} {
		files := fstest.MapFS{}
		for name, file := range sound() {
			files[strings.Replace(name, c[0], c[1], 1)] = file
		}
		if _, err := firstStep(files); err == nil || !strings.Contains(err.Error(), `but there is "`+c[1]+`". Rename it.`) {
			t.Errorf("%s: got %v", c[1], err)
		}
	}
}

func TestBuiltInLessonsMixWithOwnInThePacksOrder(t *testing.T) {
	files := sound()
	files["pack.yaml"].Data = []byte("---\nformat: 1\nid: demo\nexam: one\nlessons: [{builtin: start, steps: [get, set]}, one]\n---\n")
	p, err := Open(files)
	if err != nil {
		t.Fatal(err)
	}
	for want, p := range map[string]*Pack{"start/get start/set one/raise": p, "one/raise": p.AsExam()} {
		steps, err := p.Graded()
		var got []string
		for _, step := range steps {
			got = append(got, step.Place())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestLessonsAreReadWhenAskedFor(t *testing.T) {
	files := sound()
	files["pack.yaml"].Data = []byte("format: 1\nid: demo\nlessons: [one, bad]\n")
	files["bad/lesson.yaml"] = &fstest.MapFile{Data: []byte("steps: [")}
	if _, err := firstStep(files); err != nil {
		t.Errorf("a sound lesson beside a bad one: %v", err)
	}
	p, _ := Open(files)
	if lessons, err := p.Lessons(); len(lessons) != 1 || len(ProblemsOf(err)) != 1 {
		t.Errorf("%d lessons, %v", len(lessons), err)
	}
}

func FuzzLesson(f *testing.F) {
	f.Add(soundLesson, soundText)
	f.Fuzz(func(t *testing.T, lesson, words string) {
		files := sound()
		files["one/lesson.yaml"].Data, files["one/en.md"].Data = []byte(lesson), []byte(words)
		if step, err := firstStep(files); err == nil && step.Words(text.English) == nil {
			t.Error("a step without words")
		}
	})
}
