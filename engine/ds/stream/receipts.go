package stream

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"kvtutor/engine/meter"
)

// Receipt records that a producer's message became an entry.
type Receipt struct {
	Producer, Message string
	ID                ID
	ticket            uint64
}

func (r *Receipt) turn() ID { return ID{r.ID.Ms, r.ticket} }

// Receipts remembers each producer's recent messages, so that one sent twice is
// appended once. Its zero value is empty.
type Receipts struct {
	producers radix[name, *producer]
	byAge     radix[ID, Receipt]
	tickets   uint64
	textBytes int
}

type producer struct {
	ids   map[string]ID
	order []Receipt // oldest first
}

// Len counts the receipts.
func (r *Receipts) Len() int { return r.byAge.len }

// Producers counts the producers that have any.
func (r *Receipts) Producers() int { return r.producers.len }

// Bytes is the length of the messages' names, and the size of the tree of producers.
func (r *Receipts) Bytes() int { return r.textBytes + r.producers.bytes }

// Clone returns an independent copy.
func (r *Receipts) Clone() Receipts {
	c := *r
	c.byAge = r.byAge.clone(nil)
	c.producers = r.producers.clone(func(p *producer) *producer { return &producer{maps.Clone(p.ids), slices.Clone(p.order)} })
	return c
}

// Find returns the ID that a message was given.
func (r *Receipts) Find(m *meter.Meter, from, message string) (ID, bool) {
	p := r.producers.find(m.Untraced(), name(from))
	if p == nil {
		return ID{}, false
	}
	m.Add(meter.Bucket, 1)
	id, ok := (*p).ids[message]
	return id, ok
}

// Add records a message that Find does not know, and keeps the producer's
// latest, up to a limit of at least one.
func (r *Receipts) Add(m *meter.Meter, receipt Receipt, limit int) {
	r.tickets++
	receipt = Receipt{strings.Clone(receipt.Producer), strings.Clone(receipt.Message), receipt.ID, r.tickets}
	if r.producers.find(nil, name(receipt.Producer)) == nil {
		r.producers.insert(nil, name(receipt.Producer), &producer{ids: map[string]ID{}})
	}
	p := *r.producers.find(nil, name(receipt.Producer))
	p.ids[receipt.Message], p.order = receipt.ID, append(p.order, receipt)
	r.byAge.insert(nil, receipt.turn(), receipt)
	r.textBytes += len(receipt.Message)
	m.Add(meter.Write, 1)
	if len(p.order) > limit {
		r.forget(p.order[0])
		m.Add(meter.Free, 1)
	}
}

// Expire forgets the receipts whose IDs date from this millisecond or before.
func (r *Receipts) Expire(ms int64) {
	for r.Len() > 0 && ms >= 0 {
		oldest, _ := r.byAge.nearest(nil, ID{}, false)
		if oldest.ID.Ms > uint64(ms) {
			return
		}
		r.forget(oldest)
	}
}

func (r *Receipts) forget(receipt Receipt) {
	p := *r.producers.find(nil, name(receipt.Producer))
	// It is the first, unless the stream's last ID was set back.
	i := slices.Index(p.order, receipt)
	copy(p.order[1:i+1], p.order)
	p.order[0], p.order = Receipt{}, p.order[1:]
	delete(p.ids, receipt.Message)
	if len(p.order) == 0 {
		r.producers.remove(nil, name(receipt.Producer))
	}
	r.byAge.remove(nil, receipt.turn())
	r.textBytes -= len(receipt.Message)
}

// ByProducer yields each producer's receipts, oldest first, to read only.
func (r *Receipts) ByProducer() iter.Seq[[]Receipt] {
	return func(yield func([]Receipt) bool) {
		for p := range r.producers.from(0) {
			if !yield(p.order) {
				return
			}
		}
	}
}
