package host

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"

	"kvtutor/content/text"
	"kvtutor/lessons/room"
	"kvtutor/tui"
)

// toLeave is how long a terminal has to take its last words, before its connection is cut.
const toLeave = 3 * time.Second

// Each screen wakes this often for a while after it changes.
const framesPerSecond = 60

// visit is one connection's time in the room.
type visit struct {
	*Server
	conn     net.Conn
	terminal *terminal
	lang     text.Lang
	claim    room.Claim
}

func (s *Server) handle(session ssh.Session) {
	pty, windows, ok := session.Pty()
	if !ok {
		fmt.Fprintln(session.Stderr(), s.words[s.options.Lang].T("room.needs_terminal"))
		_ = session.Exit(1)
		return
	}
	s.mu.Lock()
	if s.stopping.Err() != nil {
		s.mu.Unlock()
		return
	}
	s.visits.Add(1)
	s.mu.Unlock()
	defer s.visits.Done()

	ctx, hangUp := context.WithCancelCause(s.stopping)
	defer hangUp(nil)
	v := &visit{Server: s, conn: session.Context().Value(connKey{}).(net.Conn), terminal: newTerminal(ctx, session, pty, windows, hangUp)}
	v.lang = v.terminal.lang(s.options.Lang)
	v.cutAfter(ctx)
	err := v.join(ctx)
	if err == nil && v.claim.PIN != "" {
		err = v.learn(ctx)
	}
	if farewell := v.farewell(err); !farewell.IsZero() {
		fmt.Fprintln(session, s.words[v.lang].Say(farewell))
	}
	if err != nil {
		_ = session.Exit(1)
	}
}

// cutAfter ends the connection soon after ctx, as a terminal that has stopped reading would block its program for ever.
func (v *visit) cutAfter(ctx context.Context) {
	conn := v.conn
	context.AfterFunc(ctx, func() { time.AfterFunc(toLeave, func() { _ = conn.Close() }) })
}

// learn runs the tutor, and returns why it ended unless the learner left.
func (v *visit) learn(ctx context.Context) error {
	seat, ctx, err := v.room.Sit(ctx, v.claim.Name, v.lang)
	if err != nil {
		return err
	}
	defer seat.Leave()
	v.inside.remove(v.conn)
	v.cutAfter(ctx)
	o := v.terminal.lend(ctx, v.options)
	o.Open, o.Shared, o.FPS = seat.Session.Resume, v.words, framesPerSecond
	err = tui.Run(ctx, seat.Session, o)
	v.lang = seat.Session.Snapshot().Lang
	if errors.Is(err, tea.ErrProgramPanic) {
		seat.Crashed(err)
	}
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}

func (v *visit) farewell(err error) text.Message {
	why := text.M("room.left")
	_, explained := errors.AsType[*text.Error](err)
	switch {
	case v.stopping.Err() != nil:
		why = text.M("room.host_stopped")
	case err == nil || errors.Is(err, context.Canceled):
	case errors.Is(err, room.ErrMoved):
		return text.M("room.moved")
	case errors.Is(err, errFlooded):
		why = text.M("room.flooded", "size", text.Bytes(mostInput))
	case explained:
		why = text.Of(err)
	default:
		why = text.M("room.crashed")
		v.options.Crashed(v.claim.Name, err)
	}
	if v.claim.PIN == "" {
		return text.Message{}
	}
	return text.M("room.farewell", "why", why, "name", v.claim.Name, "pin", v.claim.PIN)
}
