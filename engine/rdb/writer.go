package rdb

import (
	"encoding/binary"
	"math"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Compression is tried above this length, and kept if it saves this much.
const (
	compressAbove = 20
	leastSaving   = 4
)

// writer appends the parts that every type is made of.
type writer struct {
	out        []byte
	meter      *meter.Meter
	compressor *compressor
}

func (w *writer) byte(b byte) { w.out = append(w.out, b) }

func (w *writer) fixed(n uint64) { w.out = binary.LittleEndian.AppendUint64(w.out, n) }

func (w *writer) count(n int) { w.length(uint64(n)) }

func (w *writer) length(n uint64) {
	switch {
	case n < 1<<6:
		w.byte(length6 | byte(n))
	case n < 1<<14:
		w.out = binary.BigEndian.AppendUint16(w.out, length14<<8|uint16(n))
	case n <= math.MaxUint32:
		w.out = binary.BigEndian.AppendUint32(append(w.out, length32), uint32(n))
	default:
		w.out = binary.BigEndian.AppendUint64(append(w.out, length64), n)
	}
}

// element writes the strings of one element of a collection.
func (w *writer) element(texts ...string) {
	w.meter.Add(meter.Walk, 1)
	for _, s := range texts {
		w.string(s)
	}
}

func (w *writer) string(s string) {
	w.meter.AddBytes(len(s))
	switch n, isInt := listpack.ParseInt(s); {
	case isInt && n == int64(int8(n)):
		w.out = append(w.out, stringInt8, byte(n))
	case isInt && n == int64(int16(n)):
		w.out = binary.LittleEndian.AppendUint16(append(w.out, stringInt16), uint16(n))
	case isInt && n == int64(int32(n)):
		w.out = binary.LittleEndian.AppendUint32(append(w.out, stringInt32), uint32(n))
	case len(s) <= compressAbove || !w.compressed(s):
		w.count(len(s))
		w.out = append(w.out, s...)
	}
}

func (w *writer) compressed(s string) bool {
	if w.compressor == nil {
		w.compressor = new(compressor)
	}
	short := w.compressor.compress(s)
	if len(short) >= len(s)-leastSaving {
		return false
	}
	w.byte(stringLZF)
	w.count(len(short))
	w.count(len(s))
	w.out = append(w.out, short...)
	return true
}
