package keyspace

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// A value up to this size is stored with its key, at the price of a copy for each write.
const maxPacked = 256

type box struct {
	value  value.Value
	memory int64 // as last added to the database's usage
}

// opened is a value that a command may be changing.
type opened struct {
	ref   Ref
	value value.Value
}

func (d *DB) boxNumber(r Ref) uint32 { return binary.LittleEndian.Uint32([]byte(d.keys.Payload(r))) }

// boxOf returns nil for a value that is stored with its key.
func (d *DB) boxOf(r Ref) *box {
	if d.keys.Value(r).encoding() != boxed {
		return nil
	}
	return &d.boxes[d.boxNumber(r)]
}

func (d *DB) openIndex(r Ref) int {
	return slices.IndexFunc(d.open, func(o opened) bool { return o.ref == r })
}

// live returns the value if it exists as an object now.
func (d *DB) live(r Ref) value.Value {
	if b := d.boxOf(r); b != nil {
		return b.value
	}
	if i := d.openIndex(r); i >= 0 {
		return d.open[i].value
	}
	return nil
}

// Value returns a key's value, bound to env, to read.
func (d *DB) Value(env *value.Env, r Ref) value.Value {
	if v := d.live(r); v != nil {
		v.Bind(env)
		return v
	}
	h := *d.keys.Value(r)
	return value.Unpack(env, h.kind(), h.encoding(), d.keys.Payload(r))
}

// Open returns a key's value, bound to env, to change until the next Settle.
func (d *DB) Open(env *value.Env, r Ref) value.Value {
	v := d.Value(env, r)
	if d.openIndex(r) < 0 {
		d.open = append(d.open, opened{r, v})
	}
	return v
}

// Text is the content of a string key.
func (d *DB) Text(r Ref) string {
	if s, ok := d.live(r).(*value.String); ok {
		return s.Slice(0, s.Len())
	}
	return d.keys.Payload(r)
}

// TextCopy is how many bytes Text would have to copy.
func (d *DB) TextCopy(r Ref) int64 {
	if s, ok := d.live(r).(*value.String); ok {
		return int64(s.Len())
	}
	return 0
}

// SetText replaces a key's value with a string.
func (d *DB) SetText(r Ref, enc value.Encoding, s string) { d.pack(r, value.TypeString, enc, s) }

// SetValue replaces a key's value with v, which stays open.
func (d *DB) SetValue(r Ref, v value.Value) {
	d.pack(r, v.Type(), value.EncRaw, "")
	d.open = append(d.open, opened{r, v})
}

func (d *DB) pack(r Ref, t value.Type, enc value.Encoding, payload string) {
	d.usage -= d.Usage(r)
	d.release(r)
	d.keys.Value(r).setForm(t, enc)
	if payload != d.keys.Payload(r) {
		d.keys.SetPayload(r, payload)
	}
	d.usage += d.Usage(r)
}

// release lets go of whatever holds a key's value outside the table.
func (d *DB) release(r Ref) {
	if i := d.openIndex(r); i >= 0 {
		d.open = slices.Delete(d.open, i, i+1)
	}
	if b := d.boxOf(r); b != nil {
		*b = box{}
		d.spare = append(d.spare, d.boxNumber(r))
		if d.Type(r) == value.TypeHash {
			d.perishable.set(nil, d.Key(r), 0)
		}
	}
}

// Settle stores the open values and brings the memory figures up to date.
func (d *DB) Settle() {
	for len(d.open) > 0 {
		last := len(d.open) - 1
		o := d.open[last]
		d.open[last], d.open = opened{}, d.open[:last]
		d.store(o.ref, o.value)
	}
}

// Close is Settle for one open key.
func (d *DB) Close(r Ref) {
	i := d.openIndex(r)
	v := d.open[i].value
	d.open = slices.Delete(d.open, i, i+1)
	d.store(r, v)
}

// Shape is the encoding and length of a key's value. It binds nothing.
func (d *DB) Shape(r Ref) (value.Encoding, int) {
	v := d.live(r)
	if v == nil {
		h := *d.keys.Value(r)
		return h.encoding(), value.PackedLen(h.kind(), h.encoding(), d.keys.Payload(r))
	}
	return v.Encoding(), v.Len()
}

func (d *DB) store(r Ref, v value.Value) {
	b := d.boxOf(r)
	if b == nil {
		if packed := v.Packed(); packed != nil && len(packed) <= maxPacked {
			// The table copies the bytes.
			d.pack(r, v.Type(), v.Encoding(), unsafe.String(unsafe.SliceData(packed), len(packed)))
			return
		}
		b = d.newBox(r, v)
	}
	now := v.Memory()
	d.usage, b.memory = d.usage+now-b.memory, now
	if e, ok := v.(value.Expirer); ok && (d.perishable.Len() > 0 || e.NextDeadline() != 0) {
		d.perishable.set(nil, d.Key(r), e.NextDeadline())
	}
}

func (d *DB) newBox(r Ref, v value.Value) *box {
	number := uint32(len(d.boxes))
	if last := len(d.spare) - 1; last >= 0 {
		number, d.spare = d.spare[last], d.spare[:last]
	} else {
		d.boxes = append(d.boxes, box{})
	}
	d.boxes[number].value = v
	d.pack(r, v.Type(), boxed, string(binary.LittleEndian.AppendUint32(nil, number)))
	return &d.boxes[number]
}

// Pieces is how many separate things Redis would free to delete a key's value,
// beyond the one allocation that any value has.
func (d *DB) Pieces(r Ref) int {
	v := d.live(r)
	if v == nil || v.Encoding().Compact() {
		return 0
	}
	switch v := v.(type) {
	case *value.List:
		return v.Quicklist().Nodes()
	case *value.Stream:
		size := v.Log().Footprint()
		return v.Log().NodeCount() + size.Groups + size.Consumers + size.Pending
	default:
		return v.Len()
	}
}

// Free counts the freeing of every value, for a flush.
func (d *DB) Free(m *meter.Meter) {
	for r := range d.All(m) {
		m.Add(meter.Free, 1+d.Pieces(r))
	}
}
