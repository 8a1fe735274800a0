package tui

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

var (
	strayMarkdown  = regexp.MustCompile("`|\\*\\*|\\*\\pL[^*]*\\*|\\]\\(|^[ │]*(#+ |- \\pL|\\|)|&[a-z]+;|\\\\[*_|<]")
	forbiddenStart = regexp.MustCompile(`^[ │]*[、。，．・：；？！）」』】ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ]`)
	forbiddenEnd   = regexp.MustCompile(`[（「『【]$`)
	englishWords   = regexp.MustCompile(`\b[A-Za-z][a-z]*( [a-z]+){3}\b`)
	japaneseLetter = regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Han}]`)
	unfilled       = regexp.MustCompile(`<no value>|\b(task|screen|check|unit)\.[a-z_]+`)
)

// proofreader draws steps in one language, and notes what is wrong with them.
type proofreader struct {
	*model
	faults []string
}

// proofread keeps to the stories' clock: chroma's one timer would never stop in a story after seeing real time.
func proofread(t *testing.T, files fs.FS, lang text.Lang) (faults []string, steps int) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Minute)
		faults, steps = proofreadSteps(t, files, lang)
	})
	return faults, steps
}

func proofreadSteps(t *testing.T, files fs.FS, lang text.Lang) (faults []string, steps int) {
	p, err := pack.Open(files)
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := p.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	// Each step is drawn over the empty sandbox, which spares the test every set-up.
	session := tutor.New(tutor.Options{Pack: p, Lang: lang})
	if err := session.OpenSandbox(t.Context()); err != nil {
		t.Fatal(err)
	}
	r := &proofreader{model: newModel(t.Context(), session, Options{})}
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			plan, err := step.Plan(pack.DefaultSeed)
			if err != nil {
				t.Fatal(err)
			}
			for _, state := range states(plan, lang) {
				shot := *session.Snapshot()
				shot.Step, r.frame.Snapshot = state, &shot
				for _, r.size = range []Size{{80, 24}, {100, 30}, {140, 40}} {
					r.read()
				}
			}
			steps++
		}
	}
	slices.Sort(r.faults)
	return slices.Compact(r.faults), steps
}

// states is a step as it opens, with every hint and every lesson from a failure, and passed.
func states(plan *pack.Plan, lang text.Lang) []*tutor.Step {
	words := plan.Words(lang)
	opened, stuck, passed := tutor.Preview(plan, lang), tutor.Preview(plan, lang), tutor.Preview(plan, lang)
	stuck.Tried, stuck.HintsLeft = true, 0
	for _, hint := range words.Hints {
		stuck.Hints = append(stuck.Hints, plan.Fill(hint.Markdown))
	}
	for _, id := range slices.Sorted(maps.Keys(words.Labels)) {
		stuck.Checks = append(stuck.Checks, tutor.Check{Name: text.Plain(plan.Fill(words.Labels[id].Markdown))})
	}
	for _, id := range slices.Sorted(maps.Keys(words.Whys)) {
		stuck.Checks = append(stuck.Checks, tutor.Check{Name: text.M("check.otherwise"), Teaching: plan.Fill(words.Whys[id].Markdown)})
	}
	passed.Asking, passed.Passed, passed.Script = false, true, plan.Script.Texts()
	passed.Explanation = plan.Fill(words.Explanation.Markdown)
	if plan.Kind.Practical() {
		passed.Solution = &tutor.Solution{Lines: plan.Model().Texts()}
	}
	return []*tutor.Step{opened, stuck, passed}
}

func (r *proofreader) fault(kind, row string) {
	r.faults = append(r.faults, fmt.Sprintf("%s at %v: %s: %s", placeOf(r.frame.Step), r.size, kind, row))
}

// read checks the titles on the screen, and each row that scrolling the task pane would show.
func (r *proofreader) read() {
	step, p, room := r.frame.Step, r.draw(), taskRoom(r.size)
	rows := strings.Split(p.canvas.String(), "\n")
	for y, title := range []string{step.LessonTitle, step.Title} {
		if !strings.Contains(rows[y], title) {
			r.fault("overflow", rows[y])
		}
		r.readWords(title)
	}
	for _, line := range r.frame.kit.Task(r.frame.Snapshot, room.Width, taskShare(r.size), room.Height).Lines {
		if line.Width() > p.inside(taskPane).Width() {
			r.fault("overflow", line.String())
		}
		if row := line.String(); forbiddenStart.MatchString(row) || forbiddenEnd.MatchString(row) {
			r.fault("forbidden line break", row)
		}
		if !r.isCode(line) {
			r.readWords(prose(line))
		}
	}
}

func (r *proofreader) readWords(words string) {
	if strayMarkdown.MatchString(words) {
		r.fault("stray Markdown", words)
	}
	foreign := japaneseLetter
	if r.frame.Lang == text.Japanese {
		foreign = englishWords
	}
	if foreign.MatchString(words) || unfilled.MatchString(words) {
		r.fault("untranslated", words)
	}
}

// prose is a row with a mark in place of each piece of code.
func prose(line canvas.Line) (words string) {
	for _, span := range line {
		if span.Style.Role() == theme.Code {
			span.Text = "_"
		}
		words += span.Text
	}
	return words
}

var fenced = regexp.MustCompile("(?s)```.*?```")

// isCode reports whether a row is from a code block, the script or the model answer.
func (r *proofreader) isCode(line canvas.Line) bool {
	step := r.frame.Step
	sources := slices.Concat([]string{step.Task, step.Explanation}, step.Hints)
	code := slices.Concat(fenced.FindAllString(strings.Join(sources, "\n"), -1), step.Script)
	if step.Solution != nil {
		code = append(code, step.Solution.Lines...)
	}
	row := strings.TrimLeft(line.String(), " >↳"+theme.Vertical+theme.Pointer)
	row = strings.TrimPrefix(row, r.frame.kit.Words.T("task.model_answer")+"  ")
	return slices.ContainsFunc(code, func(block string) bool { return strings.Contains(block, row) })
}

func TestEveryStepIsDrawnWellInBothLanguages(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Japanese} {
		faults, steps := proofread(t, course.Files(), lang)
		if len(faults) > 0 || steps == 0 {
			t.Errorf("in %d steps in %s:\n%s", steps, lang, strings.Join(faults, "\n"))
		}
	}
}

func TestTheProofreaderFindsEachFault(t *testing.T) {
	const sound = "# 題\n## s: 見出し\n問題文です。\n### hint\nヒントです。\n### explanation\n解説です。\n"
	for _, c := range []struct{ old, new, want string }{
		{"", "", ""},
		{"見出し", strings.Repeat("長い", 12), "at 100×30: overflow"},
		{"解説です。", "|" + strings.Repeat("あ|", 30) + "\n|" + strings.Repeat("-|", 30), "at 80×24: overflow"},
		{"問題文です。", "**太字です。", "stray Markdown"},
		{"ヒントです。", "`GET です。", "stray Markdown"},
		{"解説です。", "解説\\\n。続きです。", "forbidden line break"},
		{"解説です。", "This was never put into Japanese.", "untranslated"},
	} {
		faults, _ := proofread(t, fstest.MapFS{
			"pack.yaml":     {Data: []byte("{format: 1, id: p, lessons: a}")},
			"a/lesson.yaml": {Data: []byte("steps: {id: s, checks: {value: {key: a, is: 1}}, right: SET a 1}")},
			"a/ja.md":       {Data: []byte(strings.Replace(sound, c.old, c.new, 1))},
		}, text.Japanese)
		if got := strings.Join(faults, "\n"); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", c.new, got, c.want)
		}
	}
}
