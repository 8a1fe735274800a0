package actor

import (
	"slices"
	"time"

	"kvtutor/content/text"
)

// Service is how some requests fared.
type Service struct {
	Requests, Errors int64
	Slowest          time.Duration // modelled
	Failure          text.Message  // the latest error
}

func (s *Service) add(other Service) {
	s.Requests, s.Errors, s.Slowest = s.Requests+other.Requests, s.Errors+other.Errors, max(s.Slowest, other.Slowest)
	if other.Errors > 0 {
		s.Failure = other.Failure
	}
}

// Second is one second of an application's life.
type Second struct {
	Service
	Memory int64 // modelled bytes, at its end
	parts  []Service
}

// Over sums up the latest seconds of one part or, for "", of all.
func (a *Application) Over(name string, window time.Duration) (s Service) {
	at := a.index(name)
	for _, second := range a.seconds[max(len(a.seconds)-int(window/time.Second), 0):] {
		if at < 0 {
			s.add(second.Service)
		} else {
			s.add(second.parts[at])
		}
	}
	return s
}

// Debrief sums up the whole incident.
func (a *Application) Debrief() text.Message {
	return say("debrief", "time", a.elapsed.Truncate(time.Second).String(), "errors", text.Number(a.total.Errors),
		"requests", text.Number(a.total.Requests), "latency", text.Duration(a.total.Slowest))
}

// Report is an application's recent past. It never changes.
type Report struct {
	Seconds   []Second // oldest first, and at least one
	MaxMemory int64    // or 0 for no limit
	Names     string   // of its parts
	// Resting is true once Patience has run out.
	Resting bool
}

// Report is how the application stands, or nil for nil.
func (a *Application) Report() *Report {
	if a == nil {
		return nil
	}
	return &Report{slices.Clip(a.seconds), a.engine.Config.MaxMemory, a.names(), a.elapsed == a.awakeUntil}
}

// Latest is the last second that has ended.
func (r *Report) Latest() Second { return r.Seconds[len(r.Seconds)-1] }

// Slow is the latency past which an application counts as slow.
const Slow = 10 * time.Millisecond

// Health is what is wrong in one second.
type Health struct{ Slow, Failing, Full bool }

// Health says which figures are alarming now.
func (r *Report) Health() Health { return r.HealthIn(r.Latest()) }

// HealthIn says which figures were alarming in a second.
func (r *Report) HealthIn(s Second) Health {
	return Health{s.Slowest > Slow, s.Errors > 0, r.MaxMemory > 0 && s.Memory > r.MaxMemory}
}

// Latency says how slow the latest second was.
func (r *Report) Latency() text.Message {
	return say("latency_now", "latency", text.Duration(r.Latest().Slowest))
}

// Errors says how many requests failed in the latest second, and how.
func (r *Report) Errors() text.Message {
	s := r.Latest()
	if s.Errors == 0 {
		return say("no_errors")
	}
	return say("errors_now", "errors", text.Number(s.Errors), "requests", text.Number(s.Requests), "why", s.Failure)
}

// Memory says how full the server is.
func (r *Report) Memory() text.Message {
	if r.MaxMemory == 0 {
		return text.Plain(text.Bytes(r.Latest().Memory))
	}
	return say("memory_now", "used", text.Bytes(r.Latest().Memory), "limit", text.Bytes(r.MaxMemory))
}

// Describe says in words what the charts show.
func (r *Report) Describe() []text.Message {
	return []text.Message{
		say("status", "latency", r.Latency(), "errors", r.Errors(), "memory", r.Memory()),
		say("parts", "names", r.Names),
	}
}
