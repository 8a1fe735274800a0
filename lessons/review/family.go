package review

import (
	"slices"
	"strings"

	"kvtutor/engine/table"
)

// The limits of the tree of patterns.
const (
	crowd       = 32   // a part that takes more names than this is an id
	firstCrowd  = 256  // the same for a key's first part
	maxFamilies = 4096 // past it, new patterns join the family "*"
	maxParts    = 8
	maxPart     = 32 // bytes; a longer part is an id
)

const (
	wildcard   = "*"
	separators = ":/|"
)

// family is the keys that share a pattern, such as user:*:cart. The families form
// a tree, by the parts between separators. A part ends with its separator.
type family struct {
	id       uint64
	parent   *family
	part     string
	children map[string]*family
	crowded  bool // its children are ids, though they look like names
	evidence
}

// evidence is what has been seen of a family's keys.
type evidence struct {
	tallies []tally
	scans   *scans

	dated      bool // a key was given a deadline
	datedLater bool // by a command after its write
	trimmed    bool // a key was cut to a length or an age
	drained    bool // elements were taken out of a key
	fields     int  // distinct field names, up to one more than rowFields
	forgotten  int  // keys that were forgotten while they had no deadline
}

// tally counts the sightings of one cause.
type tally struct {
	cause   Cause
	count   int
	line    int            // the first
	command *table.Command // on that line
	amount  int64          // the largest
}

func (t *tally) merge(other tally) {
	if other.line < t.line || other.line == t.line && other.command.ID < t.command.ID {
		t.line, t.command = other.line, other.command
	}
	t.count, t.amount = t.count+other.count, max(t.amount, other.amount)
}

func (v *evidence) add(t tally) {
	for i := range v.tallies {
		if v.tallies[i].cause == t.cause {
			v.tallies[i].merge(t)
			return
		}
	}
	v.tallies = append(v.tallies, t)
}

// takeBackForgotten takes a deadline for an unknown key to be that of one which was forgotten.
func (v *evidence) takeBackForgotten() {
	if v.forgotten > 0 {
		v.forgotten--
		v.tallies[slices.IndexFunc(v.tallies, func(t tally) bool { return t.cause == NoTTLSeen })].count--
	}
}

type families struct {
	root family
	all  []*family
}

// of finds the family of a key, or of a pattern given to KEYS or SCAN.
func (fs *families) of(name string) *family {
	f := &fs.root
	for depth := 1; ; depth++ {
		end := strings.IndexAny(name, separators) + 1
		last := end == 0 || end == len(name)
		switch {
		case last:
			end = len(name)
		case depth == maxParts:
			return fs.child(f, wildcard)
		}
		if f = fs.child(f, generalize(name[:end])); last || f.part == wildcard {
			return f
		}
		name = name[end:]
	}
}

func (fs *families) child(f *family, part string) *family {
	if known := f.children[part]; known != nil {
		return known
	}
	limit := crowd
	if f == &fs.root {
		limit = firstCrowd
	}
	switch id := asID(part); {
	case part != id && len(f.children) >= limit:
		f.crowded = true
		return fs.child(f, id)
	case len(fs.all) >= maxFamilies && (f != &fs.root || part != wildcard):
		return fs.child(&fs.root, wildcard)
	case f.children == nil:
		f.children = map[string]*family{}
	}
	made := &family{id: uint64(len(fs.all)), parent: f, part: strings.Clone(part)}
	f.children[made.part], fs.all = made, append(fs.all, made)
	return made
}

// asID is a wildcard in place of a part.
func asID(part string) string {
	if part != "" {
		if i := strings.IndexByte(separators, part[len(part)-1]); i >= 0 {
			return [...]string{"*:", "*/", "*|"}[i]
		}
	}
	return wildcard
}

// generalize puts a wildcard where a part holds an id: for all of it, or for
// what follows a word and its joiner, as in session_8f3a.
func generalize(part string) string {
	word := 0 // where the current word starts
	for i := range len(part) {
		switch c := part[i]; {
		case c == '@' || c <= ' ' || i == maxPart:
			return asID(part)
		case c == '_' || c == '-' || c == '.':
			word = i + 1
		case c < '0' || c > '9' || isVersion(part):
		case word == 0 || strings.Contains(part, "@") || strings.Trim(part[:word], "abcdef-") == "" && word > len("cafe-"):
			return asID(part)
		default:
			return part[:word] + asID(part)
		}
	}
	return part
}

func isVersion(part string) bool { return len(part) == len("v1:") && part[0] == 'v' && part[2] == ':' }

// parts spells the family's pattern. A name that came before its place was known to hold ids becomes one.
func (f *family) parts() []string {
	var parts []string
	for ; f.parent != nil; f = f.parent {
		if f.parent.crowded && f.parent.parent != nil {
			parts = append(parts, asID(f.part))
		} else {
			parts = append(parts, f.part)
		}
	}
	slices.Reverse(parts)
	return parts
}
