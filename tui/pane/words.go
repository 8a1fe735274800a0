package pane

import (
	"regexp"
	"slices"

	"kvtutor/lessons/colon"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// CostInWords is the cost pane for line mode, with no bars.
func (k Kit) CostInWords(s *tutor.Snapshot, width int) []canvas.Line {
	if s.Last == nil {
		return []canvas.Line{k.say(theme.Plain, "cost.empty")}
	}
	return unaligned(k.labelledCost(&tutor.Snapshot{Last: s.Last}, width, labelled))
}

// HelpInWords is a page of help for line mode, without the lines that arrange panes.
func (k Kit) HelpInWords(topic string, keys []Term, width int) []canvas.Line {
	lines := slices.DeleteFunc(slices.Clone(colon.All()), func(l colon.Line) bool { return l.Panes })
	var rows []canvas.Line
	for _, section := range k.help(topic, keys, lines).sections {
		rows = append(rows, section(width)...)
	}
	return unaligned(rows)
}

// unaligned closes the gaps between columns, which a braille display would show in full.
func unaligned(lines []canvas.Line) []canvas.Line {
	gap := regexp.MustCompile(` {3,}`)
	for i, line := range lines {
		lines[i] = canvas.Styled(theme.Plain, gap.ReplaceAllString(line.String(), "  "))
	}
	return lines
}
