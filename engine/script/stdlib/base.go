// Package stdlib is the part of Lua 5.1's standard library that Redis gives to
// scripts. It replaces gopher-lua's, which counts neither work nor memory and
// differs from Lua in its numbers and messages.
package stdlib

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/compile"
	"kvtutor/engine/script/sandbox"
)

// NewMachine returns a machine whose Globals hold the library. They are not yet frozen.
func NewMachine(random *Random) *sandbox.Machine {
	stringLibrary := sandbox.Library(stringFuncs())
	m := sandbox.New(stringLibrary)
	stringMeta := sandbox.Library(nil)
	stringMeta.RawSetString("__index", stringLibrary)
	m.Freeze(stringMeta)

	m.Globals = sandbox.Library(baseFuncs(stringMeta))
	m.Globals.RawSetString("_G", m.Globals)
	m.Globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	m.Globals.RawSetString("string", stringLibrary)
	m.Globals.RawSetString("table", sandbox.Library(tableFuncs()))
	m.Globals.RawSetString("math", mathLibrary(random))
	m.Globals.RawSetString("coroutine", sandbox.Library(coroutineFuncs()))
	m.Globals.RawSetString("os", sandbox.Library(sandbox.Funcs{"clock": clock}))
	return m
}

// clock follows the script's steps, so that a run can be replayed.
func clock(c sandbox.Call) int {
	const stepsPerSecond = 10_000_000
	return c.ReturnNumber(float64(c.Steps()) / stepsPerSecond)
}

func baseFuncs(stringMeta *lua.LTable) sandbox.Funcs {
	nextEntry, nextItem := sandbox.Function("next", next), sandbox.Function("?", nextInList)
	return sandbox.Funcs{
		"assert":         assert,
		"collectgarbage": collectGarbage,
		"error":          raise,
		"gcinfo":         func(c sandbox.Call) int { return c.ReturnNumber(float64(c.Bytes() / 1024)) },
		"getmetatable":   func(c sandbox.Call) int { return c.Return(metatable(c.Any(1), stringMeta)) },
		"ipairs":         func(c sandbox.Call) int { return c.Return(nextItem, c.Table(1), lua.LNumber(0)) },
		"load":           load,
		"loadstring":     func(c sandbox.Call) int { return compileChunk(c, c.Str(1), c.StrOr(2, c.Str(1))) },
		"next":           next,
		"pairs":          func(c sandbox.Call) int { return c.Return(nextEntry, c.Table(1), lua.LNil) },
		"pcall":          pcall,
		"rawequal":       func(c sandbox.Call) int { c.Weigh(c.Any(1)); return c.Return(lua.LBool(c.Any(1) == c.Any(2))) },
		"rawget":         func(c sandbox.Call) int { return c.Return(c.Get(c.Table(1), c.Any(2))) },
		"rawset":         func(c sandbox.Call) int { c.Set(writable(c), c.Any(2), c.Any(3)); return c.Return(c.Arg(1)) },
		"select":         selectArgs,
		"setmetatable":   setMetatable,
		"tonumber":       toNumber,
		"tostring":       func(c sandbox.Call) int { return c.Return(ToString(c, c.Any(1))) },
		"type":           func(c sandbox.Call) int { return c.Return(lua.LString(c.Any(1).Type().String())) },
		"unpack":         unpack,
		"xpcall":         xpcall,
	}
}

// writable is the first argument, a table that is about to change.
func writable(c sandbox.Call) *lua.LTable {
	c.CheckWritable(c.Table(1))
	return c.Table(1)
}

func assert(c sandbox.Call) int {
	if lua.LVIsFalse(c.Any(1)) {
		c.Fail("%s", c.StrOr(2, "assertion failed!"))
	}
	return c.Count()
}

// collectGarbage leaves collecting to Go.
func collectGarbage(c sandbox.Call) int {
	switch option := c.StrOr(1, "collect"); option {
	case "count":
		return c.ReturnNumber(float64(c.Bytes()) / 1024)
	case "step":
		return c.Return(lua.LFalse)
	case "setpause", "setstepmul":
		return c.ReturnNumber(200)
	case "collect", "stop", "restart":
	default:
		c.FailArg(1, "invalid option '"+option+"'")
	}
	return c.ReturnNumber(0)
}

func raise(c sandbox.Call) int {
	v, level := c.Arg(1), c.IntOr(2, 1)
	if message, ok := c.ToString(v); ok && level > 0 {
		c.Work(min(level, sandbox.MaxValues))
		if site, ok := c.SiteAt(level); ok {
			message = site.String() + " " + message
		}
		v = c.Text(message)
	}
	c.Throw(v)
	return 0
}

// pcall is Redis's: it turns the table that a failed redis.call raises into its text.
func pcall(c sandbox.Call) int {
	results, fault := c.Protect(c.Any(1), c.Args(2)...)
	if fault == nil {
		return c.Return(lua.LTrue) + c.Return(results...)
	}
	if t, ok := fault.Value.(*lua.LTable); ok && lua.LVCanConvToString(t.RawGetString("err")) {
		return c.Return(lua.LFalse, t.RawGetString("err"))
	}
	return c.Return(lua.LFalse, fault.Value)
}

