package fidelity

import (
	"bufio"
	"bytes"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/resp"
)

// Embedded is our engine as a Server. Its replies go through the wire format,
// so they are what a client would get.
type Embedded struct {
	engine   *engine.Engine
	protocol int
	clients  map[int]*engine.Client
	reader   bufio.Reader
}

// NewEmbedded returns an empty engine whose clients speak protocol.
func NewEmbedded(start time.Time, protocol int) *Embedded {
	return &Embedded{engine: engine.New(engine.Options{Start: start}), protocol: protocol, clients: map[int]*engine.Client{}}
}

// Send implements Server. A panic becomes an error, so that the line that caused it can be named.
func (e *Embedded) Send(client int, args []string) (arrivals []Arrival, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	c := e.clients[client]
	if c == nil {
		c = e.engine.Connect()
		e.clients[client] = c
		c.Run(greeting(e.protocol))
	}
	if c.Blocked() != nil {
		return nil, fmt.Errorf("client %d is blocked", client)
	}
	return e.collect(client, c.Do(args...))
}

// HangUp implements Server.
func (e *Embedded) HangUp(client int) ([]Arrival, error) {
	if c := e.clients[client]; c != nil {
		c.Close()
		delete(e.clients, client)
	}
	return e.collect(client)
}

// Wait implements Server.
func (e *Embedded) Wait(d time.Duration) ([]Arrival, error) {
	e.engine.Advance(d)
	return e.collect(0)
}

// collect empties the inboxes. The sender's own results come before its inbox.
func (e *Embedded) collect(sender int, own ...engine.Result) ([]Arrival, error) {
	var arrivals []Arrival
	for _, client := range slices.Sorted(maps.Keys(e.clients)) {
		c := e.clients[client]
		results := c.Inbox()
		if client == sender {
			results = append(own, results...)
		}
		for _, r := range results {
			if r.Reply.Kind == resp.KindNone {
				continue
			}
			e.reader.Reset(bytes.NewReader(resp.Append(nil, r.Reply, r.Protocol)))
			v, err := resp.ReadReply(&e.reader)
			if err != nil {
				return nil, err
			}
			arrivals = append(arrivals, Arrival{Client: client, Value: v})
		}
		if c.Closed() {
			delete(e.clients, client)
			arrivals = append(arrivals, Arrival{Client: client, Closed: true})
		}
	}
	return arrivals, nil
}
