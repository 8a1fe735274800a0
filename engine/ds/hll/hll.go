// Package hll is the HyperLogLog, byte for byte as Redis stores it in a string.
//
// It estimates how many different elements were added, with a standard error
// of 0.81%, in at most 12 KB. It keeps no element, so it cannot list them or
// say whether it has seen one.
//
// An element is hashed. The low 14 bits pick one of 16,384 registers. The other
// 50 are coin tosses, and the element's rank is the toss that first came up 1.
// A register keeps the highest rank it was shown. Rank r takes about 2^r
// different elements to turn up, and a repeat changes nothing.
//
//	hash   …0110 1000 | 00000000000101     register 5 becomes at least 4
//
//	header   H Y L L | dense 0, sparse 1 | 3 unused | the last count, 8 bytes
//	dense    16,384 registers of 6 bits, low bits first
//	sparse   runs of equal registers:  5 × 0 | 1 × 4 | 16,378 × 0
//
// The hard case is that the bytes are an ordinary string, which SET and
// SETRANGE can fill with anything. Open checks only the header, and every walk
// over sparse runs reports ErrCorrupt where they do not add up.
//
// A sketch turns dense, for good, when its runs outgrow a limit or a rank is
// over 32.
//
// Moves, all of meter.HyperLogLog:
//
//	Pass     went over Count sparse runs on the way to register At
//	Probe    Text has rank Count, and register At already holds Level, which is no lower
//	Update   Text raised register At from Level to Count
//	Shift    moved Count bytes of runs, to split the one at byte At
//	Resize   turned dense, from At bytes to To; Count is the limit, or 0 if the limit was not the cause
//	Collect  read all Count registers
//	Found    answered with the count To, which the header remembered
package hll

import (
	"encoding/binary"
	"errors"

	"kvtutor/engine/meter"
)

// The shape of a sketch.
const (
	NumRegisters  = 1 << indexBits
	HeaderSize    = 16
	DenseSize     = HeaderSize + NumRegisters*registerBits/8
	StandardError = 1.04 / 128 // 1.04 over the square root of NumRegisters
)

const (
	indexBits    = 14
	tossBits     = 64 - indexBits
	registerBits = 6
	registerMask = 1<<registerBits - 1

	magic    = "HYLL"
	layoutAt = 4
	countAt  = 8
	staleBit = 0x80 // in the header's last byte: the remembered count is out of date

	dense  = 0
	sparse = 1
)

// ErrCorrupt says that a sparse sketch's runs do not cover the registers.
var ErrCorrupt = errors.New("hll: the runs do not cover the registers")

// Sketch works on a HyperLogLog's bytes in place, but may move them to grow.
// Take Bytes after a change.
type Sketch struct{ data []byte }

// New returns an empty, sparse sketch.
func New() Sketch {
	data := make([]byte, HeaderSize, 2*HeaderSize)
	copy(data, magic)
	data[layoutAt] = sparse
	return Sketch{appendRun(data, 0, NumRegisters)}
}

// Open reads data as a sketch, without copying. It reports whether the header is a sketch's.
func Open(data []byte) (Sketch, bool) {
	if len(data) < HeaderSize || string(data[:len(magic)]) != magic {
		return Sketch{}, false
	}
	return Sketch{data}, data[layoutAt] == sparse || data[layoutAt] == dense && len(data) == DenseSize
}

// Bytes is the string that Redis would hold.
func (s *Sketch) Bytes() []byte { return s.data }

// Dense reports whether every register has a place of its own.
func (s *Sketch) Dense() bool { return s.data[layoutAt] == dense }

// Remembered is the count in the header, and whether it is up to date.
func (s *Sketch) Remembered() (count int64, fresh bool) {
	return int64(binary.LittleEndian.Uint64(s.data[countAt:])), s.data[HeaderSize-1]&staleBit == 0
}

// Forget marks the remembered count as out of date.
func (s *Sketch) Forget() { s.data[HeaderSize-1] |= staleBit }

