package resp

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"pgregory.net/rapid"
)

func TestSizeAndPlainAgreeWithTheWire(t *testing.T) {
	for _, v := range sampleReplies() {
		for _, protocol := range []int{RESP2, RESP3} {
			if wire := Append(nil, v, protocol); Size(v, protocol) != len(wire) {
				t.Errorf("%q is said to take %d bytes", wire, Size(v, protocol))
			}
		}
		if got, want := Append(nil, v.Plain(), RESP2), Append(nil, v, RESP2); !bytes.Equal(got, want) {
			t.Errorf("Plain gives %q, not %q", got, want)
		}
	}
}

func TestAnErrorCannotForgeAReply(t *testing.T) {
	if got := string(Append(nil, Err(Error("ERR 'a\r\n+OK'")), RESP2)); got != "-ERR 'a  +OK'\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestWindowsAreSlicesOfTheWhole(t *testing.T) {
	big := Array(slices.Repeat(sampleReplies(), 3*stride/len(sampleReplies()))...)
	for _, protocol := range []int{RESP2, RESP3} {
		p := NewPrintout(big, protocol)
		whole := strings.Split(p.String(), "\n")
		if p.Len() != len(whole) {
			t.Fatalf("%d lines are counted as %d", len(whole), p.Len())
		}
		for first := range len(whole) + 1 {
			var got []string
			for _, l := range p.Window(first, 3, math.MaxInt) {
				got = append(got, l.String())
			}
			if want := whole[first:min(first+3, len(whole))]; !slices.Equal(got, want) {
				t.Fatalf("from line %d: got %q, want %q", first, got, want)
			}
		}
	}
}

func TestDoublesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := math.Float64frombits(rapid.Uint64().Draw(t, "bits"))
		if got, err := strconv.ParseFloat(FormatDouble(f), 64); err != nil || got != f && !math.IsNaN(f) {
			t.Fatalf("%v is written as %s", f, FormatDouble(f))
		}
	})
}

// commands reads all the commands of an input, up to the first protocol error.
func commands(in *CommandReader, r io.Reader) (all [][]string, err error) {
	for in.Fill(r) == nil {
		for {
			args, err := in.Next()
			if err != nil {
				return all, err
			}
			if args == nil {
				break
			}
			all = append(all, slices.Clone(args))
		}
	}
	return all, nil
}

func TestCommandsInBothForms(t *testing.T) {
	long := strings.Repeat("v", 3*keptBuffer)
	input := "PING\r\n\r\n*0\r\n*-1\r\nSET a \"b c\"\n" + string(AppendCommand(nil, "SET", "", "\r\n", long)) + "*1\r\n$4\r\nPI"
	want := [][]string{{"PING"}, {"SET", "a", "b c"}, {"SET", "", "\r\n", long}}
	for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
		if got, err := commands(new(CommandReader), r); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %.20q, %v", got, err)
		}
	}
}

func TestALyingLengthTakesNoMemory(t *testing.T) {
	var in CommandReader
	if got, err := commands(&in, strings.NewReader("*2000000000\r\n$500000000\r\nabc")); got != nil || err != nil {
		t.Fatalf("got %q, %v", got, err)
	}
	if cap(in.buf) > readSize || cap(in.spans) > 0 {
		t.Errorf("holds %d bytes and %d arguments", cap(in.buf), cap(in.spans))
	}
	if _, err := ReadReply(bufio.NewReader(strings.NewReader("*999999999999\r\n$999999999999\r\nabc"))); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a reply that lies: %v", err)
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{`SET a "b\x41\n" 'c\'d'`, `a"b"c "`, "\v日本 “x” #;", "\xff\x1b[2J"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		end, faulty := 0, false
		for _, w := range Words(line) {
			if w.Start < end || w.End <= w.Start || w.End > len(line) {
				t.Fatalf("a word spans %d to %d, after %d", w.Start, w.End, end)
			}
			end, faulty = w.End, faulty || w.Fault != NoFault
		}
		args, err := Split(line)
		if faulty != (err != nil) {
			t.Fatalf("Words finds a fault: %v; Split: %v", faulty, err)
		}
		args = append(args, line)
		quoted := Quote(args...)
		if again, err := Split(quoted); err != nil || !slices.Equal(again, args) || strings.ContainsFunc(quoted, unicode.IsControl) {
			t.Fatalf("%q is quoted as %q, which splits as %q, %v", args, quoted, again, err)
		}
		if again, err := Split(Repr(line)); err != nil || !slices.Equal(again, []string{line}) {
			t.Fatalf("%s splits as %q, %v", Repr(line), again, err)
		}
	})
}

// However the bytes are chopped up, they are the same commands.
func FuzzCommandReader(f *testing.F) {
	for _, seed := range []string{"*2\r\n$3\r\nGET\r\n$1\r\na\r\nPING 'a'\n", "*1\r\n$-1\r\n", "*1\r\n\r\n", "*\r1\r\n", "*01\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if len(input) > MaxInline {
			t.Skip("whether a line is too long depends on how much of it has arrived")
		}
		whole, errWhole := commands(new(CommandReader), strings.NewReader(input))
		chopped, errChopped := commands(new(CommandReader), iotest.OneByteReader(strings.NewReader(input)))
		if !reflect.DeepEqual(whole, chopped) || !errors.Is(errWhole, errChopped) {
			t.Fatalf("at once: %q, %v; byte by byte: %q, %v", whole, errWhole, chopped, errChopped)
		}
		var wire []byte
		for _, args := range whole {
			wire = AppendCommand(wire, args...)
		}
		if again, err := commands(new(CommandReader), bytes.NewReader(wire)); err != nil || !reflect.DeepEqual(again, whole) {
			t.Fatalf("%q comes back as %q, %v", whole, again, err)
		}
	})
}

func FuzzReadReply(f *testing.F) {
	for _, v := range sampleReplies() {
		f.Add(Append(nil, v, RESP3))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		v, err := ReadReply(bufio.NewReader(bytes.NewReader(input)))
		if err != nil {
			return
		}
		for _, protocol := range []int{RESP2, RESP3} {
			wire := Append(nil, v, protocol)
			again, err := ReadReply(bufio.NewReader(bytes.NewReader(wire)))
			if err != nil || !bytes.Equal(Append(nil, again, protocol), wire) || Size(v, protocol) != len(wire) {
				t.Fatalf("%q comes back as %+v, %v", wire, again, err)
			}
			if p := NewPrintout(v, protocol); len(p.Window(0, math.MaxInt, 10)) != p.Len() {
				t.Fatalf("%q is not printed in the %d lines counted", wire, p.Len())
			}
		}
	})
}
