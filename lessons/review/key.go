package review

import (
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// presence is what is known of whether a key exists.
type presence uint8

const (
	unknown presence = iota
	present
	absent
)

// key is what is known of one key.
type key struct {
	family   *family // set by the first write
	presence presence
	// persistent is true if the key is known to have no deadline. If not, a deadline of 0 is not known.
	persistent bool
	deadline   int64
	// measured is true if size is the engine's. Otherwise it counts the elements that were seen added.
	measured bool
	size     int64
	born     int64  // sets its elements apart from those of an earlier key of this name
	written  int64  // the sequence number of the last write
	writer   uint64 // its client
	value    uint64 // the hash of what the last SET wrote
	// A deadline would take these back. They are counted when the key is forgotten or reported on.
	undated, raced suspicion
}

type suspicion struct {
	cause   Cause
	line    int // 0 if there is no suspicion
	at      int64
	command *table.Command
}

func suspect(e *Event, cause Cause) suspicion {
	return suspicion{cause, e.Line, e.At, e.Command}
}

func (s suspicion) tally() tally {
	return tally{cause: s.cause, count: 1, line: s.line, command: s.command}
}

// key is what is known of a key at the time of the event.
func (r *Reviewer) key(db int, name string) *key {
	k := r.keys.use(r.id(db, name))
	if k.due(r.now) {
		k.remove(r.sequence)
	}
	return k
}

func (k *key) due(now int64) bool { return k.deadline != 0 && k.deadline <= now }

// remove records that the key is gone. A key that is deleted needed no deadline.
func (k *key) remove(sequence int64) {
	k.countRace()
	*k = key{family: k.family, presence: absent, born: sequence, written: k.written, writer: k.writer}
}

func (k *key) countRace() {
	if k.raced.line != 0 {
		k.family.add(k.raced.tally())
		k.raced = suspicion{}
	}
}

// settle counts what is suspected of a key that is being forgotten. Its EXPIRE
// may be still to come, so that is only possible.
func (k *key) settle() {
	k.countRace()
	if k.undated.line == 0 {
		return
	}
	t := k.undated.tally()
	if t.cause.Rule() == TTLDropped {
		t.cause = MayHaveDroppedTTL
	} else {
		t.cause = NoTTLSeen
		k.family.forgotten++
	}
	k.family.add(t)
}

func (r *Reviewer) learnBefore(e *Event) {
	for _, touch := range e.Facts.Before {
		k := r.key(touch.DB, touch.Key)
		if k.learn(touch.Before.Type, touch.Before.Len, touch.Before.Deadline); k.presence == absent || k.due(r.now) {
			k.remove(r.sequence)
		}
	}
}

func (r *Reviewer) learnAfter(e *Event) {
	for _, touch := range e.Facts.After {
		if !touch.Wrote {
			continue
		}
		k := r.key(touch.DB, touch.Key)
		if k.learn(touch.After.Type, touch.After.Len, touch.After.Deadline); k.presence == absent {
			k.remove(r.sequence)
		} else if k.deadline != 0 {
			k.undated = suspicion{}
		}
	}
}

func (k *key) learn(t value.Type, length int, deadline int64) {
	k.presence, k.deadline, k.persistent = present, deadline, deadline == 0
	k.measured, k.size = true, int64(length)
	switch t {
	case value.TypeNone:
		k.presence = absent
	case value.TypeString:
		k.size = 0
	}
}
