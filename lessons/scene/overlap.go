package scene

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Overlap is how the sets of an SINTER, SUNION or SDIFF share their members.
type Overlap struct {
	Command string // in upper case
	Sets    []Key
	// Members holds them all, or some of each set, with those in the same sets together.
	Members []Shared
	Result  int // how many members it has
	Partial bool
}

// Shared is a member, and the sets that it is in.
type Shared struct {
	Text     string
	In       uint // bit i stands for Sets[i]
	InResult bool
}

const (
	mostSets   = 6
	mostShared = 16 // from each set, and from the result
)

// operands gives the operation of a command that combines sets, and its sources.
func operands(args []string) (operation string, sources []string) {
	name := strings.ToLower(args[0])
	if name == "sintercard" && len(args) > 2 {
		n, _ := strconv.Atoi(args[1]) // the command took it
		return "sinter", args[2:min(2+max(n, 0), len(args))]
	}
	operation, stores := strings.CutSuffix(name, "store")
	switch {
	case operation != "sinter" && operation != "sunion" && operation != "sdiff":
		return "", nil
	case !stores:
		return operation, args[1:]
	case len(args) > 2 && !slices.Contains(args[2:], args[1]): // else a source has been overwritten
		return operation, args[2:]
	default:
		return "", nil
	}
}

func (b *build) overlap() (Panel, bool) {
	last := b.last
	if last.Command == nil || last.Queued || last.Reply.IsError() {
		return Panel{}, false
	}
	operation, sources := operands(last.Args)
	if len(sources) < 2 || len(sources) > mostSets {
		return Panel{}, false
	}
	p := Overlap{Command: strings.ToUpper(last.Args[0]), Result: len(last.Reply.Items)}
	if last.Reply.Kind == resp.KindInt {
		p.Result = int(last.Reply.Int)
	}
	var members []string
	for _, item := range last.Reply.Items[:min(len(last.Reply.Items), mostShared)] {
		members = append(members, item.Str)
	}
	sets := make([]*value.Set, len(sources))
	for i, name := range sources {
		key, v := b.key(name), b.engine.Peek(b.request.DB, name)
		p.Sets, p.Partial = append(p.Sets, *key), p.Partial || key.Len > mostShared
		if sets[i], _ = v.(*value.Set); sets[i] != nil {
			members = append(members, firstOf(sets[i].Oldest(), mostShared)...)
		}
	}
	slices.Sort(members)
	for _, member := range slices.Compact(members) {
		p.Members = append(p.Members, shared(member, sets, operation))
	}
	// By the middle of their sets, so that two sets read as a Venn diagram does.
	middle := func(in uint) int { return bits.TrailingZeros(in) + bits.Len(in) }
	slices.SortStableFunc(p.Members, func(a, b Shared) int { return cmp.Or(middle(a.In)-middle(b.In), cmp.Compare(a.In, b.In)) })
	return Panel{Title: text.M("scene.overlap_title", "command", p.Command), Picture: p, Caption: []text.Message{text.M("scene." + operation)}}, true
}

func shared(member string, sets []*value.Set, operation string) Shared {
	m := Shared{Text: clip(member)}
	for i, set := range sets {
		if set != nil && set.Has(member) {
			m.In |= 1 << i
		}
	}
	m.InResult = map[string]bool{"sinter": m.In == 1<<len(sets)-1, "sunion": m.In != 0, "sdiff": m.In == 1}[operation]
	return m
}

func (p Overlap) describe() []text.Message {
	said := []text.Message{counted("describe.result", p.Result)}
	for _, m := range p.Members[:min(len(p.Members), 2*mostSaid)] {
		var in []string
		for i, set := range p.Sets {
			if m.In&(1<<i) != 0 {
				in = append(in, set.Name)
			}
		}
		id := "describe.shared"
		if m.InResult {
			id = "describe.shared_result"
		}
		said = append(said, text.M(id, "text", quoted(m.Text), "sets", quotedAll(in)))
	}
	return said
}
