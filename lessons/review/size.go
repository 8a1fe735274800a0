package review

import (
	"strings"

	"github.com/zeebo/xxh3"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// resize follows how many elements a write leaves in a key. Where that can't be
// told it counts from none again, so that a key is not taken for larger than it is.
func (r *Reviewer) resize(e *Event, k *key, use table.KeyUse) {
	args, removes := e.Args, false
	k.measured = false
	switch name := e.Command.Name; name {
	case "lpush", "rpush", "lpushx", "rpushx":
		k.size += int64(len(args) - 2)
	case "sadd":
		r.addMembers(k, args[2:], 1)
	case "zadd", "geoadd":
		stride, first := 2, 2
		if name == "geoadd" {
			stride = 3
		}
		for first < len(args) && oneOf(strings.ToUpper(args[first]), "NX", "XX", "GT", "LT", "CH", "INCR") {
			first++
		}
		r.addMembers(k, args[min(first+stride-1, len(args)):], stride)
	case "zincrby":
		r.addMembers(k, args[3:], 1)
	case "hset", "hmset", "hsetnx", "hincrby", "hincrbyfloat":
		r.addMembers(k, args[2:], 2)
		for i := 2; i < len(args) && k.family.fields <= rowFields; i += 2 {
			if r.members.put(xxh3.HashStringSeed(args[i], ^k.family.id)) {
				k.family.fields++
			}
		}
	case "xadd":
		if k.size++; e.Has(2, "MAXLEN") || e.Has(2, "MINID") {
			k.size, removes = 0, true
		}
	case "srem", "zrem", "hdel":
		for _, member := range args[2:] {
			if r.members.take(k.fingerprint(member)) {
				k.size--
			}
		}
		k.family.drained = true
	case "lpop", "rpop", "spop", "zpopmin", "zpopmax":
		count, _ := e.Number(2)
		k.size, k.family.drained = max(k.size-max(count, 1), 0), true
	case "ltrim", "xtrim", "zremrangebyrank", "zremrangebyscore", "zremrangebylex", "hexpire", "hpexpire", "hexpireat", "hpexpireat":
		k.size, removes = 0, true
	default:
		if use.Flags&table.Delete != 0 {
			k.size, k.family.drained = 0, true
		}
	}
	k.family.trimmed = k.family.trimmed || removes
}

func (r *Reviewer) addMembers(k *key, members []string, stride int) {
	if k.born == 0 {
		k.born = r.sequence
	}
	for i := 0; i < len(members); i += stride {
		if r.members.put(k.fingerprint(members[i])) {
			k.size++
		}
	}
}

func (k *key) fingerprint(member string) uint64 {
	return xxh3.HashStringSeed(member, uint64(k.born)<<20^k.family.id)
}

// unboundedRead applies its rule to a command whose reply grows with its key.
func (r *Reviewer) unboundedRead(e *Event) {
	if !e.readsWhole() {
		return
	}
	name := e.Args[1]
	k := r.keys.find(r.id(e.DB, name))
	switch {
	case e.Facts != nil && elements(e.Facts.Reply) >= Large:
		r.report(e, ReadMany, name, elements(e.Facts.Reply))
	case k != nil && !k.measured && k.size >= Large && !k.due(e.At):
		r.report(e, ReadGrown, name, k.size)
	case e.Command.Group == "hash":
		r.report(e, ReadWholeHash, name, 0)
	default:
		r.report(e, ReadWhole, name, 0)
	}
}

func elements(reply resp.Value) int64 {
	if reply.Kind == resp.KindMap || reply.Kind == resp.KindPairs {
		return int64(len(reply.Items) / 2)
	}
	return int64(len(reply.Items))
}

// readsWhole reports whether nothing in the line bounds the number of elements in the reply.
func (e *Event) readsWhole() bool {
	switch e.Command.Name {
	case "smembers", "hgetall", "hkeys", "hvals":
		return true
	case "zrange":
		if !e.Has(4, "BYSCORE") && !e.Has(4, "BYLEX") {
			return e.runsToEnd()
		}
		return !e.limited(4)
	case "lrange", "zrevrange":
		return e.runsToEnd()
	case "zrangebyscore", "zrevrangebyscore", "zrangebylex", "zrevrangebylex":
		return !e.limited(4)
	case "sort", "sort_ro":
		return !e.limited(2) && !e.Has(2, "STORE")
	case "xrange", "xrevrange":
		return !e.Has(4, "COUNT") && e.Args[2] != e.Args[3]
	}
	return false
}

// runsToEnd reports whether a range of indexes counts from one end to the other, as 0 -1 does.
func (e *Event) runsToEnd() bool {
	start, isNumber := e.Number(2)
	stop, _ := e.Number(3)
	return isNumber && start >= 0 && stop < 0
}

func (e *Event) limited(from int) bool {
	at := e.find(from, "LIMIT")
	count, ok := e.Number(at + 2)
	return at >= 0 && ok && count >= 0
}
