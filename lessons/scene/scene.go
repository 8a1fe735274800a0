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
	"kvtutor/content/text"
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
	Last   Command
	// Scroll moves the focus this many elements on from what was touched.
	Scroll int
	// Search narrows the key list to the keys that contain it, or that match it
	// if it is a glob pattern.
	Search string
}

// Command is a command that has run. The zero Command is none.
type Command struct {
	Args  []string
	Reply resp.Value
	Trace *meter.Trace
}

// Scene is everything that the data pane can show. It never changes.
type Scene struct {
	// Data shows values as their user thinks of them, and XRay as they are
	// stored. In each, the panel that matters most comes first.
	Data, XRay []Panel
	Keys       KeyList
	// Scroll is the request's, held within the value.
	Scroll int

	replay replay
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

// Frames is the number of frames in the replay of the last command.
func (s *Scene) Frames() int {
	if s == nil {
		return 0
	}
	return len(s.replay.moves)
}

// Describe puts panels into words, a sentence to a message.
func Describe(panels ...Panel) []text.Message {
	var said []text.Message
	for _, p := range panels {
		said = append(said, p.Caption...)
		if p.Picture != nil {
			said = append(said, p.Picture.describe()...)
		}
	}
	return said
}

type replay struct{ moves []meter.Move }
