package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/compile"
)

// Compile compiles source for any machine to run.
func Compile(name, source string) (*compile.Chunk, error) {
	var ops [compile.Ops]*lua.LFunction
	for op, f := range [compile.Ops]Func{
		compile.Concat:    concat,
		compile.Length:    length,
		compile.Set:       set,
		compile.SetGlobal: func(c Call) int { c.Fail(readOnlyMessage); return 0 },
		compile.Weigh:     func(c Call) int { c.Weigh(c.Arg(1)); return 1 },
		compile.Spread:    func(c Call) int { c.Work(c.Count()); return c.Count() },
		compile.FieldKey:  fieldKey,
		compile.Table:     builtTable,
		compile.Closure:   madeClosure,
		compile.ForNumber: forNumber,
	} {
		ops[op] = Function("?", f)
	}
	return compile.Compile(name, source, ops)
}

// Bind makes a function of a chunk, with these globals.
func Bind(chunk *compile.Chunk, globals *lua.LTable) *lua.LFunction {
	return &lua.LFunction{Proto: chunk.Proto, Env: globals}
}

// Metamethod is a table's handler for an event, or nil. No other type has any that a script can set.
func Metamethod(v lua.LValue, event string) lua.LValue {
	if t, ok := v.(*lua.LTable); ok {
		if meta, ok := t.Metatable.(*lua.LTable); ok {
			return meta.RawGetString(event)
		}
	}
	return lua.LNil
}

// concat joins from the right, each run of strings and numbers in one copy.
func concat(c Call) int {
	result := c.Arg(c.Count())
	for i := c.Count() - 1; i >= 1; {
		left := c.Arg(i)
		if lua.LVCanConvToString(left) && lua.LVCanConvToString(result) {
			last := i
			for i >= 1 && lua.LVCanConvToString(c.Arg(i)) {
				i--
			}
			result = c.join(i+1, last, result)
			continue
		}
		handler := Metamethod(left, "__concat")
		if handler == lua.LNil {
			handler = Metamethod(result, "__concat")
		}
		if handler == lua.LNil && lua.LVCanConvToString(left) {
			c.failOperand("concatenate", i, result.Type().String())
		} else if handler == lua.LNil {
			c.failOperand("concatenate", i-1, left.Type().String())
		}
		result = c.Invoke(handler, left, result)
		i--
	}
	return c.Return(result)
}

// join joins a run of arguments and one value more.
func (c Call) join(first, last int, tail lua.LValue) lua.LValue {
	pieces, size := make([]string, 0, 8), 0
	for i := first; i <= last+1; i++ {
		v := tail
		if i <= last {
			v = c.Arg(i)
		}
		piece, _ := c.ToString(v)
		pieces, size = append(pieces, piece), size+len(piece)
	}
	c.Copy(size)
	return lua.LString(strings.Join(pieces, ""))
}

func length(c Call) int {
	switch v := c.Arg(1).(type) {
	case lua.LString:
		return c.ReturnNumber(float64(len(v)))
	case *lua.LTable:
		c.Work(callWork)
		return c.ReturnNumber(float64(Len(v)))
	}
	c.failOperand("get length of", 0, c.Arg(1).Type().String())
	return 0
}

func set(c Call) int {
	target, key, v := c.Arg(1), c.Arg(2), c.Arg(3)
	for range lua.MaxTableGetLoop {
		t, ok := target.(*lua.LTable)
		if !ok {
			c.failOperand("index", 0, target.Type().String())
		}
		if c.readOnly[t] {
			c.Fail(readOnlyMessage)
		}
		if fault := keyFault(key); fault != "" {
			c.Fail("%s", fault)
		}
		target = Metamethod(t, "__newindex")
		if target == lua.LNil || c.Get(t, key) != lua.LNil {
			c.Set(t, key, v)
			return 0
		}
		if target.Type() == lua.LTFunction {
			c.Invoke(target, t, key, v)
			return 0
		}
	}
	c.Fail("loop in settable")
	return 0
}

func fieldKey(c Call) int {
	c.Weigh(c.Arg(1))
	c.Alloc(slotBytes * listIndex(c.Arg(1)))
	return 1
}

func builtTable(c Call) int {
	t, keyed, items, rest := c.Table(1), c.Int(2), c.Int(3), c.Args(4)
	c.Work(InstructionsPerStep * (1 + keyed))
	c.Alloc(TableBytes + keyed*entryBytes + (items+len(rest))*itemBytes)
	for i, v := range rest {
		t.RawSetInt(items+i+1, v)
	}
	return c.Return(t)
}

func madeClosure(c Call) int {
	upvalues := len(c.Func(1).Upvalues)
	c.Work(upvalues)
	c.Alloc(closureBytes * (1 + upvalues))
	return 1
}

func forNumber(c Call) int {
	f, ok := c.ToNumber(c.Arg(1))
	if !ok {
		c.Fail("'for' %s must be a number", c.Str(2))
	}
	return c.ReturnNumber(f)
}

// setTypeMetatables gives strings their methods and Lua's arithmetic, and the
// other plain types errors that name them. No script can see these metatables.
func (m *Machine) setTypeMetatables(stringMethods *lua.LTable) {
	refuse := func(action string, operand int) Func {
		return func(c Call) int { c.failOperand(action, operand, c.Arg(1).Type().String()); return 0 }
	}
	plain := Library(Funcs{"__call": refuse("call", 1), "__unm": refuse(arithmetic, 0)})
	for _, sample := range []lua.LValue{lua.LNil, lua.LTrue, lua.LNumber(0), Function("", nil), new(Coroutine)} {
		m.main.SetMetatable(sample, plain)
	}
	forStrings := Funcs{"__call": refuse("call", 1), "__unm": func(c Call) int { return c.ReturnNumber(-c.operand(1)) }}
	for event, operate := range map[string]func(a, b float64) float64{
		"__add": func(a, b float64) float64 { return a + b },
		"__sub": func(a, b float64) float64 { return a - b },
		"__mul": func(a, b float64) float64 { return a * b },
		"__div": func(a, b float64) float64 { return a / b },
		"__mod": func(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }, // the conversion forbids fusing
		"__pow": math.Pow,
	} {
		forStrings[event] = func(c Call) int {
			if handler := Metamethod(c.Arg(2), event); handler != lua.LNil {
				return c.Return(c.Invoke(handler, c.Arg(1), c.Arg(2)))
			}
			return c.ReturnNumber(operate(c.operand(1), c.operand(2)))
		}
	}
	meta := Library(forStrings)
	meta.RawSetString("__index", stringMethods)
	m.main.SetMetatable(lua.LString(""), meta)
}

func (c Call) operand(i int) float64 {
	f, ok := c.ToNumber(c.Arg(i))
	if !ok {
		c.failOperand(arithmetic, i-1, c.Arg(i).Type().String())
	}
	return f
}
