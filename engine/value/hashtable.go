package value

import (
	"slices"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/meter"
)

// hashTable is the storage of a large hash. An entry's payload is the field's
// value, and its V is its place in deadlines plus one, or 0 if it has none.
//
// Invariant: deadlines is a binary heap with the earliest first.
type hashTable struct {
	*dict.Dict[uint32]
	deadlines  []fieldDeadline
	entryBytes int64 // the sum of fieldMemory
}

type fieldDeadline struct {
	at  int64
	ref dict.Ref
}

func newHashTable(seed uint64) *hashTable { return &hashTable{Dict: dict.New[uint32](seed)} }

func (t *hashTable) clone() *hashTable {
	return &hashTable{Dict: t.Clone(), deadlines: slices.Clone(t.deadlines), entryBytes: t.entryBytes}
}

func (t *hashTable) memory() int64 { return 8*int64(t.Slots()) + t.entryBytes }

// fieldMemory is what MEMORY USAGE charges for an entry. Redis keeps a field,
// its deadline and its value in one block while they fit 128 bytes.
func fieldMemory(f *Field) int64 {
	const chainLink, pointer, deadline, shortHeader, maxBlock = 24, 8, 16, 3, 128
	name := stringHeader(len(f.Name)) + len(f.Name) + 1
	wideName := max(name, shortHeader+len(f.Name)+1)
	if f.Deadline != 0 {
		wideName += deadline
		name = wideName
	}
	if block := name + shortHeader + len(f.Value) + 1; block <= maxBlock {
		return int64(chainLink + block)
	}
	return int64(chainLink+wideName+pointer) + StringAlloc(len(f.Value))
}

func (t *hashTable) spot(ref dict.Ref) fieldSpot {
	s := fieldSpot{Field: Field{Name: t.Key(ref), Value: t.Payload(ref)}, ref: ref}
	if place := *t.Value(ref); place != 0 {
		s.Deadline = t.deadlines[place-1].at
	}
	return s
}

func (t *hashTable) findOrAdd(m *meter.Meter, name, value string) (fieldSpot, bool) {
	ref, added := t.Add(m, name, value)
	s := t.spot(ref)
	if added {
		t.entryBytes += fieldMemory(&s.Field)
	}
	return s, added
}

// insert adds a field that is known to be absent.
func (t *hashTable) insert(m *meter.Meter, f Field) {
	s := t.spot(t.Insert(m, f.Name, f.Value))
	t.entryBytes += fieldMemory(&s.Field)
	t.reschedule(m, &s, f.Deadline)
}

func (t *hashTable) overwrite(m *meter.Meter, s *fieldSpot, value string) {
	m.Add(meter.Write, 1)
	m.AddBytes(len(value))
	if value != s.Value {
		t.entryBytes += fieldMemory(&Field{s.Name, value, s.Deadline}) - fieldMemory(&s.Field)
		t.SetPayload(s.ref, value)
	}
}

func (t *hashTable) remove(m *meter.Meter, s *fieldSpot) {
	t.reschedule(m, s, 0)
	t.entryBytes -= fieldMemory(&s.Field)
	t.Remove(m, s.ref)
}

func (t *hashTable) reschedule(m *meter.Meter, s *fieldSpot, deadline int64) {
	if deadline == s.Deadline {
		return
	}
	t.entryBytes += fieldMemory(&Field{s.Name, s.Value, deadline}) - fieldMemory(&s.Field)
	s.Deadline = deadline
	place, moving := int(*t.Value(s.ref))-1, fieldDeadline{deadline, s.ref}
	switch {
	case place < 0:
		place, t.deadlines = len(t.deadlines), append(t.deadlines, moving)
	case deadline == 0:
		// The heap's last takes the place that this field gives up.
		last := len(t.deadlines) - 1
		*t.Value(s.ref), moving, t.deadlines = 0, t.deadlines[last], t.deadlines[:last]
		if place == last {
			m.Add(meter.Free, 1)
			return
		}
	}
	t.settle(m, place, moving)
}

// settle moves a gap in the heap up or down until d belongs there.
func (t *hashTable) settle(m *meter.Meter, gap int, d fieldDeadline) {
	heap := t.deadlines
	put := func(d fieldDeadline) {
		m.Add(meter.Write, 1)
		heap[gap], *t.Value(d.ref) = d, uint32(gap+1)
	}
	for ; gap > 0 && d.at < heap[(gap-1)/2].at; gap = (gap - 1) / 2 {
		put(heap[(gap-1)/2])
	}
	for child := 2*gap + 1; child < len(heap); gap, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].at < heap[child].at {
			child++
		}
		if heap[child].at >= d.at {
			break
		}
		put(heap[child])
	}
	put(d)
}
