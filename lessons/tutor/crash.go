package tutor

import (
	"fmt"
	"runtime/debug"
)

// OnPanic has a panic in the session's background work reported, so that a front
// end can restore its terminal. Otherwise the panic ends the process. A Host is told instead.
func (s *Session) OnPanic(report func(error)) { s.onPanic.Store(&report) }

// guard is deferred by work that no front end called, and so none could recover from.
func (s *Session) guard() {
	var report func(error)
	if host := s.host.Host; host != nil {
		report = host.Crashed
	} else if set := s.onPanic.Load(); set != nil {
		report = *set
	}
	if report == nil {
		return
	}
	if cause := recover(); cause != nil {
		report(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}
