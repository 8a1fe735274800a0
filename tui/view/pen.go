package view

import (
	"strings"
	"unicode/utf8"

	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// pen is what every picture is drawn with. Its drawing methods fit themselves to
// the canvas, start at its top, and return how many rows they used.
type pen struct {
	words *text.Catalog
	// cursor is true if the learner has scrolled, so that the focus should show.
	cursor bool
}

func (p pen) say(id string, namesAndValues ...any) string {
	return p.words.T("view."+id, namesAndValues...)
}

func (p pen) count(id string, n int, namesAndValues ...any) string {
	return p.say(id, append(namesAndValues, "count", text.Number(n))...)
}

func (p pen) said(style theme.Style, m text.Message) canvas.Line {
	return canvas.Styled(style, p.words.Say(m))
}

func styleOf(e scene.Effect) theme.Style {
	return [...]theme.Style{theme.Plain, theme.Path, theme.Read, theme.Changed, theme.Added, theme.Removed}[e]
}

// styleOr is an effect's style, or another where there was no effect.
func styleOr(e scene.Effect, otherwise theme.Style) theme.Style {
	if e == scene.Untouched {
		return otherwise
	}
	return styleOf(e)
}

// mark is the one cell that shows an effect without colour.
func mark(e scene.Effect) canvas.Line {
	glyph := [...]string{" ", " ", theme.MarkRead, theme.MarkChanged, theme.MarkAdded, theme.MarkRemoved}[e]
	if e == scene.Removed { // struck through, a minus would vanish
		return canvas.Styled(theme.Bad, glyph)
	}
	return canvas.Styled(styleOf(e), glyph)
}

// marked is a user's text after its mark. A space keeps the mark from reading as a sign.
func marked(e scene.Effect, s string, width int) canvas.Line {
	if e < scene.Read {
		return canvas.Styled(styleOf(e), shown(s, width))
	}
	return mark(e).Add(theme.Plain, " ").Add(styleOf(e), shown(s, width))
}

// shown is a user's text, safe to draw and never blank.
func shown(s string, width int) string {
	if s == "" || s[0] == ' ' || s[len(s)-1] == ' ' {
		return `"` + canvas.Clip(s, width-2) + `"`
	}
	return canvas.Clip(s, width)
}

// ttl is a gauge that runs down, and the time left.
func (p pen) ttl(t scene.TTL, gauge int) canvas.Line {
	if t.Left == 0 {
		return canvas.Styled(theme.Warn, p.say("expired"))
	}
	left := p.said(theme.Warn, scene.Duration(t.Left))
	if gauge == 0 {
		return left
	}
	return canvas.Gauge(theme.Warn, float64(t.Left)/float64(t.Of), gauge).Add(theme.Plain, " ").Then(left)
}

// bar takes a share of a width. It is a little short of a row's height, so that
// the bars of neighbouring rows stay apart.
func bar(share float64, width int) string {
	return strings.Repeat("▇", utf8.RuneCountInString(canvas.Bar(share, width)))
}

// widest is the width of the widest of some texts, up to a limit.
func widest[T any](all []T, limit int, of func(*T) string) (width int) {
	for i := range all {
		if width = max(width, canvas.Width(of(&all[i]))); width >= limit {
			return limit
		}
	}
	return width
}

func ceilDiv(a, b int) int { return (a + max(b, 1) - 1) / max(b, 1) }

// below is the canvas from a row down.
func below(c canvas.Canvas, y int) canvas.Canvas {
	_, rest := c.CutTop(y)
	return rest
}

// above is the canvas without its last rows.
func above(c canvas.Canvas, rows int) canvas.Canvas {
	top, _ := c.CutTop(c.Height() - rows)
	return top
}

func rowOf(c canvas.Canvas, y int) canvas.Canvas { return c.Sub(0, y, c.Width(), 1) }
