package text

import (
	"testing"
	"time"
)

func TestAFigureThatRoundsUpTakesTheNextUnit(t *testing.T) {
	for _, test := range [][2]string{
		{Bytes(1023), "1023 B"}, {Bytes(1024), "1 KB"}, {Bytes(1<<20 - 513), "1023 KB"}, {Bytes(1<<20 - 512), "1 MB"},
		{Bytes(1 - 1<<20), "-1 MB"}, {Bytes(1<<30 - 1), "1 GB"}, {Bytes(100<<10 - 1), "100 KB"},
		{Duration(999_499), "999 µs"}, {Duration(999_500), "1 ms"}, {Duration(time.Second - 1), "1 s"}, {Duration(9_999), "10 µs"},
		{Compact(999.4), "999"}, {Compact(999.5), "1k"}, {Compact(999_999), "1M"}, {Compact(-999_999), "-1M"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}
