package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/compile"
	"kvtutor/engine/script/sandbox"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 5000
	noMatch         = -1

	// Besides a position in the subject, a capture's end may be one of these.
	stillOpen    = -1
	positionOnly = -2
)

// matcher matches Lua's patterns by backtracking. Every try is counted, so a
// pattern that would take for ever meets the script's limit instead.
type matcher struct {
	c                sandbox.Call
	subject, pattern string
	captures         []capture
	depth            int
}

type capture struct{ start, end int }

// newMatcher takes a pattern up to its first zero byte, as Lua 5.1 does.
func newMatcher(c sandbox.Call, subject, pattern string) *matcher {
	c.Scan(len(pattern))
	pattern, _, _ = strings.Cut(pattern, "\x00")
	return &matcher{c: c, subject: subject, pattern: pattern}
}

// anchored reports whether the pattern opens with "^", and takes that off.
func (m *matcher) anchored() (found bool) {
	m.pattern, found = strings.CutPrefix(m.pattern, "^")
	return found
}

// matchAt returns the end of a match that starts at s, or noMatch.
func (m *matcher) matchAt(s int) int {
	m.captures = m.captures[:0]
	return m.match(s, 0)
}

// at is the pattern's byte at p, or 0 past its end.
func (m *matcher) at(p int) byte {
	if p < len(m.pattern) {
		return m.pattern[p]
	}
	return 0
}

// match matches the pattern from p on against the subject from s on.
func (m *matcher) match(s, p int) int {
	if m.depth++; m.depth > maxPatternDepth {
		m.c.Fail("pattern too complex")
	}
	s = m.sequence(s, p)
	m.depth--
	return s
}

func (m *matcher) sequence(s, p int) int {
	for s != noMatch && p < len(m.pattern) {
		m.c.Work(2)
		switch b, next := m.at(p), m.at(p+1); {
		case b == '(' && next == ')':
			return m.open(s, p+2, positionOnly)
		case b == '(':
			return m.open(s, p+1, stillOpen)
		case b == ')':
			return m.close(s, p+1)
		case b == '$' && next == 0:
			if s != len(m.subject) {
				return noMatch
			}
			return s
		case b == '%' && next == 'b':
			s, p = m.balanced(s, p+2), p+4
		case b == '%' && next == 'f':
			s, p = m.frontier(s, p+2)
		case b == '%' && next-'0' <= 9:
			s, p = m.again(s, int(next)-'1'), p+2
		default:
			end := m.classEnd(p)
			switch m.at(end) {
			case '*':
				return m.longest(s, p, end, 0, len(m.subject))
			case '+':
				return m.longest(s, p, end, 1, len(m.subject))
			case '?':
				return m.longest(s, p, end, 0, 1)
			case '-':
				return m.shortest(s, p, end)
			}
			if !m.fits(s, p, end) {
				return noMatch
			}
			s, p = s+1, end
		}
	}
	return s
}

func (m *matcher) longest(s, p, end, least, most int) int {
	count := 0
	for count < most && m.fits(s+count, p, end) {
		count++
	}
	for ; count >= least; count-- {
		if result := m.match(s+count, end+1); result != noMatch {
			return result
		}
	}
	return noMatch
}

func (m *matcher) shortest(s, p, end int) int {
	for ; ; s++ {
		if result := m.match(s, end+1); result != noMatch || !m.fits(s, p, end) {
			return result
		}
	}
}

func (m *matcher) open(s, p, end int) int {
	if len(m.captures) == maxCaptures {
		m.c.Fail("too many captures")
	}
	m.captures = append(m.captures, capture{s, end})
	result := m.match(s, p)
	if result == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return result
}

func (m *matcher) close(s, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != stillOpen {
		i--
	}
	if i < 0 {
		m.c.Fail("invalid pattern capture")
	}
	m.captures[i].end = s
	result := m.match(s, p)
	if result == noMatch {
		m.captures[i].end = stillOpen
	}
	return result
}

// again matches the text of an earlier capture.
func (m *matcher) again(s, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].end == stillOpen {
		m.c.Fail("invalid capture index")
	}
	if c := m.captures[i]; c.end != positionOnly {
		if m.c.Scan(c.end - c.start); strings.HasPrefix(m.subject[s:], m.subject[c.start:c.end]) {
			return s + c.end - c.start
		}
	}
	return noMatch
}

