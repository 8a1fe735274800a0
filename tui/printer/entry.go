package printer

import (
	"io"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
)

type lineJSON struct {
	Line       string `json:"line"`
	Reply      string `json:"reply"`
	Complexity string `json:"complexity"`
	Steps      int64  `json:"steps"`
	RoundTrips int64  `json:"round_trips"`
	ReplyBytes int64  `json:"reply_bytes"`
	Error      string `json:"error,omitempty"` // why the line was not run
}

// Entry prints a line's replies as redis-cli would, and its notes beside them. It is a tutor.Listener.
func (p *Printer) Entry(number int, entry *attempt.Entry, lang text.Lang) error {
	p.speak(lang)
	if p.asJSON {
		p.entryAsJSON(entry)
	} else if len(entry.Replies) > 0 {
		p.line(entry.Printed())
	}
	p.notesOf(number, entry)
	// Writing nothing returns the error of an earlier write.
	_, err := p.out.Write(nil)
	return err
}

func (p *Printer) notesOf(number int, entry *attempt.Entry) {
	if entry.Refused {
		p.refusals++
	}
	for _, note := range entry.Notes {
		p.note(text.M("tutor.at_line", "line", number, "what", note))
	}
}

func (p *Printer) entryAsJSON(entry *attempt.Entry) {
	object := &lineJSON{
		Line: entry.Line, Reply: entry.Printed(),
		Steps: entry.Cost.Steps.Total(), RoundTrips: entry.Cost.RoundTrips, ReplyBytes: entry.Cost.ReplyBytes,
	}
	if p.waiting != nil && entry.Line == "" && len(entry.Replies) > 0 {
		p.waiting.Reply = object.Reply
		for _, reply := range entry.Replies {
			p.waiting.ReplyBytes += int64(resp.Size(reply.Value, reply.Protocol))
		}
		p.release()
		return
	}
	p.release()
	if !entry.Formula.IsZero() {
		object.Complexity = entry.Formula.String()
	}
	if entry.Refused {
		object.Error = p.words.Say(entry.Notes[0])
	}
	if entry.Command != nil && entry.Command.Has(table.Blocking) && len(entry.Replies) == 0 {
		p.waiting = object
		return
	}
	p.json(object)
}

func (p *Printer) release() {
	if p.waiting != nil {
		p.json(p.waiting)
		p.waiting = nil
	}
}

// Trouble notes errors and what the tutor says, but no other replies. It is a tutor.Listener.
func (p *Printer) Trouble(number int, entry *attempt.Entry, lang text.Lang) error {
	p.speak(lang)
	troubled := entry.Refused || entry.Command == nil && len(entry.Replies) == 0
	for _, reply := range entry.Replies {
		if reply.Value.IsError() {
			troubled = true
			p.note(text.M("tutor.at_line", "line", number, "what", reply.Printed()))
		}
	}
	if troubled {
		p.notesOf(number, entry)
	}
	return nil
}

// Refusals is how many lines were not run.
func (p *Printer) Refusals() int { return p.refusals }

// KeepingUpWith returns a reader that writes out what is ready before it waits
// for more, so that whoever types or pipes lines sees each reply at once.
func (p *Printer) KeepingUpWith(in io.Reader) io.Reader { return flushingReader{in, p} }

type flushingReader struct {
	in      io.Reader
	printer *Printer
}

func (r flushingReader) Read(b []byte) (int, error) {
	_ = r.printer.out.Flush()
	return r.in.Read(b)
}
