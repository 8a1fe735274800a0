// Package config holds the settings that the engine models, and reads and
// writes them under the names that CONFIG uses.
package config

import (
	"strings"

	"kvtutor/engine/value"
)

// Config is the settings of one engine. It is plain data.
type Config struct {
	value.Thresholds

	MaxMemory        int64 // modelled bytes; 0 for no limit
	Policy           Policy
	Samples          int64
	Tenacity         int64 // kept and reported; eviction always runs to the end
	MaxMemoryClients int64 // likewise
	LFULogFactor     int64
	LFUDecayMinutes  int64

	SlowlogMicros    int64 // negative turns the log off
	SlowlogMaxLen    int64
	SlowlogMaxArgs   int64
	SlowlogMaxString int64

	Events          Events
	ActiveRehashing bool
	// The Lazy settings free a large value in the background, where it counts no steps.
	LazyEviction, LazyExpire, LazyServerDel, LazyUserDel, LazyUserFlush bool

	Save     string // kept and reported, for clients that set it
	Password string
}

// Default is how Redis 8.8.0 starts, with no snapshots.
func Default() Config {
	return Config{
		Thresholds: value.DefaultThresholds(),
		Policy:     NoEviction, Samples: 5, Tenacity: 10, LFULogFactor: 10, LFUDecayMinutes: 1,
		SlowlogMicros: 10000, SlowlogMaxLen: 128, SlowlogMaxArgs: 32, SlowlogMaxString: 128,
		ActiveRehashing: true,
	}
}

// Policy is a maxmemory-policy, by its name.
type Policy string

// NoEviction refuses writes instead of making room.
const NoEviction Policy = "noeviction"

// Policies lists them all.
func Policies() []Policy {
	return []Policy{
		"volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl", "volatile-lrm",
		"allkeys-lru", "allkeys-lfu", "allkeys-random", "allkeys-lrm", NoEviction,
	}
}

// Volatile reports whether only keys with a deadline may go.
func (p Policy) Volatile() bool { return strings.HasPrefix(string(p), "volatile-") }

// ByFrequency reports whether the least used key goes first.
func (p Policy) ByFrequency() bool { return strings.HasSuffix(string(p), "-lfu") }

// ByModification reports whether the key written longest ago goes first.
func (p Policy) ByModification() bool { return strings.HasSuffix(string(p), "-lrm") }

// ByDeadline reports whether the key closest to its deadline goes first.
func (p Policy) ByDeadline() bool { return strings.HasSuffix(string(p), "-ttl") }

// Random reports whether any key may go first.
func (p Policy) Random() bool { return strings.HasSuffix(string(p), "-random") }
