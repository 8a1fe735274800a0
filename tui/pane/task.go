package pane

import (
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/markdown"
	"kvtutor/tui/syntax"
	"kvtutor/tui/theme"
)

// Rows is a run of a pane's rows, from one up to another.
type Rows struct{ From, To int }

// Task is the task pane's content, and where in it each kind of news stands.
type Task struct {
	Lines []canvas.Line
	// Work is the checks, the choices or the script's next line; Hint is the
	// latest hint; Answer is the model answer and its explanation.
	Work, Hint, Answer Rows

	spaced bool
}

// add appends a section and returns its rows.
func (t *Task) add(lines []canvas.Line) Rows {
	if !t.spaced {
		lines = slices.DeleteFunc(lines, func(line canvas.Line) bool { return line == nil })
	} else if len(t.Lines) > 0 && len(lines) > 0 {
		t.Lines = append(t.Lines, nil)
	}
	t.Lines = append(t.Lines, lines...)
	return Rows{len(t.Lines) - len(lines), len(t.Lines)}
}

// Prepare parses the Markdown that Task will need, so that Task is quick.
func (k Kit) Prepare(s *tutor.Snapshot) {
	k.task(s, 80, true)
	for _, lesson := range s.Menu {
		k.Markdown.Parse(lesson.Summary)
	}
}

// Task lays out the open step. It leaves out the empty lines between
// paragraphs if it would take more than its share of rows with them, and fits the most without.
func (k Kit) Task(s *tutor.Snapshot, width, share, most int) Task {
	roomy := k.task(s, width, true)
	if len(roomy.Lines) <= share {
		return roomy
	}
	if tight := k.task(s, width, false); len(tight.Lines) <= most {
		return tight
	}
	return roomy
}

func (k Kit) task(s *tutor.Snapshot, width int, spaced bool) Task {
	t := Task{spaced: spaced}
	for _, notice := range append([]text.Message{s.Warning}, s.Notices...) {
		if !notice.IsZero() {
			t.add(canvas.Styled(theme.Warn, k.Words.Say(notice)).Hang(canvas.Styled(theme.Warn, theme.Note+" "), width))
		}
	}
	step := s.Step
	if s.Traffic != nil {
		t.add(k.traffic(s.Traffic, width))
		return t
	}
	if step == nil {
		t.add(k.prose(k.Words.T("task.sandbox_text"), width))
		return t
	}
	t.add(k.prose(step.Task, width))
	work := slices.Concat(k.choices(step, width), k.checks(step, width))
	if step.Kind == pack.Review && !step.Asking { // the script follows from the verdict
		t.add(work)
		work = nil
	}
	script, next := script(step, width)
	start := t.add(script).From
	t.Work = Rows{start + next.From, start + next.To}
	if len(work) > 0 {
		if rows := t.add(work); step.Asking || len(step.Checks) > 0 {
			t.Work = rows
		}
	}
	if !step.Passed {
		t.hints(k, step, width)
	}
	if !step.Debrief.IsZero() {
		t.add(canvas.Styled(theme.Good, k.Words.Say(step.Debrief)).Wrap(width))
	}
	t.Answer = t.add(k.solution(step, width))
	bar := canvas.Styled(theme.Good, theme.Vertical+" ")
	if explained := t.add(markdown.Indent(k.prose(step.Explanation, width-bar.Width()), bar, bar)); t.Answer.From == t.Answer.To {
		t.Answer = explained
	}
	t.Answer.To = len(t.Lines)
	return t
}

func (t *Task) hints(k Kit, step *tutor.Step, width int) {
	var lines []canvas.Line
	latest := 0
	for i, hint := range step.Hints {
		marker := k.say(theme.Warn, "task.hint", "number", i+1, "of", len(step.Hints)+step.HintsLeft).Add(theme.Plain, " ")
		shown := hang(marker, k.prose(hint, width-marker.Width()))
		lines, latest = append(lines, shown...), len(shown)
	}
	end := t.add(lines).To
	t.Hint = Rows{end - latest, end}
}

// script returns the step's lines, and the rows of the one that runs next.
func script(step *tutor.Step, width int) (lines []canvas.Line, next Rows) {
	for i, line := range step.Script {
		marker := canvas.Styled(theme.Plain, "  ")
		switch {
		case i < step.Ran:
			marker = canvas.Styled(theme.Muted, theme.Pass+" ")
		case i == step.Ran:
			marker = canvas.Styled(theme.Accent, theme.Pointer+" ")
		}
		rows := syntax.Command(line).Hang(marker, width)
		if i <= step.Ran {
			next = Rows{len(lines), len(lines) + len(rows)}
		}
		lines = append(lines, rows...)
	}
	return lines, next
}

func verdict(tried, passed bool) canvas.Line {
	switch {
	case !tried:
		return canvas.Styled(theme.Muted, theme.Pending+" ")
	case passed:
		return canvas.Styled(theme.Good, theme.Pass+" ")
	}
	return canvas.Styled(theme.Bad, theme.Fail+" ")
}

