package tutor

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"kvtutor/content/text"
	"kvtutor/engine/server"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/review"
)

// sharing opens a shared sandbox in real time, since its goroutines read the clock.
func sharing(t *testing.T, password string) *learner {
	l := sit(t, t.TempDir(), "sandbox")
	l.now = time.Now
	if err := l.Share(t.Context(), password, func(s *server.Server) (net.Listener, error) { return s.Listen("127.0.0.1:0") }); err != nil {
		t.Fatal(err)
	}
	return l
}

func (l *learner) connects(password string) *redis.Client {
	app := redis.NewClient(&redis.Options{Addr: l.Snapshot().Traffic.Address, Password: password})
	l.t.Cleanup(func() { app.Close() })
	return app
}

func (l *learner) waitsFor(what string, holds func(*Snapshot) bool) *Snapshot {
	l.t.Helper()
	for patience := time.After(time.Minute); ; {
		if s := l.Snapshot(); holds(s) {
			return s
		}
		select {
		case <-l.Changed():
		case <-patience:
			l.t.Fatalf("never saw %s", what)
		}
	}
}

func TestOutsideClientsShowWithoutFlooding(t *testing.T) {
	l, ctx := sharing(t, ""), t.Context()
	app := l.connects("")
	if _, err := app.Pipelined(ctx, func(p redis.Pipeliner) error {
		for i := range 5000 {
			p.Set(ctx, fmt.Sprint("page:", i), "html", time.Hour)
		}
		return p.Keys(ctx, "cart:*").Err()
	}); err != nil {
		t.Fatal(err)
	}
	s := l.waitsFor("the finding", func(s *Snapshot) bool {
		return len(s.Traffic.Findings) > 0 && s.Last != nil && s.Last.Command.Name == "keys"
	})
	if found := s.Traffic.Findings; len(found) != 1 || found[0].Rule != review.KeysCommand || s.Traffic.Commands != 5001 || s.Keys != 5000 {
		t.Errorf("%+v", s.Traffic)
	}
	if first := s.Console[0]; len(s.Console) > attempt.MaxConsole/2 || first.Line != "set page:0 html ex 3600" || first.Outsider == 0 {
		t.Errorf("the console has %d entries, from %+v", len(s.Console), first)
	}
	if steps := s.Last.Cost.Steps.Total(); steps < 5000 {
		t.Errorf("KEYS took %d steps", steps)
	}
}

func TestNothingIsTakenBackFromUnderOutsideClients(t *testing.T) {
	l, ctx := sharing(t, "secret"), t.Context()
	l.types("SET mine 1", "SET mine 2", ":undo", ":client 2", "BLPOP jobs 0")
	stranger := l.connects("")
	if err := stranger.Get(ctx, "mine").Err(); err == nil {
		t.Error("no password was needed after an undo")
	}
	stranger.Close()
	app := l.connects("secret")
	if got := app.Get(ctx, "mine").Val(); got != "1" {
		t.Errorf("the application read %q", got)
	}
	app.RPush(ctx, "jobs", "a", "b")
	l.waitsFor("the learner's wait end", func(s *Snapshot) bool { return !s.Prompt.Blocked })
	refused := func(typed, id string) {
		t.Helper()
		if entries := l.Enter(ctx, typed).Entries; !entries[len(entries)-1].Refused || entries[len(entries)-1].Notes[0].ID != id {
			t.Errorf("%s gave %+v", typed, entries[len(entries)-1])
		}
	}
	refused(":undo", "live.connected")
	refused(":reset", "live.connected")
	refused(":lessons strings", "live.no_lessons")
	app.Close()
	l.waitsFor("the clients leave", func(s *Snapshot) bool { return s.Traffic.Clients == 0 })
	refused(":undo", "live.changed")
	l.types(":reset")
	if err := l.connects("secret").Get(ctx, "mine").Err(); !errors.Is(err, redis.Nil) {
		t.Errorf("after a reset the application got %v", err)
	}
	for _, entry := range l.Snapshot().Console {
		if slices.Contains(entry.Args, "secret") {
			t.Errorf("the console shows %s", entry.Line)
		}
	}
}

func TestAReviewRunsAfterItsVerdictAndDrawsNoAdvice(t *testing.T) {
	l := sit(t, t.TempDir(), "review/add-to-cart")
	if step := l.types("d"); !step.Asking || step.Script != nil || step.Checks[0].Teaching == "" {
		t.Fatalf("after a wrong verdict: %+v", step)
	}
	if step := l.types("C"); step.Asking || step.Passed || step.Ran != 0 || len(step.Script) != 3 {
		t.Fatalf("after the right one: %+v", step)
	}
	if step := l.types("", "", ""); !step.Passed || step.Explanation == "" {
		t.Fatalf("after the script: %+v", step)
	}
	advised := func() (n int) {
		for _, entry := range l.Snapshot().Console {
			if slices.ContainsFunc(entry.Notes, func(m text.Message) bool { return m.ID == "advice.rule" }) {
				n++
			}
		}
		return n
	}
	if advised() != 0 {
		t.Error("the script drew advice")
	}
	if l.types("EXPIRE visit:9 60", "SET visit:9 x", "EXPIRE visit:9 60", "SET visit:9 y"); advised() != 1 {
		t.Errorf("the learner's own slip drew %d notes", advised())
	}
}

func TestAPanicUnderAnOutsideClientIsANote(t *testing.T) {
	l, ctx := sharing(t, ""), t.Context()
	app := l.connects("")
	app.Set(ctx, "a", "1", 0)
	l.turn.Lock()
	e := l.attempt.Runner().Engine()
	listener := e.Connect()
	listener.Do("SUBSCRIBE", "news")
	listener.Wake = func() { panic("broken") }
	l.turn.Unlock()

	if err := app.Publish(ctx, "news", "hi").Err(); err == nil {
		t.Error("the command that panicked succeeded")
	}
	l.waitsFor("the fault", func(s *Snapshot) bool {
		return slices.ContainsFunc(s.Console, func(e *attempt.Entry) bool { return len(e.Notes) > 0 && e.Notes[0].ID == "serve.fault" })
	})
	if got := l.connects("").Get(ctx, "a").Val(); got != "1" {
		t.Errorf("a is %q", got)
	}
}
