package resp

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Format is what redis-cli --no-raw prints for v, without the last newline.
// RESP3's kinds print as they do under redis-cli -3; pass v.Plain() for what a
// RESP2 client sees.
func Format(v Value) string { return NewPrintout(v, RESP3).String() }

// PrintoutOf lays out the reply to a command. Under either protocol, redis-cli
// prints the text of a few, such as INFO, unquoted.
func PrintoutOf(args []string, reply Value, protocol int) *Printout {
	if reply.Kind != KindBulk && reply.Kind != KindVerbatim || len(args) == 0 {
		return NewPrintout(reply, protocol)
	}
	name := strings.ToLower(args[0])
	if len(args) > 1 && name != "info" && name != "lolwut" {
		name += " " + strings.ToLower(args[1])
	}
	switch name {
	case "info", "lolwut", "client list", "client info", "memory doctor", "memory malloc-stats",
		"latency doctor", "latency graph", "cluster info", "cluster nodes", "debug htstats", "debug htstats-key":
		return NewPrintout(Text(reply.Plain().Str), RESP3)
	}
	return NewPrintout(reply, protocol)
}

// Printout is a reply as redis-cli prints it, formatted only where it is read.
// Making one looks at each item once; a window then costs its own lines, and
// the line counts of at most stride entries before it.
type Printout struct {
	root  node
	lines int
	marks []int // the first line of every stride-th entry of root
}

const stride = 256

// Line is one line of a Printout. Status, error and verbatim text is as the
// reply has it, so it may hold control characters.
type Line struct {
	Prefix string // indentation, item numbers and a map's key
	Text   string
	Value  Value // what Text shows
}

func (l Line) String() string { return l.Prefix + l.Text }

// NewPrintout lays v out as a client of that protocol would print it.
func NewPrintout(v Value, protocol int) *Printout {
	p := &Printout{root: newNode(v, protocol == RESP3)}
	if p.root.entries() == 0 {
		p.lines = p.root.lines()
	}
	for i := range p.root.entries() {
		if i%stride == 0 {
			p.marks = append(p.marks, p.lines)
		}
		p.lines += p.root.entryLines(i)
	}
	return p
}

// Len is the number of lines.
func (p *Printout) Len() int { return p.lines }

// Window returns up to count lines, starting at line first (from 0). A string
// is cut after maxString bytes, marked by "…" after its closing quote.
func (p *Printout) Window(first, count, maxString int) []Line {
	var lines []Line
	p.print(first, count, maxString, func(l Line) { lines = append(lines, l) })
	return lines
}

// String is the whole text, without the last newline.
func (p *Printout) String() string {
	var b strings.Builder
	p.print(0, p.lines, math.MaxInt, func(l Line) {
		b.WriteString(l.Prefix)
		b.WriteString(l.Text)
		b.WriteByte('\n')
	})
	return strings.TrimSuffix(b.String(), "\n")
}

func (p *Printout) print(first, count, maxString int, emit func(Line)) {
	w := printer{skip: max(first, 0), left: count, maxString: maxString, emit: emit}
	if len(p.marks) == 0 {
		w.value(p.root, "", "")
		return
	}
	after, _ := slices.BinarySearch(p.marks, min(w.skip, p.lines)+1)
	w.skip -= p.marks[after-1]
	w.entries(p.root, (after-1)*stride, "", "")
}

// node is a value as one protocol shows it.
type node struct {
	Value
	resp3 bool
}

func newNode(v Value, resp3 bool) node {
	// A double is one line either way, so it is not formatted until it is shown.
	if !resp3 && v.Kind > KindDouble {
		v = v.plainKind()
	}
	return node{v, resp3}
}

func (n node) entries() int {
	_, count := n.header()
	return count
}

// entry is the i-th numbered thing in an aggregate; in a map, its value.
func (n node) entry(i int) node {
	switch n.Kind {
	case KindPairs:
		return node{Array(n.Items[2*i : 2*i+2]...), n.resp3}
	case KindMap:
		i = 2*i + 1
	}
	return newNode(n.Items[i], n.resp3)
}

func (n node) key(i int) node { return newNode(n.Items[2*i], n.resp3) }

