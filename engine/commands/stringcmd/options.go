package stringcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// option is a set of the options of SET and its kin.
type option uint16

const (
	optNX option = 1 << iota
	optXX
	optGet
	optKeepTTL
	optPersist
	optEX
	optPX
	optEXAT
	optPXAT
	optIfEq
	optIfNe
	optIfDigestEq
	optIfDigestNe

	optExpiry    = optEX | optPX | optEXAT | optPXAT
	optLifetime  = optExpiry | optKeepTTL | optPersist
	optCondition = optIfEq | optIfNe | optIfDigestEq | optIfDigestNe
)

// optionNamed returns an option, or 0, and the options that may not come before it.
func optionNamed(word string) (o, rivals option) {
	switch arg.Keyword(word) {
	case "nx":
		return optNX, optXX
	case "xx":
		return optXX, optNX
	case "get":
		return optGet, 0
	case "keepttl":
		o = optKeepTTL
	case "persist":
		o = optPersist
	case "ex":
		o = optEX
	case "px":
		o = optPX
	case "exat":
		o = optEXAT
	case "pxat":
		o = optPXAT
	case "ifeq":
		o = optIfEq
	case "ifne":
		o = optIfNe
	case "ifdeq":
		o = optIfDigestEq
	case "ifdne":
		o = optIfDigestNe
	}
	if o&optCondition != 0 {
		return o, (optNX | optXX | optCondition) &^ o
	}
	return o, optLifetime &^ o
}

type options struct {
	given      option
	amount     string // after EX, PX, EXAT or PXAT
	comparison string // after a condition
}

func (o options) has(some option) bool { return o.given&some != 0 }

func parseOptions(words []string, allowed option) (o options, err error) {
	for i := 0; i < len(words); i++ {
		next, rivals := optionNamed(words[i])
		takesWord := next&(optExpiry|optCondition) != 0
		if next&allowed == 0 || o.has(rivals) || takesWord && i+1 == len(words) {
			return o, arg.ErrSyntax
		}
		o.given |= next
		switch {
		case next&optExpiry != 0:
			i++
			o.amount = words[i]
		case takesWord:
			i++
			o.comparison = words[i]
		}
	}
	return o, nil
}

// deadline is the one asked for in Unix milliseconds, or 0.
func (o options) deadline(c *core.Call) (int64, error) {
	if !o.has(optExpiry) {
		return 0, nil
	}
	amount, err := arg.Int(o.amount)
	if err != nil {
		return 0, err
	}
	if amount <= 0 {
		return 0, arg.InvalidExpiry(c)
	}
	return arg.Deadline(c, amount, o.has(optEX|optEXAT), o.has(optEX|optPX))
}

// holds reports whether the condition is true of a string key, or of a missing one.
func (o options) holds(c *core.Call, r keyspace.Ref) (bool, error) {
	wantsEqual := o.has(optIfEq | optIfDigestEq)
	if r == 0 {
		return !wantsEqual, nil
	}
	s := c.Value(r).(*value.String)
	if o.has(optIfEq | optIfNe) {
		c.Meter.AddBytes(min(s.Len(), len(o.comparison)))
		return (string(s.Bytes()) == o.comparison) == wantsEqual, nil
	}
	if len(o.comparison) != digestLen {
		return false, resp.Error("ERR must be exactly 16 hexadecimal characters")
	}
	return arg.Is(o.comparison, digestOf(s)) == wantsEqual, nil
}
