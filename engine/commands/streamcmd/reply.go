package streamcmd

import (
	"iter"

	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
)

func idReply(id stream.ID) resp.Value { return resp.Bulk(id.String()) }

// entryReply gives a deleted entry, which has no fields, a null array.
func entryReply(e stream.Entry, more ...resp.Value) resp.Value {
	fields := resp.NullArray()
	if e.Fields != nil {
		fields = resp.Bulks(e.Fields)
	}
	return resp.Array(append([]resp.Value{idReply(e.ID), fields}, more...)...)
}

// allowance asks the engine for memory and steps while a reply of entries
// grows, since its size is not known until they have been read.
type allowance struct {
	c    *core.Call
	owed int64
}

const (
	askEvery = 1 << 20 // bytes
	// entryItems is how many elements an entry's reply has beside its fields, with
	// some more for its ID and its place in a pending list.
	entryItems = 8
)

func (a *allowance) admit(e stream.Entry) error {
	if a.owed += int64((entryItems+len(e.Fields))*core.ReplyItemSize + e.Size()); a.owed < askEvery {
		return nil
	}
	owed := a.owed
	a.owed = 0
	if err := a.c.Check(); err != nil {
		return err
	}
	return a.c.Reserve(owed)
}

func (a *allowance) collect(entries iter.Seq[stream.Entry]) ([]resp.Value, error) {
	var items []resp.Value
	for e := range entries {
		if err := a.admit(e); err != nil {
			return nil, err
		}
		items = append(items, entryReply(e))
	}
	return items, nil
}
