package host_test

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/report"
	"kvtutor/lessons/room"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/host"
	"kvtutor/tui/host/hosttest"
)

const (
	code    = "open-sesame"
	unlucky = "Unlucky" // the one learner who is meant to crash
)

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
		Crashed: func(name string, cause error) {
			if name != unlucky {
				t.Errorf("%s crashed: %v", name, cause)
			}
		},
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

func TestANameBelongsToWhoeverHasItsPIN(t *testing.T) {
	_, address := serve(t, room.Options{})
	ada := hosttest.Connect(t, address, code).Joins("Ada Lovelace").Types("INCRBY n 41").Sees("(integer) 41")
	ada.Types(":whoami").Sees(ada.PIN)

	other := hosttest.Connect(t, address, code).Sees("Welcome").Types("ＡＤＡ  lovelace").Sees("Ada Lovelace has joined before")
	other.Types("aaa-aaa").Sees("not the PIN").Writes("\x1b").Joins("Bo").Types("INCRBY n 7").Sees("(integer) 7")
	ada.Types("INCR n").Sees("(integer) 42")

	hosttest.Connect(t, address, code).Rejoins("ada lovelace", ada.PIN).Types("INCR n").Sees("(integer) 43")
	ada.Sees("joined from somewhere else")
	other.Writes("\x04").Sees("join as Bo with the PIN " + other.PIN)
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
	naming := hosttest.Connect(t, address, code).Sees("Welcome")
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
	naming.Joins("Cy")
	ada.Types("INCRBY n 9").Sees("(integer) 9")
}

func TestAPanicEndsOnlyItsConnection(t *testing.T) {
	var broken atomic.Bool
	_, address := serve(t, room.Options{Now: func() time.Time {
		if broken.Swap(false) {
			panic("a fault that this test made")
		}
		return time.Now()
	}})
	// An exercise's clock stands still, so only a typed line asks for the time.
	ada := hosttest.Connect(t, address, code).Joins("Ada").Types(":lessons start/set").Sees("clock paused")
	other := hosttest.Connect(t, address, code).Joins(unlucky).Types(":lessons start/set").Sees("clock paused")
	other.Types("INCRBY n 41").Sees("(integer) 41")
	broken.Store(true)
	other.Types("PING").Sees("hit a fault")
	ada.Types("INCRBY n 9").Sees("(integer) 9")
	hosttest.Connect(t, address, code).Rejoins(unlucky, other.PIN).Types("INCR n").Sees("(integer) 42")
}

func TestEndlessInputEndsOnlyItsConnection(t *testing.T) {
	_, address := serve(t, room.Options{})
	ada := hosttest.Connect(t, address, code).Joins("Ada")
	hosttest.Connect(t, address, code).Joins("Bo").Pastes(strings.Repeat("x", 9<<20)).Sees("of input")
	ada.Types("INCRBY n 9").Sees("(integer) 9")
}

func TestJoiningInJapanese(t *testing.T) {
	_, address := serve(t, room.Options{})
	hosttest.Connect(t, address, code, "LANG", "ja_JP.UTF-8").Sees("ようこそ", "Tab English")
	taro := hosttest.Connect(t, address, code).Sees("Tab 日本語").Writes("\t").Sees("ようこそ")
	taro.Types("山田　太郎").Sees("山田 太郎 さん", "Enter 開始").Types("").Sees("コンソール").Types(":hand").Sees("手を挙げました")
}

func TestAHostedExam(t *testing.T) {
	var later atomic.Int64
	start, exam := time.Now(), builtIn(t).AsExam()
	r, address := serve(t, room.Options{Pack: exam, TimeLimit: 30 * time.Minute, Now: func() time.Time { return start.Add(time.Duration(later.Load())) }})
	info, err := r.Info()
	must(t, err)
	_, step, err := exam.Find("exam/credit")
	must(t, err)
	begin := func(name string) (l *hosttest.Learner, answer string) {
		plan, err := step.Plan(tutor.ExamSeed(info.Secret, name))
		must(t, err)
		l = hosttest.Connect(t, address, code).Joins(name).Sees("30 min left").Types(":lessons exam/credit")
		answer = plan.Model().Texts()[0]
		return l.Sees(strings.Fields(answer)[1]), answer
	}
	ada, adas := begin("Ada")
	bo, bos := begin("Bo")
	ada.Types(":hint").Sees("An exam has no hints").Types(adas).Sees("Passed")
	bo.Types(adas).Sees("(integer)").Drops()

	later.Store(int64(31 * time.Minute))
	hosttest.Connect(t, address, code).Rejoins("Bo", bo.PIN).Sees("time is up").Types(bos).Sees("Time is up.")
	work, err := r.Work()
	must(t, err)
	graded, err := report.Grade(t.Context(), exam, work, report.Options{Hosted: true})
	must(t, err)
	if ada, bo := graded.Learners[0].Results[0], graded.Learners[1].Results[0]; !ada.Passed || bo.Passed {
		t.Errorf("Ada's own answer gives %+v; a copy of it, and Bo's late one, give %+v", ada, bo)
	}
}
