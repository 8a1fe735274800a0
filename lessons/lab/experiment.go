package lab

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

// Experiment is a lab with a value for each setting. It is a plain value, which
// == compares. The zero Experiment is no lab.
type Experiment struct {
	Lab    *Lab
	values [10]float64
	fixed  [10]bool
}

// Open returns a lab with its default settings.
func Open(name string) (Experiment, error) {
	for _, l := range All() {
		if strings.EqualFold(l.Name, name) {
			x := Experiment{Lab: l}
			for i, s := range l.Settings {
				x.values[i], _ = s.read(s.Default, 0)
			}
			return x, nil
		}
	}
	return Experiment{}, text.Fail("lab.unknown", "name", resp.Quote(name), "labs", strings.Join(Names(), ", "))
}

// Apply takes the words of a :lab line: a lab to open, or settings and their values in turn, or both.
func (x Experiment) Apply(words ...string) (_ Experiment, err error) {
	switch {
	case len(words) == 0 && x.Lab == nil:
		return x, text.Fail("lab.none_open", "labs", strings.Join(Names(), ", "))
	case len(words) == 0:
	case x.Lab != nil && !slices.Contains(Names(), strings.ToLower(words[0])):
	case x.Lab != nil && strings.EqualFold(words[0], x.Lab.Name):
		words = words[1:]
	case slices.Contains(x.fixed[:], true):
		return x, text.Fail("lab.stay")
	default:
		if x, err = Open(words[0]); err != nil {
			return x, err
		}
		words = words[1:]
	}
	for pair := range slices.Chunk(words, 2) {
		if x, err = x.With(pair[0], strings.Join(pair[1:], "")); err != nil {
			return x, err
		}
	}
	return x, nil
}

// With changes one setting, to a value or by Next or Back.
func (x Experiment) With(name, value string) (Experiment, error) {
	names := x.Lab.SettingNames()
	at := slices.Index(names, strings.TrimPrefix(strings.ToLower(name), "--"))
	switch {
	case at < 0:
		return x, text.Fail("lab.unknown_setting", "name", resp.Quote(name), "settings", strings.Join(names, ", "))
	case x.fixed[at]:
		return x, text.Fail("lab.fixed", "name", names[at], "settings", strings.Join(x.Free(), ", "))
	}
	n, err := x.Lab.Settings[at].read(value, x.values[at])
	if err == nil {
		x.values[at] = n
	}
	return x, err
}

// Only fixes every setting but these and the chart.
func (x Experiment) Only(free []string) Experiment {
	for i, s := range x.Lab.Settings {
		x.fixed[i] = s.Name != ChartSetting && !slices.Contains(free, s.Name)
	}
	return x
}

// Free names the settings that can be changed.
func (x Experiment) Free() (names []string) {
	for i, s := range x.Lab.Settings {
		if !x.fixed[i] {
			names = append(names, s.Name)
		}
	}
	return names
}

// Value says what a setting is now.
func (x Experiment) Value(name string) text.Message {
	at := x.index(name)
	if s := x.Lab.Settings[at]; s.Words == nil {
		return Quantity{x.values[at], s.unit}.Say()
	}
	return text.Plain(x.word(name))
}

func (x Experiment) index(name string) int { return slices.Index(x.Lab.SettingNames(), name) }

func (x Experiment) number(name string) float64 { return x.values[x.index(name)] }

func (x Experiment) word(name string) string {
	at := x.index(name)
	return x.Lab.Settings[at].Words[int(x.values[at])]
}

// RunsLike reports whether two experiments differ in no more than their chart.
func (x Experiment) RunsLike(other Experiment) bool {
	if x.Lab != nil {
		x.values[x.index(ChartSetting)] = other.values[x.index(ChartSetting)]
	}
	return x == other
}
