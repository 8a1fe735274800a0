package review

import (
	"cmp"
	"strings"
)

// loop is an iteration of SCAN. It is known by its database and its MATCH, and
// not by its client, since a pool may send each call on another connection.
type loop struct {
	line  int
	calls int64
}

// scans is what a family's SCAN calls add up to.
type scans struct {
	calls int
	// starts holds the latest beginnings of loops, in a ring.
	starts  [manyLoops]struct{ at, line int64 }
	started int
}

func (r *Reviewer) scan(e *Event) {
	call, _ := e.Scan()
	match := cmp.Or(call.Match, "*")
	f, l := r.families.of(match), r.loops.use(r.id(e.DB, match))
	if f.scans == nil {
		f.scans = new(scans)
	}
	f.scans.calls++
	note := func(cause Cause, line int, amount int64) {
		f.add(tally{cause: cause, line: line, command: e.Command, amount: amount})
		r.sighted = append(r.sighted, Sighting{cause, match, amount})
	}
	if call.Cursor == "0" || l.calls == 0 {
		*l = loop{line: e.Line}
	}
	l.calls++
	if call.Cursor == "0" {
		if line, often := f.scans.start(e); often {
			note(ScanOverAndOver, line, manyLoops)
		}
	}
	switch {
	case l.calls > 1 && !strings.ContainsAny(match, "*?["):
		note(ScanForOneKey, l.line, l.calls)
	case call.Count > defaultCount || l.calls < longLoop:
	case e.Facts != nil && e.Facts.Keys >= Large || l.calls*call.Count >= Large:
		note(ScanInSmallBits, l.line, l.calls)
	default:
		note(ScanMayBeLong, l.line, l.calls)
	}
}

// start reports whether loops now begin often, and the line of the first of them.
func (s *scans) start(e *Event) (line int, often bool) {
	slot := &s.starts[s.started%manyLoops]
	slot.at, slot.line = e.At, int64(e.Line)
	s.started++
	oldest := s.starts[s.started%manyLoops]
	return int(oldest.line), s.started >= manyLoops && e.At-oldest.at <= loopWindow
}
