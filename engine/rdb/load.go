package rdb

import (
	"math"
	"slices"
	"strconv"

	"kvtutor/engine/ds/intset"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/value"
)

// Load rebuilds a value, bound to env, from a payload that nobody vouches for.
// A string comes back raw. A hash comes back empty if all its fields have expired.
func Load(env *value.Env, payload string, reserve Reserve) (value.Value, error) {
	env.Meter.AddBytes(len(payload))
	body, err := unseal([]byte(payload))
	if err != nil {
		return nil, err
	}
	r := &reader{in: body, env: env, reserve: reserve}
	v := r.value()
	if !r.require(v != nil) {
		return nil, r.err
	}
	return v, nil
}

func (r *reader) value() value.Value {
	switch layout := r.byte(); layout {
	case typeString:
		return value.NewString(r.env, value.EncRaw, r.text())
	case typeList:
		return r.list()
	case typeSet:
		return r.set()
	case typeIntset:
		return r.intset()
	case typePackedSet:
		return r.packedSet()
	case typeZSet:
		return r.zset()
	case typePackedZSet:
		return r.packedZSet()
	case typeHash, typeTimedHash:
		return r.hash(layout == typeTimedHash)
	case typePackedHash:
		return r.packedHash()
	case typePackedTimed:
		return r.packedTimedHash()
	case typeStream:
		return r.stream()
	default:
		return nil
	}
}

func (r *reader) list() value.Value {
	var l *value.List
	for range r.items() {
		var elements []string
		if kind := r.length(); kind == plainNode {
			elements = []string{r.text()}
		} else if r.require(kind == packedNode) {
			elements, _ = r.elements(1)
		}
		switch {
		case len(elements) == 0:
		case l == nil:
			l = value.NewListOf(r.env, elements)
		default:
			l.Push(value.Tail, elements...)
		}
	}
	r.require(l != nil)
	return l
}

func (r *reader) set() value.Value {
	var members []string
	for range r.items() {
		members = append(members, r.text())
	}
	if !r.require(len(members) > 0) {
		return nil
	}
	s := value.NewSet(r.env)
	s.Expect(len(members), members[0])
	for _, member := range members {
		if !r.require(s.Add(member)) {
			break
		}
	}
	return s
}

func (r *reader) intset() value.Value {
	packed := r.string()
	members, err := intset.Parse(packed)
	if !r.require(err == nil && members.Len() > 0) || !r.spend(members.Len()*elementCost) {
		return nil
	}
	s := value.Unpack(r.env, value.TypeSet, value.EncIntset, packed).(*value.Set)
	s.Expect(s.Len(), "")
	return s
}

// distinct checks that there are elements, and that every stride-th is different.
func (r *reader) distinct(elements []string, stride int) bool {
	seen := make(map[string]struct{}, len(elements)/stride)
	for i := 0; i < len(elements); i += stride {
		seen[elements[i]] = struct{}{}
	}
	return r.require(len(seen) > 0 && len(seen)*stride == len(elements))
}

func (r *reader) packedSet() value.Value {
	members, packed := r.elements(1)
	if !r.distinct(members, 1) {
		return nil
	}
	s := value.Unpack(r.env, value.TypeSet, value.EncListpack, packed).(*value.Set)
	s.Expect(s.Len(), "")
	return s
}

func (r *reader) zset() value.Value {
	var entries []value.ZEntry
	var members []string
	for range r.items() {
		e := value.ZEntry{Member: r.text(), Score: math.Float64frombits(r.fixed())}
		r.require(!math.IsNaN(e.Score))
		entries, members = append(entries, e), append(members, e.Member)
	}
	if !r.distinct(members, 1) {
		return nil
	}
	slices.SortFunc(entries, value.ZEntry.Compare)
	return value.NewZSetOf(r.env, entries)
}

func (r *reader) packedZSet() value.Value {
	elements, packed := r.elements(2)
	var previous value.ZEntry
	for i := 0; i < len(elements); i += 2 {
		score, err := strconv.ParseFloat(elements[i+1], 64)
		e := value.ZEntry{Member: elements[i], Score: score}
		r.require(err == nil && !math.IsNaN(score) && (i == 0 || previous.Compare(e) < 0))
		previous = e
	}
	if !r.distinct(elements, 2) {
		return nil
	}
	z := value.Unpack(r.env, value.TypeZSet, value.EncListpack, packed).(*value.ZSet)
	z.Expect(z.Len())
	return z
}

func (r *reader) hash(timed bool) value.Value {
	var earliest uint64
	if timed {
		earliest = r.fixed()
	}
	var fields []value.Field
	for range r.items() {
		var f value.Field
		if timed {
			if after := r.length(); after != 0 && r.require(max(earliest, after) <= value.MaxFieldDeadline) {
				f.Deadline = int64(earliest + after - 1)
			}
		}
		f.Name, f.Value = r.text(), r.text()
		fields = append(fields, f)
	}
	return r.hashOf(fields, timed)
}

func (r *reader) packedHash() value.Value {
	elements, packed := r.elements(2)
	if !r.distinct(elements, 2) {
		return nil
	}
	h := value.Unpack(r.env, value.TypeHash, value.EncListpack, packed).(*value.Hash)
	h.Reserve(h.Len())
	return h
}

func (r *reader) packedTimedHash() value.Value {
	r.fixed() // the earliest deadline, which the fields repeat
	elements, _ := r.elements(3)
	var fields []value.Field
	for row := range slices.Chunk(elements, 3) {
		deadline, ok := listpack.ParseInt(row[2])
		r.require(ok)
		fields = append(fields, value.Field{Name: row[0], Value: row[1], Deadline: deadline})
	}
	return r.hashOf(fields, true)
}

func (r *reader) hashOf(fields []value.Field, timed bool) value.Value {
	if !r.require(len(fields) > 0) {
		return nil
	}
	h := value.NewHash(r.env)
	h.Reserve(len(fields))
	if timed {
		h.AllowDeadlines()
	}
	for _, f := range fields {
		if !r.require(f.Deadline >= 0 && f.Deadline <= value.MaxFieldDeadline && h.Set(f.Name, f.Value)) {
			return nil
		}
	}
	// A field goes before those with the same deadline, so this keeps their order.
	for _, f := range slices.Backward(fields) {
		if f.Deadline != 0 {
			h.SetDeadline(f.Name, f.Deadline, nil)
		}
	}
	return h
}
