package lab

import (
	"kvtutor/content/text"
	"kvtutor/lessons/profile"
)

const bigKeys = "bigkeys"

func bigKeysLab() *Lab {
	surveyed := func(id string, unit Unit, of func(survey) float64) figure {
		return figure{id, unit, func(r *run) float64 { return of(r.shop()) }}
	}
	return &Lab{
		Name: bigKeys,
		Settings: []Setting{
			{Name: "keys", Default: "100,000", notches: "1k 10k 20k 50k 100k 200k 500k 1m 11.1m", least: "1", most: "12m"},
			{Name: "ttl", Default: "none", unit: Lifetime, notches: "1d 7d 14d 30d 60d 90d 180d 365d none", least: "0", most: "365d"},
		},
		figures: []figure{
			surveyed("keys", Count, func(s survey) float64 { return float64(s.All.Keys) }),
			surveyed("memory", Bytes, func(s survey) float64 { return float64(s.memory) }),
			surveyed("no_ttl_share", Share, func(s survey) float64 { return profile.Share(s.All.NoTTL, s.All.Keys) }),
			surveyed("biggest_share", Share, func(s survey) float64 { return profile.Share(s.All.Heaviest.Bytes, s.All.Bytes) }),
			surveyed("round_trips", Count, func(s survey) float64 { return float64(s.trips) }),
		},
		charts: []chart{
			{"running", (*run).runningChart, []string{"keys", "round_trips"}},
			{"types", (*run).typesChart, []string{"keys", "memory"}},
			{"bytes", (*run).bytesChart, []string{"biggest_share", "memory"}},
			{"prefixes", (*run).prefixChart, []string{"memory", "keys"}},
			{"ttl", (*run).ttlChart, []string{"no_ttl_share", "memory"}},
		},
		summary: []string{"keys"},
	}
}

func size(n int64) Quantity { return Quantity{float64(n), Bytes} }

func (r *run) runningChart() Chart {
	s, table := r.shop(), &Table{Heading: heading("scanned", "type", "so_far", "length"), Words: 3}
	for _, record := range s.Records {
		table.Rows = append(table.Rows, []text.Message{
			text.Plain(text.Percent(profile.Share(record.After, s.All.Keys))), text.Plain(record.Type), profile.Show(record.Name), record.Length(),
		})
	}
	table.Chosen = len(table.Rows)
	return Chart{Table: table, Finding: say("found_running")}
}

func (r *run) typesChart() Chart {
	s, table := r.shop(), &Table{Heading: heading("type", "so_far_all", "length", "figure_keys", "share", "mean_length"), Words: 2}
	for _, g := range s.Types {
		table.Rows = append(table.Rows, []text.Message{
			text.Plain(g.Name), profile.Show(g.Longest.Name), count(g.Longest.Items).Say(),
			count(g.Keys).Say(), percent(profile.Share(g.Keys, s.All.Keys)), text.Plain(text.Compact(profile.Share(g.Items, g.Keys))),
		})
	}
	return Chart{Table: table, Finding: say("found_types")}
}

func (r *run) bytesChart() Chart {
	s, table := r.shop(), &Table{Heading: heading("key", "length", "figure_memory", "share"), Words: 1}
	for _, key := range s.Heaviest[:min(len(s.Heaviest), 5)] {
		table.Rows = append(table.Rows, []text.Message{profile.Show(key.Name), key.Length(), size(key.Bytes).Say(), percent(profile.Share(key.Bytes, s.All.Bytes))})
	}
	return Chart{Table: table, Finding: say("found_bytes", "share", r.measure("biggest_share").Quantity.Say())}
}

func (r *run) prefixChart() Chart {
	s, bars, top := r.shop(), new(Bars), new(profile.Group)
	for _, g := range s.Prefixes {
		if bars.Bars = append(bars.Bars, Bar{Name: profile.Show(g.Name), Quantity: size(g.Bytes)}); g.Bytes > top.Bytes {
			top = g
		}
	}
	return Chart{Bars: bars, Finding: say("found_prefixes", "prefix", profile.Show(top.Name),
		"share", percent(profile.Share(top.Bytes, s.All.Bytes)), "size", size(top.Heaviest.Bytes).Say())}
}

func (r *run) ttlChart() Chart {
	s, table := r.shop(), &Table{Heading: heading("prefix", "figure_keys", "figure_memory", "figure_no_ttl_share"), Words: 1}
	for _, g := range s.Prefixes {
		table.Rows = append(table.Rows, []text.Message{profile.Show(g.Name), count(g.Keys).Say(), size(g.Bytes).Say(), percent(profile.Share(g.NoTTL, g.Keys))})
	}
	return Chart{Table: table, Finding: say("found_ttl", "size", size(s.All.NoTTLBytes).Say())}
}
