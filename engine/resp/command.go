package resp

import (
	"bytes"
	"io"
	"math"
	"strings"
)

// Redis's limits on what a client sends.
const (
	MaxInline  = 64 << 10  // bytes in an inline command, or in a length's line
	MaxBulk    = 512 << 20 // bytes in one argument
	MaxPending = 1 << 30   // bytes received and not yet run

	maxGuestArgs = 10
	maxGuestBulk = 16 << 10
)

const (
	readSize     = 16 << 10
	argOverhead  = 32 // what an argument takes beside its bytes: its span and its header
	keptArgs     = 1024
	keptBuffer   = 4 * readSize
	protocolFail = "ERR Protocol error: "
)

// ErrTooMuchInput reports input past MaxPending.
const ErrTooMuchInput = Error(protocolFail + "more than 1 GiB of input is waiting to be run")

// CommandReader cuts a client's bytes into commands, multibulk or inline. Fill
// and Next are separate so that a server can run everything that has arrived
// before it waits for more. Each byte is parsed once however the input is
// chopped up, and the buffer grows only when it is full of real data. The zero
// value is ready to use.
type CommandReader struct {
	// Guest applies the tight limits for a client that still owes a password.
	Guest bool

	buf     []byte
	start   int // where the current command begins in buf
	parsed  int // how much of it is understood
	scanned int // how far past that a line's end was looked for
	missing int // arguments still to come
	spans   []span
	args    []string
	texts   strings.Builder // the block that short commands are copied into
}

// span is an argument's place, from the start of its command.
type span struct{ from, to int }

// Fill reads from r once.
func (c *CommandReader) Fill(r io.Reader) error {
	pending := c.buf[c.start:]
	switch {
	case len(pending)+len(c.spans)*argOverhead >= MaxPending:
		return ErrTooMuchInput
	case len(pending) == cap(c.buf), cap(c.buf) > keptBuffer && len(pending) < cap(c.buf)/4:
		c.buf = append(make([]byte, 0, min(max(readSize, 2*len(pending)), MaxPending)), pending...)
	case c.start > 0:
		c.buf = append(c.buf[:0], pending...)
	}
	c.start = 0
	n, err := r.Read(c.buf[len(c.buf):cap(c.buf)])
	c.buf = c.buf[:len(c.buf)+n]
	if n > 0 {
		return nil
	}
	return err
}

// Size is how many bytes of memory the reader holds.
func (c *CommandReader) Size() int { return cap(c.buf) + len(c.spans)*argOverhead }

// Next returns the next command, or nil if it has not all arrived. The strings
// may be kept, but the slice is reused. An error is an Error to send to the
// client before closing the connection.
func (c *CommandReader) Next() ([]string, error) {
	for c.missing == 0 {
		if c.start == len(c.buf) {
			return nil, nil
		}
		if c.buf[c.start] != '*' {
			args, whole, err := c.inline()
			if !whole || len(args) > 0 {
				return args, err
			}
		} else if whole, err := c.count(); !whole {
			return nil, err
		}
	}
	for c.missing > 0 {
		if whole, err := c.argument(); !whole {
			return nil, err
		}
	}
	return c.finish(), nil
}

func (c *CommandReader) unparsed() []byte { return c.buf[c.start+c.parsed:] }

// find returns the offset of the next end byte in the unparsed input, or -1.
func (c *CommandReader) find(end byte) int {
	rest := c.unparsed()
	i := bytes.IndexByte(rest[c.scanned:], end)
	if i < 0 {
		c.scanned = len(rest)
		return -1
	}
	i, c.scanned = i+c.scanned, 0
	return i
}

func (c *CommandReader) inline() (args []string, whole bool, err error) {
	end := c.find('\n')
	if end < 0 {
		return nil, false, c.overlong("too big inline request")
	}
	if args, err = Split(string(c.unparsed()[:end])); err != nil {
		return nil, false, Error(protocolFail + "unbalanced quotes in request")
	}
	c.start += end + 1
	return args, true, nil
}

func (c *CommandReader) overlong(complaint Error) error {
	if len(c.unparsed()) > MaxInline {
		return protocolFail + complaint
	}
	return nil
}

// length reads a line such as "$12". Its size is 0 if the line is unfinished,
// and n is badLength if it holds no number.
func (c *CommandReader) length() (n int64, size int) {
	rest := c.unparsed()
	if len(rest) >= 4 && rest[2] == '\r' && rest[1]-'0' <= 9 && rest[0] != '\r' {
		c.scanned = 0
		return int64(rest[1] - '0'), 4
	}
	end := c.find('\r')
	if end < 0 || end+2 > len(rest) {
		return 0, 0
	}
	return parseLength(rest[min(1, end):end]), end + 2
}

const badLength = math.MaxInt64

func parseLength(digits []byte) int64 {
	sign := int64(1)
	if len(digits) > 1 && digits[0] == '-' {
		sign, digits = -1, digits[1:]
	}
	if len(digits) == 0 || len(digits) > 18 || digits[0] == '0' && (len(digits) > 1 || sign < 0) {
		return badLength
	}
	var n int64
	for _, d := range digits {
		if d-'0' > 9 {
			return badLength
		}
		n = n*10 + int64(d-'0')
	}
	return sign * n
}

func (c *CommandReader) count() (whole bool, err error) {
	n, size := c.length()
	switch {
	case size == 0:
		return false, c.overlong("too big mbulk count string")
	case n > math.MaxInt32:
		return false, Error(protocolFail + "invalid multibulk length")
	case n > maxGuestArgs && c.Guest:
		return false, Error(protocolFail + "unauthenticated multibulk length")
	case n <= 0:
		c.start += size
	default:
		c.parsed, c.missing = size, int(n)
	}
	return true, nil
}

func (c *CommandReader) argument() (whole bool, err error) {
	rest := c.unparsed()
	n, size := c.length()
	switch {
	case size == 0:
		return false, c.overlong("too big bulk count string")
	case rest[0] != '$':
		return false, Error(protocolFail + "expected '$', got '" + string(rest[:1]) + "'")
	case n < 0 || n > MaxBulk:
		return false, Error(protocolFail + "invalid bulk length")
	case n > maxGuestBulk && c.Guest:
		return false, Error(protocolFail + "unauthenticated bulk length")
	case len(rest) < size+int(n)+2:
		return false, nil
	}
	from := c.parsed + size
	c.spans = append(c.spans, span{from, from + int(n)})
	c.parsed = from + int(n) + 2
	c.missing--
	return true, nil
}

// keep copies text out of the buffer. Short texts share a block, to spare an allocation each.
func (c *CommandReader) keep(text []byte) string {
	const block = 2 << 10
	if len(text) > block/4 {
		return string(text)
	}
	if c.texts.Cap()-c.texts.Len() < len(text) {
		c.texts.Reset()
		c.texts.Grow(block)
	}
	c.texts.Write(text)
	return c.texts.String()[c.texts.Len()-len(text):]
}

// finish copies the command out in one piece, which its arguments share.
func (c *CommandReader) finish() []string {
	first, last := c.spans[0].from, c.spans[len(c.spans)-1].to
	text := c.keep(c.buf[c.start+first : c.start+last])
	args := c.args[:0]
	for _, s := range c.spans {
		args = append(args, text[s.from-first:s.to-first])
	}
	c.start, c.parsed = c.start+c.parsed, 0
	c.args, c.spans = args, c.spans[:0]
	if len(args) > keptArgs || len(text) > keptBuffer {
		c.args, c.spans = nil, nil
	}
	return args
}