func (m *matcher) balanced(s, p int) int {
	if m.at(p+1) == 0 {
		m.c.Fail("unbalanced pattern")
	}
	if !strings.HasPrefix(m.subject[s:], m.pattern[p:p+1]) {
		return noMatch
	}
	for open := 1; s+1 < len(m.subject); s++ {
		m.c.Work(1)
		switch m.subject[s+1] {
		case m.at(p + 1):
			if open--; open == 0 {
				return s + 2
			}
		case m.at(p):
			open++
		}
	}
	return noMatch
}

func (m *matcher) frontier(s, p int) (int, int) {
	if m.at(p) != '[' {
		m.c.Fail("missing '[' after '%%f' in pattern")
	}
	end := m.classEnd(p)
	var before, after byte
	if s > 0 {
		before = m.subject[s-1]
	}
	if s < len(m.subject) {
		after = m.subject[s]
	}
	if m.inSet(before, p, end) || !m.inSet(after, p, end) {
		return noMatch, end
	}
	return s, end
}

// classEnd returns where the single-byte item at p ends.
func (m *matcher) classEnd(p int) int {
	switch m.at(p) {
	case '%':
		if m.at(p+1) == 0 {
			m.c.Fail("malformed pattern (ends with '%%')")
		}
		return p + 2
	case '[':
		end := p + 1
		if m.at(end) == '^' {
			end++
		}
		for first := true; first || m.at(end) != ']'; first = false {
			if m.at(end) == 0 {
				m.c.Fail("malformed pattern (missing ']')")
			}
			if m.at(end) == '%' {
				end++
			}
			end++
		}
		m.c.Work((end - p) / 4)
		return end + 1
	}
	return p + 1
}

// fits reports whether the subject's byte at s matches the item between p and end.
func (m *matcher) fits(s, p, end int) bool {
	if s >= len(m.subject) {
		return false
	}
	m.c.Work(1 + (end-p)/4)
	switch b := m.subject[s]; m.at(p) {
	case '.':
		return true
	case '%':
		return inClass(b, m.at(p+1))
	case '[':
		return m.inSet(b, p, end)
	default:
		return b == m.at(p)
	}
}

func (m *matcher) inSet(b byte, p, end int) bool {
	set, negated := strings.CutPrefix(m.pattern[p+1:end-1], "^")
	for set != "" {
		size, found := 1, b == set[0]
		if set[0] == '%' && len(set) > 1 {
			size, found = 2, inClass(b, set[1])
		} else if len(set) > 2 && set[1] == '-' {
			size, found = 3, set[0] <= b && b <= set[2]
		}
		if found {
			return !negated
		}
		set = set[size:]
	}
	return negated
}

// inClass tests b against what follows a "%". A capital letter is the opposite class.
func inClass(b, class byte) bool {
	letter, digit := (b|0x20)-'a' < 26, b-'0' <= 9
	var in bool
	switch class | 0x20 {
	case 'a':
		in = letter
	case 'c':
		in = b < ' ' || b == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = b-'a' < 26
	case 'p':
		in = b > ' ' && b < 0x7f && !letter && !digit
	case 's':
		in = strings.IndexByte(compile.Space, b) >= 0
	case 'u':
		in = b-'A' < 26
	case 'w':
		in = letter || digit
	case 'x':
		in = digit || (b|0x20)-'a' < 6
	case 'z':
		in = b == 0
	default:
		return b == class
	}
	return in == (class >= 'a')
}

// capture is the ith capture of a match. A pattern with none captures the whole.
func (m *matcher) capture(i, start, end int) lua.LValue {
	if i < len(m.captures) {
		start, end = m.captures[i].start, m.captures[i].end
	} else if i > 0 {
		m.c.Fail("invalid capture index")
	}
	switch end {
	case stillOpen:
		m.c.Fail("unfinished capture")
	case positionOnly:
		return lua.LNumber(start + 1)
	}
	return m.c.Part(m.subject[start:end])
}

func (m *matcher) allCaptures(start, end int) []lua.LValue {
	values := make([]lua.LValue, max(1, len(m.captures)))
	for i := range values {
		values[i] = m.capture(i, start, end)
	}
	return values
}
