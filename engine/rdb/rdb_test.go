package rdb

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

var errNoRoom = errors.New("no room")

func load(payload string) (value.Value, error) {
	thresholds := value.DefaultThresholds()
	env := &value.Env{Meter: meter.New(new(meter.Steps), nil), Thresholds: &thresholds, Rand: rand.New(rand.NewPCG(1, 2)), Now: 1000}
	var taken int64
	return Load(env, payload, func(bytes int64) error {
		if taken += bytes; taken > 16<<20 {
			return errNoRoom
		}
		return nil
	})
}

type recording struct {
	name, encoding, payload string
	length                  int
}

func recordings(t testing.TB) []recording {
	data, err := os.ReadFile("testdata/payloads.txt")
	if err != nil {
		t.Fatal(err)
	}
	var all []recording
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		var r recording
		if _, err := fmt.Sscanf(line, "%s %s %d %x", &r.name, &r.encoding, &r.length, &r.payload); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func TestRedisPayloadsLoadAndDumpAgain(t *testing.T) {
	for _, r := range recordings(t) {
		v, err := load(r.payload)
		if err != nil {
			t.Errorf("%s: %v", r.name, err)
			continue
		}
		if v.Encoding().String() != r.encoding || v.Len() != r.length {
			t.Errorf("%s: a %v of %d, want a %s of %d", r.name, v.Encoding(), v.Len(), r.encoding, r.length)
		}
		if again := Dump(nil, v); again != r.payload {
			t.Errorf("%s:\n got %x\nwant %x", r.name, again, r.payload)
		}
	}
}

func TestEveryCutAndEveryFlippedBitIsRefused(t *testing.T) {
	for _, r := range recordings(t) {
		for i := range len(r.payload) - footerSize {
			if _, err := load(string(seal([]byte(r.payload[:i])))); !errors.Is(err, ErrCorrupt) {
				t.Fatalf("%s cut at %d: %v", r.name, i, err)
			}
			flipped := []byte(r.payload)
			flipped[i] ^= 1 << (i % 8)
			if _, err := load(string(flipped)); !errors.Is(err, ErrFooter) {
				t.Fatalf("%s flipped at %d: %v", r.name, i, err)
			}
		}
	}
}

func packed(layout byte, elements ...string) string {
	pack := listpack.New()
	for _, e := range elements {
		pack.Append(nil, listpack.Text(e))
	}
	var w writer
	w.packed(layout, pack.Bytes())
	return hex.EncodeToString(w.out)
}

func TestLiesAreRefusedWithLittleMemory(t *testing.T) {
	for name, body := range map[string]string{
		"a string of 4 GiB":        "00 80ffffffff 61",
		"a string of 2^63 bytes":   "00 818000000000000000 61",
		"expanding to 500 MB":      "00 c3 02 801dcd6500 0061",
		"a repeat before the data": "00 c3 04 04 0061 2005",
		"a billion members":        "02 8040000000 0161",
		"a billion list nodes":     "12 8040000000 01 0161",
		"a billion stream nodes":   "1b 8040000000 10",
		"no members":               "02 00",
		"a list of no elements":    "12 01" + packed(packedNode),
		"a member twice":           "02 02 0161 0161",
		"a packed member twice":    packed(typePackedSet, "a", "a"),
		"a field twice":            "04 02 0161 0162 0161 0163",
		"a field with no value":    packed(typePackedHash, "a", "1", "b"),
		"scores out of order":      packed(typePackedZSet, "a", "2", "b", "1"),
		"a score that is text":     packed(typePackedZSet, "a", "x"),
		"a score that is NaN":      "05 01 0161 000000000000f87f",
		"a deadline past the last": "18 ffffffffffff0000 01 01 0161 0162",
		"an unknown type":          "63 00",
	} {
		b, err := hex.DecodeString(strings.ReplaceAll(body, " ", ""))
		if err != nil {
			t.Fatal(name, err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = load(string(seal(b)))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrCorrupt) || used > 64<<10 {
			t.Errorf("%s: %v, after taking %d bytes", name, err, used)
		}
	}
}

func TestASmallPayloadForAHugeValueAsksFirst(t *testing.T) {
	var w writer
	w.packed(typeString, make([]byte, 20<<20))
	if _, err := load(string(seal(w.out))); !errors.Is(err, errNoRoom) || len(w.out) > 1<<20 {
		t.Errorf("%d bytes gave %v", len(w.out), err)
	}
}

func TestCompressionRoundTrips(t *testing.T) {
	r, c := rand.New(rand.NewPCG(3, 4)), new(compressor)
	for range 300 {
		in, letters := make([]byte, r.IntN(1<<r.IntN(16))), 1+r.IntN(1<<r.IntN(9))
		for i := range in {
			in[i] = byte(r.IntN(letters))
		}
		short := c.compress(string(in))
		if !expandsTo(short, uint64(len(in))) || string(expand(short, len(in))) != string(in) {
			t.Fatalf("%x came back wrong from %x", in, short)
		}
	}
}

// use puts a value through changes that rely on its invariants.
func use(v value.Value) {
	switch v := v.(type) {
	case *value.List:
		v.Pop(value.Head, 2)
		v.Push(value.Tail, "a")
	case *value.Set:
		v.Add("1")
		v.Add("a")
	case *value.ZSet:
		v.Add("a", 2, value.ZRule{})
		v.Pop(1, true)
	case *value.Hash:
		v.Set("a", "b")
		v.SetDeadline("a", 5000, nil)
	case *value.Stream:
		if id, ok := v.NextID(); ok {
			v.Add(id, "f", "v")
		}
		if g, found := v.Group("g"); found {
			c, _ := g.Attend("c")
			c.ReadIdle(0, 0)
			for e := range c.ReadNew(0, false) {
				g.Ack(e.ID)
			}
		}
		v.Delete(v.TopID(), stream.KeepRefs)
		v.Trim(stream.Trim{MaxLen: 2, Policy: stream.DeleteRefs})
		v.Trim(stream.Trim{ByID: true, MinID: stream.ID{Ms: math.MaxInt32}})
	}
}

// checkUsable checks that whatever loads can be used, and then dumped and loaded again.
func checkUsable(t *testing.T, body []byte) {
	v, err := load(string(seal(slices.Clip(body))))
	if err != nil {
		return
	}
	if use(v); v.Len() == 0 && v.Type() != value.TypeStream {
		return
	}
	again, err := load(Dump(nil, v))
	if err != nil || again.Type() != v.Type() || again.Len() != v.Len() {
		t.Fatalf("%x: a %v of %d did not come back: %v", body, v.Type(), v.Len(), err)
	}
}

func TestEveryAlteredByteIsRefusedOrHarmless(t *testing.T) {
	for _, r := range recordings(t) {
		body := []byte(r.payload[:len(r.payload)-footerSize])
		for i, b := range body {
			for _, body[i] = range []byte{0, 0xff, b + 1, b - 1, b} {
				checkUsable(t, body)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, r := range recordings(f) {
		f.Add([]byte(r.payload[:len(r.payload)-footerSize]))
	}
	f.Fuzz(checkUsable)
}
