//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// terminal is a program on a real pty, with an emulator for its screen.
type terminal struct {
	tb      testing.TB
	program *exec.Cmd
	tty     *os.File
	started time.Time
	painted chan struct{} // closed when the program's output ends

	mu      sync.Mutex
	screen  *vt.Emulator
	arrived time.Time // when the latest output did
}

// openTerminal starts a program at 100×30. A silent terminal answers no queries.
func openTerminal(tb testing.TB, silent bool, program string, args ...string) *terminal {
	const width, height = 100, 30
	t := &terminal{tb: tb, program: exec.Command(program, args...), painted: make(chan struct{}, 1), screen: vt.NewEmulator(width, height)}
	t.program.Env = append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8", "HOME="+tb.TempDir())
	var err error
	t.started = time.Now()
	if t.tty, err = pty.StartWithSize(t.program, &pty.Winsize{Cols: width, Rows: height}); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(t.close)
	answers := io.Writer(t.tty)
	if silent {
		answers = io.Discard
	}
	go func() { _, _ = io.Copy(answers, t.screen) }()
	go func() {
		defer close(t.painted)
		_, _ = io.Copy(t, t.tty)
	}()
	return t
}

func (t *terminal) Write(output []byte) (int, error) {
	now := time.Now()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.arrived = now
	select {
	case t.painted <- struct{}{}:
	default:
	}
	return t.screen.Write(output)
}

// shows waits for some text, and returns when the output came that completed it.
func (t *terminal) shows(text string) time.Time {
	t.tb.Helper()
	for open, giveUp := true, time.After(time.Minute); ; {
		t.mu.Lock()
		screen, arrived := t.screen.String(), t.arrived
		t.mu.Unlock()
		if strings.Contains(screen, text) {
			return arrived
		}
		if !open {
			t.tb.Fatalf("%q never showed:\n%s", text, screen)
		}
		select {
		case _, open = <-t.painted:
		case <-giveUp:
			open = false
		}
	}
}

// press sends keys, and returns how long some text takes to show.
func (t *terminal) press(keys, text string) time.Duration {
	t.tb.Helper()
	sent := time.Now()
	if _, err := t.tty.WriteString(keys); err != nil {
		t.tb.Fatal(err)
	}
	return t.shows(text).Sub(sent)
}

// enter types a line, and returns how long after Enter some text shows.
func (t *terminal) enter(line, text string) time.Duration {
	t.tb.Helper()
	t.press(line, "> "+line)
	return t.press("\r", text)
}

func (t *terminal) close() {
	if t.program.ProcessState == nil {
		_ = t.program.Process.Kill()
		_ = t.program.Wait() // reports the kill
		t.tty.Close()
		_ = t.screen.InputPipe().(io.Closer).Close()
	}
}

// processorTime ends the program, and returns how much it used.
func (t *terminal) processorTime() time.Duration {
	t.close()
	return t.program.ProcessState.UserTime() + t.program.ProcessState.SystemTime()
}

func TestCtrlCInLineMode(t *testing.T) {
	term := openTerminal(t, true, "kvtutor", "play", "--plain", "--data-dir", t.TempDir())
	term.shows("Sandbox")
	term.enter("BLPOP jobs 0", "Waiting")
	term.press("\x03", "The wait was ended")
	term.press("half a line\x03", "To quit")
	term.enter("PING", "PONG")
	term.press("\x04", "")
	if err := term.program.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			term := openTerminal(t, true, "kvtutor", "play", "--data-dir", t.TempDir())
			term.shows("Sandbox")
			term.enter("BLPOP jobs 0", "Waiting")
			if err := term.program.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			for range term.painted {
			}
			if err := term.program.Wait(); err != nil || term.screen.IsAltScreen() || term.screen.CursorHidden() {
				t.Errorf("it ended with %v, and left\n%s", err, term.screen)
			}
		})
	}
}
