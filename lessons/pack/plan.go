package pack

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
	"go.yaml.in/yaml/v3"

	"kvtutor/lessons/actor"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/line"
)

// DefaultSeed is the seed of a learner who names none.
const DefaultSeed = 1

// Plan is a step for one seed: its variables have their values.
type Plan struct {
	*Step
	Seed uint64
	Vars map[string]string

	ClockRuns bool
	View      View
	Key       string // the key to show first, or ""
	// Grow is the one or two lines that the growth view charts in place of the last command.
	Grow  Script
	Setup Script
	// Lab is open from the start, unless it is the zero Experiment.
	Lab  lab.Experiment
	Cast actor.Cast
	// Settle is the wait after which the checks on traffic can tell. Right and Wrong end with it.
	Settle Script
	// Twin turns the set-up into hidden data on which a reply check has another answer.
	Twin Script
	// Script is what a demonstration runs, or what a prediction is about.
	Script Script
	// Answer is the letter of a prediction's right choice. Without one, Ask says what is typed out.
	Answer string
	Ask    Ask
	// Checks grade an exercise. In other steps they are claims about the script, for pack verify to prove.
	Checks []Check
	// Right starts with the model answer.
	Right []Script
	Wrong []Wrong
}

// Ask is what a prediction without choices asks for.
type Ask string

// What can be asked for.
const (
	AskReply      Ask = "reply"
	AskSteps      Ask = "steps"
	AskRoundTrips Ask = "round_trips"
)

// Wrong is a known wrong answer.
type Wrong struct {
	Script Script
	Fails  string // the id of a check that it must fail, or "" for any
}

// Line is one line of a script, and where it stands in its file.
type Line struct {
	line.Line
	At int
}

// Script is lines to run in order.
type Script []Line

// Lines returns the lines without their places.
func (s Script) Lines() []line.Line {
	lines := make([]line.Line, len(s))
	for i, l := range s {
		lines[i] = l.Line
	}
	return lines
}

// Texts returns the lines as they would be typed.
func (s Script) Texts() []string {
	texts := make([]string, len(s))
	for i, l := range s {
		texts[i] = l.Text
	}
	return texts
}

// Commands returns the commands in the lines, that of a :repeat once and with its blanks unfilled.
func (s Script) Commands() (commands [][]string) {
	for _, l := range s {
		switch {
		case len(l.Args) > 2 && strings.EqualFold(l.Args[0], ":repeat"):
			commands = append(commands, l.Args[2:])
		case !l.IsBlank() && !l.IsColon():
			commands = append(commands, l.Args)
		}
	}
	return commands
}

// Plan draws the step's variables from a seed and fills them in.
func (s *Step) Plan(seed uint64) (*Plan, error) {
	d := &decoder{file: s.File()}
	plan := d.plan(s, seed)
	if err := d.err(); err != nil {
		return nil, err
	}
	return plan, nil
}

func (d *decoder) plan(s *Step, seed uint64) *Plan {
	p := &Plan{Step: s, Seed: seed, View: DataView, Ask: AskReply, ClockRuns: s.Kind == Demonstration || s.Kind == Drill}
	d.vars = nil
	if vars := valueOf(s.node, "vars"); vars != nil {
		p.Vars = d.variables(vars, s.Place(), seed)
	}
	d.vars = p.Vars
	if p.Lab = d.experiment(s.node); p.Lab.Lab != nil {
		p.View = LabView
	} else if s.Kind == Lab && valueOf(s.node, "lab") == nil {
		d.fail(s.node, "no_lab")
	}
	if p.Cast = d.actors(s); len(p.Cast.Traffic) > 0 {
		p.View = AppView
	}
	readEarlier := func(*yaml.Node) {}
	known := fields{
		"id": readEarlier, "kind": readEarlier, "skills": readEarlier, "vars": readEarlier, "lab": readEarlier, "free": readEarlier,
		"actors": readEarlier,
		"clock":  func(n *yaml.Node) { p.ClockRuns = d.oneOf(n, "run", "pause") == "run" },
		"view":   func(n *yaml.Node) { p.View = View(d.oneOf(n, string(DataView), string(XRayView), string(GrowView))) },
		"key":    func(n *yaml.Node) { p.Key = d.text(n) },
		"grow": func(n *yaml.Node) {
			if p.Grow, p.View = d.script(n), GrowView; len(p.Grow) > 2 {
				d.fail(n, "grow_lines")
			}
		},
		"setup":  func(n *yaml.Node) { p.Setup = d.script(n) },
		"checks": func(n *yaml.Node) { p.Checks = d.checks(n) },
	}
	if s.Kind.Practical() {
		d.exercise(p, known)
		d.settle(p)
		return p
	}
	required := []string{"id"}
	known["script"] = func(n *yaml.Node) { p.Script = d.script(n) }
	if s.Kind.Asks() {
		required = append(required, "script")
		known["answer"] = func(n *yaml.Node) { p.Answer = d.oneOf(n, choiceLetters()...) }
	}
	if s.Kind == Review {
		required = append(required, "answer")
	}
	if s.Kind == Prediction {
		known["ask"] = func(n *yaml.Node) {
			p.Ask = Ask(d.oneOf(n, string(AskReply), string(AskSteps), string(AskRoundTrips)))
			if valueOf(s.node, "answer") != nil {
				d.fail(n, "ask_and_answer")
			}
		}
	}
	d.mapping(s.node, known, required...)
	return p
}

