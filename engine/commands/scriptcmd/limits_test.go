package scriptcmd_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/core"
)

const (
	engineSteps  = "limit of 200000 steps"
	engineMemory = "ceiling of 64 MiB"
	scriptSteps  = "Script stopped at the limit of 10000000 steps"
	scriptMemory = "bytes of Lua memory"
)

// refuses checks that a line gets an error, and that the engine is whole afterwards.
func refuses(t *testing.T, options engine.Options, want string, line ...string) {
	t.Helper()
	client := engine.New(options).Connect()
	client.Do("SET", "kept", "safe")
	if reply := client.Do(line...).Reply; !reply.IsError() || !strings.Contains(reply.Str, want) {
		t.Errorf("got %.200q, want an error with %q", reply.Str, want)
	}
	if reply := client.Do("EVAL", "return select(2, pcall(redis.call, 'GET', 'kept'))", "0").Reply; reply.Str != "safe" {
		t.Errorf("afterwards a script gets %q", reply.Str)
	}
}

func TestEndlessWorkStops(t *testing.T) {
	const long = "local s, u = ('x'):rep(1e6), ('x'):rep(1e6) "
	for name, source := range map[string]string{
		"loop":              "while true do end",
		"tail call":         "local function f() return f() end f()",
		"in pcall":          "while true do pcall(function() while true do end end) end",
		"in xpcall":         "local function spin() while true do end end xpcall(spin, spin)",
		"in a handler":      "xpcall(error, function() while true do end end)",
		"in a coroutine":    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
		"yielding":          "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
		"failing":           "while true do pcall(error) end",
		"in a comparison":   "table.sort({1, 2}, function() while true do end end)",
		"in loaded code":    "loadstring('while true do end')()",
		"loading":           "while true do loadstring('return 1') end",
		"reading for ever":  "load(function() return ' ' end)",
		"calling commands":  "while true do redis.pcall('GET', 'kept') end",
		"backtracking":      "return ('a'):rep(40):find(('a*'):rep(20) .. 'b')",
		"optional items":    "return ('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))",
		"lazy items":        "return (('a'):rep(200):gsub(('.-'):rep(10) .. 'b', ''))",
		"unbalanced":        "return ('('):rep(1e5):find('%b()')",
		"comparing strings": long + "for i = 1, 100 do local _ = s == u end",
		"hashing strings":   long + "local t = {} for i = 1, 100 do local _ = t[s] end",
		"searching strings": long + "for i = 1, 100 do s:find('y', 1, true) end",
		"reading numbers":   long + "for i = 1, 100 do tonumber(s) end",
		"passing values":    "local function f(n, ...) if n > 0 then return f(n - 1, ...) end end f(1000, unpack({}, 1, 7000))",
		"walking holes":     "local t = {} t[1e5] = 1 t[1e5] = nil for i = 1, 1000 do next(t) end",
		"shifting":          "table.insert({}, -2^31, 1)",
		"encoding a maze":   "local t = {} for i = 1, 60 do t = {t, t} end return cjson.encode(t)",
		"packing a maze":    "local t = {} for i = 1, 15 do t = {t, t, t, t} end return cmsgpack.pack(t)",
		"returning a maze":  "local t = {} for i = 1, 60 do t = {t, t} end return t",
	} {
		t.Run(name, func(t *testing.T) { refuses(t, engine.Options{StepLimit: 200_000}, engineSteps, "EVAL", source, "0") })
	}
	refuses(t, engine.Options{StepLimit: 200_000}, engineSteps, "FUNCTION", "LOAD", "#!lua name=a\nwhile true do end")
}

func TestHugeValuesAreRefused(t *testing.T) {
	const long = "local s, t = ('x'):rep(1e6), {} for i = 1, 1000 do t[i] = s end "
	for name, source := range map[string]string{
		"doubling":     "local s = 'x' for i = 1, 40 do s = s .. s end",
		"in pcall":     "pcall(string.rep, 'x', 1e8) return 1",
		"table.concat": long + "return table.concat(t)",
		"format":       long + "return string.format(('%s'):rep(1000), unpack(t))",
		"gsub":         long + "return (('y'):rep(1000):gsub('.', s))",
		"cjson":        long + "return cjson.encode(t)",
		"cmsgpack":     long + "return cmsgpack.pack(t)",
		"struct":       long + "return struct.pack(('s'):rep(1000), unpack(t))",
		"reply":        long + "return t",
		"replies kept": "redis.call('SETRANGE', 's', 1e6, 'x') local t = {} for i = 1, 1000 do t[i] = redis.call('GET', 's') end",
		"list":         "local t = {} for i = 1, 1e9 do t[i] = i end",
		"fields":       "local t = {} for i = 1, 1e9 do t[-i] = i end",
		"gaps":         "local t = {} for i = 1, 1000 do t[i] = {} t[i][1e5] = 1 end",
		"built gaps":   "local t = {} for i = 1, 1000 do t[i] = {[1e5] = 1} end",
		"tables":       "local t while true do t = {t} end",
		"closures":     "local f while true do local g = f f = function() return g end end",
		"coroutines":   "local t = {} for i = 1, 1e9 do t[i] = coroutine.wrap(function() coroutine.yield() end) t[i]() end",
	} {
		t.Run(name, func(t *testing.T) { refuses(t, engine.Options{Ceiling: 64 << 20}, engineMemory, "EVAL", source, "0") })
	}
}

