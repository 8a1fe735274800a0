package attempt

import (
	"slices"
	"strings"

	"kvtutor/engine"
	"kvtutor/engine/resp"
)

// Share tells the runner that outside clients use its engine too. No replay can
// bring their work back, so a line that is stopped inside stays as far as it got.
// The learner's own clients need no password.
func (r *Runner) Share() { r.shared = true }

// Outside is the entry of a command that an outside client sent.
func Outside(result *engine.Result) *Entry {
	const mostWords, mostBytes = 100, 1000
	words := slices.Clone(result.Args[:min(len(result.Args), mostWords)])
	for i, word := range words {
		if len(word) > mostBytes {
			words[i] = strings.ToValidUTF8(word[:mostBytes], "") + "…"
		}
	}
	if len(result.Args) > mostWords {
		words = append(words, "…")
	}
	e := &Entry{
		Line: resp.Quote(words...), Outsider: result.Client, MemoryDelta: result.MemoryDelta,
		Cost: Cost{Steps: result.Steps, RoundTrips: 1, ReplyBytes: result.ReplyBytes},
	}
	if result.Reply.Kind != resp.KindNone {
		e.Replies = []Reply{{Args: result.Args, Value: result.Reply, Protocol: result.Protocol}}
	}
	e.show(result)
	e.fillFormula()
	return e
}

// Mention adds an entry to the console without making it the last command.
func (a *Attempt) Mention(entry *Entry) {
	last := a.last
	a.add(entry)
	a.last = last
}