func choiceLetters() []string { return []string{"a", "b", "c", "d", "e", "f", "g", "h"} }

func (d *decoder) exercise(p *Plan, known fields) {
	known["twin"] = func(n *yaml.Node) { p.Twin = d.script(n) }
	known["right"] = func(n *yaml.Node) {
		d.each(n, func(answer *yaml.Node) { p.Right = append(p.Right, d.script(answer)) })
	}
	known["wrong"] = func(*yaml.Node) {} // read last, as it names checks
	d.mapping(p.node, known, "id", "checks", "right")
	if wrong := valueOf(p.node, "wrong"); wrong != nil {
		d.each(wrong, func(answer *yaml.Node) { p.Wrong = append(p.Wrong, d.wrong(answer, p.Checks)) })
	}
	for _, c := range p.Checks {
		if reply, ok := c.Rule.(Reply); ok && reply.Error == "" && valueOf(p.node, "twin") == nil {
			d.failAt(c.At, "no_twin")
		}
	}
}

func (d *decoder) wrong(n *yaml.Node, checks []Check) (w Wrong) {
	if n.Kind != yaml.MappingNode {
		return Wrong{Script: d.script(n)}
	}
	d.mapping(n, fields{
		"lines": func(n *yaml.Node) { w.Script = d.script(n) },
		"fails": func(n *yaml.Node) {
			if len(checks) > 0 {
				w.Fails = d.oneOf(n, checkIDs(checks)...)
			}
		},
	}, "lines")
	return w
}

// reservedBlanks are filled by :repeat and in explanations.
func reservedBlanks() []string {
	return []string{"i", "rand", "bytes", "steps", "round_trips", "reply_bytes", "reply"}
}

func (d *decoder) variables(n *yaml.Node, place string, seed uint64) map[string]string {
	vars := map[string]string{}
	if n.Kind != yaml.MappingNode {
		d.fail(n, "want_vars")
		return vars
	}
	d.pairs(n, func(key, value *yaml.Node) {
		name := key.Value
		if !isID(name) || name[0] < 'a' || slices.Contains([]byte(name), '-') || slices.Contains(reservedBlanks(), name) {
			d.fail(key, "bad_variable", "name", quoted(name))
		}
		draw := xxh3.HashStringSeed(place+"/"+name, seed)
		d.mapping(value, fields{
			"one_of": func(n *yaml.Node) {
				if choices := d.texts(n); len(choices) > 0 {
					vars[name] = choices[draw%uint64(len(choices))]
				}
			},
			"between": func(n *yaml.Node) {
				if n.Kind != yaml.SequenceNode || len(n.Content) != 2 {
					d.fail(n, "want_range")
					return
				}
				low, high := d.integer(n.Content[0]), d.integer(n.Content[1])
				if low > high {
					d.fail(n, "want_range")
					return
				}
				vars[name] = strconv.FormatUint(uint64(low)+draw%uint64(high-low+1), 10)
			},
		})
		if value.Kind == yaml.MappingNode && len(value.Content) != 2 {
			d.fail(value, "want_vars")
		}
	})
	return vars
}

// Model is an exercise's model answer, or another step's script.
func (p *Plan) Model() Script {
	if len(p.Right) > 0 {
		return p.Right[0]
	}
	return p.Script
}
