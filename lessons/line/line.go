// Package line reads lines as people really type, paste and save them.
//
// Read cuts a file or a paste into lines, and Parse turns each into arguments.
// What can mean only one thing is cleaned silently: indentation, a comment
// line, a copied prompt. What redis-cli would take for data, though the learner
// hardly meant it so, is refused with the cause and the line that would work.
package line

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// The limits on one line.
const (
	MaxLength = 16 << 20  // bytes
	MaxRepeat = 1_000_000 // the count in "3 INCR n"
)

const blanks = " \t\r\n\v\f"

// Line is a line that is ready to run.
type Line struct {
	Text   string   // without indentation and prompt; parsing it gives the same Line
	Args   []string // without the repeat prefix; none for a blank line or a comment
	Repeat int      // how often to run it: 1 without a prefix
}

// IsBlank reports whether there is nothing to run.
func (l Line) IsBlank() bool { return len(l.Args) == 0 }

// IsColon reports whether the line is meant for the tutor instead of Redis.
func (l Line) IsColon() bool { return !l.IsBlank() && strings.HasPrefix(l.Args[0], ":") }

// Refusal is why a line is not run.
type Refusal struct {
	// Message names the cause and shows Cleaned. It is safe to print.
	Message text.Message
	// Cleaned is the line that was probably meant, or "" if there is no telling.
	Cleaned string
}

func (r *Refusal) Error() string { return text.New(text.English).Say(r.Message) }

// Parse splits one line as redis-cli does. Beside a refusal, only Text is set,
// and not even that for a line past MaxLength.
func Parse(typed string) (Line, *Refusal) {
	if len(typed) > MaxLength {
		return Line{}, tooLong()
	}
	s := withoutPrompt(typed)
	if s == "" || s[0] == '#' {
		return Line{}, nil
	}
	words := resp.Words(s)
	if refusal := doubt(s, words); refusal != nil {
		return Line{Text: s}, refusal
	}

	l := Line{Text: s, Args: make([]string, len(words)), Repeat: 1}
	for i, w := range words {
		l.Args[i] = w.Text
	}
	if hasRepeat(words) {
		n, _ := strconv.Atoi(l.Args[0]) // a number too large for an int comes back as the largest
		if n < 1 || n > MaxRepeat {
			return Line{Text: s}, &Refusal{Message: text.M("line.repeat", "limit", text.Number(MaxRepeat))}
		}
		l.Args, l.Repeat = l.Args[1:], n
	}
	return l, nil
}

func tooLong() *Refusal {
	return &Refusal{Message: text.M("line.too_long", "limit", text.Bytes(MaxLength))}
}

func hasRepeat(words []resp.Word) bool {
	if len(words) < 2 || words[0].Text == "" || words[0].Text[0] > '9' {
		return false
	}
	_, err := strconv.Atoi(words[0].Text)
	return !errors.Is(err, strconv.ErrSyntax)
}

// prompt matches any run of a shell's prompt, redis-cli's, and its name.
var prompt = sync.OnceValue(func() *regexp.Regexp {
	const (
		server = `(?:redis|not connected|(?:redis )?[\w.:\[\]-]+:\d+)?`
		state  = `(?:\[\d+\])?(?:\(TX\))?(?:\(subscribed mode\))?`
	)
	return regexp.MustCompile(`^(?:[\s\v\x{FEFF}]|` + server + state + `>|(?:\$|redis-cli)(?:\s|$))*`)
})

func withoutPrompt(s string) string {
	// Most lines open with a command, and are spared the expression.
	if first, _, _ := strings.Cut(s, " "); table.Find(first) == nil {
		s = s[len(prompt().FindString(s)):]
	}
	s = strings.TrimRight(s, blanks)
	// Odd spaces are harmless where nothing is left to run.
	if rest := strings.TrimLeftFunc(s, unicode.IsSpace); rest == "" || rest[0] == '#' {
		return rest
	}
	return s
}
