// Package printer writes what the commands without a screen have to say, as
// plain text or as JSON. The JSON is a contract that other programs rely on.
package printer

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"kvtutor/content/text"
)

// Printer writes results to one stream and notes to another. An error in
// writing is kept, and returned when the output is flushed.
type Printer struct {
	out    *bufio.Writer
	notes  io.Writer
	words  *text.Catalog
	asJSON bool

	refusals int
	waiting  *lineJSON // a line that has blocked, whose reply may come next
}

// New returns a printer.
func New(out, notes io.Writer, words *text.Catalog, asJSON bool) *Printer {
	return &Printer{out: bufio.NewWriterSize(out, 64<<10), notes: notes, words: words, asJSON: asJSON}
}

// Flush writes all that is held back.
func (p *Printer) Flush() error {
	p.release()
	return p.out.Flush()
}

func (p *Printer) line(parts ...any) { _, _ = fmt.Fprintln(p.out, parts...) }

func (p *Printer) json(value any) {
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
}

// note keeps the two streams in order for someone who watches both.
func (p *Printer) note(m text.Message) {
	_ = p.out.Flush()
	_, _ = fmt.Fprintln(p.notes, p.words.Say(m))
}

func (p *Printer) speak(lang text.Lang) {
	if lang != p.words.Lang() {
		p.words = text.New(lang)
	}
}

func mark(passed bool) string {
	if passed {
		return "✓"
	}
	return "·"
}
