package sandbox

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// What things take in gopher-lua, with their share of spare room.
const (
	// TableBytes is the size of an empty table.
	TableBytes   = 256
	entryBytes   = 256 // under any key but a list's
	itemBytes    = 48  // of a list
	slotBytes    = 32  // left empty in a list
	stringBytes  = 16
	closureBytes = 64 // and as much for each upvalue
)

// slack is the emptiness in a table, which gopher-lua walks through in search of the next entry.
type slack struct {
	slots   int        // the list is at least this long, though it may hold less
	removed int        // entries
	last    lua.LValue // the key that Next gave last
}

// Library returns a table of functions, in the order of their names.
func Library(funcs Funcs) *lua.LTable {
	t := &lua.LTable{Metatable: lua.LNil}
	for _, name := range slices.Sorted(maps.Keys(funcs)) {
		t.RawSetString(name, Function(name, funcs[name]))
	}
	return t
}

// Freeze makes a table read-only for scripts, with its metatable and the tables in it.
func (m *Machine) Freeze(t *lua.LTable) {
	if m.readOnly[t] {
		return
	}
	m.readOnly[t] = true
	freeze := func(_, v lua.LValue) {
		if inner, ok := v.(*lua.LTable); ok {
			m.Freeze(inner)
		}
	}
	t.ForEach(freeze)
	freeze(nil, t.Metatable)
}

const readOnlyMessage = "Attempt to modify a readonly table"

// CheckWritable raises an error for a frozen table.
func (m *Machine) CheckWritable(t *lua.LTable) {
	if m.readOnly[t] {
		m.Throw(lua.LString(readOnlyMessage))
	}
}

// NewTable returns an empty table with room for a list of that many items.
func (m *Machine) NewTable(items int) *lua.LTable {
	m.checkItems(items)
	m.Alloc(TableBytes + items*stringBytes)
	m.Work(InstructionsPerStep)
	return m.main.CreateTable(max(1, items), 1)
}

// NewRecord returns a table with one field.
func (m *Machine) NewRecord(field string, v lua.LValue) *lua.LTable {
	t := m.NewTable(0)
	m.Set(t, lua.LString(field), v)
	return t
}

func (m *Machine) checkItems(n int) {
	if n > MaxItems {
		m.Stop(limitError(fmt.Sprintf("Script stopped at the limit of %d items in a Lua list", MaxItems)))
	}
}

// listIndex returns the index that a key has in a table's list part, or 0.
func listIndex(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n <= MaxItems && n == lua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

// At is t[i], without metamethods.
func At(t *lua.LTable, i int) lua.LValue {
	if i >= 1 && i <= MaxItems {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

// Get is t[key], without metamethods.
func (m *Machine) Get(t *lua.LTable, key lua.LValue) lua.LValue {
	m.Weigh(key)
	return t.RawGet(key)
}

// Weigh counts hashing or comparing a value.
func (m *Machine) Weigh(v lua.LValue) {
	if s, ok := v.(lua.LString); ok {
		m.Scan(len(s))
	}
}

// SetAt is Set for a position.
func (m *Machine) SetAt(t *lua.LTable, i int, v lua.LValue) { m.Set(t, lua.LNumber(i), v) }

// Set assigns t[key] without metamethods, frozen or not.
func (m *Machine) Set(t *lua.LTable, key, v lua.LValue) {
	if fault := keyFault(key); fault != "" {
		m.Throw(lua.LString(fault))
	}
	m.Work(1)
	index, had, has := listIndex(key), m.Get(t, key) != lua.LNil, v != lua.LNil
	switch {
	case had == has:
	case had && index > 0:
		s := m.slackOf(t)
		s.slots = max(s.slots, index)
	case had:
		m.slackOf(t).removed++
	case index > 0:
		m.Alloc(itemBytes)
		if index > 1 && t.RawGetInt(index-1) == lua.LNil {
			s := m.slackOf(t)
			m.Alloc(slotBytes * max(0, index-s.slots))
			s.slots = max(s.slots, index)
		}
	default:
		if key == lua.LNumber(MaxItems+1) && t.RawGetInt(MaxItems) != lua.LNil {
			m.checkItems(MaxItems + 1)
		}
		m.Alloc(entryBytes)
		m.Work(InstructionsPerStep)
	}
	if had || has {
		t.RawSet(key, v)
	}
}

func keyFault(key lua.LValue) string {
	if n, ok := key.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		return "table index is NaN"
	}
	if key == lua.LNil {
		return "table index is nil"
	}
	return ""
}

func (m *Machine) slackOf(t *lua.LTable) *slack {
	if m.slack[t] == nil {
		if m.slack == nil {
			m.slack = map[*lua.LTable]*slack{}
		}
		m.Alloc(closureBytes)
		m.slack[t] = new(slack)
	}
	return m.slack[t]
}

// Next is the entry after key, or a nil key at the end. The list comes first,
// and then the other entries in the order in which they were added.
func (m *Machine) Next(t *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	const slotsPerInstruction = 8
	m.Work(callWork)
	m.Weigh(key)
	next, v := t.Next(key)
	m.Weigh(next)
	from, to := listIndex(key), listIndex(next)
	if s := m.slack[t]; s != nil && to == 0 {
		if from > 0 || key == lua.LNil {
			to = s.slots
		}
		if key == lua.LNil || key != s.last { // one whole walk passes each removed entry once
			m.Work(2 * s.removed)
		}
		s.last = next
	}
	m.Work(max(0, to-from) / slotsPerInstruction)
	return next, v
}

// Entries walks a table in the order of Next.
func (m *Machine) Entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, v lua.LValue) bool) {
		for key, v := m.Next(t, lua.LNil); key != lua.LNil && yield(key, v); {
			key, v = m.Next(t, key)
		}
	}
}

// Len is #t: a position that holds a value while the next does not, or 0. It
// takes logarithmic time, where gopher-lua walks back over every removed item.
func Len(t *lua.LTable) int {
	// A short list with holes counts to its last value, as {1, nil, 3} and {...} do in Lua.
	const shortList = 8
	filled := shortList
	for filled > 0 && t.RawGetInt(filled) == lua.LNil {
		filled--
	}
	if filled < shortList {
		return filled
	}
	empty := 2 * filled
	for t.RawGetInt(empty) != lua.LNil {
		filled, empty = empty, 2*empty
	}
	for empty-filled > 1 {
		if middle := (filled + empty) / 2; t.RawGetInt(middle) == lua.LNil {
			empty = middle
		} else {
			filled = middle
		}
	}
	return filled
}
