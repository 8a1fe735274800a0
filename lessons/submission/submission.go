// Package submission is the one file that a learner hands in, or carries to
// another machine: their transcripts, as JSON.
package submission

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
)

// Format is the version of the file's format.
const Format = 1

// The limits of a file.
const (
	MaxSize     = 32 << 20 // bytes
	MaxAttempts = 10_000
	MaxEvents   = 500_000
	MaxName     = 100 // characters
	// MaxSeeds bounds how many times over a file can have each step's data built.
	MaxSeeds = 16
)

// Submission is one learner's work in one pack.
type Submission struct {
	Name           string
	Pack, PackHash string
	Exam           bool
	Transcripts    []*attempt.Transcript // oldest first
	// Place and Passes are only for Import. No grade rests on them.
	Place  string
	Passes []string
}

// Of gathers what a book holds.
func Of(name string, p *pack.Pack, book *progress.Book) (*Submission, error) {
	hash, err := p.Hash()
	if err != nil {
		return nil, err
	}
	s := &Submission{Name: strings.TrimSpace(name), Pack: p.ID, PackHash: hash, Exam: p.IsExam(), Place: book.Get(progress.Place), Passes: book.Passes()}
	if s.Transcripts, err = book.Transcripts(); err != nil {
		return nil, err
	}
	return s, s.withinLimits()
}

func (s *Submission) withinLimits() error {
	events, seeds := 0, map[uint64]bool{}
	for _, t := range s.Transcripts {
		events, seeds[t.Seed] = events+len(t.Events), true
	}
	switch n := utf8.RuneCountInString(s.Name); {
	case strings.TrimSpace(s.Name) == "" || n > MaxName || !utf8.ValidString(s.Name):
		return fail("bad_name", "limit", MaxName)
	case len(s.Transcripts) > MaxAttempts:
		return fail("many_attempts", "limit", text.Number(MaxAttempts))
	case events > MaxEvents:
		return fail("many_events", "limit", text.Number(MaxEvents))
	case len(seeds) > MaxSeeds:
		return fail("many_seeds", "limit", MaxSeeds)
	}
	return nil
}

// Save writes the file whole or not at all. It replaces nothing but an earlier submission.
func (s *Submission) Save(path string) error {
	if old, err := os.Open(path); err == nil {
		defer old.Close()
		if info, err := old.Stat(); err == nil && !info.Mode().IsRegular() {
			return fail("would_overwrite", "file", path)
		} else if _, unread := Read(old); err == nil && info.Size() > 0 && unread != nil {
			return fail("would_overwrite", "file", path)
		}
		_ = old.Close() // Windows replaces no open file
	}
	draft, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(s.Write(draft), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Write writes the file's content.
func (s *Submission) Write(w io.Writer) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	if err := encoder.Encode(fileOf(s)); err != nil {
		return err
	}
	if data.Len() > MaxSize {
		return tooLarge()
	}
	_, err := data.WriteTo(w)
	return err
}

// Read reads a file from anyone. It stops at MaxSize, so the file need not end.
func Read(r io.Reader) (*Submission, error) {
	limited := &io.LimitedReader{R: r, N: MaxSize + 1}
	data, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	switch {
	case limited.N == 0:
		return nil, tooLarge()
	case err != nil:
		return nil, err
	case !utf8.Valid(data) && json.Valid(data):
		return nil, fail("not_utf8")
	}
	var version struct {
		Format int `json:"kvtutor_submission"`
	}
	switch err := json.Unmarshal(data, &version); {
	case err != nil:
		return nil, explain(err, data)
	case version.Format > Format:
		return nil, fail("newer", "format", version.Format, "known", Format)
	case version.Format < 1:
		return nil, fail("other_file")
	}
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, explain(err, data)
	}
	s := f.submission()
	if err := s.withinLimits(); err != nil {
		return nil, err
	}
	return s, nil
}

func explain(err error, data []byte) error {
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	mistyped, other := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case len(data) == 0 || broken && syntax.Offset >= int64(len(data)) && bytes.HasPrefix(data, []byte("{")):
		return fail("truncated")
	case !bytes.Contains(data, []byte(`"kvtutor_submission"`)) || other && mistyped.Field == "":
		return fail("other_file")
	case broken:
		return fail("damaged", "line", 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
	case other:
		return fail("bad_field", "field", mistyped.Field)
	}
	return err
}

// Import adds to a book the attempts and passes that it lacks, and takes nothing
// away. It returns how many attempts were new.
func (s *Submission) Import(book *progress.Book) (added int, err error) {
	kept, err := book.Transcripts()
	if err != nil {
		return 0, err
	}
	for _, t := range s.Transcripts {
		if slices.ContainsFunc(kept, func(k *attempt.Transcript) bool { return continues(k, t) }) {
			continue
		}
		// An attempt that went on elsewhere is still one attempt.
		latest, err := book.Latest(t.Step)
		if err != nil {
			return 0, err
		}
		if latest != nil && !slices.Contains(s.Transcripts, latest) && continues(t, latest) {
			latest.Events, t = t.Events, latest
		}
		book.Keep(t)
		added++
	}
	for _, step := range s.Passes {
		book.Pass(step)
	}
	if added > 0 {
		book.Set(progress.Place, s.Place)
	}
	return added, book.Save()
}

// continues reports whether a transcript starts with all of another.
func continues(t, start *attempt.Transcript) bool {
	return t.Header == start.Header && len(t.Events) >= len(start.Events) && slices.Equal(t.Events[:len(start.Events)], start.Events)
}

func fail(id string, namesAndValues ...any) error {
	return text.Fail("submission."+id, namesAndValues...)
}

func tooLarge() error { return fail("too_large", "limit", text.Bytes(MaxSize)) }
