package compile

import (
	"fmt"
	"strings"
)

// kind is a keyword or a symbol as it is written, or one of the four below.
type kind string

const (
	eof    kind = "<eof>"
	name   kind = "<name>"
	number kind = "<number>"
	quoted kind = "<string>"
)

type token struct {
	kind  kind
	text  string // as an error message shows it
	value string // of a string
}

type lexer struct {
	name, source string
	at           int
	line         int // where the current token ends
	lastLine     int // where the token before it ended
	token        token
}

func (l *lexer) failHere(message string) {
	panic(syntaxError(fmt.Sprintf("%s:%d: %s", shortName(l.name, 80), l.line, message)))
}

func (l *lexer) failNear(text, message string) { l.failHere(message + " near '" + text + "'") }

// peek is the byte that many ahead, or 0 past the end.
func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.source) {
		return l.source[l.at+ahead]
	}
	return 0
}

func (l *lexer) atEnd() bool { return l.at >= len(l.source) }

func (l *lexer) skipWhile(fits func(byte) bool) {
	for !l.atEnd() && fits(l.peek(0)) {
		l.at++
	}
}

func isDigit(b byte) bool   { return b-'0' <= 9 }
func isWord(b byte) bool    { return (b|0x20)-'a' < 26 || b == '_' || isDigit(b) }
func isNewline(b byte) bool { return b == '\n' || b == '\r' }

// newline passes one line ending of any convention.
func (l *lexer) newline() {
	if isNewline(l.peek(1)) && l.peek(1) != l.peek(0) {
		l.at++
	}
	l.at++
	l.line++
}

func (l *lexer) next() {
	l.lastLine = l.line
	l.skipBlanks()
	start, b := l.at, l.peek(0)
	switch {
	case l.atEnd():
		l.token = token{kind: eof, text: string(eof)}
	case isDigit(b) || b == '.' && isDigit(l.peek(1)):
		l.number()
	case isWord(b):
		l.skipWhile(isWord)
		l.token = token{kind: name, text: l.source[start:l.at]}
		switch l.token.text {
		case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
			"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
			l.token.kind = kind(l.token.text)
		}
	case b == '"' || b == '\'':
		l.shortString(b)
	case b == '[' && (l.peek(1) == '[' || l.peek(1) == '='):
		closer := l.longOpener()
		if closer == "" {
			l.failNear(l.source[start:l.at], "invalid long string delimiter")
		}
		value := l.longText(closer, "string")
		l.token = token{quoted, l.source[start:l.at], value}
	default:
		l.symbol()
	}
}

func (l *lexer) skipBlanks() {
	for !l.atEnd() {
		switch b := l.peek(0); {
		case isNewline(b):
			l.newline()
		case strings.IndexByte(Space, b) >= 0:
			l.at++
		case b == '-' && l.peek(1) == '-':
			l.at += 2
			if closer := l.longOpener(); closer != "" {
				l.longText(closer, "comment")
			} else {
				l.skipWhile(func(b byte) bool { return !isNewline(b) })
			}
		default:
			return
		}
	}
}

func (l *lexer) symbol() {
	text := l.source[l.at : l.at+1]
	for _, long := range [...]string{"...", "..", "==", "~=", "<=", ">="} {
		if strings.HasPrefix(l.source[l.at:], long) {
			text = long
			break
		}
	}
	l.at += len(text)
	l.token = token{kind: kind(text), text: text}
	if text[0] < ' ' || text[0] == 0x7f {
		l.token.text = fmt.Sprintf("char(%d)", text[0])
	}
}

func (l *lexer) number() {
	start := l.at
	l.skipWhile(func(b byte) bool { return isDigit(b) || b == '.' })
	if l.peek(0)|0x20 == 'e' && (l.peek(1) == '+' || l.peek(1) == '-') {
		l.at += 2
	}
	l.skipWhile(isWord)
	l.token = token{kind: number, text: l.source[start:l.at]}
	if _, ok := ParseNumber(l.token.text); !ok {
		l.failNear(l.token.text, "malformed number")
	}
}

func (l *lexer) shortString(quote byte) {
	text := []byte{quote}
	for l.at++; l.peek(0) != quote; {
		switch b := l.peek(0); {
		case l.atEnd():
			l.failNear(string(eof), "unfinished string")
		case isNewline(b):
			l.failNear(string(text), "unfinished string")
		case b == '\\':
			text = l.escape(text)
		default:
			text = append(text, b)
			l.at++
		}
	}
	l.at++
	l.token = token{quoted, string(append(text, quote)), string(text[1:])}
}

func (l *lexer) escape(text []byte) []byte {
	l.at++
	b := l.peek(0)
	if isNewline(b) {
		l.newline()
		return append(text, '\n')
	}
	if isDigit(b) {
		code := 0
		for end := l.at + 3; l.at < end && isDigit(l.peek(0)); l.at++ {
			code = code*10 + int(l.peek(0)-'0')
		}
		if code > 255 {
			l.failNear(string(text), "escape sequence too large")
		}
		return append(text, byte(code))
	}
	if i := strings.IndexByte("abfnrtv", b); i >= 0 {
		b = "\a\b\f\n\r\t\v"[i]
	}
	l.at++
	return append(text, b)
}

// longOpener passes "[==[" and returns "]==]", or passes what it can and returns "".
func (l *lexer) longOpener() string {
	if l.peek(0) != '[' {
		return ""
	}
	l.at++
	start := l.at
	l.skipWhile(func(b byte) bool { return b == '=' })
	if l.peek(0) != '[' {
		return ""
	}
	l.at++
	return "]" + l.source[start:l.at-1] + "]"
}

func (l *lexer) longText(closer, what string) string {
	if isNewline(l.peek(0)) {
		l.newline()
	}
	var text []byte
	for !strings.HasPrefix(l.source[l.at:], closer) {
		switch b := l.peek(0); {
		case l.atEnd():
			l.failNear(string(eof), "unfinished long "+what)
		case isNewline(b):
			l.newline()
			text = append(text, '\n')
		default:
			text = append(text, b)
			l.at++
		}
	}
	l.at += len(closer)
	return string(text)
}
