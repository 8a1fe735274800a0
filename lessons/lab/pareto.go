package lab

import (
	"math"
	"slices"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/config"
	"kvtutor/lessons/skew"
)

const (
	lru = "allkeys-lru"
	lfu = "allkeys-lfu"
)

func paretoLab() *Lab {
	policies := []string{lru, lfu, "allkeys-random"}
	for _, policy := range config.Policies() {
		if !slices.Contains(policies, string(policy)) {
			policies = append(policies, string(policy))
		}
	}
	calmly := func(id string, unit Unit, of func(trial, outcome) float64) figure {
		return figure{id, unit, func(r *run) float64 { return of(r.trial(calm), r.try(r.trial(calm))) }}
	}
	return &Lab{
		Name: "pareto",
		Settings: []Setting{
			{Name: "cache-percent", Default: "20", unit: Share, notches: "1 2 5 10 15 20 25 30 40 50 60 70 80 90 100", least: "0", most: "100"},
			{Name: "policy", Default: lru, Words: policies},
			{Name: "skew", Default: "80", unit: Share, notches: "20 30 40 50 60 70 80 90 95 99", least: "20", most: "99"},
			{Name: "ttl", Default: "none", unit: Lifetime, notches: "1s 2s 5s 10s 20s 30s 60s 120s none", least: "0", most: "365d"},
			{Name: "lock", Default: "off", Words: []string{"off", "on"}},
			{Name: "items", Default: "5,000", notches: "1k 5k 10k 100k 1m", least: "5", most: "10m"},
			{Name: "requests", Default: "100,000", notches: "10k 100k 1m 10m", least: "1", most: "100m"},
		},
		figures: []figure{
			calmly("hit_rate", Share, func(t trial, o outcome) float64 { return o.hitRate(t.traffic, 0, windows) }),
			calmly("top20_share", Share, func(t trial, o outcome) float64 { return float64(o.top) / float64(t.requests) }),
			calmly("evictions", Count, func(_ trial, o outcome) float64 { return float64(o.evictions) }),
			calmly("cached_items", Count, func(_ trial, o outcome) float64 { return float64(o.held) }),
			calmly("refused_writes", Count, func(_ trial, o outcome) float64 { return float64(o.refused) }),
			calmly("database_load", Count, load),
			calmly("mean_latency", Seconds, latency),
			{"sweep_hit_rate", Share, func(r *run) float64 { return r.duringSweep(r.trial(sweep)) }},
			{"stampede_queries", Count, func(r *run) float64 { return r.atOnce(r.trial(stampede)) }},
		},
		charts: []chart{
			{"size", (*run).sizeChart, []string{"hit_rate", "cached_items", "evictions"}},
			{"popularity", (*run).popularityChart, []string{"top20_share"}},
			{"time", (*run).timeChart, []string{"hit_rate", "evictions", "refused_writes"}},
			{"policies", (*run).policyChart, []string{"hit_rate", "evictions", "refused_writes"}},
			{"load", (*run).loadChart, []string{"database_load", "hit_rate"}},
			{"latency", (*run).latencyChart, []string{"mean_latency", "hit_rate"}},
			{"skew", (*run).skewChart, []string{"hit_rate", "top20_share"}},
			{"sweep", (*run).sweepChart, []string{"sweep_hit_rate"}},
			{"stampede", (*run).stampedeChart, []string{"stampede_queries"}},
		},
		summary: []string{"hit_rate", "top20_share", "evictions"},
	}
}

// trial is the one that the settings ask for.
func (r *run) trial(e event) trial {
	const realBytesEach = 400
	if e == stampede && r.word("lock") == "on" {
		e = lockedStampede
	}
	return trial{
		traffic: traffic{r.size("items", realBytesEach), int(r.number("requests")), int(math.Round(100 * r.number("skew")))},
		size:    int64(math.Round(10000 * r.number("cache-percent"))), policy: r.word("policy"), ttl: int(r.number("ttl")), event: e,
	}
}

func load(t trial, o outcome) float64 { return float64(o.queries) / t.at(t.requests).Seconds() }

func latency(t trial, o outcome) float64 { return (o.waited / time.Duration(t.requests)).Seconds() }

func (r *run) hitRate(t trial) float64 { return r.try(t).hitRate(t.traffic, 0, windows) }

func (r *run) duringSweep(t trial) float64 { return r.try(t).hitRate(t.traffic, eventStart, sweepEnd) }

func (r *run) atOnce(t trial) float64 {
	o := r.try(t)
	return float64(slices.Max(o.slow[:]))
}

func percent(share float64) text.Message { return Quantity{share, Share}.Say() }

// including returns some values and the chosen one, in order.
func including[T int | int64](chosen T, values ...T) []T {
	values = append(values, chosen)
	slices.Sort(values)
	return slices.Compact(values)
}

// sizes varies the cache's size around the chosen trial.
func (r *run) sizes() (trials []trial) {
	t := r.trial(calm)
	for _, t.size = range including(t.size, 200, 1000, 2000, 4000, 7000, 10000) {
		trials = append(trials, t)
	}
	return trials
}

func (t trial) share() float64 { return float64(t.size) / 10000 }

func hitRateAxis() Axis { return Axis{Name: say("figure_hit_rate"), Unit: Share} }

func (r *run) sizeChart() Chart {
	chosen := r.trial(calm)
	got, best := Series{Name: text.Plain(chosen.policy)}, Series{Name: say("best")}
	for _, t := range r.sizes() {
		got.Points = append(got.Points, Point{t.share(), r.hitRate(t)})
		best.Points = append(best.Points, Point{t.share(), r.best(t.traffic, r.try(t).held)})
	}
	return Chart{
		Plot: &Plot{Axis{Name: say("cache_size"), Unit: Share}, hitRateAxis(), []Series{got, best}, []Mark{{chosen.share(), percent(chosen.share())}}},
		Finding: say("found_size", "size", percent(chosen.share()), "rate", percent(r.hitRate(chosen)),
			"best", percent(r.best(chosen.traffic, r.try(chosen).held))),
	}
}

