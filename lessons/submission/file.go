package submission

import (
	"encoding/json"
	"slices"
	"unicode/utf8"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/line"
)

type file struct {
	Format   int           `json:"kvtutor_submission"`
	Name     string        `json:"name"`
	Pack     string        `json:"pack"`
	PackHash string        `json:"pack_hash"`
	Exam     bool          `json:"exam"`
	Place    string        `json:"place"`
	Passes   []string      `json:"passes"`
	Attempts []fileAttempt `json:"attempts"`
}

type fileAttempt struct {
	attempt.Header
	Events []fileEvent `json:"events"`
}

type fileEvent struct {
	attempt.Event
	// Bytes stands in for a text that is not UTF-8, which a JSON string cannot hold.
	Bytes []byte `json:"base64,omitempty"`
}

// UnmarshalJSON refuses a bad attempt at once, before more like it can fill memory.
func (a *fileAttempt) UnmarshalJSON(data []byte) error {
	type fields fileAttempt
	switch err := json.Unmarshal(data, (*fields)(a)); {
	case err != nil:
		return err
	case a.Format > attempt.Format:
		return fail("newer", "format", a.Format, "known", attempt.Format)
	case a.Format < 1 || a.Step == "" || len(a.Engine) > MaxName:
		return fail("bad_field", "field", "attempts")
	}
	return nil
}

// UnmarshalJSON does the same for an event.
func (e *fileEvent) UnmarshalJSON(data []byte) error {
	type fields fileEvent
	if err := json.Unmarshal(data, (*fields)(e)); err != nil {
		return err
	}
	if e.Bytes != nil {
		e.Text = string(e.Bytes)
	}
	if !slices.Contains(attempt.Kinds(), e.Kind) || e.N < 0 || len(e.Text) > line.MaxLength {
		return fail("bad_field", "field", "events")
	}
	return nil
}

func fileOf(s *Submission) file {
	f := file{Format, s.Name, s.Pack, s.PackHash, s.Exam, s.Place, append([]string{}, s.Passes...), make([]fileAttempt, len(s.Transcripts))}
	for i, t := range s.Transcripts {
		f.Attempts[i] = fileAttempt{t.Header, make([]fileEvent, len(t.Events))}
		for at, e := range t.Events {
			event := fileEvent{Event: e}
			if !utf8.ValidString(e.Text) {
				event.Text, event.Bytes = "", []byte(e.Text)
			}
			f.Attempts[i].Events[at] = event
		}
	}
	return f
}

func (f file) submission() *Submission {
	s := &Submission{Name: f.Name, Pack: f.Pack, PackHash: f.PackHash, Exam: f.Exam, Place: f.Place, Passes: f.Passes}
	for _, a := range f.Attempts {
		t := &attempt.Transcript{Header: a.Header, Events: make([]attempt.Event, len(a.Events))}
		for i, e := range a.Events {
			t.Events[i] = e.Event
		}
		s.Transcripts = append(s.Transcripts, t)
	}
	return s
}
