package attempt_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
)

var record = flag.Bool("record", false, "write what the transcripts in testdata/recorded give now")

// TestRecordedTranscripts holds replies, cursors and step counts to those that
// another build on another machine gave. In a file, the lines after "> " are
// the transcript. If what they give has to change, so has engine.Version.
func TestRecordedTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/recorded/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			recorded, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			want := strings.Split(strings.TrimSpace(string(recorded)), "\n")
			got := replayed(t, want)
			if *record {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
				return
			}
			lines := strings.Split(strings.TrimSpace(got), "\n")
			for i := range min(len(lines), len(want)) {
				if lines[i] != want[i] {
					t.Fatalf("%s:%d:\n got %s\nwant %s", file, i+1, lines[i], want[i])
				}
			}
			if len(lines) != len(want) {
				t.Fatalf("got %d lines, want %d", len(lines), len(want))
			}
		})
	}
}

// replayed replays a recording's transcript, and writes it out again with what each line gave.
func replayed(t *testing.T, recording []string) string {
	const seed = 7
	var out strings.Builder
	words, setup := text.New(text.English), new(attempt.Setups).Of(seed, nil, false)
	transcript := new(attempt.Transcript)
	var figures []string
	replay := func() *attempt.Attempt {
		a, err := attempt.Resume(t.Context(), setup, transcript, nil)
		if err != nil {
			t.Fatal(err)
		}
		return a
	}
	for _, l := range recording {
		typed, ok := strings.CutPrefix(l, "> ")
		if !ok {
			continue
		}
		transcript.Events = append(transcript.Events, attempt.Event{Kind: attempt.Typed, Client: 1, Text: typed})
		said := ""
		if strings.HasPrefix(typed, ":lab") { // a replay runs only the last experiment
			for _, f := range replay().Lab().Charts[0].Figures {
				said += fmt.Sprintf("%s %.9g\n", f.ID, f.Value)
			}
		}
		figures = append(figures, said)
	}
	for i, e := range replay().Console() {
		if e.Refused {
			t.Fatalf("%s: %s", e.Line, words.Say(e.Notes[0]))
		}
		fmt.Fprintf(&out, "> %s\n%s", e.Line, figures[i])
		if len(e.Replies) > 0 {
			fmt.Fprintln(&out, e.Printed())
		}
		if e.Cost.RoundTrips > 0 {
			fmt.Fprintf(&out, "[%d steps, %d round trips]\n", e.Cost.Steps.Total(), e.Cost.RoundTrips)
		}
	}
	return out.String()
}
