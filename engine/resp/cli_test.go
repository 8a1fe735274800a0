package resp

import (
	"bufio"
	"encoding/json"
	"flag"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "save what real redis-cli prints in testdata")

// printedByCLI gives what redis-cli printed for each input: as recorded or,
// when KVTUTOR_REDIS_SERVER is set, by running the redis-cli beside that server.
func printedByCLI(t *testing.T, inputs []string, run func(cli, input string) string) map[string]string {
	path := filepath.Join("testdata", t.Name()+".json")
	printed := map[string]string{}
	server := os.Getenv("KVTUTOR_REDIS_SERVER")
	if server == "" {
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &printed)
		}
		if err != nil || *record {
			t.Fatalf("set KVTUTOR_REDIS_SERVER to record %s: %v", path, err)
		}
		return printed
	}
	for _, input := range inputs {
		printed[strconv.Quote(input)] = strings.TrimSuffix(run(filepath.Join(filepath.Dir(server), "redis-cli"), input), "\n")
	}
	if *record {
		data, _ := json.MarshalIndent(printed, "", "\t")
		if err := os.WriteFile(path, append(data, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return printed
}

// runCLI types a line at redis-cli, connected to a stand-in whose replies come from answer.
func runCLI(t *testing.T, cli, line string, answer func(args []string) []byte) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		for in := new(CommandReader); in.Fill(conn) == nil; {
			for args, _ := in.Next(); args != nil; args, _ = in.Next() {
				reply := []byte("-ERR not here\r\n")
				if args[0] == "X" {
					reply = answer(args)
				}
				_, _ = conn.Write(reply)
			}
		}
	}()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	cmd := exec.Command(cli, "-h", host, "-p", port, "--no-raw")
	cmd.Stdin = strings.NewReader(line + "\n")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("redis-cli, given %q: %v", line, err)
	}
	return string(out)
}

func sampleReplies() []Value {
	numbers := func(n int) Value {
		v := Array()
		for i := range n {
			v.Items = append(v.Items, Int(i))
		}
		return v
	}
	a, b := Bulk("a"), Bulk("b")
	return []Value{
		OK(), Err(Error("ERR no such key")), Int(0), Int(-9223372036854775808), Null(), NullArray(),
		Bulk(""), Bulk("say \"hi\" \\ 'x'\n\r\t\a\b\x00\x7f\xff 日本"), Text("one\ntwo"),
		Double(1.5), Double(1e100), Bool(true), Bool(false),
		Array(), Map(), Set(), Array(a, Null(), OK(), Err(Error("ERR inner")), Array()),
		numbers(9), numbers(10), Array(numbers(11), Array(Array(a, b), b)), Array(append(numbers(9).Items, numbers(2))...),
		Set(a, b), Pairs(a, Double(1), b, Double(2.5)), Map(a, Int(1), b, Null()),
		Map(a, Array(a), b, Array(a, b)), Map(a, Map(a, b), b, Map(a, b, b, Set(a, b))), Map(a, Array(Array(a, b)), b, Array()),
		Map(Array(a, b), a), Array(Map(a, b, b, a), Set()),
	}
}

func TestPrinting(t *testing.T) {
	var wires []string
	for _, v := range sampleReplies() {
		wires = append(wires, string(Append(nil, v, RESP2)), string(Append(nil, v, RESP3)))
	}
	printed := printedByCLI(t, wires, func(cli, wire string) string {
		return runCLI(t, cli, "X", func([]string) []byte { return []byte(wire) })
	})
	for _, v := range sampleReplies() {
		for _, protocol := range []int{RESP2, RESP3} {
			wire := string(Append(nil, v, protocol))
			want := printed[strconv.Quote(wire)]
			if got := NewPrintout(v, protocol).String(); got != want {
				t.Errorf("%q prints as\n%s\nredis-cli prints\n%s", wire, got, want)
			}
			if read, err := ReadReply(bufio.NewReader(strings.NewReader(wire))); err != nil || Format(read) != want {
				t.Errorf("%q reads back as\n%s\n%v", wire, Format(read), err)
			}
		}
	}
}

func TestSplitting(t *testing.T) {
	lines := []string{
		`a  b`, "a\tb", "a\vb \v c", `"a b" 'c d'`, `"" ''`, `a"b c"`, `a'b c'`, `"a"b`, `'a'b`, `"a""b"`, `"a`, `'a`, `a"`,
		`"\n\r\t\b\a\\\"\q"`, `"\x41\xfF\x00"`, `"\x4"`, `"\xzz"`, `"\x+1"`, `"\x4`, `"a\`, `"a\"`, `'\n\\ \''`, `'a\'`, `'a\\'`,
		`a\nb a\ b`, `"it's" '"q"'`, `# a;`, "日本\u3000語 “a b”", "\"a\"\vb", `{"a":1}`,
	}
	printed := printedByCLI(t, lines, func(cli, line string) string {
		return runCLI(t, cli, "X "+line, func(args []string) []byte { return Append(nil, Bulks(args[1:]), RESP2) })
	})
	for _, line := range lines {
		got := "Invalid argument(s)"
		if args, err := Split(line); err == nil {
			got = Format(Bulks(args))
		}
		if want := printed[strconv.Quote(line)]; got != want {
			t.Errorf("%q splits as\n%s\nredis-cli sends\n%s", line, got, want)
		}
	}
}
