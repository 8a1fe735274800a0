package hll

import (
	"bytes"
	"hash/crc32"
	"math/rand/v2"
	"strconv"
	"testing"

	"kvtutor/engine/meter"
)

const defaultLimit = 3000

func counting() *meter.Meter { return meter.New(new(meter.Steps), nil) }

// The rows are what Redis 8.8.0 gave for PFADD, PFCOUNT and GET.
func TestBytesAndCountsAreRedis(t *testing.T) {
	for _, want := range []struct {
		elements int
		count    int64
		size     int
		crc      uint32
	}{
		{1, 1, 21, 0xa5624137},
		{10, 10, 48, 0xf93a673d},
		{100, 99, 285, 0x50aa00e1},
		{1000, 997, 1897, 0x0c2a7f48},
		{1600, 1604, 2886, 0x9ee94c60},
		{1700, 1706, 12304, 0x0e5c39e7},
		{10000, 10017, 12304, 0xb74b7b3c},
		{200000, 198321, 12304, 0xef8371cb},
	} {
		s, m := New(), counting()
		for i := range want.elements {
			if _, err := s.Add(m, "element:"+strconv.Itoa(i), defaultLimit); err != nil {
				t.Fatal(err)
			}
		}
		count, err := s.Count(m)
		if crc := crc32.ChecksumIEEE(s.Bytes()); err != nil || count != want.count || len(s.Bytes()) != want.size || crc != want.crc {
			t.Errorf("got count %d, %d bytes, CRC %d, error %v; want %+v", count, len(s.Bytes()), crc, err, want)
		}
	}
}

func TestAgainstPlainRegisters(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		s, limit, spread := New(), rng.IntN(400), 1<<rng.IntN(indexBits+1)
		var model Registers
		for range 300 {
			register, rank := (NumRegisters-spread/2+rng.IntN(spread))%NumRegisters, uint8(1+rng.IntN(3))
			if rng.IntN(400) == 0 {
				rank = uint8(maxSparseRank + rng.IntN(3))
			}
			was, err := s.raise(counting(), register, rank, limit)
			if err != nil || was != model[register] {
				t.Fatalf("register %d held %d (%v), want %d", register, was, err, model[register])
			}
			model[register] = max(was, rank)
			if !s.Dense() && len(s.Bytes()) > max(limit, HeaderSize+2) {
				t.Fatalf("sparse at %d bytes, over the limit of %d", len(s.Bytes()), limit)
			}
		}
		copied := New()
		if err := copied.Absorb(nil, &model, false, limit); err != nil {
			t.Fatal(err)
		}
		for _, sketch := range []Sketch{s, copied} {
			var got Registers
			if err := got.Merge(nil, &sketch); err != nil || got != model {
				t.Fatalf("the registers differ from the model (%v)", err)
			}
		}
	}
}

func TestDamagedBytesAreReportedOrRead(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	sound := New()
	for i := range 20 {
		_, _ = sound.Add(nil, strconv.Itoa(i), defaultLimit)
	}
	corrupt := 0
	for i := range 1000 {
		data := bytes.Clone(sound.Bytes())
		data[rng.IntN(len(data))] = byte(rng.Uint32())
		s, ok := Open(data[:len(data)-rng.IntN(2)*rng.IntN(len(data))])
		if !ok {
			continue
		}
		_, _ = s.Add(nil, "x"+strconv.Itoa(i), rng.IntN(120))
		covered := 0
		for run := range s.Runs() {
			covered += run.Len
		}
		s.Forget()
		_, err := s.Count(nil)
		if want := !s.Dense() && covered != NumRegisters; (err != nil) != want {
			t.Fatalf("%q covers %d registers, and Count gave %v", s.Bytes(), covered, err)
		} else if want {
			corrupt++
		}
	}
	if corrupt == 0 {
		t.Fatal("no damage was found")
	}
}

func TestOnlyAMeteredCountIsRemembered(t *testing.T) {
	s := New()
	_, _ = s.Add(nil, "a", defaultLimit)
	_, _ = s.Count(nil)
	if _, fresh := s.Remembered(); fresh {
		t.Fatal("a look changed the header")
	}
	_, _ = s.Count(counting())
	if count, fresh := s.Remembered(); !fresh || count != 1 {
		t.Fatalf("remembered %d, fresh %v", count, fresh)
	}
}
