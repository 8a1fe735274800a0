package uitest

import (
	"bytes"
	"io"
	"sync/atomic"
)

// tty stands between the program and the emulator as a terminal's driver does.
// It holds input until it is read, and puts a CR before each LF of output.
type tty struct {
	terminal io.Writer
	written  atomic.Int64
	input    chan []byte
	unread   []byte
}

// newTTY takes the terminal's input until that ends.
func newTTY(terminal io.ReadWriter) *tty {
	t := &tty{terminal: terminal, input: make(chan []byte, 4096)}
	go func() {
		defer close(t.input)
		buffer := make([]byte, 4096)
		for {
			n, err := terminal.Read(buffer)
			if err != nil {
				return
			}
			t.input <- bytes.Clone(buffer[:n])
		}
	}()
	return t
}

func (t *tty) Read(p []byte) (int, error) {
	for len(t.unread) == 0 {
		more, open := <-t.input
		if !open {
			return 0, io.EOF
		}
		t.unread = more
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// handOver puts what the test has read so far before the program's next write.
// The story's clock already does, but the race detector cannot see that.
func (t *tty) handOver() { t.written.Add(0) }

func (t *tty) Write(p []byte) (int, error) {
	t.written.Add(int64(len(p)))
	_, err := t.terminal.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}
