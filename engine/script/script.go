// Package script runs Lua as Redis does for EVAL and FCALL: its globals, its
// redis library, its conversions between replies and Lua values, and its error
// texts. It reaches the data only through a Host, and has no way to files, the
// operating system or the network.
//
//	compile   source → bytecode in which nothing does uncounted work
//	sandbox   the machine, and its limits in steps and bytes
//	stdlib    Lua's own library
//	codec     cjson, cmsgpack, struct and bit
//
// A Script or a Library is plain data that engines share. A Runtime makes its
// Lua states when it first needs them, and a clone makes its own. So what a
// script leaves in a state (a library's local variables, cjson's settings)
// starts afresh in a clone, as it does on a real server after a restart.
package script

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/resp"
	"kvtutor/engine/script/compile"
	"kvtutor/engine/script/sandbox"
	"kvtutor/engine/script/stdlib"
)

// Host is the server, as a script meets it.
type Host interface {
	sandbox.Host
	// Call runs a command, whose reply will be read in RESP3 or in RESP2. An
	// error is the host's refusal to run it.
	Call(args []string, resp3 bool) (resp.Value, error)
}

// Request is one run of a script or a function.
type Request struct {
	Host       Host
	Keys, Args []string
}

// Script is the compiled body of an EVAL.
type Script struct {
	SHA   string
	Flags Flags
	// Declared is whether it opens with "#!lua". A script that does not may write until memory is full.
	Declared bool

	*compile.Chunk
}

// SHA is the name that a script is cached under.
func SHA(source string) string {
	sum := sha1.Sum([]byte(source))
	return hex.EncodeToString(sum[:])
}

// Compile compiles a script. Its error, like every other here, is a resp.Error or the host's own.
func Compile(source string) (*Script, error) {
	s := &Script{SHA: SHA(source), Declared: strings.HasPrefix(source, "#!")}
	var err error
	if s.Declared {
		if s.Flags, source, err = readScriptShebang(source); err != nil {
			return nil, err
		}
	}
	if s.Chunk, err = sandbox.Compile("@user_script", strings.Clone(source)); err != nil {
		return nil, resp.Error("ERR Error compiling script (new function): " + err.Error())
	}
	return s, nil
}

// Runtime runs one engine's scripts, one at a time.
type Runtime struct {
	version   string
	random    stdlib.Random
	scripts   *sandbox.Machine
	functions *sandbox.Machine
	loaded    map[*Library]*instance
	early     *lua.LTable // the globals of a library that is loading

	// Of the run under way.
	host    Host
	resp3   bool      // as redis.setresp chose
	loading *instance // the library that may register functions
}

// NewRuntime returns the runtime of a server that reports this version of Redis.
func NewRuntime(version string) *Runtime {
	return &Runtime{version: version, random: stdlib.FirstRandom}
}

// Clone returns an independent runtime that will draw the same random numbers.
func (r *Runtime) Clone() *Runtime { return &Runtime{version: r.version, random: r.random} }

// ResetScripts forgets what scripts have left behind, as SCRIPT FLUSH does.
func (r *Runtime) ResetScripts() { r.scripts = nil }

// ResetFunctions unloads every library at once.
func (r *Runtime) ResetFunctions() { r.functions, r.loaded = nil, nil }

// Eval runs a script. A command's error that the script lets through comes
// back as the reply, since the server has already counted it.
func (r *Runtime) Eval(s *Script, request Request) (resp.Value, error) {
	if r.scripts == nil {
		r.scripts = r.newMachine(scriptFuncs())
	}
	globals := r.scripts.Globals
	defer globals.RawSetString("KEYS", lua.LNil)
	defer globals.RawSetString("ARGV", lua.LNil)
	return r.run(r.scripts, s.SHA, request, func(c sandbox.Call) lua.LValue {
		globals.RawSetString("KEYS", stringList(c, request.Keys))
		globals.RawSetString("ARGV", stringList(c, request.Args))
		return c.Invoke(sandbox.Bind(s.Chunk, globals))
	})
}

func (r *Runtime) run(m *sandbox.Machine, name string, request Request, body func(sandbox.Call) lua.LValue) (reply resp.Value, err error) {
	r.host, r.resp3 = request.Host, false
	defer func() { r.host = nil }()
	var result lua.LValue
	fault := m.Run(request.Host, func(c sandbox.Call) {
		result = body(c)
		reply = replier{c, r.resp3}.reply(result, 0)
	})
	if fault != nil {
		if fault.Stop != nil {
			return resp.Value{}, fault.Stop
		}
		result, reply = fault.Value, resp.Err(resp.Error(oneLine(errorText(fault.Value))))
		if fault.Site.Line > 0 {
			reply.Str += oneLine(fmt.Sprintf(" script: %s, on %s:%d.", name, fault.Site.Chunk, fault.Site.Line))
		}
	}
	if t, ok := result.(*lua.LTable); reply.IsError() && (!ok || lua.LVIsFalse(t.RawGetString(countedField))) {
		return resp.Value{}, resp.Error(reply.Str)
	}
	return reply, nil
}

// errorText is the error reply for a value that a script raised.
func errorText(v lua.LValue) string {
	switch v := v.(type) {
	case *lua.LTable:
		if text, ok := v.RawGetString("err").(lua.LString); ok {
			return string(text)
		}
		return "ERR unknown error"
	case lua.LNumber:
		return "ERR " + sandbox.FormatNumber(float64(v), 14)
	case *lua.LFunction, *lua.LUserData:
		return "ERR " + v.Type().String() // without an address, which a replay would not repeat
	}
	return "ERR " + v.String()
}
