package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// search finds the first match that starts at or after from; end is noMatch if there is none.
func (m *matcher) search(from int, anchored bool) (start, end int) {
	for start = from; start <= len(m.subject); start++ {
		if end = m.matchAt(start); end != noMatch || anchored {
			return start, end
		}
	}
	return start, noMatch
}

// searchArgs reads the arguments that find and match share.
func searchArgs(c sandbox.Call) (m *matcher, from int) {
	m = newMatcher(c, c.Str(1), c.Str(2))
	return m, max(0, min(position(c.IntOr(3, 1), m.subject)-1, len(m.subject)))
}

func find(c sandbox.Call) int {
	m, from := searchArgs(c)
	if text := c.Str(2); lua.LVAsBool(c.Arg(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-") {
		i := strings.Index(m.subject[from:], text)
		if i < 0 {
			c.Scan(len(m.subject) - from)
			return c.Return(lua.LNil)
		}
		c.Scan(i)
		return c.Return(lua.LNumber(from+i+1), lua.LNumber(from+i+len(text)))
	}
	start, end := m.search(from, m.anchored())
	if end == noMatch {
		return c.Return(lua.LNil)
	}
	return c.Return(lua.LNumber(start+1), lua.LNumber(end)) + c.Return(m.allCaptures(start, start)[:len(m.captures)]...)
}

func match(c sandbox.Call) int {
	m, from := searchArgs(c)
	start, end := m.search(from, m.anchored())
	if end == noMatch {
		return c.Return(lua.LNil)
	}
	return c.Return(m.allCaptures(start, end)...)
}

func gmatch(c sandbox.Call) int {
	m, from := newMatcher(c, c.Str(1), c.Str(2)), 0
	return c.Return(c.Closure(c.Arg(1), func(c sandbox.Call) int {
		m.c, m.depth = c, 0
		start, end := m.search(from, false)
		if end == noMatch {
			return 0
		}
		from = max(end, start+1)
		return c.Return(m.allCaptures(start, end)...)
	}))
}

func gsub(c sandbox.Call) int {
	m, with := newMatcher(c, c.Str(1), c.Str(2)), c.Arg(3)
	most, anchored := c.IntOr(4, len(m.subject)+1), m.anchored()
	if !lua.LVCanConvToString(with) && with.Type() != lua.LTTable && with.Type() != lua.LTFunction {
		c.FailArg(3, "string/function/table expected")
	}
	if anchored {
		most = min(most, 1)
	}
	out, copied, count := c.NewBuffer(), 0, 0
	for from := 0; count < most; count++ {
		start, end := m.search(from, anchored)
		if end == noMatch {
			break
		}
		out.Add(m.subject[copied:start])
		m.replace(out, with, start, end)
		copied, from = end, max(end, start+1)
	}
	out.Add(m.subject[copied:])
	return c.Return(out.Value(), lua.LNumber(count))
}

func (m *matcher) replace(out *sandbox.Buffer, with lua.LValue, start, end int) {
	if template, ok := m.c.ToString(with); ok {
		m.expand(out, template, start, end)
		return
	}
	var result lua.LValue
	if with.Type() == lua.LTTable {
		result = m.c.L.GetTable(with, m.capture(0, start, end))
	} else {
		result = m.c.Invoke(with, m.allCaptures(start, end)...)
	}
	text, ok := m.c.ToString(result)
	if lua.LVIsFalse(result) {
		text = m.subject[start:end]
	} else if !ok {
		m.c.Fail("invalid replacement value (a %s)", result.Type())
	}
	out.Add(text)
}

// expand writes a template in which %0 is the match and %1 to %9 are its captures.
func (m *matcher) expand(out *sandbox.Buffer, template string, start, end int) {
	for {
		text, rest, found := strings.Cut(template, "%")
		if out.Add(text); !found {
			return
		}
		if rest == "" {
			rest = "\x00"
		}
		switch b := rest[0]; {
		case b == '0':
			text = m.subject[start:end]
		case b-'0' <= 9:
			text, _ = m.c.ToString(m.capture(int(b-'1'), start, end))
		default:
			text = rest[:1]
		}
		out.Add(text)
		template = rest[1:]
	}
}
