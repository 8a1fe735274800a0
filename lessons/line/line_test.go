package line

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"kvtutor/engine/resp"
)

func TestCopiedLinesAreCleaned(t *testing.T) {
	want := Line{Text: `SET a "b > c"`, Args: []string{"SET", "a", "b > c"}, Repeat: 1}
	for _, before := range []string{
		"", " \t", "\ufeff", "> ", "$ ", "redis> ", "127.0.0.1:6379> ", "host:6379[2]> ", "db.example.com:6379[2](TX)> ",
		"[::1]:6379> ", "redis 127.0.0.1:6379> ", "127.0.0.1:6379(subscribed mode)> ", "redis-cli ", "  $ redis-cli  ",
	} {
		if got, refusal := Parse(before + want.Text + " \r"); refusal != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("after %q: %+v, %v", before, got, refusal)
		}
	}
}

func TestNothingToRun(t *testing.T) {
	for _, typed := range []string{"", "  ", "# it's “fine”;", "  #x", "> ", "redis> # note", "$ redis-cli", "\u3000", "\u3000# note"} {
		if got, refusal := Parse(typed); refusal != nil || !got.IsBlank() {
			t.Errorf("%q: %+v, %v", typed, got, refusal)
		}
	}
}

func TestDataIsKept(t *testing.T) {
	for _, typed := range []string{
		"SET a #", "SADD tags #go #redis", `SET a "#" NX`, "SORT l GET # GET w_*", "2 sort_ro l get # ALPHA",
		`SET a "“x”"`, "SET a '全角\u3000空白'", `SET a "b;"`, "SET a;b c", "SET 名前 ＡＢＣ", `SET a '{"b": 1}'`,
		"SET a [1,2]", "SET {user}:1 {}", "ZRANGEBYLEX z [1 [2", "XREADGROUP GROUP g c STREAMS s >", "SET a \xff", "7",
	} {
		want, _ := resp.Split(typed)
		got, refusal := Parse(typed)
		if refusal != nil || !slices.Equal(got.Args, want[len(want)-len(got.Args):]) || got.IsBlank() {
			t.Errorf("%q: %+v, %v", typed, got, refusal)
		}
	}
}

