package theme

import (
	"image/color"
	"math"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

func TestEveryGlyphHasOneTwin(t *testing.T) {
	for _, pair := range twins {
		if n := utf8.RuneCountInString(pair[0]); n != len(pair[1]) || n != ansi.StringWidth(pair[0]) {
			t.Errorf("%q does not line up with %q", pair[0], pair[1])
		}
	}
}

// luminance is WCAG's relative luminance.
func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 { return math.Pow((float64(v)/0xffff+0.055)/1.055, 2.4) }
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextCanBeRead(t *testing.T) {
	dark, light := color.Gray{Y: 0x1c}, color.Gray{Y: 0xff}
	for _, c := range []struct {
		background Background
		on         color.Color
		contrast   float64
	}{{Dark, dark, 4.5}, {Light, light, 4.2}, {Unknown, dark, 2.5}, {Unknown, light, 2.5}} {
		for _, colors := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
			for role := range roles {
				ink := Theme{Background: c.background, Colors: colors}.Color(role)
				if ink == nil || role == Faint {
					continue
				}
				a, b := luminance(ink)+0.05, luminance(c.on)+0.05
				if got := max(a/b, b/a); got < c.contrast {
					t.Errorf("role %d on background %d in %v has contrast %.1f", role, c.background, colors, got)
				}
			}
		}
	}
}

func TestFewerColors(t *testing.T) {
	if got := (Theme{Colors: colorprofile.ASCII}).Sequence(Bad | Underline); got != "\x1b[0;1;4m" {
		t.Errorf("without colour: %q", got)
	}
	if got := (Theme{Colors: colorprofile.ANSI, Background: Light}).Sequence(Bad); got != "\x1b[0;31m" {
		t.Errorf("with 16 colours: %q", got)
	}
}
