package review

import (
	"github.com/zeebo/xxh3"

	"kvtutor/engine/table"
)

// write follows a command's effect on each of its keys, and applies the rules about deadlines and deletes.
func (r *Reviewer) write(e *Event, c *client) {
	expiry, dated := e.Expiry()
	for _, use := range e.Command.KeyUses(e.Args) {
		if !use.Flags.Writes() {
			continue
		}
		name := e.Args[use.At]
		k := r.key(e.DB, name)
		if k.family == nil {
			k.family = r.families.of(name)
		}
		took := true
		switch e.Command.Name {
		case "del", "unlink", "getdel", "delex", "move", "migrate":
			r.delete(e, k, name)
		case "expire", "pexpire", "expireat", "pexpireat":
			took = k.takes(e, expiry)
		case "persist", "getex":
			if took = k.presence != absent; e.Command.Name == "persist" || e.hasOption("PERSIST") {
				k.deadline, k.persistent, k.undated = 0, true, suspicion{}
			}
		case "set", "setex", "psetex", "setnx", "getset", "mset", "msetnx", "msetex":
			took = r.set(e, c, k, use.At, dated)
		default:
			r.edit(e, k, use, dated)
		}
		if took && dated {
			r.date(e, k, name, expiry)
		}
	}
}

func (r *Reviewer) delete(e *Event, k *key, name string) {
	blocks := e.Command.Name == "del" && (e.Facts == nil || !e.Facts.LazyDelete)
	switch {
	case !blocks || k.size < Large:
	case k.measured:
		r.report(e, DeletedMany, name, k.size)
	default:
		r.report(e, MayHaveDeletedMany, name, k.size)
	}
	k.remove(r.sequence)
}

// takes reports whether an EXPIRE's conditions may hold.
func (k *key) takes(e *Event, expiry Expiry) bool {
	switch deadline := expiry.Deadline(e.At); {
	case k.presence == absent:
		return false
	case k.persistent:
		return !e.Has(3, "XX") && !e.Has(3, "GT")
	case k.deadline != 0:
		return !e.Has(3, "NX") && (deadline > k.deadline || !e.Has(3, "GT")) && (deadline < k.deadline || !e.Has(3, "LT"))
	}
	return true
}

// date gives a key a deadline, which takes back what was suspected for want of one.
func (r *Reviewer) date(e *Event, k *key, name string, expiry Expiry) {
	if k.presence == unknown && k.deadline == 0 {
		k.family.takeBackForgotten()
	}
	k.family.dated = true
	k.family.datedLater = k.family.datedLater || k.undated.line != 0
	k.deadline, k.persistent, k.undated, k.raced = expiry.Deadline(e.At), false, suspicion{}, suspicion{}
	if life := k.deadline - e.At; life > month {
		r.report(e, FarDeadline, name, life)
	}
}

// set follows a write of a whole string, and reports whether it may have happened.
func (r *Reviewer) set(e *Event, c *client, k *key, at int, dated bool) bool {
	if at+1 == len(e.Args) { // an MSET that lacks a value
		return false
	}
	name, written := e.Args[at], e.Args[at+1]
	if oneOf(e.Command.Name, "setex", "psetex") {
		written = e.Args[3]
	}
	ifNew := oneOf(e.Command.Name, "setnx", "msetnx") || e.hasOption("NX")
	ifEqual := e.hasOption("IFEQ") || e.hasOption("IFNE") || e.hasOption("IFDEQ") || e.hasOption("IFDNE")
	refused := e.Facts != nil && e.Facts.Reply.IsNull() && e.Command.Name == "set" && !e.hasOption("GET")
	if refused || ifNew && k.presence == present || e.hasOption("XX") && k.presence == absent {
		return false
	}
	value := xxh3.HashString(written)
	if ifNew {
		c.lock(r.id(e.DB, name))
	} else if !ifEqual && value != k.value {
		r.overwrite(e, c, k, at, dated)
	}
	switch {
	case dated:
	case e.hasOption("KEEPTTL") || ifNew && k.presence == unknown:
		r.keepDeadline(e, k, name)
	case k.deadline != 0:
		cause := DroppedTTL
		if k.presence == unknown {
			cause = MayHaveDroppedTTL
		}
		r.sighted = append(r.sighted, Sighting{cause, name, k.deadline - e.At})
		k.deadline, k.persistent, k.undated = 0, true, suspect(e, cause)
	default:
		k.persistent = true
		r.keepDeadline(e, k, name)
	}
	k.presence, k.size, k.born, k.value, k.written, k.writer = present, 0, r.sequence, value, r.sequence, c.id
	return true
}

// keepDeadline follows a write that leaves a key with the deadline it had, or with none.
func (r *Reviewer) keepDeadline(e *Event, k *key, name string) {
	k.persistent = k.persistent || k.presence == absent
	if k.deadline != 0 || k.undated.line != 0 {
		return
	}
	cause := NoTTLSeen
	if k.persistent {
		cause = LeftWithoutTTL
	}
	k.undated = suspect(e, cause)
	r.sighted = append(r.sighted, Sighting{cause, name, 0})
}

// edit follows a write that changes part of a value, or stores a result.
func (r *Reviewer) edit(e *Event, k *key, use table.KeyUse, dated bool) {
	if use.Flags&table.OW != 0 {
		k.remove(r.sequence)
	}
	r.resize(e, k, use)
	k.value, k.written, k.writer = 0, r.sequence, xxh3.HashString(e.Client)
	creates := e.Command.Has(table.DenyOOM) && use.Flags&table.Delete == 0 &&
		!oneOf(e.Command.Name, "lpushx", "rpushx", "linsert", "lset")
	if !creates {
		return
	}
	if e.Command.Name == "hsetex" && (e.Has(2, "EX") || e.Has(2, "PX") || e.Has(2, "EXAT") || e.Has(2, "PXAT")) {
		k.family.trimmed = true
	}
	if !dated {
		r.keepDeadline(e, k, e.Args[use.At])
	}
	k.presence = present
}

// carry follows RENAME and COPY, which take a key's deadline along.
func (r *Reviewer) carry(e *Event) {
	from := r.key(e.DB, e.Args[1])
	carried := *from
	carried.raced, carried.family = suspicion{}, r.families.of(e.Args[2])
	if e.Command.Name != "copy" {
		from.remove(r.sequence)
	} else if e.Has(3, "DB") {
		return
	}
	to := r.key(e.DB, e.Args[2])
	to.countRace()
	*to = carried
}
