package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

func coroutineFuncs() sandbox.Funcs {
	return sandbox.Funcs{
		"create": func(c sandbox.Call) int { return c.Return(create(c)) },
		"resume": func(c sandbox.Call) int {
			results, fault := c.Resume(coroutineArg(c), c.Args(2))
			if fault != nil {
				return c.Return(lua.LFalse, fault.Value)
			}
			return c.Return(lua.LTrue) + c.Return(results...)
		},
		"running": func(c sandbox.Call) int {
			if co := c.Running(); co != nil {
				return c.Return(co)
			}
			return c.Return(lua.LNil)
		},
		"status": func(c sandbox.Call) int { return c.Return(lua.LString(coroutineArg(c).Status)) },
		"wrap":   wrap,
		"yield":  func(c sandbox.Call) int { return c.Return(c.Yield(c.Args(1))...) },
	}
}

func create(c sandbox.Call) *sandbox.Coroutine {
	fn, ok := c.Arg(1).(*lua.LFunction)
	if !ok || fn.IsG {
		c.FailArg(1, "Lua function expected")
	}
	return c.NewCoroutine(fn)
}

func coroutineArg(c sandbox.Call) *sandbox.Coroutine {
	co, ok := c.Arg(1).(*sandbox.Coroutine)
	if !ok {
		c.FailArg(1, "coroutine expected")
	}
	return co
}

func wrap(c sandbox.Call) int {
	co := create(c)
	return c.Return(c.Closure(co, func(c sandbox.Call) int {
		results, fault := c.Resume(co, c.Args(1))
		if fault == nil {
			return c.Return(results...)
		}
		if message, ok := c.ToString(fault.Value); ok {
			c.Fail("%s", message)
		}
		c.Throw(fault.Value)
		return 0
	}))
}
