package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Text counts a string that has just been made, and is no larger than what it was made from.
func (m *Machine) Text(s string) lua.LValue {
	m.Copy(len(s))
	return lua.LString(s)
}

// Part copies a piece of a string, which would otherwise keep the whole alive.
func (m *Machine) Part(s string) lua.LValue {
	m.Copy(len(s))
	return lua.LString(strings.Clone(s))
}

// Buffer builds a string, counting each piece before it is added.
type Buffer struct {
	m *Machine
	b strings.Builder
}

// NewBuffer returns an empty buffer.
func (m *Machine) NewBuffer() *Buffer {
	m.Alloc(stringBytes)
	return &Buffer{m: m}
}

// Add appends s.
func (b *Buffer) Add(s string) {
	if short := b.b.Len() + len(s) - b.b.Cap(); short > 0 {
		b.m.Alloc(b.b.Cap() + len(s)) // what Grow adds
		b.b.Grow(len(s))
	}
	b.m.Work(1)
	b.m.Scan(len(s))
	b.b.WriteString(s)
}

// Len is the number of bytes so far.
func (b *Buffer) Len() int { return b.b.Len() }

// Value is the string.
func (b *Buffer) Value() lua.LString { return lua.LString(b.b.String()) }

// Describe is what tostring gives for a value without a metamethod. Addresses
// are numbered as they are asked for, so that a run can be replayed.
func (m *Machine) Describe(v lua.LValue) string {
	if s, ok := m.ToString(v); ok {
		return s
	}
	switch v.Type() {
	case lua.LTNil, lua.LTBool:
		return v.String()
	case lua.LTUserData:
		return "userdata: (nil)" // cjson.null is the only one
	}
	if m.addresses == nil {
		m.addresses = map[lua.LValue]int{}
	}
	if m.addresses[v] == 0 {
		m.Alloc(entryBytes)
		m.addresses[v] = len(m.addresses) + 1
	}
	return fmt.Sprintf("%s: 0x%012x", v.Type(), m.addresses[v]*64)
}
