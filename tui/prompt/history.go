package prompt

import (
	"slices"
	"strings"
)

// history is the lines entered so far, oldest first.
type history struct {
	lines []string
	back  int    // how far the learner has gone up; 0 is the line being typed
	draft string // that line, kept meanwhile
}

// Remember puts the lines of earlier sittings, oldest first, before the history.
func (p *Prompt) Remember(lines []string) {
	p.history.lines = slices.Compact(slices.Concat(lines, p.history.lines))
	p.history.back = min(p.history.back, len(p.history.lines))
	if p.search != nil {
		p.search.found = len(p.history.lines) - 1
	}
}

func (h *history) add(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) != "" && (len(h.lines) == 0 || h.lines[len(h.lines)-1] != line) {
			h.lines = append(h.lines, line)
		}
	}
}

func (h *history) rewind() { h.back, h.draft = 0, "" }

// step goes further back, or forwards if by is negative.
func (h *history) step(by int, typed string) (line string, ok bool) {
	to := h.back + by
	if to < 0 || to > len(h.lines) {
		return "", false
	}
	if h.back == 0 {
		h.draft = typed
	}
	if h.back = to; to == 0 {
		return h.draft, true
	}
	return h.lines[len(h.lines)-to], true
}

// search is a search backwards through the history.
type search struct {
	query  string
	before string // the text to restore if the search is given up
	found  int    // the line on show, or where to start
	failed bool
}

// find shows the newest line, at or before from, that holds the query in any letter case.
func (p *Prompt) find(query string, from int) {
	p.search.query, p.search.failed = query, false
	if query == "" {
		return
	}
	for i := from; i >= 0; i-- {
		if line := p.history.lines[i]; strings.Contains(strings.ToLower(line), strings.ToLower(query)) {
			p.search.found = i
			p.set(line)
			return
		}
	}
	p.search.failed = true
}

// pressInSearch reports whether the search took the key. Any other key ends
// the search and goes on to edit the line that was found.
func (p *Prompt) pressInSearch(key string) bool {
	switch s := p.search; key {
	case "ctrl+r":
		p.find(s.query, s.found-1)
	case "backspace", "ctrl+h":
		query := []rune(s.query)
		p.find(string(query[:max(len(query)-1, 0)]), len(p.history.lines)-1)
	case "ctrl+g":
		p.set(s.before)
		p.search = nil
	default:
		if s.query != "" && !s.failed {
			p.history.back, p.history.draft = len(p.history.lines)-s.found, s.before
		}
		p.search = nil
		return key == "esc"
	}
	return true
}
