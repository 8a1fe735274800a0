package script

import (
	"fmt"
	"maps"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/codec"
	"kvtutor/engine/script/sandbox"
	"kvtutor/engine/script/stdlib"
	"kvtutor/engine/table"
)

const (
	highestLogLevel = 3
	replicateAll    = 3
	// commandWork is the time that handing a command to the server takes.
	commandWork = 2 * sandbox.InstructionsPerStep
)

// newMachine returns a machine with every global, frozen. Its redis library also has these functions.
func (r *Runtime) newMachine(more sandbox.Funcs) *sandbox.Machine {
	funcs := sandbox.Funcs{
		"call":          func(c sandbox.Call) int { return r.call(c, true) },
		"pcall":         func(c sandbox.Call) int { return r.call(c, false) },
		"setresp":       r.setResp,
		"acl_check_cmd": checkCommand,
		"set_repl":      setReplication,
		"sha1hex":       sha1Hex,
		"status_reply":  replyMaker(func(c sandbox.Call) *lua.LTable { return c.NewRecord("ok", c.Arg(1)) }),
		"error_reply": replyMaker(func(c sandbox.Call) *lua.LTable {
			return errorTable(c, strings.TrimPrefix(c.Str(1), "-"))
		}),
	}
	maps.Copy(funcs, more)
	redis := r.redisLibrary(funcs)
	setNumbers(redis, "REPL_NONE", "REPL_AOF", "REPL_REPLICA", "REPL_ALL")
	redis.RawSetString("REPL_SLAVE", redis.RawGetString("REPL_REPLICA"))

	m := stdlib.NewMachine(&r.random)
	codec.Open(m.Globals)
	m.Globals.RawSetString("redis", redis)
	m.Freeze(strict(m.Globals))
	return m
}

// scriptFuncs are left from the debugger and from older versions. Only EVAL has them.
func scriptFuncs() sandbox.Funcs {
	return sandbox.Funcs{
		"replicate_commands": func(c sandbox.Call) int { return c.Return(lua.LTrue) },
		"breakpoint":         func(c sandbox.Call) int { return c.Return(lua.LFalse) },
		"debug":              func(sandbox.Call) int { return 0 },
	}
}

// redisLibrary adds what even a library that is loading can use.
func (r *Runtime) redisLibrary(funcs sandbox.Funcs) *lua.LTable {
	funcs["log"] = log
	redis := sandbox.Library(funcs)
	setNumbers(redis, "LOG_DEBUG", "LOG_VERBOSE", "LOG_NOTICE", "LOG_WARNING")
	var major, minor, patch int
	_, _ = fmt.Sscanf(r.version, "%d.%d.%d", &major, &minor, &patch) // a missing part is 0
	redis.RawSetString("REDIS_VERSION", lua.LString(r.version))
	redis.RawSetString("REDIS_VERSION_NUM", lua.LNumber(major<<16|minor<<8|patch))
	return redis
}

// setNumbers numbers the names from 0.
func setNumbers(t *lua.LTable, names ...string) {
	for i, name := range names {
		t.RawSetString(name, lua.LNumber(i))
	}
}

// strict makes reading a missing field an error.
func strict(t *lua.LTable) *lua.LTable {
	t.Metatable = sandbox.Library(sandbox.Funcs{"__index": func(c sandbox.Call) int {
		name, ok := c.ToString(c.Arg(2))
		if !ok {
			c.Fail("Second argument to luaProtectedTableError must be a string or number")
		}
		c.Fail("Script attempted to access nonexistent global variable '%s'", name)
		return 0
	}})
	return t
}

// refuse raises an error of the redis library, which is a table and names no line.
func refuse(c sandbox.Call, message string) { c.Throw(errorTable(c, "ERR "+message)) }

// commandLine reads all the arguments as a command, or says why they are none.
func commandLine(c sandbox.Call) (args []string, fault string) {
	if c.Count() == 0 {
		return nil, "Please specify at least one argument for this redis lib call"
	}
	args = make([]string, c.Count())
	c.Work(commandWork + len(args))
	for i := range args {
		var ok bool
		if args[i], ok = commandWord(c.Arg(i + 1)); !ok {
			return nil, "Lua redis lib command arguments must be strings or integers"
		}
		c.Scan(len(args[i]))
	}
	return args, ""
}

func (r *Runtime) call(c sandbox.Call, raise bool) int {
	result, failed := r.command(c)
	if failed && raise {
		c.Throw(result)
	}
	return c.Return(result)
}

func (r *Runtime) command(c sandbox.Call) (result lua.LValue, failed bool) {
	args, fault := commandLine(c)
	if fault != "" {
		return errorTable(c, "ERR "+fault), true
	}
	reply, err := r.host.Call(args, r.resp3)
	c.Check() // the command may have taken any number of steps
	if err != nil {
		return errorTable(c, err.Error()), true
	}
	if !r.resp3 {
		reply = reply.Plain()
	}
	return toLua(c, reply, r.resp3), reply.IsError()
}

func (r *Runtime) setResp(c sandbox.Call) int {
	if c.Count() != 1 {
		refuse(c, "redis.setresp() requires one argument.")
	}
	version := looseInt(c)
	if version != 2 && version != 3 {
		refuse(c, "RESP version must be 2 or 3.")
	}
	r.resp3 = version == 3
	return 0
}

// looseInt is the first argument, or 0 if that is no number.
func looseInt(c sandbox.Call) int64 {
	f, _ := c.ToNumber(c.Arg(1))
	return sandbox.Truncate(f)
}

// checkCommand allows everything, as the only user may do anything.
func checkCommand(c sandbox.Call) int {
	args, fault := commandLine(c)
	if fault != "" {
		refuse(c, fault)
	}
	command := table.Find(args...)
	if command == nil || command.Subs != nil && len(args) > 1 {
		refuse(c, "Invalid command passed to redis.acl_check_cmd()")
	}
	if !command.Accepts(len(args)) {
		refuse(c, "Wrong number of args for redis.acl_check_cmd()")
	}
	return c.Return(lua.LTrue)
}

// setReplication only checks its argument: there are no replicas.
func setReplication(c sandbox.Call) int {
	if c.Count() != 1 {
		refuse(c, "redis.set_repl() requires one argument.")
	}
	if looseInt(c)&^replicateAll != 0 {
		refuse(c, "Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.")
	}
	return 0
}

// log only checks its arguments: the engine keeps no log.
func log(c sandbox.Call) int {
	if c.Count() < 2 {
		refuse(c, "redis.log() requires two arguments or more.")
	}
	if _, ok := c.ToNumber(c.Arg(1)); !ok {
		refuse(c, "First argument must be a number (log level).")
	}
	if level := looseInt(c); level < 0 || level > highestLogLevel {
		refuse(c, "Invalid log level.")
	}
	return 0
}

func sha1Hex(c sandbox.Call) int {
	if c.Count() != 1 {
		refuse(c, "wrong number of arguments")
	}
	s, _ := c.ToString(c.Arg(1))
	c.Work(commandWork)
	c.Scan(len(s))
	return c.Return(c.Text(SHA(s)))
}

func replyMaker(build func(c sandbox.Call) *lua.LTable) sandbox.Func {
	return func(c sandbox.Call) int {
		if c.Count() != 1 || c.Arg(1).Type() != lua.LTString {
			return c.Return(errorTable(c, "ERR wrong number or type of arguments"))
		}
		return c.Return(build(c))
	}
}
