package room

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Work is heavy once it has run for lightFor, and from then on runs a slice at a time.
	lightFor = 25 * time.Millisecond
	slice    = 10 * time.Millisecond
	// After manySlices, work stands aside between slices whenever other work has come meanwhile.
	manySlices = 50
	aside      = 3 * slice
)

// pacer queues heavy work, so that a core is left for everyone's quick commands.
//
// Nobody can tell beforehand which work is heavy, but all long work keeps asking
// its context whether to stop, and that is where it is made to wait. The work
// that has had the fewest slices goes first, so an endless script holds nobody
// up. A slice ends by itself, so work that waits for other work keeps no lane.
type pacer struct {
	lanes    int
	arrivals atomic.Int64

	mu      sync.Mutex
	busy    int
	waiting []*paced
}

// paced is the context of one piece of work.
type paced struct {
	context.Context
	pacer  *pacer
	due    atomic.Bool // its time is up
	goOn   chan struct{}
	seen   atomic.Int64 // the pacer's arrivals, as of its last slice
	slices atomic.Int64

	// These are guarded by the pacer's lock.
	timer  *time.Timer
	inLane bool
}

// pace returns the context to work under, and what to call at the end.
func (p *pacer) pace(ctx context.Context) (context.Context, func()) {
	w := &paced{Context: ctx, pacer: p, goOn: make(chan struct{}, 1)}
	p.arrivals.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	w.timer = time.AfterFunc(lightFor, func() { p.leave(w, true) })
	return w, func() { p.leave(w, false) }
}

// Err waits for a lane first, if the work's time is up.
func (w *paced) Err() error {
	if w.due.Load() && w.due.Swap(false) {
		if now := w.pacer.arrivals.Load(); w.seen.Swap(now) != now && w.slices.Load() > manySlices {
			time.Sleep(aside)
		}
		w.pacer.queue(w)
		select {
		case <-w.goOn:
		case <-w.Done():
		}
	}
	return w.Context.Err()
}

func (p *pacer) queue(w *paced) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, w)
	p.fill()
}

// leave ends a slice, or else the work.
func (p *pacer) leave(w *paced, unfinished bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.due.Store(unfinished); !unfinished {
		w.timer.Stop()
		p.waiting = slices.DeleteFunc(p.waiting, func(other *paced) bool { return other == w })
	}
	if w.inLane {
		w.inLane = false
		p.busy--
	}
	p.fill()
}

func (p *pacer) fill() {
	for p.busy < p.lanes && len(p.waiting) > 0 {
		w := slices.MinFunc(p.waiting, func(a, b *paced) int { return cmp.Compare(a.slices.Load(), b.slices.Load()) })
		p.waiting = slices.DeleteFunc(p.waiting, func(other *paced) bool { return other == w })
		p.busy++
		w.slices.Add(1)
		w.inLane = true
		w.timer.Reset(slice)
		select {
		case w.goOn <- struct{}{}:
		default: // it was stopped, and has not waited
		}
	}
}
