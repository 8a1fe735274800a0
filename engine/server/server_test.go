package server

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/fidelity"
	"kvtutor/engine/resp"
)

// running is a server on a loopback port of its own.
type running struct {
	t       *testing.T
	addr    string
	dropped chan error
}

func start(t *testing.T, options engine.Options) running {
	return startWith(t, engine.New(options), Options{}, func(l net.Listener) net.Listener { return l })
}

func startWith(t *testing.T, e *engine.Engine, options Options, wrap func(net.Listener) net.Listener) running {
	dropped := make(chan error, 100)
	options.Dropped = func(_ net.Addr, why error) { dropped <- why }
	s := New(e, options)
	listener, err := s.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(t.Context(), wrap(listener)) })
	t.Cleanup(func() {
		serving.Wait()
		if left := len(e.Clients()); left > 0 || s.backlog.Load() != 0 {
			t.Errorf("%d clients and a backlog of %d are left", left, s.backlog.Load())
		}
	})
	return running{t, listener.Addr().String(), dropped}
}

// peer is a client that writes raw bytes.
type peer struct {
	t *testing.T
	*net.TCPConn
	replies *bufio.Reader
}

// stuck turns a hang into a failure.
const stuck = time.Minute

func (r running) dial() peer {
	conn, err := net.Dial("tcp", r.addr)
	if err == nil {
		err = conn.SetDeadline(time.Now().Add(stuck))
	}
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { conn.Close() })
	return peer{r.t, conn.(*net.TCPConn), bufio.NewReader(conn)}
}

func (r running) drops(want error) {
	r.t.Helper()
	select {
	case why := <-r.dropped:
		if !errors.Is(why, want) {
			r.t.Errorf("dropped because %v, not %v", why, want)
		}
	case <-time.After(stuck):
		r.t.Fatal("nobody was dropped")
	}
}

func (p peer) sends(wire string) peer {
	p.t.Helper()
	if _, err := io.WriteString(p, wire); err != nil {
		p.t.Fatal(err)
	}
	return p
}

func (p peer) gets(want string) peer {
	p.t.Helper()
	got := make([]byte, len(want))
	if n, err := io.ReadFull(p.replies, got); err != nil || string(got) != want {
		p.t.Fatalf("got %.200q (%v), want %.200q", got[:n], err, want)
	}
	return p
}

func (p peer) reply() resp.Value {
	p.t.Helper()
	v, err := resp.ReadReply(p.replies)
	if err != nil {
		p.t.Fatal(err)
	}
	return v
}

func (p peer) isClosed() {
	p.t.Helper()
	if rest, err := io.ReadAll(p.replies); len(rest) > 0 || errors.Is(err, os.ErrDeadlineExceeded) {
		p.t.Fatalf("got %.200q (%v), want the connection's end", rest, err)
	}
}

func command(args ...string) string { return string(resp.AppendCommand(nil, args...)) }

func TestInlineAndPipelinedCommands(t *testing.T) {
	p := start(t, engine.Options{}).dial()
	p.sends("SET a \"1 2\"\r\n\n" + command("GET", "a") + "*2\r\n$3\r\nGE").gets("+OK\r\n$3\r\n1 2\r\n")
	p.sends("T\r\n$1\r\nb\r\nHELLO 3\nGET b\nQUIT\nPING\n").gets("$-1\r\n")
	if hello := p.reply(); hello.Kind != resp.KindMap {
		t.Errorf("HELLO 3 gave %v", resp.Format(hello))
	}
	p.gets("_\r\n+OK\r\n").isClosed()
}

func TestCommandsWaitBehindOneThatBlocks(t *testing.T) {
	server := start(t, engine.Options{})
	waiter := server.dial().sends("PING\nBLPOP jobs 0\nLLEN jobs\n").gets("+PONG\r\n")
	server.dial().sends("RPUSH jobs a b\n").gets(":2\r\n")
	waiter.gets(command("jobs", "a") + ":1\r\n")
	waiter.sends("BLPOP none 0.01\n").gets("*-1\r\n")
}

func TestAWaiterThatLeavesTakesNothing(t *testing.T) {
	server := start(t, engine.Options{})
	waiter := server.dial().sends("BLPOP jobs 0\n")
	if err := waiter.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	waiter.isClosed()
	server.dial().sends("RPUSH jobs a\nLLEN jobs\n").gets(":1\r\n:1\r\n")
}

