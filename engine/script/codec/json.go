package codec

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// maxDepth bounds nesting whatever a script asks for, since each level takes Go's stack.
const maxDepth = 10_000

// A switch setting is one of these. Only encode_invalid_numbers takes the last.
const (
	off = iota
	on
	asNull
)

// arrayMark is the field of a metatable that makes even an empty table an array.
const arrayMark = "__is_cjson_array"

// json is one cjson module, with its settings.
type json struct {
	null *lua.LUserData

	sparseConvert, sparseRatio, sparseSafe int
	encodeDepth, decodeDepth               int
	encodeInvalid, decodeInvalid           int
	precision, keepBuffer, markArrays      int
}

// setting reads the ith argument into a setting, unless it is nil, and returns the setting.
type setting func(c sandbox.Call, i int) lua.LValue

func integer(to *int, least, most int) setting {
	return func(c sandbox.Call, i int) lua.LValue {
		n := c.IntOr(i, *to)
		if n < least || n > most {
			c.FailArg(1, "expected integer between "+lua.LNumber(least).String()+" and "+lua.LNumber(most).String())
		}
		*to = n
		return lua.LNumber(n)
	}
}

func choice(to *int, highest int) setting {
	words := []string{"off", "on", "null"}[:highest+1]
	return func(c sandbox.Call, i int) lua.LValue {
		switch c.Arg(i) {
		case lua.LNil:
		case lua.LFalse:
			*to = off
		case lua.LTrue:
			*to = on
		default:
			if !slices.Contains(words, c.Str(i)) {
				c.FailArg(i, "invalid option '"+c.Str(i)+"'")
			}
			*to = slices.Index(words, c.Str(i))
		}
		if *to == asNull {
			return lua.LString(words[asNull])
		}
		return lua.LBool(*to == on)
	}
}

func configure(settings ...setting) sandbox.Func {
	return func(c sandbox.Call) int {
		if c.Count() > len(settings) {
			c.FailArg(len(settings)+1, "found too many arguments")
		}
		values := make([]lua.LValue, len(settings))
		for i, read := range settings {
			values[i] = read(c, i+1)
		}
		return c.Return(values...)
	}
}

func jsonLibrary(null *lua.LUserData) *lua.LTable {
	j := &json{null: null, sparseRatio: 2, sparseSafe: 10, encodeDepth: 1000, decodeDepth: 1000, decodeInvalid: on, precision: 14, keepBuffer: on}
	library := sandbox.Library(sandbox.Funcs{
		"encode": j.encode,
		"decode": j.decode,
		"new": func(c sandbox.Call) int {
			const size = 32
			c.Alloc(size * sandbox.TableBytes)
			c.Work(size * sandbox.InstructionsPerStep)
			return c.Return(jsonLibrary(null))
		},
		"encode_sparse_array": configure(choice(&j.sparseConvert, on),
			integer(&j.sparseRatio, 0, math.MaxInt32), integer(&j.sparseSafe, 0, math.MaxInt32)),
		"encode_max_depth":           configure(integer(&j.encodeDepth, 1, math.MaxInt32)),
		"decode_max_depth":           configure(integer(&j.decodeDepth, 1, math.MaxInt32)),
		"encode_number_precision":    configure(integer(&j.precision, 1, 14)),
		"encode_keep_buffer":         configure(choice(&j.keepBuffer, on)),
		"encode_invalid_numbers":     configure(choice(&j.encodeInvalid, asNull)),
		"decode_invalid_numbers":     configure(choice(&j.decodeInvalid, on)),
		"decode_array_with_array_mt": configure(choice(&j.markArrays, on)),
	})
	library.RawSetString("null", null)
	library.RawSetString("_NAME", lua.LString("cjson"))
	library.RawSetString("_VERSION", lua.LString("2.1.0"))
	return library
}

func onlyArgument(c sandbox.Call) lua.LValue {
	if c.Count() != 1 {
		c.FailArg(1, "expected 1 argument")
	}
	return c.Arg(1)
}

// listShape returns a table's highest key and its number of entries, if every key is a position.
func listShape(c sandbox.Call, t *lua.LTable) (highest, count int, ok bool) {
	for key := range c.Entries(t) {
		n, _ := key.(lua.LNumber)
		if n < 1 || n > math.MaxInt32 || n != lua.LNumber(int(n)) {
			return 0, 0, false
		}
		highest, count = max(highest, int(n)), count+1
	}
	return highest, count, true
}
