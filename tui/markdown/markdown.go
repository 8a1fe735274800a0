// Package markdown turns a lesson's Markdown into lines for a canvas.
//
// The slow half, Parse, depends on neither width nor theme, so a resize or a
// change of background only wraps again. Glamour styles the running text and
// chroma the code. Wrapping is the canvas's, which knows Japanese line rules.
package markdown

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"kvtutor/tui/canvas"
	"kvtutor/tui/syntax"
	"kvtutor/tui/theme"
)

// Document is parsed Markdown. It never changes.
type Document []block

// block lays one part of a document out at a width.
type block func(width int) []canvas.Line

// Lines lays the document out, with an empty line between its parts.
func (d Document) Lines(width int) []canvas.Line { return d.lines(width, true) }

func (d Document) lines(width int, spaced bool) []canvas.Line {
	var lines []canvas.Line
	for i, layOut := range d {
		if i > 0 && spaced {
			lines = append(lines, nil)
		}
		lines = append(lines, layOut(width)...)
	}
	return lines
}

// Parse reads Markdown. HTML is not markup here: <key> stays as it is written.
func Parse(markdown string) Document {
	root, source := parse(markdown)
	return reader{source: source, styler: newStyler()}.blocks(root)
}

type reader struct {
	source []byte
	styler styler
	spoken bool
}

func (r reader) blocks(parent ast.Node) Document {
	var d Document
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if b := r.block(node); b != nil {
			d = append(d, b)
		}
	}
	return d
}

func (r reader) block(node ast.Node) block {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if node.HasChildren() {
			return paragraph(r.styler.text(node, r.source))
		}
	case *ast.Heading:
		return restyle(r.styler.text(node, r.source), theme.Bold).Wrap
	case *ast.FencedCodeBlock:
		return r.code(node, string(node.Language(r.source)))
	case *ast.CodeBlock:
		return r.code(node, "")
	case *ast.List:
		return r.list(node)
	case *ast.Blockquote:
		inner, bar := r.blocks(node), canvas.Styled(theme.Faint, theme.Vertical+" ")
		if r.spoken {
			return inner.Lines
		}
		return func(width int) []canvas.Line { return Indent(inner.Lines(width-bar.Width()), bar, bar) }
	case *ast.ThematicBreak:
		if r.spoken {
			return nil
		}
		return func(width int) []canvas.Line {
			return []canvas.Line{canvas.Styled(theme.Faint, strings.Repeat(theme.Horizontal, max(width, 0)))}
		}
	case *extast.Table:
		if r.spoken {
			return r.table(node).spoken
		}
		return r.table(node).lines
	}
	return nil
}

// paragraph wraps running text, keeping a short piece of code on one row so that it reads as a line to type.
func paragraph(line canvas.Line) block {
	const glue = "\u00a0"
	return func(width int) []canvas.Line {
		glued := slices.Clone(line)
		for i, span := range glued {
			if span.Style.Role() == theme.Code && canvas.Width(span.Text) <= width/2 {
				glued[i].Text = strings.ReplaceAll(span.Text, " ", glue)
			}
		}
		rows := glued.Wrap(width)
		for _, row := range rows {
			for i := range row {
				row[i].Text = strings.ReplaceAll(row[i].Text, glue, " ")
			}
		}
		return rows
	}
}

func (r reader) code(node ast.Node, language string) block {
	code := syntax.Code(language, string(node.Lines().Value(r.source)))
	return func(width int) []canvas.Line {
		var lines []canvas.Line
		for _, line := range code {
			lines = append(lines, Indent(line.Break(width-2), spaces(2), canvas.Styled(theme.Faint, " ↳"))...)
		}
		return lines
	}
}

func (r reader) list(list *ast.List) block {
	var items Document
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		marker := canvas.Styled(theme.Muted, "• ")
		if list.IsOrdered() {
			marker = canvas.Styled(theme.Muted, strconv.Itoa(list.Start+len(items))+". ")
		}
		inner, indent := r.blocks(node), marker.Width()
		items = append(items, func(width int) []canvas.Line {
			return Indent(inner.lines(width-indent, !list.IsTight), marker, spaces(indent))
		})
	}
	return func(width int) []canvas.Line { return items.lines(width, !list.IsTight) }
}

// Indent puts one marker before the first line and another before the rest.
func Indent(lines []canvas.Line, first, rest canvas.Line) []canvas.Line {
	indented := make([]canvas.Line, len(lines))
	for i, line := range lines {
		indented[i], first = first.Then(line), rest
	}
	return indented
}

func spaces(n int) canvas.Line { return canvas.Styled(theme.Plain, strings.Repeat(" ", max(n, 0))) }

func restyle(line canvas.Line, attribute theme.Style) canvas.Line {
	for i := range line {
		line[i].Style |= attribute
	}
	return line
}

// Cache remembers parsed documents. It is safe for concurrent use, so one
// goroutine can parse what another is about to draw. The zero Cache is ready.
type Cache struct {
	documents sync.Map

	mu      sync.Mutex
	layouts map[layout][]canvas.Line
}

type layout struct {
	markdown string
	width    int
}

// Lines parses a text and lays it out. The layouts of a few recent screens are kept.
func (c *Cache) Lines(markdown string, width int) []canvas.Line {
	const kept = 64
	at := layout{markdown, width}
	c.mu.Lock()
	lines, found := c.layouts[at]
	c.mu.Unlock()
	if !found {
		lines = c.Parse(markdown).Lines(width)
		c.mu.Lock()
		if c.layouts == nil || len(c.layouts) >= kept {
			c.layouts = map[layout][]canvas.Line{}
		}
		c.layouts[at] = lines
		c.mu.Unlock()
	}
	return slices.Clone(lines)
}

// Parse is the package's Parse, done once for each text.
func (c *Cache) Parse(markdown string) Document {
	if markdown == "" {
		return nil
	}
	d, ok := c.documents.Load(markdown)
	if !ok {
		d, _ = c.documents.LoadOrStore(markdown, Parse(markdown))
	}
	return d.(Document)
}
