package markdown

import (
	"bytes"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"kvtutor/tui/canvas"
)

// parse returns the tree, and the source that its nodes point into.
func parse(markdown string) (ast.Node, []byte) {
	p := parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 1),
			util.Prioritized(parser.NewThematicBreakParser(), 2),
			util.Prioritized(parser.NewListParser(), 3),
			util.Prioritized(parser.NewListItemParser(), 4),
			util.Prioritized(parser.NewCodeBlockParser(), 5),
			util.Prioritized(parser.NewATXHeadingParser(), 6),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 7),
			util.Prioritized(parser.NewBlockquoteParser(), 8),
			util.Prioritized(parser.NewParagraphParser(), 9),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewAutoLinkParser(), 3),
			util.Prioritized(emphasis{}, 4),
		),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 1)),
	)
	source := []byte(strings.ReplaceAll(markdown, "\r\n", "\n"))
	root := p.Parse(text.NewReader(source))
	return root, mend(root, source)
}

// emphasis is CommonMark's, except that beside Japanese a delimiter needs no
// space to open or close, so that **「x」**です is bold.
type emphasis struct{}

func (emphasis) Trigger() []byte         { return []byte("*_") }
func (emphasis) IsDelimiter(b byte) bool { return b == '*' || b == '_' }

func (emphasis) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (emphasis) OnMatch(level int) ast.Node { return ast.NewEmphasis(level) }

func (e emphasis) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	d := parser.ScanDelimiter(line, before, 1, e)
	if d == nil {
		return nil
	}
	after, size := utf8.DecodeRune(line[d.OriginalLength:])
	if d.Char == '*' && (wide(before) || wide(after)) {
		d.CanOpen, d.CanClose = size > 0 && !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	d.Segment = segment.WithStop(segment.Start + d.OriginalLength)
	block.Advance(d.OriginalLength)
	context.PushDelimiter(d)
	return d
}

func wide(r rune) bool { return canvas.Width(string(r)) == 2 }

// mend rewrites what Glamour would get wrong, and returns the source with the
// new text after it. A source newline becomes a space only between narrow
// characters, and code is shielded from Glamour's decoding of HTML entities.
func mend(root ast.Node, source []byte) []byte {
	original := source
	add := func(s string) *ast.Text {
		source = append(source, s...)
		return ast.NewTextSegment(text.NewSegment(len(source)-len(s), len(source)))
	}
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.CodeSpan:
			var code []byte
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				code = append(code, part.(*ast.Text).Value(source)...)
			}
			node.RemoveChildren(node)
			node.AppendChild(node, add(html.EscapeString(strings.ReplaceAll(string(code), "\n", " "))))
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			if node.SoftLineBreak() && !node.HardLineBreak() {
				node.SetSoftLineBreak(false)
				if !breaksJapanese(original, node.Segment.Stop) {
					node.Parent().InsertAfter(node.Parent(), node, add(" "))
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return source
}

func breaksJapanese(source []byte, at int) bool {
	const markup = " \t\n*_`>"
	before, _ := utf8.DecodeLastRune(bytes.TrimRight(source[:at], markup))
	after, _ := utf8.DecodeRune(bytes.TrimLeft(source[at:], markup))
	return wide(before) || wide(after)
}
