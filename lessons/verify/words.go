package verify

import (
	"maps"
	"slices"
	"strings"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
)

// words proves a step's text in one language.
func (p *proof) words(lesson *pack.Text) {
	words := lesson.Step(p.plan.Step)
	if p.plan.Kind.Practical() && (len(words.Hints) == 0 || words.Explanation.Markdown == "") {
		p.fail(lesson.File, words.At, "no_help")
	}
	if p.plan.Fill(words.Title) != words.Title {
		p.fail(lesson.File, words.At, "title_variable")
	}
	passages := slices.Concat([]pack.Passage{words.Task, words.Explanation}, words.Hints, words.Choices, slices.Collect(maps.Values(words.Whys)))
	slices.SortFunc(passages, func(a, b pack.Passage) int { return a.At - b.At })
	for _, passage := range passages {
		p.blanks(lesson.File, passage, passage == words.Explanation)
		passage.Markdown = p.plan.Fill(passage.Markdown)
		p.passage(lesson.File, passage.Examples())
	}
}

// passage runs the examples under one heading, each on what those before it left.
func (p *proof) passage(file string, examples []pack.Example) {
	runners := map[bool]*attempt.Runner{}
	for _, example := range examples {
		if runners[example.After] == nil {
			var first pack.Script
			if example.After {
				first = p.plan.Model()
			}
			r, err := p.grader.Setup().Try(p.ctx, first.Lines())
			if !p.sound(err, first) {
				return
			}
			runners[example.After] = r
		}
		p.examples++
		p.example(file, example, runners[example.After])
	}
}

func (p *proof) example(file string, example pack.Example, r *attempt.Runner) {
	l, refusal := line.Parse(example.Typed)
	if refusal != nil {
		p.fail(file, example.At, "cannot_run", "why", refusal.Message)
		return
	}
	if l.IsBlank() {
		return
	}
	entry := r.Run(p.ctx, l)
	if entry.Refused {
		p.fail(file, example.At, "cannot_run", "why", entry.Notes[0])
		return
	}
	var printed []string
	for l := range strings.Lines(entry.Printed()) {
		if l = strings.TrimRight(l, " \r\n"); l != "" {
			printed = append(printed, l)
		}
	}
	want := example.Reply
	if n := len(want) - 1; n >= 0 && (want[n] == "…" || want[n] == "...") && len(printed) > n {
		want, printed = want[:n], printed[:n]
	}
	failed := slices.ContainsFunc(entry.Replies, func(reply attempt.Reply) bool { return reply.Value.IsError() })
	if (len(example.Reply) > 0 || failed) && !slices.Equal(want, printed) {
		const shown = 20
		p.fail(file, example.At, "other_reply", "reply", strings.Join(printed[:min(len(printed), shown)], "\n"))
	}
}