func TestMonitorAndKill(t *testing.T) {
	server := start(t, engine.Options{})
	monitor := server.dial().sends("MONITOR\n").gets("+OK\r\n")
	other := server.dial().sends("SET a 1\n").gets("+OK\r\n")
	if got, want := monitor.reply().Str, " [0 "+other.LocalAddr().String()+`] "SET" "a" "1"`; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
	other.sends("CLIENT KILL ADDR " + monitor.LocalAddr().String() + "\n").gets(":1\r\n")
	monitor.isClosed()
}

func TestProtocolErrors(t *testing.T) {
	server := start(t, engine.Options{})
	for wire, complaint := range map[string]string{
		"*1\r\n$536870913\r\n":                "invalid bulk length",
		"*1\r\n$-1\r\n":                       "invalid bulk length",
		"*2147483648\r\n":                     "invalid multibulk length",
		"*x\r\n":                              "invalid multibulk length",
		"*1\r\nPING\r\n":                      "expected '$', got 'P'",
		"GET \"a\n":                           "unbalanced quotes in request",
		strings.Repeat("a", resp.MaxInline+1): "too big inline request",
	} {
		want := "+PONG\r\n-ERR Protocol error: " + complaint + "\r\n"
		server.dial().sends("PING\n" + wire).gets(want).isClosed()
		if os.Getenv(fidelity.RedisVariable) != "" {
			running{t: t, addr: fidelity.RedisFor(t).Addr()}.dial().sends("PING\n" + wire).gets(want).isClosed()
		}
	}
}

func TestHTTPIsDroppedBeforeItsBodyRuns(t *testing.T) {
	server := start(t, engine.Options{})
	for _, method := range []string{"POST", "PUT", "GET"} {
		server.dial().sends(method + " / HTTP/1.1\r\nHost: localhost\r\n\r\nSET a 1\r\n").isClosed()
		server.drops(ErrHTTP)
	}
	server.dial().sends("DBSIZE\n").gets(":0\r\n")
}

func TestALyingLengthHoldsUpNobody(t *testing.T) {
	server := start(t, engine.Options{Ceiling: 16 << 20})
	liar := server.dial().sends("SET a 1\n*2000000000\r\n$500000000\r\nabc").gets("+OK\r\n")
	server.dial().sends("GET a\n").gets("$1\r\n1\r\n")

	// Even if it goes on to send that much, the ceiling holds.
	_, _ = liar.Write(make([]byte, 16<<20)) // cut short when it is dropped
	server.drops(ErrBacklog)
	server.dial().sends("GET a\n").gets("$1\r\n1\r\n")
}

func TestAPipelineMayBeSentWholeBeforeAnyReplyIsRead(t *testing.T) {
	const times = 400 // far more than the sockets hold, in both directions
	text := strings.Repeat("v", 100_000)
	p := start(t, engine.Options{}).dial().sends(strings.Repeat(command("ECHO", text), times))
	if err := p.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	for range times {
		p.gets("$100000\r\n" + text + "\r\n")
	}
	p.isClosed()
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	server := start(t, engine.Options{Ceiling: 16 << 20})
	other := server.dial().sends(command("SET", "a", strings.Repeat("v", 100_000))).gets("+OK\r\n")
	deaf, requests := server.dial(), []byte(strings.Repeat("GET a\n", 10_000))
	for {
		if _, err := deaf.Write(requests); err != nil {
			break
		}
		other.sends("STRLEN a\n").gets(":100000\r\n")
	}
	server.drops(ErrBacklog)
	other.sends("STRLEN a\n").gets(":100000\r\n")
}

func TestASubscriberThatNeverReadsIsDropped(t *testing.T) {
	server := start(t, engine.Options{})
	deaf := server.dial().sends("SUBSCRIBE news\n")
	deaf.reply()
	publisher, message := server.dial(), command("PUBLISH", "news", strings.Repeat("v", 1<<20))
	for sent := 0; publisher.sends(message).reply().Int == 1; sent++ {
		if sent > 200 {
			t.Fatal("200 MB are waiting for one subscriber")
		}
	}
	if _, err := io.Copy(io.Discard, deaf); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("its connection was left open")
	}
}