func (k Kit) choices(step *tutor.Step, width int) []canvas.Line {
	var lines []canvas.Line
	for _, choice := range step.Choices {
		if step.Kind == pack.Review && !step.Asking && !choice.Right {
			continue
		}
		marker := verdict(choice.Picked, choice.Right).Add(theme.Accent|theme.Bold, choice.Letter).Add(theme.Plain, "  ")
		lines = append(lines, hang(marker, k.prose(choice.Text, width-marker.Width()))...)
	}
	// A review's snippet needs the rows.
	if half := width / 2; step.Kind == pack.Review && step.Asking && len(lines) == len(step.Choices) && widest(lines...) < half {
		rows := (len(lines) + 1) / 2
		for i, right := range lines[rows:] {
			lines[i] = padded(lines[i], half).Then(right)
		}
		return lines[:rows]
	}
	return lines
}

func (k Kit) checks(step *tutor.Step, width int) []canvas.Line {
	var lines []canvas.Line
	var taught []string
	for _, check := range step.Checks {
		if step.Kind == pack.Review && (!step.Tried || check.Passed) {
			continue // the choices say as much
		}
		judged := step.Tried && !check.Open && !check.Pending
		marker := verdict(judged, check.Passed)
		room := width - marker.Width()
		facts := []canvas.Line{canvas.Styled(theme.Plain, k.Words.Say(check.Name))}
		failed := judged && !check.Passed
		if judged {
			facts = append(facts, canvas.Styled(theme.Muted, k.Words.Say(check.Detail)))
		}
		if failed && !check.Expected.IsZero() {
			facts = append(facts, k.say(theme.Good, "task.expected", "value", check.Expected))
		}
		if failed && !check.Actual.IsZero() {
			facts = append(facts, k.say(theme.Bad, "task.actual", "value", check.Actual))
		}
		if len(step.Choices) > 0 { // their own marks give the verdict
			facts, marker = nil, canvas.Styled(theme.Plain, "  ")
		}
		rows := flow(room, facts...)
		if (failed || check.Pending) && check.Teaching != "" && !slices.Contains(taught, check.Teaching) {
			taught = append(taught, check.Teaching)
			rows = append(rows, hang(canvas.Styled(theme.Warn, theme.Note+" "), k.prose(check.Teaching, room-2))...)
		}
		lines = append(lines, hang(marker, rows)...)
	}
	return lines
}

// solution is the model answer, and its cost beside the learner's.
func (k Kit) solution(step *tutor.Step, width int) []canvas.Line {
	if step.Solution == nil || len(step.Solution.Lines) == 0 {
		return nil
	}
	label := k.say(theme.Title, "task.model_answer").Add(theme.Plain, "  ")
	var answer []canvas.Line
	for _, line := range step.Solution.Lines {
		answer = append(answer, syntax.Command(line))
	}
	var lines []canvas.Line
	if label.Width()+widest(answer...) <= width {
		lines = hang(label, answer)
	} else {
		lines = []canvas.Line{label}
		for _, line := range answer {
			lines = append(lines, line.Hang(canvas.Styled(theme.Muted, "> "), width)...)
		}
	}
	if step.Solution.Cost.RoundTrips == 0 {
		return lines
	}
	return append(lines, k.comparison(step, width)...)
}

func (k Kit) comparison(step *tutor.Step, width int) []canvas.Line {
	labels, costs := []canvas.Line{k.say(theme.Muted, "task.model")}, []attempt.Cost{step.Solution.Cost}
	if step.Cost.RoundTrips > 0 {
		labels, costs = append(labels, k.say(theme.Muted, "task.yours")), append(costs, step.Cost)
	}
	indent := widest(labels...) + 2
	// With room, each cost is one line of words; without, a column of figures under a heading.
	said, figures := make([][]canvas.Line, len(costs)), make([][]canvas.Line, len(costs))
	for i, cost := range costs {
		said[i] = k.counted(cost)
		for _, n := range []int64{cost.Steps.Total(), cost.RoundTrips, cost.ReplyBytes} {
			figures[i] = append(figures[i], canvas.Styled(theme.Bold, text.Number(n)))
		}
	}
	if lines := columns(labels, said, indent); widest(lines...) <= width {
		return lines
	}
	heading := []canvas.Line{k.say(theme.Muted, "task.steps"), k.say(theme.Muted, "task.round_trips"), k.say(theme.Muted, "task.reply_bytes")}
	return columns(slices.Insert(labels, 0, nil), slices.Insert(figures, 0, heading), indent)
}

// columns lines the rows' cells up after their labels.
func columns(labels []canvas.Line, rows [][]canvas.Line, indent int) []canvas.Line {
	lines := slices.Clone(labels)
	for column := range rows[0] {
		for y, row := range rows {
			lines[y] = padded(lines[y], indent).Then(row[column])
		}
		indent = widest(lines...) + 2
	}
	return lines
}

// TaskTitle is what the task pane's border says: the step's title, and its kind or that it is passed.
func (k Kit) TaskTitle(s *tutor.Snapshot) (left, right canvas.Line) {
	step := s.Step
	switch {
	case s.Traffic != nil:
		return k.say(theme.Title, "live.title", "address", s.Traffic.Address), k.say(theme.Muted, "live.clients", "count", text.Number(s.Traffic.Clients))
	case step == nil:
		return k.say(theme.Title, "task.sandbox"), nil
	case step.Passed && step.Kind.Graded():
		right = verdict(true, true).Then(k.say(theme.Good|theme.Bold, "task.passed"))
	default:
		right = k.say(theme.Muted, "task.kind_"+string(step.Kind))
	}
	return canvas.Styled(theme.Title, step.Title), right
}
