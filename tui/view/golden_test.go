package view_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/lessons/growth"
	"kvtutor/lessons/scene"
	"kvtutor/lessons/scene/scenetest"
	"kvtutor/tui/canvas"
	"kvtutor/tui/pane"
	"kvtutor/tui/theme"
	"kvtutor/tui/view"
)

var (
	update  = flag.Bool("update", false, "rewrite the golden files")
	gallery = flag.String("gallery", "", "also write the screens to this folder in colour, dark and light, to look at with cat")
)

// panes are the insides of the data pane at 80x24 and at 140x40.
var panes = [...][2]int{{76, 6}, {72, 20}}

func screen(s *scene.Scene, o view.Options, width, height int) canvas.Canvas {
	c := canvas.New(width+4, height+2)
	view.Draw(c.Box(theme.Faint).Inset(1, 0), s, o)
	c.Caption(0, view.Title(s, o), nil)
	return c
}

// shots draws a scene in the ways that a script's line asks for.
func shots(s *scene.Scene, ways string, words *text.Catalog) (screens []canvas.Canvas) {
	for _, way := range ways {
		o := view.Options{Words: words, Mode: view.Mode(strings.IndexRune("dxrk", way))}
		if o.Mode == view.Replay {
			for o.Frame = range s.Frames() {
				screens = append(screens, screen(s, o, panes[0][0], panes[0][1]))
			}
			o.Frame = s.Frames() / 2
			screens = append(screens, screen(s, o, panes[1][0], panes[1][1]))
			continue
		}
		for _, size := range panes {
			screens = append(screens, screen(s, o, size[0], size[1]))
		}
	}
	return screens
}

// chart measures the growth of the stage's last command.
func chart(ctx context.Context, stage *scenetest.Stage, largest int) *growth.Chart {
	plan, err := growth.For(stage.Engine, *stage.Request.Last)
	if err != nil {
		return &growth.Chart{Instead: text.Of(err)}
	}
	return growth.Pending(plan).Measure(ctx, engine.Options{}, largest, func(*growth.Chart) {})
}

func charts(g *growth.Chart, words *text.Catalog) (screens []canvas.Canvas) {
	for _, size := range panes {
		c, kit := canvas.New(size[0]+4, size[1]+2), pane.Kit{Words: words}
		kit.Growth(c.Box(theme.Faint).Inset(1, 0), g)
		c.Caption(0, kit.GrowthTitle(g), nil)
		screens = append(screens, c)
	}
	return screens
}

// TestGolden plays each script in testdata. A line that starts with some of
// d, x, r and k and then "> " is drawn as Data, X-ray, replay and the key list.
// With g it is charted to 10,000 elements, and with G to a million.
func TestGolden(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/*.redis")
	if len(scripts) == 0 {
		t.Fatal("no scripts")
	}
	words, drawn := text.New(text.English), regexp.MustCompile(`^([dxrk]+|g|G)> (.*)`)
	for _, script := range scripts {
		name := strings.TrimSuffix(filepath.Base(script), ".redis")
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); testing.Short() && strings.HasPrefix(name, "million") {
				t.Skip("fills a million elements")
			}
			lines, err := os.ReadFile(script)
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			var all []canvas.Canvas
			stage := scenetest.New(t)
			for line := range strings.Lines(string(lines)) {
				parts := drawn.FindStringSubmatch(line)
				if parts == nil {
					stage.Play(line)
					continue
				}
				fmt.Fprintf(&got, "> %s\n", parts[2])
				var screens []canvas.Canvas
				s := stage.Play(parts[2])
				if largest, charted := map[string]int{"g": 10_000, "G": growth.Million}[parts[1]]; charted {
					screens = charts(chart(t.Context(), stage, largest), words)
				} else {
					screens = shots(s, parts[1], words)
				}
				for _, c := range screens {
					got.WriteString(compact(c))
					all = append(all, c)
				}
			}
			compare(t, "testdata/"+name+".golden", got.String())
			exhibit(t, name, all)
		})
	}
}

// compact writes a screen without its border, and with runs of empty rows counted.
func compact(c canvas.Canvas) string {
	title := strings.Trim(c.Sub(1, 0, c.Width()-2, 1).String(), "─ ")
	body := regexp.MustCompile(`\n{4,}`).ReplaceAllStringFunc(strings.TrimRight(c.Inset(2, 1).String(), "\n"), func(run string) string {
		return fmt.Sprintf("\n(%d empty rows)\n", len(run)-1)
	})
	return fmt.Sprintf("== %dx%d %s\n%s\n", c.Width()-4, c.Height()-2, title, body)
}

func compare(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	gotScreens, wantScreens := strings.Split(got, "== "), strings.Split(string(want), "== ")
	for i := range min(len(gotScreens), len(wantScreens)) {
		if gotScreens[i] != wantScreens[i] {
			t.Fatalf("screen %d differs from %s (-update rewrites it)\ngot  %s\nwant %s", i, path, gotScreens[i], wantScreens[i])
		}
	}
	if len(gotScreens) != len(wantScreens) {
		t.Fatalf("drew %d screens, but %s has %d", len(gotScreens)-1, path, len(wantScreens)-1)
	}
}

func exhibit(t *testing.T, name string, screens []canvas.Canvas) {
	t.Helper()
	if *gallery == "" {
		return
	}
	for shade, background := range map[string]theme.Background{"dark": theme.Dark, "light": theme.Light} {
		printer := canvas.NewPrinter(theme.Theme{Background: background, Colors: colorprofile.ANSI256})
		var out strings.Builder
		for _, c := range screens {
			out.WriteString(printer.Print(c) + "\n")
		}
		if err := os.WriteFile(filepath.Join(*gallery, name+"."+shade), []byte(out.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func goldenText(t *testing.T) string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.golden")
	var all []byte
	for _, path := range paths {
		golden, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, golden...)
	}
	if len(all) == 0 {
		t.Fatal("no golden screens")
	}
	return string(all)
}
