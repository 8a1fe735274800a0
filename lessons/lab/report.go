package lab

import (
	"encoding/json"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/profile"
)

// Report is what an experiment showed. It never changes, nor does anything that it points to.
type Report struct {
	Experiment Experiment
	Charts     []Chart
	// Scaled is set if the experiment had to be made smaller to fit.
	Scaled text.Message
}

// Figure is one measurement.
type Figure struct {
	ID string
	Quantity
}

// Name says what the figure measures.
func (f Figure) Name() text.Message { return say("figure_" + f.ID) }

// Say gives the figure's name and value.
func (f Figure) Say() text.Message { return say("figure", "name", f.Name(), "value", f.Quantity.Say()) }

// Chart is a plot, bars or a table: just one of them is set.
type Chart struct {
	Title text.Message
	// Finding says what the chart shows, and what in it is modelled.
	Finding text.Message
	Figures []Figure
	Plot    *Plot
	Bars    *Bars
	Table   *Table
}

// Axis is what one direction of a plot measures.
type Axis struct {
	Name text.Message
	Unit Unit
	Log  bool
}

// Point is one measurement of a series.
type Point struct{ X, Y float64 }

// Series is one line of a plot, in order of X.
type Series struct {
	Name   text.Message
	Points []Point
}

// Mark points out a place along X.
type Mark struct {
	X     float64
	Label text.Message
}

// Plot is a line chart.
type Plot struct {
	X, Y   Axis
	Series []Series
	Marks  []Mark
}

// Bar is one named quantity. Chosen is true for the one that the settings pick.
type Bar struct {
	Name text.Message
	Quantity
	Chosen bool
}

// Bars is a bar chart.
type Bars struct {
	Log  bool
	Bars []Bar
}

// Table has a heading, and rows that start with Words columns of words and go on with figures.
type Table struct {
	Heading []text.Message
	Words   int
	Rows    [][]text.Message
	Chosen  int // the row that the settings pick, from 1, or 0
}

func heading(ids ...string) (names []text.Message) {
	for _, id := range ids {
		names = append(names, say(id))
	}
	return names
}

// Since says what the first chart's main figure is, after the settings that differ from an earlier experiment's.
func (r *Report) Since(before Experiment) text.Message {
	x, figures := r.Experiment, r.Charts[0].Figures
	var changes []text.Message
	for i, s := range x.Lab.Settings {
		switch {
		case x.Lab != before.Lab || x.values[i] == before.values[i]:
		case s.Name == "chart":
			changes = append(changes, r.Charts[0].Title)
		default:
			changes = append(changes, say("figure", "name", s.Name, "value", x.Value(s.Name)))
		}
	}
	// A figure may only repeat the setting that was changed, as the number of keys does.
	at := slices.IndexFunc(figures, func(f Figure) bool {
		i := slices.Index(x.Lab.SettingNames(), f.ID)
		return i < 0 || x.Lab != before.Lab || x.values[i] == before.values[i]
	})
	figure := figures[max(at, 0)].Say()
	if changes == nil {
		return figure
	}
	return say("row", "name", list(changes), "values", figure)
}

// headline puts the chart's figures on one line.
func (c Chart) headline() text.Message {
	var figures []text.Message
	for _, f := range c.Figures {
		figures = append(figures, f.Say())
	}
	return list(figures)
}

// Describe says in sentences what the chart draws.
func (c Chart) Describe() []text.Message {
	said := []text.Message{say("row", "name", c.Title, "values", c.headline())}
	row := func(name text.Message, parts ...text.Message) {
		said = append(said, say("row", "name", name, "values", list(parts)))
	}
	switch {
	case c.Plot != nil:
		for _, s := range c.Plot.Series {
			row(s.Name, c.Plot.sample(s)...)
		}
	case c.Bars != nil:
		for _, bar := range c.Bars.Bars {
			row(bar.Name, bar.Say())
		}
	default:
		for _, cells := range c.Table.Rows {
			var parts []text.Message
			for i, cell := range cells[1:] {
				parts = append(parts, say("figure", "name", c.Table.Heading[i+1], "value", cell))
			}
			row(cells[0], parts...)
		}
	}
	return append(said, c.Finding)
}

// sample says a few evenly spaced points of a series.
func (p *Plot) sample(s Series) (said []text.Message) {
	const most = 10
	n := min(len(s.Points), most)
	for i := range n {
		point := s.Points[i*(len(s.Points)-1)/max(n-1, 1)]
		said = append(said, say("point", "y", Quantity{point.Y, p.Y.Unit}.Say(), "x", Quantity{point.X, p.X.Unit}.Say()))
	}
	return said
}

func list(parts []text.Message) (all text.Message) {
	for _, part := range parts {
		if !all.IsZero() {
			part = say("list", "first", all, "next", part)
		}
		all = part
	}
	return all
}

// Summary is an experiment's main figures, for programs.
type Summary struct {
	Figures []Figure
	Types   []*profile.Group // of the bigkeys lab
}

// MarshalJSON writes one object: each figure under its id, with rates from 0 to 1 and times in seconds.
func (s *Summary) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	for _, f := range s.Figures {
		object[f.ID] = f.Value
	}
	if s.Types != nil {
		types := map[string]map[string]int64{}
		for _, g := range s.Types {
			types[g.Name] = map[string]int64{"keys": g.Keys, "items": g.Items, "bytes": g.Bytes}
		}
		object["types"] = types
	}
	return json.Marshal(object)
}
