// Package console lays out the lines that were typed and their replies.
//
// A reply of any size costs only the rows in view: Prepare counts its lines
// once, away from the screen's goroutine, and Rows formats a window of them.
package console

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/attempt"
	"kvtutor/tui/canvas"
	"kvtutor/tui/syntax"
	"kvtutor/tui/theme"
)

const (
	// An entry with more lines than longEntry is folded to its two ends, or
	// else shown a row to a line, so that any row can be found by its number.
	longEntry          = 60
	foldHead, foldTail = 5, 2
	// A string is cut after this many bytes, or more when the console is unfolded.
	foldedString, unfoldedString = 400, 16 << 10
)

// Entry is an attempt's entry with its replies measured. It never changes.
type Entry struct {
	*attempt.Entry
	printouts []*resp.Printout
	ends      []int // the lines up to the end of each reply, headings included
}

// Prepare measures entries, taking those that it can from an earlier result.
func Prepare(entries []*attempt.Entry, earlier []*Entry) []*Entry {
	known := make(map[*attempt.Entry]*Entry, len(earlier))
	for _, e := range earlier {
		known[e.Entry] = e
	}
	prepared := make([]*Entry, len(entries))
	for i, entry := range entries {
		if prepared[i] = known[entry]; prepared[i] == nil {
			prepared[i] = measure(entry)
		}
	}
	return prepared
}

func measure(entry *attempt.Entry) *Entry {
	e, lines := &Entry{Entry: entry}, 0
	for _, reply := range entry.Replies {
		printout := reply.Printout()
		if lines += printout.Len(); reply.Late {
			lines++
		}
		e.printouts, e.ends = append(e.printouts, printout), append(e.ends, lines)
	}
	return e
}

func (e *Entry) lineCount() int {
	if len(e.ends) == 0 {
		return 0
	}
	return e.ends[len(e.ends)-1]
}

// Look is how to lay entries out.
type Look struct {
	Words    *text.Catalog
	Width    int
	Unfolded bool // show every line of a long reply
	Clients  bool // say which client typed each line
}

// Log is entries laid out as rows. The zero Log is empty.
type Log struct {
	look   Look
	blocks []*block
	ends   []int
}

// block is one entry's rows: head, then window rows formatted on demand, then foot.
type block struct {
	entry      *Entry
	head, foot []canvas.Line
	window     int
	typed      int // rows of the head that show the line
	folded     int // lines that one row of the head stands for
}

// With returns the log of other entries, reusing the rows of those it has.
func (l Log) With(entries []*Entry, look Look) Log {
	known := map[*Entry]*block{}
	if look == l.look {
		for _, b := range l.blocks {
			known[b.entry] = b
		}
	}
	next, rows := Log{look: look}, 0
	for _, e := range entries {
		b := known[e]
		if b == nil {
			b = look.block(e)
		}
		rows += len(b.head) + b.window + len(b.foot)
		next.blocks, next.ends = append(next.blocks, b), append(next.ends, rows)
	}
	return next
}

// Len is the number of rows.
func (l Log) Len() int {
	if len(l.ends) == 0 {
		return 0
	}
	return l.ends[len(l.ends)-1]
}

// Noted is how many rows show the last entry's notes with the end of its reply, or 0 if it has none.
func (l Log) Noted() int {
	const replyRows = 3
	if len(l.blocks) == 0 {
		return 0
	}
	last := l.blocks[len(l.blocks)-1]
	if len(last.foot) == 0 {
		return 0
	}
	return min(len(last.head), replyRows) + len(last.foot)
}

// Above is how many lines of the last entry's replies and notes lie before a row.
func (l Log) Above(row int) int {
	if len(l.blocks) == 0 {
		return 0
	}
	last := l.blocks[len(l.blocks)-1]
	above := row - (l.Len() - len(last.head) - last.window - len(last.foot))
	if above <= last.typed {
		return 0
	}
	if last.folded > 0 && above >= len(last.head)-foldTail {
		above += last.folded - 1
	}
	return above - last.typed
}

// Rows returns the rows from one up to another.
func (l Log) Rows(from, to int) []canvas.Line {
	var rows []canvas.Line
	for i := sort.SearchInts(l.ends, from+1); i < len(l.blocks) && from+len(rows) < to; i++ {
		b := l.blocks[i]
		foot := l.ends[i] - len(b.foot)
		window := foot - b.window
		head := window - len(b.head)
		rows = slices.Concat(rows,
			part(b.head, from-head, to-head),
			l.look.lines(b.entry, max(from-window, 0), min(to-window, b.window), l.look.Width),
			part(b.foot, from-foot, to-foot))
	}
	return rows
}

func part(rows []canvas.Line, from, to int) []canvas.Line {
	return rows[min(max(from, 0), len(rows)):min(max(to, 0), len(rows))]
}

// Marker is what stands before a line that a client types.
func Marker(style theme.Style, client int, numbered bool, state string) canvas.Line {
	if numbered {
		state = strconv.Itoa(client) + state
	}
	return canvas.Styled(style, state+"> ")
}

func (k Look) block(e *Entry) *block {
	b, longest := &block{entry: e}, foldedString
	if k.Unfolded {
		longest = unfoldedString
	}
	if e.Line != "" {
		typed := e.Line
		if len(typed) > longest {
			typed = strings.ToValidUTF8(typed[:longest], "") + theme.Ellipsis
		}
		marker := Marker(theme.Muted, e.Client, k.Clients, "")
		if e.Outsider != 0 {
			marker = Marker(theme.Accent, 0, false, k.Words.T("live.marker", "id", e.Outsider))
		}
		b.head = syntax.Command(typed).Hang(marker, k.Width)
		b.typed = len(b.head)
	}
	switch count := e.lineCount(); {
	case count <= longEntry:
		for _, line := range k.lines(e, 0, count, longest) {
			b.head = append(b.head, k.wrap(line)...)
		}
	case k.Unfolded:
		b.window = count
	default:
		b.folded = count - foldHead - foldTail
		fold := k.Words.T("console.folded", "count", text.Number(b.folded))
		b.head = slices.Concat(b.head, k.lines(e, 0, foldHead, k.Width),
			[]canvas.Line{canvas.Styled(theme.Accent, fold)}, k.lines(e, count-foldTail, count, k.Width))
	}
	marker, style := canvas.Styled(theme.Accent, theme.Bullet+" "), theme.Plain
	if e.Refused {
		marker, style = canvas.Styled(theme.Warn, theme.Note+" "), theme.Warn
	}
	for _, note := range e.Notes {
		b.foot = append(b.foot, canvas.Styled(style, k.Words.Say(note)).Hang(marker, k.Width)...)
	}
	return b
}
