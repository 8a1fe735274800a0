package canvas

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"kvtutor/tui/theme"
)

// Printer turns canvases into text for one terminal. It remembers each style's
// escape sequence, so keep it between frames, on one goroutine.
type Printer struct {
	theme     theme.Theme
	sequences map[theme.Style]string
}

// NewPrinter returns a printer for a theme.
func NewPrinter(t theme.Theme) *Printer {
	return &Printer{theme: t, sequences: map[theme.Style]string{theme.Plain: ansi.ResetStyle}}
}

// Print returns the canvas's rows with their styles. Each row stands alone.
func (p *Printer) Print(c Canvas) string {
	return c.print(p.theme.ASCII, func(style theme.Style) string {
		sequence, ok := p.sequences[style]
		if !ok {
			sequence = p.theme.Sequence(style)
			p.sequences[style] = sequence
		}
		return sequence
	})
}

// String returns the canvas's rows without styles or trailing spaces.
func (c Canvas) String() string { return c.Plain(false) }

// Plain is String, optionally with each glyph as its ASCII twin.
func (c Canvas) Plain(ascii bool) string {
	rows := strings.Split(c.print(ascii, func(theme.Style) string { return "" }), "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " ")
	}
	return strings.Join(rows, "\n")
}

func (c Canvas) print(ascii bool, sequence func(theme.Style) string) string {
	var out strings.Builder
	out.Grow(3 * c.clip.Dx() * c.clip.Dy())
	for y := range c.Height() {
		if y > 0 {
			out.WriteByte('\n')
		}
		pen := theme.Plain
		c.each(y, func(_ int, style theme.Style, ch char) {
			if style != pen {
				out.WriteString(sequence(style))
				pen = style
			}
			switch {
			case ch.cluster != "":
				out.WriteString(ch.cluster)
			case ascii && ch.first >= utf8.RuneSelf && ch.width == 1:
				out.WriteRune(theme.Twin(ch.first))
			default:
				out.WriteRune(ch.first)
			}
		})
		if pen != theme.Plain {
			out.WriteString(sequence(theme.Plain))
		}
	}
	return out.String()
}
