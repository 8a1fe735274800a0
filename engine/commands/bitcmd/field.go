package bitcmd

import (
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/bitmap"
	"kvtutor/engine/resp"
)

const (
	errFieldType = resp.Error("ERR Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.")
	errOverflow  = resp.Error("ERR Invalid OVERFLOW type specified")
	errOnlyGet   = resp.Error("ERR BITFIELD_RO only supports the GET subcommand")
)

// operation is one GET, SET or INCRBY of a BITFIELD.
type operation struct {
	verb     string
	field    bitmap.Field
	operand  int64
	overflow bitmap.Overflow
}

// parseField reads a type and an offset, where "#3" means three fields in. As in
// Redis, a type ends at a zero byte, and the multiplication may wrap.
func parseField(fieldType, offset string) (f bitmap.Field, err error) {
	fieldType, _, _ = strings.Cut(fieldType, "\x00")
	widest := int64(63)
	if f.Signed = strings.HasPrefix(fieldType, "i"); f.Signed {
		widest = 64
	} else if !strings.HasPrefix(fieldType, "u") {
		return f, errFieldType
	}
	width, err := arg.IntIn(fieldType[1:], 1, widest, errFieldType)
	if err != nil {
		return f, err
	}
	f.Width = int(width)
	offset, inFields := strings.CutPrefix(offset, "#")
	if f.Offset, err = arg.Int(offset); inFields {
		f.Offset *= width
	}
	if err != nil || f.Offset < 0 || f.Offset > maxOffset {
		return f, errOffset
	}
	return f, nil
}

func parseOverflow(word string) (bitmap.Overflow, error) {
	switch arg.Keyword(word) {
	case "wrap":
		return bitmap.Wrap, nil
	case "sat":
		return bitmap.Saturate, nil
	case "fail":
		return bitmap.Fail, nil
	default:
		return 0, errOverflow
	}
}

// parseOperations also says how many bytes the writes need, or 0 if there are none.
func parseOperations(words []string) (operations []operation, size int, err error) {
	var op operation
	for err == nil && len(words) > 0 {
		switch op.verb = arg.Keyword(words[0]); {
		case op.verb == "overflow" && len(words) > 1:
			op.overflow, err = parseOverflow(words[1])
			words = words[2:]
		case op.verb == "get" && len(words) > 2:
			op.field, err = parseField(words[1], words[2])
			operations, words = append(operations, op), words[3:]
		case (op.verb == "set" || op.verb == "incrby") && len(words) > 3:
			if op.field, err = parseField(words[1], words[2]); err == nil {
				op.operand, err = arg.Int(words[3])
			}
			operations, words, size = append(operations, op), words[4:], max(size, op.field.Bytes())
		default:
			err = arg.ErrSyntax
		}
	}
	return operations, size, err
}

// apply gives a null reply, and writes nothing, if the operation overflows and is to fail.
func (op operation) apply(b bits) (reply resp.Value, changed bool) {
	if op.verb == "get" {
		return resp.Int(op.field.Get(b.meter, b.data)), false
	}
	was := op.field.Get(b.meter.Untraced(), b.data)
	n, ok := op.field.Fit(op.operand, op.overflow)
	reply = resp.Int(was)
	if op.verb == "incrby" {
		n, ok = op.field.Sum(was, op.operand, op.overflow)
		reply = resp.Int(n)
	}
	if !ok {
		return resp.Null(), false
	}
	op.field.Set(b.meter, b.data, n)
	return reply, n != was
}

func bitfield(readOnly bool) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		key := c.Args[1]
		operations, size, err := parseOperations(c.Args[2:])
		var b bits
		var grew, announce bool
		switch {
		case err != nil:
		case size == 0:
			b, err = read(c, key)
		case readOnly:
			err = errOnlyGet
		default:
			b, grew, err = edit(c, key, size)
		}
		if err != nil {
			return resp.Value{}, err
		}
		replies := make([]resp.Value, len(operations))
		for i, op := range operations {
			reply, changed := op.apply(b)
			wrote := op.verb != "get" && !reply.IsNull()
			replies[i], announce = reply, announce || changed || grew && wrote
		}
		if announce {
			c.Changed(core.StringEvent, "setbit", key)
		} else if grew {
			c.Signal(key)
		}
		return resp.Array(replies...), nil
	}
}
