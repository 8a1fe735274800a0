// Package sandbox runs Lua on gopher-lua within limits of steps and bytes.
//
// A Machine starts with no globals at all, so a script can reach only what it
// is given. Every instruction is counted, and whatever may take longer than an
// instruction or allocate says so first, with Work, Alloc or Copy. Passing a
// limit stops the whole run: neither pcall nor a coroutine can catch it.
//
// Errors travel as Go panics of *Error, as they do inside gopher-lua.
package sandbox

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/meter"
)

// The limits of one run.
const (
	// MaxSteps is the work that a script may do itself, apart from the commands that it calls.
	MaxSteps = 10_000_000
	// MaxBytes is what it may allocate, garbage included.
	MaxBytes = 1 << 30
	// MaxItems is the longest that a list may be.
	MaxItems = 1<<21 - 1
	// MaxValues is the most values that one call may take or return.
	MaxValues = 8000
)

// InstructionsPerStep is how many Lua instructions make one step.
const InstructionsPerStep = 8

const (
	reportEvery  = 128 * InstructionsPerStep
	reserveEvery = 1 << 20
)

// An assignment to t[n] fills the array up to n for any n under this bound,
// and gopher-lua has it only as a global.
func init() { lua.MaxArrayIndex = MaxItems + 1 }

// Host pays for a run. An error from it ends the run.
type Host interface {
	// Spend is told the steps taken since it was last called.
	Spend(steps int) error
	// Reserve is asked whether the machine may hold this many bytes in all.
	Reserve(bytes int64) error
}

// Machine is one Lua state. It runs one thing at a time.
type Machine struct {
	context.Context // gopher-lua asks a context before each instruction; see Done

	// Globals is the environment of the chunks that the script itself loads.
	Globals *lua.LTable

	main     *lua.LState
	spare    []*lua.LState
	readOnly map[*lua.LTable]bool
	kept     kept
	run
}

// run is the state that lasts for one Run.
type run struct {
	host       Host
	work       int // instructions not yet reported
	steps      int
	bytes      int64
	reserved   int64
	nesting    int // protected calls and coroutines under way
	current    *Coroutine
	coroutines map[*Coroutine]bool // those begun and not finished
	slack      map[*lua.LTable]*slack
	addresses  map[lua.LValue]int
}

// New returns a machine whose strings have the given methods.
func New(stringMethods *lua.LTable) *Machine {
	m := &Machine{Context: context.Background(), readOnly: map[*lua.LTable]bool{}}
	m.main = lua.NewState(mainOptions())
	m.adopt(m.main)
	m.setTypeMetatables(stringMethods)
	return m
}

// Done counts an instruction. It stops a script by panicking, never by its channel.
func (m *Machine) Done() <-chan struct{} {
	m.Work(1)
	return nil
}

// Work counts the time of n instructions.
func (m *Machine) Work(n int) {
	if m.work += n; m.work >= reportEvery {
		m.Check()
	}
}

// Check reports the work so far, which gives the host a chance to stop the run.
func (m *Machine) Check() {
	steps := m.work / InstructionsPerStep
	m.work %= InstructionsPerStep
	if m.steps += steps; m.steps > MaxSteps {
		m.Stop(limitError(fmt.Sprintf("Script stopped at the limit of %d steps. Does it have a loop that never ends?", MaxSteps)))
	}
	if err := m.host.Spend(steps); err != nil {
		m.Stop(err)
	}
}

// Steps is the work of this run so far.
func (m *Machine) Steps() int { return m.steps + m.work/InstructionsPerStep }

// Scan counts reading n bytes.
func (m *Machine) Scan(n int) { m.Work(n / (meter.BytesPerStep / InstructionsPerStep)) }

// Copy counts making a string of n bytes.
func (m *Machine) Copy(n int) {
	m.Alloc(stringBytes + n)
	m.Scan(n)
}

// Alloc counts n bytes that are about to be allocated.
func (m *Machine) Alloc(n int) {
	if m.bytes += int64(n); m.bytes <= m.reserved {
		return
	}
	if m.Bytes() > MaxBytes {
		m.Stop(limitError(fmt.Sprintf("Script stopped at the limit of %d bytes of Lua memory", MaxBytes)))
	}
	m.reserved = m.bytes + reserveEvery
	if err := m.host.Reserve(m.Bytes()); err != nil {
		m.Stop(err)
	}
}

// Bytes is the most memory that the machine may be holding.
func (m *Machine) Bytes() int64 { return m.kept.bytes + m.bytes }

// Run calls body, which may call Lua through c, and returns what ended it early, if anything.
func (m *Machine) Run(host Host, body func(c Call)) *Error {
	m.run = run{host: host, reserved: reserveEvery - m.kept.measured}
	fault := m.catch(m.main, func() { body(Call{Machine: m, L: m.main}) })
	for co := range m.coroutines {
		co.abandon()
	}
	if fault != nil {
		m.main = m.newThread(mainOptions())
	}
	m.main.SetTop(0)
	// The script has ended, so a refusal has nothing left to stop.
	_ = host.Spend((m.work + InstructionsPerStep - 1) / InstructionsPerStep)
	m.kept.add(m.bytes)
	m.run = run{}
	return fault
}
