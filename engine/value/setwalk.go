package value

import (
	"iter"

	"kvtutor/engine/ds/dict"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

func (s *Set) spots(m *meter.Meter) iter.Seq[memberSpot] {
	return func(yield func(memberSpot) bool) {
		switch s.enc {
		case EncIntset:
			s.ints.All(m)(func(index int) bool { return yield(s.intSpot(index)) })
		case EncListpack:
			s.pack.Forward(m, s.pack.First())(func(pos listpack.Pos, e listpack.Entry) bool {
				return yield(memberSpot{member: e.String(), pos: pos})
			})
		default:
			s.table.All(m)(func(ref dict.Ref) bool { return yield(s.tableSpot(ref)) })
		}
	}
}

func (s *Set) handOutEach(spots iter.Seq[memberSpot]) iter.Seq[string] {
	return func(yield func(string) bool) {
		spots(func(spot memberSpot) bool { return yield(s.handOut(meter.Read, spot)) })
	}
}

// All hands out every member. The set must not be used meanwhile.
func (s *Set) All() iter.Seq[string] { return s.handOutEach(s.spots(s.env.Meter)) }

// Oldest is a look at every member, in an order that a rehash does not disturb:
// an intset's or a listpack's own, or roughly that of arrival.
func (s *Set) Oldest() iter.Seq[string] {
	return func(yield func(string) bool) {
		if s.table == nil {
			s.spots(nil)(func(spot memberSpot) bool { return yield(spot.member) })
			return
		}
		s.table.Oldest()(func(ref dict.Ref) bool { return yield(s.table.Key(ref)) })
	}
}

// Scan returns one page of the members that match, and the next cursor. An
// intset or a listpack is a single page, whatever the cursor.
func (s *Set) Scan(cursor uint64, count int64, match func(member string) bool) (page []string, next uint64) {
	visit := func(spot memberSpot) {
		if match(spot.member) {
			page = append(page, s.handOut(meter.Read, spot))
		}
	}
	if s.table != nil {
		next = s.table.ScanPage(s.env.Meter, cursor, count, func(ref dict.Ref) { visit(s.tableSpot(ref)) })
		return page, next
	}
	for spot := range s.spots(s.env.Meter) {
		visit(spot)
	}
	return page, 0
}

func (s *Set) randomSpot() memberSpot {
	m, random := s.env.Meter, s.env.Rand
	switch s.enc {
	case EncIntset:
		return s.intSpot(random.IntN(s.Len()))
	case EncListpack:
		pos := s.pack.Seek(m, random.IntN(s.Len()))
		return memberSpot{member: s.pack.Get(pos).String(), pos: pos}
	default:
		return s.tableSpot(s.table.Random(m, random))
	}
}

func (s *Set) lottery() lottery[memberSpot] {
	return lottery[memberSpot]{
		random: s.env.Rand, size: s.Len(), all: s.spots(s.env.Meter), one: s.randomSpot, direct: s.enc != EncListpack,
	}
}

// Draw hands out n members at random, which may repeat. The set must not be empty.
func (s *Set) Draw(n int) iter.Seq[string] { return s.handOutEach(s.lottery().draw(n)) }

// Sample hands out n different members at random, or all if there are no more.
func (s *Set) Sample(n int) []string {
	members := make([]string, 0, min(n, s.Len()))
	s.lottery().sample(n, func(spot memberSpot) { members = append(members, s.handOut(meter.Read, spot)) })
	return members
}

// Pop removes n members at random, or all if there are no more, and hands them out.
func (s *Set) Pop(n int) []string {
	// Redis keeps the few instead of removing the many once they are five to one.
	const manyToFew = 5
	m, n := s.env.Meter, min(n, s.Len())
	members, kept := make([]string, 0, n), s.Len()-n
	switch {
	case s.enc == EncListpack && n > 1:
		left := s.Len()
		s.pack.DeleteFunc(m, func(index int, e listpack.Entry) bool {
			m.Add(meter.Walk, 1)
			if s.env.Rand.IntN(left-index) >= n-len(members) {
				return false
			}
			spot := memberSpot{member: e.String(), pos: listpack.Pos{Index: index - len(members)}}
			members = append(members, s.handOut(meter.Removed, spot))
			return true
		})
	case kept*manyToFew <= n:
		few := s.extract(kept)
		for spot := range s.spots(m) {
			spot.pos.Index = 0
			members = append(members, s.handOut(meter.Removed, spot))
		}
		m.Add(meter.Free, n)
		s.become(few, setLimit{})
	default:
		for range n {
			spot := s.randomSpot()
			m.AddReturn(len(spot.member))
			s.remove(spot)
			members = append(members, spot.member)
		}
	}
	return members
}

// extract moves n members at random to a new set, leaving no trace.
func (s *Set) extract(n int) *Set {
	env := s.env
	s.env = env.untraced()
	defer s.Bind(env)
	few := NewSet(s.env)
	if s.enc != EncIntset {
		few.enc = EncListpack
	}
	for range n {
		spot := s.randomSpot()
		s.remove(spot)
		few.Add(spot.member)
	}
	return few
}

// untraced is the same Env for work that counts but belongs in no picture.
func (e Env) untraced() *Env {
	e.Meter = e.Meter.Untraced()
	return &e
}
