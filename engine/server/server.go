// Package server puts an engine on the network, speaking RESP2, RESP3 and
// inline commands.
//
// Each connection has one goroutine. It reads what has arrived, runs all the
// whole commands in it under one taking of the engine's lock, and sends their
// replies in one write. Nothing waits on the network while holding the lock.
//
// A client that does not read its replies is not given more of them. Its later
// commands wait, unparsed, until it catches up. What waits in all connections
// together may take a quarter of the engine's ceiling on real memory; the
// connection that would pass that is dropped.
//
// A panic ends only the connection that met it.
package server

import (
	"context"
	"errors"
	"log"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/resp"
)

// MaxClients is how many connections may be open at once, as in Redis.
const MaxClients = 10_000

// Why an address or a connection is turned down.
var (
	ErrNeedsPassword = errors.New("an address other than loopback needs a password")
	ErrHTTP          = errors.New("it spoke HTTP")
	ErrBacklog       = resp.Error("ERR too much unfinished input or unread output for the engine's ceiling on real memory")

	errFull      = resp.Error("ERR max number of clients reached")
	errProtected = resp.Error("DENIED no password is set, so only connections from loopback are accepted")
)

// Options are for sharing an engine and watching it. The zero value is usable.
type Options struct {
	// Lock guards the engine, if something else uses it too.
	Lock sync.Locker
	// OwnerKeepsTime leaves the engine's clock alone. Otherwise it follows real time.
	OwnerKeepsTime bool
	// Observe, if set, is given the result of each command, with the lock held.
	// A command that blocks is given twice: as blocked, and with its reply.
	Observe func(engine.Result)
	// Dropped, if set, is told of each connection that is closed for what it sent or left unread.
	Dropped func(client net.Addr, why error)
	// Faulted is told of each panic, without the lock. By default it writes to the standard log.
	Faulted func(*Fault)
}

// Server serves one engine.
type Server struct {
	engine  *engine.Engine
	options Options
	synced  time.Time    // when the clock was last moved; guarded by the lock
	clients atomic.Int64 // open connections
	backlog atomic.Int64 // bytes in their large buffers
}

// New returns a server for e.
func New(e *engine.Engine, options Options) *Server {
	if options.Lock == nil {
		options.Lock = new(sync.Mutex)
	}
	if options.Faulted == nil {
		options.Faulted = func(f *Fault) { log.Printf("panic: %s\n%s", f.Cause, f.Stack) }
	}
	return &Server{engine: e, options: options, synced: time.Now()}
}

// Clients is how many connections are open.
func (s *Server) Clients() int { return int(s.clients.Load()) }

// Replace serves another engine from now on. The caller holds the lock, and has seen that there are no clients.
func (s *Server) Replace(e *engine.Engine) { s.engine = e }

// Listen opens a TCP address, which must be loopback unless the engine has a password.
func (s *Server) Listen(address string) (net.Listener, error) {
	addr, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	}
	if !s.allows(addr) {
		return nil, ErrNeedsPassword
	}
	return net.Listen("tcp", addr.String())
}

// allows is also asked about each peer, since CONFIG SET can remove the password.
func (s *Server) allows(addr net.Addr) bool {
	s.options.Lock.Lock()
	defer s.options.Lock.Unlock()
	tcp, isTCP := addr.(*net.TCPAddr)
	return !isTCP || tcp.IP.IsLoopback() || s.engine.Config.Password != ""
}

// Serve accepts connections until ctx is done or the listener is closed. It
// then closes the listener and every connection, and waits for their work to end.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running.Go(func() {
		<-ctx.Done()
		listener.Close()
	})
	if !s.options.OwnerKeepsTime {
		running.Go(func() { s.keepTime(ctx) })
	}
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			running.Go(func() { s.serve(ctx, conn) })
		case errors.Is(err, net.ErrClosed) || ctx.Err() != nil:
			return
		default:
			time.Sleep(tick) // out of file descriptors, most likely, until a client leaves
		}
	}
}

// tick is how late an idle server may be with a timeout.
const tick = 20 * time.Millisecond

func (s *Server) keepTime(ctx context.Context) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			// A fault that comes back with every tick is told once.
			fault := s.moveClock()
			if fault != nil && !failing {
				s.report(nil, fault)
			}
			failing = fault != nil
		}
	}
}

func (s *Server) moveClock() (fault error) {
	defer contain(&fault)
	s.locked(s.syncClock)
	return nil
}

func (s *Server) syncClock() {
	if !s.options.OwnerKeepsTime {
		elapsed := time.Since(s.synced)
		s.synced = s.synced.Add(elapsed)
		s.engine.Advance(elapsed)
	}
}

func (s *Server) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	defer s.clients.Add(-1)

	s.report(conn.RemoteAddr(), s.admit(conn))
}

// admit serves a connection, unless it must be refused, and returns why it ended.
func (s *Server) admit(conn net.Conn) (why error) {
	defer contain(&why)
	c := &connection{Conn: conn, server: s}
	switch {
	case s.clients.Add(1) > MaxClients:
		return c.refuse(errFull)
	case !s.allows(conn.RemoteAddr()):
		return c.refuse(errProtected)
	}
	return c.converse()
}

func (s *Server) report(client net.Addr, why error) {
	if fault, ok := errors.AsType[*Fault](why); ok {
		s.options.Faulted(fault)
	} else if _, ours := errors.AsType[resp.Error](why); s.options.Dropped != nil && (ours || errors.Is(why, ErrHTTP)) {
		s.options.Dropped(client, why)
	}
}
