package core

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Client is one connection. Its exported fields are for handlers to set and for anyone to read.
type Client struct {
	ID              int64
	Addr, LocalAddr string
	Name            string
	Library         string
	LibraryVersion  string
	Protocol        int
	DB              int
	Authenticated   bool
	NoEvict         bool
	NoTouch         bool
	Replies         ReplyMode
	Connected       time.Time
	Active          time.Time
	Commands        int64
	LastCommand     *table.Command
	Banned          Bans
	// Wake, if set, is called when the inbox gets something or the client is
	// closed. It must not use the engine. A clone has none.
	Wake func()

	engine        *Engine
	script        bool
	closed        bool
	monitoring    bool
	tx            transaction
	wait          *Wait
	subscriptions [subscriptionKinds]map[string]struct{}
	inbox         []Result
	inboxBytes    int
	steps         meter.Steps
}

// ReplyMode is what CLIENT REPLY set.
type ReplyMode uint8

// The modes.
const (
	RepliesOn ReplyMode = iota
	RepliesOff
	SkipNextReply
)

// MaxInbox is how many bytes of messages may wait for a client. Past it the
// client is closed, as Redis closes a subscriber that falls behind.
const MaxInbox = 32 << 20

// Connect adds a client. IDs count from 1.
func (e *Engine) Connect() *Client {
	const firstPort = 50000
	e.lastID++
	e.Stats.Connections++
	c := &Client{
		ID: e.lastID, Addr: fmt.Sprintf("127.0.0.1:%d", firstPort+e.lastID%10000), LocalAddr: "127.0.0.1:6379",
		Protocol: resp.RESP2, Authenticated: e.Config.Password == "", Connected: e.now, Active: e.now, engine: e,
	}
	e.clients[c.ID] = c
	return c
}

// Client finds a connected client, or returns nil. A clone's clients keep their IDs.
func (e *Engine) Client(id int64) *Client { return e.clients[id] }

// Clients lists the connected clients, oldest first.
func (e *Engine) Clients() []*Client {
	clients := make([]*Client, 0, len(e.clients))
	for _, id := range slices.Sorted(maps.Keys(e.clients)) {
		clients = append(clients, e.clients[id])
	}
	return clients
}

// Engine is the engine that the client is connected to.
func (c *Client) Engine() *Engine { return c.engine }

// Guest reports whether the client still owes a password.
func (c *Client) Guest() bool { return !c.Authenticated && c.engine.Config.Password != "" }

// Steps is what the client's last command cost.
func (c *Client) Steps() meter.Steps { return c.steps }

// Inbox takes what has come since the last call: the replies to commands that
// had blocked, and messages, which have no Command.
func (c *Client) Inbox() []Result {
	inbox := c.inbox
	c.inbox, c.inboxBytes = nil, 0
	return inbox
}

// Push sends the client something that it did not just ask for.
func (c *Client) Push(message resp.Value) {
	size := resp.Size(message, c.Protocol)
	if c.inboxBytes += size; c.inboxBytes > MaxInbox {
		c.inbox = nil
		c.Close()
		return
	}
	c.deliver(Result{Client: c.ID, DB: c.DB, Reply: message, Protocol: c.Protocol, ReplyBytes: int64(size)})
}

func (c *Client) deliver(r Result) {
	c.inbox = append(c.inbox, r)
	if c.Wake != nil {
		c.Wake()
	}
}

// Reset drops the client's transaction, subscriptions and monitoring.
func (c *Client) Reset() {
	c.Discard()
	for kind := range c.subscriptions {
		for name := range c.subscriptions[kind] {
			c.Unsubscribe(Subscription(kind), name)
		}
	}
	if c.monitoring {
		c.monitoring = false
		c.engine.monitors = slices.DeleteFunc(c.engine.monitors, func(id int64) bool { return id == c.ID })
	}
}

// Close disconnects the client. QUIT and CLIENT KILL do so too.
func (c *Client) Close() {
	if c.closed {
		return
	}
	c.Reset()
	c.unpark()
	c.closed = true
	delete(c.engine.clients, c.ID)
	if c.Wake != nil {
		c.Wake()
	}
}

// Closed reports whether the client has been disconnected.
func (c *Client) Closed() bool { return c.closed }

func (c *Client) cloneFor(e *Engine) *Client {
	clone := *c
	clone.engine, clone.Wake, clone.inbox = e, nil, slices.Clone(c.inbox)
	clone.tx.queue, clone.tx.watched = slices.Clone(c.tx.queue), maps.Clone(c.tx.watched)
	for kind := range c.subscriptions {
		clone.subscriptions[kind] = maps.Clone(c.subscriptions[kind])
	}
	return &clone
}

// Own copies words into one new allocation, so that they can be kept without
// holding on to a client's buffer.
func Own(words []string) []string {
	joined := make([]byte, 0, wordBytes(words))
	for _, word := range words {
		joined = append(joined, word...)
	}
	rest, owned := string(joined), make([]string, len(words))
	for i, word := range words {
		owned[i], rest = rest[:len(word)], rest[len(word):]
	}
	return owned
}

func wordBytes(words []string) (n int) {
	for _, word := range words {
		n += len(word)
	}
	return n
}

// InScript reports whether this is the client of a script.
func (c *Client) InScript() bool { return c.script }
