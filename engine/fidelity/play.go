package fidelity

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"kvtutor/engine/resp"
)

// Server is either side of a comparison. Clients are numbered from 1, and
// connect when they first send. Each method returns all that it caused any
// client to receive, ordered by client and then by arrival.
type Server interface {
	Send(client int, args []string) ([]Arrival, error)
	HangUp(client int) ([]Arrival, error)
	Wait(d time.Duration) ([]Arrival, error)
}

// Arrival is one thing that a client received.
type Arrival struct {
	Client int
	Value  resp.Value
	Closed bool // the server hung up; there is no Value
}

// Ask sends a command as client 1, and returns the first thing that comes back.
func Ask(s Server, args ...string) (resp.Value, error) {
	arrivals, err := s.Send(1, args)
	if err != nil {
		return resp.Value{}, err
	}
	if len(arrivals) == 0 || arrivals[0].Client != 1 || arrivals[0].Closed {
		return resp.Value{}, fmt.Errorf("no reply to %.80s", resp.Quote(args...))
	}
	return arrivals[0].Value, nil
}

// greeting is what each connection opens with, on both sides.
func greeting(protocol int) []string { return []string{"HELLO", strconv.Itoa(protocol)} }

// Play runs a step and describes all that came of it.
func (s Step) Play(server Server) (string, error) {
	var parts []string
	note := func(arrivals []Arrival, err error) error {
		parts = append(parts, s.describe(arrivals)...)
		return err
	}
	var err error
	switch {
	case s.Close:
		err = note(server.HangUp(s.Client))
	case s.Words == nil:
		err = note(server.Wait(s.Wait))
	}
	for _, args := range s.Commands() {
		if err = note(server.Send(s.Client, args)); err != nil {
			break
		}
	}
	if len(parts) == 0 {
		return "(nothing)", err
	}
	return strings.Join(parts, "; "), err
}

func (s Step) describe(arrivals []Arrival) []string {
	d := newDescriber(s.Relax, s.Words)
	parts := make([]string, len(arrivals))
	for i, a := range arrivals {
		if a.Client != s.Client {
			parts[i] = "@" + strconv.Itoa(a.Client) + " "
		}
		if a.Closed {
			parts[i] += "(closed)"
		} else {
			parts[i] += d.describe(a.Value)
		}
	}
	return parts
}

// Play runs a case and describes what came of each step.
func (c Case) Play(server Server) ([]string, error) {
	outcomes := make([]string, len(c.Steps))
	for i, step := range c.Steps {
		var err error
		if outcomes[i], err = step.Play(server); err != nil {
			return nil, fmt.Errorf("line %d: %s: %w", step.Number, step.Line, err)
		}
	}
	return outcomes, nil
}
