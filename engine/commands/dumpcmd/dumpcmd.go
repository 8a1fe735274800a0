// Package dumpcmd holds DUMP and RESTORE. Package rdb has the format.
package dumpcmd

import (
	"errors"
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/config"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/rdb"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers are the group's commands.
func Handlers() core.Handlers { return core.Handlers{"dump": dump, "restore": restore} }

func dump(c *core.Call) (resp.Value, error) {
	r := c.Find(c.Args[1], core.ForRead)
	if r == 0 {
		return resp.Null(), nil
	}
	// A payload is smaller than its value, but is built and then copied.
	if err := c.ReserveReply(1, 2*c.DB().Usage(r)); err != nil {
		return resp.Value{}, err
	}
	return resp.Bulk(rdb.Dump(c.Meter, c.Value(r))), nil
}

const unset = -1

// restoration is RESTORE's options, read.
type restoration struct {
	replace, absolute bool
	idle, frequency   int64
}

func parseRestoration(words []string) (o restoration, err error) {
	o.idle, o.frequency = unset, unset
	for ; len(words) > 0 && err == nil; words = words[1:] {
		switch keyword := arg.Keyword(words[0]); {
		case keyword == "replace":
			o.replace = true
		case keyword == "absttl":
			o.absolute = true
		case keyword == "idletime" && len(words) > 1 && o.frequency == unset:
			words = words[1:]
			o.idle, err = upTo(words[0], math.MaxInt64, "ERR Invalid IDLETIME value, must be >= 0")
		case keyword == "freq" && len(words) > 1 && o.idle == unset:
			words = words[1:]
			o.frequency, err = upTo(words[0], math.MaxUint8, "ERR Invalid FREQ value, must be >= 0 and <= 255")
		default:
			err = arg.ErrSyntax
		}
	}
	return o, err
}

// upTo complains only about a number out of range, not about a word that is no number.
func upTo(word string, most int64, complaint resp.Error) (int64, error) {
	n, err := arg.Int(word)
	if err == nil && (n < 0 || n > most) {
		err = complaint
	}
	return n, err
}

func restore(c *core.Call) (resp.Value, error) {
	o, err := parseRestoration(c.Args[4:])
	if err != nil {
		return resp.Value{}, err
	}
	key := c.Args[1]
	old := c.Find(key, core.ForWrite)
	if old != 0 && !o.replace {
		return resp.Value{}, resp.Error("BUSYKEY Target key name already exists.")
	}
	deadline, err := upTo(c.Args[2], math.MaxInt64, "ERR Invalid TTL value, must be >= 0")
	if err != nil {
		return resp.Value{}, err
	}
	v, err := load(c, key, c.Args[3])
	if err != nil {
		return resp.Value{}, err
	}
	if deadline != 0 && !o.absolute {
		deadline += c.Now() // as in Redis, a sum that overflows lies in the past
	}
	was := value.TypeNone
	if old != 0 {
		was = c.DB().Type(old)
		c.Remove(old, c.Engine.Config.LazyServerDel)
	}
	if deadline != 0 && deadline <= c.Now() || v.Type() == value.TypeHash && v.Len() == 0 {
		if old != 0 {
			c.Changed(core.GenericEvent, "del", key)
		}
		return resp.OK(), nil
	}
	r := put(c, key, v)
	c.DB().SetDeadline(c.Meter, r, deadline)
	c.Changed(core.GenericEvent, "restore", key)
	if o.idle != unset {
		c.SetIdle(r, o.idle)
	} else if o.frequency != unset {
		c.SetFrequency(r, uint8(o.frequency))
	}
	if old != 0 {
		c.Notify(config.OverwrittenEvent, "overwritten", key)
		if was != v.Type() {
			c.Notify(config.TypeChangedEvent, "type_changed", key)
		}
	}
	return resp.OK(), nil
}

func load(c *core.Call, key, payload string) (value.Value, error) {
	v, err := rdb.Load(c.Env(key), payload, func(bytes int64) error {
		if err := c.Check(); err != nil {
			return err
		}
		return c.Reserve(bytes)
	})
	switch {
	case errors.Is(err, rdb.ErrFooter):
		err = resp.Error("ERR DUMP payload version or checksum are wrong")
	case errors.Is(err, rdb.ErrCorrupt):
		err = resp.Error("ERR Bad data format")
	}
	return v, err
}

// put stores a key that is absent. A string's encoding depends on its key.
func put(c *core.Call, key string, v value.Value) keyspace.Ref {
	if s, isString := v.(*value.String); isString {
		text := string(s.Bytes())
		return c.PutText(key, 0, value.StringEncoding(key, text), text)
	}
	return c.Put(key, v)
}
