package scriptcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/script"
	"kvtutor/engine/script/compile"
	"kvtutor/engine/table"
)

// host is the engine as one run of a script meets it.
type host struct {
	c        *core.Call
	client   *core.Client
	reserved int64
	readOnly bool
	// full is whether commands that add data are refused. A script that has
	// written may go on, since it cannot be undone.
	full bool
}

func (h *host) Spend(steps int) error {
	h.c.Meter.Add(meter.Script, steps)
	return h.c.Check()
}

func (h *host) Reserve(bytes int64) error {
	more := max(0, bytes-h.reserved)
	h.reserved += more
	return h.c.Reserve(more)
}

func (h *host) Call(args []string, resp3 bool) (resp.Value, error) {
	command, err := h.c.Engine.Resolve(args)
	switch {
	case command == nil:
		err = resp.Error("ERR Unknown Redis command called from script")
	case !command.Accepts(len(args)):
		err = resp.Error("ERR Wrong number of args calling Redis command from script")
	case command.Has(table.NoScript):
		err = resp.Error("ERR This Redis command is not allowed from script")
	case h.readOnly && command.Has(table.Write|table.MayReplicate):
		err = resp.Error("ERR Write commands are not allowed from read-only scripts.")
	case h.full && command.Has(table.DenyOOM):
		err = core.ErrOutOfMemory
	}
	if err != nil {
		return resp.Value{}, err
	}
	h.full = h.full && !command.Has(table.Write)
	if h.client.Protocol = resp.RESP2; resp3 {
		h.client.Protocol = resp.RESP3
	}
	return h.c.Invoke(h.client, command, args), nil
}

// newHost starts from the memory that the engine already knows the runtime to hold.
func newHost(c *core.Call, held int64) *host {
	return &host{c: c, client: c.ScriptClient(), reserved: held}
}

// admit applies what a script has declared, if it has, and whether it was called by an _RO command.
func (h *host) admit(flags script.Flags, declared bool) error {
	h.readOnly = h.c.Command.Has(table.ReadOnly) || flags&script.NoWrites != 0
	full := h.c.Engine.OverMaxMemory()
	switch {
	case !declared:
		h.full = full
	case flags&script.NoWrites != 0:
	case full && flags&script.AllowOOM == 0:
		return core.ErrOutOfMemory
	case h.readOnly:
		return resp.Error("ERR Can not execute a script with write flag using *_ro command.")
	}
	return nil
}

// splitKeys reads "numkeys key… arg…".
func splitKeys(words []string, notInteger error) (request script.Request, err error) {
	n, err := arg.Int(words[0])
	switch words = words[1:]; {
	case err != nil:
		return request, notInteger
	case n > int64(len(words)):
		return request, resp.Error("ERR Number of keys can't be greater than number of args")
	case n < 0:
		return request, resp.Error("ERR Number of keys can't be negative")
	}
	return script.Request{Keys: words[:n], Args: words[n:]}, nil
}

// hold counts newly compiled code as memory, until it is dropped.
func hold(c *core.Call, chunk *compile.Chunk) error {
	if err := c.Reserve(int64(chunk.Bytes)); err != nil {
		return err
	}
	c.Engine.Hold(int64(chunk.Bytes))
	return nil
}
