package sandbox

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/compile"
)

// Call is one call of a Go function from Lua. Arguments count from 1, and a
// wrong one raises Lua's own message.
type Call struct {
	*Machine
	L    *lua.LState
	name string
}

// Func is a function for scripts. It ends with "return c.Return(…)".
type Func func(c Call) int

// Funcs are functions by name.
type Funcs map[string]Func

// callWork is the time that entering a Go function takes.
const callWork = 3

// Function makes f a Lua value, which any machine may call.
func Function(name string, f Func) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(thread *lua.LState) int {
		m := thread.Context().(*Machine)
		m.Work(callWork)
		return f(Call{m, thread, name})
	}}
}

// Return pushes results and counts them.
func (c Call) Return(values ...lua.LValue) int {
	c.Work(len(values) / 2)
	for _, v := range values {
		c.L.Push(v)
	}
	return len(values)
}

// ReturnNumber returns one number.
func (c Call) ReturnNumber(f float64) int { return c.Return(lua.LNumber(f)) }

// Invoke calls fn for one result.
func (c Call) Invoke(fn lua.LValue, args ...lua.LValue) lua.LValue {
	c.Work(callWork)
	c.Return(fn)
	c.L.Call(c.Return(args...), 1)
	result := c.L.Get(-1)
	c.L.Pop(1)
	return result
}

// Count is the number of arguments, until results are pushed.
func (c Call) Count() int { return c.L.GetTop() }

// Arg is an argument, or nil if there are fewer.
func (c Call) Arg(i int) lua.LValue { return c.L.Get(i) }

// Args is the arguments from the first given on.
func (c Call) Args(first int) []lua.LValue {
	args := make([]lua.LValue, max(0, c.Count()-first+1))
	c.Work(len(args) / 2)
	for i := range args {
		args[i] = c.Arg(first + i)
	}
	return args
}

// FailArg reports a fault in an argument.
func (c Call) FailArg(i int, message string) {
	site, _ := c.site()
	switch site.Operand(1) {
	case "method '" + c.name + "'":
		if i--; i == 0 {
			c.Fail("calling '%s' on bad self", c.name)
		}
	case "":
		c.name = "?"
	}
	c.Fail("bad argument #%d to '%s' (%s)", i, c.name, message)
}

// FailType reports that an argument is not of the type wanted.
func (c Call) FailType(i int, wanted string) {
	got := "no value"
	if i <= c.Count() {
		got = c.Arg(i).Type().String()
	}
	c.FailArg(i, wanted+" expected, got "+got)
}

// Any is an argument that must be there, though it may be nil.
func (c Call) Any(i int) lua.LValue {
	if i > c.Count() {
		c.FailArg(i, "value expected")
	}
	return c.Arg(i)
}

// Str is an argument that must be a string or a number.
func (c Call) Str(i int) string {
	s, ok := c.ToString(c.Arg(i))
	if !ok {
		c.FailType(i, "string")
	}
	return s
}

// StrOr is Str with a default.
func (c Call) StrOr(i int, otherwise string) string {
	if c.Arg(i) == lua.LNil {
		return otherwise
	}
	return c.Str(i)
}

// Number is an argument that must be a number or spell one.
func (c Call) Number(i int) float64 {
	f, ok := c.ToNumber(c.Arg(i))
	if !ok {
		c.FailType(i, "number")
	}
	return f
}

// Int is Number without its fraction, kept within ±2³¹ so that sums and products cannot overflow.
func (c Call) Int(i int) int {
	return int(max(math.MinInt32, min(Truncate(c.Number(i)), math.MaxInt32)))
}

// IntOr is Int with a default.
func (c Call) IntOr(i, otherwise int) int {
	if c.Arg(i) == lua.LNil {
		return otherwise
	}
	return c.Int(i)
}

// Table is an argument that must be a table.
func (c Call) Table(i int) *lua.LTable {
	t, ok := c.Arg(i).(*lua.LTable)
	if !ok {
		c.FailType(i, "table")
	}
	return t
}

// Func is an argument that must be a function.
func (c Call) Func(i int) *lua.LFunction {
	fn, ok := c.Arg(i).(*lua.LFunction)
	if !ok {
		c.FailType(i, "function")
	}
	return fn
}

// Truncate drops a fraction. What does not fit is the lowest integer, as on x86, whatever the processor.
func Truncate(f float64) int64 {
	if math.Abs(f) < 1<<63 {
		return int64(f)
	}
	return math.MinInt64
}

// Unsigned is Truncate for 64 bits without a sign.
func Unsigned(f float64) uint64 {
	if f >= 1<<63 && f < 1<<64 {
		return uint64(f)
	}
	return uint64(Truncate(f))
}

// ToNumber converts a number, or a string that spells one.
func (m *Machine) ToNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		m.Work(callWork + len(v))
		return compile.ParseNumber(string(v))
	}
	return 0, false
}

// ToString converts a string or a number.
func (m *Machine) ToString(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		m.Work(callWork)
		return FormatNumber(float64(v), 14), true
	}
	return "", false
}

// FormatNumber writes f as C's "%.*g" does on x86.
func FormatNumber(f float64, digits int) string {
	switch {
	case math.IsNaN(f):
		return "-nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return strconv.FormatFloat(f, 'g', digits, 64)
}
