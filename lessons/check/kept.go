package check

import (
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
)

// kept holds every key to existing. Traffic changes values all the time, so a
// value is held against the learner only as far as their own lines could have hurt it.
func (s state) kept(pattern string) Result {
	left := map[string]bool{}
	for _, key := range look(s, "KEYS", pattern) {
		left[key] = true
	}
	var writes []write
	for _, record := range s.Records() {
		if record.Writes() {
			writes = append(writes, writeOf(record))
		}
	}
	var lost, spoilt []string
	for _, key := range look(s.start, "KEYS", pattern) {
		if !left[key] {
			lost = append(lost, key)
		} else if len(lost) == 0 && s.spoilt(key, writes) {
			spoilt = append(spoilt, key)
		}
	}
	switch {
	case len(lost) > 0:
		return failure("lost", "count", text.Number(len(lost)), "key", show(slices.Min(lost)))
	case len(spoilt) > 0:
		return failure("spoilt", "count", text.Number(len(spoilt)), "key", show(slices.Min(spoilt)))
	}
	return pass()
}

// write is a line, with the ways in which its commands can hurt a value.
type write struct {
	*attempt.Record
	deletes  bool     // it does nothing else
	replaces bool     // or removes
	counts   bool     // which may be downwards
	times    bool     // the key may have expired, for traffic to make it again
	only     []string // if set, it can replace no field or member but these
}

func writeOf(record *attempt.Record) write {
	ran := func(fits func(*table.Command) bool) bool {
		return record.Ran(func(c *table.Command) bool { return c.Has(table.Write) && fits(c) })
	}
	counts := func(c *table.Command) bool {
		return strings.Contains(c.Name, "incr") || strings.Contains(c.Name, "decr")
	}
	times := func(c *table.Command) bool {
		return strings.Contains(c.Name, "expire") || strings.HasSuffix(c.Name, "getex")
	}
	adds := func(c *table.Command) bool {
		return slices.Contains(strings.Fields("persist hpersist lpush rpush lpushx rpushx linsert sadd hsetnx setnx msetnx pfadd xadd"), c.Name)
	}
	w := write{Record: record, counts: ran(counts), times: ran(times)}
	w.replaces = ran(func(c *table.Command) bool { return !counts(c) && !times(c) && !adds(c) })
	w.deletes = w.replaces && !ran(func(c *table.Command) bool { return !slices.Contains([]string{"del", "unlink", "getdel"}, c.Name) })
	if record.Sent == 1 && len(record.Replies) == 1 {
		args := record.Replies[0].Args
		if c := table.Find(args...); c != nil && slices.Contains([]string{"hset", "hmset", "hsetex", "hdel", "zadd", "zrem", "srem"}, c.Name) {
			w.only = args[2:]
		}
	}
	return w
}

// spoilt reports whether a key that exists has lost, by the learner's doing, something that it started with.
func (s state) spoilt(key string, writes []write) bool {
	writes = slices.DeleteFunc(slices.Clone(writes), func(w write) bool { return !w.Wrote(key) })
	if len(writes) == 0 {
		return false
	}
	lowers := slices.ContainsFunc(writes, func(w write) bool {
		return w.counts || w.times && s.Look("PEXPIRETIME", key).Int == noDeadline
	})
	if !lowers && !slices.ContainsFunc(writes, func(w write) bool { return w.replaces }) {
		return false
	}
	if writes[len(writes)-1].deletes || typeOf(s, key) != typeOf(s.start, key) {
		return true
	}
	now := parts(s, key)
	for name, was := range parts(s.start, key) {
		is, held := now[name]
		if held && is == was {
			continue
		}
		if lowers && less(is, was) || slices.ContainsFunc(writes, func(w write) bool {
			return w.replaces && (w.only == nil || slices.Contains(w.only, name.text))
		}) {
			return true
		}
	}
	return false
}

// part is a field, a member, or the nth of the elements that are alike. A string is one part.
type part struct {
	text string
	nth  int
}

// parts gives each part of a key its value, if it has one.
func parts(data looker, key string) map[part]string {
	c, all, seen := wholeValue(data, key), map[part]string{}, map[string]int{}
	switch typeOf(data, key) {
	case "string":
		all[part{}] = c.list[0]
	case "hash", "zset":
		for pair := range slices.Chunk(c.pairs, 2) {
			all[part{text: pair[0]}] = pair[1]
		}
	default:
		for _, element := range c.list {
			all[part{element, seen[element]}] = ""
			seen[element]++
		}
	}
	return all
}

func less(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && x < y
}