func TestRepeatPrefix(t *testing.T) {
	got, refusal := Parse("> 3 INCR n")
	if want := (Line{"3 INCR n", []string{"INCR", "n"}, 3}); refusal != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, refusal)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ typed, cause, cleaned string }{
		{"SET a 1 # it’s one", "comment", "SET a 1"},
		{"GET # a", "comment", "GET"},
		{"SORT l # by value", "comment", "SORT l"},
		{"SET a “b # c”", "curly_quotes", `SET a "b # c"`},
		{`SET a "b c”`, "curly_quotes", `SET a "b c"`},
		{"SET a it’s", "curly_quotes", `SET a "it's"`},
		{"SET\u3000\"a\u3000b\"\u3000\"c\u3000d\"", "wide_space", "SET \"a\u3000b\" \"c\u3000d\""},
		{">\u00a0GET\u00a0a", "no_break_space", "GET a"},
		{"GET a;", "semicolon", "GET a"},
		{`SET a "b" ; # done`, "semicolon", `SET a "b"`},
		{`SET a "b";`, "semicolon", `SET a "b"`},
		{"ＳＥＴ\u3000ａ\u3000１；", "wide_name", "SET a 1"},
		{"2 ｇｅｔ a", "wide_name", "2 get a"},
		{"：help", "wide_name", ":help"},
		{`SET u {"name": "Ann # 1"} EX 5`, "json", `SET u '{"name": "Ann # 1"}' EX 5`},
		{`MSET {u}:1 {"a":1} b [1, 2]`, "json", `MSET {u}:1 '{"a":1}' b "[1, 2]"`},
		{`SET u {name: 'Ann'}`, "after_quote", `SET u "{name: 'Ann'}"`},
		{`SET p <a href="/tea">Green tea</a>`, "after_quote", `SET p '<a href="/tea">Green tea</a>'`},
		{`SET {u}:1 <p>It's <b>hot</b></p> EX 5`, "unclosed_quote", `SET {u}:1 "<p>It's <b>hot</b></p>" EX 5`},
		{`SET u {name: 'Ann'} EX 5`, "after_quote", `SET u "{name: 'Ann'}" EX 5`},
		{"INSERT INTO city VALUES ('Tokyo');", "sql", ""},
		{`SET a it's a test`, "unclosed_quote", `SET a "it's a test"`},
		{`SET a "b c`, "unclosed_quote", `SET a "b c"`},
		{`SET a O'Neil EX 5`, "unclosed_quote", `SET a "O'Neil" EX 5`},
		{`SET a "say "hi" now"`, "after_quote", `SET a 'say "hi" now'`},
		{`SET "a"b`, "after_quote", `SET "a" b`},
		{"redis-cli -n 2 GET a", "option", ""},
		{"G\x00E\x00T\x00", "nul", ""},
		{"0 PING", "repeat", ""},
		{"-1 PING", "repeat", ""},
		{"99999999999999999999 PING", "repeat", ""},
		{strings.Repeat("a", MaxLength+1), "too_long", ""},
	} {
		_, refusal := Parse(c.typed)
		if refusal == nil || refusal.Message.ID != "line."+c.cause || refusal.Cleaned != c.cleaned {
			t.Errorf("%.40q: got %#v, want %s and %q", c.typed, refusal, c.cause, c.cleaned)
			continue
		}
		said := refusal.Error()
		if !strings.HasPrefix(said, "Not run") || !strings.HasSuffix(said, c.cleaned) || strings.Contains(said, "<no value>") {
			t.Errorf("%.40q says %q", c.typed, said)
		}
		if _, again := Parse(c.cleaned); again != nil {
			t.Errorf("the cleaned line %q is refused too: %v", c.cleaned, again)
		}
	}
}

func TestMessagePointsAtThePlaceAndIsSafe(t *testing.T) {
	_, refusal := Parse("SET 名前 \"\x1b[2J")
	if said := refusal.Error(); !strings.Contains(said, "column 8 ") || !strings.HasSuffix(said, `"\x1b[2J"`) {
		t.Errorf("got %q", said)
	}
}

func readAll(r io.Reader) (lines []string, err error) {
	for l, err := range Read(r) {
		if err != nil {
			return lines, err
		}
		lines = append(lines, l)
	}
	return lines, nil
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []string{"SET a 値", "", "GET a"}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		plain := strings.Join(want, end)
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain + end)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(plain)
		for _, file := range []string{plain, plain + end, "\ufeff" + plain, little, big} {
			for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
				if got, err := readAll(r); err != nil || !slices.Equal(got, want) {
					t.Errorf("%q: %q, %v", file, got, err)
				}
			}
		}
	}
}

func TestReadStopsAtAnOverlongLine(t *testing.T) {
	got, err := readAll(strings.NewReader("PING\r\n" + strings.Repeat("a", MaxLength) + "\n" + strings.Repeat("a", MaxLength+9)))
	if _, refused := errors.AsType[*Refusal](err); !refused || len(got) != 2 {
		t.Errorf("got %d lines, %v", len(got), err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`> 3 SET a "b" # c`, "ＳＥＴ\u3000“a’;", `SET u {"a": [1, 2]} 'x`, "SORT a GET # b", "；", "＃ a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		l, refusal := Parse(typed)
		if refusal != nil {
			if _, err := resp.Split(refusal.Cleaned); err != nil {
				t.Errorf("the cleaned line %q cannot be split", refusal.Cleaned)
			}
			return
		}
		if again, refusal := Parse(l.Text); refusal != nil || !reflect.DeepEqual(again, l) {
			t.Errorf("%+v parses again as %+v, %v", l, again, refusal)
		}
	})
}