func (r *run) popularityChart() Chart {
	t := r.trial(calm).traffic
	even := t
	even.skew = skew.Uniform
	return Chart{
		Plot: &Plot{
			Axis{Name: say("top_items"), Unit: Share}, Axis{Name: say("share_of_requests"), Unit: Share},
			[]Series{{say("this_traffic"), r.popularity(t)}, {say("uniform"), r.popularity(even)}}, []Mark{{0.2, say("top_fifth")}},
		},
		Finding: say("found_popularity", "items", text.Number(t.items), "top", r.measure("top20_share").Quantity.Say(), "first", percent(r.popularity(t)[1].Y)),
	}
}

// timeline has a point for each window that had a request.
func (t traffic) timeline(name text.Message, of func(w int) float64) Series {
	s := Series{Name: name}
	for w := range windows {
		if t.window(w+1) > t.window(w) {
			s.Points = append(s.Points, Point{t.at(t.window(w + 1)).Seconds(), of(w)})
		}
	}
	return s
}

func (r *run) hitsOverTime(t trial) Series {
	o := r.try(t)
	return t.timeline(text.Plain(t.policy), func(w int) float64 { return o.hitRate(t.traffic, w, w+1) })
}

func timeAxis() Axis { return Axis{Name: say("simulated_time"), Unit: Seconds} }

func (t traffic) eventMark(id string) []Mark {
	return []Mark{{t.at(t.window(eventStart)).Seconds(), say(id)}}
}

func (r *run) timeChart() Chart {
	t := r.trial(calm)
	return Chart{
		Plot:    &Plot{X: timeAxis(), Y: hitRateAxis(), Series: []Series{r.hitsOverTime(t)}},
		Finding: say("found_time", "rate", text.Number(t.rate()), "warm", percent(r.try(t).hitRate(t.traffic, windows/2, windows))),
	}
}

func (r *run) policyChart() Chart {
	chosen, bars := r.trial(calm), new(Bars)
	policies := []string{"allkeys-random", lru, lfu}
	if !slices.Contains(policies, chosen.policy) {
		policies = append(policies, chosen.policy)
	}
	t := chosen
	for _, t.policy = range policies {
		bars.Bars = append(bars.Bars, Bar{text.Plain(t.policy), Quantity{r.hitRate(t), Share}, t == chosen})
	}
	bars.Bars = append(bars.Bars, Bar{Name: say("best"), Quantity: Quantity{r.best(t.traffic, r.try(chosen).held), Share}})
	return Chart{Bars: bars, Finding: say("found_policies", "size", percent(t.share()))}
}

// bySize compares having no cache with caches of several sizes.
func (r *run) bySize(without Quantity, of func(trial, outcome) float64) *Bars {
	bars := &Bars{Bars: []Bar{{Name: say("no_cache"), Quantity: without}}}
	for _, t := range r.sizes() {
		bars.Bars = append(bars.Bars, Bar{say("cache_of", "size", percent(t.share())), Quantity{of(t, r.try(t)), without.Unit}, t == r.trial(calm)})
	}
	return bars
}

func (r *run) loadChart() Chart {
	t := r.trial(calm)
	return Chart{Bars: r.bySize(count(t.rate()), load), Finding: say("found_load", "rate", text.Number(t.rate()), "load", r.measure("database_load").Quantity.Say())}
}

func (r *run) latencyChart() Chart {
	return Chart{Bars: r.bySize(seconds(queryTime), latency), Finding: say("found_latency", "trip", seconds(roundTrip).Say(), "query", seconds(queryTime).Say())}
}

func (r *run) skewChart() Chart {
	t := r.trial(calm)
	chosen, got := float64(t.skew)/100, Series{Name: text.Plain(t.policy)}
	for _, t.skew = range including(t.skew, skew.Uniform, 40, 60, skew.Pareto, 90, 99) {
		got.Points = append(got.Points, Point{float64(t.skew) / 100, r.hitRate(t)})
	}
	return Chart{
		Plot:    &Plot{Axis{Name: say("figure_top20_share"), Unit: Share}, hitRateAxis(), []Series{got}, []Mark{{chosen, percent(chosen)}}},
		Finding: say("found_skew", "size", percent(t.share()), "rate", percent(got.Points[0].Y)),
	}
}

func (r *run) sweepChart() Chart {
	t := r.trial(sweep)
	recent, frequent := t, t
	recent.policy, frequent.policy = lru, lfu
	plot := &Plot{timeAxis(), hitRateAxis(), []Series{r.hitsOverTime(t)}, t.eventMark("sweep_starts")}
	for _, other := range []trial{recent, frequent} {
		if other != t {
			plot.Series = append(plot.Series, r.hitsOverTime(other))
		}
	}
	return Chart{Plot: plot, Finding: say("found_sweep", "lru", percent(r.duringSweep(recent)), "lfu", percent(r.duringSweep(frequent)))}
}

func (r *run) stampedeChart() Chart {
	t := r.trial(stampede)
	o := r.try(t)
	name := say("lock_" + r.word("lock"))
	return Chart{
		Plot: &Plot{
			timeAxis(), Axis{Name: say("figure_stampede_queries")},
			[]Series{t.timeline(name, func(w int) float64 { return float64(o.slow[w]) })}, t.eventMark("hot_key_expires"),
		},
		Finding: say("found_stampede_"+r.word("lock"), "time", seconds(slowQuery).Say(), "count", text.Number(slices.Max(o.slow[:]))),
	}
}
