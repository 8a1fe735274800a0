package syntax

import (
	"strconv"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/colon"
)

// Lexer is a chroma lexer for what is typed at the prompt, and for transcripts
// in which those lines follow "> ". It has no word list of its own: the command
// table's grammar says what each word is.
type Lexer struct{}

// Config names the lexer.
func (Lexer) Config() *chroma.Config {
	return &chroma.Config{Name: "Redis", Aliases: []string{"redis"}}
}

// SetRegistry does nothing, since the lexer calls on no other.
func (l Lexer) SetRegistry(*chroma.LexerRegistry) chroma.Lexer { return l }

// SetAnalyser does nothing: the lexer is chosen by name, never by a guess.
func (l Lexer) SetAnalyser(func(string) float32) chroma.Lexer { return l }

// AnalyseText claims no text.
func (Lexer) AnalyseText(string) float32 { return 0 }

// Tokenise never fails, and its tokens add up to the text.
func (Lexer) Tokenise(_ *chroma.TokeniseOptions, text string) (chroma.Iterator, error) {
	const prompt = "> "
	transcript := strings.HasPrefix(text, prompt)
	var tokens []chroma.Token
	for line := range strings.Lines(text) {
		switch typed, prompted := strings.CutPrefix(line, prompt); {
		case prompted:
			tokens = append(append(tokens, chroma.Token{Type: chroma.GenericPrompt, Value: prompt}), lineTokens(typed)...)
		case transcript:
			tokens = append(tokens, chroma.Token{Type: chroma.GenericOutput, Value: line})
		default:
			tokens = append(tokens, lineTokens(line)...)
		}
	}
	return chroma.Literator(tokens...), nil
}

// Texts returns what the words say, with their quotes and escapes resolved.
func Texts(words []resp.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

// CommandAt is the place among a line's words at which a Redis command starts:
// after a repeat count, or after the part of a colon line that leads up to one.
// It is -1 in a colon line that holds no command so far.
func CommandAt(words []string) int {
	switch {
	case len(words) == 0:
		return 0
	case isCount(words[0]):
		return 1
	case !strings.HasPrefix(words[0], ":"):
		return 0
	case strings.EqualFold(words[0], ":repeat") && len(words) >= 2:
		return 2
	}
	return -1
}

func isCount(word string) bool {
	_, err := strconv.ParseUint(word, 10, 64)
	return err == nil
}

func lineTokens(line string) []chroma.Token {
	if strings.HasPrefix(strings.TrimSpace(line), "#") {
		return []chroma.Token{{Type: chroma.Comment, Value: line}}
	}
	words := resp.Words(line)
	tokens := make([]chroma.Token, 0, 2*len(words)+1)
	at := 0
	for i, kind := range wordTypes(Texts(words)) {
		word := words[i]
		if kind == chroma.Text && word.Quoted() {
			kind = chroma.LiteralString
		}
		if word.Start > at {
			tokens = append(tokens, chroma.Token{Type: chroma.Text, Value: line[at:word.Start]})
		}
		tokens = append(tokens, chroma.Token{Type: kind, Value: line[word.Start:word.End]})
		at = word.End
	}
	if at < len(line) {
		tokens = append(tokens, chroma.Token{Type: chroma.Text, Value: line[at:]})
	}
	return tokens
}

func wordTypes(words []string) []chroma.TokenType {
	start := CommandAt(words)
	if start < 0 || start == len(words) {
		return leadTypes(words)
	}
	types := leadTypes(words[:start])
	for _, role := range table.Read(words[start:]).Roles {
		types = append(types, roleTypes[role])
	}
	return types
}

var roleTypes = [...]chroma.TokenType{
	table.RoleValue:   chroma.Text,
	table.RoleCommand: chroma.NameBuiltin,
	table.RoleKey:     chroma.NameEntity,
	table.RoleOption:  chroma.Keyword,
	table.RoleNumber:  chroma.LiteralNumber,
	table.RoleUnknown: chroma.Text, // most often a word that is still being typed
}

// leadTypes reads the words that are for the tutor rather than for Redis.
func leadTypes(words []string) []chroma.TokenType {
	if len(words) == 0 {
		return nil
	}
	line, known := colon.Lookup(words[0])
	types := make([]chroma.TokenType, len(words))
	for i, word := range words {
		types[i] = chroma.Text
		switch {
		case i == 0 && known:
			types[i] = chroma.NameBuiltin
		case isCount(word):
			types[i] = chroma.LiteralNumber
		case i == 1 && line.Takes == colon.TakesKey:
			types[i] = chroma.NameEntity
		}
		for _, keyword := range line.Words {
			if strings.EqualFold(word, keyword) {
				types[i] = chroma.Keyword
			}
		}
	}
	return types
}
