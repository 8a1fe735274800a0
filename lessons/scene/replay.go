package scene

import (
	"kvtutor/content/text"
	"kvtutor/engine/meter"
)

// track is one structure, which can be drawn as it was at any of its moves.
type track struct {
	key   *Key
	title text.Message
	// owns reports whether a move, named by its index among its subject's, was made here.
	owns func(i int, m meter.Move) bool
	// hosts, if set, takes the moves that no track owns, and shows them no more than a still picture does.
	hosts func(meter.Move) bool
	// moves is how many moves it owns and can draw.
	moves int
	// after draws it once n of those are made.
	after   func(n int) Picture
	caption []text.Message
	news    bool
}

func in(structure meter.Structure) func(int, meter.Move) bool {
	return func(_ int, m meter.Move) bool { return m.Structure == structure }
}

func (t *track) panel() Panel {
	return Panel{Key: t.key, Title: t.title, Picture: t.after(t.moves), Caption: t.caption, News: t.news}
}

// frame is one moment of a replay.
type frame struct {
	move  meter.Move
	say   text.Message // set where the move alone does not tell the frame
	track *track       // nil if the structure is no longer there to draw
	done  int          // how many of the track's moves have been made
}

// Frames is the number of frames in the replay of the last command: one for
// each move, and one for each change of encoding.
func (s *Scene) Frames() int {
	if s == nil {
		return 0
	}
	return len(s.frames)
}

// Sentence tells what happens in frame i.
func (s *Scene) Sentence(i int) text.Message {
	switch {
	case i < 0 || i >= s.Frames():
		return text.M("move.none")
	case s.frames[i].say.IsZero():
		return sentence(s.frames[i].move)
	default:
		return s.frames[i].say
	}
}

// Frame is the structure that move i was made in, as it was just after, with
// the move's sentence as its caption.
func (s *Scene) Frame(i int) Panel {
	p := Panel{Caption: []text.Message{s.Sentence(i)}}
	if i >= 0 && i < s.Frames() && s.frames[i].track != nil {
		t := s.frames[i].track
		p.Key, p.Title, p.Picture = t.key, t.title, t.after(min(s.frames[i].done, t.moves))
	}
	return p
}

// stage is the tracks of one key's value, or of one of the database's tables.
type stage struct {
	tracks []*track
	// change is the value's change of encoding. It stands in for the old structure.
	change *track
	seen   int // moves dealt out so far
	told   bool
}

type stageName struct {
	place meter.Place
	key   string
}

func stageOf(m meter.Move) stageName {
	if m.Place != meter.InValue {
		return stageName{place: m.Place}
	}
	return stageName{m.Place, m.Key}
}

func searches(m meter.Move) bool { return m.Op == meter.Visit || m.Op == meter.Probe }

// film deals each move of a trace to the track that it was made in.
func film(trace *meter.Trace, stages map[stageName]stage) []frame {
	frames := make([]frame, 0, len(trace.Moves)+1)
	done := map[*track]int{}
	tell := func(s *stage) {
		if s.change != nil && !s.told {
			frames, s.told = append(frames, frame{say: s.change.caption[0], track: s.change}), true
		}
	}
	for i, m := range trace.Moves {
		s := stages[stageOf(m)]
		f := frame{move: m, track: s.change}
		if m.Structure == meter.Dict && m.Op == meter.Missed && (i == 0 || !searches(trace.Moves[i-1])) {
			f.say = text.M("move.table_missed_empty", "text", quoted(m.Text))
		}
		for _, t := range s.tracks {
			if t.owns(s.seen, m) {
				tell(&s)
				done[t]++
				f.track, f.done = t, done[t]
				break
			}
			if t.hosts != nil && t.hosts(m) {
				f.track, f.done = t, done[t]
			}
		}
		s.seen++
		frames, stages[stageOf(m)] = append(frames, f), s
	}
	for _, c := range trace.Conversions {
		s := stages[stageName{key: c.Key}]
		tell(&s)
		stages[stageName{key: c.Key}] = s
	}
	if trace.LostMoves > 0 {
		frames = append(frames, frame{say: counted("move.lost", trace.LostMoves)})
	}
	return frames
}