func TestAnEndlessScriptEnds(t *testing.T) {
	p := start(t, engine.Options{StepLimit: 100_000}).dial().sends("SET a 1\n").gets("+OK\r\n")
	if got := p.sends(command("EVAL", "while true do end", "0")).reply(); !got.IsError() || !strings.Contains(got.Str, "limit") {
		t.Errorf("got %v", resp.Format(got))
	}
	p.sends("GET a\n").gets("$1\r\n1\r\n")
}

func TestPassword(t *testing.T) {
	server := start(t, engine.Options{Password: "sesame"})
	long := strings.Repeat("v", 20_000)
	server.dial().sends("GET a\n*11\r\n").gets("-NOAUTH Authentication required.\r\n-ERR Protocol error: unauthenticated multibulk length\r\n").isClosed()
	server.dial().sends("AUTH sesame\n" + command("SET", "a", long)).gets("+OK\r\n+OK\r\n")
}

func TestOnlyLoopbackWithoutAPassword(t *testing.T) {
	open, guarded := New(engine.New(engine.Options{}), Options{}), New(engine.New(engine.Options{Password: "sesame"}), Options{})
	for ip, loopback := range map[string]bool{"127.0.0.1": true, "::1": true, "": false, "0.0.0.0": false, "::": false, "192.0.2.1": false} {
		addr := &net.TCPAddr{IP: net.ParseIP(ip)}
		if open.allows(addr) != loopback || !guarded.allows(addr) {
			t.Errorf("%q: allowed without a password: %v; with one: %v", ip, open.allows(addr), guarded.allows(addr))
		}
	}
}

// afar makes a loopback listener's clients seem to be on another machine.
type afar struct{ net.Listener }

type distant struct{ net.Conn }

func (l afar) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return distant{conn}, err
}

func (distant) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP("192.0.2.1")} }

func TestRemovingThePasswordShutsOthersOut(t *testing.T) {
	server := startWith(t, engine.New(engine.Options{Password: "sesame"}), Options{}, func(l net.Listener) net.Listener { return afar{l} })
	server.dial().sends("AUTH sesame\nCONFIG SET requirepass ''\n").gets("+OK\r\n+OK\r\n")
	server.dial().gets("-" + string(errProtected) + "\r\n").isClosed()
}

func TestSharedEngineAndObserver(t *testing.T) {
	var lock sync.Mutex
	var seen []string
	e := engine.New(engine.Options{})
	began := e.Now()
	options := Options{Lock: &lock, OwnerKeepsTime: true, Observe: func(r engine.Result) {
		seen = append(seen, r.Command.Name+" "+strings.Join(strings.Fields(resp.Format(r.Reply)), " "))
	}}
	p := startWith(t, e, options, func(l net.Listener) net.Listener { return l }).dial().sends("PING\nBLPOP jobs 0\n").gets("+PONG\r\n")

	lock.Lock()
	owner := e.Connect()
	owner.Do("RPUSH", "jobs", "a")
	owner.Close()
	lock.Unlock()
	p.gets(command("jobs", "a"))

	lock.Lock()
	defer lock.Unlock()
	if got, want := strings.Join(seen, "; "), `ping PONG; blpop ; blpop 1) "jobs" 2) "a"`; got != want || !e.Now().Equal(began) {
		t.Errorf("saw %q, want %q; the clock moved by %v", got, want, e.Now().Sub(began))
	}
}

func TestServeEndsWithItsListener(t *testing.T) {
	s := New(engine.New(engine.Options{}), Options{})
	listener, err := s.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(context.Background(), listener) })
	waiter := running{t: t, addr: listener.Addr().String()}.dial().sends("PING\nBLPOP jobs 0\n").gets("+PONG\r\n")
	listener.Close()
	serving.Wait()
	waiter.isClosed()
}

func TestIdleClientsGiveTheirBuffersBack(t *testing.T) {
	server, large := start(t, engine.Options{Ceiling: 16 << 20}), command("EXISTS", strings.Repeat("k", 400_000))
	for range 20 {
		server.dial().sends(large).gets(":0\r\n")
	}
}
