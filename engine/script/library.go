package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/resp"
	"kvtutor/engine/script/compile"
	"kvtutor/engine/script/sandbox"
)

// Library is the code of a FUNCTION LOAD, and the functions that it registers.
type Library struct {
	Name, Source string
	Functions    []Function

	*compile.Chunk
}

// Function describes one function of a library.
type Function struct {
	Name        string
	Description resp.Value // a string or null
	Flags       Flags
}

// instance is a library that has been run on a machine.
type instance struct {
	functions []Function
	callbacks *lua.LTable // by name
}

const nameRule = "Library names can only contain letters, numbers, or underscores(_) and must be at least one character long"

func validName(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// LibraryName reads the first line of a library's source.
func LibraryName(source string) (string, error) {
	const invalid = "ERR Invalid library metadata"
	if !strings.HasPrefix(source, "#!") {
		return "", resp.Error("ERR Missing library metadata")
	}
	words, _, err := splitShebang(source, invalid, invalid)
	if err != nil {
		return "", err
	}
	for i, word := range words[1:] {
		if !strings.HasPrefix(strings.ToLower(word), "name=") {
			return "", resp.Error("ERR Invalid metadata value given: " + word)
		}
		if i > 0 {
			return "", resp.Error("ERR Invalid metadata value, name argument was given multiple times")
		}
	}
	if len(words) == 1 {
		return "", resp.Error("ERR Library name was not given")
	}
	name, engine := words[1][len("name="):], words[0][len("#!"):]
	if !validName(name) {
		return "", resp.Error("ERR " + nameRule)
	}
	if !strings.EqualFold(engine, "lua") {
		return "", resp.Error("ERR Engine '" + engine + "' not found")
	}
	return name, nil
}

// Load compiles a library and runs it, to learn its functions. The runtime
// holds on to it until Unload.
func (r *Runtime) Load(source string, host sandbox.Host) (*Library, error) {
	library := &Library{Source: strings.Clone(source)}
	var err error
	if library.Name, err = LibraryName(library.Source); err != nil {
		return nil, err
	}
	if library.Chunk, err = sandbox.Compile("@user_function", library.Source[strings.IndexByte(source, '\n'):]); err != nil {
		return nil, resp.Error("ERR Error compiling function: " + err.Error())
	}
	loaded, err := r.instantiate(library, host)
	if err != nil {
		return nil, err
	}
	library.Functions = loaded.functions
	return library, nil
}

// Unload frees a library's Lua state.
func (r *Runtime) Unload(library *Library) {
	if loaded := r.loaded[library]; loaded != nil {
		r.functions.Release(loaded.callbacks)
		delete(r.loaded, library)
	}
}

// Bytes is the memory that libraries may be keeping in their variables.
func (r *Runtime) Bytes() int64 {
	if r.functions == nil {
		return 0
	}
	return r.functions.Bytes()
}

// Call runs a function, as Eval runs a script.
func (r *Runtime) Call(library *Library, name string, request Request) (resp.Value, error) {
	loaded := r.loaded[library]
	if loaded == nil {
		// This is a clone, whose steps must not differ from its original's.
		var err error
		if loaded, err = r.instantiate(library, unpaid{request.Host}); err != nil {
			return resp.Value{}, err
		}
	}
	return r.run(r.functions, name, request, func(c sandbox.Call) lua.LValue {
		return c.Invoke(loaded.callbacks.RawGetString(name), stringList(c, request.Keys), stringList(c, request.Args))
	})
}

// unpaid is a host that may stop a run, but is not told its steps.
type unpaid struct{ sandbox.Host }

func (u unpaid) Spend(int) error { return u.Host.Spend(0) }

// instantiate runs a library's code. It sees only a few of the redis library's
// functions; the callbacks that it registers will see every global.
func (r *Runtime) instantiate(library *Library, host sandbox.Host) (*instance, error) {
	if r.functions == nil {
		r.functions, r.loaded, r.early = r.newMachine(nil), map[*Library]*instance{}, strict(sandbox.Library(nil))
		r.early.RawSetString("redis", strict(r.redisLibrary(sandbox.Funcs{"register_function": r.register})))
		r.functions.Freeze(r.early)
	}
	m, loaded := r.functions, &instance{callbacks: sandbox.Library(nil)}
	globals, fallback := sandbox.Library(nil), sandbox.Library(nil)
	globals.Metatable = fallback
	fallback.RawSetString("__index", r.early)
	m.Keep(loaded.callbacks)

	r.loading = loaded
	fault := m.Run(host, func(c sandbox.Call) { c.Invoke(sandbox.Bind(library.Chunk, globals)) })
	r.loading = nil
	fallback.RawSetString("__index", m.Globals)

	var err error
	switch {
	case fault != nil && fault.Stop != nil:
		err = fault.Stop
	case fault != nil:
		err = resp.Error("ERR Error registering functions: " + errorText(fault.Value))
	case len(loaded.functions) == 0:
		err = resp.Error("ERR No functions registered")
	default:
		r.loaded[library] = loaded
		return loaded, nil
	}
	m.Release(loaded.callbacks)
	return nil, err
}

func (r *Runtime) register(c sandbox.Call) int {
	if r.loading == nil {
		refuse(c, "redis.register_function can only be called on FUNCTION LOAD command")
	}
	f, callback := Function{Description: resp.Null()}, c.Arg(2)
	switch c.Count() {
	case 1:
		callback = f.readNamed(c)
	case 2:
		f.Name = textArg(c, c.Arg(1), "first argument to")
		if callback.Type() != lua.LTFunction {
			refuse(c, "second argument to redis.register_function must be a function")
		}
	default:
		refuse(c, "wrong number of arguments to redis.register_function")
	}
	if c.Scan(len(f.Name)); !validName(f.Name) {
		refuse(c, nameRule)
	}
	if r.loading.callbacks.RawGetString(f.Name) != lua.LNil {
		refuse(c, "Function already exists in the library")
	}
	c.Set(r.loading.callbacks, lua.LString(f.Name), callback)
	r.loading.functions = append(r.loading.functions, f)
	return 0
}

func textArg(c sandbox.Call, v lua.LValue, which string) string {
	s, ok := c.ToString(v)
	if !ok {
		refuse(c, which+" redis.register_function must be a string")
	}
	return s
}

// readNamed reads the table form of register_function, and returns the callback.
func (f *Function) readNamed(c sandbox.Call) lua.LValue {
	named, ok := c.Arg(1).(*lua.LTable)
	if !ok {
		refuse(c, "calling redis.register_function with a single argument is only applicable to Lua table (representing named arguments).")
	}
	var hasName bool
	var callback lua.LValue
	for key, v := range c.Entries(named) {
		if !lua.LVCanConvToString(key) {
			refuse(c, "named argument key given to redis.register_function is not a string")
		}
		switch strings.ToLower(key.String()) {
		case "function_name":
			f.Name, hasName = textArg(c, v, "function_name argument given to"), true
		case "description":
			f.Description = resp.Bulk(textArg(c, v, "description argument given to"))
		case "callback":
			if callback = v; v.Type() != lua.LTFunction {
				refuse(c, "callback argument given to redis.register_function must be a function")
			}
		case "flags":
			f.readFlags(c, v)
		default:
			refuse(c, "unknown argument given to redis.register_function")
		}
	}
	if !hasName {
		refuse(c, "redis.register_function must get a function name argument")
	}
	if callback == nil {
		refuse(c, "redis.register_function must get a callback argument")
	}
	return callback
}

func (f *Function) readFlags(c sandbox.Call, v lua.LValue) {
	list, ok := v.(*lua.LTable)
	if !ok {
		refuse(c, "flags argument to redis.register_function must be a table representing function flags")
	}
	for i := 1; list.RawGetInt(i) != lua.LNil; i++ {
		c.Work(sandbox.InstructionsPerStep)
		if name, _ := c.ToString(list.RawGetInt(i)); !f.Flags.add(strings.ToLower(name)) {
			refuse(c, "unknown flag given")
		}
	}
}