func xpcall(c sandbox.Call) int {
	handler := c.Any(2)
	results, fault := c.Protect(c.Arg(1))
	if fault == nil {
		return c.Return(lua.LTrue) + c.Return(results...)
	}
	if results, fault = c.Protect(handler, fault.Value); fault != nil {
		return c.Return(lua.LFalse, lua.LString("error in error handling"))
	}
	return c.Return(lua.LFalse, append(results, lua.LNil)[0])
}

func metatable(v lua.LValue, stringMeta *lua.LTable) lua.LValue {
	if standIn := sandbox.Metamethod(v, "__metatable"); standIn != lua.LNil {
		return standIn
	}
	switch v := v.(type) {
	case *lua.LTable:
		return v.Metatable
	case lua.LString:
		return stringMeta
	}
	return lua.LNil
}

func setMetatable(c sandbox.Call) int {
	t, meta := c.Table(1), c.Arg(2)
	if c.Count() < 2 || meta != lua.LNil && meta.Type() != lua.LTTable {
		c.FailArg(2, "nil or table expected")
	}
	if sandbox.Metamethod(t, "__metatable") != lua.LNil {
		c.Fail("cannot change a protected metatable")
	}
	writable(c).Metatable = meta
	return c.Return(t)
}

func load(c sandbox.Call) int {
	reader, source := c.Func(1), c.NewBuffer()
	for source.Len() <= compile.MaxSource {
		results, fault := c.Protect(reader)
		if fault != nil {
			return c.Return(lua.LNil, fault.Value)
		}
		if len(results) == 0 || results[0] == lua.LNil || results[0] == lua.LString("") {
			break
		}
		piece, ok := c.ToString(results[0])
		if !ok {
			return c.Return(lua.LNil, lua.LString("reader function must return a string"))
		}
		source.Add(piece)
	}
	return compileChunk(c, string(source.Value()), c.StrOr(2, "=(load)"))
}

func compileChunk(c sandbox.Call, source, name string) int {
	const failureWork = 200 // for each byte
	chunk, err := sandbox.Compile(name, source)
	if err != nil {
		c.Work(failureWork * (50 + min(len(source), compile.MaxSource)))
		return c.Return(lua.LNil, c.Text(err.Error()))
	}
	c.Work(chunk.Effort)
	c.Alloc(chunk.Bytes)
	return c.Return(sandbox.Bind(chunk, c.Globals))
}

func next(c sandbox.Call) int {
	key, v := c.Next(c.Table(1), c.Arg(2))
	if key == lua.LNil {
		return c.Return(lua.LNil)
	}
	return c.Return(key, v)
}

func nextInList(c sandbox.Call) int {
	i := c.Int(2) + 1
	if v := sandbox.At(c.Table(1), i); v != lua.LNil {
		return c.Return(lua.LNumber(i), v)
	}
	return 0
}

func selectArgs(c sandbox.Call) int {
	if s, ok := c.Arg(1).(lua.LString); ok && strings.HasPrefix(string(s), "#") {
		return c.ReturnNumber(float64(c.Count() - 1))
	}
	skipped := min(c.Int(1), c.Count())
	if skipped < 0 {
		skipped += c.Count()
	}
	if skipped < 1 {
		c.FailArg(1, "index out of range")
	}
	return c.Count() - skipped
}

func toNumber(c sandbox.Call) int {
	base := c.IntOr(2, 10)
	if base == 10 {
		if f, ok := c.ToNumber(c.Any(1)); ok {
			return c.ReturnNumber(f)
		}
		return c.Return(lua.LNil)
	}
	c.Work(len(c.Str(1)))
	digits := strings.ToLower(strings.Trim(c.Str(1), compile.Space))
	if base < 2 || base > 36 {
		c.FailArg(2, "base out of range")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if n, err := strconv.ParseUint(digits, base, 64); err == nil {
		return c.ReturnNumber(float64(n))
	}
	return c.Return(lua.LNil)
}

// ToString is Lua's tostring.
func ToString(c sandbox.Call, v lua.LValue) lua.LValue {
	if handler := sandbox.Metamethod(v, "__tostring"); handler != lua.LNil {
		return c.Invoke(handler, v)
	}
	if v.Type() == lua.LTString {
		return v
	}
	return c.Text(c.Describe(v))
}

func unpack(c sandbox.Call) int {
	t := c.Table(1)
	first, last := c.IntOr(2, 1), c.IntOr(3, sandbox.Len(t))
	count := max(0, last-first+1)
	if count+c.Count() > sandbox.MaxValues {
		c.Fail("too many results to unpack")
	}
	c.Work(count)
	for i := first; i <= last; i++ {
		c.Return(sandbox.At(t, i))
	}
	return count
}
