package codec

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/compile"
	"kvtutor/engine/script/sandbox"
)

// jsonToken is a token by the name that cjson's errors give it. A faulty one has the fault for a name.
type jsonToken struct {
	name  string
	at    int
	value lua.LValue // of a string, number, boolean or null
}

const (
	objectBegin = "T_OBJ_BEGIN"
	objectEnd   = "T_OBJ_END"
	arrayBegin  = "T_ARR_BEGIN"
	arrayEnd    = "T_ARR_END"
	colon       = "T_COLON"
	comma       = "T_COMMA"
	stringToken = "T_STRING"
	theEnd      = "T_END"
)

// jsonDecoder is not encoding/json, which would refuse what cjson takes, such
// as bytes that are not UTF-8, and has other messages.
type jsonDecoder struct {
	*json
	c     sandbox.Call
	text  string
	at    int
	depth int
}

func (j *json) decode(c sandbox.Call) int {
	onlyArgument(c)
	d := jsonDecoder{json: j, c: c, text: c.Str(1)}
	if len(d.text) >= 2 && (d.text[0] == 0 || d.text[1] == 0) {
		c.Fail("JSON parser does not support UTF-16 or UTF-32")
	}
	c.Scan(2 * len(d.text))
	d.text, _, _ = strings.Cut(d.text, "\x00")
	v := d.value(d.next())
	d.expect(d.next(), theEnd, "the end")
	return c.Return(v)
}

func (d *jsonDecoder) expect(t jsonToken, name, wanted string) {
	if t.name != name {
		d.c.Fail("Expected %s but found %s at character %d", wanted, t.name, t.at+1)
	}
}

func (d *jsonDecoder) value(t jsonToken) lua.LValue {
	if t.value != nil {
		return t.value
	}
	if t.name != objectBegin {
		d.expect(t, arrayBegin, "value")
	}
	if d.depth++; d.depth > min(d.decodeDepth, maxDepth) {
		d.c.Fail("Found too many nested data structures (%d) at character %d", d.depth, d.at)
	}
	table := d.c.NewTable(0)
	if t.name == objectBegin {
		d.members(objectEnd, "comma or object end", func(key jsonToken) {
			d.expect(key, stringToken, "object key string")
			d.expect(d.next(), colon, "colon")
			d.c.Set(table, key.value, d.value(d.next()))
		})
	} else {
		length := 0
		d.members(arrayEnd, "comma or array end", func(first jsonToken) {
			length++
			d.c.SetAt(table, length, d.value(first))
		})
		if d.markArrays == on {
			table.Metatable = d.c.NewRecord(arrayMark, lua.LTrue)
		}
	}
	d.depth--
	return table
}

// members calls read with the first token of each member of an object or an array.
func (d *jsonDecoder) members(closer, wanted string, read func(first jsonToken)) {
	t := d.next()
	if t.name == closer {
		return
	}
	for ; ; t = d.next() {
		read(t)
		if t = d.next(); t.name == closer {
			return
		}
		d.expect(t, comma, wanted)
	}
}

func (d *jsonDecoder) next() jsonToken {
	d.c.Work(2)
	rest := strings.TrimLeft(d.text[d.at:], " \t\r\n")
	d.at = len(d.text) - len(rest)
	take := func(size int, name string, v lua.LValue) jsonToken {
		d.at += size
		return jsonToken{name, d.at - size, v}
	}
	if rest == "" {
		return take(0, theEnd, nil)
	}
	if i := strings.IndexByte("{}[]:,", rest[0]); i >= 0 {
		return take(1, [...]string{objectBegin, objectEnd, arrayBegin, arrayEnd, colon, comma}[i], nil)
	}
	switch {
	case rest[0] == '"':
		return d.quoted()
	case strings.HasPrefix(rest, "true"):
		return take(len("true"), "T_BOOLEAN", lua.LTrue)
	case strings.HasPrefix(rest, "false"):
		return take(len("false"), "T_BOOLEAN", lua.LFalse)
	case strings.HasPrefix(rest, "null"):
		return take(len("null"), "T_NULL", d.null)
	}
	unsigned, signed := strings.CutPrefix(rest, "-")
	plain, lax := signed || rest[0]-'0' <= 9, rest[0] == '+' || isLaxNumber(unsigned)
	if !plain && (!lax || d.decodeInvalid == off) {
		return take(0, "invalid token", nil)
	}
	if f, size := d.leadingNumber(rest); size > 0 && (!lax || d.decodeInvalid == on) {
		return take(size, "T_NUMBER", lua.LNumber(f))
	}
	return take(0, "invalid number", nil)
}

// isLaxNumber reports whether s opens like a number that C reads but JSON forbids.
func isLaxNumber(s string) bool {
	s = strings.ToLower(s[:min(3, len(s))])
	return s == "inf" || s == "nan" || len(s) > 1 && s[0] == '0' && (s[1] == 'x' || s[1]-'0' <= 9)
}

// leadingNumber reads the longest number at the start of s.
func (d *jsonDecoder) leadingNumber(s string) (float64, int) {
	if end := strings.IndexAny(s, ",]}:\""+compile.Space); end >= 0 {
		s = s[:end]
	}
	for size := len(s); size > 0; size-- {
		if f, ok := d.c.ToNumber(lua.LString(s[:size])); ok {
			return f, size
		}
	}
	return 0, 0
}

func (d *jsonDecoder) quoted() jsonToken {
	start, out := d.at, d.c.NewBuffer()
	for d.at++; ; {
		run := strings.IndexAny(d.text[d.at:], `"\`)
		if run < 0 {
			return jsonToken{name: "unexpected end of string", at: len(d.text)}
		}
		out.Add(d.text[d.at : d.at+run])
		if d.at += run; d.text[d.at] == '"' {
			d.at++
			return jsonToken{stringToken, start, out.Value()}
		}
		text, size, fault := unescape(d.text[d.at:])
		if fault != "" {
			return jsonToken{name: fault, at: d.at}
		}
		out.Add(text)
		d.at += size
	}
}

// unescape reads the escape at the start of s.
func unescape(s string) (text string, size int, fault string) {
	const unitSize = len(`\u0000`)
	if !strings.HasPrefix(s, `\u`) {
		if i := strings.Index(escapeLetters, s[1:min(2, len(s))]); i >= 0 && len(s) > 1 {
			return escapedBytes[i : i+1], 2, ""
		}
		return "", 0, "invalid escape code"
	}
	unit := func(s string) rune {
		if len(s) >= unitSize && strings.HasPrefix(s, `\u`) {
			if n, err := strconv.ParseUint(s[2:unitSize], 16, 16); err == nil {
				return rune(n)
			}
		}
		return -1
	}
	r, size := unit(s), unitSize
	if utf16.IsSurrogate(r) {
		if pair := utf16.DecodeRune(r, unit(s[unitSize:])); pair != unicode.ReplacementChar {
			r, size = pair, 2*unitSize
		}
	}
	if !utf8.ValidRune(r) {
		return "", 0, "invalid unicode escape code"
	}
	return string(r), size, ""
}
