package pack

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"kvtutor/content/text"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/blank"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/line"
)

// decoder reads one file's nodes, and collects its mistakes instead of stopping at the first.
type decoder struct {
	file     string
	vars     map[string]string
	lab      *lab.Lab      // of the step being read
	cast     actor.Cast    // likewise
	longest  time.Duration // of the windows in its checks
	problems Problems
}

// fields says what to do with the value of each key that a mapping may have.
type fields map[string]func(*yaml.Node)

func (d *decoder) err() error { return d.problems.Err() }

func (d *decoder) failAt(line int, id string, namesAndValues ...any) {
	d.problems = append(d.problems, Problem{d.file, line, text.M("pack."+id, namesAndValues...)})
}

func (d *decoder) fail(n *yaml.Node, id string, namesAndValues ...any) {
	d.failAt(n.Line, id, namesAndValues...)
}

func (d *decoder) mapping(n *yaml.Node, known fields, required ...string) {
	names := func() string { return strings.Join(slices.Sorted(maps.Keys(known)), ", ") }
	if n.Kind != yaml.MappingNode {
		d.fail(n, "want_mapping", "known", names())
		return
	}
	sound := true
	d.pairs(n, func(key, value *yaml.Node) {
		if read := known[key.Value]; read != nil {
			read(value)
			return
		}
		d.fail(key, "unknown_key", "key", quoted(key.Value), "known", names())
		sound = false
	})
	for _, name := range required {
		if sound && valueOf(n, name) == nil {
			d.fail(n, "missing_key", "key", name)
		}
	}
}

func (d *decoder) pairs(n *yaml.Node, visit func(key, value *yaml.Node)) {
	seen := map[string]bool{}
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := n.Content[i]
		if seen[key.Value] {
			d.fail(key, "repeated", "name", quoted(key.Value))
			continue
		}
		seen[key.Value] = true
		visit(key, n.Content[i+1])
	}
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// each visits the items of a list, or a lone value as a list of one.
func (d *decoder) each(n *yaml.Node, visit func(*yaml.Node)) {
	switch {
	case n.Kind != yaml.SequenceNode:
		visit(n)
	case len(n.Content) == 0:
		d.fail(n, "empty_list")
	default:
		for _, item := range n.Content {
			visit(item)
		}
	}
}

// text is a scalar as written, whatever type YAML would give it, with its variables filled in.
func (d *decoder) text(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode || (n.Tag == "!!null" && n.Value == "") {
		d.fail(n, "want_text")
		return ""
	}
	return blank.Parse(n.Value).Fill(blank.Values(d.vars))
}

func (d *decoder) texts(n *yaml.Node) (texts []string) {
	d.each(n, func(item *yaml.Node) { texts = append(texts, d.text(item)) })
	return texts
}

func isID(s string) bool {
	return s != "" && len(s) <= 64 && s[0] != '-' && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

func (d *decoder) id(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode || !isID(n.Value) {
		d.fail(n, "want_id", "got", quoted(n.Value))
		return ""
	}
	return n.Value
}

// scalar converts a node's text, and reports the named problem if it can't.
func scalar[T any](d *decoder, n *yaml.Node, problem string, convert func(string) (T, bool)) (value T) {
	before := len(d.problems)
	s := d.text(n)
	if len(d.problems) > before {
		return value
	}
	converted, ok := convert(s)
	if !ok {
		d.fail(n, problem, "got", quoted(s))
		return value
	}
	return converted
}

// integer reads a whole number that is not negative.
func (d *decoder) integer(n *yaml.Node) int64 {
	return scalar(d, n, "want_integer", func(s string) (int64, bool) {
		i, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), 10, 64)
		return i, err == nil && i >= 0 && i < 1<<62
	})
}

func (d *decoder) number(n *yaml.Node) float64 {
	return scalar(d, n, "want_number", func(s string) (float64, bool) {
		f, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
		return f, err == nil && !math.IsNaN(f)
	})
}

func (d *decoder) boolean(n *yaml.Node) bool { return d.oneOf(n, "true", "false") == "true" }

func (d *decoder) duration(n *yaml.Node) time.Duration {
	return scalar(d, n, "want_duration", colon.Duration)
}

func (d *decoder) oneOf(n *yaml.Node, words ...string) string {
	if !slices.Contains(words, n.Value) {
		d.fail(n, "want_one_of", "got", quoted(n.Value), "known", strings.Join(words, ", "))
		return ""
	}
	return n.Value
}

// script reads lines: a block of them, or a list of lines and blocks.
func (d *decoder) script(n *yaml.Node) (script Script) {
	before := len(d.problems)
	d.each(n, func(block *yaml.Node) {
		at, stride := block.Line, 0
		if block.Style&yaml.LiteralStyle != 0 {
			at, stride = at+1, 1
		}
		for typed := range strings.Lines(d.text(block)) {
			if l, ok := d.line(typed, at); ok {
				script = append(script, Line{l, at})
			}
			at += stride
		}
	})
	if len(script) == 0 && len(d.problems) == before {
		d.fail(n, "empty_list")
	}
	return script
}

func (d *decoder) line(typed string, at int) (line.Line, bool) {
	l, refusal := line.Parse(typed)
	if refusal != nil {
		d.failAt(at, "bad_line", "why", refusal.Message)
		return l, false
	}
	if l.IsColon() {
		if known, _ := colon.Lookup(l.Args[0]); !known.Acts {
			d.failAt(at, "idle_colon", "name", quoted(l.Args[0]), "known", strings.Join(colon.Acting(), " "))
			return l, false
		}
	}
	return l, !l.IsBlank()
}
