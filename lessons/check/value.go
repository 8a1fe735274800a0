package check

import (
	"slices"

	"kvtutor/engine/resp"
	"kvtutor/lessons/pack"
)

// looker is data that can be read without being changed.
type looker interface {
	Look(args ...string) resp.Value
}

func look(data looker, args ...string) []string { return Flatten(args, data.Look(args...)) }

const noType = "none"

func typeOf(data looker, key string) string { return data.Look("TYPE", key).Str }

func sizeOf(data looker, key, kind string) int {
	command := map[string]string{"list": "LLEN", "hash": "HLEN", "set": "SCARD", "zset": "ZCARD", "stream": "XLEN", "string": "STRLEN"}[kind]
	if command == "" {
		return 0
	}
	return int(data.Look(command, key).Int)
}

// wholeValue reads all of a key.
func wholeValue(data looker, key string) content {
	kind := typeOf(data, key)
	var c content
	switch kind {
	case "string":
		c = contentOf(look(data, "GET", key))
	case "list":
		c = contentOf(look(data, "LRANGE", key, "0", "-1"))
	case "set":
		c = contentOf(look(data, "SMEMBERS", key))
	case "hash":
		c = namedContent(look(data, "HGETALL", key))
	case "zset":
		c = namedContent(look(data, "ZRANGE", key, "0", "-1", "WITHSCORES"))
	case "stream":
		var fields []string
		for _, entry := range data.Look("XRANGE", key, "-", "+").Items {
			fields = appendFlat(fields, entry.Items[1].Plain())
		}
		c = contentOf(fields)
	}
	c.count, c.unordered, c.scores = sizeOf(data, key, kind), kind == "set" || kind == "hash", kind == "zset"
	return c
}

func namedContent(pairs []string) content {
	c := content{pairs: pairs}
	for pair := range slices.Chunk(pairs, 2) {
		c.list = append(c.list, pair[0])
	}
	return c
}

// valueFor reads as little of a large key as an expectation needs.
func valueFor(data looker, key, kind string, e pack.Expect) content {
	size := sizeOf(data, key, kind)
	if e.Is != nil || e.Number != nil || e.Unchanged || size <= briefItems {
		return wholeValue(data, key)
	}
	var pairs []string
	for _, name := range slices.Concat(names(e.Has), names(e.Lacks)) {
		var found resp.Value
		switch kind {
		case "hash":
			found = data.Look("HGET", key, name)
		case "zset":
			found = data.Look("ZSCORE", key, name)
		case "set":
			if found = data.Look("SISMEMBER", key, name); found.Int == 0 {
				continue
			}
		default:
			return wholeValue(data, key)
		}
		if !found.IsNull() {
			pairs = appendFlat(append(pairs, name), found.Plain())
		}
	}
	c := namedContent(pairs)
	c.count, c.scores = size, kind == "zset"
	return c
}

func names(items *pack.Items) []string {
	switch {
	case items == nil:
		return nil
	case items.Pairs:
		return namedContent(items.List).list
	}
	return items.List
}
