// Package value holds the types that a key can have. Each type picks its
// encoding and changes it at Redis's thresholds, so that no command handler
// needs to know which one is in use.
package value

import (
	"math/rand/v2"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Type is what TYPE reports.
type Type uint8

// The types.
const (
	TypeNone Type = iota
	TypeString
	TypeList
	TypeSet
	TypeZSet
	TypeHash
	TypeStream
)

func (t Type) String() string {
	return [...]string{"none", "string", "list", "set", "zset", "hash", "stream"}[t]
}

// Encoding is what OBJECT ENCODING reports.
type Encoding uint8

// The encodings.
const (
	EncInt Encoding = iota
	EncEmbstr
	EncRaw
	EncListpack
	EncListpackEx
	EncQuicklist
	EncIntset
	EncHashtable
	EncSkiplist
	EncStream
)

func (e Encoding) String() string {
	return [...]string{
		"int", "embstr", "raw", "listpack", "listpackex", "quicklist", "intset", "hashtable", "skiplist", "stream",
	}[e]
}

// Compact reports whether a value of this encoding is one block of bytes.
func (e Encoding) Compact() bool {
	return e != EncQuicklist && e != EncHashtable && e != EncSkiplist && e != EncStream
}

// Thresholds are the settings at which encodings change.
type Thresholds struct {
	ListMaxListpackSize    int64 // entries a node if positive; -1 to -5 mean 4 KB to 64 KB
	HashMaxListpackEntries int64
	HashMaxListpackValue   int64
	SetMaxIntsetEntries    int64
	SetMaxListpackEntries  int64
	SetMaxListpackValue    int64
	ZSetMaxListpackEntries int64
	ZSetMaxListpackValue   int64
	StreamNodeMaxBytes     int64
	StreamNodeMaxEntries   int64
	HLLSparseMaxBytes      int64
}

// DefaultThresholds are those of Redis 8.8.0.
func DefaultThresholds() Thresholds {
	return Thresholds{
		ListMaxListpackSize:    -2,
		HashMaxListpackEntries: 512,
		HashMaxListpackValue:   64,
		SetMaxIntsetEntries:    512,
		SetMaxListpackEntries:  128,
		SetMaxListpackValue:    64,
		ZSetMaxListpackEntries: 128,
		ZSetMaxListpackValue:   64,
		StreamNodeMaxBytes:     4096,
		StreamNodeMaxEntries:   100,
		HLLSparseMaxBytes:      3000,
	}
}

// Env is all that a value may know of the engine around it.
type Env struct {
	Meter      *meter.Meter // nil for a look, which must leave the value as it is
	Thresholds *Thresholds
	Rand       *rand.Rand
	Seed       uint64 // for hashing
	Now        int64  // Unix milliseconds
}

// Value is what a key holds. The keyspace binds a value to an Env before it
// hands it out, so a type's own methods take no meter.
type Value interface {
	// Type must work on a nil pointer.
	Type() Type
	Encoding() Encoding
	// Len counts elements, or a string's bytes.
	Len() int
	// Memory is what Redis would allocate for the value, without its key and
	// object header. It takes constant time.
	Memory() int64
	// Bind sets the Env that later calls use.
	Bind(env *Env)
	// Clone returns an independent copy with the same layout. It counts no
	// steps and only reads, so many goroutines may clone one value at once.
	Clone() Value
	// Packed returns the value's bytes if they alone, with its type and
	// encoding, are enough to rebuild it, and nil otherwise. The keyspace keeps
	// small values in this form, in one allocation with the key.
	Packed() []byte
}

// Expirer is a value whose elements can have deadlines of their own.
type Expirer interface {
	Value
	// NextDeadline is the earliest deadline in Unix milliseconds, or 0 if there is none.
	NextDeadline() int64
	// ExpireDue removes up to limit elements whose time has passed and says how many.
	ExpireDue(limit int) int
}

// PackedLen is the Len of what Unpack would give, without allocating for the commonest types.
func PackedLen(t Type, enc Encoding, packed string) int {
	switch t {
	case TypeString:
		return len(packed)
	case TypeList:
		entries := listpack.FromString(packed)
		return entries.Len()
	}
	return Unpack(new(Env), t, enc, packed).Len()
}

// Unpack rebuilds a collection from what Packed gave.
func Unpack(env *Env, t Type, enc Encoding, packed string) Value {
	switch t {
	case TypeList:
		return unpackList(env, packed)
	case TypeSet:
		return unpackSet(env, enc, packed)
	case TypeZSet:
		return unpackZSet(env, packed)
	case TypeHash:
		return unpackHash(env, packed)
	default:
		return NewString(env, enc, packed)
	}
}
