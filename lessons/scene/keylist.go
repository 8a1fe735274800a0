package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kvtutor/content/text"
)

// KeyList is the keys of a database, as a tree by ":" prefix.
type KeyList struct {
	Rows   []KeyRow // depth first
	Total  int      // keys in the database
	Search string
	// Matches counts the keys that Search found, up to MostMatches.
	Matches int
}

// KeyRow is a key, a prefix that several keys share, or a count of keys left out.
type KeyRow struct {
	Depth int
	// Label is the part of the name that the rows above it have not given.
	Label string
	// Prefix is the whole prefix, if the row is one.
	Prefix string
	Key    *Key // nil unless the row is a key
	// Count is how many keys lie under a prefix or, with no Label, were left out.
	Count int
	// Estimated is true when Count comes from a sample.
	Estimated bool
	Shown     bool // it is the key that the pictures show
}

// The size of the tree.
const (
	// MostMatches is where a search stops.
	MostMatches = 200
	mostRoots   = 40 // a tree with no more keys than this is not folded
	mostLeaves  = 4  // under one prefix, once it is
	mostDepth   = 4
)

// census is the keys of a database: all of them, or a fair sample.
type census struct {
	names []string // sorted
	total int      // how many keys the names stand for
}

// tree grows a key list.
type tree struct {
	census
	// pinned holds the keys that are listed however many there are.
	pinned map[string]bool
	// extra holds those of them that are not in the census.
	extra  map[string]bool
	folded bool
	look   func(name string) *Key
	rows   []KeyRow
	stale  bool // a key of the census has gone
}

// branch is a run of names with one prefix, or one name.
type branch struct {
	label  string
	names  []string
	pinned bool
}

func (t *tree) grow(pinned []string) {
	t.pinned, t.extra = map[string]bool{}, map[string]bool{}
	names := slices.Clone(t.names)
	for _, name := range pinned {
		t.pinned[name] = true
		if i, found := slices.BinarySearch(names, name); !found {
			names, t.extra[name] = slices.Insert(names, i, name), true
		}
	}
	t.level(names, 0, 0)
}

// level adds the rows for names that share their first skip bytes.
func (t *tree) level(names []string, skip, depth int) {
	room := math.MaxInt
	switch {
	case t.folded && depth == 0:
		room = mostRoots
	case t.folded:
		room = mostLeaves
	}
	var left []string
	branches := t.branches(names, skip, depth)
	room -= len(filter(branches, func(b branch) bool { return b.pinned }))
	for _, b := range branches {
		if !b.pinned {
			if room--; room < 0 {
				left = append(left, b.names...)
				continue
			}
		}
		if len(b.names) > 1 {
			t.rows = append(t.rows, t.counting(b.names, KeyRow{Depth: depth, Label: clip(b.label), Prefix: clip(b.names[0][:skip+len(b.label)])}))
			t.level(b.names, skip+len(b.label), depth+1)
		} else if key := t.look(b.names[0]); key.Exists() || key.Effect == Removed {
			t.rows = append(t.rows, KeyRow{Depth: depth, Label: clip(b.label), Key: key})
		} else {
			t.stale = t.stale || !t.extra[key.Name]
		}
	}
	if len(left) > 0 {
		t.rows = append(t.rows, t.counting(left, KeyRow{Depth: depth}))
	}
}

func (t *tree) branches(names []string, skip, depth int) []branch {
	var all []branch
	for len(names) > 0 {
		n, label := 1, names[0][skip:]
		if colon := strings.IndexByte(label, ':'); colon >= 0 && depth < mostDepth {
			prefix := names[0][:skip+colon+1]
			for n < len(names) && strings.HasPrefix(names[n], prefix) {
				n++
			}
			if n > 1 {
				label = sharedPrefix(label, names[n-1][skip:])
			}
		}
		all = append(all, branch{label, names[:n], slices.ContainsFunc(names[:n], func(name string) bool { return t.pinned[name] })})
		names = names[n:]
	}
	slices.SortStableFunc(all, func(a, b branch) int {
		if t.folded && len(a.names) != len(b.names) && len(all) > mostRoots {
			return cmp.Compare(len(b.names), len(a.names))
		}
		return naturally(a.label, b.label)
	})
	return all
}

// sharedPrefix is as much of two names as they share, up to a colon.
func sharedPrefix(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndexByte(a[:n], ':')+1]
}

// naturally puts labels that start with a number first, and 9 before 10.
func naturally(a, b string) int {
	digits := func(s string) int {
		for i := range min(len(s), 20) {
			if s[i] < '0' || s[i] > '9' {
				return cmp.Or(i, math.MaxInt)
			}
		}
		return cmp.Or(min(len(s), 20), math.MaxInt)
	}
	if order := cmp.Compare(digits(a), digits(b)); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

// counting fills in how many keys some names stand for.
func (t *tree) counting(names []string, row KeyRow) KeyRow {
	sampled := 0
	for _, name := range names {
		if !t.extra[name] {
			sampled++
		} else if t.look(name).Exists() {
			row.Count++
		}
	}
	if t.total == len(t.names) || sampled == 0 {
		row.Count += sampled
		return row
	}
	// A sample is good for two figures.
	estimate := float64(sampled) * float64(t.total) / float64(len(t.names))
	unit := math.Pow(10, max(math.Floor(math.Log10(estimate))-1, 0))
	row.Count, row.Estimated = int(math.Round(estimate/unit)*unit), true
	return row
}

// Describe puts the list into words, a sentence to a message.
func (l KeyList) Describe() []text.Message {
	said := []text.Message{counted("describe.keys", l.Total)}
	if l.Search != "" {
		said = append(said, l.Found())
	}
	for _, row := range l.Rows {
		id := "describe.prefix"
		if row.Label == "" {
			id = "describe.more_keys"
		}
		if row.Estimated {
			id += "_about"
		}
		if row.Key != nil {
			said = append(said, row.Key.describe())
		} else {
			said = append(said, counted(id, row.Count, "prefix", quoted(row.Prefix)))
		}
	}
	return said
}

// Found says how the search went.
func (l KeyList) Found() text.Message {
	id := "scene.matches"
	if l.Matches == MostMatches {
		id = "scene.matches_first"
	}
	return counted(id, l.Matches, "search", quoted(l.Search))
}
