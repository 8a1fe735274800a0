// Package scene describes what to draw: the engine's real state, and what the
// last command did to it. It knows nothing of terminals.
//
// A Scene is made by looks, which cost no steps and change no LRU or expiry
// state. It holds a window of each structure, around what was touched, and only
// counts the rest, so its size and the time to build it do not grow with the
// data. It shares no memory that the engine may change.
//
// Keys and elements in pictures are raw bytes, cut to meter.MaxText. Those in
// messages are quoted and safe to print.
package scene

import (
	"strings"
	"unicode/utf8"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

// Request says what a scene is to be about.
type Request struct {
	DB int
	// Client is the id of the client that the learner types as.
	Client int64
	// Names gives the number that the learner knows a client by, for each id.
	Names map[int64]int
	// Key is a key that was asked for by name, if HasKey. Without one, the scene
	// follows the last command, or else stays on the key that it showed before.
	Key    string
	HasKey bool
	// Last is the last command that ran, or nil.
	Last *engine.Result
	// Scripted is the commands of a step's set-up and script. They say which keys
	// are bitmaps or places, until a command that is seen says otherwise.
	Scripted [][]string
	// Scroll moves the focus this many elements on from what was touched.
	Scroll int
	// XRay is true if it is the X-ray that scrolls, and false if it is the Data.
	XRay bool
	// Search narrows the key list to the keys that contain it, or that match it
	// if it is a glob pattern.
	Search string
}

// Scene is everything that the data pane can show. It never changes.
type Scene struct {
	// Data shows values as their user thinks of them, and XRay as they are
	// stored. In each, the panel that matters most comes first.
	Data, XRay []Panel
	Keys       KeyList
	// Scroll is the request's, held within the value.
	Scroll int

	frames  []frame
	ticking bool
}

// Panel is one picture, with its words.
type Panel struct {
	// Key is the key whose value this is, or nil.
	Key *Key
	// Title names the picture, where the key alone does not.
	Title text.Message
	// Picture is nil when the caption says it all.
	Picture Picture
	// Caption explains the picture, with the sentence that matters most first.
	Caption []text.Message
	// Tally counts the elements that the last command touched, by effect.
	Tally [Removed + 1]int
	// News is true if the caption's first sentence deserves a line even when
	// there is no room for the picture.
	News bool
}

// Picture is one of this package's kinds of picture.
type Picture interface {
	// describe lists what the picture holds, for someone who cannot see it.
	describe() []text.Message
}

// Effect is what the last command did to a part of a picture.
type Effect uint8

// The effects, from the slightest.
const (
	Untouched Effect = iota
	Passed           // walked over or compared on the way
	Read
	Changed
	Added
	Removed
)

func effectOf(mark meter.Mark) Effect {
	return [...]Effect{meter.Read: Read, meter.Added: Added, meter.Changed: Changed, meter.Removed: Removed}[mark.Effect]
}

// then is the effect that shows when one follows another on the same element.
func (e Effect) then(next Effect) Effect {
	if e == Removed && next == Added {
		return Changed
	}
	return max(e, next)
}

// telling adds the effect to what is said of an element.
func (e Effect) telling(what text.Message) text.Message {
	return text.M("describe."+[...]string{"untouched", "passed", "read", "changed", "added", "removed"}[e], "what", what)
}

// Ticking reports whether time alone will change the scene.
func (s *Scene) Ticking() bool { return s != nil && s.ticking }

// Describe puts panels into words, a sentence to a message.
func Describe(panels ...Panel) []text.Message {
	var said []text.Message
	for i, p := range panels {
		again := i > 0 && p.Key != nil && panels[i-1].Key != nil && panels[i-1].Key.Name == p.Key.Name
		if p.Key != nil && p.Key.Exists() && !again {
			said = append(said, p.Key.describe())
		}
		said = append(said, p.Caption...)
		if p.Picture != nil {
			said = append(said, p.Picture.describe()...)
		}
	}
	return said
}

// clip copies the start of s, so that a scene neither holds a large value alive
// nor points into bytes that will change.
func clip(s string) string { return strings.Clone(s[:min(len(s), meter.MaxText)]) }

// quoted is a user's text as it stands in a sentence.
func quoted(s string) string { return inQuotes(s, 32) }

func quotedAll(texts []string) string {
	all := make([]string, len(texts))
	for i, s := range texts {
		all[i] = quoted(s)
	}
	return strings.Join(all, ", ")
}

func inQuotes(s string, most int) string {
	end, more := len(s), ""
	if end > most {
		end, more = runeStart(s, most), "…"
	}
	q := resp.Quote(s[:end])
	if q == s[:end] {
		q = `"` + q + `"`
	}
	return q + more
}

// runeStart backs up from an offset to the start of the character that it is in.
func runeStart[T string | []byte](s T, at int) int {
	for back := at; back > 0 && back < len(s) && back > at-utf8.UTFMax; back-- {
		if utf8.RuneStart(s[back]) {
			return back
		}
	}
	return at
}

// counted is a message about n things.
func counted(id string, n int, namesAndValues ...any) text.Message {
	return text.M(id, append(namesAndValues, "count", text.Number(n))...)
}
