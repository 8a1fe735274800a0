package scene

import (
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/value"
)

// Key is what can be said of a key without opening its value.
type Key struct {
	Name     string // whole, so that it can be asked for
	Type     value.Type
	Encoding value.Encoding
	Len      int // elements, or a string's bytes
	TTL      TTL
	Effect   Effect
}

// Exists is false for a key that was only asked for, or has gone.
func (k *Key) Exists() bool { return k.Type != value.TypeNone }

// Size says Len in the unit of the key's type.
func (k *Key) Size() text.Message { return counted("scene.size_"+k.Type.String(), k.Len) }

func (k *Key) describe() text.Message {
	if !k.Exists() {
		return text.M("scene.missing", "key", quoted(k.Name))
	}
	id := "describe.key"
	if k.TTL.IsSet() {
		id = "describe.key_with_ttl"
	}
	return text.M(id, "key", quoted(k.Name), "type", k.Type.String(), "encoding", k.Encoding.String(), "size", k.Size(), "ttl", Duration(k.TTL.Left))
}

// TTL is a time to live. The zero TTL is none.
type TTL struct {
	Left time.Duration
	// Of is what was left when this deadline was first seen.
	Of time.Duration
}

// IsSet reports whether there is a deadline.
func (t TTL) IsSet() bool { return t.Of > 0 }

// Duration says a time briefly, in at most two units.
func Duration(d time.Duration) text.Message {
	const day = 24 * time.Hour
	in := func(id string, large, small time.Duration) text.Message {
		d := d.Round(time.Second)
		return text.M("scene."+id, "large", text.Number(d/large), "small", int(d%large/small))
	}
	switch rounded := d.Round(time.Second); {
	case d < time.Second:
		return text.M("scene.milliseconds", "large", max(d.Milliseconds(), 0))
	case rounded < 1000*time.Second: // as TTL would say it
		return in("seconds", time.Second, time.Second)
	case rounded < time.Hour:
		return in("minutes", time.Minute, time.Second)
	case rounded < 2*day:
		return in("hours", time.Hour, time.Minute)
	default:
		return in("days", day, time.Hour)
	}
}

// deadline is a time in Unix milliseconds, and whose it is.
type deadline struct {
	owner string
	at    int64
}

// timers remembers how far off each deadline on show was when first seen, which
// the engine does not keep.
type timers struct {
	now            int64
	shown, earlier map[deadline]time.Duration
}

// begin starts a scene, and forgets the deadlines that the last one did not show.
func (t *timers) begin(now int64) {
	*t = timers{now: now, shown: map[deadline]time.Duration{}, earlier: t.shown}
}

func (t *timers) ttl(owner string, at int64) TTL {
	if at == 0 {
		return TTL{}
	}
	const longest = 200 * 365 * 24 * int64(time.Hour/time.Millisecond) // a Duration holds little more
	d, left := deadline{owner, at}, time.Duration(min(max(at-t.now, 0), longest))*time.Millisecond
	t.shown[d] = max(t.earlier[d], left, time.Millisecond)
	return TTL{Left: left, Of: t.shown[d]}
}
