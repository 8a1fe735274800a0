package profile

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

// Show writes a key or a prefix safely, and shortens a long one.
func Show(name string) text.Message {
	const longest = 60
	if name == Other {
		return text.M("profile.rest")
	}
	quoted := resp.Quote(name[:min(len(name), longest)])
	if len(name) > longest {
		quoted = strings.ToValidUTF8(quoted, "") + "…"
	}
	return text.Plain(quoted)
}

// Length says how long a key's value is, in its type's own unit.
func (k Key) Length() text.Message { return length(k.Type, k.Items) }

func length(kind string, n int64) text.Message {
	return text.M("profile.in_"+kind, "count", text.Number(n))
}

// Share is a part of a whole, or 0 of nothing.
func Share(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }

func keys(n int64) text.Message { return text.M("unit.keys", "count", text.Number(n)) }

// ByItems tells what a walk with Items found.
func (p *Profile) ByItems() []text.Message {
	var said []text.Message
	for _, g := range p.Types {
		said = append(said, text.M("profile.type_items", "type", g.Name, "keys", keys(g.Keys), "length", length(g.Name, g.Items)))
	}
	for _, g := range p.Types {
		said = append(said, text.M("profile.longest", "type", g.Name, "key", showKey(g.Longest.Name), "length", g.Longest.Length()))
	}
	return said
}

func showKey(name string) text.Message {
	if name == "" {
		return text.Plain(resp.Quote(name))
	}
	return Show(name)
}

// ByBytes tells what a walk with Bytes found. It ends on the largest prefix, where a short console keeps it in view.
func (p *Profile) ByBytes() []text.Message {
	const prefixes = 5
	var said []text.Message
	for _, g := range p.Types {
		said = append(said, text.M("profile.heaviest", "type", g.Name, "key", showKey(g.Heaviest.Name), "size", text.Bytes(g.Heaviest.Bytes)))
	}
	for _, g := range slices.Backward(p.Prefixes[:min(len(p.Prefixes), prefixes)]) {
		said = append(said, text.M("profile.prefix", "prefix", Show(g.Name), "size", text.Bytes(g.Bytes),
			"keys", keys(g.Keys), "lasting", text.Percent(Share(g.NoTTL, g.Keys))))
	}
	return said
}
