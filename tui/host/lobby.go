package host

import (
	"context"
	"net"
	"slices"
	"sync"
)

const mostWaiting = 256

// lobby holds connections that have no seat yet. The zero lobby is ready.
type lobby struct {
	mu      sync.Mutex
	waiting []net.Conn // oldest first
}

// add always lets a connection in, until ctx ends. If too many are waiting, the oldest
// from the address with the most makes way, so idle ones cannot keep a learner out.
func (l *lobby) add(ctx context.Context, conn net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	context.AfterFunc(ctx, func() { l.remove(conn) })
	if l.waiting = append(l.waiting, conn); len(l.waiting) <= mostWaiting {
		return
	}
	counts := map[string]int{}
	for _, c := range l.waiting {
		counts[addressOf(c.RemoteAddr())]++
	}
	oldest := slices.MaxFunc(l.waiting, func(a, b net.Conn) int {
		return counts[addressOf(a.RemoteAddr())] - counts[addressOf(b.RemoteAddr())]
	})
	l.forget(oldest)
	_ = oldest.Close()
}

func (l *lobby) remove(conn net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.forget(conn)
}

func (l *lobby) forget(conn net.Conn) {
	l.waiting = slices.DeleteFunc(l.waiting, func(c net.Conn) bool { return c == conn })
}
