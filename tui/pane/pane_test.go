package pane

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/meter"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/markdown"
)

func english() Kit { return Kit{text.New(text.English), &markdown.Cache{}} }

func shown(lines []canvas.Line) string {
	var rows []string
	for _, line := range lines {
		rows = append(rows, strings.TrimRight(line.String(), " "))
	}
	return "\n" + strings.Join(rows, "\n")
}

func expect(t *testing.T, lines []canvas.Line, want string) {
	t.Helper()
	if got := shown(lines); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func cost(links, trips, bytes int64) attempt.Cost {
	return attempt.Cost{Steps: meter.Steps{meter.Link: links, meter.Bucket: 1}, RoundTrips: trips, ReplyBytes: bytes}
}

func TestAFailedCheckTeaches(t *testing.T) {
	s := &tutor.Snapshot{Step: &tutor.Step{Task: "Raise `n`.", Tried: true, Hints: []string{"Add."}, HintsLeft: 2, Checks: []tutor.Check{
		{Name: text.Plain("n exists"), Passed: true},
		{Name: text.Plain("n is 2"), Expected: text.Plain("2"), Actual: text.Plain("7"), Teaching: "Too far."},
	}}}
	task := english().Task(s, 40, 5, 5)
	expect(t, task.Lines, `
Raise n.
✓ n exists
✗ n is 2 · expected 2 · found 7
  ! Too far.
Hint 1/3 Add.`)
	if task.Work != (Rows{1, 4}) || task.Hint != (Rows{4, 5}) {
		t.Errorf("the checks are at %v and the hint at %v", task.Work, task.Hint)
	}
}

func TestTheSolutionStandsBesideTheAttempt(t *testing.T) {
	step := &tutor.Step{Cost: cost(99_999, 2, 40), Solution: &tutor.Solution{Lines: []string{"GET a"}, Cost: cost(1, 1, 7)}}
	expect(t, english().solution(step, 76), `
Model answer  GET a
Model  2 steps        1 round trip   7 reply bytes
Yours  100,000 steps  2 round trips  40 reply bytes`)
	expect(t, english().solution(step, 42), `
Model answer  GET a
       steps    round trips  reply bytes
Model  2        1            7
Yours  100,000  2            40`)
}

func TestCostFitsItsRoom(t *testing.T) {
	command := table.Lookup("zrank")
	formula := command.Complexity().Formula
	last := &attempt.Entry{
		Command: command, Cost: cost(4, 1, 4), MemoryDelta: 48, Took: 400 * time.Nanosecond,
		Formula: formula, Amounts: []table.Amount{{Letter: formula.Letters[0], Count: 6, Known: true}},
	}
	s := &tutor.Snapshot{Last: last, Console: []*attempt.Entry{{Command: command, Cost: cost(5000, 1, 4)}, last}}
	lines, _ := english().Cost(s, 30, 4)
	expect(t, lines[:4], `
O(log N) · N = 6 members
5 steps · 1 round trip
4 reply bytes · 0.4 µs here
+48 B modelled memory`)
	lines, _ = english().Cost(s, 60, 6)
	expect(t, lines, `
O(log N)  N = 6, the members in the key
Counted   5 steps · 1 round trip · 4 reply bytes
          4 links followed · 1 bucket visited
Modelled  +48 B of Redis's memory
Measured  0.4 µs on this machine
Recent    █▂ steps, log scale`)
}

func TestEveryHelpPageIsWhole(t *testing.T) {
	kit, topics := english(), []string{"", "hash", "zadf"}
	for _, command := range table.All() {
		topics = append(topics, command.Title())
	}
	for _, line := range colon.All() {
		topics = append(topics, ":"+line.Name)
	}
	for _, topic := range topics {
		lines := kit.Help(topic, nil).Lines(76)
		unsaid := slices.ContainsFunc([]string{"manual.", "letter.", "colon.", "<no value>"}, func(id string) bool { return strings.Contains(shown(lines), " "+id) })
		if len(lines) == 0 || widest(lines...) > 76 || unsaid {
			t.Errorf("help on %q:%s", topic, shown(lines))
		}
	}
}

func TestHelpRunsItsExample(t *testing.T) {
	page := shown(english().Help("strlen", nil).Lines(76))
	if !strings.Contains(page, "STRLEN key") || !strings.Contains(page, "(integer) ") {
		t.Error(page)
	}
}

func TestALongFormulaLeavesTheStepsInView(t *testing.T) {
	last := &attempt.Entry{Cost: cost(4, 1, 4), Formula: table.Lookup("xread").Complexity().Formula}
	for _, letter := range last.Formula.Letters {
		last.Amounts = append(last.Amounts, table.Amount{Letter: letter})
	}
	if lines, _ := english().Cost(&tutor.Snapshot{Last: last}, 30, 2); !strings.Contains(shown(lines[:2]), "5 steps") {
		t.Errorf("got%s", shown(lines))
	}
}
