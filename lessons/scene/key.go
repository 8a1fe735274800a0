package scene

import (
	"time"

	"kvtutor/engine/value"
)

// Key is what can be said of a key without opening its value.
type Key struct {
	Name     string // whole, so that it can be asked for
	Type     value.Type
	Encoding value.Encoding
	Len      int // elements, or a string's bytes
	TTL      TTL
	Effect   Effect
}

// TTL is a time to live. The zero TTL is none.
type TTL struct {
	Left time.Duration
	// Of is what was left when this deadline was first seen.
	Of time.Duration
}

// KeyList is the keys of a database, as a tree by ":" prefix.
type KeyList struct {
	Rows   []KeyRow // depth first
	Total  int      // keys in the database
	Search string
	// Matches counts the keys that Search found.
	Matches int
}

// KeyRow is a key, a prefix that several keys share, or a count of keys left out.
type KeyRow struct {
	Depth int
	// Label is the part of the name that the rows above it have not given.
	Label string
	Key   *Key // nil unless the row is a key
	// Count is how many keys lie under a prefix or, with no Label, were left out.
	Count int
	// Estimated is true when Count comes from a sample.
	Estimated bool
	Shown     bool // it is the key that the pictures show
}
