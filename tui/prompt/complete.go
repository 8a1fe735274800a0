package prompt

import (
	"slices"
	"strings"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/colon"
	"kvtutor/tui/syntax"
)

// maxNames is how many keys or fields one completion asks for.
const maxNames = 200

// Source knows the names in the learner's data. Its methods may take a while.
type Source interface {
	Keys(prefix string, limit int) []string
	Fields(key, prefix string, limit int) []string
}

// Completion is what could stand in place of the word before the cursor.
type Completion struct {
	text     string // the prompt when it was asked for
	from, at int    // the part of the word that is typed
	prefix   string // that part without its quotes
	words    []string
	keys     bool // keys fit too
	fields   bool // and so do the fields or members of
	of       string
	partial  bool // there may be more words than these
}

// choices are the words on offer, which further Tabs go through.
type choices struct {
	words  []string
	from   int
	picked int // -1 at first
}

// Complete is Tab. Places are the ids of lessons and steps. If names from the
// data fit, it returns a completion to Fill and then Offer, since the prompt
// never waits; otherwise it has done the work and returns nil.
func (p *Prompt) Complete(places []string) *Completion {
	p.search = nil
	if c := p.choices; c != nil {
		c.picked = (c.picked + 1) % len(c.words)
		p.replace(c.from, p.at, resp.Quote(c.words[c.picked]))
		return nil
	}
	c := Completion{text: p.text, from: p.at, at: p.at}
	start := p.lineStart(p.at)
	words := resp.Words(p.text[start:p.at])
	if last := len(words) - 1; last >= 0 && start+words[last].End == p.at {
		c.from, c.prefix, words = start+words[last].Start, words[last].Text, words[:last]
	}
	c.words = startingWith(c.prefix, c.fitting(syntax.Texts(words), places))
	if c.keys || c.fields {
		return &c
	}
	p.Offer(c)
	return nil
}

// fitting returns the fixed words that may follow those typed, and notes which names may.
func (c *Completion) fitting(typed, places []string) []string {
	if len(typed) == 0 && strings.HasPrefix(c.prefix, ":") {
		return colonNames()
	}
	if start := syntax.CommandAt(typed); start >= 0 {
		next := table.Read(typed[start:]).Next
		c.keys, c.of = next.Key, next.Of
		c.fields = next.Takes("field") || next.Takes("member")
		return next.Words
	}
	line, _ := colon.Lookup(typed[0])
	switch first := len(typed) == 1; {
	case line.Takes == colon.TakesCommand:
		if command := table.Find(typed[1:]...); first || (command != nil && command.Subs != nil) {
			return table.Read(typed[1:]).Next.Words
		}
	case line.Takes == colon.TakesKey:
		c.keys = first
	case line.Takes == colon.TakesStep && first:
		return placesLike(c.prefix, places)
	case strings.EqualFold(typed[len(typed)-1], "EACH"):
		return table.Read(nil).Next.Words
	}
	return line.Words
}

func colonNames() []string {
	var names []string
	for _, line := range colon.All() {
		names = append(names, ":"+line.Name)
	}
	slices.Sort(names)
	return names
}

// placesLike keeps lessons until a slash is typed, and steps after it.
func placesLike(prefix string, places []string) []string {
	return slices.DeleteFunc(slices.Clone(places), func(place string) bool {
		return strings.Contains(place, "/") != strings.Contains(prefix, "/")
	})
}

func startingWith(prefix string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return len(word) < len(prefix) || !strings.EqualFold(word[:len(prefix)], prefix)
	})
}

// Fill returns the completion with the names from the data that fit.
func (c Completion) Fill(source Source) Completion {
	var names []string
	if c.keys {
		names = source.Keys(c.prefix, maxNames)
	} else {
		names = source.Fields(c.of, c.prefix, maxNames)
	}
	c.words, c.partial = slices.Concat(names, c.words), len(names) >= maxNames
	return c
}

// Offer puts in the one word that fits, or as much as all share and lists them.
// It does nothing if the learner has typed on since asking.
func (p *Prompt) Offer(c Completion) {
	if c.text != p.text || c.at != p.at || len(c.words) == 0 {
		return
	}
	if len(c.words) == 1 {
		end := p.at
		if strings.HasPrefix(p.text[end:], " ") {
			end++
		}
		p.replace(c.from, end, resp.Quote(c.words[0])+" ")
		return
	}
	if shared := sharedStart(c.words); !c.partial && len(shared) >= len(c.prefix) && resp.Quote(shared) == shared {
		p.replace(c.from, p.at, shared)
	}
	p.choices = &choices{words: c.words, from: c.from, picked: -1}
}

func sharedStart(words []string) string {
	shared := words[0]
	for _, word := range words[1:] {
		for !strings.HasPrefix(word, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return strings.ToValidUTF8(shared, "")
}
