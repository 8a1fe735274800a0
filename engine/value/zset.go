package value

import (
	"cmp"
	"math"
	"strings"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/skiplist"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

// ZSet is a sorted set: distinct members in order of score, ties in byte order.
//
// A small one is a listpack of members and scores in turn. Past a threshold it
// becomes, for good, a skiplist for the order beside a hash table for the
// scores. The two share each member's bytes.
type ZSet struct {
	env       *Env
	pack      listpack.Listpack // in use while list is nil
	list      *skiplist.List
	scores    *dict.Dict[float64]
	nodeBytes int64 // modelled size of the skiplist's nodes
}

// ZEntry is a member of a sorted set.
type ZEntry struct {
	Member string
	Score  float64
	Rank   int // from the lowest score; unranked if it was not needed to find the member
}

const unranked = -1

// Compare orders entries as a sorted set does.
func (e ZEntry) Compare(other ZEntry) int {
	if e.Score != other.Score {
		return cmp.Compare(e.Score, other.Score)
	}
	return strings.Compare(e.Member, other.Member)
}

// NewZSet returns an empty sorted set.
func NewZSet(env *Env) *ZSet { return &ZSet{env: env, pack: listpack.New()} }

// NewZSetOf builds a sorted set in linear time from distinct members that are
// in order. Their ranks are ignored.
func NewZSetOf(env *Env, entries []ZEntry) *ZSet {
	z, longest, size := NewZSet(env), 0, 0
	for rank, e := range entries {
		longest, size = max(longest, len(e.Member)), size+len(e.Member)
		e.Rank = rank
		z.mark(meter.Added, e)
	}
	if setting, _ := z.crossed(len(entries), longest); setting != "" || size > listpack.MaxBytes {
		z.index(entries, len(entries))
		return z
	}
	for _, e := range entries {
		z.pack.Append(env.Meter.Untraced(), listpack.Text(e.Member), packScore(e.Score))
	}
	return z
}

func unpackZSet(env *Env, packed string) *ZSet {
	return &ZSet{env: env, pack: listpack.FromString(packed)}
}

// Type implements Value.
func (*ZSet) Type() Type { return TypeZSet }

// Encoding implements Value.
func (z *ZSet) Encoding() Encoding {
	if z.list == nil {
		return EncListpack
	}
	return EncSkiplist
}

// Len implements Value. A nil sorted set is empty.
func (z *ZSet) Len() int {
	switch {
	case z == nil:
		return 0
	case z.list == nil:
		return z.pack.Len() / 2
	default:
		return z.list.Len()
	}
}

// Bind implements Value.
func (z *ZSet) Bind(env *Env) { z.env = env }

// Memory implements Value.
func (z *ZSet) Memory() int64 {
	if z.list == nil {
		return int64(z.pack.Size())
	}
	const headers, tableEntry, bucket = 752, 24, 8 // headers: mostly the head node's 32 levels
	return headers + z.nodeBytes + int64(z.Len()*tableEntry+z.scores.Slots()*bucket)
}

// skipNodeMemory models a node that holds a score, a backward pointer, a
// pointer and a span for each level, and the member itself.
func skipNodeMemory(member string, height int) int64 {
	return Alloc(16 + 16*height + stringHeader(len(member)) + len(member) + 1)
}

// Clone implements Value.
func (z *ZSet) Clone() Value {
	if z.list == nil {
		return &ZSet{pack: z.pack.Clone()}
	}
	return &ZSet{list: z.list.Clone(), scores: z.scores.Clone(), nodeBytes: z.nodeBytes}
}

// Packed implements Value.
func (z *ZSet) Packed() []byte {
	if z.list != nil {
		return nil
	}
	return z.pack.Bytes()
}

// Listpack is the layout of a listpack-encoded sorted set, to look at, or nil.
func (z *ZSet) Listpack() *listpack.Listpack {
	if z.list != nil {
		return nil
	}
	return &z.pack
}

// Skiplist is the layout of a skiplist-encoded sorted set, to look at, or nil twice.
func (z *ZSet) Skiplist() (*skiplist.List, dict.Layout) {
	if z.list == nil {
		return nil, nil
	}
	return z.list, z.scores
}

// crossed names the threshold, if any, that rules out a listpack.
func (z *ZSet) crossed(members, longest int) (setting string, limit int64) {
	switch t := z.env.Thresholds; {
	case int64(members) > t.ZSetMaxListpackEntries:
		return "zset-max-listpack-entries", t.ZSetMaxListpackEntries
	case int64(longest) > t.ZSetMaxListpackValue:
		return "zset-max-listpack-value", t.ZSetMaxListpackValue
	default:
		return "", 0
	}
}

// Expect is told how many members one command brings. If they alone are too many
// for a listpack, the set converts at once, even if none turns out to be new.
func (z *ZSet) Expect(members int) {
	if z.list == nil {
		z.makeRoom(members, 0)
	}
}

// makeRoom converts a listpack that could not hold so many members, or one so long.
func (z *ZSet) makeRoom(members, length int) {
	setting, limit := z.crossed(members, length)
	if setting == "" && z.pack.Size()+length <= listpack.MaxBytes {
		return
	}
	z.convert(members, setting, limit)
}

// UseSkiplist converts a listpack of any size, as SORT does.
func (z *ZSet) UseSkiplist() {
	if z.list == nil {
		z.convert(0, "", 0)
	}
}

func (z *ZSet) convert(members int, setting string, limit int64) {
	entries, before := z.unpacked(z.env.Meter.Untraced()), z.Memory()
	z.index(entries, max(members, len(entries)))
	if len(entries) > 0 {
		z.env.Meter.Convert(meter.Conversion{
			From: EncListpack.String(), To: EncSkiplist.String(),
			Setting: setting, Limit: limit, MemoryBefore: before, MemoryAfter: z.Memory(),
		})
	}
}

// index makes z a skiplist of entries that are in order.
func (z *ZSet) index(entries []ZEntry, room int) {
	m, builder := z.env.Meter.Untraced(), skiplist.NewBuilder(room)
	z.scores = dict.New[float64](z.env.Seed)
	z.scores.Reserve(room)
	for _, e := range entries {
		ref := z.scores.Insert(m, e.Member, "")
		*z.scores.Value(ref) = e.Score
		z.nodeBytes += skipNodeMemory(e.Member, builder.Append(m, z.env.Rand, z.scores.Key(ref), e.Score))
	}
	z.list, z.pack = builder.List(), listpack.Listpack{}
}

func (z *ZSet) mark(effect meter.Effect, e ZEntry) {
	if m := z.env.Meter; m.TakesMark() {
		if e.Rank == unranked {
			e.Rank = z.list.Rank(nil, e.Member, e.Score)
		}
		m.Mark(meter.Mark{Effect: effect, At: e.Rank, Text: e.Member, Value: resp.FormatDouble(e.Score)})
	}
}

// Hand counts and marks an entry as handed out. Only what Walk yields needs it.
func (z *ZSet) Hand(e ZEntry) {
	z.env.Meter.Add(meter.Return, 1)
	z.mark(meter.Read, e)
}

func (z *ZSet) find(member string) (ZEntry, bool) {
	if z == nil {
		return ZEntry{}, false
	}
	if z.list == nil {
		e, _, found := z.findPacked(member)
		return e, found
	}
	ref := z.scores.Find(z.env.Meter, member)
	if ref == 0 {
		return ZEntry{}, false
	}
	return ZEntry{member, *z.scores.Value(ref), unranked}, true
}

// Score returns a member's score. A nil sorted set has no members.
func (z *ZSet) Score(member string) (float64, bool) {
	e, found := z.find(member)
	if found {
		z.Hand(e)
	}
	return e.Score, found
}

// Rank returns a member with its rank and score. A nil sorted set has no members.
func (z *ZSet) Rank(member string) (ZEntry, bool) {
	e, found := z.find(member)
	if !found {
		return e, false
	}
	if e.Rank == unranked {
		e.Rank = z.list.Rank(z.env.Meter, member, e.Score)
	}
	z.Hand(e)
	return e, true
}

// ZRule says when and how Add writes. The zero rule always sets the score.
type ZRule struct {
	OnlyNew, OnlyExisting bool
	OnlyRaise, OnlyLower  bool // these do not keep a new member out
	Increment             bool
}

// ZOutcome is what Add did.
type ZOutcome uint8

// The outcomes.
const (
	ZDeclined   ZOutcome = iota // the rule forbade it
	ZSame                       // the member had that score already
	ZAdded                      // the member is new
	ZRescored                   // the member has another score now
	ZNotANumber                 // the increment would add opposite infinities
)

// apply works out what becomes of an existing score.
func (r ZRule) apply(old, score float64) (float64, ZOutcome) {
	if r.Increment {
		score += old
	}
	switch {
	case r.OnlyNew:
		return old, ZDeclined
	case math.IsNaN(score):
		return old, ZNotANumber
	case r.OnlyRaise && score <= old, r.OnlyLower && score >= old:
		return old, ZDeclined
	case score == old:
		return score, ZSame
	default:
		return score, ZRescored
	}
}

// Add gives a member a score as far as the rule allows, and returns the score it has then.
func (z *ZSet) Add(member string, score float64, rule ZRule) (float64, ZOutcome) {
	if z.list == nil {
		return z.addPacked(member, score, rule)
	}
	m := z.env.Meter
	ref := z.scores.Find(m, member)
	if ref == 0 {
		if rule.OnlyExisting {
			return 0, ZDeclined
		}
		z.insertIndexed(member, score)
		return score, ZAdded
	}
	stored := z.scores.Value(ref)
	old := ZEntry{z.scores.Key(ref), *stored, unranked}
	score, outcome := rule.apply(old.Score, score)
	if outcome != ZRescored {
		z.mark(meter.Read, old)
		return score, outcome
	}
	*stored = score
	from, to := z.list.Rescore(m, old.Member, old.Score, score)
	old.Rank = from
	z.markMoved(old, score, to)
	return score, outcome
}

func (z *ZSet) insertIndexed(member string, score float64) {
	ref := z.scores.Insert(z.env.Meter, member, "")
	*z.scores.Value(ref) = score
	node, rank := z.list.Insert(z.env.Meter, z.env.Rand, z.scores.Key(ref), score)
	z.nodeBytes += skipNodeMemory(member, z.list.Height(node))
	z.mark(meter.Added, ZEntry{member, score, rank})
}

func (z *ZSet) markMoved(old ZEntry, score float64, rank int) {
	if m := z.env.Meter; m.TakesMark() {
		m.Mark(meter.Mark{
			Effect: meter.Changed, At: rank, From: old.Rank,
			Text: old.Member, Value: resp.FormatDouble(score), Was: resp.FormatDouble(old.Score),
		})
	}
}

// Remove takes a member out and reports whether it was there.
func (z *ZSet) Remove(member string) bool {
	m := z.env.Meter
	if z.list == nil {
		e, at, found := z.findPacked(member)
		if found {
			z.pack.Delete(m, at, 2)
			z.mark(meter.Removed, e)
		}
		return found
	}
	ref := z.scores.Find(m, member)
	if ref == 0 {
		return false
	}
	z.list.Delete(m, skiplist.AtEntry(member, *z.scores.Value(ref)), func(rank int, n skiplist.Node) bool {
		if z.list.Member(n) != member {
			return false
		}
		z.forget(rank, n)
		return true
	})
	z.scores.Remove(m, ref)
	return true
}

func (z *ZSet) entryAt(rank int, n skiplist.Node) ZEntry {
	return ZEntry{z.list.Member(n), z.list.Score(n), rank}
}

// forget accounts for a node that is about to go.
func (z *ZSet) forget(rank int, n skiplist.Node) {
	z.nodeBytes -= skipNodeMemory(z.list.Member(n), z.list.Height(n))
	z.mark(meter.Removed, z.entryAt(rank, n))
}
