// Package pane lays out what the screen's panes and pages say. Its functions
// are pure: the same snapshot and width give the same lines.
package pane

import (
	"strings"

	"kvtutor/content/text"
	"kvtutor/tui/canvas"
	"kvtutor/tui/markdown"
	"kvtutor/tui/theme"
)

// Kit is what turns a snapshot's words into lines.
type Kit struct {
	Words    *text.Catalog
	Markdown *markdown.Cache
}

func (k Kit) say(style theme.Style, id string, namesAndValues ...any) canvas.Line {
	return canvas.Styled(style, k.Words.T(id, namesAndValues...))
}

// count says an amount in a unit, with the figure standing out from the words.
func (k Kit) count(id string, n int64) canvas.Line { return k.figure(id, "count", text.Number(n)) }

func (k Kit) figure(id, name, figure string) canvas.Line {
	before, after, found := strings.Cut(k.Words.T(id, name, figure), figure)
	if !found {
		return canvas.Styled(theme.Plain, before)
	}
	return canvas.Styled(theme.Plain, before).Add(theme.Bold, figure).Add(theme.Plain, after)
}

func (k Kit) prose(source string, width int) []canvas.Line {
	return k.Markdown.Lines(source, width)
}

// flow puts as many facts on each line as fit whole.
func flow(width int, facts ...canvas.Line) []canvas.Line {
	var lines []canvas.Line
	for _, fact := range facts {
		if last := len(lines) - 1; last >= 0 && canvas.Facts(lines[last], fact).Width() <= width {
			lines[last] = canvas.Facts(lines[last], fact)
		} else if fact.Width() > 0 {
			lines = append(lines, fact.Wrap(width)...)
		}
	}
	return lines
}

// hang puts a marker before the first line and indents the rest to match.
func hang(marker canvas.Line, lines []canvas.Line) []canvas.Line {
	return markdown.Indent(lines, marker, canvas.Styled(theme.Plain, strings.Repeat(" ", marker.Width())))
}

// padded is a line with spaces after it, up to a width.
func padded(line canvas.Line, width int) canvas.Line {
	return line.Add(theme.Plain, strings.Repeat(" ", max(width-line.Width(), 0)))
}

func widest(lines ...canvas.Line) int {
	width := 0
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}
