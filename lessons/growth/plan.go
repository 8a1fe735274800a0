// Package growth measures how a command's cost grows with its data, by running
// it on scratch engines of several sizes.
//
// A Plan is drawn up from a line and a look at the learner's engine. From then on
// it shares nothing with that engine, so Measure can run in the background.
package growth

import (
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/config"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// Plan says how to run one command at any size.
type Plan struct {
	// Args is the line. In it, {n} stands for the size, {mid} for half of it and {last} for one less.
	Args    []string
	Command *table.Command

	unit       string
	thresholds value.Thresholds
	keys       []model // those that grow; with none, the keyspace does
	fixed      []model // small stand-ins for those that do not
	// missing are the keys that the line looks for, that are not there and could be of any type.
	missing []string
	// position is where in the key the line's index points, from 0 to 1, if it moves with the size.
	position float64
}

// model is what a scratch key copies from the learner's.
type model struct {
	name  string
	shape shape
	// named are the elements that the line names and that the key had.
	named []element
	// absent are those that it lacked, which no filler may be.
	absent []string
	// low and high bound a sorted set's scores, or a stream's times.
	low, high float64
	groups    []string
	text      string // a fixed string's content
}

type element struct{ text, score string }

// shape is a kind of key, told apart as far as filling it needs.
type shape uint8

const (
	noShape shape = iota
	textShape
	bytesShape
	counterShape // a HyperLogLog
	listShape
	hashShape
	setShape
	intsetShape
	zsetShape
	streamShape
)

func (s shape) unit() string {
	return "growth." + [...]string{"keys", "keys", "bytes", "items", "elements", "fields", "members", "members", "members", "entries"}[s]
}

// Amount says so much of what grows: "1,000 members".
func (p Plan) Amount(n int) text.Message { return text.M(p.unit, "count", text.Number(n)) }

// charts reports whether a command's cost can depend on the data.
func charts(command *table.Command) bool {
	switch command.Group {
	case "pubsub", "transactions", "connection":
		return false
	case "server":
		return slices.Contains([]string{"dbsize", "flushdb", "flushall", "memory|usage"}, command.Name)
	case "scripting":
		return strings.HasPrefix(command.Name, "eval") && !strings.HasPrefix(command.Name, "evalsha")
	}
	return true
}

// For plans the growth of a command that has just run on e.
func For(e *engine.Engine, ran engine.Result) (Plan, error) {
	if _, err := e.Resolve(ran.Args); err != nil {
		return Plan{}, text.Fail("growth.not_a_command", "error", resp.Quote(strings.Fields(err.Error())...))
	}
	if !charts(ran.Command) {
		return Plan{}, text.Fail("growth.no_data", "command", ran.Command.Title())
	}
	p := Plan{Args: ran.Args, Command: ran.Command, thresholds: e.Config.Thresholds, unit: noShape.unit()}
	for _, use := range p.Command.KeyUses(p.Args) {
		name := p.Args[use.At]
		if slices.ContainsFunc(append(p.keys[:len(p.keys):len(p.keys)], p.fixed...), func(m model) bool { return m.name == name }) {
			continue
		}
		o := observer{e, &ran, name}
		m, before := o.model(use.Flags), o.before()
		switch {
		case m.shape == noShape && !before.Exists() && p.Command.KeyType() == "" && use.Flags&table.OW == 0:
			p.missing = append(p.missing, name)
		case m.shape == noShape:
		case m.shape == textShape || len(p.keys) == maxGrowing:
			p.fixed = append(p.fixed, m)
		default:
			if len(p.keys) == 0 {
				p.unit, p.position = m.shape.unit(), p.positionIn(before.Len)
			}
			p.keys = append(p.keys, m)
		}
	}
	return p, nil
}

// Of plans the growth of a line that has not run. Its keys need not exist.
func Of(e *engine.Engine, db int, args []string) (Plan, error) {
	return For(e, engine.Result{DB: db, Args: args, Command: table.Find(args...), Trace: new(meter.Trace)})
}

// Past this many keys in a line, the rest stay small.
const maxGrowing = 4

// byRank reports whether the line's third word is an index.
func (p Plan) byRank() bool {
	switch p.Command.Name {
	case "lindex", "lset", "lrange", "zrevrange", "zremrangebyrank":
		return true
	case "zrange":
		return !slices.ContainsFunc(p.Args[4:], func(word string) bool { return strings.HasPrefix(strings.ToLower(word), "by") })
	}
	return false
}

// positionIn is 0 for an index near either end, which means the same at any size.
func (p Plan) positionIn(length int) float64 {
	const nearEnd = 10
	if !p.byRank() {
		return 0
	}
	index, err := strconv.Atoi(p.Args[2])
	if index < 0 {
		index += length
	}
	if err != nil || min(index, length-1-index) < max(nearEnd, length/100) {
		return 0
	}
	return float64(index) / float64(length)
}

// line is the command as it is run at size n.
func (p Plan) line(n int) []string {
	sizes := strings.NewReplacer("{n}", strconv.Itoa(n), "{mid}", strconv.Itoa(n/2), "{last}", strconv.Itoa(n-1))
	args := make([]string, len(p.Args))
	for i, word := range p.Args {
		args[i] = sizes.Replace(word)
	}
	if p.position == 0 {
		return args
	}
	was, _ := strconv.Atoi(args[2])
	index := int(p.position * float64(n))
	args[2] = strconv.Itoa(index)
	if p.Command.Name != "lindex" && p.Command.Name != "lset" {
		// A page keeps its length, and a range to the end stays one.
		if stop, err := strconv.Atoi(args[3]); err == nil && (stop < 0) == (was < 0) && stop != -1 {
			args[3] = strconv.Itoa(index + stop - was)
		}
	}
	return args
}

// knee is the largest size at which the first key keeps its small encoding, or 0 if no count decides that.
func (p Plan) knee() int {
	if len(p.keys) == 0 {
		return 0
	}
	t := p.thresholds
	return int(min(map[shape]int64{
		hashShape: t.HashMaxListpackEntries, setShape: t.SetMaxListpackEntries,
		intsetShape: t.SetMaxIntsetEntries, zsetShape: t.ZSetMaxListpackEntries,
	}[p.keys[0].shape], Million))
}

func (p Plan) settings() config.Config {
	c := config.Default()
	c.Thresholds = p.thresholds
	return c
}
