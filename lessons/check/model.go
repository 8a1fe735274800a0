package check

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/blank"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/pack"
)

// Model is what came of an exercise's model answer, or of another step's script.
type Model struct {
	Cost    attempt.Cost // of the job, or of the whole script
	Reply   attempt.Reply
	figures map[string]string // of a lab
}

// Models keeps the model of each plan, for learners who have the same plans. It
// is safe for concurrent use, and the zero value is ready.
type Models struct{ byPlan sync.Map }

type planKey struct {
	step *pack.Step
	seed uint64
}

// Model runs the model answer or the script, once.
func (g *Grader) Model(ctx context.Context) (*Model, error) {
	if g.model != nil {
		return g.model, nil
	}
	key := planKey{g.plan.Step, g.plan.Seed}
	if g.Shared != nil {
		if known, ok := g.Shared.byPlan.Load(key); ok {
			return known.(*Model), nil
		}
	}
	r, err := g.setup.Try(ctx, g.plan.Model().Lines())
	if err != nil {
		return nil, err
	}
	m := &Model{Cost: CostOf(r.Records())}
	for _, record := range r.Records() {
		if n := len(record.Replies); n > 0 {
			m.Reply = record.Replies[n-1]
		}
	}
	if g.plan.Kind.Practical() {
		report, err := g.Grade(ctx, r)
		if err != nil {
			return nil, err
		}
		m.Cost = report.Cost
	}
	if m.figures, err = g.figures(ctx, r); err != nil {
		return nil, err
	}
	// A run that was stopped may have been graded on less than all of it.
	if g.model = m; g.Shared != nil && ctx.Err() == nil {
		g.Shared.byPlan.Store(key, m)
	}
	return m, nil
}

// Fill puts the model's figures into an explanation.
func (m *Model) Fill(markdown string) string {
	values := map[string]string{
		"steps":       text.Number(m.Cost.Steps.Total()),
		"round_trips": text.Number(m.Cost.RoundTrips),
		"reply_bytes": text.Number(m.Cost.ReplyBytes),
		"reply":       m.shortReply(),
	}
	maps.Copy(values, m.figures)
	return blank.Parse(markdown).Fill(blank.Values(values))
}

func (m *Model) replyItems() []string { return Flatten(m.Reply.Args, m.Reply.Value) }

// shortReply is the reply as it would be typed for a prediction.
func (m *Model) shortReply() string {
	items := m.replyItems()
	switch {
	case m.Reply.Value.IsError():
		code, _, _ := strings.Cut(items[0], " ")
		return code
	case len(items) == 0:
		return emptyArray
	}
	return resp.Quote(items...)
}

const emptyArray = "(empty array)"

// Solution returns the lines that pass the step.
func (g *Grader) Solution(ctx context.Context) ([]string, error) {
	switch {
	case !g.plan.Kind.Asks():
		return g.plan.Model().Texts(), nil
	case g.plan.Answer != "":
		return []string{g.plan.Answer}, nil
	}
	m, err := g.Model(ctx)
	if err != nil {
		return nil, err
	}
	if g.plan.Ask == pack.AskReply {
		return []string{m.shortReply()}, nil
	}
	return []string{text.Number(m.figure(g.plan.Ask))}, nil
}

func (m *Model) figure(ask pack.Ask) int64 {
	if ask == pack.AskSteps {
		return m.Cost.Steps.Total()
	}
	return m.Cost.RoundTrips
}

// Unanswered is how a prediction or a review stands before the first guess.
func (g *Grader) Unanswered() Result { return Result{Name: say(string(g.plan.Kind))} }

// Guess judges an answer to a prediction. One with choices is a lower-case letter.
func (g *Grader) Guess(ctx context.Context, guess string) (Result, error) {
	result := g.Unanswered()
	result.ID, result.Tried = guess, true
	if g.plan.Answer != "" {
		result.Passed = guess == g.plan.Answer
		return result, nil
	}
	m, err := g.Model(ctx)
	if err != nil {
		return result, err
	}
	if g.plan.Ask == pack.AskReply {
		result.Passed = m.isReply(guess)
		return result, nil
	}
	n, _ := colon.Count(guess)
	truth, leeway := m.figure(g.plan.Ask), int64(2)
	if g.plan.Ask == pack.AskRoundTrips && truth <= 5 {
		leeway = 1
	}
	switch {
	case g.plan.Lesson.Exam:
		result.Passed = int64(n)*leeway >= truth && int64(n) <= truth*leeway
	case int64(n)*leeway < truth:
		result.Detail = say("guess_low")
	case int64(n) > truth*leeway:
		result.Detail = say("guess_high")
	default:
		result.Passed, result.Detail = true, say("guess_near", "amount", text.M("unit."+string(g.plan.Ask), "count", text.Number(truth)))
	}
	return result, nil
}

// isReply takes a reply as redis-cli prints it, or as people say it: "1", "nil", "a, b", "error".
func (m *Model) isReply(guess string) bool {
	items := m.replyItems()
	bare := strings.ToLower(strings.Trim(guess, "() "))
	switch {
	case guess == m.shortReply() || guess == resp.Format(m.Reply.Value.Plain()):
		return true
	case m.Reply.Value.IsError():
		return strings.Contains(bare, "error") || strings.HasPrefix(bare, strings.ToLower(m.shortReply()))
	case len(items) == 0:
		return strings.Contains(bare, "empty") || bare == "[]" || bare == "nothing"
	case m.Reply.Value.Kind == resp.KindStatus:
		return strings.EqualFold(strings.Trim(guess, `"'`), items[0])
	case len(items) == 1 && guess == items[0]:
		return true
	}
	var words []string
	for _, w := range resp.Words(strings.ReplaceAll(strings.Trim(guess, "[]"), ", ", " ")) {
		switch word := strings.ToLower(w.Text); {
		case w.Quoted():
			words = append(words, w.Text)
		case word == "nil" || word == "null" || word == pack.Nil:
			words = append(words, pack.Nil)
		case word != "(integer)" && !isItemNumber(word):
			words = append(words, w.Text)
		}
	}
	if slices.Equal(words, items) {
		return true
	}
	command := table.Find(m.Reply.Args...)
	return command != nil && likeness{anyOrder: command.Unordered()}.lists(words, items)
}

// isItemNumber reports whether a word is one of the "1)" that redis-cli prints.
func isItemNumber(word string) bool {
	return len(word) > 1 && strings.TrimLeft(word, "0123456789") == ")"
}
