package bitcmd_test

import (
	"slices"
	"strings"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/meter"
)

func TestHugeStringsAreRefused(t *testing.T) {
	client := engine.New(engine.Options{Ceiling: 8 << 20}).Connect()
	client.Do("SETBIT", "b", "24000000", "1")
	for _, line := range []string{"SETBIT new 4294967295 1", "SETBIT b 4294967295 1", "BITFIELD b SET u1 0 1 SET i64 4294967295 1", "BITOP NOT new b"} {
		if reply := client.Do(strings.Fields(line)...).Reply; !strings.HasPrefix(reply.Str, "OOM") {
			t.Errorf("%s: got %v", line, reply)
		}
	}
	if ones, keys := client.Do("BITCOUNT", "b").Reply.Int, client.Do("DBSIZE").Reply.Int; ones != 1 || keys != 1 {
		t.Errorf("%d bits and %d keys are left", ones, keys)
	}
}

func TestAWriteMarksItsField(t *testing.T) {
	client := engine.New(engine.Options{}).Connect()
	client.Do("SET", "b", "\x00\x05")
	want := []meter.Mark{{Key: "b", Effect: meter.Changed, At: 8, Text: "u8", Value: "7", Was: "5"}}
	if got := client.Do("BITFIELD", "b", "INCRBY", "u8", "#1", "2").Trace.Marks; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
