package value

import (
	"iter"
	"strings"

	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
)

// Stream is a log of entries with its consumer groups. It has one encoding, and
// unlike the other collections it stays when it is empty.
//
// A mark's Text is an entry's ID and At its index. For Read, Added and Removed,
// Value is the entry's names and values, separated by spaces. Changed is about a
// pending list: Value is the consumer that holds the entry and Was the one that
// did, either empty for none.
type Stream struct {
	env      *Env
	log      stream.Stream
	receipts stream.Receipts
	// Repeats is how the stream recognises a message that is sent twice.
	Repeats Repeats
}

// Repeats holds the settings and the counts of XADD's IDMP option.
type Repeats struct {
	Seconds, PerProducer int64 // how long, and how many, receipts are kept
	Recorded, Caught     int64
}

// What Redis allocates beside the nodes and the radix trees.
const (
	streamHeader   = 192
	groupHeader    = 160
	consumerHeader = 66
	pendingHeader  = 64
	producerHeader = 24
	receiptHeader  = 38
)

// NewStream returns an empty stream.
func NewStream(env *Env) *Stream {
	return &Stream{env: env, Repeats: Repeats{Seconds: 100, PerProducer: 100}}
}

// Type implements Value.
func (*Stream) Type() Type { return TypeStream }

// Encoding implements Value.
func (*Stream) Encoding() Encoding { return EncStream }

// Bind implements Value.
func (s *Stream) Bind(env *Env) { s.env = env }

// Len implements Value.
func (s *Stream) Len() int { return s.log.Len() }

// Packed implements Value.
func (*Stream) Packed() []byte { return nil }

// Memory implements Value.
func (s *Stream) Memory() int64 {
	f := s.log.Footprint()
	return int64(streamHeader + f.Bytes + f.Groups*groupHeader + f.Consumers*consumerHeader + f.Pending*pendingHeader +
		s.receipts.Bytes() + s.receipts.Producers()*producerHeader + s.receipts.Len()*receiptHeader)
}

// Clone implements Value.
func (s *Stream) Clone() Value {
	c := &Stream{receipts: s.receipts.Clone(), Repeats: s.Repeats}
	s.log.CopyTo(&c.log)
	return c
}

// Log is the storage: nodes, groups, consumers and pending entries. Looking at
// it, with a nil meter, counts nothing and changes nothing. Only a loader writes to it.
func (s *Stream) Log() *stream.Stream { return &s.log }

// NextID is the ID that the clock gives a new entry, unless IDs have run out.
func (s *Stream) NextID() (stream.ID, bool) {
	if now := uint64(s.env.Now); now > s.log.LastID.Ms {
		return stream.ID{Ms: now}, true
	}
	return s.log.LastID.Next()
}

// Add appends an entry, whose ID must come after the last one ever added. The
// fields are names and values in turn, at least one of each, and are copied.
func (s *Stream) Add(id stream.ID, fields ...string) {
	e, t := stream.Entry{ID: id, Fields: fields}, s.env.Thresholds
	s.log.Append(s.env.Meter, e, stream.Limits{Bytes: t.StreamNodeMaxBytes, Entries: t.StreamNodeMaxEntries})
	s.mark(meter.Added, e)
}

// Range hands out up to count entries, or all if count is 0, from low to high
// inclusive or from high to low.
func (s *Stream) Range(low, high stream.ID, count int64, backward bool) iter.Seq[stream.Entry] {
	return func(yield func(stream.Entry) bool) {
		left := count
		for e := range s.log.Range(s.env.Meter, low, high, backward) {
			s.handOut(e)
			if left--; !yield(e) || left == 0 {
				return
			}
		}
	}
}

// After is Range for the entries that follow an ID.
func (s *Stream) After(id stream.ID, count int64) iter.Seq[stream.Entry] {
	low, ok := id.Next()
	if !ok {
		return func(func(stream.Entry) bool) {}
	}
	return s.Range(low, stream.MaxID(), count, false)
}

// TopID is the ID of the last entry, or zero if there is none.
func (s *Stream) TopID() stream.ID {
	for e := range s.log.Range(s.env.Meter, stream.ID{}, stream.MaxID(), true) {
		return e.ID
	}
	return stream.ID{}
}

// SetHistory replaces what the stream remembers. The new LastID must not be before TopID.
func (s *Stream) SetHistory(h stream.History) {
	s.log.History = h
	s.env.Meter.Add(meter.Write, 1)
}

// Deletion is what Delete did.
type Deletion uint8

// The outcomes.
const (
	NoSuchEntry Deletion = iota
	Deleted
	StillNeeded // some group has yet to read or acknowledge it
)

// Delete removes an entry as far as the policy allows.
func (s *Stream) Delete(id stream.ID, policy stream.Policy) Deletion {
	m := s.env.Meter
	if !s.log.LetGo(m, id, policy) {
		return StillNeeded
	}
	if m.Tracing() {
		if e, found := s.log.Get(nil, id); found {
			s.mark(meter.Removed, e)
		}
	}
	if !s.log.Delete(m, id) {
		return NoSuchEntry
	}
	return Deleted
}

// Trim removes entries from the front and says how many.
func (s *Stream) Trim(t stream.Trim) int {
	m, reported := s.env.Meter, 0
	if !m.Tracing() {
		return s.log.Trim(m, t)
	}
	t.Report = func(e stream.Entry) bool {
		kept := m.TakesMark()
		if kept {
			m.Mark(meter.Mark{Effect: meter.Removed, At: reported, Text: e.ID.String(), Value: markText(e)})
		}
		reported++
		return kept
	}
	removed := s.log.Trim(m, t)
	for range removed - reported {
		m.TakesMark() // the trace is full, so this counts one more as lost
	}
	return removed
}

// NodeEntries is the setting for how many entries a node takes, or 0 for any number.
func (s *Stream) NodeEntries() int64 { return s.env.Thresholds.StreamNodeMaxEntries }

// Receipts are the producers' messages that the stream still remembers.
func (s *Stream) Receipts() *stream.Receipts { return &s.receipts }

// ExpireReceipts forgets the messages whose time has passed.
func (s *Stream) ExpireReceipts() { s.receipts.Expire(s.env.Now - 1000*s.Repeats.Seconds) }

// Repeated returns the ID that a producer's message got, if it is remembered.
func (s *Stream) Repeated(producer, message string) (stream.ID, bool) {
	s.ExpireReceipts()
	id, found := s.receipts.Find(s.env.Meter, producer, message)
	if found {
		s.Repeats.Caught++
	}
	return id, found
}

// Remember records a message that Repeated does not know.
func (s *Stream) Remember(r stream.Receipt) {
	s.receipts.Add(s.env.Meter, r, int(s.Repeats.PerProducer))
	s.Repeats.Recorded++
}

func (s *Stream) handOut(e stream.Entry) {
	s.env.Meter.Add(meter.Return, 1)
	s.mark(meter.Read, e)
}

func (s *Stream) mark(effect meter.Effect, e stream.Entry) {
	if m := s.env.Meter; m.TakesMark() {
		_, at := s.log.Place(e.ID)
		m.Mark(meter.Mark{Effect: effect, At: at, Text: e.ID.String(), Value: markText(e)})
	}
}

// markText joins as much of an entry as a mark keeps.
func markText(e stream.Entry) string {
	var b strings.Builder
	for i, f := range e.Fields {
		if b.Len() >= meter.MaxText {
			break
		}
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(f[:min(len(f), meter.MaxText)])
	}
	return b.String()
}
