package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// kept bounds the memory that outlives a run, in the upvalues of functions that
// will be called again. All that a run allocates is taken to be kept until there
// is enough of it to be worth measuring.
type kept struct {
	roots    []lua.LValue
	bytes    int64
	measured int64
}

// Keep says that a value is held from one run to the next, until Release.
func (m *Machine) Keep(root lua.LValue) { m.kept.roots = append(m.kept.roots, root) }

// Release undoes Keep.
func (m *Machine) Release(root lua.LValue) {
	m.kept.roots = slices.DeleteFunc(m.kept.roots, func(v lua.LValue) bool { return v == root })
	if len(m.kept.roots) == 0 || m.kept.bytes > reserveEvery {
		m.kept.remeasure()
	}
}

func (k *kept) add(bytes int64) {
	if k.bytes += bytes; len(k.roots) == 0 || k.bytes > 2*k.measured+reserveEvery {
		k.remeasure()
	}
}

func (k *kept) remeasure() {
	// A string is measured once for each reference, which may come to more than was ever allocated.
	k.bytes = min(k.bytes, measure(k.roots))
	k.measured = k.bytes
}

func measure(roots []lua.LValue) (bytes int64) {
	seen := map[lua.LValue]bool{}
	var pending []lua.LValue
	visit := func(v lua.LValue) {
		switch v := v.(type) {
		case lua.LString:
			bytes += int64(len(v))
		case *lua.LTable, *lua.LFunction, *Coroutine:
			if !seen[v] {
				seen[v], pending = true, append(pending, v)
			}
		}
	}
	for _, root := range roots {
		visit(root)
	}
	for len(pending) > 0 {
		next := pending[0]
		pending = pending[1:]
		bytes += TableBytes
		switch v := next.(type) {
		case *lua.LTable:
			bytes += int64(v.MaxN()) * itemBytes
			visit(v.Metatable)
			v.ForEach(func(key, value lua.LValue) {
				if listIndex(key) == 0 {
					bytes += entryBytes
				}
				visit(key)
				visit(value)
			})
		case *lua.LFunction:
			for _, upvalue := range v.Upvalues {
				visit(upvalue.Value())
			}
		case *Coroutine:
			visit(v.fn)
		}
	}
	return bytes
}

// Closure makes a function during a run. held is the value that f keeps alive.
func (m *Machine) Closure(held lua.LValue, f Func) *lua.LFunction {
	m.Alloc(TableBytes)
	fn := Function("?", f)
	fn.Upvalues = []*lua.Upvalue{{}}
	fn.Upvalues[0].SetValue(held)
	return fn
}
