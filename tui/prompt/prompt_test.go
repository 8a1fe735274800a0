package prompt

import (
	"image"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

type data map[string][]string

func (d data) Keys(prefix string, _ int) []string { return d.Fields("", prefix, 0) }

func (d data) Fields(key, prefix string, _ int) []string {
	return slices.DeleteFunc(slices.Clone(d[key]), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// play types its inputs; one that starts with @ is a key.
func play(inputs ...string) *Prompt {
	names := data{"": {"my key", "user:1", "user:2", "日本", "日曜"}, "user:1": {"email", "name"}}
	p := &Prompt{}
	p.Remember([]string{"SET a 1", "GET a", "SET b 2"})
	for _, input := range inputs {
		switch key, isKey := strings.CutPrefix(input, "@"); {
		case !isKey:
			p.Insert(input)
		case key == "enter":
			p.Take()
		case key == "tab":
			if c := p.Complete([]string{"sets", "sets/tags", "strings"}); c != nil {
				p.Offer(c.Fill(names))
			}
		default:
			p.Press(key)
		}
	}
	return p
}

func TestEditing(t *testing.T) {
	for _, c := range [][]string{ // what results, with | for the cursor, and then the inputs
		{"x|GET a", "GET a", "@ctrl+a", "x"},
		{"GET |", "GET user:1", "@ctrl+w"},
		{"GET user:|", "GET user:1", "@alt+backspace"},
		{"a b c|", "a b c", "@ctrl+w", "@ctrl+w", "@ctrl+y"},
		{"|b", "a b", "@left", "@ctrl+u"},
		{"a|", "a b", "@home", "@alt+f", "@ctrl+k"},
		{"GET|", "GTE", "@ctrl+t"},
		{"あ|", "あe\u0301", "@backspace"},
		{"a|\nb", "a\r\nb\r\n", "@up"},
		{"GET a|", "@up", "@up"},
		{"draft|", "draft", "@up", "@down"},
		{"x|", "x\ny", "@enter", "@up", "@up"},
		{"SET b 2|", "@ctrl+r", "set"},
		{"SET a 1|", "@ctrl+r", "set", "@ctrl+r", "@ctrl+r"},
		{"SET a 1|", "@ctrl+r", "get", "@up"},
		{"draft|", "draft", "@ctrl+r", "get", "@ctrl+g"},
		{"ZRANK |", "zrank", "@tab"},
		{"HINCRBY|", "hinc", "@tab"},
		{"HINCRBYFLOAT|", "hinc", "@tab", "@tab", "@tab"},
		{"CONFIG GET |", "CONFIG g", "@tab"},
		{"SET a 1 KEEPTTL |", "SET a 1 k", "@tab"},
		{"GET user:|", "GET u", "@tab"},
		{"GET 日|", "GET 日", "@tab"},
		{`GET "my key" |`, `GET "my `, "@tab"},
		{"HGET user:1 email |", "HGET user:1 e", "@tab"},
		{":solution |", ":sol", "@tab"},
		{":help ZSCORE |", ":help zsco", "@tab"},
		{":lessons sets |", ":lessons se", "@tab"},
		{":lessons sets/tags |", ":lessons sets/", "@tab"},
		{":repeat 3 GET user:|", ":repeat 3 GET u", "@tab"},
	} {
		p := play(c[1:]...)
		if got := p.text[:p.at] + "|" + p.text[p.at:]; got != c[0] {
			t.Errorf("%q gave %q, want %q", c[1:], got, c[0])
		}
	}
}

func TestALateCompletionIsDropped(t *testing.T) {
	p := play("GET m")
	asked := p.Complete(nil)
	p.Insert("x")
	if p.Offer(asked.Fill(data{"": {"mine"}})); p.Text() != "GET mx" {
		t.Errorf("got %q", p.Text())
	}
}

func frame(width, height int) Frame {
	return Frame{Words: text.New(text.English), Marker: canvas.Styled(theme.Plain, "> "), Width: width, Height: height}
}

func TestView(t *testing.T) {
	for _, c := range []struct {
		typed, row string
		cursor     image.Point
	}{
		{"hget", "> hget key field", image.Pt(6, 0)},
		{"HGET 日本 ", "> HGET 日本 field", image.Pt(12, 0)},
		{":wait", "> :wait DURATION", image.Pt(7, 0)},
		{"GET " + strings.Repeat("k", 14), "> GET " + strings.Repeat("k", 14), image.Pt(2, 1)},
	} {
		if v := play(c.typed).View(frame(20, 3)); v.Rows[0].String() != c.row || v.Cursor != c.cursor {
			t.Errorf("%q shows as %q with the cursor at %v", c.typed, v.Rows[0], v.Cursor)
		}
	}
}

func TestTooMuchIsRefusedWhole(t *testing.T) {
	if p := play("a"); p.Insert(strings.Repeat("x", MaxText)) || p.Text() != "a" {
		t.Error("the paste went in")
	}
}

func TestTheCursorStaysInView(t *testing.T) {
	inputs := strings.Split("SET |あ|e\u0301|a\nb|\"|:|@left|@right|@up|@down|@home|@backspace|@delete|@ctrl+w|@ctrl+y|@ctrl+t|@ctrl+r|@tab|@enter|@alt+d|"+strings.Repeat("日x", 300), "|")
	rapid.Check(t, func(t *rapid.T) {
		p := play(rapid.SliceOfN(rapid.SampledFrom(inputs), 0, 30).Draw(t, "inputs")...)
		width, height := rapid.IntRange(10, 60).Draw(t, "width"), rapid.IntRange(1, 5).Draw(t, "height")
		v := p.View(frame(width, height))
		if !utf8.ValidString(p.text) || len(v.Rows) > height || !v.Cursor.In(image.Rect(0, 0, width, len(v.Rows))) {
			t.Fatalf("%q: cursor %v in %d rows", p.text, v.Cursor, len(v.Rows))
		}
	})
}
