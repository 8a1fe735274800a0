package pane

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/meter"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// detail is how much room the cost pane spends on each figure.
type detail uint8

const (
	charted detail = iota // a bar for each kind of step, and the complexity's notes
	labelled
	brief
)

// Cost lays out what the last command cost, in as much detail as fits a height.
// If the lines are not complete, they leave out the sparkline that Recent gives.
func (k Kit) Cost(s *tutor.Snapshot, width, height int) (lines []canvas.Line, complete bool) {
	if s.Last == nil {
		return k.say(theme.Muted, "cost.empty").Wrap(width), true
	}
	for _, d := range []detail{charted, labelled} {
		if lines := k.labelledCost(s, width, d); len(lines) <= height {
			return lines, true
		}
	}
	e := s.Last
	figures := k.counted(e.Cost)
	if e.Outsider == 0 {
		figures = append(figures, k.figure("cost.took_brief", "time", text.Duration(e.Took)))
	}
	if e.MemoryDelta != 0 {
		figures = append(figures, k.figure("cost.memory_brief", "size", signed(e.MemoryDelta)))
	}
	formula, counted := k.complexity(e, width, brief), flow(width, figures...)
	if lines = slices.Concat(formula, counted); len(formula) >= height { // the steps must stay in view
		lines = slices.Concat(counted[:1], formula, counted[1:])
	}
	return append(lines, firstFacts(width, height-len(lines), k.kinds(e.Cost.Steps))...), false
}

// firstFacts lays out as many whole facts as fit, and marks that there are more.
func firstFacts(width, height int, facts []canvas.Line) []canvas.Line {
	for n := len(facts); n > 0; n-- {
		kept := slices.Clone(facts[:n])
		if n < len(facts) {
			kept[n-1] = kept[n-1].Add(theme.Muted, " "+theme.Ellipsis)
		}
		if lines := flow(width, kept...); len(lines) <= height {
			return lines
		}
	}
	return nil
}

func pipelined(e *attempt.Entry) bool { return strings.EqualFold(e.Line, ":end") }

func (k Kit) labelledCost(s *tutor.Snapshot, width int, d detail) []canvas.Line {
	e := s.Last
	labels := []canvas.Line{
		k.say(theme.Muted, "cost.counted"), k.say(theme.Muted, "cost.modelled"),
		k.say(theme.Muted, "cost.measured"), k.say(theme.Muted, "cost.recent"),
	}
	indent := widest(labels...) + 2
	room := width - indent
	kinds := flow(room, k.kinds(e.Cost.Steps)...)
	if d == charted {
		kinds = k.kindBars(e.Cost.Steps, room)
	}
	memory := k.say(theme.Plain, "cost.memory_same")
	if e.MemoryDelta != 0 {
		memory = k.figure("cost.memory", "size", signed(e.MemoryDelta))
	}
	sections := [][]canvas.Line{
		append(flow(room, k.counted(e.Cost)...), kinds...),
		memory.Wrap(room),
		k.figure("cost.took", "time", text.Duration(e.Took)).Wrap(room),
	}
	if e.Outsider != 0 { // an outside client's commands are not timed
		sections[2] = nil
	}
	if spark := Recent(s, max(room/3, 1)); spark != nil {
		sections = append(sections, spark.Add(theme.Plain, " ").Then(k.say(theme.Muted, "cost.recent_steps")).Wrap(room))
	}
	lines := k.complexity(e, width, d)
	if d == charted && len(lines) > 0 {
		lines = append(lines, nil)
	}
	for i, section := range sections {
		lines = append(lines, hang(padded(labels[i], indent), section)...)
	}
	return lines
}

// complexity is the formula with its letters filled in.
func (k Kit) complexity(e *attempt.Entry, width int, d detail) []canvas.Line {
	if e.Result != nil && e.Result.Queued {
		return k.say(theme.Muted, "cost.queued").Wrap(width)
	}
	if e.Formula.IsZero() {
		return nil
	}
	formula := canvas.Styled(theme.Accent|theme.Bold, e.Formula.String())
	var letters []canvas.Line
	for _, amount := range e.Amounts {
		letters = append(letters, k.letter(amount, d != brief))
	}
	if e.Cost.RoundTrips > 1 || pipelined(e) { // the steps are those of many commands
		formula = formula.Add(theme.Plain, " ").Then(k.say(theme.Plain, "cost.one_call", "command", e.Command.Title()))
		if e.Command.Name == "scan" {
			letters = append(letters, k.say(theme.Plain, "cost.whole_scan"))
		}
	}
	if d == brief {
		return flow(width, slices.Insert(letters, 0, formula)...)
	}
	if len(letters) == 0 {
		letters = append(letters, k.say(theme.Muted, "cost.constant"))
	}
	lines := hang(formula.Add(theme.Plain, "  "), flow(width-formula.Width()-2, letters...))
	if formula.Width() > width/3 {
		lines = flow(width, slices.Insert(letters, 0, formula)...)
	}
	if d == charted && e.Command != nil {
		for _, note := range e.Command.Complexity().Notes {
			lines = append(lines, k.say(theme.Muted, note).Wrap(width)...)
		}
	}
	return lines
}

