package pack

import (
	"maps"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"kvtutor/engine/core"
	"kvtutor/engine/table"
)

// maxTimes bounds a replay's repeats, which run after every line that the learner enters.
const maxTimes = 1000

type rules map[string]func(*yaml.Node) Rule

// stateRules can be judged in a replay too.
func (d *decoder) stateRules() rules {
	return rules{
		"value":     d.value,
		"absent":    func(n *yaml.Node) Rule { return Absent{d.texts(n)} },
		"unchanged": func(n *yaml.Node) Rule { return Unchanged{d.texts(n)} },
		"ttl":       d.ttl,
		"keys":      d.keys,
		"kept":      d.kept,
		"expiring":  d.expiring,
		"row":       d.row,
		"agrees":    d.agrees,
		"errors":    d.errors,
		"latency":   d.latency,
		"probe":     d.probe,
		"received":  d.received,
		"blocked":   func(n *yaml.Node) Rule { return Blocked{int(d.integer(n))} },
		"any_of":    func(n *yaml.Node) Rule { return AnyOf{d.innerChecks(n)} },
	}
}

func (d *decoder) checks(n *yaml.Node) []Check {
	known := d.stateRules()
	maps.Copy(known, rules{
		"reply":    d.reply,
		"uses":     func(n *yaml.Node) Rule { return Uses{d.commands(n)} },
		"avoids":   func(n *yaml.Node) Rule { return Avoids{d.commands(n)} },
		"budget":   d.budget,
		"figure":   d.figure,
		"rival":    d.rival,
		"rollback": d.rollback,
		"crash":    d.crash,
		"replay":   d.replay,
	})
	return d.checksOf(n, known)
}

func (d *decoder) innerChecks(n *yaml.Node) []Check { return d.checksOf(n, d.stateRules()) }

// replayChecks reads the checks on a job that is run again.
func (d *decoder) replayChecks(n *yaml.Node) []Check {
	known := d.stateRules()
	known["any_of"] = func(n *yaml.Node) Rule { return AnyOf{d.replayChecks(n)} }
	known["replied"] = func(n *yaml.Node) Rule { return Replied{d.demanding(n, fields{})} }
	return d.checksOf(n, known)
}

func (d *decoder) checksOf(n *yaml.Node, known rules) (checks []Check) {
	d.each(n, func(item *yaml.Node) {
		c, found, before := Check{At: item.Line}, 0, len(d.problems)
		read := fields{"id": func(n *yaml.Node) { c.ID = d.id(n) }}
		for name, rule := range known {
			read[name] = func(n *yaml.Node) {
				found++
				if c.Rule = rule(n); c.ID == "" {
					c.ID = name
				}
			}
		}
		d.mapping(item, read)
		if found != 1 && len(d.problems) == before {
			d.fail(item, "one_rule")
		}
		checks = append(checks, c)
	})
	return checks
}

