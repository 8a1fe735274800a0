package verify

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

func prove(t *testing.T, files fs.FS) Report {
	t.Helper()
	p, err := pack.Open(files)
	if err != nil {
		t.Fatal(err)
	}
	report, err := Pack(t.Context(), p, pack.DefaultSeed)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantSound(t *testing.T, files fs.FS) Report {
	t.Helper()
	report := prove(t, files)
	if report.Problems != nil || len(report.Trials) == 0 {
		t.Fatalf("after %d answers:\n%v", len(report.Trials), report.Problems)
	}
	return report
}

func TestTheCourseIsSound(t *testing.T) { wantSound(t, course.Files()) }

func TestEveryRuleTellsRightFromWrong(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"pack.yaml", "all/lesson.yaml"} {
		data, err := os.ReadFile("testdata/rules/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	words := "# All\n"
	for _, step := range strings.Split(string(files["all/lesson.yaml"].Data), "\n  - id: ")[1:] {
		id, _, _ := strings.Cut(step, "\n")
		words += "## " + id + ": Title\nTask.\n### hint\nHint.\n### explanation\nWhy.\n"
		for _, label := range []string{"probe", "replay", "id: taken"} {
			if strings.Contains(step, "\n      - "+label) {
				words += "### check " + strings.TrimPrefix(label, "id: ") + "\nLabel.\n"
			}
		}
	}
	files["all/en.md"] = &fstest.MapFile{Data: []byte(words)}
	wantSound(t, files)
}

// manualPack is the whole pack that the authors' manual prints.
func manualPack(t *testing.T) fstest.MapFS {
	t.Helper()
	manual, err := os.ReadFile("../../docs/authoring.md")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, found := range regexp.MustCompile("(?s)\n`([a-z/.]+)`:\n\n(?:````markdown\n(.*?)````|```yaml\n(.*?)```)").FindAllStringSubmatch(string(manual), -1) {
		files[found[1]] = &fstest.MapFile{Data: []byte(found[2] + found[3])}
	}
	return files
}

func TestTheManualsPackIsSound(t *testing.T) {
	if report := wantSound(t, manualPack(t)); report.Steps != 3 || report.Examples != 1 {
		t.Errorf("%d steps, %d examples", report.Steps, report.Examples)
	}
}

func TestAFailedCheckGoesByTheLessonsNameForIt(t *testing.T) {
	files := manualPack(t)
	words := files["counters/en.md"]
	words.Data = append(words.Data, "\n### check safe\n\nno visit is lost\n"...)
	trials := wantSound(t, files).Trials
	if got := text.New(text.English).Say(trials[len(trials)-1].Failed[0].Name); got != "no visit is lost" {
		t.Errorf("got %q", got)
	}
}

func TestEachFlawIsFound(t *testing.T) {
	const yaml, md = "counters/lesson.yaml", "counters/en.md"
	const valueCheck = `- value: {key: visits, is: "{start+5}"}`
	for _, c := range []struct{ file, old, new, want string }{
		{yaml, "DECRBY visits -5", "DECRBY visits 5", yaml + ":26: This right answer fails: visits holds"},
		{yaml, "DECRBY visits -5", "DECRYB visits 5", yaml + ":26: This cannot run."},
		{yaml, "lines: SET visits {start+5}", "lines: [5 INCR visits, DEL visits]", yaml + ":28: This wrong answer passes"},
		{yaml, "lines: SET visits {start+5}", "lines: INCR visits", yaml + ":28: This wrong answer should fail safe, but fails value"},
		{yaml, "setup: SET visits {start}", "setup: [SET visits x, INCR visits]", yaml + ":16: This cannot run."},
		{yaml, "setup: SET visits {start}", `setup: ":pipeline"`, "never sent"},
		{yaml, valueCheck, valueCheck + "\n      - keys: {match: '*', count: 1}", "once the learner has typed SET stray 1"},
		{yaml, valueCheck, "- reply: {}\n    twin: SET other 1\n    checks:", `"checks" is here twice`},
		{yaml, "    checks:\n      " + valueCheck, "    twin: SET other 1\n    checks:\n      - reply: {}", yaml + ":19: The twin has the same answer"},
		{yaml, "script: INCR nothing-yet", "script: INCR n\n    checks: {value: {key: n, is: 2}}", "does not meet its check"},
		{yaml, "    wrong:\n      - lines: SET visits {start+5}\n        fails: safe\n", "", "has no wrong answer"},
		{md, `"{start}"`, "(integer) 5", md + ":22: The reply printed here is not the engine's. Write:\n\""},
		{md, "> GET visits\n\"{start}\"", "> LPOP visits", "WRONGTYPE"},
		{md, "by 5, safely", "from {stalt} or {user} by 5, safely", md + ":19: This step has no variable stalt, so the learner would see its braces. Did you mean start?"},
		{md, "Five more", "From {start}", md + ":17: A title is shown in the menu too"},
		{md, "{steps} steps", "{step} steps", "Did you mean steps?"},
		{md, "by 5, safely", "in {steps} steps", md + ":19: The figure steps is only filled in under"},
		{"pack.yaml", "id: mypack", "id: mypack\nban: DECRBY", yaml + ":26: This right answer runs DECRBY visits -5, which pack.yaml bans"},
		{"pack.yaml", "  - counters", "  - builtin: start\nban: GET", "pack.yaml:5: The model answer of start/get needs a banned command"},
		{md, "```redis", "```redis after", "is not the engine's"},
		{md, "### hint\n\nCan Redis do the adding?\n", "", "needs a hint"},
	} {
		files := manualPack(t)
		files[c.file].Data = []byte(strings.Replace(string(files[c.file].Data), c.old, c.new, 1))
		if got := prove(t, files).Problems.Error(); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q\nwant %q", c.new, got, c.want)
		}
	}
}

func TestAnExerciseMustFailUntouchedOnEverySeed(t *testing.T) {
	files := fstest.MapFS{
		"pack.yaml": {Data: []byte("{format: 1, id: p, lessons: a}")},
		"a/en.md":   {Data: []byte("# A\n## s: T\nTask.\n### hint\nH.\n### explanation\nE.\n")},
	}
	var found []string
	for _, start := range []string{"[1, 2]", "[2, 1]"} {
		files["a/lesson.yaml"] = &fstest.MapFile{Data: []byte(
			"steps: {id: s, vars: {n: {one_of: " + start + "}}, setup: 'SET a {n}', checks: {value: {key: a, is: 1}}, right: SET a 1, wrong: SET a 3}")}
		found = append(found, prove(t, files).Problems.Error())
	}
	if all := strings.Join(found, "\n"); strings.Count(all, "passes before anything is typed") != 2 || !strings.Contains(all, "With --seed") {
		t.Errorf("got %s", all)
	}
}
