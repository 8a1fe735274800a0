package script_test

import (
	"strings"
	"testing"

	"kvtutor/engine/resp"
	"kvtutor/engine/script"
)

// smallHost echoes commands, and allows little work and memory.
type smallHost struct{ steps int }

const errSpent = resp.Error("ERR spent")

func (h *smallHost) Spend(steps int) error {
	if h.steps += steps; h.steps > 20_000 {
		return errSpent
	}
	return nil
}

func (h *smallHost) Reserve(bytes int64) error {
	if bytes > 16<<20 {
		return errSpent
	}
	return nil
}

func (h *smallHost) Call(args []string, _ bool) (resp.Value, error) { return resp.Bulks(args), nil }

// FuzzEval looks for source that makes the compiler or the machine itself fail.
func FuzzEval(f *testing.F) {
	for _, source := range []string{
		"local a, b = 1, {x = 2, [3] = 'c', ...} a, b.x = b.x, a return a .. #b, -a ^ 2 % 3",
		"local t = {} for i = 1, 9, 2 do t[#t + 1] = function() return i end if i > 4 then break end end return t[2]()",
		"local function f(a, ...) repeat local b = a and not ... or 1 until b return (select('#', ...)) end return f(1, 2)",
		"return {('a b'):gsub('(%w)()', '%1%2'), ('x'):rep(3):find('^[^%s]-%f[%z]'), string.format('%5.1f %q', 1, 'a')}",
		"return cjson.decode(cjson.encode({1, {a = '\\u'}})), cmsgpack.unpack('\\146\\1\\2'), struct.unpack('>bc0', '\\1a')",
		"local co = coroutine.wrap(function(...) coroutine.yield(pcall(error, ...)) end) while co(1) do end",
		"local t = setmetatable({3, 1, 2}, {__index = type}) table.sort(t) for k, v in pairs(t) do redis.call(k, v) end --[[x]]",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		s, err := script.Compile(source)
		if err == nil {
			_, err = script.NewRuntime("8.8.0").Eval(s, script.Request{Host: new(smallHost)})
		}
		if err != nil && (strings.Contains(err.Error(), "fault in the engine") || strings.Contains(err.Error(), "cannot be compiled")) {
			t.Error(err)
		}
	})
}
