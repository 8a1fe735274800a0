package sortcmd

import (
	"strings"

	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// pattern is what BY and GET take. Its first * stands for an element, as in
// "weight:*", or "user:*->name" for a hash's field. "#" is the element itself.
type pattern struct {
	itself, starred bool
	prefix, suffix  string
	field           string // empty for a string key
}

// parsePattern sees no #, * or -> beyond a zero byte, as in Redis.
func parsePattern(word string) pattern {
	visible, _, _ := strings.Cut(word, "\x00")
	prefix, after, starred := strings.Cut(visible, "*")
	if !starred {
		return pattern{itself: visible == "#"}
	}
	p := pattern{starred: true, prefix: prefix, suffix: word[len(prefix)+1:]}
	if suffix, field, _ := strings.Cut(after, "->"); field != "" {
		p.suffix, p.field = suffix, p.suffix[len(suffix)+len("->"):]
	}
	return p
}

// follow finds nothing in a key of another type.
func (p pattern) follow(c *core.Call, element string) (text string, found bool) {
	if !p.starred {
		if p.itself {
			return element, true
		}
		return "", false
	}
	key := p.prefix + element + p.suffix
	c.Meter.AddBytes(len(key))
	if p.field != "" {
		if hash, _ := core.Read[*value.Hash](c, key); hash != nil {
			return hash.Get(p.field)
		}
	} else if r, _ := c.FindAs(value.TypeString, key, core.ForRead); r != 0 {
		text, found = c.DB().Text(r), true
		c.Meter.Add(meter.Return, 1)
		c.Meter.AddBytes(len(text))
	}
	return text, found
}
