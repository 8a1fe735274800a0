package stream

import (
	"cmp"
	"iter"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// checkTree verifies order, labels, counts and weights, and the tally against a tree built afresh.
func checkTree[K key[K], V any](t *testing.T, tree *radix[K, V]) {
	t.Helper()
	var fresh radix[K, V]
	var visit func(e *edge[K, V], depth int) int
	visit = func(e *edge[K, V], depth int) int {
		f := e.fork
		if f == nil {
			fresh.insert(nil, e.key, e.value)
			return 1
		}
		leaves, weight := 0, 0
		for i := range f.edges {
			below := &f.edges[i]
			if below.label != below.key.digit(f.depth) || below.key.shared(e.key) < f.depth || i > 0 && f.edges[i-1].label >= below.label {
				t.Fatalf("edge %d at depth %d is misplaced", i, f.depth)
			}
			leaves += visit(below, f.depth+1)
			weight += below.weight
		}
		if len(f.edges) < 2 || f.depth < depth || leaves != f.leaves || weight != e.weight {
			t.Fatalf("fork at depth %d: %d edges, %d of %d leaves, %d of %d weight", f.depth, len(f.edges), f.leaves, leaves, e.weight, weight)
		}
		return leaves
	}
	if tree.len > 0 {
		visit(&tree.root, 0)
	}
	if fresh.len != tree.len || fresh.parts != tree.parts || fresh.bytes != tree.bytes {
		t.Fatalf("tally %d, %d, %d; want %d, %d, %d", tree.len, tree.parts, tree.bytes, fresh.len, fresh.parts, fresh.bytes)
	}
}

func checkInvariants(t *testing.T, s *Stream) {
	t.Helper()
	checkTree(t, &s.nodes)
	checkTree(t, &s.groups)
	checkTree(t, &s.holders)
	var tail *Node
	var loaded Stream
	bytes := 0
	for n := range s.Nodes(0) {
		pack, err := listpack.Parse(string(n.Bytes()))
		if err != nil || !loaded.LoadNode(nil, n.base, pack) {
			t.Fatalf("node %v does not load: %v", n.base, err)
		}
		tail, bytes = n, bytes+len(n.Bytes())
	}
	if tail != s.tail || bytes != s.nodeBytes || loaded.Len() != s.Len() || loaded.first != s.first {
		t.Fatalf("%d bytes, %d entries from %v; want %d, %d from %v", s.nodeBytes, s.Len(), s.first, bytes, loaded.Len(), loaded.first)
	}
	want, holds := census{slowest: s.census.slowest, knowsSlowest: s.census.knowsSlowest}, 0
	for g := range s.Groups(0) {
		checkTree(t, &g.pending)
		checkTree(t, &g.queue)
		checkTree(t, &g.consumers)
		owned := 0
		for c := range g.Consumers(0) {
			checkTree(t, &c.owns)
			want.bytes += len(c.name) + c.owns.bytes
			owned += c.owns.len
		}
		if g.stream != s || g.queue.len != g.pending.len || owned+g.released != g.pending.len {
			t.Fatalf("group %s: %d pending, %d queued, %d owned, %d released", g.Name(), g.pending.len, g.queue.len, owned, g.released)
		}
		want.bytes += g.treeBytes()
		want.consumers += g.consumers.len
		want.pending += g.pending.len
	}
	for groups := range s.holders.from(0) {
		holds += len(groups)
	}
	if want != s.census || holds != want.pending {
		t.Fatalf("census %+v with %d holds, want %+v", s.census, holds, want)
	}
}

type modelGroup struct {
	last    ID
	pending map[ID]Pending
}

// model is a stream as plain slices and maps.
type model struct {
	entries []Entry
	groups  map[string]*modelGroup
}

func (m *model) letGo(id ID, policy Policy) bool {
	for _, g := range m.groups {
		if _, held := g.pending[id]; policy == OnlyAcked && (held || g.last.Less(id)) {
			return false
		}
		if policy == DeleteRefs {
			delete(g.pending, id)
		}
	}
	return true
}

func (m *model) trim(t Trim) {
	left := int64(len(m.entries))
	m.entries = slices.DeleteFunc(m.entries, func(e Entry) bool {
		if t.ByID && !e.ID.Less(t.MinID) || !t.ByID && left <= t.MaxLen || !m.letGo(e.ID, t.Policy) {
			return false
		}
		left--
		return true
	})
}

func same[T any](t *testing.T, what string, got iter.Seq[T], want []T) {
	t.Helper()
	if all := slices.Collect(got); len(all)+len(want) > 0 && !reflect.DeepEqual(all, want) {
		t.Fatalf("%s:\n got %v\nwant %v", what, all, want)
	}
}

func (m *model) compare(t *testing.T, s *Stream, low, high ID) {
	t.Helper()
	same(t, "entries", s.Entries(len(m.entries)/3), m.entries[len(m.entries)/3:])
	within := slices.DeleteFunc(slices.Clone(m.entries), func(e Entry) bool { return e.ID.Less(low) || high.Less(e.ID) })
	same(t, "range", s.Range(nil, low, high, false), within)
	slices.Reverse(within)
	same(t, "reverse range", s.Range(nil, low, high, true), within)
	want, _ := slices.BinarySearchFunc(m.entries, low, func(e Entry, id ID) int { return e.ID.Compare(id) })
	if _, index := s.Place(low); index != want || s.GroupCount() != len(m.groups) {
		t.Fatalf("%v is at %d, want %d; %d groups, want %d", low, index, want, s.GroupCount(), len(m.groups))
	}
	for name, mg := range m.groups {
		g, pending := s.Group(nil, name), slices.Collect(maps.Values(mg.pending))
		slices.SortFunc(pending, func(a, b Pending) int { return a.ID.Compare(b.ID) })
		same(t, "pending", g.PendingFrom(0), pending)
		for c := range g.Consumers(0) {
			own := slices.DeleteFunc(slices.Clone(pending), func(p Pending) bool { return p.Consumer != c.name || p.ID.Less(low) })
			same(t, "a consumer's own", g.PendingRange(nil, c, low), own)
		}
		slices.SortFunc(pending, func(a, b Pending) int {
			return cmp.Or(cmp.Compare(a.DeliveredAt, b.DeliveredAt), cmp.Compare(a.ticket, b.ticket))
		})
		same(t, "by idleness", g.ByIdleness(nil), pending)
	}
}

func (m *model) changeGroup(t *testing.T, r *rand.Rand, s *Stream, id ID) {
	names := []string{"", "a", "ab", "abc", "b"}
	name, consumer := names[r.IntN(len(names))], names[1+r.IntN(len(names)-1)]
	g, mg := s.Group(nil, name), m.groups[name]
	switch op := r.IntN(30); {
	case mg == nil:
		s.AddGroup(nil, name, id, Unknown)
		m.groups[name] = &modelGroup{id, map[ID]Pending{}}
	case op == 0:
		s.RemoveGroup(nil, g)
		delete(m.groups, name)
	case op == 1:
		c, _ := g.AddConsumer(nil, consumer, 0)
		g.RemoveConsumer(nil, c)
		maps.DeleteFunc(mg.pending, func(_ ID, p Pending) bool { return p.Consumer == consumer })
	case op < 6:
		g.MoveTo(nil, id, Unknown)
		mg.last = id
	case op < 12:
		if _, held := mg.pending[id]; g.Ack(nil, id) != held {
			t.Fatalf("Ack(%v) is not %v", id, held)
		}
		delete(mg.pending, id)
	default:
		p := Pending{ID: id, Released: true, Deliveries: r.Int64N(5)}
		if op > 15 {
			g.AddConsumer(nil, consumer, 0)
			p.Released, p.Consumer, p.DeliveredAt = false, consumer, 1+r.Int64N(5)
		}
		g.SetPending(nil, p)
		p.ticket = g.tickets
		mg.pending[id] = p
	}
}

func TestAgainstSlice(t *testing.T) {
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 1))
		s, want := new(Stream), model{groups: map[string]*modelGroup{}}
		limits := Limits{Bytes: []int64{0, 90}[seed%2], Entries: []int64{1, 4, 20}[seed%3]}
		someID := func() ID {
			if len(want.entries) > 0 && r.IntN(4) > 0 {
				return want.entries[r.IntN(len(want.entries))].ID
			}
			return ID{r.Uint64N(s.LastID.Ms + 2), r.Uint64N(3)}
		}
		for step := range 1200 {
			switch op, id, policy := r.IntN(100), someID(), Policy(r.IntN(3)); {
			case op < 45:
				e := Entry{ID{s.LastID.Ms + 1 + r.Uint64N(1<<r.IntN(20)), r.Uint64N(3)}, []string{"n", strconv.Itoa(step)}}
				if op < 15 {
					e.ID, _ = s.LastID.Next()
					e.Fields = append(e.Fields, "f"+strconv.Itoa(op%2), "")
				}
				s.Append(nil, e, limits)
				want.entries = append(want.entries, e)
			case op < 60:
				before := len(want.entries)
				if want.letGo(id, policy) {
					want.entries = slices.DeleteFunc(want.entries, func(e Entry) bool { return e.ID == id })
				}
				if deleted := s.LetGo(nil, id, policy) && s.Delete(nil, id); deleted != (len(want.entries) < before) {
					t.Fatalf("seed %d: deleting %v gave %v", seed, id, deleted)
				}
			case op < 62:
				trim := Trim{ByID: op == 60, MinID: id, MaxLen: r.Int64N(60), Policy: policy}
				s.Trim(nil, trim)
				want.trim(trim)
			case op < 63:
				original := s
				s = new(Stream)
				original.CopyTo(s)
				original.Trim(nil, Trim{Policy: DeleteRefs})
			default:
				want.changeGroup(t, r, s, id)
			}
			if step%4 == 0 {
				checkInvariants(t, s)
				want.compare(t, s, someID(), someID())
			}
		}
	}
}

