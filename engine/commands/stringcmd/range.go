package stringcmd

import (
	"cmp"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func getRange(c *core.Call) (resp.Value, error) {
	start, errStart := arg.Int(c.Args[2])
	end, errEnd := arg.Int(c.Args[3])
	if err := cmp.Or(errStart, errEnd); err != nil {
		return resp.Value{}, err
	}
	s, err := core.Read[*value.String](c, c.Args[1])
	if s == nil || start < 0 && end < 0 && start > end {
		return resp.Bulk(""), err
	}
	length := int64(s.Len())
	fromStart := func(offset int64) int64 {
		if offset < 0 {
			return max(length+offset, 0)
		}
		return offset
	}
	start, end = fromStart(start), min(fromStart(end), length-1)
	if start > end {
		return resp.Bulk(""), nil
	}
	if err := c.ReserveReply(1, end+1-start); err != nil {
		return resp.Value{}, err
	}
	return handOut(c, c.Args[1], int(start), s.Slice(int(start), int(end+1))), nil
}

func setRange(c *core.Call) (resp.Value, error) {
	key, text := c.Args[1], c.Args[3]
	offset, err := arg.Int(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	if offset < 0 {
		return resp.Value{}, resp.Error("ERR offset is out of range")
	}
	s, err := core.Write[*value.String](c, key)
	switch {
	case err != nil || s == nil && text == "":
		return resp.Int(0), err
	case text == "":
		return resp.Int(s.Len()), nil
	}
	return overwrite(c, s, offset, text, "setrange")
}

func appendTo(c *core.Call) (resp.Value, error) {
	key, text := c.Args[1], c.Args[2]
	s, err := core.Write[*value.String](c, key)
	if err != nil {
		return resp.Value{}, err
	}
	if s == nil {
		update(c, 0, value.StringEncoding(key, text), text, "append")
		return resp.Int(len(text)), nil
	}
	return overwrite(c, s, int64(s.Len()), text, "append")
}

// overwrite puts text at an offset of the line's key, making it if s is nil.
func overwrite(c *core.Call, s *value.String, offset int64, text, event string) (resp.Value, error) {
	if offset > int64(value.MaxStringLen-len(text)) {
		return resp.Value{}, arg.ErrTooLong
	}
	key, end, missing := c.Args[1], int(offset)+len(text), s == nil
	if missing {
		s = value.NewString(nil, value.EncRaw, "")
	}
	if err := c.Reserve(s.Growth(end)); err != nil {
		return resp.Value{}, err
	}
	if missing {
		c.Put(key, s)
	}
	change := meter.Mark{Effect: meter.Added, At: int(offset), Value: text}
	if change.At < s.Len() && c.Meter.Tracing() {
		change.Effect, change.Was = meter.Changed, s.Slice(change.At, min(end, s.Len(), change.At+meter.MaxText))
	}
	c.Meter.Add(meter.Write, 1)
	c.Meter.AddBytes(max(min(end, s.Len())-change.At, 0))
	copy(s.Edit(end)[offset:], text)
	mark(c, key, change)
	c.Changed(core.StringEvent, event, key)
	return resp.Int(s.Len()), nil
}
