package server

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

const (
	// A batch ends at this much output or work, so that others get their turn.
	batchBytes = 64 << 10
	batchSteps = 20_000
	// Buffers up to this size are kept, and not counted as backlog.
	smallBuffer = 256 << 10
	// A write that takes longer than this goes on in the background.
	promptWrite = 10 * time.Millisecond
	// linger is how long a connection that is ending has to take its last replies.
	linger = 10 * time.Second
)

// connection is one client. Only wake may be called from another goroutine.
type connection struct {
	net.Conn
	server  *Server
	client  *engine.Client
	in      resp.CommandReader
	ahead   lookahead
	out     []byte
	woken   atomic.Bool
	backlog int64 // this connection's share of the server's
	budget  int64 // for the server's whole backlog
}

// converse serves the client until either side ends, and returns why.
func (c *connection) converse() error {
	c.server.locked(func() {
		c.client = c.server.engine.Connect()
		c.client.Addr, c.client.LocalAddr, c.client.Wake = c.RemoteAddr().String(), c.LocalAddr().String(), c.wake
		c.budget = c.server.engine.Options().Ceiling / 4
	})
	defer func() {
		c.server.backlog.Add(-c.backlog)
		c.server.locked(c.client.Close)
	}()

	for {
		more, err := c.runBatch()
		if err != nil {
			return c.refuse(err)
		}
		if err := c.flush(); err != nil {
			return err
		}
		if !more {
			if err := c.await(); err != nil {
				return c.refuse(err)
			}
		}
	}
}

// runBatch runs commands that have arrived, and reports whether more may be waiting.
func (c *connection) runBatch() (more bool, err error) {
	defer contain(&err)
	c.server.locked(func() {
		c.server.syncClock()
		c.server.engine.Batch(func() { more, err = c.runArrived() })
	})
	return more, err
}

func (c *connection) runArrived() (more bool, err error) {
	for steps := int64(0); ; {
		c.takeInbox()
		switch {
		case c.client.Closed():
			return false, io.EOF
		case c.client.Blocked() != nil:
			return false, nil
		case len(c.out) >= batchBytes || steps >= batchSteps:
			return true, nil
		}
		args, err := c.next()
		if args == nil {
			return false, err
		}
		if c.backlog > 0 {
			c.wake() // so that await counts the buffers again, even if the client now idles
		}
		if isHTTP(args[0]) {
			c.out = nil
			return false, ErrHTTP
		}
		var reply resp.Value
		if c.server.options.Observe == nil {
			reply = c.client.Run(args)
		} else {
			reply = c.runObserved(args)
		}
		if reply.Kind == resp.KindError {
			reply = forTools(c.client.LastCommand, reply)
		}
		c.out = resp.Append(c.out, reply, c.client.Protocol)
		cost := c.client.Steps()
		steps += 1 + cost.Total()
		if last := c.client.LastCommand; last != nil && last.Has(table.Admin) {
			steps = batchSteps // DEBUG SLEEP takes time without taking steps
		}
	}
}

// isHTTP knows a web page's request to this port before its body, which the
// page controls, could be run as inline commands.
func isHTTP(name string) bool {
	return len(name) == len("post") && strings.EqualFold(name, "post") ||
		len(name) == len("host:") && strings.EqualFold(name, "host:")
}

// forTools gives READONLY the words of a Redis that is not in a cluster.
// redis-cli --bigkeys opens with that command, and gives up at any other error.
func forTools(command *table.Command, failure resp.Value) resp.Value {
	if command != nil && command.Name == "readonly" && failure.Str == core.NotEmbedded(command.Title(), command.Needs).Error() {
		return resp.Err(resp.Error("ERR This instance has cluster support disabled"))
	}
	return failure
}

func (c *connection) runObserved(args []string) resp.Value {
	result := c.client.Do(args...)
	c.server.options.Observe(result)
	return result.Reply
}

func (c *connection) takeInbox() {
	inbox := c.client.Inbox()
	for i := range inbox {
		r := &inbox[i]
		c.out = resp.Append(c.out, r.Reply, r.Protocol)
		if observe := c.server.options.Observe; observe != nil && r.Command != nil {
			observe(*r)
		}
	}
}

// wake interrupts await, or the next one, through the read deadline. That
// spares each connection a second goroutine, and each batch a hand-over.
func (c *connection) wake() {
	if !c.woken.Swap(true) {
		_ = c.SetReadDeadline(time.Unix(1, 0)) // fails only once closed, which ends await too
	}
}

// await returns when there is more input, or after wake.
func (c *connection) await() error {
	err := c.in.Fill(c.Conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = c.SetReadDeadline(time.Time{})
		c.woken.Store(false)
	}
	if err != nil {
		return err
	}
	return c.account()
}

// account brings the server's backlog up to date, and fails if this connection
// has grown it past the budget.
func (c *connection) account() error {
	var now int64
	for _, size := range [...]int{c.in.Size(), cap(c.out)} {
		if size > smallBuffer {
			now += int64(size)
		}
	}
	growth := now - c.backlog
	c.backlog = now
	if growth != 0 && c.server.backlog.Add(growth) > c.budget && growth > 0 {
		return ErrBacklog
	}
	return nil
}

func (c *connection) flush() error {
	if len(c.out) == 0 {
		return nil
	}
	n, err := c.writeWithin(promptWrite, c.out)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = c.flushSlowly(c.out[n:])
	}
	if c.out = c.out[:0]; cap(c.out) > smallBuffer {
		c.out = nil
	}
	return err
}

func (c *connection) writeWithin(d time.Duration, p []byte) (int, error) {
	if err := c.SetWriteDeadline(time.Now().Add(d)); err != nil {
		return 0, err
	}
	return c.Write(p)
}

// flushSlowly keeps reading while it writes: a client may be sending a long
// pipeline, and will not read until that has all been taken.
func (c *connection) flushSlowly(rest []byte) error {
	if err := errors.Join(c.account(), c.SetWriteDeadline(time.Time{})); err != nil {
		return err
	}
	written := make(chan error, 1)
	go func() {
		_, err := c.Write(rest)
		written <- err
		c.wake()
	}()
	for len(written) == 0 {
		err := c.await()
		if err == nil && c.closedByEngine() {
			err = net.ErrClosed
		}
		if errors.Is(err, io.EOF) { // it has finished sending, but may still read
			_ = c.SetWriteDeadline(time.Now().Add(linger)) // fails only once closed, as the write then does
			break
		}
		if err != nil {
			return err
		}
	}
	c.wake() // for whatever woke the awaits above
	return <-written
}

func (c *connection) closedByEngine() bool {
	c.server.options.Lock.Lock()
	defer c.server.options.Lock.Unlock()
	return c.client.Closed()
}

// refuse sends the last replies, with the reason if it is one for the client, and returns it.
func (c *connection) refuse(why error) error {
	if reason, ok := errors.AsType[resp.Error](why); ok {
		c.out = resp.Append(c.out, resp.Err(reason), resp.RESP2)
	}
	if len(c.out) > 0 {
		_, _ = c.writeWithin(linger, c.out) // the connection is ending either way
	}
	return why
}
