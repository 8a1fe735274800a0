// Package syntax colours Redis commands and snippets of application code.
package syntax

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// maxColored is the longest line, in bytes, that is read by its grammar.
const maxColored = 4096

// Command colours one line as typed at the prompt. Its text stays as it is.
func Command(line string) canvas.Line {
	if len(line) > maxColored {
		return canvas.Styled(theme.Plain, line)
	}
	return spans(lineTokens(line))
}

// Code colours a snippet, a line for each of its lines. The language is a name
// that chroma knows, or "redis"; any other leaves the snippet plain.
func Code(language, source string) []canvas.Line {
	source = strings.ReplaceAll(strings.TrimRight(source, "\n"), "\t", "    ")
	tokens := []chroma.Token{{Type: chroma.Text, Value: source}}
	if lexer := lexerFor(language); lexer != nil {
		if lexed, err := chroma.Tokenise(lexer, nil, source); err == nil {
			tokens = lexed
		}
	}
	var lines []canvas.Line
	for _, row := range chroma.SplitTokensIntoLines(tokens) {
		line := spans(row)
		lines = append(lines, line.Slice(0, len(strings.TrimRight(line.String(), "\n"))))
	}
	return lines
}

func lexerFor(language string) chroma.Lexer {
	switch strings.ToLower(language) {
	case "redis":
		return Lexer{}
	case "":
		return nil
	}
	return lexers.Get(language)
}

func spans(tokens []chroma.Token) canvas.Line {
	line := make(canvas.Line, len(tokens))
	for i, token := range tokens {
		line[i] = canvas.Span{Style: style(token.Type), Text: token.Value}
	}
	return line
}

func style(t chroma.TokenType) theme.Style {
	switch {
	case t == chroma.NameBuiltin:
		return theme.Command
	case t == chroma.NameEntity:
		return theme.Key
	case t == chroma.NameFunction || t == chroma.NameClass:
		return theme.Accent
	case t.InCategory(chroma.Keyword):
		return theme.Option
	case t.InSubCategory(chroma.LiteralString):
		return theme.String
	case t.InSubCategory(chroma.LiteralNumber):
		return theme.Number
	case t.InCategory(chroma.Comment) || t == chroma.GenericPrompt:
		return theme.Muted
	}
	return theme.Plain
}
