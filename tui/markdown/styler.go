package markdown

import (
	"strconv"
	"strings"

	glamour "charm.land/glamour/v2/ansi"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Glamour speaks in colours and the canvas in roles, so each role travels as a
// colour of the 256-colour palette that stands for nothing else.
const (
	codeColor = 100 + iota
	linkColor
	addressColor
)

// styler has Glamour style running text, unwrapped.
type styler struct{ renderer renderer.Renderer }

func newStyler() styler {
	color := func(index int) glamour.StylePrimitive { return glamour.StylePrimitive{Color: new(strconv.Itoa(index))} }
	styles := glamour.StyleConfig{
		Emph:     glamour.StylePrimitive{Italic: new(true)},
		Strong:   glamour.StylePrimitive{Bold: new(true)},
		Code:     glamour.StyleBlock{StylePrimitive: color(codeColor)},
		LinkText: color(linkColor),
		Link:     color(addressColor),
		Image:    color(addressColor),
	}
	nodes := glamour.NewRenderer(glamour.Options{Styles: styles, PreserveNewLines: true})
	return styler{renderer.NewRenderer(renderer.WithNodeRenderers(util.Prioritized(nodes, 1)))}
}

// text takes a node's children from it and returns them as one line.
func (s styler) text(node ast.Node, source []byte) canvas.Line {
	page, paragraph := ast.NewDocument(), ast.NewParagraph()
	page.AppendChild(page, paragraph)
	for node.HasChildren() {
		paragraph.AppendChild(paragraph, node.FirstChild())
	}
	var styled strings.Builder
	if err := s.renderer.Render(&styled, source, page); err != nil {
		return canvas.Styled(theme.Plain, string(node.Lines().Value(source)))
	}
	line := decode(styled.String())
	return line.Slice(0, len(strings.TrimRight(line.String(), " \n")))
}

// decode keeps text and the styles that Glamour was given, and drops every other escape sequence.
func decode(styled string) canvas.Line {
	var (
		line  canvas.Line
		run   strings.Builder
		pen   uv.Style
		state byte
	)
	flush := func() {
		if run.Len() > 0 {
			line = append(line, canvas.Span{Style: styleOf(pen), Text: run.String()})
			run.Reset()
		}
	}
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	for styled != "" {
		piece, width, size, next := ansi.DecodeSequence(styled, state, parser)
		switch {
		case width > 0 || piece == "\n" || piece == "\t":
			run.WriteString(piece)
		case ansi.HasCsiPrefix(piece) && parser.Command() == 'm':
			flush()
			uv.ReadStyle(parser.Params(), &pen)
		}
		styled, state = styled[size:], next
	}
	flush()
	return line
}

func styleOf(pen uv.Style) theme.Style {
	style := theme.Plain
	switch pen.Fg {
	case ansi.IndexedColor(codeColor):
		style = theme.Code
	case ansi.IndexedColor(linkColor):
		style = theme.Accent
	case ansi.IndexedColor(addressColor):
		style = theme.Muted | theme.Underline
	}
	if pen.Attrs&uv.AttrBold != 0 {
		style |= theme.Bold
	}
	if pen.Attrs&uv.AttrItalic != 0 {
		style |= theme.Italic
	}
	return style
}
