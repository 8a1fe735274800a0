package canvas

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"kvtutor/tui/theme"
)

// Span is text in one style.
type Span struct {
	Style theme.Style
	Text  string
}

// Line is a run of spans. Its methods never change it.
type Line []Span

// Styled starts a line.
func Styled(style theme.Style, text string) Line { return Line{{style, text}} }

// Add returns the line with more text after it.
func (l Line) Add(style theme.Style, text string) Line {
	return append(slices.Clip(l), Span{style, text})
}

// Then returns the line with another after it.
func (l Line) Then(more Line) Line { return append(slices.Clip(l), more...) }

// Facts joins the lines that are not empty with a quiet dot.
func Facts(facts ...Line) Line {
	var joined Line
	for _, fact := range facts {
		if fact.size() == 0 {
			continue
		}
		if joined != nil {
			joined = append(joined, Span{theme.Faint, theme.Between})
		}
		joined = append(joined, fact...)
	}
	return joined
}

// Width is the number of columns that the line takes.
func (l Line) Width() int {
	total := 0
	for _, span := range l {
		total += Width(span.Text)
	}
	return total
}

// String is the line's text without its styles.
func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Text)
	}
	return out.String()
}

func (l Line) size() int {
	total := 0
	for _, span := range l {
		total += len(span.Text)
	}
	return total
}

// Slice returns the part between two byte offsets of String.
func (l Line) Slice(from, to int) Line {
	var part Line
	for _, span := range l {
		if lo, hi := max(from, 0), min(to, len(span.Text)); lo < hi {
			part = append(part, Span{span.Style, span.Text[lo:hi]})
		}
		if from, to = from-len(span.Text), to-len(span.Text); to <= 0 {
			break
		}
	}
	return part
}

// fit returns how many bytes fit in a width, and whether that is all of them.
func (l Line) fit(width int) (size int, all bool) {
	for _, span := range l {
		n, used := prefix(span.Text, width)
		if size += n; n < len(span.Text) {
			return size, false
		}
		width -= used
	}
	return size, true
}

// Truncate shortens the line to a width, ending it with an ellipsis if any is lost.
func (l Line) Truncate(width int) Line {
	if width <= 0 {
		return nil
	}
	if _, all := l.fit(width); all {
		return l
	}
	size, _ := l.fit(width - 1)
	return l.Slice(0, size).Add(theme.Muted, theme.Ellipsis)
}

// Break cuts the line into rows of a width wherever they fill up, as a terminal would.
func (l Line) Break(width int) []Line {
	return l.rows(width, func(_ string, full int) (int, int) { return full, full })
}

// Wrap folds the line into rows of a width: at spaces and newlines, and in
// Japanese wherever its rules allow, so that no row starts with 、 or ー.
func (l Line) Wrap(width int) []Line {
	var rows []Line
	at := 0
	for paragraph := range strings.SplitSeq(l.String(), "\n") {
		rows = append(rows, l.Slice(at, at+len(paragraph)).rows(width, lastBreak)...)
		at += len(paragraph) + 1
	}
	return rows
}

// Hang wraps the line after a marker, and indents its later rows to match.
func (l Line) Hang(marker Line, width int) []Line {
	indent := marker.Width()
	rows := l.Wrap(width - indent)
	for i, row := range rows {
		rows[i] = marker.Then(row)
		marker = Styled(theme.Plain, strings.Repeat(" ", indent))
	}
	return rows
}

// rows cuts the line up. Given the text left and how many of its bytes fit,
// cut says where the row ends and where the next starts.
func (l Line) rows(width int, cut func(text string, full int) (end, resume int)) []Line {
	var rows []Line
	for text := l.String(); ; {
		full, all := l.fit(max(width, 2))
		if all {
			return append(rows, l)
		}
		end, resume := cut(text, full)
		rows = append(rows, l.Slice(0, end))
		if l, text = l.Slice(resume, len(text)), text[resume:]; text == "" {
			return rows
		}
	}
}

// lastBreak finds the last place to break at or before full. A run of ASCII
// breaks only at its spaces, which keeps keys, paths and -1 whole.
func lastBreak(text string, full int) (end, resume int) {
	for at, state := 0, -1; at < len(text); {
		var segment string
		segment, _, _, state = uniseg.FirstLineSegmentInString(text[at:min(len(text), full+4*maxCluster)], state)
		at += len(segment)
		trimmed := len(strings.TrimRight(text[:at], " "))
		if trimmed > full || segment == "" {
			break
		}
		inWord := at < len(text) && trimmed == at && text[at-1] < utf8.RuneSelf && text[at] < utf8.RuneSelf
		if !inWord && trimmed > 0 {
			end, resume = trimmed, at
		}
	}
	// Unicode's rules tie a colon to the word before it, space or not, but here it starts a word, as in :hint.
	if space := strings.LastIndex(text[:min(len(text), full+2)], " :"); space > end {
		end, resume = space, space+1
	}
	if end == 0 {
		return full, full
	}
	return end, resume
}
