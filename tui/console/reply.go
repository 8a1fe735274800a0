package console

import (
	"sort"
	"strings"
	"unicode/utf8"

	"kvtutor/engine/resp"
	"kvtutor/lessons/attempt"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// lines returns some of the lines of an entry's replies, with strings cut after longest bytes.
func (k Look) lines(e *Entry, from, to, longest int) []canvas.Line {
	var lines []canvas.Line
	for i := sort.SearchInts(e.ends, from+1); i < len(e.ends) && from < to; i++ {
		printout := e.printouts[i]
		start := e.ends[i] - printout.Len()
		if from < start {
			lines, from = append(lines, k.heading(e.Replies[i])), start
		}
		for _, line := range printout.Window(from-start, to-from, longest) {
			lines = append(lines, replyLine(line, longest))
		}
		from = e.ends[i]
	}
	return lines
}

// heading says whom a reply is for, when nobody asked for it just now.
func (k Look) heading(reply attempt.Reply) canvas.Line {
	said := k.Words.T("console.message", "client", reply.Client)
	if len(reply.Args) > 0 {
		said = k.Words.T("console.answer", "client", reply.Client, "command", canvas.Clip(strings.ToUpper(reply.Args[0]), 20))
	}
	return canvas.Styled(theme.Accent, said)
}

// replyLine is a line as redis-cli prints it, and then the text that its escapes stand for.
func replyLine(line resp.Line, longest int) canvas.Line {
	shown := canvas.Styled(theme.Muted, line.Prefix)
	switch v := line.Value; {
	case v.IsError():
		return shown.Add(theme.Bad, line.Text)
	case v.IsNull() || (len(v.Items) == 0 && strings.HasPrefix(line.Text, "(empty")):
		return shown.Add(theme.Muted, line.Text)
	case v.Kind == resp.KindInt || v.Kind == resp.KindDouble:
		return shown.Add(theme.Number, line.Text)
	case v.Kind == resp.KindVerbatim:
		return shown.Add(theme.Plain, strings.TrimSuffix(line.Text, "\r"))
	case v.Kind == resp.KindBulk:
		shown = shown.Add(theme.String, line.Text)
		if plain := readable(v.Str, longest); plain != "" {
			shown = shown.Add(theme.Muted, " "+theme.Right+" ").Add(theme.Plain, plain)
		}
		return shown
	}
	return shown.Add(theme.Plain, line.Text)
}

// readable is the start of s if that is UTF-8 beyond ASCII, and otherwise "".
func readable(s string, longest int) string {
	cut := min(len(s), longest)
	for cut > 0 && cut < len(s) && !utf8.RuneStart(s[cut]) {
		cut--
	}
	beyondASCII := func(r rune) bool { return r >= utf8.RuneSelf }
	plain := canvas.Escape(s[:cut])
	if !utf8.ValidString(s[:cut]) || !strings.ContainsFunc(plain, beyondASCII) {
		return ""
	}
	if cut < len(s) {
		plain += theme.Ellipsis
	}
	return plain
}

// wrap folds a line under its own text, past the item numbers in its first span.
func (k Look) wrap(line canvas.Line) []canvas.Line {
	if len(line) < 2 || line[:1].Width() > k.Width/2 {
		return line.Wrap(k.Width)
	}
	return line[1:].Hang(line[:1], k.Width)
}