func TestAScriptHasLimitsOfItsOwn(t *testing.T) {
	for source, want := range map[string]string{
		"local s = ('x'):rep(1e5) while true do s:find('y', 1, true) end": scriptSteps,
		"return ('x'):rep(2^40)":                                                   scriptMemory,
		"local t = {} t[2^21 - 1] = 1 t[2^21] = 1":                                 "items in a Lua list",
		"local function f() return 1 + f() end f()":                                "stack overflow",
		"local function f(...) return 1 + f(1, ...) end f()":                       "stack overflow",
		"local function f() return (('x'):gsub('.', f)) end f()":                   "stack overflow",
		"local function f() error(select(2, pcall(f)), 0) end f()":                 "C stack overflow",
		"local function f() coroutine.wrap(f)() end f()":                           "C stack overflow",
		"return ('a'):rep(1e4):find(('a?'):rep(1e4))":                              "pattern too complex",
		"cjson.decode_max_depth(1e9) cjson.decode(('['):rep(1e6))":                 "too many nested",
		"cjson.encode_max_depth(1e9) local t = {} t[1] = t return cjson.encode(t)": "excessive nesting",
		"cmsgpack.unpack(('\\145'):rep(1e6))":                                      "stack overflow",
		"return " + strings.Repeat("{", 1e5):                                       "too many syntax levels",
		"return 1" + strings.Repeat("+1", 1e5):                                     "too complex",
		"return _G" + strings.Repeat("._G", 1e5):                                   "too complex",
		"if 1 then " + strings.Repeat("elseif 1 then ", 1e4) + "end":               "too long",
		strings.Repeat(" ", 1<<20+1):                                               "longer than the limit",
	} {
		t.Run(fmt.Sprintf("%.40s", source), func(t *testing.T) { refuses(t, engine.Options{}, want, "EVAL", source, "0") })
	}
}

func TestAReplyThatHoldsItselfIsCutShort(t *testing.T) {
	reply := engine.New(engine.Options{}).Connect().Do("EVAL", "local t = {} t[1] = t return t", "0").Reply
	for len(reply.Items) > 0 {
		reply = reply.Items[0]
	}
	if reply.Str != "ERR reached lua stack limit" {
		t.Errorf("it ends in %q", reply.Str)
	}
}

func TestWhatALibraryKeepsCountsAgainstTheCeiling(t *testing.T) {
	client := engine.New(engine.Options{Ceiling: 64 << 20}).Connect()
	client.Do("FUNCTION", "LOAD", `#!lua name=a
		local kept = {}
		redis.register_function('keep', function() kept[#kept + 1] = ('x'):rep(1e6) end)
		redis.register_function('waste', function() return #('x'):rep(1e6) end)`)
	callsUntilRefused := func(name string) (calls int) {
		for calls < 100 && !client.Do("FCALL", name, "0").Reply.IsError() {
			calls++
		}
		return calls
	}
	if calls := callsUntilRefused("waste"); calls < 100 {
		t.Errorf("garbage filled memory after %d calls", calls)
	}
	if calls := callsUntilRefused("keep"); calls < 20 || calls > 34 {
		t.Errorf("%d MB were kept under a ceiling that leaves room for 32", calls)
	}
	client.Do("FUNCTION", "DELETE", "a")
	if reply := client.Do("SETRANGE", "s", "10000000", "x").Reply; reply.IsError() {
		t.Errorf("after the library was deleted: %s", reply.Str)
	}
}

func TestCancellingStopsAScript(t *testing.T) {
	e := engine.New(engine.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	e.SetContext(ctx)
	result := e.Connect().Do("EVAL", "while true do pcall(function() while true do end end) end", "0")
	if result.Reply.Str != core.ErrStopped.Error() || result.Steps.Total() > 1000 {
		t.Errorf("got %q after %d steps", result.Reply.Str, result.Steps.Total())
	}
}

func TestUnfinishedCoroutinesLeaveNoGoroutines(t *testing.T) {
	client, before := engine.New(engine.Options{}).Connect(), runtime.NumGoroutine()
	reply := client.Do("EVAL", "for i = 1, 100 do coroutine.wrap(function() coroutine.yield() end)() end return 1", "0").Reply
	if left := runtime.NumGoroutine() - before; reply.Int != 1 || left > 0 {
		t.Errorf("reply %v, and %d goroutines are left", reply, left)
	}
}
