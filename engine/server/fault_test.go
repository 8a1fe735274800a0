package server

import (
	"net"
	"strings"
	"testing"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/commands/listcmd"
	"kvtutor/engine/commands/txcmd"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// broken serves lists, with an LLEN that panics and a BLPOP that does when its wait ends.
func broken(t *testing.T, options Options) (r running, faulted func()) {
	lists, waited := listcmd.Handlers(), false
	lists["llen"] = func(*core.Call) (resp.Value, error) { panic("broken") }
	lists["blpop"] = func(c *core.Call) (resp.Value, error) {
		if waited {
			panic("broken")
		}
		waited = c.Block(c.Args[1:2], 0, 0)
		c.RetryAt(c.Now())
		return resp.Value{}, nil
	}
	faults := make(chan *Fault, 100)
	options.Faulted = func(f *Fault) { faults <- f }
	e := core.New(engine.Options{}, core.NewDispatch(lists, txcmd.Handlers()))
	return startWith(t, e, options, func(l net.Listener) net.Listener { return l }), func() {
		t.Helper()
		select {
		case f := <-faults:
			if f.Cause != "broken" || !strings.Contains(string(f.Stack), "fault_test.go") {
				t.Errorf("reported %s at\n%s", f.Cause, f.Stack)
			}
		case <-time.After(stuck):
			t.Fatal("no fault was reported")
		}
	}
}

func TestAPanicEndsOnlyItsConnection(t *testing.T) {
	for _, options := range []Options{{}, {Observe: func(engine.Result) {}}} {
		r, faulted := broken(t, options)
		other := r.dial().sends("RPUSH l a\r\n").gets(":1\r\n")
		for range 5 { // more than the engine has frames for commands
			r.dial().sends("MULTI\r\nRPUSH l b\r\nLLEN l\r\nEXEC\r\n").
				gets("+OK\r\n+QUEUED\r\n+QUEUED\r\n-" + string(errFault) + "\r\n").isClosed()
			faulted()
		}
		other.sends("LPOP l\r\nRPUSH l c\r\n").gets("$1\r\na\r\n:6\r\n")
	}
}

func TestAPanicAsTimePassesEndsOnlyTheWait(t *testing.T) {
	r, faulted := broken(t, Options{})
	r.dial().sends("BLPOP l 0\r\n")
	faulted()
	r.dial().sends("RPUSH l a\r\n").gets(":1\r\n")
}
