// Package lab runs experiments on the engine at a size where misuse shows.
//
// A Lab has named settings, figures and charts. An Experiment is a lab with a
// value for each setting, and a Bench runs it to give a Report. Every figure
// comes from commands run on a real engine, and follows from the seed alone.
// Only network delay, the database behind a cache, and memory are modelled.
package lab

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

// Lab is one kind of experiment.
type Lab struct {
	Name string
	// Settings end with the choice of chart.
	Settings []Setting
	figures  []figure
	charts   []chart
	// summary names the figures that sum a run up, for programs.
	summary []string
}

// figure is one number that a lab can measure.
type figure struct {
	id      string
	unit    Unit
	measure func(*run) float64
}

// chart is one picture that a lab can draw, and the figures that go with it.
type chart struct {
	id      string
	draw    func(*run) Chart
	figures []string
}

// ChartSetting is the setting that picks the chart. It changes no figure.
const ChartSetting = "chart"

// All lists the labs.
func All() []*Lab {
	labs := []*Lab{paretoLab(), scanLab(), bigKeysLab()}
	for _, l := range labs {
		choice := Setting{Name: ChartSetting, Default: l.charts[0].id}
		for _, c := range l.charts {
			choice.Words = append(choice.Words, c.id)
		}
		l.Settings = append(l.Settings, choice)
	}
	return labs
}

// Names lists the labs' names.
func Names() (names []string) {
	for _, l := range All() {
		names = append(names, l.Name)
	}
	return names
}

// Title names the lab for a reader.
func (l *Lab) Title() text.Message { return say(l.Name) }

// About says what a setting does.
func (l *Lab) About(setting string) text.Message {
	if setting == ChartSetting {
		return say("about_chart")
	}
	return say("about_" + l.Name + "_" + setting)
}

// Figures lists the ids of all that the lab can measure.
func (l *Lab) Figures() (ids []string) {
	for _, f := range l.figures {
		ids = append(ids, f.id)
	}
	return ids
}

// Unit is that of one of the Figures.
func (l *Lab) Unit(figure string) Unit { return l.figure(figure).unit }

func (l *Lab) figure(id string) figure { return l.figures[slices.Index(l.Figures(), id)] }

// SettingNames lists the settings' names.
func (l *Lab) SettingNames() (names []string) {
	for _, s := range l.Settings {
		names = append(names, s.Name)
	}
	return names
}

// Setting is one thing that can be changed: a number, or a choice among Words.
type Setting struct {
	Name, Default string
	Words         []string

	unit Unit
	// notches are the values that Next and Back stop at, in rising order.
	notches     string
	least, most string
}

// The values that move a setting by one notch.
const (
	Next = "next"
	Back = "back"
)

// Choices lists the values that Next and Back stop at.
func (s Setting) Choices() []string {
	if s.Words != nil {
		return s.Words
	}
	return strings.Fields(s.notches)
}

func (s Setting) number(typed string) float64 {
	n, _ := s.unit.Parse(typed)
	return n
}

// read turns what was typed into a value, given the one that the setting has now.
func (s Setting) read(typed string, now float64) (float64, error) {
	word := strings.ToLower(typed)
	if s.Words != nil {
		at := slices.Index(s.Words, word)
		if word == Next || word == Back {
			at = (int(now) + map[string]int{Next: 1, Back: len(s.Words) - 1}[word]) % len(s.Words)
		} else if at < 0 {
			return 0, text.Fail("lab.bad_choice", "name", s.Name, "value", resp.Quote(typed), "choices", strings.Join(s.Words, ", "))
		}
		return float64(at), nil
	}
	if word == Next || word == Back {
		return s.notch(now, word == Next), nil
	}
	n, ok := s.unit.Parse(word)
	if !ok || n < s.number(s.least) || n > s.number(s.most) {
		return 0, text.Fail("lab.bad_number", "name", s.Name, "value", resp.Quote(typed), "least", s.least, "most", s.most)
	}
	return n, nil
}

// notch is the nearest one above or below a value, or that value at the end.
// No TTL counts as the longest.
func (s Setting) notch(now float64, up bool) float64 {
	size := func(n float64) float64 {
		if s.unit == Lifetime && n == 0 {
			return s.number(s.most) + 1
		}
		return n
	}
	found := now
	for _, choice := range s.Choices() {
		if n := s.number(choice); up && size(n) > size(now) {
			return n
		} else if !up && size(n) < size(now) {
			found = n
		}
	}
	return found
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("lab."+id, namesAndValues...)
}