func checkIDs(checks []Check) (ids []string) {
	for _, c := range checks {
		if !slices.Contains(ids, c.ID) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// expecting reads a mapping that has the keys of an Expect beside its own.
func (d *decoder) expecting(n *yaml.Node, own fields, required ...string) (e Expect) {
	maps.Copy(own, d.bounds(&e.Number))
	maps.Copy(own, fields{
		"is":        func(n *yaml.Node) { e.Is = d.items(n) },
		"has":       func(n *yaml.Node) { e.Has = d.items(n) },
		"lacks":     func(n *yaml.Node) { e.Lacks = d.items(n) },
		"any_order": func(n *yaml.Node) { e.AnyOrder = d.boolean(n) },
		"within":    func(n *yaml.Node) { e.Within = d.number(n) },
		"unchanged": func(n *yaml.Node) { e.Unchanged = d.boolean(n) },
		"count": func(n *yaml.Node) {
			if n.Kind == yaml.MappingNode {
				d.mapping(n, d.bounds(&e.Count))
				return
			}
			count := float64(d.integer(n))
			e.Count = &Range{count, count}
		},
	})
	d.mapping(n, own, required...)
	return e
}

func (d *decoder) bounds(r **Range) fields {
	open := func() *Range {
		if *r == nil {
			*r = &Range{math.Inf(-1), math.Inf(1)}
		}
		return *r
	}
	return fields{
		"at_least": func(n *yaml.Node) { open().Low = d.number(n) },
		"at_most":  func(n *yaml.Node) { open().High = d.number(n) },
	}
}

// demanding is expecting for a rule that would otherwise be unable to fail.
func (d *decoder) demanding(n *yaml.Node, own fields, required ...string) Expect {
	before := len(d.problems)
	e := d.expecting(n, own, required...)
	if (e == Expect{AnyOrder: e.AnyOrder, Within: e.Within}) && len(d.problems) == before {
		d.fail(n, "expects_nothing")
	}
	return e
}

func (d *decoder) items(n *yaml.Node) *Items {
	items := &Items{Pairs: n.Kind == yaml.MappingNode}
	var flatten func(*yaml.Node)
	flatten = func(n *yaml.Node) {
		switch {
		case n.Kind != yaml.ScalarNode:
			for _, child := range n.Content {
				flatten(child)
			}
		case n.Tag == "!!null" && n.Value != "":
			items.List = append(items.List, Nil)
		default:
			items.List = append(items.List, d.text(n))
		}
	}
	flatten(n)
	if items.Pairs && len(items.List) != len(n.Content) {
		d.fail(n, "want_pairs")
	}
	return items
}

func (d *decoder) value(n *yaml.Node) Rule {
	var v Value
	v.Expect = d.expecting(n, fields{
		"key":  func(n *yaml.Node) { v.Key = d.text(n) },
		"type": func(n *yaml.Node) { v.Type = d.oneOf(n, "string", "list", "hash", "set", "zset", "stream") },
	}, "key")
	return v
}

func (d *decoder) ttl(n *yaml.Node) Rule {
	var t TTL
	d.mapping(n, fields{
		"key": func(n *yaml.Node) { t.Key = d.text(n) },
		"is": func(n *yaml.Node) {
			if t.None, t.Kept = n.Value == "none", n.Value == "kept"; !t.None && !t.Kept {
				t.Is = d.duration(n)
			}
		},
		"at_least": func(n *yaml.Node) { t.AtLeast = d.duration(n) },
		"at_most":  func(n *yaml.Node) { t.AtMost = d.duration(n) },
	}, "key")
	return t
}

func (d *decoder) keys(n *yaml.Node) Rule {
	var k Keys
	k.Expect = d.demanding(n, fields{"match": func(n *yaml.Node) { k.Match = d.text(n) }}, "match")
	k.Expect.AnyOrder = true
	return k
}

func (d *decoder) kept(n *yaml.Node) Rule {
	var k Kept
	d.mapping(n, fields{"match": func(n *yaml.Node) { k.Match = d.text(n) }}, "match")
	return k
}

func (d *decoder) probe(n *yaml.Node) Rule {
	var p Probe
	p.Expect = d.demanding(n, fields{
		"send":  func(n *yaml.Node) { p.Send = d.look(n) },
		"field": func(n *yaml.Node) { p.Field = d.text(n) },
	}, "send")
	return p
}

// look reads one command that only looks.
func (d *decoder) look(n *yaml.Node) Line {
	script := d.script(n)
	if len(script) == 0 {
		return Line{}
	}
	if len(script) > 1 || !Looks(script[0].Args) {
		d.fail(n, "probe_writes")
	}
	return script[0]
}

// Looks reports whether a command only reads the data or the server's state.
func Looks(args []string) bool {
	c := table.Find(args...)
	return c != nil && core.Looks(c)
}

func (d *decoder) received(n *yaml.Node) Rule {
	var r Received
	r.Expect = d.demanding(n, fields{"client": func(n *yaml.Node) { r.Client = int(d.integer(n)) }})
	return r
}

func (d *decoder) reply(n *yaml.Node) Rule {
	var r Reply
	d.mapping(n, fields{
		"same_as": func(n *yaml.Node) {
			d.each(n, func(answer *yaml.Node) { r.SameAs = append(r.SameAs, d.script(answer)) })
		},
		"any_order": func(n *yaml.Node) { r.AnyOrder = d.boolean(n) },
		"within":    func(n *yaml.Node) { r.Within = d.number(n) },
		"picks":     func(n *yaml.Node) { r.Picks = int(d.integer(n)) },
		"error":     func(n *yaml.Node) { r.Error = d.text(n) },
	})
	return r
}

func (d *decoder) commands(n *yaml.Node) (commands []*table.Command) {
	d.each(n, func(item *yaml.Node) {
		commands = append(commands, scalar(d, item, "want_command", func(name string) (*table.Command, bool) {
			words := strings.Fields(name)
			c := table.Find(words...)
			return c, c != nil && c.Words() == len(words)
		}))
	})
	return commands
}

func (d *decoder) budget(n *yaml.Node) Rule {
	var b Budget
	before := len(d.problems)
	d.mapping(n, fields{
		"steps":       func(n *yaml.Node) { b.Steps = d.integer(n) },
		"round_trips": func(n *yaml.Node) { b.RoundTrips = d.integer(n) },
		"reply_bytes": func(n *yaml.Node) { b.ReplyBytes = d.integer(n) },
	})
	if (b == Budget{}) && len(d.problems) == before {
		d.fail(n, "empty_budget")
	}
	return b
}

func (d *decoder) rival(n *yaml.Node) Rule {
	var r Rival
	d.mapping(n, fields{
		"send":   func(n *yaml.Node) { r.Send = d.script(n) },
		"checks": func(n *yaml.Node) { r.Checks = d.replayChecks(n) },
	}, "send", "checks")
	return r
}

func (d *decoder) crash(n *yaml.Node) Rule {
	var c Crash
	d.mapping(n, fields{"checks": func(n *yaml.Node) { c.Checks = d.innerChecks(n) }}, "checks")
	return c
}

func (d *decoder) replay(n *yaml.Node) Rule {
	r := Replay{Times: 1}
	d.mapping(n, fields{
		"before": func(n *yaml.Node) { r.Before = d.script(n) },
		"after":  func(n *yaml.Node) { r.After = d.script(n) },
		"times": func(n *yaml.Node) {
			if r.Times = int(d.integer(n)); r.Times < 1 || r.Times > maxTimes {
				d.fail(n, "want_times", "limit", maxTimes)
			}
		},
		"checks": func(n *yaml.Node) { r.Checks = d.replayChecks(n) },
	}, "checks")
	return r
}
