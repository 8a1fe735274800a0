// Package blank fills in the blanks of a line, as in "SET user:{i} {rand:100}".
//
// A blank is a name in braces, then perhaps ":N" for a name that takes a size,
// then any number of whole-number operations, worked from left to right:
// "{i*7%100+1}". Braces around anything else stay as they are, so JSON, Lua
// tables and hash tags need no escaping.
package blank

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Source gives a blank's value, or reports that the name is not one. The size
// is 0 for a blank without ":N".
type Source func(name string, size int64) (value string, ok bool)

// Form is a text with its blanks found, ready to be filled many times.
type Form struct {
	blanks []blank
	rest   string
}

type blank struct {
	before, written string
	name            string
	size            int64
	operations      []operation
}

type operation struct {
	sign    byte
	operand string // digits, or a name
}

var patterns = sync.OnceValues(func() (whole, step *regexp.Regexp) {
	return regexp.MustCompile(`\{([a-z][a-z0-9_]*)(?::(\d{1,18}))?((?:[-+*/%](?:\d{1,18}|[a-z][a-z0-9_]*))*)\}`), regexp.MustCompile(`[-+*/%]\w+`)
})

// Parse finds the blanks of a text.
func Parse(s string) Form {
	if !strings.Contains(s, "{") {
		return Form{rest: s}
	}
	whole, step := patterns()
	var form Form
	end := 0
	for _, at := range whole.FindAllStringSubmatchIndex(s, -1) {
		b := blank{before: s[end:at[0]], written: s[at[0]:at[1]], name: s[at[2]:at[3]]}
		if at[4] >= 0 {
			b.size, _ = strconv.ParseInt(s[at[4]:at[5]], 10, 64)
		}
		for _, written := range step.FindAllString(s[at[6]:at[7]], -1) {
			b.operations = append(b.operations, operation{written[0], written[1:]})
		}
		form.blanks, end = append(form.blanks, b), at[1]
	}
	form.rest = s[end:]
	return form
}

// Fill returns the text with every blank that the source knows filled in.
func (f Form) Fill(source Source) string {
	if len(f.blanks) == 0 {
		return f.rest
	}
	var filled strings.Builder
	for _, b := range f.blanks {
		filled.WriteString(b.before)
		filled.WriteString(b.fill(source))
	}
	filled.WriteString(f.rest)
	return filled.String()
}

// Values is the source of a fixed set of names.
func Values(values map[string]string) Source {
	return func(name string, size int64) (string, bool) {
		value, ok := values[name]
		return value, ok && size == 0
	}
}

func (b blank) fill(source Source) string {
	value, ok := source(b.name, b.size)
	if !ok {
		return b.written
	}
	if len(b.operations) == 0 {
		return value
	}
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		return b.written
	}
	for _, op := range b.operations {
		if value = op.operand; value[0] >= 'a' {
			value, _ = source(value, 0)
		}
		switch operand, err := strconv.ParseInt(value, 10, 64); {
		case err != nil:
			return b.written
		case op.sign == '+':
			n += operand
		case op.sign == '-':
			n -= operand
		case op.sign == '*':
			n *= operand
		case operand == 0:
			return b.written
		case op.sign == '/':
			n /= operand
		default:
			n %= operand
		}
	}
	return strconv.FormatInt(n, 10)
}
