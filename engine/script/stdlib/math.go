package stdlib

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

// Random is the state of math.random: the 48-bit linear congruence of POSIX's
// lrand48, which Redis uses so that a script draws the same numbers everywhere.
type Random uint64

// FirstRandom is the state of a server that has just started.
const FirstRandom Random = 0x1234_ABCD_330E

func (r *Random) draw(c sandbox.Call) int {
	*r = (*r*0x5DEECE66D + 0xB) & (1<<48 - 1)
	share := float64(*r>>17%math.MaxInt32) / math.MaxInt32
	low, high := 1, 0
	switch c.Count() {
	case 0:
		return c.ReturnNumber(share)
	case 1:
		high = c.Int(1)
	case 2:
		low, high = c.Int(1), c.Int(2)
	default:
		c.Fail("wrong number of arguments")
	}
	if low > high {
		c.FailArg(c.Count(), "interval is empty")
	}
	return c.ReturnNumber(math.Floor(share*float64(high-low+1)) + float64(low))
}

func (r *Random) seed(c sandbox.Call) int {
	*r = Random(uint32(sandbox.Truncate(c.Number(1))))<<16 | 0x330E
	return 0
}

func mathLibrary(random *Random) *lua.LTable {
	funcs := sandbox.Funcs{
		"random":     random.draw,
		"randomseed": random.seed,
		"max":        extreme(func(a, b float64) bool { return a > b }),
		"min":        extreme(func(a, b float64) bool { return a < b }),
		"ldexp":      func(c sandbox.Call) int { return c.ReturnNumber(math.Ldexp(c.Number(1), c.Int(2))) },
		"frexp": func(c sandbox.Call) int {
			fraction, exponent := math.Frexp(c.Number(1))
			return c.Return(lua.LNumber(fraction), lua.LNumber(exponent))
		},
		"modf": func(c sandbox.Call) int {
			whole, fraction := math.Modf(c.Number(1))
			if math.IsInf(whole, 0) {
				fraction = 0
			}
			return c.Return(lua.LNumber(whole), lua.LNumber(fraction))
		},
	}
	const radiansPerDegree = math.Pi / 180
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "acos": math.Acos, "asin": math.Asin, "atan": math.Atan, "ceil": math.Ceil,
		"cos": math.Cos, "cosh": math.Cosh, "exp": math.Exp, "floor": math.Floor, "log": math.Log, "log10": log10,
		"sin": math.Sin, "sinh": math.Sinh, "sqrt": math.Sqrt, "tan": math.Tan, "tanh": math.Tanh,
		"deg": func(x float64) float64 { return x / radiansPerDegree },
		"rad": func(x float64) float64 { return x * radiansPerDegree },
	} {
		funcs[name] = func(c sandbox.Call) int { return c.ReturnNumber(f(c.Number(1))) }
	}
	for name, f := range map[string]func(a, b float64) float64{"atan2": math.Atan2, "fmod": math.Mod, "mod": math.Mod, "pow": math.Pow} {
		funcs[name] = func(c sandbox.Call) int { return c.ReturnNumber(f(c.Number(1), c.Number(2))) }
	}
	library := sandbox.Library(funcs)
	library.RawSetString("pi", lua.LNumber(math.Pi))
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
	return library
}

// log10 is exact for a power of ten, as C's is and Go's is not.
func log10(x float64) float64 {
	log := math.Log10(x)
	if whole := math.Round(log); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return log
}

func extreme(beats func(a, b float64) bool) sandbox.Func {
	return func(c sandbox.Call) int {
		best := c.Number(1)
		for i := 2; i <= c.Count(); i++ {
			if f := c.Number(i); beats(f, best) {
				best = f
			}
		}
		return c.ReturnNumber(best)
	}
}
