package scene

import (
	"slices"
	"strings"

	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/meter"
)

// sampleSize is how many keys the list is made from. A database with more is sampled.
const sampleSize = 1000

// keyCache keeps what would be dear to find again for every scene.
type keyCache struct {
	sample census
	oldest []string

	found  census
	search searchName
}

// searchName says when a search has to run again.
type searchName struct {
	text  string
	keys  int
	after *meter.Trace
}

func (b *build) keyList(opened []string) KeyList {
	db := b.engine.DB(b.request.DB)
	list := KeyList{Total: db.Len(), Search: b.request.Search}
	t := tree{look: b.key}
	if list.Search != "" {
		t.census = b.found(db)
		list.Matches = t.total
		t.grow(nil)
	} else {
		for range 2 {
			t = tree{look: b.key, census: b.census(db, t.stale), folded: db.Len() > mostRoots}
			if t.grow(b.pinned(db)); !t.stale {
				break
			}
		}
	}
	list.Rows = t.rows
	for i, row := range list.Rows {
		list.Rows[i].Shown = row.Key != nil && len(opened) > 0 && row.Key.Name == opened[0]
	}
	return list
}

// pinned lists the keys that are worth a row of their own in any database.
func (b *build) pinned(db *keyspace.DB) []string {
	var names []string
	if db.Len() > sampleSize {
		names = append(names, b.keys.oldest...)
	}
	for _, m := range b.recent {
		names = append(names, m.name)
	}
	for name := range b.listed {
		names = append(names, name)
	}
	return filter(names, func(name string) bool { return db.Find(nil, name) != 0 || b.key(name).Effect == Removed })
}

// census takes a new sample only when the last has gone stale.
func (b *build) census(db *keyspace.DB, stale bool) census {
	if db.Len() <= sampleSize {
		c := census{total: db.Len()}
		for r := range db.All(nil) {
			c.names = append(c.names, db.Key(r))
		}
		slices.Sort(c.names)
		return c
	}
	const drift = 64
	if cache := &b.keys; stale || drift*max(db.Len()-cache.sample.total, cache.sample.total-db.Len()) > db.Len() {
		cache.sample, cache.oldest = census{total: db.Len()}, nil
		db.Scan(nil, 0, sampleSize, func(r keyspace.Ref) { cache.sample.names = append(cache.sample.names, strings.Clone(db.Key(r))) })
		slices.Sort(cache.sample.names)
		for _, r := range firstOf(db.Oldest(), mostLeaves) {
			cache.oldest = append(cache.oldest, strings.Clone(db.Key(r)))
		}
	}
	return b.keys.sample
}

// found runs the search, the one look whose time grows with the database.
func (b *build) found(db *keyspace.DB) census {
	name := searchName{b.request.Search, db.Len(), b.request.lastTrace()}
	if b.keys.search == name {
		return b.keys.found
	}
	fits := func(key string) bool { return strings.Contains(key, name.text) }
	if strings.ContainsAny(name.text, "*?[") {
		fits = func(key string) bool { return matches(name.text, key) }
	}
	var c census
	for r := range db.Oldest() {
		if key := db.Key(r); fits(key) {
			if c.names = append(c.names, strings.Clone(key)); len(c.names) == MostMatches {
				break
			}
		}
	}
	slices.Sort(c.names)
	c.total = len(c.names)
	b.keys.search, b.keys.found = name, c
	return c
}

func (r *Request) lastTrace() *meter.Trace {
	if r.Last == nil {
		return nil
	}
	return r.Last.Trace
}

func matches(pattern, s string) bool {
	fits, _ := core.Match(nil, pattern, s) // too much work is no match
	return fits
}

// listedKeys gives the first keys in the reply of a command that lists keys.
func (b *build) listedKeys() map[string]bool {
	reply := b.last.Reply
	switch {
	case b.ran("scan") && len(reply.Items) == 2:
		reply = reply.Items[1]
	case b.ran("randomkey") && !reply.IsNull():
		return map[string]bool{reply.Str: true}
	case !b.ran("keys"):
		return nil
	}
	listed := map[string]bool{}
	for _, item := range reply.Items[:min(len(reply.Items), mostRoots)] {
		listed[item.Str] = true
	}
	return listed
}
