package value

import (
	"kvtutor/engine/ds/dict"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Hash maps fields to values, and a field may have a deadline. It has three
// encodings, and only ever moves down this list:
//
//	listpack     field value | field value | …            in the order added
//	listpackex   field value deadline | …                 earliest first, then those with none (0)
//	hashtable    a dict, and a heap of the deadlines
//
// A field whose deadline has come is hidden from reads, but stays, and counts
// in Len, until ExpireDue removes it.
type Hash struct {
	env   *Env
	pack  listpack.Listpack
	table *hashTable // nil in the listpack encodings
	enc   Encoding
}

// Field is one entry of a Hash.
type Field struct {
	Name, Value string
	Deadline    int64 // Unix milliseconds, or 0 for none
}

// fieldSpot is a field and where it is stored.
type fieldSpot struct {
	Field
	pos listpack.Pos
	ref dict.Ref
}

// What Redis allocates beside the listpack or the entries.
const (
	listpackExHeader = 24
	hashTableHeader  = 56
)

// NewHash returns an empty hash.
func NewHash(env *Env) *Hash { return &Hash{env: env, enc: EncListpack, pack: listpack.New()} }

func unpackHash(env *Env, packed string) *Hash {
	return &Hash{env: env, enc: EncListpack, pack: listpack.FromString(packed)}
}

// Type implements Value.
func (*Hash) Type() Type { return TypeHash }

// Encoding implements Value.
func (h *Hash) Encoding() Encoding { return h.enc }

// Bind implements Value.
func (h *Hash) Bind(env *Env) { h.env = env }

// Len implements Value.
func (h *Hash) Len() int {
	if h.table != nil {
		return h.table.Len()
	}
	return h.pack.Len() / h.stride()
}

// Memory implements Value.
func (h *Hash) Memory() int64 {
	switch h.enc {
	case EncListpack:
		return int64(h.pack.Size())
	case EncListpackEx:
		return int64(h.pack.Size()) + listpackExHeader
	default:
		return hashTableHeader + h.table.memory()
	}
}

// Clone implements Value.
func (h *Hash) Clone() Value {
	if h.table != nil {
		return &Hash{enc: h.enc, table: h.table.clone()}
	}
	return &Hash{enc: h.enc, pack: h.pack.Clone()}
}

// Packed implements Value.
func (h *Hash) Packed() []byte {
	if h.enc != EncListpack {
		return nil
	}
	return h.pack.Bytes()
}

// Listpack is the storage in either listpack encoding, to look at, or else nil.
func (h *Hash) Listpack() *listpack.Listpack {
	if h.table != nil {
		return nil
	}
	return &h.pack
}

// Table is the storage in the hashtable encoding, to look at, or else nil.
func (h *Hash) Table() dict.Layout {
	if h.table == nil {
		return nil
	}
	return h.table.Dict
}

// Lookup finds a field without handing its value out.
func (h *Hash) Lookup(name string) (Field, bool) {
	s, found := h.findLive(name)
	if found {
		h.mark(meter.Read, &s, "")
	}
	return s.Field, found
}

// Get returns a field's value.
func (h *Hash) Get(name string) (string, bool) {
	s, found := h.findLive(name)
	if found {
		h.handOut(&s)
	}
	return s.Value, found
}

// Expect changes the encoding at once if these fields and values, which
// alternate and are about to be set, are too many or too long for a listpack.
func (h *Hash) Expect(pairs []string) {
	h.Reserve(len(pairs) / 2)
	h.admit(pairs...)
}

// Reserve changes the encoding at once if n fields are too many for a listpack.
func (h *Hash) Reserve(n int) {
	if limit := h.env.Thresholds.HashMaxListpackEntries; h.table == nil && int64(n) > limit {
		h.makeTable("hash-max-listpack-entries", limit, n)
	}
}

// admit changes the encoding if a listpack must not hold these strings.
func (h *Hash) admit(texts ...string) {
	if h.table != nil {
		return
	}
	size, limit := h.pack.Size(), h.env.Thresholds.HashMaxListpackValue
	for _, text := range texts {
		if int64(len(text)) > limit {
			h.makeTable("hash-max-listpack-value", limit, 0)
			return
		}
		size += len(text)
	}
	if size > listpack.MaxBytes {
		h.makeTable("", 0, 0)
	}
}

// Set stores a value, drops the field's deadline, and reports whether the field is new.
func (h *Hash) Set(name, value string) bool { return h.set(name, value, false) }

// SetKeepingDeadline is Set, but a deadline stays.
func (h *Hash) SetKeepingDeadline(name, value string) bool { return h.set(name, value, true) }

func (h *Hash) set(name, value string, keepDeadline bool) bool {
	h.admit(name, value)
	s, added := h.findOrAdd(name, value)
	if added {
		h.mark(meter.Added, &s, "")
	} else {
		was := s.Value
		h.overwrite(&s, value)
		h.mark(meter.Changed, &s, was)
		if s.Deadline != 0 && !keepDeadline {
			h.reschedule(&s, 0)
		}
	}
	if h.table == nil {
		h.Reserve(h.Len())
	}
	return added
}

// Delete removes a field and returns the value it had.
func (h *Hash) Delete(name string) (string, bool) {
	s, found := h.find(h.env.Meter, name)
	if found {
		h.remove(&s)
	}
	return s.Value, found
}

// Take is Delete that also hands the value out.
func (h *Hash) Take(name string) (string, bool) {
	value, found := h.Delete(name)
	if found {
		h.env.Meter.AddReturn(len(value))
	}
	return value, found
}

func (h *Hash) find(m *meter.Meter, name string) (fieldSpot, bool) {
	if h.table != nil {
		if ref := h.table.Find(m, name); ref != 0 {
			return h.table.spot(ref), true
		}
	} else if pos, found := h.pack.Find(m, h.pack.First(), listpack.Text(name), h.stride()); found {
		s, _ := h.packedSpot(pos)
		return s, true
	}
	return fieldSpot{}, false
}

func (h *Hash) findLive(name string) (fieldSpot, bool) {
	s, found := h.find(h.env.Meter, name)
	if h.due(s.Deadline) {
		return fieldSpot{}, false
	}
	return s, found
}

func (h *Hash) findOrAdd(name, value string) (s fieldSpot, added bool) {
	m := h.env.Meter
	if h.table != nil {
		return h.table.findOrAdd(m, name, value)
	}
	if s, found := h.find(m, name); found {
		return s, false
	}
	s = fieldSpot{Field: Field{Name: name, Value: value}, pos: h.pack.End()}
	h.insertPacked(&s)
	return s, true
}

func (h *Hash) overwrite(s *fieldSpot, value string) {
	if h.table != nil {
		h.table.overwrite(h.env.Meter, s, value)
	} else {
		h.pack.Replace(h.env.Meter, h.pack.Next(nil, s.pos), listpack.Text(value))
	}
	s.Value = value
}

func (h *Hash) remove(s *fieldSpot) {
	h.mark(meter.Removed, s, "")
	if h.table != nil {
		h.table.remove(h.env.Meter, s)
	} else {
		h.pack.Delete(h.env.Meter, s.pos, h.stride())
	}
}

// stride is the number of listpack entries to a field.
func (h *Hash) stride() int {
	if h.enc == EncListpackEx {
		return 3
	}
	return 2
}

// packedSpot reads the field at pos, and says where the next one is.
func (h *Hash) packedSpot(pos listpack.Pos) (fieldSpot, listpack.Pos) {
	name, next := h.pack.Read(nil, pos)
	value, next := h.pack.Read(nil, next)
	s := fieldSpot{Field: Field{Name: name.String(), Value: value.String()}, pos: pos}
	if h.enc == EncListpackEx {
		s.Deadline, next = h.packedDeadline(pos)
	}
	return s, next
}

func (h *Hash) insertPacked(s *fieldSpot) {
	entries := [...]listpack.Entry{listpack.Text(s.Name), listpack.Text(s.Value), listpack.Int(s.Deadline)}
	h.pack.Insert(h.env.Meter, s.pos, entries[:h.stride()]...)
}

// makeTable converts to a hash table with room for at least n fields.
func (h *Hash) makeTable(setting string, limit int64, n int) {
	m, table := h.env.Meter.Untraced(), newHashTable(h.env.Seed)
	table.Reserve(max(n, h.Len()))
	for s := range h.spots(m) {
		table.insert(m, s.Field)
	}
	h.become(Hash{env: h.env, enc: EncHashtable, table: table}, setting, limit)
}

func (h *Hash) become(next Hash, setting string, limit int64) {
	h.env.Meter.Convert(meter.Conversion{
		From: h.enc.String(), To: next.enc.String(), Setting: setting, Limit: limit,
		MemoryBefore: h.Memory(), MemoryAfter: next.Memory(),
	})
	*h = next
}

func (h *Hash) handOut(s *fieldSpot) {
	h.env.Meter.AddReturn(len(s.Value))
	h.mark(meter.Read, s, "")
}

func (h *Hash) mark(effect meter.Effect, s *fieldSpot, was string) {
	if !h.env.Meter.Tracing() {
		return
	}
	at := -1
	if h.table == nil {
		at = s.pos.Index / h.stride()
	}
	h.env.Meter.Mark(meter.Mark{Effect: effect, At: at, Text: s.Name, Value: s.Value, Was: was})
}
