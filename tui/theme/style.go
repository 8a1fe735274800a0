// Package theme says how the screen looks. Drawing code names what a thing is,
// with a Style and a glyph; a Theme turns that into what one terminal can show.
//
// Colour is never the only signal: a style that carries a meaning has a glyph
// to go with it, and an attribute that stands in when there is no colour.
package theme

// Style is a role, optionally joined with attributes, as in Good|Bold.
// The zero Style is the terminal's own text.
type Style uint16

// The roles.
const (
	Plain    Style = iota
	Muted          // labels, units and other secondary text
	Faint          // borders, empty slots and what was folded away
	Accent         // what to look at or press next
	Title          // headings
	Selected       // the chosen row or tab
	Good           // passed; goes with Pass
	Bad            // failed or an error; goes with Fail
	Warn           // deserves care; goes with Note

	Command // a command's name
	Option  // a keyword among the arguments
	Key     // a key's name
	Number
	String
	Code // code inside a sentence

	Read    // an element the last command read; goes with MarkRead
	Added   // goes with MarkAdded
	Changed // goes with MarkChanged
	Removed // goes with MarkRemoved
	Path    // the way the last command took; goes with the heavy lines

	Series1 // chart series, each with its own marker
	Series2
	Series3
	Series4

	roles
)

// The attributes.
const (
	Bold Style = 1 << (8 + iota)
	Italic
	Underline
	Strike
	Reverse
	dim
)

// Role is the style without its attributes.
func (s Style) Role() Style { return s & 0xff }

// Series returns the style and marker of a chart's nth series, counting from 0.
func Series(n int) (Style, string) {
	markers := [...]string{Dot, Diamond, Square, Triangle}
	n %= len(markers)
	return Series1 + Style(n), markers[n]
}
