package tutor

import (
	"context"
	"net"
	"strconv"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/server"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/traffic"
)

const (
	// shareEvery is how often outside clients' work reaches the screen, and their timeouts are looked at.
	shareEvery = 100 * time.Millisecond
	// How long the panes stay on the learner's own command, and on one that is being replayed.
	ownTime, replayTime = 10 * time.Second, 2 * time.Minute
)

// shared is the state of a sandbox that outside clients can connect to.
type shared struct {
	server   *server.Server
	address  string
	password string
	watcher  *traffic.Watcher
	traffic  *traffic.Summary
	// changed is true once outside clients have written, which no replay would repeat.
	changed bool
	held    time.Time // until when the panes do not follow them
}

// Share opens a sandbox whose engine outside clients use too, through the
// listener that listen opens. The session stays in it, and serves until ctx is done.
func (s *Session) Share(ctx context.Context, password string, listen func(*server.Server) (net.Listener, error)) error {
	if err := s.OpenSandbox(ctx); err != nil {
		return err
	}
	sh := &shared{password: password}
	var e *engine.Engine
	s.refocus(func() {
		e = s.attempt.Runner().Engine()
		e.Config.Password = password
	})
	sh.server = server.New(e, server.Options{
		Lock: &outsideTurn{session: s, ctx: ctx}, OwnerKeepsTime: true, Faulted: s.showFault,
		Observe: func(r engine.Result) {
			sh.watcher.Observe(r)
			for _, touch := range r.Touched {
				sh.changed = sh.changed || touch.Wrote
			}
			sh.changed = sh.changed || len(r.Flushed) > 0
		},
	})
	listener, err := listen(sh.server)
	if err != nil {
		return err
	}
	s.refocus(func() {
		s.shared, sh.address = sh, listener.Addr().String()
		s.shareEngine()
	})
	go sh.server.Serve(ctx, listener)
	go s.followTraffic(ctx)
	return nil
}

// shareEngine serves the attempt's engine, which nobody outside has used yet.
func (s *Session) shareEngine() {
	sh, r := s.shared, s.attempt.Runner()
	r.Share()
	if sh.password != "" {
		r.Engine().Config.Password = sh.password
	}
	sh.server.Replace(r.Engine())
	sh.watcher, sh.changed = traffic.Watch(r.Engine(), sh.address), false
	_, sh.traffic = sh.watcher.Take(s.now(), 0)
}

// outsideTurn is the session's turn, as the server takes it.
type outsideTurn struct {
	session *Session
	ctx     context.Context
}

func (t *outsideTurn) Lock() {
	s := t.session
	s.turn.Lock()
	taken := false
	defer func() {
		if !taken { // the server outlives a panic, and would never unlock
			defer s.turn.Unlock()
			s.attempt.Runner().Engine().Abandon()
		}
	}()
	s.outcome = Outcome{}
	s.catchUp()
	s.attempt.Runner().Engine().SetContext(t.ctx)
	taken = true
}

func (t *outsideTurn) Unlock() { t.session.turn.Unlock() }

// showFault tells the learner why an outside client lost its connection.
func (s *Session) showFault(f *server.Fault) {
	defer s.guard()
	s.turn.Lock()
	defer s.turn.Unlock()
	s.shared.changed = true // by however much the command had written
	s.attempt.Mention(&attempt.Entry{Refused: true, Notes: []text.Message{text.M("serve.fault", "cause", strconv.Quote(f.Cause))}})
}

func (s *Session) followTraffic(ctx context.Context) {
	defer s.guard()
	ticker := time.NewTicker(shareEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.showTraffic()
		}
	}
}

// showTraffic makes one snapshot of all that has happened since the last, if anything has.
func (s *Session) showTraffic() {
	s.turn.Lock()
	defer s.turn.Unlock()
	sh, now := s.shared, s.now()
	s.outcome = Outcome{}
	s.catchUp()
	s.attempt.Advance(0) // an outside client may have woken one of the learner's
	entries, summary := sh.watcher.Take(now, sh.server.Clients())
	follows := now.After(sh.held) && s.focus.view != pack.GrowView
	for _, entry := range entries {
		if follows && entry.Command != nil {
			s.attempt.Show(entry)
			s.focus.filled = false
		} else {
			s.attempt.Mention(entry)
		}
	}
	if summary != sh.traffic || !sameEnd(s.attempt.Console(), s.Snapshot().Console) {
		sh.traffic = summary
		s.board.finish(s.snapshot())
	}
}

func (s *Session) holdPanes(d time.Duration) {
	if s.shared != nil {
		s.shared.held = s.now().Add(d)
	}
}

func sameEnd[T comparable](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || a[len(a)-1] == b[len(b)-1])
}

// unlessShared does an undo or a reset, which puts another engine in place,
// unless that would pull it from under outside clients or, for an undo, lose their writes.
func (s *Session) unlessShared(undo bool, rewind func() error) error {
	sh := s.shared
	switch {
	case sh == nil:
		return rewind()
	case sh.server.Clients() > 0:
		return text.Fail("live.connected")
	case undo && sh.changed:
		return text.Fail("live.changed")
	}
	before := s.attempt.Runner()
	err := rewind()
	if s.attempt.Runner() != before {
		s.shareEngine()
	}
	return err
}
