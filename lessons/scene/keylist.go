package scene

import (
	"cmp"
	"math"
	"slices"
	"sort"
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
	// pinned lists the keys that get a row however many there are, and extra those
	// of them that are not in the census. Both are sorted.
	pinned, extra []string
	folded        bool
	look          func(name string) *Key
	rows          []KeyRow
	stale         bool // a key of the census has gone
}

// branch is a run of names with one prefix, or one name.
type branch struct {
	label string
	names []string
}

func (t *tree) grow(pinned []string) {
	slices.Sort(pinned)
	t.pinned = slices.Compact(pinned)
	names, rest := make([]string, 0, len(t.names)+len(t.pinned)), t.names
	for _, name := range t.pinned {
		if i, found := slices.BinarySearch(rest, name); !found {
			names, rest, t.extra = append(append(names, rest[:i]...), name), rest[i:], append(t.extra, name)
		}
	}
	t.level(append(names, rest...), 0, 0)
}

// level adds the rows for names that share their first skip bytes.
func (t *tree) level(names []string, skip, depth int) {
	room := len(names)
	switch {
	case t.folded && depth == 0:
		room = mostRoots
	case t.folded:
		room = mostLeaves
	}
	left := t.tally(names)
	for _, b := range t.branches(names, skip, depth, room) {
		under := t.tally(b.names)
		left = tally{left.sampled - under.sampled, left.extra - under.extra}
		if len(b.names) > 1 {
			t.rows = append(t.rows, t.counting(under, KeyRow{Depth: depth, Label: clip(b.label), Prefix: clip(b.names[0][:skip+len(b.label)])}))
			t.level(b.names, skip+len(b.label), depth+1)
		} else if key := t.look(b.names[0]); key.Exists() || key.Effect == Removed {
			t.rows = append(t.rows, KeyRow{Depth: depth, Label: clip(b.label), Key: key})
		} else {
			t.stale = true
		}
	}
	if left.sampled > 0 {
		t.rows = append(t.rows, t.counting(left, KeyRow{Depth: depth}))
	}
}

// branches splits names at their next colon. It gives those that hold a pinned
// key and, as far as the room goes, the largest of the others.
func (t *tree) branches(names []string, skip, depth, room int) []branch {
	var kept, others []branch
	pinned := between(t.pinned, names)
	for len(names) > 0 {
		n, label := 1, names[0][skip:]
		if colon := strings.IndexByte(label, ':'); colon >= 0 && depth < mostDepth {
			prefix := names[0][:skip+colon+1]
			if n = sort.Search(len(names), func(i int) bool { return !strings.HasPrefix(names[i], prefix) }); n > 1 {
				label = sharedPrefix(label, names[n-1][skip:])
			}
		}
		b := branch{label, names[:n]}
		if names = names[n:]; len(pinned) > 0 && pinned[0] <= b.names[n-1] {
			kept, pinned = append(kept, b), pinned[len(between(pinned, b.names)):]
		} else if len(others) < room || largerFirst(b, others[room-1]) < 0 {
			at, _ := slices.BinarySearchFunc(others, b, largerFirst)
			others = slices.Insert(others[:min(len(others), room-1)], at, b)
		}
	}
	kept = append(kept, others[:min(len(others), max(room-len(kept), 0))]...)
	slices.SortFunc(kept, func(a, b branch) int { return naturally(a.label, b.label) })
	return kept
}

func largerFirst(a, b branch) int {
	if len(a.names) != len(b.names) {
		return len(b.names) - len(a.names)
	}
	return naturally(a.label, b.label)
}

// between is the part of a sorted list that lies within the range of some names.
func between(sorted, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	from, _ := slices.BinarySearch(sorted, names[0])
	to, found := slices.BinarySearch(sorted, names[len(names)-1])
	if found {
		to++
	}
	return sorted[from:to]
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

// tally counts names that are in the census, and the other keys among them.
type tally struct{ sampled, extra int }

func (t *tree) tally(names []string) tally {
	extra := between(t.extra, names)
	return tally{len(names) - len(extra), len(filter(extra, func(name string) bool { return t.look(name).Exists() }))}
}

// counting fills in how many keys a tally stands for.
func (t *tree) counting(n tally, row KeyRow) KeyRow {
	if t.total == len(t.names) || n.sampled == 0 {
		row.Count = n.sampled + n.extra
		return row
	}
	share := float64(n.sampled) / float64(len(t.names))
	estimate := share * float64(t.total)
	// A sample is good for one figure, or for two when the first is a 1 or the second is sure.
	unit, likelyError := math.Pow(10, math.Floor(math.Log10(estimate))), 2*estimate*math.Sqrt((1-share)/float64(n.sampled))
	if likelyError < unit/10 || estimate < 2*unit {
		unit = max(unit/10, 1)
	}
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
