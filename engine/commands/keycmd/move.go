package keycmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const errSameKey = resp.Error("ERR source and destination objects are the same")

// parcel is a key's content on its way to another name or database.
type parcel struct {
	value    value.Value
	deadline int64
	stamp    uint32
}

func pickUp(c *core.Call, r keyspace.Ref) parcel {
	return parcel{c.Value(r), c.DB().Deadline(r), c.DB().Stamp(r)}
}

func (p parcel) putDown(c *core.Call, key string) keyspace.Ref {
	if s, ok := p.value.(*value.String); ok {
		s.Rekey(key)
	}
	r := c.Put(key, p.value)
	c.DB().SetDeadline(c.Meter, r, p.deadline)
	return r
}

// transfer hands the value of the key r over, without copying or freeing it.
func transfer(from *core.Call, r keyspace.Ref, to *core.Call, key string) {
	p := pickUp(from, r)
	from.DB().Remove(from.Meter, r)
	to.DB().SetStamp(p.putDown(to, key), p.stamp)
}

func rename(c *core.Call) (resp.Value, error) {
	_, err := renameKey(c, true)
	return resp.OK(), err
}

func renameNX(c *core.Call) (resp.Value, error) {
	done, err := renameKey(c, false)
	return resp.Flag(done), err
}

func renameKey(c *core.Call, replace bool) (bool, error) {
	from, to := c.Args[1], c.Args[2]
	r := c.Find(from, core.ForWrite)
	if r == 0 {
		return false, arg.ErrNoSuchKey
	}
	if from == to {
		return false, nil
	}
	old := c.Find(to, core.ForWrite)
	if old != 0 && !replace {
		return false, nil
	}
	was, now := c.Vacate(old), c.DB().Type(r)
	transfer(c, r, c, to)
	c.Changed(core.GenericEvent, "rename_from", from)
	c.Changed(core.GenericEvent, "rename_to", to)
	c.Overwritten(to, was, now)
	return true, nil
}

func move(c *core.Call) (resp.Value, error) {
	index, err := arg.Database(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	if index == c.Client.DB {
		return resp.Value{}, errSameKey
	}
	key, to := c.Args[1], c.In(index)
	r := c.Find(key, core.ForWrite)
	if r == 0 || to.Find(key, core.ForWrite) != 0 {
		return resp.Int(0), nil
	}
	transfer(c, r, to, key)
	c.Changed(core.GenericEvent, "move_from", key)
	to.Changed(core.GenericEvent, "move_to", key)
	return resp.Int(1), nil
}

func copyKey(c *core.Call) (_ resp.Value, err error) {
	index, replace := c.Client.DB, false
	for i := 3; i < len(c.Args) && err == nil; i++ {
		switch {
		case arg.Is(c.Args[i], "replace"):
			replace = true
		case arg.Is(c.Args[i], "db") && i+1 < len(c.Args):
			i++
			index, err = arg.Database(c.Args[i])
		default:
			err = arg.ErrSyntax
		}
	}
	source, key := c.Args[1], c.Args[2]
	if err == nil && index == c.Client.DB && source == key {
		err = errSameKey
	}
	if err != nil {
		return resp.Value{}, err
	}
	r, to := c.Find(source, core.ForRead), c.In(index)
	if r == 0 {
		return resp.Int(0), nil
	}
	old := to.Find(key, core.ForWrite)
	if old != 0 && !replace {
		return resp.Int(0), nil
	}
	p := pickUp(c, r)
	if err := c.Reserve(p.value.Memory()); err != nil {
		return resp.Value{}, err
	}
	c.Meter.Add(meter.Write, c.DB().Pieces(r))
	c.Meter.AddBytes(int(p.value.Memory()))
	p.value = p.value.Clone()
	was := to.Vacate(old)
	p.putDown(to, key)
	to.Changed(core.GenericEvent, "copy_to", key)
	to.Overwritten(key, was, p.value.Type())
	return resp.Int(1), nil
}
