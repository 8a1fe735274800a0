package check

import (
	"context"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

// answer is one acceptable reply.
type answer struct {
	items     []string
	unordered bool
}

// replyMemory spares a reply check from working anything out twice.
type replyMemory struct {
	here, onTwin []answer
	verdicts     map[heard]verdict
}

// heard is a line with so many replies: one that blocked gets another later.
type heard struct {
	record  *attempt.Record
	replies int
}

type verdict uint8

const (
	otherAnswer verdict = iota + 1
	onlyHere
	rightAnswer
)

// reply looks for the line that gave the answer and adds least to the job of
// some other lines. It returns those lines with it.
func (g *Grader) reply(ctx context.Context, index int, rule pack.Reply, r *attempt.Runner, others []*attempt.Record) (Result, []*attempt.Record, error) {
	memory := g.replies[index]
	if memory == nil {
		memory = &replyMemory{}
		g.replies[index] = memory
	}
	known := memory.verdicts
	memory.verdicts = map[heard]verdict{}
	var best []*attempt.Record
	var result Result
	misses := 0
	for _, record := range r.Records() {
		// A job costs at least what its line does, so this one could not do better.
		if len(record.Replies) == 0 || best != nil && !g.cheaper([]*attempt.Record{record}, best) {
			continue
		}
		key := heard{record, len(record.Replies)}
		v := known[key]
		if v == 0 {
			var err error
			if v, err = g.weigh(ctx, rule, memory, r, record); err != nil {
				return Result{}, nil, err
			}
		}
		memory.verdicts[key] = v
		switch last := record.Replies[len(record.Replies)-1]; {
		case v == rightAnswer:
			if job := jobOf(append(slices.Clip(others), record), r.Records()); best == nil || g.cheaper(job, best) {
				best = job
			}
		case v == onlyHere:
			result = failure("only_here")
			result.Tried = true
		case rule.Error == "" && !last.Value.IsError() && (!record.Writes() || g.answeredByAWrite()):
			want, got := memory.here[0].items, readings(record)[0]
			result = mismatch(brief(want), brief(got))
			misses++
			result.Tried, result.Outline, result.Misses = true, outline(want, got), misses
		}
	}
	if best != nil {
		return pass(), best, nil
	}
	return result, others, nil
}

// answeredByAWrite reports whether the model answer ends in a write, so that any write's reply is a try.
func (g *Grader) answeredByAWrite() bool {
	model := g.plan.Model()
	if len(model) == 0 {
		return false
	}
	last := table.Find(model[len(model)-1].Args...)
	return last != nil && last.Has(table.Write)
}

// outline says how the wanted items differ from those got, without naming them.
func outline(want, got []string) text.Message {
	switch {
	case len(want) == 0:
		return say("nothing")
	case len(want) != len(got):
		return say("so_many", "count", text.Number(len(want)))
	case likeness{anyOrder: true}.lists(want, got):
		return say("other_order")
	}
	return say("other_items", "count", text.Number(len(want)))
}

// cheaper prefers a job that is within every budget, then the one of fewer steps.
func (g *Grader) cheaper(job, than []*attempt.Record) bool {
	a, b := CostOf(job), CostOf(than)
	for _, c := range g.plan.Checks {
		if rule, ok := c.Rule.(pack.Budget); ok && budget(rule, a).Passed != budget(rule, b).Passed {
			return budget(rule, a).Passed
		}
	}
	return a.Steps.Total() < b.Steps.Total()
}

func (g *Grader) weigh(ctx context.Context, rule pack.Reply, memory *replyMemory, r *attempt.Runner, record *attempt.Record) (v verdict, err error) {
	if rule.Error != "" {
		if slices.ContainsFunc(record.Replies, func(reply attempt.Reply) bool { return holdsError(reply.Value, rule.Error) }) {
			return rightAnswer, nil
		}
		return otherAnswer, nil
	}
	start, err := g.setup.Data(ctx)
	if err != nil {
		return 0, err
	}
	if memory.here == nil {
		if memory.here, err = g.answers(ctx, rule, g.setup); err != nil {
			return 0, err
		}
	}
	said := record
	if countsStrays(record, r.Records(), start) {
		if said, err = redoOn(ctx, g.setup, r, record); err != nil {
			return 0, err
		}
	}
	type match struct{ reading, answer int }
	var matches []match
	for i, reading := range readings(said) {
		for j, a := range memory.here {
			if a.accepts(reading, rule) {
				matches = append(matches, match{i, j})
			}
		}
	}
	if len(matches) == 0 {
		return otherAnswer, nil
	}
	if memory.onTwin == nil {
		if memory.onTwin, err = g.answers(ctx, rule, g.twin); err != nil {
			return 0, err
		}
	}
	again, err := redoOn(ctx, g.twin, r, record)
	if err != nil {
		return 0, err
	}
	onTwin := readings(again)
	for _, m := range matches {
		if m.reading < len(onTwin) && memory.onTwin[m.answer].accepts(onTwin[m.reading], rule) {
			return rightAnswer, nil
		}
	}
	return onlyHere, nil
}

// redoOn runs a line's job on a set-up, and returns what the line did there.
func redoOn(ctx context.Context, setup *attempt.Setup, r *attempt.Runner, record *attempt.Record) (*attempt.Record, error) {
	_, copies, err := rerun{setup: setup, of: r, job: jobOf([]*attempt.Record{record}, r.Records())}.run(ctx, 1)
	return copies[record], err
}

// countsStrays reports whether a line asked about all keys, as DBSIZE does,
// after the learner had added keys of their own and changed no other.
func countsStrays(record *attempt.Record, records []*attempt.Record, start looker) (strays bool) {
	if !record.Ran(func(c *table.Command) bool { return c.Name == "dbsize" || c.Name == "keys" || c.Name == "scan" }) {
		return false
	}
	for _, earlier := range records[:slices.Index(records, record)] {
		if earlier.WroteAny(func(key string) bool { return typeOf(start, key) != noType }) {
			return false
		}
		strays = strays || earlier.Writes()
	}
	return strays
}

func holdsError(v resp.Value, part string) bool {
	return v.IsError() && strings.Contains(v.Str, part) || slices.ContainsFunc(v.Items, func(item resp.Value) bool { return holdsError(item, part) })
}

// readings lists what a line can be taken to say: all its replies together, then each alone.
func readings(record *attempt.Record) [][]string {
	if record == nil {
		return nil
	}
	var alone [][]string
	for _, reply := range record.Replies {
		parts := []resp.Value{reply.Value}
		if c := table.Find(reply.Args...); c != nil && c.Name == "exec" && len(reply.Value.Items) > 0 {
			parts = reply.Value.Items
		}
		for _, part := range parts {
			alone = append(alone, Flatten(reply.Args, part))
		}
	}
	if len(alone) <= 1 {
		return alone
	}
	return append([][]string{slices.Concat(alone...)}, alone...)
}

func (a answer) accepts(items []string, rule pack.Reply) bool {
	if rule.Picks == 0 {
		return likeness{rule.AnyOrder || a.unordered, rule.Within}.lists(items, a.items)
	}
	return len(items) == rule.Picks && !slices.ContainsFunc(items, func(item string) bool { return !slices.Contains(a.items, item) })
}

// answers runs each of a rule's scripts on a set-up.
func (g *Grader) answers(ctx context.Context, rule pack.Reply, setup *attempt.Setup) ([]answer, error) {
	scripts := rule.SameAs
	if len(scripts) == 0 {
		scripts = []pack.Script{g.plan.Model()}
	}
	answers := make([]answer, len(scripts))
	for i, script := range scripts {
		if len(script) == 1 && pack.Looks(script[0].Args) {
			data, err := setup.Data(ctx)
			if err != nil {
				return nil, err
			}
			args := script[0].Args
			answers[i] = answer{look(data, args...), table.Find(args...).Unordered()}
			continue
		}
		r, err := setup.Try(ctx, script.Lines())
		if err != nil {
			return nil, err
		}
		for _, record := range r.Records() {
			if len(record.Replies) > 0 {
				answers[i] = answer{readings(record)[0], record.Ran((*table.Command).Unordered)}
			}
		}
	}
	return answers, nil
}

// Guessable returns the reply checks for which the twin has the same answer as
// the set-up, so that typing the answer out would pass.
func (g *Grader) Guessable(ctx context.Context) (guessable []pack.Check, err error) {
	for _, c := range g.plan.Checks {
		rule, ok := c.Rule.(pack.Reply)
		if !ok || rule.Error != "" {
			continue
		}
		here, err := g.answers(ctx, rule, g.setup)
		if err != nil {
			return nil, err
		}
		onTwin, err := g.answers(ctx, rule, g.twin)
		if err != nil {
			return nil, err
		}
		for i, a := range here {
			if rule.Picks > 0 && slices.ContainsFunc(a.items, func(item string) bool { return slices.Contains(onTwin[i].items, item) }) ||
				onTwin[i].accepts(a.items, rule) {
				guessable = append(guessable, c)
				break
			}
		}
	}
	return guessable, nil
}
