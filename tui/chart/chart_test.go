package chart_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"kvtutor/tui/canvas"
	"kvtutor/tui/chart"
)

func growth() chart.Lines {
	return chart.Lines{
		X: chart.Axis{Name: "members", Log: true}, Y: chart.Axis{Name: "steps", Log: true},
		Series: []chart.Series{
			{Name: "LINDEX", Points: []chart.Point{{10, 6}, {100, 51}, {1e3, 500}, {1e4, 900}, {1e5, 9000}}},
			{Name: "ZRANK", Points: []chart.Point{{10, 10}, {100, 90}, {1e3, 17}, {1e4, 24}, {1e5, 30}}},
		},
		Marks: []chart.Mark{{X: 128, Label: "skiplist"}},
	}
}

func drawn(width, height int, draw func(canvas.Canvas)) canvas.Canvas {
	c := canvas.New(width, height)
	draw(c)
	return c
}

func TestLinesNameTheirPartsAtEverySize(t *testing.T) {
	for height, parts := range map[int][]string{
		14: {"steps", "members", "● LINDEX", "◆ ZRANK", "skiplist", "10k ┤", "100k"},
		6:  {"● LINDEX", "◆ ZRANK", "skiplist", "10k ┤", "100k"},
		2:  {"● LINDEX", "◆ ZRANK", "9k"},
	} {
		picture := drawn(60, height, growth().Draw).String()
		t.Log("\n" + picture)
		for _, part := range parts {
			if !strings.Contains(picture, part) {
				t.Errorf("%d rows lack %q", height, part)
			}
		}
	}
}

func TestPointsSitOnTheirTicks(t *testing.T) {
	lines := chart.Lines{Series: []chart.Series{{Points: []chart.Point{{0, 0}, {10, 100}}}}}
	rows := strings.Split(drawn(30, 6, lines.Draw).String(), "\n")
	if !strings.HasPrefix(rows[0], "100 ┤") || !strings.HasSuffix(rows[0], "●") || !strings.HasPrefix(rows[4], "  0 ┤●") {
		t.Errorf("got\n%s", strings.Join(rows, "\n"))
	}
}

func TestASCII(t *testing.T) {
	if picture := drawn(60, 14, growth().Draw).Plain(true); utf8.RuneCountInString(picture) != len(picture) {
		t.Errorf("not ASCII:\n%s", picture)
	}
}

func TestBarsAndTablesKeepTheChosenRowInView(t *testing.T) {
	bars := chart.Bars{Bars: []chart.Bar{{Name: "a", Value: 1, Text: "1"}, {Name: "b", Value: 5, Text: "5"}, {Name: "c", Value: 10, Text: "10", Chosen: true}}}
	if got, want := drawn(18, 2, bars.Draw).String(), "  b   5 █████\n▸ c  10 ██████████"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	table := chart.Table{Columns: []chart.Column{{Name: "key"}, {Name: "n", Figures: true}}, Rows: [][]string{{"a", "1"}, {"a-long-name", "200"}}, Chosen: 2}
	if got, want := drawn(15, 2, table.Draw).String(), "  key         n\n▸ a-long-…  200"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnyDataStaysInsideAnyRectangle(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-1e12, 1e12), rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1)}))
	rapid.Check(t, func(t *rapid.T) {
		axis := chart.Axis{Log: rapid.Bool().Draw(t, "log")}
		lines, bars := chart.Lines{X: axis, Y: axis, Series: []chart.Series{{Name: "a"}, {}}}, chart.Bars{Axis: axis}
		for i, v := range rapid.SliceOfN(number, 0, 30).Draw(t, "values") {
			lines.Series[0].Points = append(lines.Series[0].Points, chart.Point{X: float64(i), Y: v})
			lines.Marks = []chart.Mark{{X: v, Label: "here"}}
			bars.Bars = append(bars.Bars, chart.Bar{Value: v, Chosen: i == 3})
		}
		height, c := rapid.IntRange(0, 12).Draw(t, "height"), canvas.New(41, 13)
		inside := c.Sub(0, 0, rapid.IntRange(0, 40).Draw(t, "width"), height)
		lines.Draw(inside)
		bars.Draw(inside)
		if inside.Clear(); strings.TrimSpace(c.String()) != "" {
			t.Fatalf("drew outside:\n%s", c)
		}
	})
}
