package value

import (
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// MaxFieldDeadline is the latest deadline that Redis can store for a field.
const MaxFieldDeadline = 1<<46 - 1

func (h *Hash) due(deadline int64) bool { return deadline != 0 && deadline <= h.env.Now }

// NextDeadline implements Expirer. It takes constant time.
func (h *Hash) NextDeadline() int64 {
	switch {
	case h.table != nil && len(h.table.deadlines) > 0:
		return h.table.deadlines[0].at
	case h.enc == EncListpackEx && h.pack.Len() > 0:
		deadline, _ := h.packedDeadline(h.pack.First())
		return deadline
	default:
		return 0
	}
}

// ExpireDue implements Expirer.
func (h *Hash) ExpireDue(limit int) (n int) {
	if h.table != nil {
		for ; n < limit && h.due(h.NextDeadline()); n++ {
			s := h.table.spot(h.table.deadlines[0].ref)
			h.remove(&s)
		}
		return n
	}
	if !h.due(h.NextDeadline()) {
		return 0
	}
	// Those that are due are at the front, so one shift removes them all.
	for s := range h.spots(h.env.Meter) {
		if n == limit || !h.due(s.Deadline) {
			break
		}
		h.mark(meter.Removed, &s, "")
		n++
	}
	h.pack.Delete(h.env.Meter, h.pack.First(), n*h.stride())
	return n
}

// AllowDeadlines turns a listpack into a listpackex. Redis does so as soon as
// a command might set a deadline, even if none is set in the end.
func (h *Hash) AllowDeadlines() {
	if h.enc != EncListpack {
		return
	}
	m, pack := h.env.Meter.Untraced(), listpack.New()
	for s := range h.spots(m) {
		pack.Append(m, listpack.Text(s.Name), listpack.Text(s.Value), listpack.Int(0))
	}
	h.become(Hash{env: h.env, enc: EncListpackEx, pack: pack}, "", 0)
}

// SetDeadline gives a field a deadline, or none for 0, provided that accept,
// if there is one, agrees on seeing the present deadline. A deadline that has
// come already removes the field.
func (h *Hash) SetDeadline(name string, deadline int64, accept func(present int64) bool) (found, accepted bool) {
	if deadline != 0 {
		h.AllowDeadlines()
	}
	s, found := h.find(h.env.Meter, name)
	switch {
	case !found || accept != nil && !accept(s.Deadline):
		return found, false
	case h.due(deadline):
		h.remove(&s)
	case deadline != 0 || s.Deadline != 0:
		h.reschedule(&s, deadline)
		h.mark(meter.Changed, &s, s.Value)
	}
	return true, true
}

func (h *Hash) reschedule(s *fieldSpot, deadline int64) {
	m := h.env.Meter
	if h.table != nil {
		h.table.reschedule(m, s, deadline)
		return
	}
	h.pack.Delete(m, s.pos, h.stride())
	s.Deadline, s.pos = deadline, h.pack.End()
	if deadline != 0 {
		for s.pos = h.pack.First(); h.pack.Valid(s.pos); {
			m.Add(meter.Compare, 1)
			other, next := h.packedDeadline(s.pos)
			if other == 0 || other >= deadline {
				break
			}
			s.pos = next
		}
	}
	h.insertPacked(s)
}

// packedDeadline reads the deadline of the field at pos, and says where the next field is.
func (h *Hash) packedDeadline(pos listpack.Pos) (int64, listpack.Pos) {
	entry, next := h.pack.Read(nil, h.pack.Skip(nil, pos, 2))
	deadline, _ := entry.Int()
	return deadline, next
}
