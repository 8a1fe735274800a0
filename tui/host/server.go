// Package host serves a room's tutor over SSH.
//
// A connection gets one terminal session and nothing else: no command,
// subsystem, agent or forwarding. Its password is the join code. It is asked
// for a name, and then runs the same program as the tutor on a desk.
package host

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"kvtutor/content/text"
	"kvtutor/lessons/room"
)

const (
	// toType is how long someone has to type the code, and then again to give a name.
	toType  = 5 * time.Minute
	mostEnv = 64
)

// Options are how a room is served.
type Options struct {
	// KeyFile holds the host key. It is made if it is missing.
	KeyFile string
	// Lang is for a learner whose terminal names none that the tutor speaks.
	Lang text.Lang
	// ASCII, Still and NoMouse are as in tui.Options, for every learner.
	ASCII, Still, NoMouse bool
	// Crashed is told of each connection that a panic has ended.
	Crashed func(name string, cause error)
}

// Server serves one room.
type Server struct {
	room    *room.Room
	options Options
	ssh     *ssh.Server
	words   map[text.Lang]*text.Catalog

	// Those without the code wait apart, so they cannot push out someone who is typing a name.
	outside, inside lobby

	mu       sync.Mutex
	stopping context.Context
	visits   sync.WaitGroup
}

// The keys of a connection's context.
type (
	connKey    struct{}
	sessionKey struct{}
)

// New returns the server of a room.
func New(r *room.Room, o Options) (*Server, error) {
	s := &Server{room: r, options: o, words: map[text.Lang]*text.Catalog{text.English: text.New(text.English), text.Japanese: text.New(text.Japanese)}}
	var err error
	s.ssh, err = wish.NewServer(
		wish.WithHostKeyPath(o.KeyFile),
		wish.WithVersion("kvtutor"),
		wish.WithBanner(s.words[o.Lang].T("room.banner")+"\n"),
		wish.WithPasswordAuth(s.admit),
		wish.WithMiddleware(func(ssh.Handler) ssh.Handler { return s.handle }),
		ssh.EmulatePty(),
		ssh.WrapConn(s.arrive),
	)
	if err != nil {
		return nil, text.Fail("room.bad_host_key", "file", o.KeyFile, "error", err.Error())
	}
	s.ssh.HandshakeTimeout = toType
	s.ssh.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.openSession}
	s.ssh.RequestHandlers, s.ssh.SubsystemHandlers = map[string]ssh.RequestHandler{}, map[string]ssh.SubsystemHandler{}
	return s, nil
}

// Fingerprint is that of the host key, as ssh shows it to someone who joins for the first time.
func (s *Server) Fingerprint() string {
	return gossh.FingerprintSHA256(s.ssh.HostSigners[0].PublicKey())
}

// Serve takes connections until ctx ends, and returns once every learner has been seen out.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	stopping, stop := context.WithCancel(ctx)
	s.stopping = stopping
	context.AfterFunc(stopping, func() { _ = listener.Close() })
	err := s.ssh.Serve(listener)
	if ctx.Err() != nil {
		err = nil
	}
	s.mu.Lock()
	stop()
	s.mu.Unlock()
	s.visits.Wait()
	if closing := s.ssh.Close(); !errors.Is(closing, net.ErrClosed) {
		err = errors.Join(err, closing)
	}
	return err
}

func addressOf(remote net.Addr) string {
	address, _, _ := net.SplitHostPort(remote.String())
	return address
}

func (s *Server) arrive(ctx ssh.Context, conn net.Conn) net.Conn {
	ctx.SetValue(connKey{}, conn)
	ctx.SetValue(sessionKey{}, new(sync.Once))
	s.outside.add(ctx, conn)
	return conn
}

func (s *Server) admit(ctx ssh.Context, code string) bool {
	if !s.room.Admits(ctx, addressOf(ctx.RemoteAddr()), code) {
		return false
	}
	conn := ctx.Value(connKey{}).(net.Conn)
	s.outside.remove(conn)
	s.inside.add(ctx, conn)
	return true
}

// openSession takes a connection's first session, and ends the connection with it.
func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	first := false
	if ctx.Value(sessionKey{}).(*sync.Once).Do(func() { first = true }); !first {
		_ = channel.Reject(gossh.Prohibited, s.words[s.options.Lang].T("room.only_the_tutor"))
		return
	}
	ssh.DefaultSessionHandler(server, conn, terminalOnly{channel}, ctx)
	time.AfterFunc(toLeave, func() { _ = conn.Close() })
}

// terminalOnly is a session that refuses every request but those of a terminal.
type terminalOnly struct{ gossh.NewChannel }

func (t terminalOnly) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := t.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	allowed := make(chan *gossh.Request)
	go func() {
		defer close(allowed)
		const longestRequest = 4 << 10
		envs, started := 0, false
		for request := range requests {
			ok := false
			switch request.Type {
			case "pty-req":
				ok = true
			case "shell":
				ok, started = true, true
			case "window-change": // the library would block on it until the session reads sizes
				ok = started
			case "env":
				envs++
				ok = envs <= mostEnv
			}
			if ok && len(request.Payload) <= longestRequest {
				allowed <- request
			} else {
				_ = request.Reply(false, nil)
			}
		}
	}()
	return channel, allowed, nil
}

// JoinLine is the command that reaches a listener. For one on all addresses, it names the first on a network.
func JoinLine(listening net.Addr) string {
	host, port, _ := net.SplitHostPort(listening.String())
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
		addresses, _ := net.InterfaceAddrs() // without any, only this machine can join
		for _, address := range slices.Backward(addresses) {
			if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() && network.IP.To4() != nil {
				host = network.IP.String()
			}
		}
	}
	return "ssh -p " + port + " " + host
}
