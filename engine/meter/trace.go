package meter

import "strings"

// A trace keeps this many moves and marks, and this many bytes of each text.
const (
	MaxMoves = 1024
	MaxMarks = 512
	MaxText  = 256
)

// Trace is the bounded record of one command.
type Trace struct {
	Moves       []Move
	Marks       []Mark
	Conversions []Conversion
	// LostMoves and LostMarks count what did not fit.
	LostMoves, LostMarks int
}

// Place says whose structure a move happened in.
type Place uint8

// The places.
const (
	InValue    Place = iota // the value of Move.Key
	InKeyspace              // the table of all keys
	InExpires               // the table of deadlines
)

// Structure is a kind of data structure.
type Structure uint8

// The structures.
const (
	Dict Structure = iota
	Listpack
	Quicklist
	Intset
	Skiplist
	String
	Stream
	HyperLogLog
)

// Op is what a move did. Each structure's package says which it logs, and what
// the numbers of a Move mean there.
type Op uint8

// The operations.
const (
	Visit   Op = iota // arrived at a bucket, node or register
	Pass              // went over Count entries that were not the one
	Probe             // compared one entry and went on
	Descend           // dropped a level
	Found             // reached the entry
	Missed            // ended without it
	Insert            // added an entry or node
	Update            // overwrote an entry
	Remove            // took an entry or node out
	Shift             // moved Count bytes
	Resize            // began to grow, shrink, widen or split
	Migrate           // moved an entry to the new table
	Collect           // read Count entries in order
)

// Move is one thing that a structure did.
type Move struct {
	Place     Place
	Key       string // the key whose value this is, for InValue
	Structure Structure
	Op        Op
	At        int // position: bucket, node, index or rank
	To        int // where it ended or led
	Level     int // skiplist level, or table 0 or 1 of a dict
	Count     int // entries, bytes or span
	Text      string
}

// Effect is what a command did to an element, as the value's user sees it.
type Effect uint8

// The effects.
const (
	Read Effect = iota
	Added
	Changed
	Removed
)

// Mark is one element that a command read or wrote.
type Mark struct {
	Key    string
	Effect Effect
	At     int    // index, rank or offset when it happened; -1 where there is no order
	From   int    // for Changed in a sorted set: the rank before
	Text   string // the element, field or member
	Value  string // its value or score
	Was    string // for Changed: the value or score before
}

// Conversion is a change of encoding.
type Conversion struct {
	Key                       string
	From, To                  string // as OBJECT ENCODING names them
	Setting                   string // the threshold crossed, as CONFIG names it; empty if none
	Limit                     int64
	MemoryBefore, MemoryAfter int64 // modelled bytes
}

// Move records a move, filling in its place and key.
func (m *Meter) Move(move Move) {
	if !m.Tracing() {
		return
	}
	if len(m.trace.Moves) == MaxMoves {
		m.trace.LostMoves++
		return
	}
	if m.trace.Moves == nil {
		m.trace.Moves = make([]Move, 0, 8) // enough for most commands
	}
	move.Place, move.Key, move.Text = m.in, m.key, clip(move.Text)
	m.trace.Moves = append(m.trace.Moves, move)
}

// Mark records a mark, filling in its key.
func (m *Meter) Mark(mark Mark) {
	if !m.Tracing() {
		return
	}
	if len(m.trace.Marks) == MaxMarks {
		m.trace.LostMarks++
		return
	}
	mark.Key, mark.Text, mark.Value, mark.Was = m.key, clip(mark.Text), clip(mark.Value), clip(mark.Was)
	m.trace.Marks = append(m.trace.Marks, mark)
}

// Convert records a change of encoding, filling in its key.
func (m *Meter) Convert(c Conversion) {
	if m.Tracing() && len(m.trace.Conversions) < MaxMarks {
		c.Key = m.key
		m.trace.Conversions = append(m.trace.Conversions, c)
	}
}

// clip copies, so that a trace never holds a large value alive.
func clip(s string) string { return strings.Clone(s[:min(len(s), MaxText)]) }
