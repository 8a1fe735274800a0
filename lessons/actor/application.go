package actor

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/lessons/skew"
)

const (
	// Lead is how long an application has run when its step opens.
	Lead = 15 * time.Second
	// Patience is how long it goes on after the learner's last line. So a replay
	// takes time by the lines typed, not by how long the screen stood open.
	Patience = time.Minute
	// Memory is how far back it remembers each second.
	Memory = time.Minute

	network = 100 * time.Microsecond
	// timeout is the longest that a request waits for the server.
	timeout = time.Second
	// stepsPerSecond bounds the real work, whatever the commands are. Requests past it time out.
	stepsPerSecond = 1_000_000
)

// Application sends traffic to an engine as the clock moves, and keeps count of how it fares.
//
// Latency is modelled. The server runs one command at a time, for core.StepTime
// a step, so a request takes the network's delay, its wait in the queue and its own work.
type Application struct {
	engine *engine.Engine
	parts  []*part
	// Its own clock, elapsed, stands still past awakeUntil.
	elapsed, awakeUntil, busyUntil time.Duration
	allowance                      int64 // of steps

	seconds []Second // that have ended
	total   Service
}

// Start connects an application to an engine and runs it for Lead. With no traffic it returns nil.
func Start(e *engine.Engine, traffic []Traffic) *Application {
	if len(traffic) == 0 {
		return nil
	}
	a := &Application{engine: e, allowance: stepsPerSecond}
	for _, t := range traffic {
		p := &part{Traffic: t, popularity: skew.New(t.Keys, t.Share), needs: formOf(t.Needs), leaves: formOf(t.Leaves)}
		p.random = rand.New(rand.NewPCG(e.Options().Seed, xxh3.HashString(t.Name)))
		p.use(t.Send)
		p.schedule()
		a.parts = append(a.parts, p)
	}
	a.Wake()
	a.Advance(Lead)
	a.Wake()
	return a
}

// Wake keeps the application going for Patience from now.
func (a *Application) Wake() { a.awakeUntil = a.elapsed + Patience }

// Stall makes requests wait behind another client's command of so many steps.
func (a *Application) Stall(steps meter.Steps) {
	a.busyUntil = max(a.busyUntil, a.elapsed+time.Duration(steps.Total())*core.StepTime)
}

// Advance moves the engine's clock, and sends the requests that fall due on the way.
func (a *Application) Advance(d time.Duration) {
	end := min(a.elapsed+d, a.awakeUntil)
	resting := a.elapsed + d - end
	limits := a.engine.Options()
	a.engine.SetLimits(limits.Ceiling, min(limits.StepLimit, stepsPerSecond))
	for a.elapsed < end {
		next := slices.MinFunc(a.parts, func(p, q *part) int { return int(p.due - q.due) })
		second := a.elapsed.Truncate(time.Second) + time.Second
		to := min(next.due, second, end)
		a.engine.Advance(to - a.elapsed)
		if a.elapsed = to; to == second {
			a.endSecond()
		} else if to < end {
			a.serve(next)
		}
	}
	a.engine.SetLimits(limits.Ceiling, limits.StepLimit)
	a.engine.Advance(resting)
}

func (a *Application) serve(p *part) {
	wait := max(a.busyUntil-a.elapsed, 0)
	served := Service{Requests: int64(p.Burst), Slowest: timeout, Failure: say("timed_out")}
	if wait < timeout && a.allowance > 0 {
		var steps int64
		steps, served.Failure = p.request(a.engine)
		work := time.Duration(steps*int64(p.Burst)) * core.StepTime
		a.allowance, a.busyUntil = a.allowance-steps, a.elapsed+wait+work
		served.Slowest = network + wait + work
	}
	if !served.Failure.IsZero() {
		served.Errors = served.Requests
	}
	p.service.add(served)
	p.sent++
	p.schedule()
}

func (a *Application) endSecond() {
	second := Second{Memory: a.engine.Memory(), parts: make([]Service, len(a.parts))}
	for i, p := range a.parts {
		second.parts[i], p.service = p.service, Service{}
		second.add(second.parts[i])
	}
	a.total.add(second.Service)
	// Reports share the slice, so what it holds is never written again.
	a.seconds = append(a.seconds[max(len(a.seconds)+1-int(Memory/time.Second), 0):], second)
	a.allowance = min(a.allowance+stepsPerSecond, stepsPerSecond)
}