func numbered(n uint64) *Stream {
	s := new(Stream)
	for i := range n {
		s.Append(nil, Entry{ID{Ms: i + 1}, []string{"f", "v"}}, Limits{Entries: 100})
	}
	return s
}

func TestTrimmingWholeNodes(t *testing.T) {
	for _, c := range []struct {
		trim Trim
		want int
	}{
		{Trim{MaxLen: 150, WholeNodes: true}, 200},
		{Trim{MaxLen: 351, WholeNodes: true}, 0},
		{Trim{WholeNodes: true, Limit: 299}, 200},
		{Trim{ByID: true, MinID: ID{Ms: 200}, WholeNodes: true}, 100},
	} {
		if got := numbered(400).Trim(nil, c.trim); got != c.want {
			t.Errorf("%+v removed %d, want %d", c.trim, got, c.want)
		}
	}
}

func TestFindingDoesNotGrowWithLength(t *testing.T) {
	var small, large meter.Steps
	numbered(1000).Has(meter.New(&small, nil), ID{Ms: 550})
	numbered(100_000).Has(meter.New(&large, nil), ID{Ms: 50_050})
	if small.Total() < 50 || large.Total() > small.Total()+3 {
		t.Errorf("%d steps among 1,000 entries and %d among 100,000", small.Total(), large.Total())
	}
}

func TestReceiptsAreBoundedInNumberAndAge(t *testing.T) {
	var r Receipts
	for i := range uint64(5) {
		r.Add(nil, Receipt{Producer: "p", Message: strconv.Itoa(int(i)), ID: ID{Ms: i}}, 3)
	}
	r.Add(nil, Receipt{Producer: "q", Message: "0", ID: ID{Ms: 1}}, 3)
	twin := r.Clone()
	r.Expire(2)
	if id, found := r.Find(nil, "p", "3"); !found || id.Ms != 3 || r.Len() != 2 || r.Producers() != 1 {
		t.Errorf("after expiry: %v, %v, %d receipts of %d producers", id, found, r.Len(), r.Producers())
	}
	if _, found := twin.Find(nil, "p", "1"); found || twin.Len() != 4 {
		t.Errorf("the clone has %d receipts; the oldest kept: %v", twin.Len(), found)
	}
}
