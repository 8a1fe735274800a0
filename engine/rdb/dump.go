package rdb

import (
	"math"

	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// Dump returns the payload for a value that is bound to an Env with this meter.
func Dump(m *meter.Meter, v value.Value) string {
	w := &writer{meter: m}
	switch v := v.(type) {
	case *value.String:
		w.packed(typeString, v.Bytes())
	case *value.List:
		w.list(v)
	case *value.Set:
		w.set(v)
	case *value.ZSet:
		w.zset(v)
	case *value.Hash:
		w.hash(v)
	case *value.Stream:
		w.stream(v)
	}
	return string(seal(w.out))
}

func (w *writer) packed(layout byte, b []byte) {
	w.byte(layout)
	w.string(string(b))
}

func (w *writer) list(l *value.List) {
	w.byte(typeList)
	q := l.Quicklist()
	if q == nil {
		w.count(1)
		w.packed(packedNode, l.Listpack().Bytes())
		return
	}
	w.count(q.Nodes())
	for i := range q.Nodes() {
		w.meter.Add(meter.Link, 1)
		if n := q.Node(i); n.Plain {
			w.byte(plainNode)
			w.string(n.Entries.Get(n.Entries.First()).View())
		} else {
			w.packed(packedNode, n.Entries.Bytes())
		}
	}
}

func (w *writer) set(s *value.Set) {
	switch s.Encoding() {
	case value.EncIntset:
		w.packed(typeIntset, s.Intset().Bytes())
	case value.EncListpack:
		w.packed(typePackedSet, s.Listpack().Bytes())
	default:
		w.byte(typeSet)
		w.count(s.Len())
		for member := range s.Oldest() {
			w.element(member)
		}
	}
}

func (w *writer) zset(z *value.ZSet) {
	if pack := z.Listpack(); pack != nil {
		w.packed(typePackedZSet, pack.Bytes())
		return
	}
	w.byte(typeZSet)
	w.count(z.Len())
	all := value.ByRank(0, -1)
	all.Reverse = true
	for e := range z.Walk(all) {
		w.string(e.Member)
		w.fixed(math.Float64bits(e.Score))
	}
}

func (w *writer) hash(h *value.Hash) {
	earliest := h.NextDeadline()
	switch {
	case h.Encoding() == value.EncListpack:
		w.packed(typePackedHash, h.Listpack().Bytes())
		return
	case h.Encoding() == value.EncListpackEx:
		w.byte(typePackedTimed)
		w.fixed(uint64(earliest))
		w.string(string(h.Listpack().Bytes()))
		return
	case earliest == 0:
		w.byte(typeHash)
	default:
		w.byte(typeTimedHash)
		w.fixed(uint64(earliest))
	}
	w.count(h.Len())
	for f := range h.Oldest() {
		// A deadline counts from just before the earliest, which leaves 0 for none.
		if f.Deadline != 0 {
			w.length(uint64(f.Deadline - earliest + 1))
		} else if earliest != 0 {
			w.length(0)
		}
		w.element(f.Name, f.Value)
	}
}
