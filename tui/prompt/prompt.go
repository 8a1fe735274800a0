// Package prompt is the line editor: readline's keys, history and its search,
// highlighting, argument hints and completion.
package prompt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// MaxText is the most that the prompt holds, in bytes.
const MaxText = 4 << 20

// Prompt is what is being typed. A paste may give it several lines. The zero Prompt is ready.
type Prompt struct {
	text    string
	at      int    // the cursor, as a byte offset
	killed  string // what Ctrl+Y puts back
	killing bool   // the last key cut text, so the next cut adds to killed
	history history
	search  *search // during Ctrl+R
	choices *choices
}

// Text is what has been typed.
func (p *Prompt) Text() string { return p.text }

// Empty reports whether nothing is being typed or searched for.
func (p *Prompt) Empty() bool { return p.text == "" && p.search == nil }

// Clear drops the text.
func (p *Prompt) Clear() {
	p.search, p.choices = nil, nil
	p.history.rewind()
	p.set("")
}

// Take returns the text, adds its lines to the history and clears the prompt.
func (p *Prompt) Take() string {
	text := p.text
	p.history.add(text)
	p.Clear()
	return text
}

// Insert types or pastes text at the cursor. It inserts nothing, and reports
// false, if the prompt would pass MaxText.
func (p *Prompt) Insert(text string) bool {
	if len(p.text)+len(text) > MaxText {
		return false
	}
	text = strings.TrimRight(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n")
	p.killing, p.choices = false, nil
	if p.search != nil {
		p.find(p.search.query+text, p.search.found)
	} else {
		p.replace(p.at, p.at, text)
	}
	return true
}

// Press handles an editing key, named as Bubble Tea names it, and reports
// whether the key meant anything here.
func (p *Prompt) Press(key string) bool {
	listing := p.choices != nil
	p.choices = nil
	if p.search != nil && p.pressInSearch(key) {
		return true
	}
	killing := p.killing
	p.killing = false
	if to, ok := p.motion(key); ok {
		p.at = to
		return true
	}
	if to, ok := p.cut(key); ok {
		p.kill(to, killing)
		return true
	}
	switch key {
	case "backspace", "shift+backspace", "ctrl+h":
		p.replace(p.previous(p.at), p.at, "")
	case "delete", "ctrl+d":
		p.replace(p.at, p.next(p.at), "")
	case "ctrl+y":
		p.Insert(p.killed)
	case "ctrl+t":
		p.transpose()
	case "up", "ctrl+p":
		p.vertical(-1)
	case "down", "ctrl+n":
		p.vertical(+1)
	case "ctrl+r":
		p.search = &search{before: p.text, found: len(p.history.lines) - 1}
	case "esc":
		return listing
	default:
		return false
	}
	return true
}

// motion is where a key moves the cursor.
func (p *Prompt) motion(key string) (to int, ok bool) {
	switch key {
	case "left", "ctrl+b":
		return p.previous(p.at), true
	case "right", "ctrl+f":
		return p.next(p.at), true
	case "home", "ctrl+a":
		return p.lineStart(p.at), true
	case "end", "ctrl+e":
		return p.lineEnd(p.at), true
	case "alt+b", "alt+left", "ctrl+left":
		return p.wordStart(inWord), true
	case "alt+f", "alt+right", "ctrl+right":
		return p.wordEnd(), true
	}
	return 0, false
}

// cut is how far from the cursor a key cuts.
func (p *Prompt) cut(key string) (to int, ok bool) {
	switch key {
	case "ctrl+u":
		return p.lineStart(p.at), true
	case "ctrl+k":
		return p.lineEnd(p.at), true
	case "ctrl+w":
		return p.wordStart(func(r rune) bool { return !unicode.IsSpace(r) }), true
	case "alt+backspace", "ctrl+backspace":
		return p.wordStart(inWord), true
	case "alt+d", "ctrl+delete":
		return p.wordEnd(), true
	}
	return 0, false
}

func (p *Prompt) kill(to int, joining bool) {
	from, end := min(p.at, to), max(p.at, to)
	switch cut := p.text[from:end]; {
	case cut == "":
	case !joining:
		p.killed = cut
	case to < p.at:
		p.killed = cut + p.killed
	default:
		p.killed += cut
	}
	p.killing = joining || from < end
	p.replace(from, end, "")
}

func (p *Prompt) transpose() {
	middle := p.at
	if middle == p.lineEnd(middle) {
		middle = p.previous(middle)
	}
	if from, to := p.previous(middle), p.next(middle); from >= p.lineStart(p.at) && from < middle {
		p.replace(from, to, p.text[middle:to]+p.text[from:middle])
	}
}

// vertical moves between the lines of a paste and, past the first or last, through the history.
func (p *Prompt) vertical(by int) {
	start, end := p.lineStart(p.at), p.lineEnd(p.at)
	switch {
	case by < 0 && start > 0:
		p.at = start - 1
	case by > 0 && end < len(p.text):
		p.at = p.lineEnd(end + 1)
	default:
		if line, ok := p.history.step(-by, p.text); ok {
			p.set(line)
		}
	}
}

func (p *Prompt) set(text string) { p.text, p.at = text, len(text) }

func (p *Prompt) replace(from, to int, with string) {
	p.text, p.at = p.text[:from]+with+p.text[to:], from+len(with)
}

func (p *Prompt) lineStart(at int) int { return strings.LastIndexByte(p.text[:at], '\n') + 1 }

func (p *Prompt) lineEnd(at int) int {
	line, _, _ := strings.Cut(p.text[at:], "\n")
	return at + len(line)
}

// next is the end of the character at an offset.
func (p *Prompt) next(at int) int {
	character, _, _, _ := uniseg.FirstGraphemeClusterInString(p.text[at:], -1)
	return at + len(character)
}

// previous is the start of the character before an offset.
func (p *Prompt) previous(at int) int {
	const lookBack = 64 // bytes: more than any character that people type
	start := p.runeStart(at - lookBack)
	for end := p.next(start); end < at; end = p.next(end) {
		start = end
	}
	return start
}

// runeStart moves an offset into the text, and back to the start of a rune.
func (p *Prompt) runeStart(at int) int {
	at = min(max(at, 0), len(p.text))
	for at > 0 && at < len(p.text) && !utf8.RuneStart(p.text[at]) {
		at--
	}
	return at
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func (p *Prompt) wordStart(inside func(rune) bool) int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(p.text[:p.at], func(r rune) bool { return !inside(r) }), inside))
}

func (p *Prompt) wordEnd() int {
	return len(p.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(p.text[p.at:], func(r rune) bool { return !inWord(r) }), inWord))
}
