package labview

import (
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/lab"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Settings lists an experiment's settings: those that can change, with the picked
// one between arrows, then the fixed ones, and if there is room what the picked one does.
func Settings(c canvas.Canvas, report *lab.Report, picked string, words *text.Catalog) {
	x := report.Experiment
	free, width := x.Free(), 0
	names := slices.Clone(free)
	for _, name := range x.Lab.SettingNames() {
		if width = max(width, len(name)); !slices.Contains(free, name) {
			names = append(names, name)
		}
	}
	var lines []canvas.Line
	for i, name := range names {
		label, value := canvas.Pad(name, width), words.Say(x.Value(name))
		line := canvas.Styled(theme.Muted, label+"   "+value)
		if name == picked {
			line = canvas.Styled(theme.Title, label).Add(theme.Accent, " "+theme.HeadLeft+" ").
				Add(theme.Accent|theme.Bold, value).Add(theme.Accent, " "+theme.HeadRight)
		} else if i < len(free) {
			line = canvas.Styled(theme.Plain, label+"   "+value)
		}
		lines = append(lines, line)
	}
	notes := canvas.Styled(theme.Warn, words.Say(report.Scaled))
	if report.Scaled.IsZero() && picked != "" {
		notes = canvas.Styled(theme.Muted, words.Say(x.Lab.About(picked)))
	}
	first := max(slices.Index(names, picked)+1-c.Height(), 0)
	below, about := c.Lines(0, -first, lines)+1, notes.Wrap(c.Width())
	if below+len(about) <= c.Height() {
		c.Lines(0, below, about)
	}
	c.Scrollbar(c.Width()-1, 0, c.Height(), first, len(free))
}
