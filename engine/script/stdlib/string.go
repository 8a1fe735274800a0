package stdlib

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

func stringFuncs() sandbox.Funcs {
	return sandbox.Funcs{
		"byte":    byteCodes,
		"char":    char,
		"dump":    func(c sandbox.Call) int { c.Fail("unable to dump given function"); return 0 },
		"find":    find,
		"format":  format,
		"gfind":   gmatch,
		"gmatch":  gmatch,
		"gsub":    gsub,
		"len":     func(c sandbox.Call) int { return c.ReturnNumber(float64(len(c.Str(1)))) },
		"lower":   edited(func(s []byte) { flipCase(s, 'A') }),
		"match":   match,
		"rep":     repeat,
		"reverse": edited(slices.Reverse[[]byte]),
		"sub":     func(c sandbox.Call) int { return c.Return(c.Part(cut(c.Str(1), c.Int(2), c.IntOr(3, -1)))) },
		"upper":   edited(func(s []byte) { flipCase(s, 'a') }),
	}
}

// position turns one that counts from the end into one that counts from 1.
func position(i int, s string) int {
	if i < 0 {
		return max(0, len(s)+i+1)
	}
	return i
}

func cut(s string, first, last int) string {
	first, last = max(1, position(first, s)), min(len(s), position(last, s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func byteCodes(c sandbox.Call) int {
	s := c.Str(1)
	first := position(c.IntOr(2, 1), s)
	s = cut(s, first, c.IntOr(3, first))
	if len(s)+c.Count() > sandbox.MaxValues {
		c.Fail("stack overflow (string slice too long)")
	}
	c.Work(len(s))
	for i := range len(s) {
		c.ReturnNumber(float64(s[i]))
	}
	return len(s)
}

func char(c sandbox.Call) int {
	s := make([]byte, c.Count())
	for i := range s {
		code := c.Int(i + 1)
		if code < 0 || code > 255 {
			c.FailArg(i+1, "invalid value")
		}
		s[i] = byte(code)
	}
	return c.Return(c.Text(string(s)))
}

func edited(edit func([]byte)) sandbox.Func {
	return func(c sandbox.Call) int {
		c.Copy(2 * len(c.Str(1)))
		s := []byte(c.Str(1))
		edit(s)
		return c.Return(lua.LString(s))
	}
}

// flipCase changes the 26 letters that start at a, and no other byte.
func flipCase(s []byte, a byte) {
	for i, b := range s {
		if b-a < 26 {
			s[i] ^= 0x20
		}
	}
}

func repeat(c sandbox.Call) int {
	s, count := c.Str(1), max(0, c.Int(2))
	c.Copy(len(s) * count)
	return c.Return(lua.LString(strings.Repeat(s, count)))
}
