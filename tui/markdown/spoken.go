package markdown

import (
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Spoken is Parse for a listener: it draws no rules or bars, and a table's cells each follow their heading.
func Spoken(markdown string) Document {
	root, source := parse(markdown)
	return reader{source: source, styler: newStyler(), spoken: true}.blocks(root)
}

func (t table) spoken(int) []canvas.Line {
	var lines []canvas.Line
	for _, row := range t.rows[1:] {
		var line canvas.Line
		for i, cell := range row {
			if cell.Width() == 0 {
				continue
			}
			if line != nil {
				line = line.Add(theme.Plain, "; ")
			}
			if heading := t.rows[0][i]; heading.Width() > 0 {
				line = line.Then(heading).Add(theme.Plain, ": ")
			}
			line = line.Then(cell)
		}
		lines = append(lines, line)
	}
	return lines
}
