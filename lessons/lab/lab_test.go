package lab_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"kvtutor/content/text"
	"kvtutor/lessons/lab"
)

func open(t testing.TB, line string) lab.Experiment {
	t.Helper()
	x, err := lab.Experiment{}.Apply(strings.Fields(line)...)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestFigures(t *testing.T) {
	bench := lab.Bench{Seed: 1, Memory: new(lab.Memory)}
	for _, c := range []struct {
		line, figure string
		low, high    float64
	}{
		{"pareto", "top20_share", 0.79, 0.81},
		{"pareto", "hit_rate", 0.65, 0.75},
		{"pareto", "cached_items", 900, 1100},
		{"pareto skew 20", "hit_rate", 0.18, 0.22},
		{"pareto cache-percent 100", "evictions", 0, 0},
		{"pareto cache-percent 100 ttl 60s items 4097", "evictions", 0, 0},
		{"pareto cache-percent 0", "hit_rate", 0, 0},
		{"pareto cache-percent 100 ttl 1s", "hit_rate", 0.3, 0.5},
		{"pareto policy volatile-lru", "refused_writes", 20000, 40000},
		{"pareto policy volatile-lru ttl 60s", "refused_writes", 0, 0},
		{"pareto", "sweep_hit_rate", 0.3, 0.55},
		{"pareto policy allkeys-lfu", "sweep_hit_rate", 0.65, 0.8},
		{"pareto", "stampede_queries", 70, 150},
		{"pareto lock on", "stampede_queries", 1, 1},
		{"scan", "round_trips", 9000, 10500},
		{"scan", "total_time", 0.9, 1.1},
		{"scan count 10000", "round_trips", 10, 11},
		{"scan keys 0", "round_trips", 1, 1},
		{"scan keys 1", "empty_pages", 0, 0},
		{"scan", "duplicates", 1, 50},
		{"bigkeys keys 2", "keys", 2, 2},
		{"bigkeys keys 10k", "keys", 10000, 10000},
		{"bigkeys keys 10k", "no_ttl_share", 0.965, 0.975},
		{"bigkeys keys 10k ttl 30d", "keys", 1800, 2050},
	} {
		got, err := bench.Measure(t.Context(), open(t, c.line), c.figure)
		if err != nil || got.Value < c.low || got.Value > c.high {
			t.Errorf("%s: %s is %v (%v), want %v to %v", c.line, c.figure, got.Value, err, c.low, c.high)
		}
	}
}

func TestTheShopHasItsShape(t *testing.T) {
	summary, err := lab.Bench{}.Summary(t.Context(), open(t, "bigkeys keys 10k"))
	if err != nil {
		t.Fatal(err)
	}
	lists, hashes := summary.Types[0], summary.Types[1]
	if lists.Keys/100 != 90 && lists.Keys/100 != 91 || (lists.Items+lists.Keys/2)/lists.Keys != 10 || hashes.Items/hashes.Keys != 1 {
		t.Errorf("lists %+v, hashes %+v", lists, hashes)
	}
	if lists.Longest.Name != "shop:queue:emails" || lists.Heaviest.Name != "shop:export:catalogue" {
		t.Errorf("longest %s, heaviest %s", lists.Longest.Name, lists.Heaviest.Name)
	}
}

func TestEveryChartRepeatsAndHasItsWords(t *testing.T) {
	words := text.New(text.English)
	for _, line := range []string{"pareto items 200 requests 2k", "pareto items 5 requests 1", "scan keys 1k", "scan keys 0", "bigkeys keys 500", "bigkeys keys 1"} {
		x := open(t, line)
		first, err := lab.Bench{Seed: 7}.RunAll(t.Context(), x)
		if err != nil {
			t.Fatal(line, err)
		}
		if again, _ := (lab.Bench{Seed: 7}).RunAll(t.Context(), x); !reflect.DeepEqual(first.Charts, again.Charts) {
			t.Errorf("%s: the same seed gave another report", line)
		}
		messages := []text.Message{x.Lab.Title()}
		for _, name := range x.Lab.SettingNames() {
			messages = append(messages, x.Lab.About(name), x.Value(name))
		}
		for _, chart := range first.Charts {
			messages = append(messages, chart.Describe()...)
		}
		for _, m := range messages {
			said := words.Say(m)
			for _, fault := range []string{"lab.", "profile.", "<no value>", "NaN", "Inf"} {
				if strings.Contains(said, fault) {
					t.Errorf("%s: %q", line, said)
				}
			}
		}
	}
}

func TestNoPolicyBeatsTheBest(t *testing.T) {
	report, err := lab.Bench{}.Run(t.Context(), open(t, "pareto items 1k requests 20k policy allkeys-lfu"))
	if err != nil {
		t.Fatal(err)
	}
	series := report.Charts[0].Plot.Series
	for i, got := range series[0].Points {
		if best := series[1].Points[i]; got.Y > best.Y {
			t.Errorf("%v beats %v", got, best)
		}
	}
}

func TestALowCeilingScalesDown(t *testing.T) {
	for _, line := range []string{"pareto items 10m requests 1k chart time", "scan keys 25m", "bigkeys keys 11.1m", "bigkeys keys 11.1m ttl 365d"} {
		report, err := lab.Bench{Ceiling: 4 << 20}.Run(t.Context(), open(t, line))
		if err != nil || report.Scaled.IsZero() {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestCancellingKeepsNothing(t *testing.T) {
	for _, line := range []string{"pareto requests 20k", "scan keys 20k", "bigkeys keys 20k"} {
		x, ctx := open(t, line), t.Context()
		want, _ := lab.Bench{}.Run(ctx, x)
		stopped, cancel := context.WithCancel(ctx)
		bench := lab.Bench{Memory: new(lab.Memory), Progress: func(text.Message, int64, int64) { cancel() }}
		if _, err := bench.Run(stopped, x); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", line, err)
		}
		if got, _ := bench.Run(ctx, x); !reflect.DeepEqual(got.Charts, want.Charts) {
			t.Errorf("%s: a cancelled run changed the next", line)
		}
	}
}

func TestLearnersWhoShareAMemoryDoTheWorkOnce(t *testing.T) {
	work := func(learners int) int64 {
		var told atomic.Int64
		var group sync.WaitGroup
		x := open(t, "pareto items 1k requests 20k")
		bench := lab.Bench{Memory: new(lab.Memory), Progress: func(text.Message, int64, int64) { told.Add(1) }}
		for range learners {
			group.Go(func() {
				if _, err := bench.Run(t.Context(), x); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		return told.Load()
	}
	if one, many := work(1), work(8); one != many {
		t.Errorf("eight learners did %d batches of work, and one does %d", many, one)
	}
}

func TestSettings(t *testing.T) {
	words := text.New(text.English)
	for line, want := range map[string]string{
		"cache-percent next":                   "25%",
		"cache-percent 37 cache-percent back":  "30%",
		"cache-percent 100 cache-percent next": "100%",
		"CACHE-PERCENT 0.5%":                   "0.5%",
		"ttl back":                             "120s",
		"ttl 120 ttl next":                     "none",
		"policy back":                          "noeviction",
		"items 1.5m":                           "1,500,000",
		"items 1":                              "items cannot be 1. It goes from 5 to 10m.",
		"cache-percent NaN":                    "cache-percent cannot be NaN. It goes from 0 to 100.",
		"lock":                                 `lock cannot be "". It is one of off, on.`,
	} {
		args := strings.Fields(line)
		x, err := open(t, "pareto").Apply(args...)
		got := words.Say(x.Value(strings.ToLower(args[0])))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	fixed := open(t, "pareto").Only([]string{"ttl"})
	for line, allowed := range map[string]bool{"ttl 5s": true, "pareto chart time": true, "skew 99": false, "scan": false} {
		if _, err := fixed.Apply(strings.Fields(line)...); (err == nil) != allowed {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestANoteDoesNotRepeatItsSetting(t *testing.T) {
	before := open(t, "bigkeys")
	after, err := before.Apply("keys", "2k")
	if err != nil {
		t.Fatal(err)
	}
	report, err := lab.Bench{Ceiling: 64 << 20}.Run(t.Context(), after)
	if err != nil {
		t.Fatal(err)
	}
	if got := text.New(text.English).Say(report.Since(before)); !strings.HasPrefix(got, "keys 2,000: round trips ") {
		t.Error(got)
	}
}
