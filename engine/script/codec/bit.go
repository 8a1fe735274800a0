// Package codec is the libraries that Redis adds to Lua for working with
// encoded data: cjson, cmsgpack, struct and bit.
package codec

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// Open adds the libraries to a table of globals.
func Open(globals *lua.LTable) {
	globals.RawSetString("bit", bitLibrary())
	globals.RawSetString("cjson", jsonLibrary(&lua.LUserData{Metatable: lua.LNil}))
	globals.RawSetString("cmsgpack", messagePackLibrary())
	globals.RawSetString("struct", sandbox.Library(sandbox.Funcs{"pack": packStruct, "unpack": unpackStruct, "size": structSize}))
}

// word is an argument's low 32 bits, rounded as adding 2⁵² + 2⁵¹ rounds it.
func word(c sandbox.Call, i int) uint32 { return uint32(math.Float64bits(c.Number(i) + 3<<51)) }

func returnWord(c sandbox.Call, w uint32) int { return c.ReturnNumber(float64(int32(w))) }

func bitLibrary() *lua.LTable {
	unary := func(f func(uint32) uint32) sandbox.Func {
		return func(c sandbox.Call) int { return returnWord(c, f(word(c, 1))) }
	}
	shift := func(f func(w uint32, by int) uint32) sandbox.Func {
		return func(c sandbox.Call) int { return returnWord(c, f(word(c, 1), int(word(c, 2)&31))) }
	}
	fold := func(f func(a, b uint32) uint32) sandbox.Func {
		return func(c sandbox.Call) int {
			w := word(c, 1)
			for i := c.Count(); i > 1; i-- {
				w = f(w, word(c, i))
			}
			return returnWord(c, w)
		}
	}
	return sandbox.Library(sandbox.Funcs{
		"tobit":   unary(func(w uint32) uint32 { return w }),
		"bnot":    unary(func(w uint32) uint32 { return ^w }),
		"bswap":   unary(bits.ReverseBytes32),
		"band":    fold(func(a, b uint32) uint32 { return a & b }),
		"bor":     fold(func(a, b uint32) uint32 { return a | b }),
		"bxor":    fold(func(a, b uint32) uint32 { return a ^ b }),
		"lshift":  shift(func(w uint32, by int) uint32 { return w << by }),
		"rshift":  shift(func(w uint32, by int) uint32 { return w >> by }),
		"arshift": shift(func(w uint32, by int) uint32 { return uint32(int32(w) >> by) }),
		"rol":     shift(bits.RotateLeft32),
		"ror":     shift(func(w uint32, by int) uint32 { return bits.RotateLeft32(w, -by) }),
		"tohex":   toHex,
	})
}

// toHex takes a negative number of digits for capitals.
func toHex(c sandbox.Call) int {
	hex, digits := fmt.Sprintf("%08x", word(c, 1)), int64(8)
	if c.Count() > 1 {
		digits = int64(int32(word(c, 2)))
	}
	if digits < 0 {
		hex, digits = strings.ToUpper(hex), -digits
	}
	return c.Return(c.Text(hex[8-min(8, digits):]))
}
