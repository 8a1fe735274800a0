package markdown

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

func shown(markdown string, width int) string {
	var rows []string
	for _, line := range Parse(markdown).Lines(width) {
		rows = append(rows, strings.TrimRight(line.String(), " "))
	}
	return strings.Join(rows, "\n")
}

func TestLayout(t *testing.T) {
	for _, c := range []struct{ name, markdown, want string }{
		{"a source newline is a space", "one\r\n`two`\nthree", "one two three"},
		{"but not in Japanese", "キーを\n**読み**\nます。", "キーを読みます。"},
		{"a row may start with a colon line", "When stuck, just try `:hint`", "When stuck, just try\n:hint"},
		{"short code stays whole", "Now you can try `GET a`.", "Now you can try\nGET a."},
		{"a hard break", "one\\\ntwo", "one\ntwo"},
		{"no row starts with a comma", "ああああああああああ、いい", "あああああああああ\nあ、いい"},
		{"angle brackets are text", "Type GET <key>.", "Type GET <key>."},
		{"code is literal", "`a&amp;b\\\\ \\* <i>`", `a&amp;b\\ \* <i>`},
		{"a list hangs", "- one two three four five\n- six\n  1. seven", "• one two three four\n  five\n• six\n  1. seven"},
		{"a quote", "> one\n>\n> two", "│ one\n│\n│ two"},
		{"code keeps its lines", "# Try\n```redis\nSET a 1\n\nGET a\n```", "Try\n\n  SET a 1\n\n  GET a"},
		{"a table wraps", "| key | n |\n|---|--:|\n| a long name for a key | 5 |\n| b | 100 |",
			"key                n\n───────────────  ───\na long name for    5\na key\nb                100"},
		{"escape sequences are dropped", "a\x1b]0;title\x07b&#27;[2Jc", "abc"},
	} {
		if got := shown(c.markdown, 20); got != c.want {
			t.Errorf("%s:\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestStyles(t *testing.T) {
	for markdown, want := range map[string]canvas.Span{
		"これは**「キー」**です":   {Style: theme.Bold, Text: "「キー」"},
		"これは**`GET`**です":  {Style: theme.Code, Text: "GET"},
		"an *odd* key":    {Style: theme.Italic, Text: "odd"},
		"use `GET a`":     {Style: theme.Code, Text: "GET a"},
		"```redis\nGET a": {Style: theme.Key, Text: "a"},
	} {
		if got := Parse(markdown).Lines(40)[0]; !slices.Contains(got, want) {
			t.Errorf("%q gave %v, without %v", markdown, got, want)
		}
	}
}

func TestNothingOverflows(t *testing.T) {
	pieces := []string{"word ", "あ、", "\n", "\n\n", "**", "*", "`", "\n- ", "|a|b|\n|-|-|\n", "|", "\n```go\n", "[a](b)", "![a](b)", "<a@b.c>", "\n# "}
	rapid.Check(t, func(t *rapid.T) {
		markdown := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 20).Draw(t, "pieces"), "")
		width := rapid.IntRange(30, 80).Draw(t, "width")
		for _, line := range Parse(markdown).Lines(width) {
			if line.Width() > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
	})
}
