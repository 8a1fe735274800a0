package room

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	freeMisses  = 5
	longestWait = 3 * time.Second
	waitPerMiss = 200 * time.Millisecond
	forgiveIn   = time.Minute
	// Past mostSuspects, those not yet known share one count.
	mostSuspects = 4096
)

// brake slows guessing, and never refuses a right answer: a whole room can be
// behind one address. Right answers wait as long as wrong ones, or hanging up
// early would be as good as being told. The zero brake is ready.
type brake struct {
	mu       sync.Mutex
	suspects map[string]suspect
}

type suspect struct {
	misses int
	last   time.Time
}

// try returns right, after the wait that who has earned. It is false if ctx ends first.
func (b *brake) try(ctx context.Context, who string, right bool) bool {
	wait := b.note(who, right)
	if wait == 0 {
		return right
	}
	select {
	case <-time.After(wait):
		return right
	case <-ctx.Done():
		return false
	}
}

func (b *brake) note(who string, right bool) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.suspects == nil {
		b.suspects = map[string]suspect{}
	}
	maps.DeleteFunc(b.suspects, func(_ string, s suspect) bool { return time.Since(s.last) > forgiveIn })
	if _, known := b.suspects[who]; !known && len(b.suspects) >= mostSuspects {
		who = ""
	}
	misses := b.suspects[who].misses
	if !right {
		b.suspects[who] = suspect{misses + 1, time.Now()}
	}
	return min(time.Duration(max(misses+1-freeMisses, 0))*waitPerMiss, longestWait)
}
