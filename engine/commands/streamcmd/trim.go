package streamcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Unless it is given a LIMIT, trimming with ~ stops after so many nodes' worth of
// entries. The bounds apply when the size of a node is very large, or not set.
const (
	trimNodes      = 100
	usualTrimLimit = 10_000
	mostTrimLimit  = 1_000_000
)

// policyOption is the choice among KEEPREF, DELREF and ACKED.
type policyOption struct {
	policy stream.Policy
	given  bool
}

// take reports whether the keyword is a policy, and the first.
func (o *policyOption) take(keyword string) bool {
	if o.given {
		return false
	}
	switch keyword {
	case "keepref":
		o.policy = stream.KeepRefs
	case "delref":
		o.policy = stream.DeleteRefs
	case "acked":
		o.policy = stream.OnlyAcked
	default:
		return false
	}
	o.given = true
	return true
}

// trimming is the options that XADD and XTRIM share.
type trimming struct {
	trim             stream.Trim
	refs             policyOption
	wanted, hasLimit bool
}

// takeOption reads the option that words begin with, and says how many it used: 0 if it is none.
func (t *trimming) takeOption(keyword string, words []string) (used int, err error) {
	switch {
	case t.refs.take(keyword):
		return 1, nil
	case len(words) == 1:
		return 0, nil
	case keyword == "limit":
		t.hasLimit = true
		t.trim.Limit, err = notNegative(words[1], resp.Error("ERR The LIMIT argument must be >= 0."))
		return 2, err
	case keyword != "maxlen" && keyword != "minid":
		return 0, nil
	case t.wanted:
		return 0, resp.Error("ERR syntax error, MAXLEN and MINID options at the same time are not compatible")
	}
	t.wanted, t.trim.ByID, used = true, keyword == "minid", 2
	if rough := arg.Is(words[1], "~"); len(words) > 2 && (rough || arg.Is(words[1], "=")) {
		t.trim.WholeNodes, used = rough, 3
	}
	if t.trim.ByID {
		t.trim.MinID, err = parseID(words[used-1])
	} else {
		t.trim.MaxLen, err = notNegative(words[used-1], resp.Error("ERR The MAXLEN argument must be >= 0."))
	}
	return used, err
}

// notNegative complains only about a negative number, not about a word that is no number.
func notNegative(word string, complaint error) (int64, error) {
	n, err := arg.Int(word)
	if err == nil && n < 0 {
		err = complaint
	}
	return n, err
}

func (t *trimming) check() error {
	switch {
	case t.trim.Limit != 0 && !t.wanted:
		return resp.Error("ERR syntax error, LIMIT cannot be used without specifying a trimming strategy")
	case t.hasLimit && !t.trim.WholeNodes:
		return resp.Error("ERR syntax error, LIMIT cannot be used without the special ~ option")
	default:
		return nil
	}
}

// apply trims the stream of Args[1], if that was asked for, and says how many entries went.
func (t *trimming) apply(c *core.Call, s *value.Stream) int {
	if !t.wanted {
		return 0
	}
	trim := t.trim
	trim.Policy = t.refs.policy
	if trim.WholeNodes && !t.hasLimit {
		if trim.Limit = trimNodes * s.NodeEntries(); trim.Limit <= 0 {
			trim.Limit = usualTrimLimit
		}
		trim.Limit = min(trim.Limit, mostTrimLimit)
	}
	removed := s.Trim(trim)
	if removed > 0 {
		c.Changed(core.StreamEvent, "xtrim", c.Args[1])
	}
	return removed
}

func xtrim(c *core.Call) (resp.Value, error) {
	var t trimming
	for words := c.Args[2:]; len(words) > 0; {
		used, err := t.takeOption(arg.Keyword(words[0]), words)
		if err != nil {
			return resp.Value{}, err
		} else if used == 0 {
			return resp.Value{}, arg.ErrSyntax
		}
		words = words[used:]
	}
	if !t.wanted && t.trim.Limit == 0 {
		return resp.Value{}, resp.Error("ERR syntax error, XTRIM must be called with a trimming strategy")
	}
	if err := t.check(); err != nil {
		return resp.Value{}, err
	}
	s, err := core.Write[*value.Stream](c, c.Args[1])
	if s == nil {
		return resp.Int(0), err
	}
	return resp.Int(t.apply(c, s)), nil
}
