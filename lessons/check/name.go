package check

import (
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/pack"
)

// NameIn is what the learner sees the check called: the lesson's label for it, if there is one.
func (r Result) NameIn(plan *pack.Plan, lang text.Lang) text.Message {
	if label, ok := plan.Words(lang).Labels[r.ID]; ok {
		return text.Plain(plan.Fill(label.Markdown))
	}
	return r.Name
}

// nameOf puts a rule into words, for a lesson that gives it no label of its own.
func nameOf(rule pack.Rule) text.Message {
	switch rule := rule.(type) {
	case pack.Value:
		return valueName(rule)
	case pack.Absent:
		return say("absent", "count", len(rule.Keys), "keys", keyList(rule.Keys))
	case pack.Unchanged:
		return say("unchanged", "count", len(rule.Keys), "keys", keyList(rule.Keys))
	case pack.TTL:
		return ttlName(rule)
	case pack.Keys:
		if rule.Expect.Count != nil && rule.Expect.Count.High == 0 {
			return say("no_keys", "pattern", show(rule.Match))
		}
		return say("keys", "pattern", show(rule.Match))
	case pack.Kept:
		return say("kept", "pattern", show(rule.Match))
	case pack.Probe:
		return say("probe", "line", rule.Send.Text)
	case pack.Reply:
		if rule.Error != "" {
			return say("reply_error", "error", rule.Error)
		}
		return say("reply")
	case pack.Received:
		if rule.Client == 0 {
			return say("received_any")
		}
		return say("received", "client", rule.Client)
	case pack.Blocked:
		return say("blocked", "client", rule.Client)
	case pack.Uses:
		return say("uses", "count", len(rule.Commands), "commands", commandList(rule.Commands))
	case pack.Avoids:
		return say("avoids", "commands", commandList(rule.Commands))
	case pack.Budget:
		return budgetName(bounds(rule, attempt.Cost{}))
	case pack.Figure:
		return figureName(rule)
	case pack.Errors:
		return errorsName(rule)
	case pack.Latency:
		return windowName("latency", rule.Window, text.Duration(rule.AtMost))
	case pack.Expiring:
		return say("expiring", "pattern", show(rule.Match), "time", colon.Span(rule.Within))
	case pack.Row:
		return say("row", "key", show(rule.Key), "value", show(rule.Is))
	case pack.Agrees:
		return say("agrees")
	case pack.Rollback:
		return say("rollback")
	case pack.Rival:
		return say("rival")
	case pack.Crash:
		return say("crash")
	}
	return say("otherwise")
}

func valueName(rule pack.Value) text.Message {
	if (rule.Expect == pack.Expect{}) {
		return say("exists", "key", show(rule.Key))
	}
	return say("value", "key", show(rule.Key))
}

func ttlName(rule pack.TTL) text.Message {
	key := show(rule.Key)
	switch {
	case rule.None:
		return say("ttl_none", "key", key)
	case rule.Kept:
		return say("ttl_kept", "key", key)
	case rule.Is > 0:
		return say("ttl_is", "key", key, "time", colon.Span(rule.Is))
	case rule.AtLeast > 0 || rule.AtMost > 0:
		return say("ttl_fits", "key", key)
	}
	return say("ttl", "key", key)
}

func budgetName(all []bound) text.Message {
	var args []any
	for i, b := range all {
		args = append(args, []string{"first", "second", "third"}[i], b.amount(b.limit))
	}
	return say([]string{"budget_one", "budget_two", "budget_three"}[len(all)-1], args...)
}

func keyList(keys []string) string {
	shown := make([]string, len(keys))
	for i, key := range keys {
		shown[i] = show(key)
	}
	return strings.Join(shown, ", ")
}

func commandList(commands []*table.Command) string {
	titles := make([]string, len(commands))
	for i, c := range commands {
		titles[i] = c.Title()
	}
	return strings.Join(titles, ", ")
}
