package listpack

import (
	"encoding/hex"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine/meter"
)

func of(elements ...string) Listpack {
	l := New()
	for _, s := range elements {
		l.Append(nil, Text(s))
	}
	return l
}

func element(r *rand.Rand) string {
	switch r.IntN(8) {
	case 0:
		return strings.Repeat("x", []int{0, 63, 64, 125, 126, 4095, 4096, 16377, 16378, 16379}[r.IntN(10)])
	case 1, 2, 3:
		return strconv.FormatInt(int64(r.Uint64())>>r.IntN(64), 10)
	default:
		return "m" + strconv.Itoa(r.IntN(20))
	}
}

func check(t *testing.T, l *Listpack, want []string) {
	t.Helper()
	parsed, err := Parse(string(l.Bytes()))
	if err != nil || parsed.Len() != len(want) || l.Len() != len(want) {
		t.Fatalf("Parse: %v; %d entries, want %d", err, l.Len(), len(want))
	}
	var forward, backward []string
	for _, e := range l.Forward(nil, l.First()) {
		forward = append(forward, e.String())
	}
	for _, e := range l.Backward(nil, l.Last()) {
		backward = append(backward, e.String())
	}
	slices.Reverse(backward)
	if !slices.Equal(forward, want) || !slices.Equal(backward, want) {
		t.Fatalf("forward %.20q, backward %.20q, want %.20q", forward, backward, want)
	}
}

func TestAgainstSlice(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	l := New()
	var want []string
	for range 3000 {
		i, s := r.IntN(len(want)+1), element(r)
		p := l.Seek(nil, i)
		switch r.IntN(8) {
		case 0:
			n := r.IntN(4)
			l.Splice(nil, p, n, Text(s))
			want = slices.Replace(want, i, min(i+n, len(want)), s)
		case 1:
			l.Delete(nil, p, 3)
			want = slices.Delete(want, i, min(i+3, len(want)))
		case 2:
			l.DeleteFunc(nil, func(_ int, e Entry) bool { return e.Equal(Text(s)) })
			want = slices.DeleteFunc(want, func(e string) bool { return e == s })
		case 3:
			rest := l.Split(nil, p)
			check(t, &rest, want[i:])
			l.Join(nil, &rest)
		case 4:
			if p, ok := l.Find(nil, l.First(), Text(s), 1); ok != slices.Contains(want, s) || ok && p.Index != slices.Index(want, s) {
				t.Fatalf("Find(%.20q) = %v, %v", s, p, ok)
			}
		case 5:
			old := l.Snapshot()
			l = old.Clone()
			l.Prepend(nil, Text(s))
			check(t, &old, want)
			want = slices.Insert(want, 0, s)
		default:
			l.Insert(nil, p, Text(s))
			want = slices.Insert(want, i, s)
		}
		check(t, &l, want)
	}
}

func TestOnlyUsualSpellingsAreIntegers(t *testing.T) {
	for _, s := range []string{"", "-", "-0", "01", "+1", " 1", "1.0", "9223372036854775808", "-9223372036854775809"} {
		if _, ok := ParseInt(s); ok {
			t.Errorf("%q was taken for an integer", s)
		}
	}
	for _, want := range []int64{0, -1, math.MaxInt64, math.MinInt64} {
		if n, ok := ParseInt(strconv.FormatInt(want, 10)); !ok || n != want {
			t.Errorf("%d read as %d, %v", want, n, ok)
		}
	}
}

func TestStrideAndSteps(t *testing.T) {
	l := of("a", "b", "b", "c", "d", "e")
	var steps meter.Steps
	m := meter.New(&steps, nil)
	if p, _ := l.Find(m, l.First(), Text("b"), 2); p.Index != 2 || steps[meter.Compare] != 2 {
		t.Errorf("found index %d in %v", p.Index, steps)
	}
	if p := l.Seek(m, -2); p.Index != 4 || steps[meter.Walk] != 1 {
		t.Errorf("reached index %d in %v", p.Index, steps)
	}
}

func TestCountBeyondTheHeader(t *testing.T) {
	want := slices.Repeat([]string{"1"}, 70000)
	l := of(want...)
	check(t, &l, want)
}

func TestDamagedBytesAreRefusedOrReadable(t *testing.T) {
	l := of("a", "-5000", strings.Repeat("x", 200), "7", "99999999999")
	for at := range l.Size() {
		for b := range 256 {
			damaged := slices.Clone(l.Bytes())
			damaged[at] = byte(b)
			if parsed, err := Parse(string(damaged)); err == nil {
				var all []string
				for _, e := range parsed.Forward(nil, parsed.First()) {
					all = append(all, e.String())
				}
				check(t, &parsed, all)
			}
		}
	}
}

func TestBytesAreRedis(t *testing.T) {
	// From the DUMP of this list in Redis 8.8.0.
	const want = "2b0000000800826869030701dfff02f1001003f2c063ff04f30000800005f40000008000000000098001ff"
	l := of("hi", "7", "-1", "4096", "-40000", "8388608", "2147483648", "")
	if got := hex.EncodeToString(l.Bytes()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
