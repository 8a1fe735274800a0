package line

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// maxJSONTries bounds the work on a line that is full of brackets.
const maxJSONTries = 32

// quoteJSON quotes each JSON object or array that splitting would break up.
func quoteJSON(s string, words []resp.Word) (string, int) {
	var out strings.Builder
	first, copied, tries := -1, 0, 0
	for _, w := range words {
		if w.Start < copied || !opensBracket(s[w.Start]) {
			continue
		}
		if tries++; tries > maxJSONTries {
			break
		}
		var doc json.RawMessage
		if json.NewDecoder(strings.NewReader(s[w.Start:])).Decode(&doc) != nil {
			continue
		}
		end := w.Start + len(doc)
		endsWord := end == len(s) || strings.IndexByte(blanks+";", s[end]) >= 0
		if !endsWord || !strings.ContainsAny(string(doc), blanks+`"`) {
			continue
		}
		if first < 0 {
			first = w.Start
		}
		out.WriteString(s[copied:w.Start] + resp.Quote(string(doc)))
		copied = end
	}
	return out.String() + s[copied:], first
}

func opensBracket(c byte) bool { return c == '{' || c == '[' }

// requote mends a line whose first faulty word has this fault.
func requote(fault resp.Fault) func(string, []resp.Word) (string, int) {
	return func(s string, words []resp.Word) (string, int) {
		i := slices.IndexFunc(words, func(w resp.Word) bool { return w.Fault != resp.NoFault })
		if i < 0 || words[i].Fault != fault {
			return s, -1
		}
		w := words[i]
		// The last guess always splits. The best is the first that its command can take too.
		best := ""
		for _, guess := range append(guesses(s, words[:i+1]), s[:w.Start]+resp.Quote(s[w.Start:])) {
			args, err := resp.Split(guess)
			if err != nil {
				continue
			}
			if !slices.Contains(table.Read(args).Roles, table.RoleUnknown) {
				return guess, w.FaultAt
			}
			best = cmp.Or(best, guess)
		}
		return best, w.FaultAt
	}
}

// guesses lists what a line may have meant, the likeliest first. The last of
// words is the faulty one.
func guesses(s string, words []resp.Word) []string {
	quoting := func(from, to int) string { return s[:from] + resp.Quote(s[from:to]) + s[to:] }
	w, last := words[len(words)-1], s[len(s)-1]
	var all []string

	// Markup, or something like JSON: <a href="/">Home</a>, {name: 'Ann'}
	for _, opener := range words[max(len(words)-maxJSONTries, 0):] {
		kind := strings.IndexByte("<{[", s[opener.Start])
		if kind < 0 {
			continue
		}
		end := strings.LastIndexByte(s, ">}]"[kind]) + 1
		if end > w.QuoteAt && (end == len(s) || strings.IndexByte(blanks, s[end]) >= 0) {
			all = append(all, quoting(opener.Start, end))
		}
	}
	switch quote := s[w.QuoteAt]; {
	case w.QuoteAt > w.Start: // it's
	case w.Fault == resp.UnclosedQuote: // "hello
		all = append(all, s+string(quote))
	case last == quote: // "say "hi" now"
		all = append(all, s[:w.Start]+resp.Quote(s[w.Start+1:len(s)-1]))
	default: // "a"b
		all = append(all, s[:w.FaultAt]+" "+s[w.FaultAt:])
	}
	if n := strings.IndexAny(s[w.Start:], blanks); n > 0 {
		all = append(all, quoting(w.Start, w.Start+n))
	}
	return all
}
