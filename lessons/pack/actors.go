package pack

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"kvtutor/engine/table"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/skew"
)

// The limits of a step's actors, which keep its replay quick.
const (
	maxActors    = 16
	maxPerSecond = 1000
	maxBurst     = 10_000
	maxDrawnKeys = 1_000_000

	defaultWindow = 10 * time.Second
)

// Window is the latest seconds of one part of the application or, with no Actor, of all.
type Window struct {
	Actor string
	Over  time.Duration
}

// Rules about the actors.
type (
	// Errors bounds how many requests failed.
	Errors struct {
		Window
		AtMost int64
	}
	// Latency bounds the slowest request.
	Latency struct {
		Window
		AtMost time.Duration
	}
	// Expiring requires every key that matches a pattern to expire within some time.
	Expiring struct {
		Match  string
		Within time.Duration
	}
	// Row requires a committed value in the database.
	Row struct{ Key, Is string }
	// Agrees requires that Redis holds, for each row that matches, its committed value or nothing.
	Agrees struct{ Match string }
	// Rollback replays the job up to each of its commits, which then fails.
	Rollback struct{ Checks []Check }
)

func (Errors) isRule()   {}
func (Latency) isRule()  {}
func (Expiring) isRule() {}
func (Row) isRule()      {}
func (Agrees) isRule()   {}
func (Rollback) isRule() {}

// actors reads a step's actors, before its checks, which name them.
func (d *decoder) actors(s *Step) actor.Cast {
	d.cast, d.longest = actor.Cast{}, 0
	if list := valueOf(s.node, "actors"); list != nil {
		d.each(list, func(n *yaml.Node) {
			d.mapping(n, fields{"traffic": d.traffic, "rival": d.rivalActor, "database": d.database})
		})
		if len(d.cast.Traffic)+len(d.cast.Rivals) > maxActors {
			d.fail(list, "many_actors", "limit", maxActors)
		}
	}
	if s.Kind == Drill && len(d.cast.Traffic) == 0 {
		d.fail(s.node, "no_traffic")
	}
	return d.cast
}

// between reads a whole number in a range.
func (d *decoder) between(to *int, low, high int) func(*yaml.Node) {
	return func(n *yaml.Node) {
		before := len(d.problems)
		if *to = int(d.integer(n)); (*to < low || *to > high) && len(d.problems) == before {
			d.fail(n, "want_between", "low", low, "high", high)
		}
	}
}

func (d *decoder) actorName(to *string) func(*yaml.Node) {
	return func(n *yaml.Node) { *to = scalar(d, n, "want_id", func(s string) (string, bool) { return s, isID(s) }) }
}

func (d *decoder) traffic(n *yaml.Node) {
	const mostSkewed = 95
	t := actor.Traffic{Burst: 1, Keys: 1, Share: skew.Uniform}
	d.mapping(n, fields{
		"name":       d.actorName(&t.Name),
		"per_second": d.between(&t.PerSecond, 1, maxPerSecond),
		"burst":      d.between(&t.Burst, 1, maxBurst),
		"keys":       d.between(&t.Keys, 1, maxDrawnKeys),
		"skew":       d.between(&t.Share, skew.Uniform, mostSkewed),
		"needs":      func(n *yaml.Node) { t.Needs = d.look(n).Args },
		"leaves":     func(n *yaml.Node) { t.Leaves = d.look(n).Args },
		"send": func(n *yaml.Node) {
			for _, l := range d.script(n) {
				if command := table.Find(l.Args...); command == nil || !command.Accepts(len(l.Args)) || l.Repeat > 1 {
					d.failAt(l.At, "traffic_line")
				}
				t.Send = append(t.Send, l.Args)
			}
		},
	}, "name", "per_second", "send")
	if at := slices.IndexFunc(d.cast.Traffic, func(other actor.Traffic) bool { return other.Name == t.Name }); at >= 0 {
		d.cast.Traffic[at] = t
	} else {
		d.cast.Traffic = append(d.cast.Traffic, t)
	}
}

