package prompt

import (
	"image"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/colon"
	"kvtutor/tui/canvas"
	"kvtutor/tui/syntax"
	"kvtutor/tui/theme"
)

// Frame is what the prompt is drawn with.
type Frame struct {
	Words       *text.Catalog
	Marker      canvas.Line // as in "> "
	Placeholder canvas.Line // shown while nothing is typed
	Width       int
	Height      int // the most rows to take
}

// View is the prompt's rows, and where among them the terminal's cursor belongs.
type View struct {
	Rows   []canvas.Line
	Cursor image.Point
}

// View lays the prompt out. Text that needs more rows shows those around the cursor.
func (p *Prompt) View(f Frame) View {
	var below []canvas.Line
	if f.Height > 1 {
		below = p.below(f)
	}
	height, indent := max(f.Height-len(below), 1), f.Marker.Width()
	width := max(f.Width-indent, 2)

	v := p.rows(width, height)
	last := &v.Rows[len(v.Rows)-1]
	if room := width - last.Width(); p.Empty() {
		*last = f.Placeholder.Truncate(room)
	} else if p.at == len(p.text) && p.search == nil && p.choices == nil && room > 1 {
		*last = last.Then(canvas.Styled(theme.Muted, hint(p.text[p.lineStart(p.at):])).Truncate(room))
	}

	first := min(max(v.Cursor.Y-height/2, 0), max(len(v.Rows)-height, 0))
	v.Rows = v.Rows[first:min(first+height, len(v.Rows))]
	v.Cursor = v.Cursor.Add(image.Pt(indent, -first))
	for y, row := range v.Rows {
		marker := canvas.Styled(theme.Plain, strings.Repeat(" ", indent))
		if y == 0 && first > 0 {
			marker = canvas.Styled(theme.Muted, canvas.Pad(theme.Ellipsis, indent))
		} else if y == 0 {
			marker = f.Marker
		}
		v.Rows[y] = marker.Then(row)
	}
	v.Rows = append(v.Rows, below...)
	return v
}

// rows breaks up the text near the cursor, so that a huge paste costs no more than a screenful.
func (p *Prompt) rows(width, height int) View {
	reach := 4 * width * (height + 1)
	from := p.runeStart((p.at - reach) / reach * reach) // in whole reaches, so rows hold still while one types
	var v View
	at := from
	for line := range strings.SplitSeq(p.text[from:p.runeStart(p.at+reach)], "\n") {
		rows := syntax.Command(line).Break(width)
		if p.at == at+len(line) && rows[len(rows)-1].Width() >= width {
			rows = append(rows, nil)
		}
		for _, row := range rows {
			shown := row.String()
			if p.at >= at && p.at <= at+len(shown) {
				v.Cursor = image.Pt(canvas.Width(shown[:p.at-at]), len(v.Rows))
			}
			v.Rows, at = append(v.Rows, row), at+len(shown)
		}
		at++
	}
	return v
}

// hint is the grey text after a line: the arguments that remain.
func hint(line string) string {
	const longest = 4096 // bytes worth reading on every key
	if len(line) > longest {
		return ""
	}
	words := resp.Words(line)
	if len(words) == 0 || words[len(words)-1].Fault != resp.NoFault {
		return ""
	}
	typed, rest := syntax.Texts(words), ""
	if start := syntax.CommandAt(typed); start >= 0 {
		rest = table.Read(typed[start:]).Hint
	} else if known, ok := colon.Lookup(typed[0]); ok && len(typed) == 1 {
		rest = known.Usage
	}
	if rest == "" || strings.HasSuffix(line, " ") {
		return rest
	}
	return " " + rest
}

// below is the row under the text, if there is one.
func (p *Prompt) below(f Frame) []canvas.Line {
	var line canvas.Line
	switch more := strings.Count(p.text, "\n"); {
	case p.search != nil && p.search.failed:
		line = canvas.Styled(theme.Warn, f.Words.T("prompt.not_found", "query", p.search.query))
	case p.search != nil:
		line = canvas.Styled(theme.Accent, f.Words.T("prompt.search", "query", p.search.query))
	case p.choices != nil:
		line = p.choices.line(f.Width)
	case more > 0:
		line = canvas.Styled(theme.Muted, f.Words.T("prompt.lines", "count", text.Number(more+1)))
	default:
		return nil
	}
	return []canvas.Line{line.Truncate(f.Width)}
}

// line is the page of choices that holds the picked one, and a count of those after it.
func (c *choices) line(width int) canvas.Line {
	const counter = len(" +200")
	var line canvas.Line
	for i, word := range c.words {
		word = " " + canvas.Clip(word, width/2) + " "
		if line.Width()+canvas.Width(word) > width-counter {
			if i > c.picked {
				return line.Add(theme.Muted, " +"+text.Number(len(c.words)-i))
			}
			line = nil
		}
		style := theme.Accent
		if i == c.picked {
			style = theme.Selected
		}
		line = line.Add(style, word)
	}
	return line
}
