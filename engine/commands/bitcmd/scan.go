package bitcmd

import (
	"cmp"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/bitmap"
	"kvtutor/engine/resp"
)

const errWantedBit = resp.Error("ERR The bit argument must be 1 or 0.")

// window is "[start [end [BYTE | BIT]]]". A negative index counts from the end.
type window struct {
	start, end int64
	unit       int64 // in bits
}

// parseWindow leaves the order of the last two complaints to its caller, since
// BITCOUNT and BITPOS differ.
func parseWindow(words []string) (w window, startErr, endErr, unitErr error) {
	w = window{end: -1, unit: 8}
	if len(words) > 3 {
		return w, arg.ErrSyntax, nil, nil
	}
	if len(words) > 0 {
		w.start, startErr = arg.Int(words[0])
	}
	if len(words) > 1 {
		w.end, endErr = arg.Int(words[1])
	}
	switch {
	case len(words) < 3 || arg.Is(words[2], "BYTE"):
	case arg.Is(words[2], "BIT"):
		w.unit = 1
	default:
		unitErr = arg.ErrSyntax
	}
	return w, startErr, endErr, unitErr
}

// in gives the window's bits in a string, unless there are none.
func (w window) in(data []byte) (bitmap.Span, bool) {
	size := 8 * int64(len(data)) / w.unit
	resolve := func(index int64) int64 {
		if index < 0 {
			return max(index+size, 0)
		}
		return index
	}
	first, last := resolve(w.start), min(resolve(w.end), size-1)
	return bitmap.Span{First: first * w.unit, Last: (last+1)*w.unit - 1}, first <= last
}

func bitcount(c *core.Call) (resp.Value, error) {
	if len(c.Args) == 3 {
		return resp.Value{}, arg.ErrSyntax
	}
	w, startErr, endErr, unitErr := parseWindow(c.Args[2:])
	if err := cmp.Or(startErr, endErr, unitErr); err != nil {
		return resp.Value{}, err
	}
	b, err := read(c, c.Args[1])
	span, ok := w.in(b.data)
	if backwards := w.end < w.start && w.start < 0; !ok || backwards {
		return resp.Int(0), err
	}
	return resp.Int(bitmap.Count(b.meter, b.data, span)), nil
}

func bitpos(c *core.Call) (resp.Value, error) {
	bit, err := arg.Int(c.Args[2])
	if err == nil && bit != 0 && bit != 1 {
		err = errWantedBit
	}
	w, startErr, endErr, unitErr := parseWindow(c.Args[3:])
	if err := cmp.Or(err, startErr, unitErr, endErr); err != nil {
		return resp.Value{}, err
	}
	b, err := read(c, c.Args[1])
	if !b.exists && bit == 0 {
		return resp.Int(0), err
	}
	span, ok := w.in(b.data)
	if !ok {
		return resp.Int(-1), err
	}
	if offset, found := bitmap.Find(b.meter, b.data, span, bit); found {
		return resp.Int(offset), nil
	}
	if endless := len(c.Args) < 5; endless && bit == 0 {
		return resp.Int(span.Last + 1), nil // zeros follow every string
	}
	return resp.Int(-1), nil
}
