package glob

import (
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, s string
		want       bool
	}{
		{"user:*", "user:7", true}, {"user:*", "user:", true}, {"user:*", "use", false},
		{"*:tags", "a:b:tags", true}, {"h?llo", "hllo", false}, {"a*b*c", "abxbxc", true},
		{"[a-c]x", "bx", true}, {"[c-a]x", "bx", true}, {"[^a-c]x", "bx", false},
		{`\*`, "*", true}, {`\*`, "a", false}, {`a\`, `a\`, true}, {`[\]]`, "]", true},
		{"[ab", "b", true}, {"[]", "]", false}, {"", "", true}, {"", "a", false},
	} {
		if got := Match(c.pattern, c.s); got != c.want {
			t.Errorf("Match(%q, %q) = %v", c.pattern, c.s, got)
		}
	}
}

func TestAPatternBuiltToBacktrackStaysCheap(t *testing.T) {
	matched, work := MatchWithin(strings.Repeat("a*", 500)+"b", strings.Repeat("a", 10_000), 1<<40)
	if matched || work > 20_000 {
		t.Fatalf("matched %v after %d bytes", matched, work)
	}
	if _, work := MatchWithin("*"+strings.Repeat("a", 5000)+"b", strings.Repeat("a", 10_000), 1000); work > 1001 {
		t.Fatalf("went on to %d bytes past a limit of 1000", work)
	}
}

// exhaustive tries every way to spend each *.
func exhaustive(pattern, s string) bool {
	switch {
	case pattern == "":
		return s == ""
	case pattern[0] == '*':
		return exhaustive(pattern[1:], s) || (s != "" && exhaustive(pattern, s[1:]))
	case s == "":
		return false
	}
	fits, width := matchOne(pattern, s[0])
	return fits && exhaustive(pattern[width:], s[1:])
}

func FuzzMatch(f *testing.F) {
	f.Add("a*[b-d]?*", "axxcyz")
	f.Add(`*[^\`, `\\`)
	f.Fuzz(func(t *testing.T, pattern, s string) {
		got := Match(pattern, s)
		if s != "" && len(pattern) <= 12 && len(s) <= 12 && got != exhaustive(pattern, s) {
			t.Fatalf("Match(%q, %q) = %v", pattern, s, got)
		}
	})
}
