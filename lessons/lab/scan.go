package lab

import (
	"strconv"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// The key to find, and the set that lists it.
const (
	needle      = "find_my_key"
	needleIndex = "index:wanted"
)

func scanLab() *Lab {
	chosen := func(id string, unit Unit, of func(*run, search) float64) figure {
		return figure{id, unit, func(r *run) float64 { return of(r, r.scan(r.count())) }}
	}
	return &Lab{
		Name: "scan",
		Settings: []Setting{
			{Name: "count", Default: "10", notches: "1 10 20 50 100 200 500 1k 2k 5k 10k 20k 50k 100k", least: "1", most: "1000m"},
			{Name: "keys", Default: "100,000", notches: "0 100 1k 10k 20k 50k 100k 200k 500k 1m 2m 10m", least: "0", most: "25m"},
			{Name: "delay", Default: "100us", unit: Seconds, notches: "0s 20us 50us 100us 200us 500us 1ms 2ms 10ms", least: "0s", most: "1s"},
		},
		figures: []figure{
			chosen("round_trips", Count, (*run).trips),
			chosen("empty_pages", Count, (*run).emptyPages),
			chosen("steps", Count, func(_ *run, s search) float64 { return float64(s.steps) }),
			chosen("total_time", Seconds, (*run).totalTime),
			chosen("longest_stall", Seconds, (*run).stall),
			{"duplicates", Count, func(r *run) float64 { return float64(r.churn(true).duplicates) }},
		},
		charts: []chart{
			{"ways", (*run).waysChart, []string{"round_trips", "total_time", "longest_stall"}},
			{"tradeoff", (*run).tradeoffChart, []string{"total_time", "longest_stall"}},
			{"trips", wayBars("trips", Count, (*run).trips), []string{"round_trips", "steps"}},
			{"empty", wayBars("empty", Count, (*run).emptyPages), []string{"empty_pages", "round_trips"}},
			{"time", wayBars("total", Seconds, (*run).totalTime), []string{"total_time", "round_trips"}},
			{"stall", wayBars("stall", Seconds, (*run).stall), []string{"longest_stall", "steps"}},
			{"duplicates", (*run).duplicatesChart, []string{"duplicates"}},
		},
		summary: []string{"round_trips", "empty_pages", "steps"},
	}
}

// search is what one way of finding the key cost.
type search struct {
	trips, empty   int
	steps, longest int64 // in all, and of one command
}

func (s *search) add(c *engine.Client) {
	steps := c.Steps()
	s.trips, s.steps, s.longest = s.trips+1, s.steps+steps.Total(), max(s.longest, steps.Total())
}

func (*run) trips(s search) float64      { return float64(s.trips) }
func (*run) emptyPages(s search) float64 { return float64(s.empty) }
func (*run) stall(s search) float64      { return (time.Duration(s.longest) * core.StepTime).Seconds() }

func (r *run) totalTime(s search) float64 {
	delay := time.Duration(r.number("delay") * float64(time.Second))
	return (time.Duration(s.trips)*delay + time.Duration(s.steps)*core.StepTime).Seconds()
}

func (r *run) count() int { return int(r.number("count")) }

func (r *run) keys() int {
	const realBytesEach = 160
	return r.size("keys", realBytesEach)
}

// keyspace has just so many keys, the needle and its index among them.
func (r *run) keyspace() *engine.Client {
	if r.haystack != nil {
		return r.haystack
	}
	c, keys := r.connect(), r.keys()
	r.fail(c.Engine().FillKeys(0, max(keys-2, 0), func(done int) { r.goOn(say("storing"), done, keys) }))
	for _, args := range [][]string{{"SET", needle, "here"}, {"SADD", needleIndex, needle}}[:min(keys, 2)] {
		r.do(c, args...)
	}
	// A table that has just begun to grow finishes while the server is idle.
	c.Engine().Advance(time.Hour)
	r.haystack = c
	return c
}

// once finds the key with one command.
func (r *run) once(command, key string) search {
	type asked struct {
		keys    int
		command string
	}
	return remembered(r, asked{r.keys(), command}, func() (s search) {
		r.do(r.keyspace(), command, key)
		s.add(r.keyspace())
		return s
	})
}

// scan finds the key with a whole iteration.
func (r *run) scan(count int) search {
	type iteration struct{ keys, count int }
	keys := r.keys()
	return remembered(r, iteration{keys, count}, func() (s search) {
		c, what, every := r.keyspace(), say("scanning", "count", text.Number(count)), max(progressEvery/count, 1)
		r.pages(c, []string{"MATCH", needle, "COUNT", strconv.Itoa(count)}, func(found []resp.Value) bool {
			if s.add(c); len(found) == 0 {
				s.empty++
			}
			return s.trips%every != 0 || r.goOn(what, min(s.trips*count, keys), keys)
		})
		return s
	})
}

// pages calls SCAN until the cursor returns, or visit says to stop.
func (r *run) pages(c *engine.Client, options []string, visit func([]resp.Value) bool) {
	for args := append([]string{"SCAN", "0"}, options...); ; {
		page := r.do(c, args...)
		if r.err != nil || !visit(page.Items[1].Items) {
			return
		}
		if args[1] = page.Items[0].Str; args[1] == "0" {
			return
		}
	}
}

// way is one way to find the key.
type way struct {
	name text.Message
	search
	chosen bool
}

func (r *run) ways() []way {
	ways := []way{{name: text.Plain("KEYS"), search: r.once("KEYS", needle)}}
	for _, count := range including(r.count(), 10, 1000, 10000) {
		ways = append(ways, way{text.Plain("SCAN COUNT " + strconv.Itoa(count)), r.scan(count), count == r.count()})
	}
	return append(ways, way{name: say("direct"), search: r.once("EXISTS", needle)}, way{name: say("indexed"), search: r.once("SMEMBERS", needleIndex)})
}

func (r *run) modelled(id string) text.Message {
	return say("found_"+id, "keys", text.Number(r.keys()), "delay", r.Value("delay"), "step", core.StepTime.Nanoseconds())
}

func (r *run) waysChart() Chart {
	table := &Table{Heading: heading("way", "figure_round_trips", "figure_empty_pages", "figure_total_time", "figure_longest_stall"), Words: 1}
	for i, w := range r.ways() {
		table.Rows = append(table.Rows, []text.Message{
			w.name, count(w.trips).Say(), count(w.empty).Say(), Quantity{r.totalTime(w.search), Seconds}.Say(), Quantity{r.stall(w.search), Seconds}.Say(),
		})
		if w.chosen {
			table.Chosen = i + 1
		}
	}
	return Chart{Table: table, Finding: r.modelled("total")}
}

func wayBars(finding string, unit Unit, of func(*run, search) float64) func(*run) Chart {
	return func(r *run) Chart {
		bars := &Bars{Log: true}
		for _, w := range r.ways() {
			bars.Bars = append(bars.Bars, Bar{w.name, Quantity{of(r, w.search), unit}, w.chosen})
		}
		return Chart{Bars: bars, Finding: r.modelled(finding)}
	}
}

func (r *run) tradeoffChart() Chart {
	total, stall := Series{Name: say("figure_total_time")}, Series{Name: say("figure_longest_stall")}
	for _, count := range including(r.count(), 10, 100, 1000, 10000, 100000) {
		s := r.scan(count)
		total.Points, stall.Points = append(total.Points, Point{float64(count), r.totalTime(s)}), append(stall.Points, Point{float64(count), r.stall(s)})
	}
	return Chart{
		Plot: &Plot{
			Axis{text.Plain("COUNT"), Count, true}, Axis{say("modelled_time"), Seconds, true},
			[]Series{total, stall}, []Mark{{r.number("count"), r.Value("count")}},
		},
		Finding: r.modelled("tradeoff"),
	}
}

// A churning keyspace has a few lasting keys, and bursts of others that come and go.
const (
	lastingKeys = 250
	burstKeys   = 2000
)

// sightings is how often an iteration returned the lasting keys.
type sightings struct{ returned, duplicates, missed int }

// churn scans the lasting keys. If shrinking, another client adds a burst after one call and deletes it after the next.
func (r *run) churn(shrinking bool) sightings {
	type churned struct{ shrinking bool }
	return remembered(r, churned{shrinking}, func() (s sightings) {
		c, seen := r.connect(), map[string]bool{}
		r.fail(c.Engine().FillKeys(0, lastingKeys, nil))
		add, remove := []string{"MSET"}, []string{"DEL"}
		for i := range burstKeys {
			key := "burst:" + strconv.Itoa(i)
			add, remove = append(add, key, "1"), append(remove, key)
		}
		r.pages(c, []string{"MATCH", "key:*"}, func(found []resp.Value) bool {
			for _, key := range found {
				s.returned, seen[key.Str] = s.returned+1, true
			}
			if shrinking {
				r.do(c, add...)
				c.Engine().Advance(time.Second)
				add, remove = remove, add
			}
			return true
		})
		s.duplicates, s.missed = s.returned-len(seen), lastingKeys-len(seen)
		return s
	})
}

func (r *run) duplicatesChart() Chart {
	table := &Table{Heading: heading("during_scan", "figure_keys", "returned", "figure_duplicates", "missed"), Words: 1}
	for i, name := range heading("steady", "shrinking") {
		s := r.churn(i == 1)
		table.Rows = append(table.Rows, []text.Message{name, count(lastingKeys).Say(), count(s.returned).Say(), count(s.duplicates).Say(), count(s.missed).Say()})
	}
	return Chart{Table: table, Finding: say("found_duplicates", "burst", text.Number(burstKeys))}
}
