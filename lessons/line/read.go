package line

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read yields each line of a file or a paste as it arrives, blank ones too, so
// that a caller can number them. Lines end in LF, CRLF or, as terminals paste
// them, CR. A byte-order mark selects UTF-8 or UTF-16; without one, bytes pass
// as they are. An error comes last, and is a *Refusal for a line past MaxLength.
func Read(r io.Reader) iter.Seq2[string, error] {
	return ReadTyped(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
}

// ReadTyped is Read for a keyboard, where looking for a byte-order mark would hold back a first, empty line.
func ReadTyped(r io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, MaxLength+len("\n\n"))
		lines.Split(new(cutter).cut)
		for lines.Scan() {
			if !yield(lines.Text(), nil) {
				return
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield("", tooLong())
		} else if err != nil {
			yield("", err)
		}
	}
}

// cutter finds the ends of lines, looking at each byte once.
type cutter struct {
	searched int
	afterCR  bool
}

func (c *cutter) cut(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if c.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	from := max(start, c.searched)
	if i := bytes.IndexAny(data[from:], "\r\n"); i >= 0 {
		end := from + i
		c.searched, c.afterCR = 0, data[end] == '\r'
		return end + 1, data[start:end], nil
	}
	if atEOF && len(data) > start {
		c.searched = 0
		return len(data), data[start:], nil
	}
	c.searched = len(data)
	return 0, nil, nil
}
