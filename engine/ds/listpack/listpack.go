// Package listpack keeps a short sequence of strings and integers in one run of
// bytes, in the same format as Redis, so that every size comes out the same.
//
// A pointer costs more than most elements do, so a listpack has none. Each entry
// says how long it is at its front, for walking forwards, and again at its back,
// for walking backwards. Text that spells an integer is stored as that integer.
//
//	 total bytes   count    "hi"          7       end
//	[0d 00 00 00] [02 00] [82 68 69 03] [07 01] [ff]
//	                       tag data back
//
// The hard case is an edit in the middle: all that follows has to move. Since
// an entry records only its own length, its neighbours never need rewriting.
// Finding and editing are linear, which is why values leave this encoding as
// they grow. The format ends at 4 GiB; callers stay under MaxBytes.
//
// Moves, where At is an entry's index and To its byte offset:
//
//	Pass     went over Count entries from index At towards index To
//	Found    reached entry At
//	Missed   searched as far as At in vain; -1 is before the first entry
//	Collect  read Count entries from index At to index To
//	Insert, Update, Remove  changed Count entries from At on; Text is the first
//	Shift    moved Count bytes from offset At to offset To
package listpack

import (
	"bytes"
	"encoding/binary"
	"iter"
	"unsafe"

	"kvtutor/engine/meter"
)

const (
	// HeaderSize is the offset of the first entry.
	HeaderSize = 6
	// EmptySize is the size of a listpack with no entries.
	EmptySize = HeaderSize + 1
	// MaxBytes is the size past which Redis gives up the encoding, whatever its settings.
	MaxBytes = 1 << 30

	// The header's count sticks here, and the entries must then be counted.
	manyEntries = 1<<16 - 1
)

// Listpack is made by New, FromString or Parse. Copy one only with Clone.
type Listpack struct {
	buf    []byte
	count  int32
	shared bool // buf belongs to a string: the first edit copies it
}

// Pos is the place of an entry, or the end. An edit spoils the places after it.
type Pos struct {
	Offset int // in bytes
	Index  int // in entries
}

// New returns an empty listpack. It allocates nothing.
func New() Listpack { return FromString("\x07\x00\x00\x00\x00\x00\xff") }

// FromString reads trusted bytes, as Bytes gave them, without copying. Until
// the first edit, its entries turn into strings without copying too.
func FromString(s string) Listpack {
	l := Listpack{buf: unsafe.Slice(unsafe.StringData(s), len(s)), shared: true}
	l.count = int32(binary.LittleEndian.Uint16(l.buf[4:]))
	if l.count == manyEntries {
		l.count = 0
		for at := HeaderSize; at < len(s)-1; at = after(l.buf, at) {
			l.count++
		}
	}
	return l
}

// Bytes is the whole listpack, to read until the next edit.
func (l *Listpack) Bytes() []byte { return l.buf }

// Size is the length of Bytes.
func (l *Listpack) Size() int { return len(l.buf) }

// Len counts the entries.
func (l *Listpack) Len() int { return int(l.count) }

// Clone returns an independent copy.
func (l *Listpack) Clone() Listpack {
	if l.shared {
		return *l
	}
	return Listpack{buf: bytes.Clone(l.buf), count: l.count}
}

// Snapshot is a Clone whose entries become strings without copying: one
// allocation instead of many when most of them will be handed out.
func (l *Listpack) Snapshot() Listpack {
	c := l.Clone()
	c.shared = true
	return c
}

// First is the place of the first entry, or End if there is none.
func (*Listpack) First() Pos { return Pos{Offset: HeaderSize} }

// End is the place after the last entry.
func (l *Listpack) End() Pos { return Pos{Offset: len(l.buf) - 1, Index: l.Len()} }

// Last is the place of the last entry. It is not Valid if there is none.
func (l *Listpack) Last() Pos { return l.Prev(nil, l.End()) }

// Valid reports whether p is the place of an entry.
func (l *Listpack) Valid(p Pos) bool { return uint(p.Index) < uint(l.count) }

// Next steps from an entry to the following one, or to End. It logs no move.
func (l *Listpack) Next(m *meter.Meter, p Pos) Pos {
	m.Add(meter.Walk, 1)
	return Pos{after(l.buf, p.Offset), p.Index + 1}
}

// Prev steps back; before the first entry the place is not Valid. It logs no move.
func (l *Listpack) Prev(m *meter.Meter, p Pos) Pos {
	if p.Index <= 0 {
		return Pos{Index: -1}
	}
	m.Add(meter.Walk, 1)
	return Pos{before(l.buf, p.Offset), p.Index - 1}
}

