package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"kvtutor/engine/ds/listpack"
)

// Setting is one name of CONFIG, tied to a Config.
type Setting struct {
	Name  string
	Alias string // an older name, if any
	Get   func() string
	// Set's error is the reason, in Redis's words.
	Set func(string) error
}

// ErrNotModelled is the reason that a real setting cannot be changed here.
var ErrNotModelled = errors.New("this setting is real, but it needs a real server")

// Settings lists what CONFIG can read in c.
func (c *Config) Settings() []Setting {
	const long, short = math.MaxInt64, math.MaxInt32
	return []Setting{
		ziplist(number("list-max-listpack-size", &c.ListMaxListpackSize, math.MinInt32, short)),
		ziplist(number("hash-max-listpack-entries", &c.HashMaxListpackEntries, 0, long)),
		ziplist(size("hash-max-listpack-value", &c.HashMaxListpackValue)),
		number("set-max-intset-entries", &c.SetMaxIntsetEntries, 0, long),
		number("set-max-listpack-entries", &c.SetMaxListpackEntries, 0, long),
		number("set-max-listpack-value", &c.SetMaxListpackValue, 0, long),
		ziplist(number("zset-max-listpack-entries", &c.ZSetMaxListpackEntries, 0, long)),
		ziplist(size("zset-max-listpack-value", &c.ZSetMaxListpackValue)),
		size("stream-node-max-bytes", &c.StreamNodeMaxBytes),
		number("stream-node-max-entries", &c.StreamNodeMaxEntries, 0, long),
		size("hll-sparse-max-bytes", &c.HLLSparseMaxBytes),
		size("maxmemory", &c.MaxMemory),
		parsed("maxmemory-policy", &c.Policy, parsePolicy),
		number("maxmemory-samples", &c.Samples, 1, 64),
		number("maxmemory-eviction-tenacity", &c.Tenacity, 0, 100),
		size("maxmemory-clients", &c.MaxMemoryClients),
		number("lfu-log-factor", &c.LFULogFactor, 0, short),
		number("lfu-decay-time", &c.LFUDecayMinutes, 0, short),
		number("slowlog-log-slower-than", &c.SlowlogMicros, -1, long),
		number("slowlog-max-len", &c.SlowlogMaxLen, 0, long),
		number("slowlog-entry-max-argc", &c.SlowlogMaxArgs, 2, short),
		number("slowlog-entry-max-string-len", &c.SlowlogMaxString, 1, long),
		parsed("notify-keyspace-events", &c.Events, parseEvents),
		toggle("activerehashing", &c.ActiveRehashing),
		toggle("lazyfree-lazy-eviction", &c.LazyEviction),
		toggle("lazyfree-lazy-expire", &c.LazyExpire),
		toggle("lazyfree-lazy-server-del", &c.LazyServerDel),
		toggle("lazyfree-lazy-user-del", &c.LazyUserDel),
		toggle("lazyfree-lazy-user-flush", &c.LazyUserFlush),
		parsed("save", &c.Save, parseSave),
		parsed("requirepass", &c.Password, func(s string) (string, error) { return strings.Clone(s), nil }),
		fixed("appendonly", "no"),
		fixed("cluster-enabled", "no"),
		fixed("databases", "16"),
		fixed("hz", "10"),
		fixed("list-compress-depth", "0"),
		fixed("proto-max-bulk-len", "536870912"),
		fixed("timeout", "0"),
	}
}

func ziplist(s Setting) Setting {
	s.Alias = strings.Replace(s.Name, "listpack", "ziplist", 1)
	return s
}

func parsed[T Policy | Events | string | int64 | bool](name string, field *T, parse func(string) (T, error)) Setting {
	return Setting{Name: name, Get: func() string { return fmt.Sprint(*field) }, Set: func(s string) error {
		v, err := parse(s)
		if err == nil {
			*field = v
		}
		return err
	}}
}

func number(name string, field *int64, least, most int64) Setting {
	return parsed(name, field, func(s string) (int64, error) {
		n, ok := listpack.ParseInt(s)
		switch {
		case !ok:
			return 0, errors.New("argument couldn't be parsed into an integer")
		case n < least || n > most:
			return 0, fmt.Errorf("argument must be between %d and %d inclusive", least, most)
		}
		return n, nil
	})
}

func size(name string, field *int64) Setting { return parsed(name, field, ParseSize) }

// ParseSize reads an amount of memory as Redis does: 1k is 1,000 bytes and 1kb is 1,024.
func ParseSize(s string) (int64, error) {
	unit := strings.TrimLeft(s, "0123456789")
	factor := map[string]int64{"": 1, "b": 1, "k": 1e3, "kb": 1 << 10, "m": 1e6, "mb": 1 << 20, "g": 1e9, "gb": 1 << 30}[strings.ToLower(unit)]
	n, err := strconv.ParseInt("0"+strings.TrimSuffix(s, unit), 10, 64)
	if factor == 0 || err != nil || n > math.MaxInt64/factor {
		return 0, errors.New("argument must be a memory value")
	}
	return n * factor, nil
}

func toggle(name string, field *bool) Setting {
	s := parsed(name, field, func(s string) (bool, error) {
		if s = strings.ToLower(s); s != "yes" && s != "no" {
			return false, errors.New("argument must be 'yes' or 'no'")
		}
		return s == "yes", nil
	})
	s.Get = func() string { return map[bool]string{true: "yes", false: "no"}[*field] }
	return s
}

func fixed(name, is string) Setting {
	return Setting{Name: name, Get: func() string { return is }, Set: func(s string) error {
		if !strings.EqualFold(s, is) {
			return ErrNotModelled
		}
		return nil
	}}
}

func parsePolicy(s string) (Policy, error) {
	var names []string
	for _, p := range Policies() {
		if strings.EqualFold(s, string(p)) {
			return p, nil
		}
		names = append(names, string(p))
	}
	return "", errors.New("argument(s) must be one of the following: " + strings.Join(names, ", "))
}

// parseSave accepts pairs of seconds and changes.
func parseSave(s string) (string, error) {
	words := strings.Fields(s)
	notCount := func(word string) bool { _, err := strconv.ParseUint(word, 10, 63); return err != nil }
	if len(words)%2 != 0 || slices.ContainsFunc(words, notCount) {
		return "", errors.New("Invalid save parameters") //nolint:staticcheck // Redis's text
	}
	return strings.Clone(strings.Join(words, " ")), nil
}
