package attempt

// Format is the version of the transcript format.
const Format = 1

// Transcript is everything that happened in one attempt at a step. Replaying
// its events on the step's set-up gives the same state on any machine.
type Transcript struct {
	Header
	Events []Event `json:"events"` // only ever appended to
}

// Header says what a transcript is of.
type Header struct {
	Format int    `json:"format"`
	Step   string `json:"step"` // "LESSON/STEP"
	Seed   uint64 `json:"seed,string"`
	Hash   string `json:"hash"`   // of the step in its pack
	Engine string `json:"engine"` // the engine's version
}

// Kind is a kind of event. Kinds are stored, so their values never change.
type Kind string

// The kinds of event.
const (
	Typed     Kind = "line"     // the learner entered Text
	Scripted  Kind = "script"   // Text, the next line of the step's script, ran
	Advanced  Kind = "advance"  // N milliseconds passed
	Cancelled Kind = "cancel"   // the client's blocked wait was ended
	Undone    Kind = "undo"     // the last line and all that followed it was taken back
	Reset     Kind = "reset"    // everything so far was taken back
	Guessed   Kind = "guess"    // Text answered a prediction
	Passed    Kind = "pass"     // the checks held here, by the learner's own word
	Hinted    Kind = "hint"     // a hint was shown
	Solved    Kind = "solution" // the model answer was shown
)

// Kinds lists the kinds of event.
func Kinds() []Kind {
	return []Kind{Typed, Scripted, Advanced, Cancelled, Undone, Reset, Guessed, Passed, Hinted, Solved}
}

// Event is one thing that happened.
type Event struct {
	Kind   Kind   `json:"kind"`
	Client int    `json:"client,omitempty"` // who typed a line
	Text   string `json:"text,omitempty"`   // any bytes
	// N is an advance's milliseconds. For a line that was stopped, it is one more
	// than the number of commands that had been sent.
	N int64 `json:"n,omitempty"`
}

func (e Event) isLine() bool { return e.Kind == Typed || e.Kind == Scripted }

// SinceReset is how many events of a kind there have been since the last reset, undone or not.
func (t *Transcript) SinceReset(kind Kind) (n int) {
	for _, e := range t.Events {
		switch e.Kind {
		case kind:
			n++
		case Reset:
			n = 0
		}
	}
	return n
}

// Standing returns the events that no undo or reset has taken back.
func (t *Transcript) Standing() []Event {
	var standing []Event
	for _, e := range t.Events {
		switch e.Kind {
		case Reset:
			standing = standing[:0]
		case Undone:
			if at := lastLine(standing); at >= 0 {
				standing = standing[:at]
			}
		case Hinted, Solved:
		default:
			standing = append(standing, e)
		}
	}
	return standing
}

func lastLine(events []Event) int {
	for i := len(events) - 1; i >= 0; i-- {
		if events[i].isLine() {
			return i
		}
	}
	return -1
}
