package pack

import (
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"kvtutor/content/text"
	"kvtutor/lessons/lab"
)

// Figure requires one of a lab's figures to be in a range.
type Figure struct {
	Of    string
	Unit  lab.Unit
	Range Range
	// Setting, if named, must also be at its limit: one notch Beyond, the figure is out of range.
	Setting, Beyond string
}

func (Figure) isRule() {}

// experiment reads a step's lab, before its checks, which name the lab's figures.
func (d *decoder) experiment(step *yaml.Node) lab.Experiment {
	d.lab = nil
	n := valueOf(step, "lab")
	if n == nil {
		return lab.Experiment{}
	}
	x, err := lab.Experiment{}.Apply(strings.Fields(d.text(n))...)
	if err != nil {
		d.fail(n, "bad_lab", "why", text.Of(err))
		return lab.Experiment{}
	}
	d.lab = x.Lab
	if free := valueOf(step, "free"); free != nil {
		var names []string
		d.each(free, func(n *yaml.Node) { names = append(names, d.oneOf(n, x.Lab.SettingNames()...)) })
		x = x.Only(names)
	}
	return x
}

func (d *decoder) figure(n *yaml.Node) Rule {
	f := Figure{Range: Range{math.Inf(-1), math.Inf(1)}}
	if d.lab == nil {
		d.fail(n, "no_lab")
		return f
	}
	if of := valueOf(n, "of"); of != nil {
		if f.Of = d.oneOf(of, d.lab.Figures()...); f.Of == "" {
			return f
		}
		f.Unit = d.lab.Unit(f.Of)
	}
	limit := func(beyond string) func(*yaml.Node) {
		return func(n *yaml.Node) { f.Setting, f.Beyond = d.oneOf(n, d.lab.SettingNames()...), beyond }
	}
	d.mapping(n, fields{
		"of":       func(*yaml.Node) {},
		"at_least": func(n *yaml.Node) { f.Range.Low = scalar(d, n, "want_quantity", f.Unit.Parse) },
		"at_most":  func(n *yaml.Node) { f.Range.High = scalar(d, n, "want_quantity", f.Unit.Parse) },
		"smallest": limit(lab.Back),
		"largest":  limit(lab.Next),
	}, "of")
	if valueOf(n, "at_least") == nil && valueOf(n, "at_most") == nil {
		d.fail(n, "no_bound")
	}
	return f
}