func (d *decoder) rivalActor(n *yaml.Node) {
	r := actor.Rival{Times: 1}
	d.mapping(n, fields{
		"name":  d.actorName(&r.Name),
		"after": func(n *yaml.Node) { r.Key = d.text(n) },
		"times": d.between(&r.Times, 1, maxTimes),
		"send":  func(n *yaml.Node) { r.Send = d.script(n).Lines() },
	}, "name", "after", "send")
	d.cast.Rivals = append(d.cast.Rivals, r)
}

func (d *decoder) database(n *yaml.Node) {
	d.cast.Rows = map[string]string{}
	d.mapping(n, fields{"rows": func(n *yaml.Node) {
		if n.Kind != yaml.MappingNode {
			d.fail(n, "want_pairs")
			return
		}
		d.pairs(n, func(key, value *yaml.Node) { d.cast.Rows[d.text(key)] = d.text(value) })
	}}, "rows")
}

// window reads a rule about the traffic, whose bound is read by atMost.
func (d *decoder) window(n *yaml.Node, atMost func(*yaml.Node)) Window {
	w := Window{Over: defaultWindow}
	if len(d.cast.Traffic) == 0 {
		d.fail(n, "no_traffic")
		return w
	}
	d.mapping(n, fields{
		"at_most": atMost,
		"actor": func(n *yaml.Node) {
			var names []string
			for _, t := range d.cast.Traffic {
				names = append(names, t.Name)
			}
			if w.Actor = d.text(n); !slices.Contains(names, w.Actor) {
				d.fail(n, "want_one_of", "got", quoted(w.Actor), "known", strings.Join(names, ", "))
			}
		},
		"over": func(n *yaml.Node) {
			w.Over = scalar(d, n, "want_window", func(s string) (time.Duration, bool) {
				over, ok := colon.Duration(s)
				return over, ok && over%time.Second == 0 && over > 0 && over <= actor.Memory/2
			})
		},
	}, "at_most")
	d.longest = max(d.longest, w.Over)
	return w
}

func (d *decoder) errors(n *yaml.Node) Rule {
	var e Errors
	e.Window = d.window(n, func(n *yaml.Node) { e.AtMost = d.integer(n) })
	return e
}

func (d *decoder) latency(n *yaml.Node) Rule {
	var l Latency
	l.Window = d.window(n, func(n *yaml.Node) { l.AtMost = d.duration(n) })
	return l
}

func (d *decoder) expiring(n *yaml.Node) Rule {
	var e Expiring
	d.mapping(n, fields{
		"match":  func(n *yaml.Node) { e.Match = d.text(n) },
		"within": func(n *yaml.Node) { e.Within = d.duration(n) },
	}, "match", "within")
	return e
}

func (d *decoder) onDatabase(n *yaml.Node, known fields, required ...string) {
	if d.cast.Rows == nil {
		d.fail(n, "no_database")
	}
	d.mapping(n, known, required...)
}

func (d *decoder) row(n *yaml.Node) Rule {
	var r Row
	d.onDatabase(n, fields{"key": func(n *yaml.Node) { r.Key = d.text(n) }, "is": func(n *yaml.Node) { r.Is = d.text(n) }}, "key", "is")
	return r
}

func (d *decoder) agrees(n *yaml.Node) Rule {
	var match string
	d.onDatabase(n, fields{"match": func(n *yaml.Node) { match = d.text(n) }})
	return Agrees{cmp.Or(match, "*")}
}

func (d *decoder) rollback(n *yaml.Node) Rule {
	var r Rollback
	d.onDatabase(n, fields{"checks": func(n *yaml.Node) { r.Checks = d.innerChecks(n) }}, "checks")
	return r
}

// settle ends each answer with the wait that the checks on traffic need: their
// window, and the second that was under way.
func (d *decoder) settle(p *Plan) {
	if d.longest == 0 {
		return
	}
	at := p.Line()
	wait, _ := d.line(":wait "+colon.Span(d.longest+time.Second), at)
	p.Settle = Script{{wait, at}}
	for i := range p.Right {
		p.Right[i] = append(p.Right[i], p.Settle...)
	}
	for i := range p.Wrong {
		p.Wrong[i].Script = append(p.Wrong[i].Script, p.Settle...)
	}
}