// Skip goes n entries on from p, or back if n is negative. They must exist.
func (l *Listpack) Skip(m *meter.Meter, p Pos, n int) Pos {
	at := p.Offset
	for range n {
		at = after(l.buf, at)
	}
	for range -n {
		at = before(l.buf, at)
	}
	if passed := max(n, -n); passed > 0 {
		m.Add(meter.Walk, passed)
		note(m, meter.Pass, p.Index, p.Index+n, passed)
	}
	return Pos{at, p.Index + n}
}

// Seek walks to an index from the nearer end. A negative index counts from the
// back. Out of range it gives End.
func (l *Listpack) Seek(m *meter.Meter, index int) Pos {
	if index < 0 {
		index += l.Len()
	}
	if index < 0 || index >= l.Len() {
		return l.End()
	}
	from := l.First()
	if index > l.Len()/2 {
		from = l.Last()
	}
	p := l.Skip(m, from, index-from.Index)
	l.noteEntry(m, meter.Found, p, 1)
	return p
}

// Get reads the entry at a Valid place.
func (l *Listpack) Get(p Pos) Entry {
	e, _ := decode(l.buf, p.Offset, l.textKind())
	return e
}

// Read is Get and Next in one pass over the bytes.
func (l *Listpack) Read(m *meter.Meter, p Pos) (Entry, Pos) {
	m.Add(meter.Walk, 1)
	e, next := decode(l.buf, p.Offset, l.textKind())
	return e, Pos{next, p.Index + 1}
}

func (l *Listpack) textKind() kind {
	if l.shared {
		return lasting
	}
	return borrowed
}

// Find compares want with the entry at from and with every stride-th after it:
// a stride of 2 searches the fields of field-value pairs. A miss gives End.
func (l *Listpack) Find(m *meter.Meter, from Pos, want Entry, stride int) (Pos, bool) {
	p, compared, found := from, 0, false
	for p.Index < l.Len() {
		e, next := decode(l.buf, p.Offset, borrowed)
		compared++
		if found = e.Equal(want); found {
			break
		}
		p = Pos{next, p.Index + 1}
		for i := 1; i < stride && p.Index < l.Len(); i++ {
			p = Pos{after(l.buf, p.Offset), p.Index + 1}
		}
	}
	l.noteSearch(m, from, p, compared, found)
	return p, found
}

// Search is Find for every entry, in either direction, giving up after limit
// comparisons. It says how many it made; a miss gives the first place not tried.
func (l *Listpack) Search(m *meter.Meter, from Pos, want Entry, backward bool, limit int) (p Pos, compared int, found bool) {
	for p = from; l.Valid(p) && compared < limit; {
		e, next := l.Read(nil, p)
		compared++
		if found = e.Equal(want); found {
			break
		}
		if backward {
			next = l.Prev(nil, p)
		}
		p = next
	}
	l.noteSearch(m, from, p, compared, found)
	return p, compared, found
}

func (l *Listpack) noteSearch(m *meter.Meter, from, to Pos, compared int, found bool) {
	m.Add(meter.Compare, compared)
	if to != from {
		note(m, meter.Pass, from.Index, to.Index, max(to.Index-from.Index, from.Index-to.Index))
	}
	if found {
		l.noteEntry(m, meter.Found, to, 1)
	} else {
		note(m, meter.Missed, to.Index, to.Offset, 0)
	}
}

// Forward yields the entries from a place to the last, as one Collect.
func (l *Listpack) Forward(m *meter.Meter, from Pos) iter.Seq2[Pos, Entry] {
	return func(yield func(Pos, Entry) bool) {
		p := from
		for more := true; more && l.Valid(p); {
			e, next := l.Read(m, p)
			more, p = yield(p, e), next
		}
		if p != from {
			note(m, meter.Collect, from.Index, p.Index-1, p.Index-from.Index)
		}
	}
}

// Backward yields the entries from a place to the first, as one Collect.
func (l *Listpack) Backward(m *meter.Meter, from Pos) iter.Seq2[Pos, Entry] {
	return func(yield func(Pos, Entry) bool) {
		p := from
		for more := true; more && l.Valid(p); p = l.Prev(nil, p) {
			m.Add(meter.Walk, 1)
			more = yield(p, l.Get(p))
		}
		if p != from {
			note(m, meter.Collect, from.Index, p.Index+1, from.Index-p.Index)
		}
	}
}

func note(m *meter.Meter, op meter.Op, at, to, count int) {
	if m.Tracing() {
		m.Move(meter.Move{Structure: meter.Listpack, Op: op, At: at, To: to, Count: count})
	}
}

func (l *Listpack) noteEntry(m *meter.Meter, op meter.Op, p Pos, count int) {
	if m.Tracing() {
		m.Move(meter.Move{Structure: meter.Listpack, Op: op, At: p.Index, To: p.Offset, Count: count, Text: l.Get(p).View()})
	}
}
