package rdb

import (
	"encoding/binary"

	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// The greatest settings for recognising repeated messages.
const (
	maxRepeatSeconds     = 86400
	maxRepeatPerProducer = 10000
)

// An ID is written as two lengths or, where it is a key, as its sixteen bytes.

func (w *writer) id(id stream.ID) {
	w.length(id.Ms)
	w.length(id.Seq)
}

func (r *reader) id() stream.ID { return stream.ID{Ms: r.length(), Seq: r.length()} }

func (w *writer) key(id stream.ID) {
	w.meter.Add(meter.Walk, 1)
	w.out = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(w.out, id.Ms), id.Seq)
}

func (r *reader) key() stream.ID {
	return stream.ID{Ms: binary.BigEndian.Uint64(r.word(8)), Seq: binary.BigEndian.Uint64(r.word(8))}
}

func (w *writer) stream(s *value.Stream) {
	log := s.Log()
	w.byte(typeStream)
	w.count(log.NodeCount())
	for n := range log.Nodes(0) {
		w.count(stream.IDSize)
		w.key(n.Base())
		w.string(string(n.Bytes()))
	}
	w.count(log.Len())
	w.id(log.LastID)
	w.id(log.FirstID())
	w.id(log.MaxDeleted)
	w.length(uint64(log.Added))
	w.count(log.GroupCount())
	for g := range log.Groups(0) {
		w.group(g)
	}
	w.repeats(s)
}

func (r *reader) stream() value.Value {
	s := value.NewStream(r.env)
	log := s.Log()
	for range r.items() {
		r.require(r.length() == stream.IDSize)
		base := r.key()
		if pack, _ := r.listpack(1); r.err == nil {
			r.require(log.LoadNode(r.env.Meter, base, pack))
		}
	}
	for n := range log.Nodes(0) {
		// Names that a node stores once are read out with each of its entries.
		r.spend(n.Live() * stream.Entry{Fields: n.Names()}.Size())
	}
	length, last := r.length(), r.id()
	r.id() // the first, which the nodes have told already
	r.require(length == uint64(log.Len()) && !last.Less(log.LastID))
	log.History = stream.History{LastID: last, MaxDeleted: r.id(), Added: int64(r.length())}
	for range r.items() {
		if g := log.AddGroup(r.env.Meter, r.text(), r.id(), int64(r.length())); r.require(g != nil) {
			r.group(g)
		}
	}
	r.repeats(s)
	return s
}

// group writes the pending list once in full, and then who holds each of its IDs.
func (w *writer) group(g *stream.Group) {
	w.element(g.Name())
	w.id(g.LastID())
	w.length(uint64(g.EntriesRead()))
	w.count(g.PendingCount())
	for p := range g.PendingFrom(0) {
		w.key(p.ID)
		w.fixed(uint64(p.DeliveredAt))
		w.length(uint64(p.Deliveries))
	}
	w.count(g.ConsumerCount())
	for c := range g.Consumers(0) {
		w.element(c.Name())
		w.fixed(uint64(c.SeenAt))
		w.fixed(uint64(c.ActiveAt))
		w.count(c.PendingCount())
		for p := range g.PendingRange(nil, c, stream.ID{}) {
			w.key(p.ID)
		}
	}
	w.count(g.ReleasedCount())
	for p := range g.ByIdleness(nil) {
		if !p.Released {
			break
		}
		w.key(p.ID)
	}
}

func (r *reader) group(g *stream.Group) {
	m := r.env.Meter.Untraced()
	var pending []stream.Pending
	unheld := map[stream.ID]int{}
	for i := range r.items() {
		p := stream.Pending{ID: r.key(), DeliveredAt: int64(r.fixed()), Deliveries: int64(r.length())}
		pending, unheld[p.ID] = append(pending, p), i
		r.require(p.DeliveredAt >= 0 && p.Deliveries >= 0 && len(unheld) == len(pending) && r.spend(4*elementCost))
	}
	hold := func() (*stream.Pending, bool) {
		id := r.key()
		i, found := unheld[id]
		if !r.require(found) {
			return nil, false
		}
		delete(unheld, id)
		return &pending[i], true
	}
	for range r.items() {
		c, added := g.AddConsumer(m, r.text(), int64(r.fixed()))
		c.ActiveAt = int64(r.fixed())
		r.require(added)
		for range r.items() {
			if p, ok := hold(); ok {
				p.Consumer = c.Name()
			}
		}
	}
	for range r.items() {
		if p, ok := hold(); ok {
			p.Released = true
			g.SetPending(m, *p)
		}
	}
	if !r.require(len(unheld) == 0) {
		return
	}
	for _, p := range pending {
		if !p.Released {
			g.SetPending(m, p)
		}
	}
}

func (w *writer) repeats(s *value.Stream) {
	receipts := s.Receipts()
	w.length(uint64(s.Repeats.Seconds))
	w.length(uint64(s.Repeats.PerProducer))
	w.count(receipts.Producers())
	for own := range receipts.ByProducer() {
		w.string(own[0].Producer)
		w.count(len(own))
		for _, receipt := range own {
			w.element(receipt.Message)
			w.id(receipt.ID)
		}
	}
	w.length(uint64(s.Repeats.Recorded))
	w.length(uint64(s.Repeats.Caught))
}

func (r *reader) repeats(s *value.Stream) {
	seconds, perProducer, receipts := r.length(), r.length(), s.Receipts()
	r.require(seconds > 0 && seconds <= maxRepeatSeconds && perProducer > 0 && perProducer <= maxRepeatPerProducer)
	for range r.items() {
		producer := r.text()
		for range r.items() {
			receipt := stream.Receipt{Producer: producer, Message: r.text(), ID: r.id()}
			if _, known := receipts.Find(nil, producer, receipt.Message); r.require(!known) && r.spend(len(producer)) {
				receipts.Add(r.env.Meter, receipt, int(perProducer))
			}
		}
	}
	s.Repeats = value.Repeats{Seconds: int64(seconds), PerProducer: int64(perProducer), Recorded: int64(r.length()), Caught: int64(r.length())}
}
