package host_test

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/room"
	"kvtutor/tui/host"
	"kvtutor/tui/host/hosttest"
)

const code = "open-sesame"

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func builtIn(t testing.TB) *pack.Pack {
	p, err := pack.Open(course.Files())
	must(t, err)
	return p
}

// serve hosts a room until the test ends, and returns its address.
func serve(t testing.TB, o room.Options) (*room.Room, string) {
	dir := t.TempDir()
	if o.Code = code; o.Pack == nil {
		o.Pack = builtIn(t)
	}
	r, err := room.Open(dir, o)
	must(t, err)
	server, err := host.New(r, host.Options{
		KeyFile: filepath.Join(dir, "key"), Lang: text.English,
		Crashed: func(name string, cause error) { t.Errorf("%s crashed: %v", name, cause) },
	})
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { r.Run(ctx, func(err error) { t.Error(err) }) })
	running.Go(func() {
		if err := server.Serve(ctx, listener); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		stop()
		running.Wait()
		must(t, r.Close())
	})
	return r, listener.Addr().String()
}

func TestOnlyTheJoinCodeGetsIn(t *testing.T) {
	_, address := serve(t, room.Options{})
	for typed, right := range map[string]bool{"": false, "open": false, code + "x": false, code: true, "OPEN SESAME ": true} {
		client, _, err := hosttest.Dial(address, typed)
		if (err == nil) != right {
			t.Errorf("the code %q gives %v", typed, err)
		}
		if err == nil {
			client.Close()
		}
	}
}

func TestThereIsNothingButTheTutor(t *testing.T) {
	_, address := serve(t, room.Options{})
	asks := func(request string, payload []byte) func(*ssh.Client, *ssh.Session) error {
		return func(_ *ssh.Client, s *ssh.Session) error {
			if ok, _ := s.SendRequest(request, true, payload); !ok {
				return fmt.Errorf("%s was refused", request)
			}
			return nil
		}
	}
	for name, try := range map[string]func(*ssh.Client, *ssh.Session) error{
		"a command": func(_ *ssh.Client, s *ssh.Session) error { return s.Start("true") },
		"sftp":      func(_ *ssh.Client, s *ssh.Session) error { return s.RequestSubsystem("sftp") },
		"an agent":  asks("auth-agent-req@openssh.com", nil),
		"X11":       asks("x11-req", nil),
		"a shell without a terminal": func(_ *ssh.Client, s *ssh.Session) error {
			must(t, s.Shell())
			return s.Wait()
		},
		"a second session": func(c *ssh.Client, _ *ssh.Session) error { _, err := c.NewSession(); return err },
		"a forward":        func(c *ssh.Client, _ *ssh.Session) error { _, err := c.Dial("tcp", address); return err },
		"a listener":       func(c *ssh.Client, _ *ssh.Session) error { _, err := c.Listen("tcp", "127.0.0.1:0"); return err },
	} {
		client, _, err := hosttest.Dial(address, code)
		must(t, err)
		session, err := client.NewSession()
		must(t, err)
		if try(client, session) == nil {
			t.Errorf("%s was allowed", name)
		}
		client.Close()
	}
}

func TestANameBelongsToWhoeverHasItsKey(t *testing.T) {
	_, address := serve(t, room.Options{})
	ada := hosttest.Connect(t, address, code).Joins("Ada Lovelace").Types("INCRBY n 41").Sees("(integer) 41")
	ada.Types(":whoami").Sees(ada.Key)

	other := hosttest.Connect(t, address, code).Sees("Welcome").Types("ＡＤＡ  lovelace").Sees("Ada Lovelace has joined before")
	other.Types("aaa-aaa").Sees("not the key").Writes("\x1b").Joins("Bo").Types("INCRBY n 7").Sees("(integer) 7")
	ada.Types("INCR n").Sees("(integer) 42")

	hosttest.Connect(t, address, code).Rejoins("ada lovelace", ada.Key).Types("INCR n").Sees("(integer) 43")
	ada.Sees("joined from somewhere else")
	other.Writes("\x04").Sees("join as Bo with the key " + other.Key)
}

func TestEachLearnerHasTheirOwnTerminal(t *testing.T) {
	_, address := serve(t, room.Options{})
	ada, bo := hosttest.Connect(t, address, code).Joins("Ada"), hosttest.Connect(t, address, code).Joins("Bo")
	must(t, ada.Session.WindowChange(10, 40))
	ada.Sees("40×10")
	lesson, err := builtIn(t).Lesson("start")
	must(t, err)
	bo.Types(":lang ja").Sees(lesson.Text(text.Japanese).Title)
	hosttest.Connect(t, address, code).Joins("Cy").Sees(lesson.Text(text.English).Title)
}

func TestLimitsStopOneLearnerOnly(t *testing.T) {
	_, address := serve(t, room.Options{Each: 64 << 20, StepLimit: 100_000})
	ada := hosttest.Connect(t, address, code).Joins("Ada")
	ada.Types("SETRANGE big 100000000 x").Sees("OOM")
	ada.Types(`EVAL "while true do end" 0`).Sees("100000")
	ada.Pastes("SET long " + strings.Repeat("x", 70<<10)).Types("").Sees("That line was not run")
	ada.Types("INCRBY n 9").Sees("(integer) 9")
}

func TestIdleConnectionsCannotKeepALearnerOut(t *testing.T) {
	_, address := serve(t, room.Options{})
	ada := hosttest.Connect(t, address, code).Joins("Ada")
	var idle []net.Conn
	for range 300 {
		conn, err := net.Dial("tcp", address)
		must(t, err)
		defer conn.Close()
		_, err = conn.Read(make([]byte, 64)) // the server's version, once it has taken the connection
		must(t, err)
		idle = append(idle, conn)
	}
	if _, err := idle[0].Read(make([]byte, 64)); err == nil {
		t.Error("the oldest idle connection is still open")
	}
	hosttest.Connect(t, address, code).Joins("Bo")
	ada.Types("INCRBY n 9").Sees("(integer) 9")
}
