package line

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

// A repair undoes one kind of slip. It returns the better line and the offset
// of the slip, or a negative offset if the line has none.
type repair struct {
	message string
	apply   func(s string, words []resp.Word) (repaired string, at int)
}

// Each repair sees the work of those before it, so that the cleaned line is
// rid of every slip at once.
var repairs = []repair{
	{"line.curly_quotes", straightenQuotes},
	{"line.wide_space", plainSpaces(isWideSpace)},
	{"line.no_break_space", plainSpaces(isOddSpace)},
	{"line.wide_name", narrowName},
	{"line.json", quoteJSON},
	{"line.comment", dropComment},
	{"line.semicolon", dropSemicolon},
	{"line.unclosed_quote", requote(resp.UnclosedQuote)},
	{"line.after_quote", requote(resp.TextAfterQuote)},
}

// doubt refuses a line for the leftmost of its slips, if it has any.
func doubt(s string, words []resp.Word) *Refusal {
	switch {
	case strings.IndexByte(s, 0) >= 0:
		return &Refusal{Message: text.M("line.nul")}
	case len(s) > 1 && s[0] == '-' && !unicode.IsDigit(rune(s[1])):
		return &Refusal{Message: text.M("line.option", "option", shown(words[0].Text))}
	}
	cleaned, cause, first := s, "", len(s)
	for _, r := range repairs {
		repaired, at := r.apply(cleaned, words)
		if at < 0 {
			continue
		}
		if cause == "" || at < first {
			cause, first = r.message, at
		}
		cleaned = withoutPrompt(repaired)
		words = resp.Words(cleaned)
	}
	if cause == "" {
		return nil
	}
	if instead := SQL(strings.Fields(s[:min(len(s), 100)])); !instead.IsZero() {
		return &Refusal{Message: text.M("line.sql", "instead", instead)}
	}
	column := utf8.RuneCountInString(s[:first]) + 1
	return &Refusal{text.M(cause, "cleaned", shown(cleaned), "column", text.Number(column)), cleaned}
}

// shown is as much of s as suits a message, with nothing that a terminal would act on.
func shown(s string) string {
	const most = 300
	var b strings.Builder
	for _, r := range s {
		switch {
		case b.Len() >= most:
			return b.String() + "…"
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(resp.Repr(string(r)), `"`))
		}
	}
	return b.String()
}

func straightenQuotes(s string, _ []resp.Word) (string, int) {
	return mapUnquoted(s, func(r rune) rune {
		switch r {
		case '“', '”', '„':
			return '"'
		case '‘', '’':
			return '\''
		}
		return r
	})
}

func isWideSpace(r rune) bool { return r == '\u3000' }

func isOddSpace(r rune) bool { return unicode.Is(unicode.Zs, r) }

func plainSpaces(is func(rune) bool) func(string, []resp.Word) (string, int) {
	return func(s string, _ []resp.Word) (string, int) {
		return mapUnquoted(s, func(r rune) rune {
			if is(r) {
				return ' '
			}
			return r
		})
	}
}

// narrowName narrows the whole line: an input method that was left on for the
// command's name was on for its options and numbers too.
func narrowName(s string, words []resp.Word) (string, int) {
	isWide := func(r rune) bool { return '！' <= r && r <= '～' }
	if len(words) == 0 || !strings.ContainsFunc(words[nameAt(words)].Text, isWide) {
		return s, -1
	}
	return mapUnquoted(s, func(r rune) rune {
		if isWide(r) {
			return r - '！' + '!'
		}
		return r
	})
}

func nameAt(words []resp.Word) int {
	if hasRepeat(words) {
		return 1
	}
	return 0
}

func dropComment(s string, words []resp.Word) (string, int) {
	sorts := false
	for i, w := range words[:max(len(words)-1, 0)] {
		sorts = sorts || strings.EqualFold(w.Text, "sort") || strings.EqualFold(w.Text, "sort_ro")
		if w.Text == "#" && !w.Quoted() && (!sorts || !strings.EqualFold(words[i-1].Text, "get")) {
			return s[:w.Start], w.Start
		}
	}
	return s, -1
}

func dropSemicolon(s string, words []resp.Word) (string, int) {
	if !strings.HasSuffix(s, ";") || words[len(words)-1].Fault == resp.UnclosedQuote {
		return s, -1
	}
	return strings.TrimRight(s, ";"+blanks), len(s) - 1
}

// mapUnquoted changes the characters beyond ASCII that stand outside quotes,
// and gives the offset of the first change. A quote that is never closed
// protects nothing, since its partner may be among the characters to change.
func mapUnquoted(s string, change func(rune) rune) (string, int) {
	if utf8.RuneCountInString(s) == len(s) {
		return s, -1 // no character is beyond ASCII
	}
	var out []byte
	first, copied := -1, 0
	var unclosed []rune
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if (r == '"' || r == '\'') && !slices.Contains(unclosed, r) {
			if n := resp.QuotedLen(s[i:]); n > 0 {
				size = n
			} else {
				unclosed = append(unclosed, r)
			}
		} else if r >= utf8.RuneSelf && change(r) != r {
			if first < 0 {
				first = i
			}
			out, copied = utf8.AppendRune(append(out, s[copied:i]...), change(r)), i+size
		}
		i += size
	}
	if first < 0 {
		return s, -1
	}
	return string(out) + s[copied:], first
}
