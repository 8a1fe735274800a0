package bitmap

import (
	"bytes"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// anyBytes makes long runs of one bit, which the word-at-a-time paths need.
func anyBytes(random *rand.Rand) []byte {
	data := bytes.Repeat([]byte{byte(-random.IntN(2))}, 1+random.IntN(40))
	for range random.IntN(4) {
		data[random.IntN(len(data))] = byte(random.Uint32())
	}
	return data
}

func row(data []byte, n int) []int64 {
	bits := make([]int64, 8*n)
	for i := range 8 * len(data) {
		bits[i] = int64(data[i/8] >> (7 - i%8) & 1)
	}
	return bits
}

func TestCountAndFind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		data, bit := anyBytes(random), random.Int64N(2)
		a, b := random.Int64N(int64(8*len(data))), random.Int64N(int64(8*len(data)))
		s := Span{min(a, b), max(a, b)}
		bits := row(data, len(data))[s.First : s.Last+1]
		var ones int64
		for _, b := range bits {
			ones += b
		}
		if got := Count(nil, data, s); got != ones {
			t.Fatalf("Count(%x, %v) = %d, want %d", data, s, got, ones)
		}
		want := int64(slices.Index(bits, bit))
		if got, found := Find(nil, data, s, bit); found != (want >= 0) || found && got != s.First+want {
			t.Fatalf("Find(%x, %v, %d) = %d, %v", data, s, bit, got, found)
		}
	}
}

func TestCombine(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		sources, longest := make([][]byte, 1+random.IntN(4)), 0
		for i := range sources {
			sources[i] = anyBytes(random)
			longest = max(longest, len(sources[i]))
		}
		first, counts := row(sources[0], longest), make([]int, 8*longest)
		for _, source := range sources {
			for i, b := range row(source, longest) {
				counts[i] += int(b)
			}
		}
		for op := range One + 1 {
			dst := make([]byte, longest)
			Combine(nil, op, dst, sources)
			for i, got := range row(dst, longest) {
				n, inFirst := counts[i], first[i] == 1
				want := [...]bool{n == len(sources), n > 0, n%2 == 1, !inFirst, inFirst && n == 1, !inFirst && n > 0, inFirst && n > 1, n == 1}[op]
				if want != (got == 1) {
					t.Fatalf("operator %d of %x: bit %d is %d", op, sources, i, got)
				}
			}
		}
	}
}

func TestFields(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		f := Field{Offset: random.Int64N(40), Width: 1 + random.IntN(64), Signed: random.IntN(2) == 0}
		f.Signed = f.Signed || f.Width == 64
		data := append(anyBytes(random), make([]byte, f.Bytes())...)
		before, n := slices.Clone(data), f.wrap(int64(random.Uint64()))
		was := f.Set(nil, data, n)
		if got := f.Get(nil, data); got != n {
			t.Fatalf("%+v: wrote %d, read %d", f, n, got)
		}
		if f.Set(nil, data, was); !bytes.Equal(data, before) {
			t.Fatalf("%+v: %x became %x", f, before, data)
		}

		increment := []int64{math.MinInt64, math.MaxInt64, int64(random.Uint64()) >> random.IntN(64)}[random.IntN(3)]
		lowest, highest := f.limits()
		want, fits := n+increment, true
		if sum := new(big.Int).Add(big.NewInt(n), big.NewInt(increment)); sum.Cmp(big.NewInt(highest)) > 0 {
			want, fits = highest, false
		} else if sum.Cmp(big.NewInt(lowest)) < 0 {
			want, fits = lowest, false
		}
		saturated, _ := f.Sum(n, increment, Saturate)
		if _, ok := f.Sum(n, increment, Fail); saturated != want || ok != fits {
			t.Fatalf("%+v: %d + %d = %d, %v", f, n, increment, saturated, ok)
		}
	}
}
