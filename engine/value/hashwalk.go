package value

import (
	"iter"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/meter"
)

// spots goes through every stored field, due or not.
func (h *Hash) spots(m *meter.Meter) iter.Seq[fieldSpot] {
	return func(yield func(fieldSpot) bool) {
		if h.table != nil {
			for ref := range h.table.All(m) {
				if !yield(h.table.spot(ref)) {
					return
				}
			}
			return
		}
		pos := h.pack.First()
		for more := true; more && h.pack.Valid(pos); {
			s, next := h.packedSpot(pos)
			m.Add(meter.Walk, 1)
			more, pos = yield(s), next
		}
		if pos.Index > 0 {
			m.Move(meter.Move{Structure: meter.Listpack, Op: meter.Collect, To: pos.Index - 1, Count: pos.Index})
		}
	}
}

// All hands out every live field. The hash must not be used meanwhile.
func (h *Hash) All() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for s := range h.spots(h.env.Meter) {
			if h.due(s.Deadline) {
				continue
			}
			if h.handOut(&s); !yield(s.Field) {
				return
			}
		}
	}
}

// Oldest is a look at every stored field, due or not, in an order that a
// rehash does not disturb: a listpack's own, or roughly that of arrival.
func (h *Hash) Oldest() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		if h.table == nil {
			h.spots(nil)(func(s fieldSpot) bool { return yield(s.Field) })
			return
		}
		h.table.Oldest()(func(ref dict.Ref) bool { return yield(h.table.spot(ref).Field) })
	}
}

// Scan returns one page of the live fields that match, and the next cursor. A
// listpack is a single page, whatever the cursor.
func (h *Hash) Scan(cursor uint64, count int64, match func(name string) bool) (page []Field, next uint64) {
	visit := func(s fieldSpot) {
		if !h.due(s.Deadline) && match(s.Name) {
			h.handOut(&s)
			page = append(page, s.Field)
		}
	}
	if h.table != nil {
		next = h.table.ScanPage(h.env.Meter, cursor, count, func(ref dict.Ref) { visit(h.table.spot(ref)) })
		return page, next
	}
	for s := range h.spots(h.env.Meter) {
		visit(s)
	}
	return page, 0
}

func (h *Hash) lottery() lottery[fieldSpot] {
	m, random := h.env.Meter, h.env.Rand
	l := lottery[fieldSpot]{random: random, size: h.Len(), all: h.spots(m), direct: h.table != nil}
	l.one = func() fieldSpot {
		if h.table != nil {
			return h.table.spot(h.table.Random(m, random))
		}
		s, _ := h.packedSpot(h.pack.Seek(m, random.IntN(h.Len())*h.stride()))
		return s
	}
	return l
}

// Draw hands out n fields at random, which may repeat. The hash must not be
// empty or have fields that are due.
func (h *Hash) Draw(n int) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for s := range h.lottery().draw(n) {
			if h.handOut(&s); !yield(s.Field) {
				return
			}
		}
	}
}

// Sample hands out n different fields at random, or all if there are no more.
// The hash must have no fields that are due.
func (h *Hash) Sample(n int) []Field {
	fields := make([]Field, 0, min(n, h.Len()))
	h.lottery().sample(n, func(s fieldSpot) {
		h.handOut(&s)
		fields = append(fields, s.Field)
	})
	return fields
}
