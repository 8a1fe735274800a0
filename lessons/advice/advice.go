// Package advice gives a short note, once, when a command at the prompt deserves one.
//
// It reads the same events as package review. Some notes are that package's
// rules, told the moment that the engine bears them out; the others are slips
// that only someone at a prompt makes.
package advice

import (
	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/lessons/review"
)

// Adviser follows one learner's commands. The zero value is ready to use.
type Adviser struct {
	given map[string]bool // by topic

	// What has been seen on the engine. An undo or another step brings a new one.
	engine   *engine.Engine
	reviewer *review.Reviewer
	matches  map[string]loop // by client
}

// loop is a client's unfinished SCAN with a MATCH.
type loop struct {
	review.Scan
	next string // the cursor to go on with
}

// A slip looks at one command, and returns a note or the zero Message.
type slip func(a *Adviser, e *review.Event) text.Message

// The first slip that has something new to say about a command is the one told.
var slips = []slip{
	wrongType, equalsSign, bareTTL, unquotedSpace, commas, sortWithoutAlpha, globInDelete, swappedRange, roundedScore,
	millisecondTTL, lostMatch, emptyPage, noRollback, nothingToEvict,
}

// Advise returns a note that has not been given before about a result that e
// has just given, or the zero Message.
func (a *Adviser) Advise(e *engine.Engine, r *engine.Result) text.Message {
	for _, note := range a.notes(e, r) {
		if !a.given[note.topic] {
			if a.given == nil {
				a.given = map[string]bool{}
			}
			a.given[note.topic] = true
			return note.Message
		}
	}
	return text.Message{}
}

// Follow takes in a result that is not to be advised on, such as one that a lesson shows on purpose.
func (a *Adviser) Follow(e *engine.Engine, r *engine.Result) { a.notes(e, r) }

type note struct {
	text.Message
	topic string
}

// notes lists what there is to say, the most pressing first.
func (a *Adviser) notes(e *engine.Engine, r *engine.Result) []note {
	if a.engine != e {
		a.engine, a.reviewer, a.matches = e, review.New(), map[string]loop{}
	}
	var slipped, ruled, dated []note
	events := review.Events(e, r, 1)
	for i := range events {
		event := &events[i]
		var found []note
		for _, find := range slips {
			if m := find(a, event); !m.IsZero() {
				found = append(found, note{m, m.ID})
			}
		}
		if i == len(events)-1 { // a transaction's own note comes before those of its commands
			slipped = append(found, slipped...)
		} else {
			slipped = append(slipped, found...)
		}
		for _, s := range a.reviewer.See(event) {
			if m := a.rule(event, s); !m.IsZero() && len(found) == 0 {
				ruled = append(ruled, note{m, string(s.Cause.Rule())})
			}
		}
		a.followScan(event)
		if c := event.Command; c.ReplacedBy != "" && !event.Facts.Reply.IsError() {
			dated = append(dated, note{say("deprecated", "command", c.Title(), "version", c.Deprecated, "instead", c.ReplacedBy), c.Name})
		}
	}
	return append(append(slipped, ruled...), dated...)
}

// rule tells a sighting if it is certain and costs something now. A prompt is
// for trying things: a key with no TTL, or HGETALL on a small hash, is no fault there.
func (a *Adviser) rule(e *review.Event, s review.Sighting) text.Message {
	switch s.Cause {
	case review.UsedKeys, review.ScanForOneKey:
		if e.Facts.Keys < review.Large {
			return text.Message{}
		}
	case review.DroppedTTL:
		// A transaction or a script may have gone on to set a new one.
		if now := a.engine.Describe(e.DB, s.Key); !now.Exists() || now.Deadline != 0 {
			return text.Message{}
		}
	case review.LeftWithoutTTL:
		return text.Message{}
	}
	if s.Cause.Possible() {
		return text.Message{}
	}
	return say("rule", "what", s.What(e.Command), "fix", s.Fix(e.Command))
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("advice."+id, namesAndValues...)
}
