package markdown

import (
	"slices"
	"strings"

	extast "github.com/yuin/goldmark/extension/ast"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

const columnGap = 2

// table is a header row and the rows under it, all with the same number of cells.
type table struct {
	rows       [][]canvas.Line
	alignments []extast.Alignment
}

func (r reader) table(node *extast.Table) table {
	t := table{alignments: node.Alignments}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]canvas.Line, len(t.alignments))
		for i, cell := 0, row.FirstChild(); i < len(cells) && cell != nil; i, cell = i+1, cell.NextSibling() {
			if cells[i] = r.styler.text(cell, r.source); t.rows == nil {
				restyle(cells[i], theme.Bold)
			}
		}
		t.rows = append(t.rows, cells)
	}
	return t
}

// widths gives each column what it needs, then takes from the widest until all fit.
func (t table) widths(room int) []int {
	widths := make([]int, len(t.alignments))
	total := columnGap * (len(widths) - 1)
	for i := range widths {
		for _, row := range t.rows {
			widths[i] = max(widths[i], min(row[i].Width(), room))
		}
		total += widths[i]
	}
	for ; total > room && slices.Max(widths) > 2; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}

func (t table) lines(width int) []canvas.Line {
	widths := t.widths(width)
	rule := make([]canvas.Line, len(widths))
	for i, w := range widths {
		rule[i] = canvas.Styled(theme.Faint, strings.Repeat(theme.Horizontal, w))
	}
	var lines []canvas.Line
	for _, row := range slices.Concat(t.rows[:1], [][]canvas.Line{rule}, t.rows[1:]) {
		lines = append(lines, t.row(row, widths)...)
	}
	return lines
}

func (t table) row(cells []canvas.Line, widths []int) []canvas.Line {
	var lines []canvas.Line
	x := 0
	for i, cell := range cells {
		for y, part := range cell.Wrap(widths[i]) {
			if y == len(lines) {
				lines = append(lines, nil)
			}
			start := x
			if t.alignments[i] == extast.AlignRight {
				start += widths[i] - part.Width()
			}
			lines[y] = lines[y].Then(spaces(start - lines[y].Width())).Then(part)
		}
		x += widths[i] + columnGap
	}
	return lines
}