// Add shows the sketch an element and reports whether a register rose. A
// sparse sketch turns dense rather than grow beyond sparseLimit bytes.
func (s *Sketch) Add(m *meter.Meter, element string, sparseLimit int) (bool, error) {
	m.AddBytes(len(element))
	register, rank := Locate(element)
	was, err := s.raise(m, register, rank, sparseLimit)
	if err != nil {
		return false, err
	}
	op := meter.Probe
	if rank > was {
		op = meter.Update
		s.Forget()
	}
	m.Move(meter.Move{Structure: meter.HyperLogLog, Op: op, At: register, Level: int(was), Count: int(rank), Text: element})
	return rank > was, nil
}

// raise makes a register at least rank and returns what it held.
func (s *Sketch) raise(m *meter.Meter, register int, rank uint8, sparseLimit int) (uint8, error) {
	if !s.Dense() {
		crossed := 0
		if rank <= maxSparseRank {
			was, fits, err := s.raiseSparse(m, register, rank, sparseLimit)
			if fits || err != nil {
				return was, err
			}
			crossed = sparseLimit
		}
		if err := s.makeDense(m, crossed); err != nil {
			return 0, err
		}
	}
	m.Add(meter.Compare, 1)
	was := s.denseAt(register)
	if rank > was {
		m.Add(meter.Write, 1)
		s.setDense(register, rank)
	}
	return was, nil
}

// Count estimates the number of different elements. With a meter it also
// remembers the answer in the header.
func (s *Sketch) Count(m *meter.Meter) (int64, error) {
	if count, fresh := s.Remembered(); fresh {
		m.Add(meter.Return, 1)
		m.Move(meter.Move{Structure: meter.HyperLogLog, Op: meter.Found, To: int(count)})
		return count, nil
	}
	var registers Registers
	if err := registers.Merge(m, s); err != nil {
		return 0, err
	}
	count := registers.Estimate()
	if m != nil {
		m.Add(meter.Write, 1)
		binary.LittleEndian.PutUint64(s.data[countAt:], uint64(count))
	}
	return count, nil
}

// Absorb raises every register to its value in from. The sketch ends up dense
// if asked to, or if its runs outgrow sparseLimit.
func (s *Sketch) Absorb(m *meter.Meter, from *Registers, wantDense bool, sparseLimit int) error {
	if wantDense && !s.Dense() {
		if err := s.makeDense(m, 0); err != nil {
			return err
		}
	}
	// The bulk of the work is counted as bytes, like the reading that came before it.
	for register, rank := range from {
		if rank == 0 {
			continue
		}
		if _, err := s.raise(nil, register, rank, sparseLimit); err != nil {
			return err
		}
	}
	m.Add(meter.Write, 1)
	m.AddBytes(len(s.data))
	s.Forget()
	return nil
}

func (s *Sketch) makeDense(m *meter.Meter, crossed int) error {
	var registers Registers
	if err := registers.Merge(m, s); err != nil {
		return err
	}
	m.AddBytes(DenseSize)
	m.Move(meter.Move{Structure: meter.HyperLogLog, Op: meter.Resize, At: len(s.data), To: DenseSize, Count: crossed})
	header := s.data[:HeaderSize]
	s.data = make([]byte, DenseSize)
	copy(s.data, header)
	s.data[layoutAt] = dense
	for register, rank := range &registers {
		s.setDense(register, rank)
	}
	return nil
}

// denseCell finds the two bytes that hold a register, and its shift in them.
// They are the byte with its last bit and the one before, so the last register
// needs no byte past the end and the first borrows one from the header.
func (s *Sketch) denseCell(register int) (cell []byte, shift int) {
	bit := HeaderSize*8 + register*registerBits
	first := (bit+registerBits-1)/8 - 1
	return s.data[first : first+2], bit - first*8
}

func (s *Sketch) denseAt(register int) uint8 {
	cell, shift := s.denseCell(register)
	return uint8(binary.LittleEndian.Uint16(cell)>>shift) & registerMask
}

func (s *Sketch) setDense(register int, rank uint8) {
	cell, shift := s.denseCell(register)
	binary.LittleEndian.PutUint16(cell, binary.LittleEndian.Uint16(cell)&^(registerMask<<shift)|uint16(rank)<<shift)
}
