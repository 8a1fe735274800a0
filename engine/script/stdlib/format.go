package stdlib

import (
	"fmt"
	"math"
	"strings"

	"kvtutor/engine/script/sandbox"
)

// directive is one "%-8.3f" of string.format.
type directive struct {
	flags     string
	width     int
	precision int // -1 if not given
	verb      byte
}

func format(c sandbox.Call) int {
	rest, out := c.Str(1), c.NewBuffer()
	for arg := 1; ; {
		text, after, found := strings.Cut(rest, "%")
		if out.Add(text); !found {
			return c.Return(out.Value())
		}
		if rest, found = strings.CutPrefix(after, "%"); found {
			out.Add("%")
			continue
		}
		if arg++; arg > c.Count() {
			c.FailArg(arg, "no value")
		}
		var d directive
		d, rest = readDirective(c, rest)
		c.Work(2 * sandbox.InstructionsPerStep)
		d.write(c, arg, out)
	}
}

func readDirective(c sandbox.Call, s string) (d directive, rest string) {
	rest = strings.TrimLeft(s, "-+ #0")
	if d.flags = s[:len(s)-len(rest)]; len(d.flags) > 5 {
		c.Fail("invalid format (repeated flags)")
	}
	number := func() (n int) {
		for digits := 0; rest != "" && rest[0]-'0' <= 9; digits++ {
			if digits == 2 {
				c.Fail("invalid format (width or precision too long)")
			}
			n, rest = n*10+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	d.width, d.precision = number(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = number()
	}
	if rest == "" {
		c.Fail("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (d directive) write(c sandbox.Call, arg int, out *sandbox.Buffer) {
	switch d.verb {
	case 'c':
		d.pad(out, strings.TrimRight(string([]byte{byte(c.Int(arg))}), "\x00"))
	case 'd', 'i':
		out.Add(fmt.Sprintf(d.goFormat('d'), sandbox.Truncate(c.Number(arg))))
	case 'u':
		out.Add(fmt.Sprintf(d.goFormat('d'), sandbox.Unsigned(c.Number(arg))))
	case 'o', 'x', 'X':
		out.Add(fmt.Sprintf(d.goFormat(d.verb), sandbox.Unsigned(c.Number(arg))))
	case 'e', 'E', 'f', 'g', 'G':
		if d.precision < 0 {
			d.precision = 6
		}
		if f := c.Number(arg); math.IsInf(f, 0) || math.IsNaN(f) {
			d.pad(out, sandbox.FormatNumber(f, 0))
		} else {
			out.Add(fmt.Sprintf(d.goFormat(d.verb), f))
		}
	case 'q':
		quote(out, c.Str(arg))
	case 's':
		s := c.Str(arg)
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		if len(s) < 100 { // Lua hands only a short string to C, which ends it at a zero byte
			s, _, _ = strings.Cut(s, "\x00")
		}
		d.pad(out, s)
	default:
		c.Fail("invalid option '%%%c' to 'format'", d.verb)
	}
}

func (d directive) goFormat(verb byte) string {
	s := "%" + d.flags
	if d.width > 0 {
		s += fmt.Sprint(d.width)
	}
	if d.precision >= 0 {
		s += fmt.Sprint(".", d.precision)
	}
	return s + string(verb)
}

// pad counts bytes, where Go's widths count letters.
func (d directive) pad(out *sandbox.Buffer, s string) {
	first, second := strings.Repeat(" ", max(0, d.width-len(s))), s
	if strings.Contains(d.flags, "-") {
		first, second = second, first
	}
	out.Add(first)
	out.Add(second)
}

func quote(out *sandbox.Buffer, s string) {
	const special = "\"\\\n\r\x00"
	out.Add(`"`)
	for i := strings.IndexAny(s, special); i >= 0; i = strings.IndexAny(s, special) {
		out.Add(s[:i])
		out.Add([...]string{`\"`, `\\`, "\\\n", `\r`, `\000`}[strings.IndexByte(special, s[i])])
		s = s[i+1:]
	}
	out.Add(s)
	out.Add(`"`)
}