func (k Kit) letter(a table.Amount, explained bool) canvas.Line {
	line := canvas.Styled(theme.Accent, a.Name).Add(theme.Plain, " = ")
	switch {
	case !a.Known:
		return line.Then(k.say(theme.Plain, a.Meaning()))
	case explained:
		return line.Add(theme.Bold, text.Number(a.Count)).Add(theme.Muted, k.Words.T("cost.meaning", "meaning", text.M(a.Meaning())))
	}
	return line.Then(k.count(a.Unit(), a.Count))
}

func (k Kit) counted(c attempt.Cost) []canvas.Line {
	return []canvas.Line{k.count("unit.steps", c.Steps.Total()), k.count("unit.round_trips", c.RoundTrips), k.count("unit.reply_bytes", c.ReplyBytes)}
}

// taken lists the kinds of step that were taken, the commonest first.
func taken(steps meter.Steps) []meter.Kind {
	var kinds []meter.Kind
	for kind := range meter.Kinds {
		if steps[kind] > 0 {
			kinds = append(kinds, kind)
		}
	}
	slices.SortStableFunc(kinds, func(a, b meter.Kind) int { return cmp.Compare(steps[b], steps[a]) })
	return kinds
}

func (k Kit) kinds(steps meter.Steps) []canvas.Line {
	var facts []canvas.Line
	for _, kind := range taken(steps) {
		facts = append(facts, k.say(theme.Muted, "cost.kind_"+kind.String(), "count", text.Number(steps[kind])))
	}
	return facts
}

func (k Kit) kindBars(steps meter.Steps, width int) []canvas.Line {
	const longestBar = 24
	kinds, lines := taken(steps), k.kinds(steps)
	indent := widest(lines...) + 1
	for i, kind := range kinds {
		share := float64(steps[kind]) / float64(steps.Total())
		length := math.Round(share * float64(min(max(width-indent, 0), longestBar)))
		lines[i] = padded(lines[i], indent).Add(theme.Series1, strings.Repeat(theme.Heavy, int(length)))
	}
	return lines
}

// Recent is a sparkline of the steps of up to n recent commands, on a log
// scale so that one bulk load does not flatten the rest. It is nil before the second.
func Recent(s *tutor.Snapshot, n int) canvas.Line {
	var heights []float64
	for _, e := range slices.Backward(s.Console) {
		if e.Command != nil && len(heights) < n {
			heights = append(heights, math.Log1p(float64(e.Cost.Steps.Total())))
		}
	}
	if len(heights) < 2 {
		return nil
	}
	// Without a floor under the top, a few cheap commands would look as tall as they can be.
	top := max(slices.Max(heights), math.Log1p(1000))
	var line canvas.Line
	for i, height := range slices.Backward(heights) {
		style := theme.Muted
		if i == 0 {
			style = theme.Accent
		}
		line = append(line, canvas.Span{Style: style, Text: canvas.Spark(height / top)})
	}
	return line
}

// CostTitle is what the cost pane's border says.
func (k Kit) CostTitle(last *attempt.Entry) canvas.Line {
	title := k.say(theme.Title, "cost.title")
	if last == nil || last.Command == nil {
		return title
	}
	name := last.Command.Title()
	if word, _, _ := strings.Cut(last.Line, " "); pipelined(last) {
		name = ":pipeline"
	} else if strings.EqualFold(word, ":"+name) {
		name = word
	} else if strings.HasPrefix(word, ":") {
		name = word + " " + name
	}
	return canvas.Facts(title, canvas.Styled(theme.Command, name))
}

func signed(bytes int64) string {
	if bytes > 0 {
		return "+" + text.Bytes(bytes)
	}
	return text.Bytes(bytes)
}
