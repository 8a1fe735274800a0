package hashcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errNegativeTime   = resp.Error("ERR invalid expire time, must be >= 0")
	errExpireCount    = resp.Error("ERR Parameter `numFields` should be greater than 0")
	errFieldsCutShort = resp.Error("ERR FIELDS requires at least numfields and one field argument")
	errManyConditions = resp.Error("ERR Multiple condition flags specified")
)

// What the expiry commands answer for a field.
const (
	noField    = -2
	noDeadline = -1
	refused    = 0
	updated    = 1
	deleted    = 2
)

// The units of time, in milliseconds.
const (
	millisecond = 1
	second      = 1000
)

// clock is a way to state a deadline: in what unit, and from now or from 1970.
type clock struct {
	unit     int64
	absolute bool
}

func (k clock) origin(c *core.Call) int64 {
	if k.absolute {
		return 0
	}
	return c.Now()
}

// parse returns a deadline in Unix milliseconds. It is never 0, which means none.
func (k clock) parse(c *core.Call, word string) (int64, error) {
	n, err := arg.Int(word)
	switch {
	case err != nil:
		return 0, err
	case n < 0:
		return 0, errNegativeTime
	case n > (value.MaxFieldDeadline-k.origin(c))/k.unit:
		return 0, resp.Error("ERR invalid expire time in '" + c.Command.Name + "' command")
	default:
		return max(k.origin(c)+n*k.unit, 1), nil
	}
}

// expiry is what HEXPIRE and its kin ask for.
type expiry struct {
	names          []string
	deadline       int64
	nx, xx, gt, lt bool
}

func parseExpiry(c *core.Call, k clock) (e expiry, err error) {
	if e.deadline, err = k.parse(c, c.Args[2]); err != nil {
		return e, err
	}
	for rest := c.Args[3:]; len(rest) > 0 && err == nil; {
		word := rest[0]
		switch rest = rest[1:]; {
		case arg.Is(word, "nx"):
			e.nx = true
		case arg.Is(word, "xx"):
			e.xx = true
		case arg.Is(word, "gt"):
			e.gt = true
		case arg.Is(word, "lt"):
			e.lt = true
		case !arg.Is(word, "fields"):
			err = unknownArgument(word)
		case e.names != nil:
			err = errFieldsTwice
		case len(rest) < 2:
			err = errFieldsCutShort
		default:
			e.names, rest, err = cutFields(rest, 1, errExpireCount)
		}
	}
	switch {
	case err != nil:
		return e, err
	case e.names == nil:
		return e, errNoFields
	case e.nx && (e.xx || e.gt || e.lt) || e.xx && (e.gt || e.lt) || e.gt && e.lt:
		return e, errManyConditions
	default:
		return e, nil
	}
}

// accepts applies the condition to a field's present deadline. To have none is
// to have one later than any other.
func (e *expiry) accepts(present int64) bool {
	if present == 0 {
		return !e.xx && !e.gt
	}
	return !e.nx && (!e.gt || e.deadline > present) && (!e.lt || e.deadline < present)
}

func expire(k clock) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		hash, err := editHash(c)
		if err != nil {
			return resp.Value{}, err
		}
		e, err := parseExpiry(c, k)
		if err != nil {
			return resp.Value{}, err
		}
		changed := false
		reply := eachField(hash, e.names, resp.Int(noField), func(name string) resp.Value {
			found, accepted := hash.SetDeadline(name, e.deadline, e.accepts)
			changed = changed || accepted
			switch {
			case !found:
				return resp.Int(noField)
			case !accepted:
				return resp.Int(refused)
			case e.deadline <= c.Now():
				return resp.Int(deleted)
			default:
				return resp.Int(updated)
			}
		})
		if changed {
			reportDeadline(c, hash, e.deadline)
		}
		return reply, nil
	}
}

// reportDeadline tells that fields were given this deadline, or none for 0.
func reportDeadline(c *core.Call, hash *value.Hash, deadline int64) {
	switch {
	case deadline == 0:
		report(c, "hpersist")
	case deadline > c.Now():
		report(c, "hexpire")
	default:
		shrunk(c, hash)
	}
}

func timeLeft(k clock) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		hash, names, err := hashAndFields(c, readHash)
		return eachField(hash, names, resp.Int(noField), func(name string) resp.Value {
			switch field, found := hash.Lookup(name); {
			case !found:
				return resp.Int(noField)
			case field.Deadline == 0:
				return resp.Int(noDeadline)
			default:
				return resp.Int((field.Deadline - k.origin(c) + k.unit - 1) / k.unit)
			}
		}), err
	}
}

func hpersist(c *core.Call) (resp.Value, error) {
	hash, names, err := hashAndFields(c, editHash)
	changed := false
	reply := eachField(hash, names, resp.Int(noField), func(name string) resp.Value {
		switch found, persisted := hash.SetDeadline(name, 0, hasDeadline); {
		case !found:
			return resp.Int(noField)
		case !persisted:
			return resp.Int(noDeadline)
		}
		changed = true
		return resp.Int(updated)
	})
	if changed {
		report(c, "hpersist")
	}
	return reply, err
}

func hasDeadline(present int64) bool { return present != 0 }
