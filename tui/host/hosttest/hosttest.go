// Package hosttest joins a room as a learner would: over real SSH, with a terminal emulator for a screen.
package hosttest

import (
	"fmt"
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"
)

// patience only ends a test that would otherwise hang.
const patience = 60 * time.Second

// Dial connects with a join code, and returns the host key's fingerprint too.
func Dial(address, code string) (client *ssh.Client, fingerprint string, err error) {
	client, err = ssh.Dial("tcp", address, &ssh.ClientConfig{
		User: "learner", Auth: []ssh.AuthMethod{ssh.Password(code)},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			fingerprint = ssh.FingerprintSHA256(key)
			return nil
		},
	})
	return client, fingerprint, err
}

// Learner is someone at a terminal. A failed expectation fails the test and prints the screen.
type Learner struct {
	PIN     string // set by Joins
	Session *ssh.Session

	t        testing.TB
	client   *ssh.Client
	keyboard chan string
	painted  chan struct{}

	mu       sync.Mutex
	terminal *vt.Emulator
}

// Connect opens a terminal of 100×30, with some variables as names and values in turn.
func Connect(t testing.TB, address, code string, env ...string) *Learner {
	t.Helper()
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	const width, height = 100, 30
	client, _, err := Dial(address, code)
	must(err)
	l := &Learner{t: t, client: client, terminal: vt.NewEmulator(width, height), painted: make(chan struct{}, 1), keyboard: make(chan string, 256)}
	l.Session, err = client.NewSession()
	must(err)
	for i := 0; i < len(env); i += 2 {
		must(l.Session.Setenv(env[i], env[i+1]))
	}
	must(l.Session.RequestPty("xterm-256color", height, width, nil))
	input, err := l.Session.StdinPipe()
	must(err)
	l.Session.Stdout = screen{l}
	must(l.Session.Shell())
	l.relay(input)
	return l
}

// relay sends the keys, and the terminal's answers to the host's queries, until the test ends.
func (l *Learner) relay(input io.Writer) {
	ended := make(chan struct{})
	l.t.Cleanup(func() {
		l.Drops()
		close(ended)
		_ = l.terminal.InputPipe().(io.Closer).Close()
	})
	go func() {
		for buffer := make([]byte, 256); ; {
			n, err := l.terminal.Read(buffer)
			if err != nil {
				return
			}
			l.keyboard <- string(buffer[:n])
		}
	}()
	go func() {
		for {
			select {
			case keys := <-l.keyboard:
				_, _ = io.WriteString(input, keys) // a closed connection shows on the screen
			case <-ended:
				return
			}
		}
	}()
}

type screen struct{ *Learner }

func (s screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.painted <- struct{}{}:
	default:
	}
	return s.terminal.Write(p)
}

// Screen is the text on the screen.
func (l *Learner) Screen() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.terminal.String()
}

// Writes types some keys.
func (l *Learner) Writes(keys string) *Learner {
	l.keyboard <- keys
	return l
}

// Types types a line and presses Enter.
func (l *Learner) Types(line string) *Learner { return l.Writes(line + "\r") }

// Pastes pastes some text.
func (l *Learner) Pastes(text string) *Learner { return l.Writes("\x1b[200~" + text + "\x1b[201~") }

// Await waits for the screen to hold a text. Unlike Sees, it may be called from any goroutine.
func (l *Learner) Await(text string) error {
	giveUp := time.After(patience)
	for !strings.Contains(l.Screen(), text) {
		select {
		case <-l.painted:
		case <-giveUp:
			return fmt.Errorf("%q never came on the screen:\n%s", text, l.Screen())
		}
	}
	return nil
}

// Sees waits for each text.
func (l *Learner) Sees(texts ...string) *Learner {
	l.t.Helper()
	for _, text := range texts {
		if err := l.Await(text); err != nil {
			l.t.Fatal(err)
		}
	}
	return l
}

// Joins takes a new name, notes its PIN and waits for the tutor.
func (l *Learner) Joins(name string) *Learner {
	l.t.Helper()
	l.Sees("Welcome").Types(name).Sees("Your PIN", "Enter start")
	l.PIN = regexp.MustCompile(`Your PIN +(\S+)`).FindStringSubmatch(l.Screen())[1]
	return l.Types("").Sees("F1 help")
}

// Rejoins comes back under a name, and waits for the tutor.
func (l *Learner) Rejoins(name, pin string) *Learner {
	l.t.Helper()
	l.PIN = pin
	return l.Sees("Welcome").Types(name).Sees("has joined before").Types(pin).Sees("F1 help")
}

// Drops cuts the connection without a word.
func (l *Learner) Drops() { _ = l.client.Close() }