// tall reports whether n, as a map's value, starts on a line of its own.
func (n node) tall() bool {
	if n.entries() == 1 {
		return n.entry(0).tall()
	}
	return n.entries() > 1
}

func (n node) lines() int {
	switch n.Kind {
	case KindNone:
		return 0
	case KindVerbatim:
		return strings.Count(n.verbatimText(), "\n") + 1
	}
	total := 0
	for i := range n.entries() {
		total += n.entryLines(i)
	}
	return max(total, 1)
}

func (n node) entryLines(i int) int {
	if n.Kind == KindArray && n.Items[i].Kind == KindBulk {
		return 1
	}
	entry := n.entry(i)
	switch {
	case n.Kind != KindMap:
		return entry.lines()
	case entry.tall():
		return n.key(i).lines() + entry.lines()
	}
	return n.key(i).lines() + entry.lines() - 1
}

// printer emits left lines after passing over skip.
type printer struct {
	skip, left, maxString int
	emit                  func(Line)
}

func (w *printer) line(l Line) {
	switch {
	case w.skip > 0:
		w.skip--
	case w.left > 0:
		w.left--
		w.emit(l)
	}
}

// value prints n, its first line after prefix and the others after indent.
func (w *printer) value(n node, prefix, indent string) {
	switch {
	case n.Kind == KindNone:
	case n.entries() > 0:
		w.entries(n, 0, prefix, indent)
	case n.Kind == KindVerbatim:
		for text := range strings.SplitSeq(n.verbatimText(), "\n") {
			w.line(Line{prefix, text, n.Value})
			prefix = ""
		}
	default:
		if !n.resp3 {
			n.Value = n.plainKind()
		}
		w.line(Line{prefix, w.text(n.Value), n.Value})
	}
}

func (w *printer) entries(n node, from int, prefix, indent string) {
	width := decimalWidth(int64(n.entries()))
	inner := indent + strings.Repeat(" ", width+2)
	mark := ") "
	switch n.Kind {
	case KindMap:
		mark = "# "
	case KindSet:
		mark = "~ "
	}
	for i := from; i < n.entries() && w.left > 0; i++ {
		if i > 0 {
			prefix = indent
		}
		if w.skip > 0 {
			if lines := n.entryLines(i); lines <= w.skip {
				w.skip -= lines
				continue
			}
		}
		number := strconv.Itoa(i + 1)
		label := prefix + inner[:width-len(number)] + number + mark
		if n.Kind == KindMap {
			label = w.key(n.key(i), label, inner) + " => "
			if n.entry(i).tall() {
				w.line(Line{Prefix: label})
				label = inner
			}
		}
		w.value(n.entry(i), label, inner)
	}
}

// key prints all but the last line of a map's key, and returns that one.
func (w *printer) key(n node, prefix, indent string) string {
	var last *Line
	held := printer{left: math.MaxInt, maxString: w.maxString, emit: func(l Line) {
		if last != nil {
			w.line(*last)
		}
		last = &l
	}}
	held.value(n, prefix, indent)
	if last == nil {
		return prefix
	}
	return last.String()
}

// text is the one line of anything but an aggregate with entries.
func (w *printer) text(v Value) string {
	switch v.Kind {
	case KindStatus:
		return oneLine(v.Str)
	case KindError:
		return "(error) " + oneLine(v.Str)
	case KindInt:
		return "(integer) " + strconv.FormatInt(v.Int, 10)
	case KindDouble:
		return "(double) " + string(v.appendDigits(nil))
	case KindBigNumber:
		return "(big number) " + v.Str
	case KindBool:
		return "(" + strconv.FormatBool(v.Int != 0) + ")"
	case KindBulk:
		if len(v.Str) > w.maxString {
			return Repr(v.Str[:max(w.maxString, 0)]) + "…"
		}
		return Repr(v.Str)
	case KindNull, KindNullArray:
		return "(nil)"
	case KindMap:
		return "(empty hash)"
	case KindSet:
		return "(empty set)"
	case KindPush:
		return "(empty push)"
	}
	return "(empty array)"
}

// oneLine is a status or an error as it arrives over the wire.
func oneLine(s string) string {
	line := appendLine(nil, 0, s)
	return string(line[1 : len(line)-2])
}
