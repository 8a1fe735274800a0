package printer

import (
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/lab"
	"kvtutor/tui/canvas"
	"kvtutor/tui/labview"
	"kvtutor/tui/pane"
	"kvtutor/tui/theme"
)

// Page is where pictures are printed.
type Page struct {
	Width int
	Theme theme.Theme // the zero Theme prints no escape sequences
}

func (page Page) print(c canvas.Canvas) string {
	if page.Theme.Colors == 0 {
		return c.Plain(page.Theme.ASCII)
	}
	return canvas.NewPrinter(page.Theme).Print(c)
}

func (page Page) paragraph(line canvas.Line) string {
	lines := line.Wrap(page.Width)
	c := canvas.New(page.Width, len(lines))
	c.Lines(0, 0, lines)
	return page.print(c)
}

// Summary prints a lab's main figures as JSON.
func (p *Printer) Summary(summary *lab.Summary) error {
	p.json(summary)
	return p.Flush()
}

// Charts prints a lab's settings, and then each chart under its title.
func (p *Printer) Charts(report *lab.Report, page Page) error {
	x := report.Experiment
	var settings []canvas.Line
	for _, name := range x.Lab.SettingNames() {
		if name != lab.ChartSetting {
			settings = append(settings, canvas.Styled(theme.Muted, name+" ").Add(theme.Plain, p.words.Say(x.Value(name))))
		}
	}
	p.line(page.paragraph(canvas.Facts(settings...)))
	if !report.Scaled.IsZero() {
		p.note(report.Scaled)
	}
	for _, chart := range report.Charts {
		c := canvas.New(page.Width, 2+labview.Height(chart, p.words, page.Width))
		c.HLine(c.Line(0, 1, canvas.Styled(theme.Title, p.words.Say(chart.Title)))+1, 1, page.Width, theme.Faint, theme.Horizontal)
		labview.Draw(c.Sub(0, 2, page.Width, c.Height()-2), chart, p.words)
		p.line(page.print(c))
	}
	return p.Flush()
}

// Gauge shows long work on one line of the notes, which must go to a terminal.
// It returns a function to tell the progress to, and one that takes the line away.
func (p *Printer) Gauge(page Page) (tell func(what text.Message, done, total int64), erase func()) {
	const every = 100 * time.Millisecond
	shown := time.Now()
	erase = func() { _, _ = fmt.Fprint(p.notes, "\r"+ansi.EraseLineRight) }
	return func(what text.Message, done, total int64) {
		if time.Since(shown) < every {
			return
		}
		shown = time.Now()
		line := pane.Kit{Words: p.words}.Progress(attempt.Progress{What: what, Done: done, Total: total})
		c := canvas.New(min(line.Width(), page.Width-len("^C ")), 1)
		c.Line(0, 0, line)
		_, _ = fmt.Fprint(p.notes, "\r"+page.print(c)+ansi.EraseLineRight)
	}, erase
}
