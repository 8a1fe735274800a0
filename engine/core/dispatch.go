package core

import (
	"fmt"
	"strings"

	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Handler runs one command. Its error is a resp.Error, and becomes the reply.
type Handler func(c *Call) (resp.Value, error)

// Handlers are a group's handlers by their name in the table, as "xgroup|create".
type Handlers map[string]Handler

// Dispatch holds the handlers by command ID. Engines share it, and never change it.
type Dispatch []Handler

// NewDispatch indexes groups of handlers.
func NewDispatch(groups ...Handlers) Dispatch {
	d := make(Dispatch, len(table.All()))
	for _, group := range groups {
		for name, handler := range group {
			d[table.Find(strings.Split(name, "|")...).ID] = handler
		}
	}
	return d
}

// Errors that a command can get before it runs.
const (
	ErrOutOfMemory = resp.Error("OOM command not allowed when used memory > 'maxmemory'.")
	errNoAuth      = resp.Error("NOAUTH Authentication required.")
	errNoMulti     = resp.Error("ERR Command not allowed inside a transaction")
	errClosed      = resp.Error("ERR the connection is closed")
	errWaiting     = resp.Error("ERR this client is still waiting for a reply")
)

// Run runs one command and returns its reply, which is of KindNone if the client
// has blocked. It is Do without the record, and keeps neither args nor its strings.
func (c *Client) Run(args []string) (reply resp.Value) {
	c.run(args, &reply)
	c.engine.wakeReady()
	return reply
}

// run and what it calls fill in a reply that starts out empty. Returning one
// from layer to layer took a fifth of a cheap command's time.
func (c *Client) run(args []string, reply *resp.Value) {
	switch e := c.engine; {
	case len(args) == 0:
	case c.closed:
		*reply = resp.Err(errClosed)
	case c.wait != nil:
		*reply = resp.Err(errWaiting)
	default:
		e.begin()
		c.Active = e.now
		skip := c.Replies == SkipNextReply
		if skip {
			c.Replies = RepliesOn
		}
		c.process(args, reply)
		if c.steps = e.steps; skip || c.Replies != RepliesOn {
			*reply = resp.Value{}
		}
	}
}

func (e *Engine) begin() { e.steps, e.reserved = meter.Steps{}, 0 }

func (c *Client) process(args []string, reply *resp.Value) {
	e := c.engine
	command, err := e.Resolve(args)
	c.LastCommand = command
	if err == nil {
		err = c.admit(command)
	}
	switch {
	case err != nil:
		*reply = c.reject(command, err)
	case e.pauses(c, command):
		c.park(&Wait{Command: command, Args: Own(args), Paused: true})
	case c.tx.open && !runsInsideMulti(command):
		*reply = c.enqueue(command, args)
	default:
		e.call(c, command, args, reply)
	}
	if e.stall > 0 {
		e.setClock(e.now.Add(e.stall))
		e.stall = 0
	}
}

// Resolve finds the command that a line calls, or the error for a line that
// calls none that the engine can run. The command may be known even then.
func (e *Engine) Resolve(args []string) (*table.Command, error) {
	command := table.Lookup(args[0])
	if command == nil {
		return nil, unknownCommand(args)
	}
	if command.Subs != nil && len(args) > 1 {
		if command = command.Sub(args[1]); command == nil {
			return nil, Errorf("ERR unknown subcommand '%s'. Try %s HELP.", clip(args[1], quotedBytes), strings.ToUpper(args[0]))
		}
	}
	switch {
	case !command.Accepts(len(args)):
		return command, WrongArity(command)
	case e.handlers[command.ID] == nil:
		return command, NotEmbedded(command.Title(), command.Needs)
	}
	return command, nil
}

// Errorf builds an error reply. As in Redis, line ends at its own end are dropped.
func Errorf(format string, args ...any) error {
	return resp.Error(strings.TrimRight(fmt.Sprintf(format, args...), "\r\n"))
}

// WrongArity is the error for a line with the wrong number of words.
func WrongArity(command *table.Command) error {
	return Errorf("ERR wrong number of arguments for '%s' command", command.Name)
}

// NotEmbedded is the error for something real that the engine cannot do.
func NotEmbedded(what, needs string) error {
	return Errorf("ERR %s is a real Redis command, but it is not embedded here: it needs %s", what, needs)
}

// Redis quotes at most this much of what it did not understand.
const quotedBytes = 128

// clip cuts s as C's "%.*s" does: at n bytes, or at a zero byte.
func clip(s string, n int) string {
	s, _, _ = strings.Cut(s[:min(len(s), n)], "\x00")
	return s
}

func unknownCommand(args []string) error {
	if len(args) == 1 {
		return Errorf("ERR unknown command '%s'", clip(args[0], quotedBytes))
	}
	var quoted string
	for _, word := range args[1:] {
		if len(quoted) >= quotedBytes {
			break
		}
		quoted += "'" + clip(word, quotedBytes-len(quoted)) + "' "
	}
	return Errorf("ERR unknown command '%s', with args beginning with: %s", clip(args[0], quotedBytes), quoted)
}

// admit makes Redis's checks, in its order, and makes room if memory is full.
func (c *Client) admit(command *table.Command) error {
	e := c.engine
	if c.Guest() && !command.Has(table.NoAuth) {
		return errNoAuth
	}
	if err := c.Banned.refuse(command); err != nil {
		return err
	}
	if c.tx.open && command.Has(table.NoMulti) {
		return errNoMulti
	}
	grows := c.flagsOf(command)&table.DenyOOM != 0
	if e.Config.MaxMemory > 0 && !e.makeRoom() && grows {
		return ErrOutOfMemory
	}
	if grows && e.room() < 0 {
		return e.errCeiling()
	}
	if c.Protocol == resp.RESP2 && c.Subscribed() && !runsWhileSubscribed(command) {
		return Errorf("ERR Can't execute '%s': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context", command.Name)
	}
	return nil
}

func (c *Client) reject(command *table.Command, err error) resp.Value {
	e := c.engine
	c.tx.failed = c.tx.open
	if command != nil {
		e.Stats.of(command).Rejected++
		if command.Name == "exec" {
			c.Discard()
			err = Errorf("EXECABORT Transaction discarded because of: %s", strings.TrimPrefix(err.Error(), "ERR "))
		}
	}
	return e.fail(err)
}

// fail turns an error into a reply, which must be one line, and counts it.
func (e *Engine) fail(err error) resp.Value {
	reply := resp.Err(err)
	if strings.ContainsAny(reply.Str, "\r\n") {
		reply.Str = strings.NewReplacer("\r", " ", "\n", " ").Replace(reply.Str)
	}
	if !e.looking {
		e.Stats.countError(reply.Str)
	}
	return reply
}

// call runs a command that has been admitted, with its statistics.
func (e *Engine) call(client *Client, command *table.Command, args []string, reply *resp.Value) {
	if e.looking {
		e.handle(client, command, args, reply)
		return
	}
	// A script's own commands follow it in MONITOR; any other line shows once it has run.
	if len(e.monitors) > 0 && command.Has(table.SkipMonitor) && command.Group == "scripting" {
		e.monitor(client, command, args)
	}
	started := e.startTime()
	if e.result == nil || e.depth == 0 {
		e.handle(client, command, args, reply)
	} else {
		before := e.steps
		e.handle(client, command, args, reply)
		e.result.addCall(Nested{DB: client.DB, Command: command, Args: Own(args), Reply: *reply, Steps: e.steps.Minus(before)})
	}
	if client.wait != nil {
		*reply = resp.Value{}
		return
	}
	e.lap = e.stopwatch()
	e.account(client, command, args, reply.Kind == resp.KindError, e.lap-started)
	if len(e.monitors) > 0 && !command.Has(table.SkipMonitor) {
		e.monitor(client, command, args)
	}
}

// handle runs the handler and stores what it changed.
func (e *Engine) handle(client *Client, command *table.Command, args []string, reply *resp.Value) {
	c := &e.frames[e.depth]
	c.Args, c.Command, c.Client, c.Engine, c.Meter, c.index, c.db = args, command, client, e, e.env.Meter, client.DB, e.use(client.DB)
	e.depth++
	reserved := e.reserved
	v, err := e.handlers[command.ID](c)
	reply.Kind, reply.Int, reply.Str, reply.Items = v.Kind, v.Int, v.Str, v.Items
	e.depth--
	// The reply to a write can't be refused, as it may hold the only copy of what was taken out.
	if e.steps[meter.Bytes]*meter.BytesPerStep > smallReply && err == nil && command.Has(table.ReadOnly) {
		err = e.reserveSending(*reply, e.reserved-reserved)
	}
	c.Args = nil
	e.settle()
	if err != nil {
		*reply = e.fail(err)
	}
}

func (e *Engine) settle() {
	if e.looking {
		return
	}
	for _, db := range e.dbs {
		db.Settle()
	}
}
