package resp

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fault is what keeps a word from being read.
type Fault uint8

// The faults.
const (
	NoFault        Fault = iota
	UnclosedQuote        // the line ends inside quotes
	TextAfterQuote       // a closing quote is not followed by a space
)

// Word is one argument and its place in the line. Offsets count bytes.
type Word struct {
	Text       string // with quotes and escapes resolved
	Start, End int
	QuoteAt    int // the opening quote, or End if the word has none
	Fault      Fault
	FaultAt    int // the quote left open, or the first byte after the closing one
}

// Quoted reports whether any of the word stands in quotes.
func (w Word) Quoted() bool { return w.QuoteAt < w.End }

// SplitError says why and where a line could not be split.
type SplitError struct {
	Fault Fault
	At    int // byte offset
}

func (e *SplitError) Error() string {
	if e.Fault == UnclosedQuote {
		return "the quote at byte " + strconv.Itoa(e.At) + " is never closed"
	}
	return "a space must follow the closing quote, at byte " + strconv.Itoa(e.At)
}

// Split cuts a line into arguments as redis-cli does. Double quotes take the
// escapes \n, \r, \t, \b, \a and \xHH; single quotes take only \'. The error
// is a *SplitError.
func Split(line string) ([]string, error) {
	var args []string
	for w := range words(line) {
		if w.Fault != NoFault {
			return nil, &SplitError{w.Fault, w.FaultAt}
		}
		args = append(args, w.Text)
	}
	return args, nil
}

// Words is Split for a line that is still being typed: it gives each word's
// place, and marks a faulty word instead of failing.
func Words(line string) []Word {
	all := make([]Word, 0, min(strings.Count(line, " ")+1, 16))
	for w := range words(line) {
		all = append(all, w)
	}
	return all
}

func words(line string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for i := 0; i < len(line); {
			if isSpace(line[i]) {
				i++
				continue
			}
			w := wordAt(line, i)
			if !yield(w) {
				return
			}
			i = w.End
		}
	}
}

func wordAt(line string, start int) Word {
	i := start
	for i < len(line) && !endsBareWord(line[i]) && line[i] != '"' && line[i] != '\'' {
		i++
	}
	w := Word{Text: line[start:i], Start: start, End: i, QuoteAt: i}
	if i == len(line) || endsBareWord(line[i]) {
		return w
	}

	text, quote := []byte(w.Text), line[i]
	for i++; i < len(line) && line[i] != quote; {
		c, width := unescape(line[i:], quote)
		text, i = append(text, c), i+width
	}
	w.End = min(i+1, len(line))
	if i == len(line) {
		w.Fault, w.FaultAt = UnclosedQuote, w.QuoteAt
	}
	for ; w.End < len(line) && !isSpace(line[w.End]); w.End++ {
		w.Fault, w.FaultAt = TextAfterQuote, i+1
		text = append(text, line[w.End])
	}
	w.Text = string(text)
	return w
}

// QuotedLen is the length of the quoted text that s opens with, both quotes
// included, or 0 if the quote is never closed.
func QuotedLen(s string) int {
	for i := 1; i < len(s); {
		if s[i] == s[0] {
			return i + 1
		}
		_, width := unescape(s[i:], s[0])
		i += width
	}
	return 0
}

// The bytes that have an escape letter, and their letters.
const (
	namedBytes  = "\n\r\t\b\a"
	namedLetter = "nrtba"
)

// unescape reads one byte from the start of s, which stands inside quote.
func unescape(s string, quote byte) (c byte, width int) {
	if s[0] != '\\' || len(s) == 1 || quote == '\'' && s[1] != '\'' {
		return s[0], 1
	}
	if s[1] == 'x' && len(s) >= 4 {
		if n, err := strconv.ParseUint(s[2:4], 16, 8); err == nil {
			return byte(n), 4
		}
	}
	if i := strings.IndexByte(namedLetter, s[1]); i >= 0 {
		return namedBytes[i], 2
	}
	return s[1], 2
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// endsBareWord leaves out \v and \f, which redis-cli skips only between words.
func endsBareWord(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// Quote writes words as a line that Split reads back, and that is safe to
// print. It quotes only where needed, and leaves readable text readable.
func Quote(words ...string) string {
	var line []byte
	for i, word := range words {
		if i > 0 {
			line = append(line, ' ')
		}
		switch {
		case isBare(word):
			line = append(line, word...)
		case strings.Contains(word, `"`) && !strings.ContainsAny(word, `'\`) && isReadable(word):
			line = append(append(append(line, '\''), word...), '\'')
		default:
			line = appendQuoted(line, word, true)
		}
	}
	return string(line)
}

// isBare also refuses what a reader could take for a comment, the end of a
// statement or a quote.
func isBare(word string) bool {
	return word != "" && word != "#" && !strings.HasSuffix(word, ";") &&
		!strings.ContainsAny(word, ` "'“”‘’`) && isReadable(word)
}

func isReadable(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !isReadableRune(r) })
}

func isReadableRune(r rune) bool { return r != utf8.RuneError && unicode.IsPrint(r) }

// Repr is s as redis-cli prints a string: in double quotes, with every byte
// outside printable ASCII escaped.
func Repr(s string) string { return string(appendQuoted(nil, s, false)) }

func appendQuoted(dst []byte, s string, keepUnicode bool) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	for i := 0; i < len(s); i++ {
		c := s[i]
		if keepUnicode && c >= utf8.RuneSelf {
			if r, width := utf8.DecodeRuneInString(s[i:]); isReadableRune(r) {
				dst = append(dst, s[i:i+width]...)
				i += width - 1
				continue
			}
		}
		switch {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', c)
		case ' ' <= c && c <= '~':
			dst = append(dst, c)
		case strings.IndexByte(namedBytes, c) >= 0:
			dst = append(dst, '\\', namedLetter[strings.IndexByte(namedBytes, c)])
		default:
			dst = append(dst, '\\', 'x', hex[c>>4], hex[c&15])
		}
	}
	return append(dst, '"')
}
