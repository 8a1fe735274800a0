package theme

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// Background is what is known of the terminal's background.
type Background uint8

// The backgrounds. Unknown gets mid-tones that can be read on either.
const (
	Unknown Background = iota
	Dark
	Light
)

// Theme is what one terminal can show. The zero Theme has no colour.
type Theme struct {
	Background Background
	Colors     colorprofile.Profile
	// ASCII draws every glyph as its Twin.
	ASCII bool
}

// On is the theme once the terminal has said whether its background is dark.
func (t Theme) On(dark bool) Theme {
	if t.Background = Light; dark {
		t.Background = Dark
	}
	return t
}

// look is one role on every kind of terminal.
type look struct {
	dark, light     string // with 256 colours or more
	dark16, light16 string
	always          Style // attributes with or without colour
	colorless       Style // attributes that stand in for the colour
}

var looks = [roles]look{
	Muted:    {"#9c9ea4", "#63666d", "", "", 0, dim},
	Faint:    {"#596075", "#a3a9b5", "8", "8", 0, dim},
	Accent:   {"#7aa2f7", "#1f5fd1", "14", "4", 0, Bold},
	Title:    {"", "", "", "", Bold, 0},
	Selected: {"#7aa2f7", "#1f5fd1", "14", "4", Reverse, 0},
	Good:     {"#87d787", "#17752f", "10", "2", 0, Bold},
	Bad:      {"#ff8787", "#c4222e", "9", "1", 0, Bold},
	Warn:     {"#e5b567", "#945800", "11", "5", 0, Bold},

	Command: {"#7aa2f7", "#1f5fd1", "14", "4", Bold, 0},
	Option:  {"#c3a1f7", "#7d3fc8", "13", "5", 0, 0},
	Key:     {"#6fd3d3", "#00707d", "6", "4", 0, 0},
	Number:  {"#ffaf87", "#b04a00", "3", "1", 0, 0},
	String:  {"#afd787", "#3d7300", "2", "2", 0, 0},
	Code:    {"#6fd3d3", "#00707d", "6", "4", 0, Underline},

	Read:    {"#7aa2f7", "#1f5fd1", "14", "4", Bold, 0},
	Added:   {"#87d787", "#17752f", "10", "2", Bold, 0},
	Changed: {"#e5b567", "#945800", "11", "5", Bold, 0},
	Removed: {"#ff8787", "#c4222e", "9", "1", Strike, 0},
	Path:    {"#ffaf5f", "#b04a00", "11", "1", Bold, 0},

	Series1: {"#7aa2f7", "#1f5fd1", "14", "4", 0, 0},
	Series2: {"#ffaf5f", "#b04a00", "11", "1", 0, 0},
	Series3: {"#87d787", "#17752f", "10", "2", 0, 0},
	Series4: {"#c3a1f7", "#7d3fc8", "13", "5", 0, 0},
}

// Color is a style's colour on this terminal, or nil for the terminal's own.
func (t Theme) Color(s Style) color.Color {
	l := looks[s.Role()]
	dark, light := l.dark, l.light
	if t.Colors == colorprofile.ANSI {
		dark, light = l.dark16, l.light16
	}
	switch {
	case t.Colors < colorprofile.ANSI || dark == "":
		return nil
	case t.Background == Unknown && t.Colors > colorprofile.ANSI:
		return t.Colors.Convert(lipgloss.Blend1D(3, lipgloss.Color(dark), lipgloss.Color(light))[1])
	default:
		return t.Colors.Convert(lipgloss.LightDark(t.Background != Light)(lipgloss.Color(light), lipgloss.Color(dark)))
	}
}

// Sequence is the escape sequence that switches to a style from any other.
func (t Theme) Sequence(s Style) string {
	sgr := ansi.Style{}.Reset()
	l := looks[s.Role()]
	attributes := s | l.always
	if c := t.Color(s); c != nil {
		sgr = sgr.ForegroundColor(c)
	} else {
		attributes |= l.colorless
	}
	for _, a := range [...]struct {
		bit  Style
		code string
	}{{Bold, "1"}, {dim, "2"}, {Italic, "3"}, {Underline, "4"}, {Reverse, "7"}, {Strike, "9"}} {
		if attributes&a.bit != 0 {
			sgr = append(sgr, a.code)
		}
	}
	return sgr.String()
}
