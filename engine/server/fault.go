package server

import (
	"fmt"
	"runtime/debug"

	"kvtutor/engine/resp"
)

// Fault is a panic that ended one connection, or one move of the clock, and nothing else.
type Fault struct {
	Cause string
	Stack []byte
}

func (f *Fault) Error() string { return f.Cause }

// Unwrap is what the client is told.
func (f *Fault) Unwrap() error { return errFault }

const errFault = resp.Error("ERR a fault in the engine ended this connection")

// contain is deferred, to turn a panic into an error.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = &Fault{fmt.Sprint(cause), debug.Stack()}
	}
}

// locked uses the engine. If that panics, the engine is put in order before anyone else gets it.
func (s *Server) locked(use func()) {
	s.options.Lock.Lock()
	defer s.options.Lock.Unlock()
	finished := false
	defer func() {
		if !finished {
			s.engine.Abandon()
		}
	}()
	use()
	finished = true
}
