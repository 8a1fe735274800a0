package canvas_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

func awkwardText(r *rand.Rand) string {
	pieces := []string{
		"a", "word ", " ", "日本", "ー", "、", "e\u0301", "\u0301", "👍", "👍🏽", "👨‍👩‍👧", "❤️", "🇯🇵", "ｶﾞ", "\x1b[31m", "\x1b]0;x\a",
		"\n", "\r", "\t", "\x00", "\xff", "\xe3\x81", "\u009b", "\u202e", "\u200b", "\u3000", "\\", "─",
	}
	var s strings.Builder
	for range r.IntN(12) {
		s.WriteString(pieces[r.IntN(len(pieces))])
	}
	return s.String()
}

func TestNothingLeavesItsRectangle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	printer := canvas.NewPrinter(theme.Theme{Colors: colorprofile.TrueColor})
	for range 3000 {
		screen := canvas.New(20, 6)
		screen.Fill(theme.Plain, "#")
		c := screen.Sub(3, 1, 12, 4)
		c.Clear()
		for range 6 {
			x, y, s := r.IntN(24)-6, r.IntN(8)-2, awkwardText(r)
			part := c.Sub(r.IntN(10)-4, r.IntN(4)-2, r.IntN(24)-2, r.IntN(9)-1)
			switch r.IntN(4) {
			case 0:
				part.Text(x, y, theme.Good, s)
			case 1:
				part.Paragraph(y, canvas.Styled(theme.Bad, s))
			case 2:
				part.Box(theme.Faint)
				part.Caption(0, canvas.Styled(theme.Title, s), canvas.Styled(theme.Muted, awkwardText(r)))
			default:
				part.Fill(theme.Key, s)
			}
		}
		for y, row := range strings.Split(screen.String(), "\n") {
			inside := y >= 1 && y < 5
			if !strings.HasPrefix(row, "###") || !strings.HasSuffix(row, "#####") || (!inside && strings.Trim(row, "#") != "") {
				t.Fatalf("row %d overflowed: %q", y, row)
			}
			if strings.ContainsAny(row, "\x1b\r\t\x00\a\u009b\u202e") {
				t.Fatalf("a control character got through: %q", row)
			}
		}
		for row := range strings.SplitSeq(printer.Print(screen), "\n") {
			if ansi.StringWidth(row) != 20 || ansi.StringWidthWc(row) != 20 {
				t.Fatalf("%q is %d or %d wide", ansi.Strip(row), ansi.StringWidth(row), ansi.StringWidthWc(row))
			}
		}
	}
}

func TestEscape(t *testing.T) {
	for raw, want := range map[string]string{
		`plain "text"`: `plain "text"`,
		"東京\u3000タワー":  "東京\u3000タワー",
		"cafe\u0301 👍": "cafe\u0301 👍",
		"a\r\n\tb\\":   `a\r\n\tb\\`,
		"\x1b[2J\x00":  `\x1b[2J\x00`,
		"\xff\xe3\x81": `\xff\xe3\x81`,
		"a\u202eb":     `a\xe2\x80\xaeb`,
		"a\u00a0b":     `a\xc2\xa0b`,
	} {
		if got := canvas.Escape(raw); got != want {
			t.Errorf("Escape(%q) = %q, want %q", raw, got, want)
		}
	}
	if got := canvas.Clip(strings.Repeat("語", 1<<20), 6); got != "語語…" {
		t.Errorf("Clip = %q", got)
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  []string
	}{
		{"one two three", 7, []string{"one two", "three"}},
		{"read tag:1/all-tags now", 15, []string{"read", "tag:1/all-tags", "now"}},
		{"abcdefgh", 3, []string{"abc", "def", "gh"}},
		{"a\n\nb", 5, []string{"a", "", "b"}},
		{"これはキー、値です。", 10, []string{"これは", "キー、値で", "す。"}},
		{"値は「abc」です", 6, []string{"値は", "「abc", "」です"}},
	} {
		var got []string
		for _, row := range canvas.Styled(theme.Plain, c.text).Wrap(c.width) {
			got = append(got, row.String())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("Wrap(%q, %d) = %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestWrapLosesOnlySpaces(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	squeeze := strings.NewReplacer(" ", "", "\n", "")
	for range 3000 {
		line, width := canvas.Styled(theme.Good, canvas.Escape(awkwardText(r))).Add(theme.Bad, canvas.Escape(awkwardText(r))), 2+r.IntN(12)
		joined := ""
		for _, row := range line.Wrap(width) {
			if joined += row.String(); row.Width() > width {
				t.Fatalf("%q is wider than %d", row, width)
			}
		}
		if squeeze.Replace(joined) != squeeze.Replace(line.String()) {
			t.Fatalf("%q became %q", line, joined)
		}
	}
}

func TestShapes(t *testing.T) {
	c := canvas.New(16, 4)
	inside := c.Box(theme.Faint)
	c.Caption(0, canvas.Styled(theme.Title, "日本語の題"), canvas.Styled(theme.Muted, "F3"))
	inside.Line(0, 0, canvas.Gauge(theme.Good, 0.6, 5).Add(theme.Plain, canvas.Bar(0.5, 3)))
	inside.Text(0, 1, theme.Plain, canvas.Spark(0)+canvas.Spark(0.01)+canvas.Spark(0.5)+canvas.Spark(1)+canvas.Bar(math.NaN(), 3))
	if want := "╭ 日本語… ─ F3 ╮\n│▰▰▰▱▱█▌       │\n│▁▂▅█          │\n╰──────────────╯"; c.String() != want {
		t.Errorf("got\n%s\nwant\n%s", c, want)
	}
	if want := "+ 日本語~ - F3 +\n|###..#|       |\n|_.=#          |\n+--------------+"; c.Plain(true) != want {
		t.Errorf("got\n%s\nwant\n%s", c.Plain(true), want)
	}
}

func TestACaptionDropsWholeFacts(t *testing.T) {
	c := canvas.New(24, 1)
	c.Caption(0, canvas.Facts(canvas.Styled(theme.Plain, "s"), canvas.Styled(theme.Plain, "hashtable"), canvas.Styled(theme.Plain, "999,999 members")), nil)
	if got := strings.TrimSpace(c.String()); got != "s · hashtable" {
		t.Errorf("got %q", got)
	}
}
