package listpack

import (
	"encoding/binary"
	"slices"

	"kvtutor/engine/meter"
)

// Append adds entries after the last.
func (l *Listpack) Append(m *meter.Meter, entries ...Entry) { l.Splice(m, l.End(), 0, entries...) }

// AppendEach costs what an Append of each element would, but records no trace, and is quicker.
func (l *Listpack) AppendEach(m *meter.Meter, elements []string) {
	l.Grow(0)
	for _, element := range elements {
		e, at := Text(element), len(l.buf)-1
		size, end := e.Size(), l.buf[at]
		l.buf = slices.Grow(l.buf, size)[:at+size+1]
		l.buf[at+e.put(l.buf[at:])] = end
		m.AddBytes(size + 1)
	}
	m.Add(meter.Write, len(elements))
	l.reshape(nil, 0, 0, 0, len(elements))
}

// Reset empties the listpack, which may be the zero Listpack, and keeps its room.
func (l *Listpack) Reset() {
	l.Grow(0)
	l.buf, l.count = append(l.buf[:0], New().buf...), 0
}

// Prepend adds entries, in their order, before the first.
func (l *Listpack) Prepend(m *meter.Meter, entries ...Entry) { l.Splice(m, l.First(), 0, entries...) }

// Insert adds entries before p, which may be End. The first of them is then at p.
func (l *Listpack) Insert(m *meter.Meter, p Pos, entries ...Entry) { l.Splice(m, p, 0, entries...) }

// Replace overwrites the entry at p.
func (l *Listpack) Replace(m *meter.Meter, p Pos, e Entry) { l.Splice(m, p, 1, e) }

// Delete removes n entries from p on. What followed them is then at p.
func (l *Listpack) Delete(m *meter.Meter, p Pos, n int) { l.Splice(m, p, n) }

// Splice replaces up to n entries from p on, moving the rest once. The new
// entries must not point into this listpack: pass Text(e.String()) for those.
func (l *Listpack) Splice(m *meter.Meter, p Pos, n int, entries ...Entry) {
	n = min(n, l.Len()-p.Index)
	end := l.Skip(nil, p, n).Offset
	size := 0
	for _, e := range entries {
		size += e.Size()
	}
	if len(entries) == 0 && n > 0 {
		l.noteEntry(m, meter.Remove, p, n)
	}
	l.reshape(m, p.Offset, end, size, len(entries)-n)
	at := p.Offset
	for _, e := range entries {
		at += e.put(l.buf[at:])
	}
	m.Add(meter.Write, len(entries))
	m.Add(meter.Free, max(n-len(entries), 0))
	switch {
	case len(entries) == 0:
	case n == 0:
		l.noteEntry(m, meter.Insert, p, len(entries))
	default:
		l.noteEntry(m, meter.Update, p, len(entries))
	}
}

// DeleteFunc removes the entries that drop picks, in one pass from the front,
// and says how many. Drop sees each entry with the index it had at the start.
func (l *Listpack) DeleteFunc(m *meter.Meter, drop func(index int, e Entry) bool) int {
	l.Grow(0)
	kept, moved, count := l.First(), 0, l.Len()
	for p := l.First(); p.Index < count; {
		e, next := l.Read(nil, p)
		if drop(p.Index, e) {
			if m.Tracing() {
				m.Move(meter.Move{Structure: meter.Listpack, Op: meter.Remove, At: kept.Index, To: kept.Offset, Count: 1, Text: e.View()})
			}
		} else {
			if kept != p {
				moved += copy(l.buf[kept.Offset:], l.buf[p.Offset:next.Offset])
			}
			kept = Pos{kept.Offset + next.Offset - p.Offset, kept.Index + 1}
		}
		p = next
	}
	m.Add(meter.Free, count-kept.Index)
	m.AddBytes(moved)
	l.reshape(nil, kept.Offset, l.End().Offset, 0, kept.Index-count)
	return count - kept.Index
}

// Split cuts the listpack before p and returns the entries from p on.
func (l *Listpack) Split(m *meter.Meter, p Pos) Listpack {
	rest, end := New(), l.End()
	rest.appendBytes(m, l.buf[p.Offset:end.Offset], end.Index-p.Index)
	l.reshape(nil, p.Offset, end.Offset, 0, p.Index-end.Index)
	return rest
}

// Join appends all the entries of another listpack.
func (l *Listpack) Join(m *meter.Meter, other *Listpack) {
	l.appendBytes(m, other.buf[HeaderSize:other.End().Offset], other.Len())
}

func (l *Listpack) appendBytes(m *meter.Meter, entries []byte, count int) {
	at := l.End().Offset
	l.reshape(m, at, at, len(entries), count)
	copy(l.buf[at:], entries)
}

// Grow makes room for n more bytes, so that a run of edits allocates once.
func (l *Listpack) Grow(n int) {
	if l.shared {
		l.buf, l.shared = append(make([]byte, 0, len(l.buf)+n), l.buf...), false
	}
	l.buf = slices.Grow(l.buf, n)
}

// reshape turns the bytes from start to end into a gap of the given size, for
// the caller to fill, and brings the header up to date.
func (l *Listpack) reshape(m *meter.Meter, start, end, size, added int) {
	old, growth := len(l.buf), size-(end-start)
	l.Grow(max(growth, 0))
	moved := 0
	if growth != 0 {
		moved = copy(l.buf[start+size:old+growth], l.buf[end:old])
		l.buf = l.buf[:old+growth]
	}
	m.AddBytes(size + moved)
	if moved > 1 { // more than the end byte
		note(m, meter.Shift, end, start+size, moved)
	}
	l.count += int32(added)
	binary.LittleEndian.PutUint32(l.buf, uint32(len(l.buf)))
	binary.LittleEndian.PutUint16(l.buf[4:], uint16(min(l.count, manyEntries)))
}
