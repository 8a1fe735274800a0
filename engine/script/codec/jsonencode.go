package codec

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// The bytes that have a short escape, and the letter of each.
const (
	escapedBytes  = "\"\\/\b\f\n\r\t"
	escapeLetters = `"\/bfnrt`
)

type jsonEncoder struct {
	*json
	c   sandbox.Call
	out *sandbox.Buffer
}

func (j *json) encode(c sandbox.Call) int {
	e := jsonEncoder{j, c, c.NewBuffer()}
	e.value(onlyArgument(c), 0)
	return c.Return(e.out.Value())
}

func (e jsonEncoder) refuse(v lua.LValue, reason string) {
	e.c.Fail("Cannot serialise %s: %s", v.Type(), reason)
}

func (e jsonEncoder) value(v lua.LValue, depth int) {
	switch v := v.(type) {
	case *lua.LNilType, *lua.LUserData:
		e.out.Add("null")
	case lua.LBool:
		e.out.Add(v.String())
	case lua.LNumber:
		e.number(v)
	case lua.LString:
		e.text(string(v))
	case *lua.LTable:
		if depth++; depth > min(e.encodeDepth, maxDepth) {
			e.c.Fail("Cannot serialise, excessive nesting (%d)", depth)
		}
		if length, ok := e.arrayLength(v); ok {
			e.array(v, length, depth)
		} else {
			e.object(v, depth)
		}
	default:
		e.refuse(v, "type not supported")
	}
}

func (e jsonEncoder) number(n lua.LNumber) {
	f := float64(n)
	e.c.Work(sandbox.InstructionsPerStep)
	switch invalid := math.IsInf(f, 0) || math.IsNaN(f); {
	case invalid && e.encodeInvalid == off:
		e.refuse(n, "must not be NaN or Inf")
	case invalid && e.encodeInvalid == asNull:
		e.out.Add("null")
	case math.IsNaN(f):
		e.out.Add("nan")
	default:
		e.out.Add(sandbox.FormatNumber(f, e.precision))
	}
}

func (e jsonEncoder) text(s string) {
	e.out.Add(`"`)
	copied := 0
	for i := range len(s) {
		b := s[i]
		if b >= ' ' && b != 0x7f && b != '"' && b != '\\' && b != '/' {
			continue
		}
		e.out.Add(s[copied:i])
		copied = i + 1
		if short := strings.IndexByte(escapedBytes, b); short >= 0 {
			e.out.Add(`\` + escapeLetters[short:short+1])
		} else {
			e.c.Work(sandbox.InstructionsPerStep)
			e.out.Add(fmt.Sprintf(`\u%04x`, b))
		}
	}
	e.out.Add(s[copied:])
	e.out.Add(`"`)
}

func (e jsonEncoder) arrayLength(t *lua.LTable) (length int, isArray bool) {
	if lua.LVAsBool(sandbox.Metamethod(t, arrayMark)) {
		return sandbox.Len(t), true
	}
	highest, count, _ := listShape(e.c, t)
	if e.sparseRatio > 0 && highest > count*e.sparseRatio && highest > e.sparseSafe {
		if e.sparseConvert == off {
			e.refuse(t, "excessively sparse array")
		}
		return 0, false
	}
	return highest, highest > 0
}

func (e jsonEncoder) array(t *lua.LTable, length, depth int) {
	e.out.Add("[")
	for i := range length {
		if i > 0 {
			e.out.Add(",")
		}
		e.value(sandbox.At(t, i+1), depth)
	}
	e.out.Add("]")
}

func (e jsonEncoder) object(t *lua.LTable, depth int) {
	e.out.Add("{")
	separator := ""
	for key, v := range e.c.Entries(t) {
		e.out.Add(separator)
		separator = ","
		switch key := key.(type) {
		case lua.LString:
			e.text(string(key))
		case lua.LNumber:
			e.out.Add(`"`)
			e.number(key)
			e.out.Add(`"`)
		default:
			e.refuse(key, "table key must be a number or string")
		}
		e.out.Add(":")
		e.value(v, depth)
	}
	e.out.Add("}")
}
