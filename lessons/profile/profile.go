// Package profile finds out what a keyspace holds, the way a client has to: it
// calls SCAN until the cursor returns, and asks about every key on the way.
// Like redis-cli's --bigkeys and --memkeys it samples nothing, and sends the
// questions about one page together.
package profile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"kvtutor/engine/resp"
)

// Client is a connection to profile through.
type Client interface {
	// Send runs a command, and reports false to stop the walk. If pipelined,
	// the command shares a round trip with the one before. It must not keep args.
	Send(args []string, pipelined bool) (resp.Value, bool)
}

// Options say what to ask about each key, beside its type.
type Options struct {
	// Scan holds SCAN's options, such as MATCH and COUNT.
	Scan []string
	// Items asks for each value's length.
	Items bool
	// Bytes asks for each key's memory and TTL.
	Bytes bool
	// Page, if set, is shown the profile so far after each page.
	Page func(*Profile)
}

// Key is one key and its size.
type Key struct {
	Name, Type   string
	Items, Bytes int64 // a string's items are its bytes
}

// Group sums up some keys: those of a type, or with a prefix.
type Group struct {
	Name               string
	Keys, Items, Bytes int64
	NoTTL, NoTTLBytes  int64
	// Longest has the most items, and Heaviest the most bytes.
	Longest, Heaviest Key
}

// Record is a key that was the longest of its type when it was met.
type Record struct {
	Key
	After int64 // so many keys
}

// Profile is what a walk has found.
type Profile struct {
	All      Group
	Types    []*Group // in the order met, until the walk ends; then the largest first
	Prefixes []*Group // likewise
	// Heaviest holds the few keys with the most bytes, the most first.
	Heaviest []Key
	// Records holds the most recent few, oldest first.
	Records []Record

	byPrefix map[string]*Group
}

const (
	keptKeys = 8
	// Past so many prefixes, new ones are counted under Other.
	maxPrefixes = 1000
	prefixParts = 3
)

// Other is the prefix of keys that have none, or that came after too many.
const Other = ""

// ErrStopped is Walk's error when the client stopped it.
var ErrStopped = errors.New("stopped")

// Walk profiles the client's database. Beside an error, which is ErrStopped or
// SCAN's own resp.Error, it returns what it had found.
func Walk(c Client, o Options) (*Profile, error) {
	w := walker{Client: c, Options: o, profile: &Profile{byPrefix: map[string]*Group{}}}
	defer w.profile.sort()
	scan := append([]string{"SCAN", "0"}, o.Scan...)
	for {
		page, ok := c.Send(scan, false)
		switch {
		case !ok:
			return w.profile, ErrStopped
		case len(page.Items) != 2:
			return w.profile, resp.Error(page.Str)
		case !w.visit(page.Items[1].Items):
			return w.profile, ErrStopped
		}
		if o.Page != nil {
			o.Page(w.profile)
		}
		if scan[1] = page.Items[0].Str; scan[1] == "0" {
			return w.profile, nil
		}
	}
}

type walker struct {
	Client
	Options
	profile *Profile
	types   []string
	args    []string
	sent    int // in this round trip
	stopped bool
}

func (w *walker) ask(args ...string) resp.Value {
	if w.stopped {
		return resp.Value{}
	}
	w.args = append(w.args[:0], args...)
	reply, ok := w.Send(w.args, w.sent > 0)
	w.sent, w.stopped = w.sent+1, !ok
	return reply
}

// visit takes two round trips, as the command for a length depends on the type.
func (w *walker) visit(names []resp.Value) bool {
	w.types, w.sent = w.types[:0], 0
	for _, name := range names {
		w.types = append(w.types, w.ask("TYPE", name.Str).Str)
	}
	w.sent = 0
	for i, name := range names {
		key, lasting := Key{Name: name.Str, Type: w.types[i]}, false
		length := lengthCommand(key.Type)
		if length == "" {
			continue // it has gone since SCAN saw it
		}
		if w.Items {
			key.Items = w.ask(length, key.Name).Int
		}
		if w.Bytes {
			key.Bytes, lasting = w.ask("MEMORY", "USAGE", key.Name).Int, w.ask("TTL", key.Name).Int == -1
		}
		if !w.stopped {
			w.profile.add(key, lasting)
		}
	}
	return !w.stopped
}

func lengthCommand(kind string) string {
	switch kind {
	case "string":
		return "STRLEN"
	case "list":
		return "LLEN"
	case "hash":
		return "HLEN"
	case "set":
		return "SCARD"
	case "zset":
		return "ZCARD"
	case "stream":
		return "XLEN"
	}
	return ""
}

func (p *Profile) add(key Key, lasting bool) {
	at := slices.IndexFunc(p.Types, func(g *Group) bool { return g.Name == key.Type })
	if at < 0 {
		at, p.Types = len(p.Types), append(p.Types, &Group{Name: key.Type})
	}
	if key.Items > p.Types[at].Longest.Items {
		p.Records = append(p.Records[max(len(p.Records)+1-keptKeys, 0):], Record{key, p.All.Keys})
	}
	for _, g := range [...]*Group{&p.All, p.Types[at], p.prefix(key.Name)} {
		g.add(key, lasting)
	}
	place := len(p.Heaviest)
	for place > 0 && key.Bytes > p.Heaviest[place-1].Bytes {
		place--
	}
	if place < keptKeys && key.Bytes > 0 {
		p.Heaviest = slices.Insert(p.Heaviest[:min(len(p.Heaviest), keptKeys-1)], place, key)
	}
}

func (g *Group) add(key Key, lasting bool) {
	if g.Keys == 0 || key.Items > g.Longest.Items {
		g.Longest = key
	}
	if g.Keys == 0 || key.Bytes > g.Heaviest.Bytes {
		g.Heaviest = key
	}
	g.Keys, g.Items, g.Bytes = g.Keys+1, g.Items+key.Items, g.Bytes+key.Bytes
	if lasting {
		g.NoTTL, g.NoTTLBytes = g.NoTTL+1, g.NoTTLBytes+key.Bytes
	}
}

func (p *Profile) prefix(key string) *Group {
	name := Prefix(key)
	g := p.byPrefix[name]
	if g == nil && len(p.Prefixes) >= maxPrefixes {
		name, g = Other, p.byPrefix[Other]
	}
	if g == nil {
		g = &Group{Name: name}
		p.byPrefix[name], p.Prefixes = g, append(p.Prefixes, g)
	}
	return g
}

// Prefix is a key's leading parts, each with its colon, up to the first that looks like an id.
func Prefix(key string) string {
	end := 0
	for parts := range prefixParts {
		size := strings.IndexByte(key[end:], ':')
		if size < 0 || parts > 0 && strings.ContainsFunc(key[end:end+size], isDigit) {
			break
		}
		end += size + 1
	}
	return key[:end]
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func (p *Profile) sort() {
	for _, groups := range [][]*Group{p.Types, p.Prefixes} {
		slices.SortStableFunc(groups, func(a, b *Group) int {
			return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(b.Keys, a.Keys))
		})
	}
}
