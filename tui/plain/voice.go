package plain

import (
	"bufio"
	"strings"
	"unicode"

	"kvtutor/content/text"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/console"
	"kvtutor/tui/markdown"
	"kvtutor/tui/pane"
	"kvtutor/tui/theme"
)

// unwrapped is a width at which a paragraph stays one line, for the terminal to fold.
const unwrapped = 1 << 15

// voice writes whole lines. An error in writing is kept until the next flush.
type voice struct {
	out *bufio.Writer
	kit pane.Kit
	// prompting is true while the cursor stands after a prompt.
	prompting bool
}

func (v *voice) speak(lang text.Lang) {
	if v.kit.Words == nil || v.kit.Words.Lang() != lang {
		v.kit = pane.Kit{Words: text.New(lang), Markdown: new(markdown.Cache)}
	}
}

// write lets no control character through, whoever wrote the text.
func (v *voice) write(said string) {
	v.leavePrompt()
	for _, r := range said {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			_, _ = v.out.WriteString(canvas.Escape(string(r)))
		} else {
			_, _ = v.out.WriteRune(r)
		}
	}
	_ = v.out.WriteByte('\n')
}

func (v *voice) say(messages ...text.Message) {
	for _, m := range messages {
		if !m.IsZero() {
			v.write(v.kit.Words.Say(m))
		}
	}
}

// rows writes what was laid out for a pane, without its empty rows and dots.
func (v *voice) rows(lines []canvas.Line) {
	for _, l := range lines {
		if said := strings.TrimRight(l.String(), " "); said != "" {
			v.write(strings.ReplaceAll(said, theme.Between, ", "))
		}
	}
}

// prose is Markdown as text, a line to a paragraph.
func prose(source string) string {
	var rows []string
	for _, l := range markdown.Spoken(source).Lines(unwrapped) {
		if row := strings.TrimRight(l.String(), " "); row != "" {
			rows = append(rows, row)
		}
	}
	return strings.Join(rows, "\n")
}

func (v *voice) paragraphs(source string) {
	if source != "" {
		v.write(prose(source))
	}
}

func (v *voice) prompt(p tutor.Prompt) {
	if !v.prompting {
		_, _ = v.out.WriteString(console.Marker(theme.Plain, p.Client, p.Clients > 1, p.State()).String())
		v.prompting = true
	}
}

// answered notes that the learner has ended the prompt's row.
func (v *voice) answered(typed string, echo bool) {
	if v.prompting = false; echo {
		v.write(typed)
	}
}

func (v *voice) leavePrompt() {
	if v.prompting {
		v.prompting = false
		_ = v.out.WriteByte('\n')
	}
}
