package hashcmd

import (
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// This file has the commands that get or set fields and change their lifetime in one go.

const (
	errBadFieldCount = resp.Error("ERR invalid number of fields")
	errMissingTime   = resp.Error("ERR missing expire time")
	errTwoConditions = resp.Error("ERR Only one of FXX or FNX arguments can be specified")
)

// dialect is how the options of HGETEX and HSETEX differ.
type dialect struct {
	timeless string // the option that stands in for a time
	sets     bool   // each field has a value, and FNX and FXX are allowed
}

// request is what HGETEX or HSETEX asks for.
type request struct {
	fields   []string
	onward   []string // the fields and any options after them
	timed    bool     // there was a time, or the dialect's timeless option
	deadline int64    // 0 if there was no time
	fnx, fxx bool
}

func timeOption(word string) (clock, bool) {
	switch {
	case arg.Is(word, "ex"):
		return clock{unit: second}, true
	case arg.Is(word, "px"):
		return clock{unit: millisecond}, true
	case arg.Is(word, "exat"):
		return clock{unit: second, absolute: true}, true
	case arg.Is(word, "pxat"):
		return clock{unit: millisecond, absolute: true}, true
	default:
		return clock{}, false
	}
}

func (d dialect) parse(c *core.Call) (r request, err error) {
	for rest := c.Args[2:]; len(rest) > 0 && err == nil; {
		word := rest[0]
		k, isTime := timeOption(word)
		switch rest = rest[1:]; {
		case arg.Is(word, "fields"):
			rest, err = r.readFields(c, d, rest)
		case r.timed && (isTime || arg.Is(word, d.timeless)):
			err = resp.Error("ERR Only one of EX, PX, EXAT, PXAT or " + strings.ToUpper(d.timeless) + " arguments can be specified")
		case arg.Is(word, d.timeless):
			r.timed = true
		case isTime && len(rest) == 0:
			err = errMissingTime
		case isTime:
			r.deadline, err = k.parse(c, rest[0])
			r.timed, rest = true, rest[1:]
		case !d.sets || !arg.Is(word, "fnx") && !arg.Is(word, "fxx"):
			err = unknownArgument(word)
		case r.fnx || r.fxx:
			err = errTwoConditions
		default:
			r.fnx, r.fxx = arg.Is(word, "fnx"), arg.Is(word, "fxx")
		}
	}
	if err == nil && r.fields == nil {
		err = errNoFields
	}
	return r, err
}

func (r *request) readFields(c *core.Call, d dialect, args []string) (rest []string, err error) {
	switch {
	case r.fields != nil:
		err = errFieldsTwice
	case len(args) == 0:
		err = core.WrongArity(c.Command)
	case d.sets:
		r.onward = args[1:]
		r.fields, rest, err = cutFields(args, 2, errBadFieldCount)
	default:
		r.fields, rest, err = cutFields(args, 1, errBadFieldCount)
	}
	return rest, err
}

func hgetdel(c *core.Call) (resp.Value, error) {
	hash, names, err := hashAndFields(c, editHash)
	changed := false
	reply := eachField(hash, names, resp.Null(), func(name string) resp.Value {
		text, found := hash.Take(name)
		changed = changed || found
		return resp.BulkOrNull(text, found)
	})
	if changed {
		shrunk(c, hash)
	}
	return reply, err
}

func hgetex(c *core.Call) (resp.Value, error) {
	hash, err := editHash(c)
	if err != nil {
		return resp.Value{}, err
	}
	r, err := dialect{timeless: "persist"}.parse(c)
	if err != nil {
		return resp.Value{}, err
	}
	if hash != nil && r.timed {
		hash.AllowDeadlines()
	}
	changed := false
	reply := eachField(hash, r.fields, resp.Null(), func(name string) resp.Value {
		text, found := hash.Get(name)
		if found && r.timed {
			_, accepted := hash.SetDeadline(name, r.deadline, func(present int64) bool { return r.deadline != 0 || hasDeadline(present) })
			changed = changed || accepted
		}
		return resp.BulkOrNull(text, found)
	})
	if changed {
		reportDeadline(c, hash, r.deadline)
	}
	if r.deadline != 0 && r.deadline <= c.Now() {
		return reply, nil // a deleted field can't repeat, and its value must not be lost
	}
	return reply, reserveText(c, reply.Items)
}

func hsetex(c *core.Call) (resp.Value, error) {
	r, err := dialect{timeless: "keepttl", sets: true}.parse(c)
	if err != nil {
		return resp.Value{}, err
	}
	hash, err := editHash(c)
	if err != nil || !r.allows(hash) {
		return resp.Int(0), err
	}
	if hash == nil {
		hash = createHash(c)
	}
	// Redis measures the options too, as if they were fields.
	if err := expect(c, hash, r.onward); err != nil {
		return resp.Value{}, err
	}
	if r.deadline != 0 {
		hash.AllowDeadlines()
	}
	for i := 0; i < len(r.fields); i += 2 {
		name, text := r.fields[i], r.fields[i+1]
		if !r.timed {
			hash.Set(name, text)
			continue
		}
		if hash.SetKeepingDeadline(name, text); r.deadline != 0 {
			hash.SetDeadline(name, r.deadline, nil)
		}
	}
	if report(c, "hset"); r.deadline != 0 {
		reportDeadline(c, hash, r.deadline)
	}
	return resp.Int(1), nil
}

// allows applies FXX, which wants all of the fields to exist, or FNX, which wants none to.
func (r *request) allows(hash *value.Hash) bool {
	if hash == nil || !r.fnx && !r.fxx {
		return !r.fxx
	}
	for i := 0; i < len(r.fields); i += 2 {
		if _, found := hash.Lookup(r.fields[i]); found != r.fxx {
			return false
		}
	}
	return true
}
