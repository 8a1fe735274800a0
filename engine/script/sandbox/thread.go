package sandbox

import (
	"fmt"
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// Each protected call and each coroutine runs on a Lua thread of its own, which
// is thrown away if it fails. gopher-lua's own pcall cannot be used: an error
// closes the upvalues of every frame on the thread, even those that go on.

const (
	maxNesting = 200 // of protected calls and coroutines, as in Lua
	// threadBytes is the most that an inner thread can take, with the Go stack under it.
	threadBytes = 2 << 20
	// threadWork is the time that making a thread takes.
	threadWork = 400
)

func mainOptions() lua.Options  { return threadOptions(20_000, 256<<10) }
func innerOptions() lua.Options { return threadOptions(1000, 32<<10) }

func threadOptions(calls, slots int) lua.Options {
	return lua.Options{
		SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: calls,
		RegistrySize: 128, RegistryGrowStep: slots / 32, RegistryMaxSize: slots,
	}
}

func (m *Machine) adopt(thread *lua.LState) {
	thread.SetContext(m)
	thread.Panic = func(thread *lua.LState) { Call{Machine: m, L: thread}.explain(thread.Get(-1).String()) }
}

func (m *Machine) newThread(options lua.Options) *lua.LState {
	thread := lua.NewState(options)
	thread.G = m.main.G
	m.adopt(thread)
	return thread
}

// catch runs body on a thread and returns its error, placed where the thread stood.
func (m *Machine) catch(thread *lua.LState, body func()) (fault *Error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		c := Call{Machine: m, L: thread}
		var ok bool
		if cause == "lua callstack overflow" {
			fault = &Error{Value: lua.LString(c.where() + "stack overflow")}
		} else if fault, ok = cause.(*Error); !ok {
			fault = &Error{Stop: limitError(fmt.Sprint("Script stopped by a fault in the engine: ", cause))}
		}
		if fault.Site.Line == 0 {
			fault.Site, _ = c.site()
		}
	}()
	body()
	return nil
}

// onThread calls fn on an inner thread. Only a Stop is not returned but passed on.
func (m *Machine) onThread(fn lua.LValue, args []lua.LValue, started func(*lua.LState)) (results []lua.LValue, fault *Error) {
	m.Alloc(threadBytes)
	defer func() { m.bytes -= threadBytes }()
	var thread *lua.LState
	if last := len(m.spare) - 1; last >= 0 {
		thread, m.spare = m.spare[last], m.spare[:last]
	} else {
		thread = m.newThread(innerOptions())
	}
	started(thread)
	fault = m.catch(thread, func() {
		c := Call{Machine: m, L: thread}
		c.Return(fn)
		c.Return(args...)
		thread.Call(len(args), lua.MultRet)
		results = c.Args(1)
	})
	switch {
	case fault == nil && len(m.spare) < 4:
		thread.SetTop(0)
		m.spare = append(m.spare, thread)
	case fault != nil && fault.Stop != nil:
		panic(fault)
	case fault != nil:
		// Closures that outlive the thread keep its stack.
		m.Alloc(stringBytes * max(128, thread.GetTop()))
		m.Work(threadWork)
	}
	return results, fault
}

func (m *Machine) nested(body func()) *Error {
	if m.nesting == maxNesting {
		return &Error{Value: lua.LString("C stack overflow")}
	}
	m.nesting++
	defer func() { m.nesting-- }()
	body()
	return nil
}

// Protect calls fn and catches its error, as pcall does.
func (m *Machine) Protect(fn lua.LValue, args ...lua.LValue) (results []lua.LValue, fault *Error) {
	if overflow := m.nested(func() { results, fault = m.onThread(fn, args, func(*lua.LState) {}) }); overflow != nil {
		return nil, overflow
	}
	return results, fault
}

// Coroutine is a Lua coroutine. One that is unfinished when the run ends is dead.
type Coroutine struct {
	// Status is "suspended", "running", "normal" or "dead".
	Status string

	fn      *lua.LFunction
	thread  *lua.LState
	passing []lua.LValue // on their way in or out
	fault   *Error
	resume  func() (struct{}, bool)
	yield   func(struct{}) bool
	stop    func()
}

// NewCoroutine returns a coroutine that has yet to call fn.
func (m *Machine) NewCoroutine(fn *lua.LFunction) *Coroutine {
	m.Alloc(TableBytes)
	return &Coroutine{Status: "suspended", fn: fn}
}

func (co *Coroutine) String() string { return "thread" }

// Type makes a coroutine a Lua value.
func (co *Coroutine) Type() lua.LValueType { return lua.LTThread }

// Running is the coroutine that is running, or nil.
func (m *Machine) Running() *Coroutine { return m.current }

// Resume runs a coroutine until it yields or ends.
func (m *Machine) Resume(co *Coroutine, args []lua.LValue) ([]lua.LValue, *Error) {
	const switchWork = 32
	if co.Status != "suspended" {
		return nil, &Error{Value: lua.LString("cannot resume " + co.Status + " coroutine")}
	}
	m.Work(switchWork)
	if co.resume == nil {
		m.start(co)
	}
	overflow := m.nested(func() {
		outer := m.current
		if outer != nil {
			outer.Status = "normal"
			defer func() { outer.Status = "running" }()
		}
		defer func() { m.current = outer }()
		m.current, co.Status, co.passing = co, "running", args
		co.resume()
	})
	if overflow != nil {
		return nil, overflow
	}
	return co.passing, co.fault
}

func (m *Machine) start(co *Coroutine) {
	m.Work(threadWork)
	if m.coroutines == nil {
		m.coroutines = map[*Coroutine]bool{}
	}
	m.coroutines[co] = true
	co.resume, co.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			co.Status, co.thread = "dead", nil
			delete(m.coroutines, co)
		}()
		co.yield = yield
		co.passing, co.fault = m.onThread(co.fn, co.passing, func(thread *lua.LState) { co.thread = thread })
	})
}

// abandon unwinds a suspended coroutine, so that its goroutine ends.
func (co *Coroutine) abandon() {
	defer func() { _ = recover() }() // the Stop that Yield raises
	co.Status = "dead"
	co.stop()
}

// Yield suspends the running coroutine, and returns what it is resumed with.
func (c Call) Yield(values []lua.LValue) []lua.LValue {
	co := c.current
	if co == nil || co.thread != c.L {
		c.Throw(lua.LString("attempt to yield across metamethod/C-call boundary"))
	}
	co.Status, co.passing = "suspended", values
	if !co.yield(struct{}{}) {
		c.Stop(limitError("Script ended"))
	}
	return co.passing
}
