// Package scriptcmd is EVAL, FCALL, SCRIPT and FUNCTION.
package scriptcmd

import (
	"maps"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/script"
)

// Handlers are the scripting commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"eval":            eval,
		"eval_ro":         eval,
		"evalsha":         evalSHA,
		"evalsha_ro":      evalSHA,
		"script|exists":   scriptExists,
		"script|flush":    scriptFlush,
		"script|help":     arg.Help,
		"script|kill":     kill,
		"script|load":     scriptLoad,
		"fcall":           callFunction,
		"fcall_ro":        callFunction,
		"function|delete": functionDelete,
		"function|flush":  functionFlush,
		"function|help":   arg.Help,
		"function|kill":   kill,
		"function|list":   functionList,
		"function|load":   functionLoad,
		"function|stats":  functionStats,
	}
}

// store is an engine's scripts and libraries. Clones share the compiled code.
type store struct {
	runtime   *script.Runtime
	scripts   map[string]*script.Script  // by SHA-1
	evictable map[string]int64           // the last use of each script that EVAL brought
	uses      int64                      // of those scripts, in all
	libraries map[string]*script.Library // by name
	functions map[string]function        // by name in lower case
	luaBytes  int64                      // what the engine was last told that the runtime holds
}

func (s *store) Clone() core.Scripts {
	c := *s
	c.runtime = s.runtime.Clone()
	c.scripts, c.evictable = maps.Clone(s.scripts), maps.Clone(s.evictable)
	c.libraries, c.functions = maps.Clone(s.libraries), maps.Clone(s.functions)
	return &c
}

// peek is the engine's store, to read only.
func peek(c *core.Call) *store {
	if s, ok := c.Engine.Scripts.(*store); ok {
		return s
	}
	return new(store)
}

// open is the engine's store, made on first use.
func open(c *core.Call) *store {
	if c.Engine.Scripts == nil {
		c.Engine.Scripts = &store{
			runtime: script.NewRuntime(core.RedisVersion),
			scripts: map[string]*script.Script{}, evictable: map[string]int64{},
			libraries: map[string]*script.Library{}, functions: map[string]function{},
		}
	}
	return peek(c)
}

// kill never finds a script running, since the engine runs one command at a time.
func kill(*core.Call) (resp.Value, error) {
	return resp.Value{}, resp.Error("NOTBUSY No scripts in execution right now.")
}

// flushMode reports whether the words after FLUSH are a way to flush.
func flushMode(words []string) bool {
	return len(words) == 0 || len(words) == 1 && (arg.Is(words[0], "sync") || arg.Is(words[0], "async"))
}
