package stringcmd

import (
	"cmp"
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
)

// bounded is a line of INCREX.
type bounded struct {
	options
	deadlineAt             int64
	byInt                  int64
	byFloat                arg.LongDouble
	lower, upper           *string
	float, saturate, ifNew bool
}

const (
	errBoundsCrossed = resp.Error("ERR LBOUND can't be greater than UBOUND")
	notAnInteger     = " is not an integer or out of range"
	notAFloat        = " is not a valid float"
)

func parseBounded(c *core.Call) (b bounded, err error) {
	b.byInt = 1
	var hasIncrement bool
	for words := c.Args[2:]; len(words) > 0 && err == nil; {
		keyword, more, used := arg.Keyword(words[0]), len(words) > 1, 2
		switch lifetime, _ := optionNamed(keyword); {
		case keyword == "byint" && more && !hasIncrement:
			hasIncrement = true
			b.byInt, err = number(&words[1], 0, arg.Int, "Increment"+notAnInteger)
		case keyword == "byfloat" && more && !hasIncrement:
			hasIncrement, b.float = true, true
			if b.byFloat, err = number(&words[1], b.byFloat, arg.Long, "Increment"+notAFloat); b.byFloat.IsInf() {
				err = resp.Error("ERR BYFLOAT increment cannot be Infinity")
			}
		case keyword == "lbound" && more && b.lower == nil:
			b.lower = &words[1]
		case keyword == "ubound" && more && b.upper == nil:
			b.upper = &words[1]
		case keyword == "saturate" && !b.saturate:
			b.saturate, used = true, 1
		case keyword == "enx" && !b.ifNew && !b.has(optPersist):
			b.ifNew, used = true, 1
		case lifetime == optPersist && b.given == 0 && !b.ifNew:
			b.given, used = lifetime, 1
		case lifetime&optExpiry != 0 && more && b.given == 0:
			b.given, b.amount = lifetime, words[1]
		default:
			return b, arg.ErrSyntax
		}
		words = words[used:]
	}
	return b, err
}

// check follows the reading of the bounds.
func (b *bounded) check(c *core.Call, crossed bool) (err error) {
	switch {
	case crossed:
		return errBoundsCrossed
	case b.ifNew && !b.has(optExpiry):
		return resp.Error("ERR ENX flag requires an expiration")
	}
	b.deadlineAt, err = b.deadline(c)
	return err
}

func number[N int64 | arg.LongDouble](word *string, absent N, parse func(string) (N, error), complaint string) (N, error) {
	if word == nil {
		return absent, nil
	}
	n, err := parse(*word)
	if err != nil {
		return n, resp.Error("ERR " + complaint)
	}
	return n, nil
}

func increx(c *core.Call) (resp.Value, error) {
	b, err := parseBounded(c)
	switch {
	case err != nil:
		return resp.Value{}, err
	case b.float:
		return b.addFloat(c)
	}
	return b.addInt(c)
}

func (b bounded) addInt(c *core.Call) (resp.Value, error) {
	lower, errLower := number(b.lower, math.MinInt64, arg.Int, "LBOUND"+notAnInteger)
	upper, errUpper := number(b.upper, math.MaxInt64, arg.Int, "UBOUND"+notAnInteger)
	if err := cmp.Or(errLower, errUpper, b.check(c, lower > upper)); err != nil {
		return resp.Value{}, err
	}
	r, was, err := counter(c, arg.Int)
	if err != nil {
		return resp.Value{}, err
	}
	sum, overflow := arg.Add(was, b.byInt)
	if overflow != nil {
		sum = b.byInt>>63 ^ math.MaxInt64 // the end of the range that it ran off
	}
	now := min(max(sum, lower), upper)
	if (now != sum || overflow != nil) && !b.saturate {
		return resp.Array(resp.Int(was), resp.Int(0)), nil
	}
	applied := now - was
	if (applied > 0) != (now > was) {
		return resp.Value{}, resp.Error("ERR applied increment would overflow")
	}
	b.finish(c, r, func() keyspace.Ref { return updateInt(c, r, now) })
	return resp.Array(resp.Int(now), resp.Int(applied)), nil
}

func (b bounded) addFloat(c *core.Call) (resp.Value, error) {
	lower, errLower := number(b.lower, arg.LargestLong().Neg(), arg.Long, "LBOUND"+notAFloat)
	upper, errUpper := number(b.upper, arg.LargestLong(), arg.Long, "UBOUND"+notAFloat)
	if err := cmp.Or(errLower, errUpper, b.check(c, lower.Cmp(upper) > 0)); err != nil {
		return resp.Value{}, err
	}
	r, was, err := counter(c, arg.Long)
	if err != nil {
		return resp.Value{}, err
	}
	if was.IsInf() {
		return resp.Value{}, resp.Error("ERR value cannot be Infinity")
	}
	now, overflow := was.Add(b.byFloat)
	rising := b.byFloat.Cmp(arg.LongDouble{}) > 0
	above, below := now.Cmp(upper) > 0, now.Cmp(lower) < 0
	if overflow != nil {
		above, below = rising, !rising
	}
	switch {
	case (above || below) && !b.saturate:
		return resp.Array(resp.Decimal(was.String()), resp.Decimal("0")), nil
	case above:
		now = upper
	case below:
		now = lower
	}
	applied, err := now.Add(was.Neg())
	if err != nil {
		return resp.Value{}, resp.Error("ERR applied increment would be Infinity")
	}
	b.finish(c, r, func() keyspace.Ref { return updateFloat(c, r, now.String()) })
	return resp.Array(resp.Decimal(now.String()), resp.Decimal(applied.String())), nil
}

// finish writes the new number and applies what the line says of the deadline.
func (b bounded) finish(c *core.Call, r keyspace.Ref, write func() keyspace.Ref) {
	key, had := c.Args[1], r != 0 && c.DB().Deadline(r) != 0
	expires := b.deadlineAt != 0 && (!b.ifNew || !had)
	if expires && b.deadlineAt <= c.Now() {
		if r != 0 {
			remove(c, key, r)
		}
		return
	}
	switch r = write(); {
	case expires:
		c.DB().SetDeadline(c.Meter, r, b.deadlineAt)
		c.Notify(core.GenericEvent, "expire", key)
	case had && b.has(optPersist):
		c.DB().SetDeadline(c.Meter, r, 0)
		c.Notify(core.GenericEvent, "persist", key)
	}
}
