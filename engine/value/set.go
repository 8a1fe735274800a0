package value

import (
	"strconv"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/ds/intset"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Set holds distinct members. It has three encodings, and adding moves it down
// this list, perhaps skipping one:
//
//	intset      integers only, sorted
//	listpack    a few short members, in the order added
//	hashtable   a dict with no values
//
// Removing never moves it back up, except that Pop may build a new set.
type Set struct {
	env         *Env
	ints        intset.Intset
	pack        listpack.Listpack
	table       *dict.Dict[struct{}]
	memberBytes int64 // in a table, the sum of memberMemory
	enc         Encoding
}

// memberSpot is a member and where it is stored. An intset uses only pos.Index.
type memberSpot struct {
	member string
	pos    listpack.Pos
	ref    dict.Ref
}

// setLimit is a threshold that a set can cross. The zero setLimit is none.
type setLimit struct {
	setting string
	most    int64
}

// Whatever the setting says, an intset holds no more than this.
const maxIntsetEntries = 1 << 30

// NewSet returns an empty set.
func NewSet(env *Env) *Set { return newSet(env, EncIntset) }

func newSet(env *Env, enc Encoding) *Set {
	s := &Set{env: env, enc: enc, ints: intset.New(), pack: listpack.New()}
	if enc == EncHashtable {
		s.table = dict.New[struct{}](env.Seed)
	}
	return s
}

func unpackSet(env *Env, enc Encoding, packed string) *Set {
	if enc == EncIntset {
		return &Set{env: env, enc: enc, ints: intset.FromString(packed)}
	}
	return &Set{env: env, enc: enc, pack: listpack.FromString(packed)}
}

// Type implements Value.
func (*Set) Type() Type { return TypeSet }

// Encoding implements Value.
func (s *Set) Encoding() Encoding { return s.enc }

// Bind implements Value.
func (s *Set) Bind(env *Env) { s.env = env }

// Len implements Value.
func (s *Set) Len() int {
	switch s.enc {
	case EncIntset:
		return s.ints.Len()
	case EncListpack:
		return s.pack.Len()
	default:
		return s.table.Len()
	}
}

// Memory implements Value.
func (s *Set) Memory() int64 {
	if s.table != nil {
		return hashTableHeader + 8*int64(s.table.Slots()) + s.memberBytes
	}
	return int64(len(s.Packed()))
}

// memberMemory is what MEMORY USAGE charges for an entry. The shortest strings
// do not record their allocation, so Redis leaves its rounding out.
func memberMemory(member string) int64 {
	const chainLink = 24
	if stringHeader(len(member)) == 1 {
		return int64(chainLink + 1 + len(member) + 1)
	}
	return chainLink + StringAlloc(len(member))
}

// Clone implements Value.
func (s *Set) Clone() Value {
	c := &Set{enc: s.enc, ints: s.ints.Clone(), pack: s.pack.Clone(), memberBytes: s.memberBytes}
	if s.table != nil {
		c.table = s.table.Clone()
	}
	return c
}

// Packed implements Value.
func (s *Set) Packed() []byte {
	switch s.enc {
	case EncIntset:
		return s.ints.Bytes()
	case EncListpack:
		return s.pack.Bytes()
	default:
		return nil
	}
}

// Intset is the storage in the intset encoding, to look at, or else nil.
func (s *Set) Intset() *intset.Intset {
	if s.enc != EncIntset {
		return nil
	}
	return &s.ints
}

// Listpack is the storage in the listpack encoding, to look at, or else nil.
func (s *Set) Listpack() *listpack.Listpack {
	if s.enc != EncListpack {
		return nil
	}
	return &s.pack
}

// Table is the storage in the hashtable encoding, to look at, or else nil.
func (s *Set) Table() dict.Layout {
	if s.table == nil {
		return nil
	}
	return s.table
}

// Has reports whether the set holds a member.
func (s *Set) Has(member string) bool {
	spot, found := s.find(member)
	if found {
		s.mark(meter.Read, spot)
	}
	return found
}

// Expect changes the encoding at once if n members, about to be added, are too
// many for it. An empty set takes the encoding that suits the first of them.
func (s *Set) Expect(n int, first string) {
	if s.enc == EncIntset && s.Len() == 0 {
		if _, isInt := listpack.ParseInt(first); !isInt || int64(n) > s.entryLimit().most {
			s.enc, s.pack = EncListpack, listpack.New()
		}
	}
	if limit := s.entryLimit(); s.table == nil && int64(n) > limit.most {
		s.convert(EncHashtable, n, limit)
	}
}

// Add reports whether the member is new.
func (s *Set) Add(member string) bool {
	switch s.enc {
	case EncIntset:
		if n, isInt := listpack.ParseInt(member); isInt {
			return s.addInt(n, member)
		}
		s.leaveIntset(member)
	case EncListpack:
		if s.Has(member) {
			return false
		}
		if limit, crossed := s.listpackLimit(len(member)); crossed {
			s.convert(EncHashtable, s.Len()+1, limit)
		}
	default:
		return s.addToTable(member)
	}
	s.mark(meter.Added, s.insert(s.env.Meter, member))
	return true
}

func (s *Set) addToTable(member string) bool {
	effect := meter.Read
	_, added := s.table.Add(s.env.Meter, member, "")
	if added {
		effect = meter.Added
		s.memberBytes += memberMemory(member)
	}
	s.mark(effect, memberSpot{member: member})
	return added
}

func (s *Set) addInt(n int64, member string) bool {
	added, effect := s.ints.Add(s.env.Meter, n), meter.Read
	if added {
		effect = meter.Added
	}
	if s.env.Meter.Tracing() {
		index, _ := s.ints.Find(nil, n)
		s.mark(effect, memberSpot{member: member, pos: listpack.Pos{Index: index}})
	}
	if limit := s.entryLimit(); added && int64(s.Len()) > limit.most {
		s.convert(EncHashtable, 0, limit)
	}
	return added
}

// leaveIntset changes the encoding to one that can take a member that is not an integer.
func (s *Set) leaveIntset(member string) {
	longest := len(member)
	if n := s.Len(); n > 0 {
		longest = max(longest, listpack.Int(s.ints.At(0)).Len(), listpack.Int(s.ints.At(n-1)).Len())
	}
	if limit, crossed := s.listpackLimit(longest); crossed {
		s.convert(EncHashtable, s.Len()+1, limit)
	} else {
		s.convert(EncListpack, 0, setLimit{})
	}
}

// Remove reports whether the member was there.
func (s *Set) Remove(member string) bool {
	spot, found := s.find(member)
	if found {
		s.remove(spot)
	}
	return found
}

func (s *Set) find(member string) (memberSpot, bool) {
	m, spot, found := s.env.Meter, memberSpot{member: member}, false
	switch s.enc {
	case EncIntset:
		if n, isInt := listpack.ParseInt(member); isInt {
			spot.pos.Index, found = s.ints.Find(m, n)
		}
	case EncListpack:
		spot.pos, found = s.pack.Find(m, s.pack.First(), listpack.Text(member), 1)
	default:
		spot.ref = s.table.Find(m, member)
		found = spot.ref != 0
	}
	return spot, found
}

// insert adds a member that is known to be absent and to suit the encoding.
func (s *Set) insert(m *meter.Meter, member string) memberSpot {
	spot := memberSpot{member: member}
	switch s.enc {
	case EncIntset:
		n, _ := listpack.ParseInt(member)
		s.ints.Add(m, n)
	case EncListpack:
		spot.pos = s.pack.End()
		s.pack.Append(m, listpack.Text(member))
	default:
		spot.ref = s.table.Insert(m, member, "")
		s.memberBytes += memberMemory(member)
	}
	return spot
}

func (s *Set) remove(spot memberSpot) {
	s.mark(meter.Removed, spot)
	switch s.enc {
	case EncIntset:
		s.ints.RemoveAt(s.env.Meter, spot.pos.Index)
	case EncListpack:
		s.pack.Delete(s.env.Meter, spot.pos, 1)
	default:
		s.memberBytes -= memberMemory(spot.member)
		s.table.Remove(s.env.Meter, spot.ref)
	}
}

func (s *Set) intSpot(index int) memberSpot {
	return memberSpot{member: strconv.FormatInt(s.ints.At(index), 10), pos: listpack.Pos{Index: index}}
}

func (s *Set) tableSpot(ref dict.Ref) memberSpot {
	return memberSpot{member: s.table.Key(ref), ref: ref}
}

func (s *Set) intsetLimit() setLimit {
	return setLimit{"set-max-intset-entries", min(s.env.Thresholds.SetMaxIntsetEntries, maxIntsetEntries)}
}

func (s *Set) listpackEntryLimit() setLimit {
	return setLimit{"set-max-listpack-entries", s.env.Thresholds.SetMaxListpackEntries}
}

// entryLimit is the most members that an intset or a listpack may have.
func (s *Set) entryLimit() setLimit {
	if s.enc == EncIntset {
		return s.intsetLimit()
	}
	return s.listpackEntryLimit()
}

// listpackLimit says what keeps a listpack from holding one more member than
// the set has, the longest being of this length.
func (s *Set) listpackLimit(longest int) (limit setLimit, crossed bool) {
	if limit = s.listpackEntryLimit(); int64(s.Len()) >= limit.most {
		return limit, true
	}
	if most := s.env.Thresholds.SetMaxListpackValue; int64(longest) > most {
		return setLimit{"set-max-listpack-value", most}, true
	}
	return setLimit{}, s.Memory()+int64(longest) > listpack.MaxBytes
}

// convert moves the members to another encoding, with room for at least n.
func (s *Set) convert(enc Encoding, n int, crossed setLimit) {
	m, next := s.env.Meter.Untraced(), newSet(s.env, enc)
	if enc == EncHashtable {
		next.table.Reserve(max(n, s.Len()))
	}
	for spot := range s.spots(m) {
		next.insert(m, spot.member)
	}
	s.become(next, crossed)
}

func (s *Set) become(next *Set, crossed setLimit) {
	if next.Len() > 0 && next.enc != s.enc {
		s.env.Meter.Convert(meter.Conversion{
			From: s.enc.String(), To: next.enc.String(), Setting: crossed.setting, Limit: crossed.most,
			MemoryBefore: s.Memory(), MemoryAfter: next.Memory(),
		})
	}
	next.env = s.env
	*s = *next
}

func (s *Set) handOut(effect meter.Effect, spot memberSpot) string {
	s.env.Meter.AddReturn(len(spot.member))
	s.mark(effect, spot)
	return spot.member
}

func (s *Set) mark(effect meter.Effect, spot memberSpot) {
	if !s.env.Meter.TakesMark() {
		return
	}
	if s.table != nil {
		spot.pos.Index = -1
	}
	s.env.Meter.Mark(meter.Mark{Effect: effect, At: spot.pos.Index, Text: spot.member})
}
