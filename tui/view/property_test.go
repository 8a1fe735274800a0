package view_test

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/scene"
	"kvtutor/lessons/scene/scenetest"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/canvas"
	"kvtutor/tui/pane"
	"kvtutor/tui/theme"
	"kvtutor/tui/view"
)

// seeded makes rapid's runs the same each time, unless a seed is asked for.
func seeded(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
}

// staysInside draws at a random size, inside a frame that must survive, and checks what would reach the terminal.
func staysInside(t *rapid.T, title canvas.Line, draw func(canvas.Canvas)) {
	width, height := rapid.IntRange(0, 130).Draw(t, "width"), rapid.IntRange(0, 30).Draw(t, "height")
	whole := canvas.New(width+2, height+2)
	whole.Fill(theme.Plain, "#")
	inside := whole.Inset(1, 1)
	inside.Clear()
	draw(inside)
	shown := ours.ReplaceAllString(canvas.NewPrinter(theme.Theme{Background: theme.Dark, Colors: colorprofile.ANSI256}).Print(whole), "")
	if err := framed(shown, width+2); err != nil {
		t.Fatalf("%v in\n%s", err, whole)
	}
	shown += title.String()
	if strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) || untold.MatchString(shown) {
		t.Fatalf("a control character or a message's id is on the screen: %q", shown)
	}
}

var (
	ours   = regexp.MustCompile("\x1b\\[(0[0-9;]*)?m") // each of the theme's sequences starts with a reset
	untold = regexp.MustCompile(`\b(view|scene|xray|move|describe|growth|cost|letter|unit)\.[a-z_]+|<no value>`)
)

func languages() *rapid.Generator[*text.Catalog] {
	return rapid.SampledFrom([]*text.Catalog{text.New(text.English), text.New(text.Japanese)})
}

func TestAnyChartAndCostStayInTheirRectangles(t *testing.T) {
	seeded(t)
	languages, commands := languages(), scenetest.Commands()
	rapid.Check(t, func(t *rapid.T) {
		stage, kit := scenetest.New(t), pane.Kit{Words: languages.Draw(t, "language")}
		stage.Play(scenetest.Shrunk)
		for range 5 {
			stage.Do(commands.Draw(t, "command")...)
			g, ran := chart(t.Context(), stage, 100), stage.Request.Last
			staysInside(t, kit.GrowthTitle(g), func(c canvas.Canvas) { kit.Growth(c, g) })
			last := &attempt.Entry{Command: ran.Command, Result: ran, Cost: attempt.Cost{Steps: ran.Steps, RoundTrips: 1}}
			if !ran.Reply.IsError() {
				last.Formula = ran.Command.Complexity().Formula
				last.Amounts = last.Formula.Fill(ran.Facts())
			}
			staysInside(t, kit.CostTitle(last), func(c canvas.Canvas) {
				lines, _ := kit.Cost(&tutor.Snapshot{Last: last}, c.Width(), c.Height())
				c.Lines(0, 0, lines)
			})
		}
	})
}

func TestAnySceneStaysInItsRectangle(t *testing.T) {
	seeded(t)
	languages, commands := languages(), scenetest.Commands()
	rapid.Check(t, func(t *rapid.T) {
		words := languages.Draw(t, "language")
		stage := scenetest.New(t)
		stage.Play(rapid.SampledFrom([]string{"PING", scenetest.Shrunk}).Draw(t, "thresholds"))
		if rapid.Bool().Draw(t, "crowded") {
			stage.Play(":fill list l 300", ":fill hash h 150", ":fill set e 150", ":fill zset z 150", ":fill stream x 120", ":fill keys 60",
				":client 2", `BLPOP "\x1b[2J" 9`, ":client 3", `PSUBSCRIBE * "\x1b[2J"`, ":client 1")
		}
		for range 25 {
			s := stage.Do(commands.Draw(t, "command")...)
			if line := rapid.SampledFrom([]string{"", "", "", "", ":scroll 7", ":scroll -90", ":scroll 999999", ":wait 2s", ":keys :", `:keys ""`}).Draw(t, "then"); line != "" {
				s = stage.Play(line)
			}
			for mode := view.Data; mode <= view.Keys; mode++ {
				o := view.Options{Words: words, Mode: mode, Frame: rapid.IntRange(-1, s.Frames()).Draw(t, "frame"), Row: rapid.IntRange(-1, 30).Draw(t, "row")}
				staysInside(t, view.Title(s, o), func(c canvas.Canvas) { view.Draw(c, s, o) })
			}
		}
	})
}

func framed(screen string, width int) error {
	rows := strings.Split(screen, "\n")
	for y, row := range rows {
		edge := y == 0 || y == len(rows)-1
		if ansi.StringWidth(row) != width || row[0] != '#' || row[len(row)-1] != '#' || edge && strings.Trim(row, "#") != "" {
			return fmt.Errorf("row %d has left its rectangle", y)
		}
	}
	return nil
}

// TestEveryGlyphHasAnASCIITwin reads the golden screens, which hold every picture.
func TestEveryGlyphHasAnASCIITwin(t *testing.T) {
	for _, r := range goldenText(t) {
		if r >= utf8.RuneSelf && ansi.StringWidth(string(r)) == 1 && theme.Twin(r) == r {
			t.Fatalf("%q would be drawn in ASCII mode", r)
		}
	}
}

// BenchmarkEnterToRepaint runs a command, builds its scene and prints the X-ray.
func BenchmarkEnterToRepaint(b *testing.B) {
	words := text.New(text.English)
	printer := canvas.NewPrinter(theme.Theme{Background: theme.Dark, Colors: colorprofile.ANSI256})
	for _, c := range []struct{ fill, command, member string }{
		{"keys", "GET", "key:"}, {"zset big", "ZRANK big", "m"}, {"hash big", "HGET big", "m"}, {"list big", "LINDEX big", ""},
	} {
		for _, n := range []int{10, 1_000_000} {
			b.Run(fmt.Sprint(strings.Fields(c.fill)[0], "/", n), func(b *testing.B) {
				stage := scenetest.New(b)
				var s *scene.Scene
				stage.Play(fmt.Sprint(":fill ", c.fill, " ", n))
				for i := 0; b.Loop(); i++ {
					s = stage.Play(fmt.Sprint(c.command, " ", c.member, i*7919%n))
					printer.Print(screen(s, view.Options{Words: words, Mode: view.XRay}, panes[1][0], panes[1][1]))
				}
			})
		}
	}
}
