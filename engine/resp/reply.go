package resp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// ErrMalformed is wrapped by the error for bytes that are not a reply.
var ErrMalformed = errors.New("malformed reply")

// maxDepth is how deeply a reply may nest. Redis's Lua stack ends sooner.
const maxDepth = 10_000

// ReadReply reads one reply in either protocol. Memory follows the bytes that
// arrive, not the lengths that they claim. Attributes are dropped. The error is
// io.EOF only if the input ends between replies.
func ReadReply(r *bufio.Reader) (Value, error) {
	if _, err := r.Peek(1); err != nil {
		return Value{}, err
	}
	v, err := readValue(r, 0)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return v, err
}

func readValue(r *bufio.Reader, depth int) (Value, error) {
	line, err := r.ReadString('\n')
	if err != nil {
		return Value{}, err
	}
	if len(line) < 3 || strings.IndexByte(line, '\r') != len(line)-2 || depth > maxDepth {
		return malformed(line)
	}
	mark, body := line[0], line[1:len(line)-2]
	switch {
	case mark == '+':
		return Status(body), nil
	case mark == '-':
		return Err(Error(body)), nil
	case mark == '(':
		return Value{Kind: KindBigNumber, Str: body}, nil
	case line == "_\r\n", line == "$-1\r\n":
		return Null(), nil
	case line == "*-1\r\n":
		return NullArray(), nil
	case line == "#t\r\n", line == "#f\r\n":
		return Bool(body == "t"), nil
	case mark == ',':
		if _, err := strconv.ParseFloat(body, 64); errors.Is(err, strconv.ErrSyntax) {
			return malformed(line)
		}
		return Decimal(body), nil
	}

	n, err := strconv.ParseInt(body, 10, 64)
	if err == nil && mark == ':' {
		return Int(n), nil
	}
	if err != nil || n < 0 || n > 1<<40 {
		return malformed(line)
	}
	switch mark {
	case '$':
		return readBlob(r, KindBulk, n)
	case '=':
		return readBlob(r, KindVerbatim, n)
	case '!':
		return readBlob(r, KindError, n)
	case '*':
		return readItems(r, KindArray, n, depth)
	case '~':
		return readItems(r, KindSet, n, depth)
	case '>':
		return readItems(r, KindPush, n, depth)
	case '%':
		return readItems(r, KindMap, 2*n, depth)
	case '|':
		if _, err := readItems(r, KindMap, 2*n, depth); err != nil {
			return Value{}, err
		}
		return readValue(r, depth+1)
	}
	return malformed(line)
}

func readBlob(r *bufio.Reader, kind Kind, n int64) (Value, error) {
	var b strings.Builder
	for left := n + 2; left > 0; {
		chunk, err := r.Peek(int(min(left, int64(r.Size()))))
		if err != nil {
			return Value{}, err
		}
		b.Write(chunk)
		_, _ = r.Discard(len(chunk)) // cannot fail after Peek
		left -= int64(len(chunk))
	}
	s, ok := strings.CutSuffix(b.String(), "\r\n")
	if !ok {
		return malformed(s)
	}
	return Value{Kind: kind, Str: s}, nil
}

func readItems(r *bufio.Reader, kind Kind, n int64, depth int) (Value, error) {
	v := Value{Kind: kind}
	for range n {
		item, err := readValue(r, depth+1)
		if err != nil {
			return Value{}, err
		}
		v.Items = append(v.Items, item)
	}
	return v, nil
}

func malformed(text string) (Value, error) {
	return Value{}, fmt.Errorf("%w: %.40q", ErrMalformed, text)
}
