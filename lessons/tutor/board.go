package tutor

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"kvtutor/lessons/attempt"
	"kvtutor/lessons/growth"
)

// Work counts as long after busyAfter, and then shows its progress every busyEvery.
// In a room it does so seldom, or drawing those who wait would starve what they wait for.
const (
	busyAfter       = 100 * time.Millisecond
	busyEvery       = 50 * time.Millisecond
	hostedBusyAfter = 300 * time.Millisecond
	hostedBusyEvery = time.Second
)

// board is the side of a session that can be reached while it works.
type board struct {
	snapshot             atomic.Pointer[Snapshot]
	changed              chan struct{}
	busyAfter, busyEvery time.Duration

	mu      sync.Mutex
	running *running
	// The growth chart is measured between turns too.
	chart     *growth.Chart
	stopChart context.CancelFunc
}

type running struct {
	cancel   context.CancelFunc
	timer    *time.Timer
	progress attempt.Progress
}

// begin returns the context of a turn's work, which stop cancels and whose progress is shown.
func (b *board) begin(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	work := &running{cancel: cancel, progress: attempt.Progress{What: say("working")}}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.running, work.timer = work, time.AfterFunc(b.busyAfter, func() { b.showProgress(work) })
	return attempt.WithProgress(ctx, func(p attempt.Progress) {
		b.mu.Lock()
		defer b.mu.Unlock()
		work.progress = p
	}), cancel
}

func (b *board) showProgress(work *running) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running != work {
		return
	}
	busy, progress := *b.snapshot.Load(), work.progress
	busy.Busy = &progress
	b.post(&busy)
	work.timer.Reset(b.busyEvery)
}

// finish ends any work, and shows what it led to.
func (b *board) finish(snapshot *Snapshot) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running != nil {
		b.running.timer.Stop()
		b.running = nil
	}
	b.post(snapshot)
}

func (b *board) post(snapshot *Snapshot) {
	snapshot.Growth = b.chart
	b.snapshot.Store(snapshot)
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func (b *board) stop() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.running != nil:
		b.running.cancel()
	case b.chart != nil && !b.chart.Done():
		b.stopChart()
	default:
		return false
	}
	return true
}
