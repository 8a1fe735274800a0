package submission

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/progress"
)

func transcript(step string, lines ...string) *attempt.Transcript {
	t := &attempt.Transcript{Header: attempt.Header{Format: attempt.Format, Step: step, Seed: 1<<64 - 1, Hash: "h", Engine: "1"}}
	for _, typed := range lines {
		t.Events = append(t.Events, attempt.Event{Kind: attempt.Typed, Client: 1, Text: typed})
	}
	return t
}

func sample() *Submission {
	return &Submission{
		Name: "Zoë 山田", Pack: "demo", PackHash: "p", Place: "a/two", Passes: []string{"a/one"},
		Transcripts: []*attempt.Transcript{transcript("a/one", "SET a \xff\x00<b>"), transcript("a/two", "GET a")},
	}
}

func fileText(tb testing.TB, s *Submission) string {
	tb.Helper()
	var out strings.Builder
	if err := s.Write(&out); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestAFileReadsBackHoweverItWasSaved(t *testing.T) {
	plain := fileText(t, sample())
	windows := strings.ReplaceAll(plain, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, saved := range []string{plain, "\ufeff" + windows, wide} {
		if got, err := Read(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%.20q: got %+v, %v", saved, got, err)
		}
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	sound := fileText(t, sample())
	edited := func(old, with string) string { return strings.Replace(sound, old, with, 1) }
	many := func(n int, change func(i int, t *attempt.Transcript)) string {
		s := sample()
		for i := range n {
			s.Transcripts = append(s.Transcripts, transcript("a/one"))
			change(i, s.Transcripts[len(s.Transcripts)-1])
		}
		return fileText(t, s)
	}
	for _, c := range [][2]string{
		{"other_file", "SET a 1\n"},
		{"other_file", `{"name": "Ana"}`},
		{"other_file", `[{"name": "Ana"}]`},
		{"damaged", "```json\n" + sound + "```\n"},
		{"damaged", edited(`"pack":`, `"pack"`)},
		{"not_utf8", edited("Zoë 山田", "Zo\xeb")},
		{"newer", edited(`"kvtutor_submission": 1`, `"kvtutor_submission": 2, "attempts": "other"`)},
		{"newer", edited(`"format": 1`, `"format": 2`)},
		{"bad_field", edited(`"line"`, `"win"`)},
		{"bad_field", edited(`"client": 1`, `"n": -1`)},
		{"bad_field", edited(`"exam": false`, `"exam": 3`)},
		{"bad_name", edited("Zoë 山田", " ")},
		{"bad_name", edited("Zoë 山田", strings.Repeat("a", MaxName+1))},
		{"many_attempts", many(MaxAttempts, func(int, *attempt.Transcript) {})},
		{"many_seeds", many(MaxSeeds, func(i int, t *attempt.Transcript) { t.Seed = uint64(i) })},
	} {
		if _, err := Read(strings.NewReader(c[1])); err == nil || text.Of(err).ID != "submission."+c[0] {
			t.Errorf("%.60q: got %v, want %s", c[1], err, c[0])
		}
	}
	for n := range len(strings.TrimSpace(sound)) {
		if _, err := Read(strings.NewReader(sound[:n])); err == nil || text.Of(err).ID != "submission.truncated" {
			t.Fatalf("cut at %d: got %v", n, err)
		}
	}
}

// spaces never ends.
type spaces struct{ read int }

func (s *spaces) Read(p []byte) (int, error) {
	s.read += copy(p, bytes.Repeat([]byte(" "), len(p)))
	return len(p), nil
}

func TestAFileThatNeverEndsIsReadNoFurtherThanTheLimit(t *testing.T) {
	endless := new(spaces)
	_, err := Read(io.MultiReader(strings.NewReader("{"), endless))
	if err == nil || text.Of(err).ID != "submission.too_large" || endless.read > MaxSize {
		t.Errorf("got %v after %d bytes", err, endless.read)
	}
}

func TestSaveReplacesOnlyASubmission(t *testing.T) {
	dir := t.TempDir()
	mine, notes := filepath.Join(dir, "ana.json"), filepath.Join(dir, "notes.txt")
	if err := os.WriteFile(notes, []byte("my notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path  string
		saves bool
	}{{mine, true}, {mine, true}, {notes, false}, {dir, false}} {
		if err := sample().Save(c.path); (err == nil) != c.saves {
			t.Errorf("%s: got %v", c.path, err)
		}
	}
	entries, _ := os.ReadDir(dir)
	if kept, _ := os.ReadFile(notes); string(kept) != "my notes" || len(entries) != 2 {
		t.Errorf("the notes hold %q, among %v", kept, entries)
	}
}

func TestImportAddsAndTakesNothingAway(t *testing.T) {
	dir := t.TempDir()
	imports := func(s *Submission, wantAdded, wantKept int) *progress.Book {
		t.Helper()
		store := progress.Open(dir)
		t.Cleanup(func() { _ = store.Close() })
		book, _ := store.Book("", s.Pack)
		added, err := s.Import(book)
		if kept, _ := book.Transcripts(); err != nil || added != wantAdded || len(kept) != wantKept {
			t.Errorf("added %d and kept %d, %v; want %d and %d", added, len(kept), err, wantAdded, wantKept)
		}
		return book
	}
	imports(sample(), 2, 2)
	imports(sample(), 0, 2)
	further := &Submission{Pack: "demo", Place: "a/three", Passes: []string{"a/two"}, Transcripts: []*attempt.Transcript{transcript("a/two", "GET a", "GET b")}}
	imports(further, 1, 2)
	book := imports(sample(), 0, 2)
	if latest, _ := book.Latest("a/two"); len(latest.Events) != 2 || len(book.Passes()) != 2 || book.Get(progress.Place) != "a/three" {
		t.Errorf("an older file took away: %+v, %v, %s", latest, book.Passes(), book.Get(progress.Place))
	}
	imports(&Submission{Pack: "demo", Transcripts: []*attempt.Transcript{transcript("a/two", "GET c")}}, 1, 3)
}

func FuzzRead(f *testing.F) {
	f.Add(fileText(f, sample()))
	f.Fuzz(func(t *testing.T, file string) {
		if s, err := Read(strings.NewReader(file)); err == nil {
			if _, err := Read(strings.NewReader(fileText(t, s))); err != nil {
				t.Errorf("what was read cannot be handed in again: %v", err)
			}
		}
	})
}
