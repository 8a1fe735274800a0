package canvas

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"kvtutor/tui/theme"
)

// char is one character as a reader sees it.
type char struct {
	first   rune
	cluster string // set when it takes several runes
	width   int    // 0, 1 or 2 columns
}

// maxCluster bounds the bytes of one character, since marks can pile up without end.
const maxCluster = 32

// next takes the first character off a string that is not empty.
func next(s string) (char, string) {
	if s[0] >= ' ' && s[0] < 0x7f && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return char{first: rune(s[0]), width: 1}, s[1:]
	}
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == '\t' || r == '\n':
		return char{first: ' ', width: 1}, s[size:]
	case unicode.Is(unicode.Cf, r):
		return char{}, s[size:]
	case r == utf8.RuneError || !unicode.IsGraphic(r):
		return char{first: '?', width: 1}, s[size:]
	}
	cluster, width := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	rest := s[len(cluster):]
	// Terminals measure by rune or by cluster. Where the two differ, as for
	// joined emoji, only the first rune keeps every terminal's columns in line.
	if len(cluster) > size {
		if len(cluster) <= maxCluster && width <= 2 && width == runeWidths(cluster) && !strings.ContainsFunc(cluster, hidden) {
			return char{first: r, cluster: cluster, width: width}, rest
		}
		width = ansi.StringWidth(s[:size])
	}
	if width != ansi.StringWidthWc(s[:size]) || width > 2 || (r >= 0x1f1e6 && r <= 0x1f1ff) { // half a flag would join the next
		return char{first: '?', width: 1}, rest
	}
	return char{first: r, width: width}, rest
}

func runeWidths(s string) int {
	total := 0
	for _, r := range s {
		total += ansi.StringWidthWc(string(r))
	}
	return total
}

// hidden reports whether a rune would not show as itself.
func hidden(r rune) bool { return r == utf8.RuneError || (!unicode.IsPrint(r) && r != '\u3000') }

// Width is the number of columns that s takes on a canvas.
func Width(s string) int {
	_, width := prefix(s, 2*len(s))
	return width
}

// prefix returns the length in bytes and in columns of as much of s as fits.
func prefix(s string, columns int) (size, width int) {
	for rest := s; rest != ""; {
		ch, after := next(rest)
		if width+ch.width > columns {
			return len(s) - len(rest), width
		}
		rest, width = after, width+ch.width
	}
	return len(s), width
}

// Truncate shortens s to a width, ending it with an ellipsis if any is lost.
func Truncate(s string, width int) string { return Styled(theme.Plain, s).Truncate(width).String() }

// Pad truncates s or adds spaces after it, to exactly a width.
func Pad(s string, width int) string {
	s = Truncate(s, width)
	return s + strings.Repeat(" ", max(width-Width(s), 0))
}

// PadLeft is Pad with the spaces in front, for figures.
func PadLeft(s string, width int) string {
	s = Truncate(s, width)
	return strings.Repeat(" ", max(width-Width(s), 0)) + s
}

// Escape makes a user's bytes safe to show. Readable UTF-8 stays as it is; a
// backslash, a control or invisible character and a stray byte are written as
// redis-cli writes them, so different values never look the same.
func Escape(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }) {
		return s
	}
	var out strings.Builder
	for s != "" {
		ch, rest := next(s)
		raw := s[:len(s)-len(rest)]
		shown := ch.cluster != "" || raw == string(ch.first)
		if shown && ch.width > 0 && ch.first != '\\' && !strings.ContainsFunc(raw, hidden) {
			out.WriteString(raw)
		} else {
			escapeBytes(&out, raw)
		}
		s = rest
	}
	return out.String()
}

func escapeBytes(out *strings.Builder, raw string) {
	for i := range len(raw) {
		if at := strings.IndexByte("\\\n\r\t\a\b", raw[i]); at >= 0 {
			out.WriteString(`\` + `\nrtab`[at:at+1])
		} else {
			fmt.Fprintf(out, `\x%02x`, raw[i])
		}
	}
}

// Clip is Escape and then Truncate, in time that does not depend on len(s).
func Clip(s string, width int) string {
	return Truncate(Escape(s[:min(len(s), (max(width, 0)+2)*maxCluster)]), width)
}
