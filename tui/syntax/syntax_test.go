package syntax

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

func TestWordsTakeTheirRoles(t *testing.T) {
	for _, c := range []struct {
		language, source, word string
		want                   theme.Style
	}{
		{"redis", "set ex ex ex 60", "set", theme.Command},
		{"redis", "SET nx v", "nx", theme.Key},
		{"redis", "SET k v nx", "nx", theme.Option},
		{"redis", "SET k v EX 60", "60", theme.Number},
		{"redis", `SET k "a b"`, `"a b"`, theme.String},
		{"redis", "3 INCR n", "n", theme.Key},
		{"redis", ":repeat 3 INCR n", "INCR", theme.Command},
		{"redis", ":scan MATCH a*", "MATCH", theme.Option},
		{"redis", "> GET a\nGET", "GET", theme.Plain},
		{"go", `func f() {}`, "func", theme.Option},
		{"python", `def f(): pass`, "def", theme.Option},
		{"javascript", `const n = 42`, "42", theme.Number},
		{"ruby", `def f; end`, "def", theme.Option},
		{"lua", `return 1`, "return", theme.Option},
		{"no-such-language", "a b", "a b", theme.Plain},
	} {
		lines := Code(c.language, c.source)
		if last := lines[len(lines)-1]; !slices.Contains(last, canvas.Span{Style: c.want, Text: c.word}) {
			t.Errorf("%s in %q should have style %d: %v", c.word, c.source, c.want, last)
		}
	}
}

func TestColouringKeepsTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`(SET|:repeat|3|:fill|#)?([ "'\\a1あ]){0,12}`).Draw(t, "line")
		if got := Command(line).String(); got != line {
			t.Fatalf("%q became %q", line, got)
		}
	})
}
