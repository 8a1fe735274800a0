package table

import (
	"slices"
	"strings"
)

// Flags are the properties of a command.
type Flags uint32

// The flags, in the order in which COMMAND reports them.
const (
	Write Flags = 1 << iota
	ReadOnly
	DenyOOM
	Module
	Admin
	PubSub
	NoScript
	Blocking
	Loading
	Stale
	SkipMonitor
	SkipSlowlog
	Asking
	Fast
	NoAuth
	NoMandatoryKeys
	NoAsyncLoading
	NoMulti
	MovableKeys // set from the key specs
	AllowBusy
	MayReplicate // not reported
	Internal     // for Redis's own use; only COMMAND DOCS reports it
)

// Names spells the flags as COMMAND does.
func (f Flags) Names() []string {
	return bitNames(f, `write readonly denyoom module admin pubsub noscript blocking loading stale skip_monitor
		skip_slowlog asking fast no_auth no_mandatory_keys no_async_loading no_multi movablekeys allow_busy`)
}

// bitNames picks the names of the bits that are set, from a list that starts at bit 0.
func bitNames[T Flags | KeyFlags](bits T, names string) []string {
	var set []string
	for i, name := range strings.Fields(names) {
		if bits&(1<<i) != 0 {
			set = append(set, name)
		}
	}
	return set
}

// categoryOrder is every ACL category, in the order in which COMMAND reports them.
const categoryOrder = `keyspace read write set sortedset list hash string array bitmap hyperloglog geo stream
	pubsub admin fast slow blocking dangerous connection transaction scripting`

// Categories lists the command's ACL categories, without their "@".
func (c *Command) Categories() []string {
	if c.Has(Module) {
		return nil
	}
	own := strings.Fields(c.acl)
	implied := map[string]bool{
		"read":      c.Has(ReadOnly) && c.Group != "scripting",
		"write":     c.Has(Write),
		"admin":     c.Has(Admin),
		"dangerous": c.Has(Admin),
		"pubsub":    c.Has(PubSub),
		"blocking":  c.Has(Blocking),
		"fast":      c.Has(Fast),
		"slow":      !c.Has(Fast),
	}
	return slices.DeleteFunc(strings.Fields(categoryOrder), func(category string) bool {
		return !implied[category] && !slices.Contains(own, category)
	})
}

// Tips tell a cluster client where to send a command and how to merge the replies.
const (
	random     = "nondeterministic_output "
	unordered  = "nondeterministic_output_order "
	allNodes   = "request_policy:all_nodes "
	allShards  = "request_policy:all_shards "
	multiShard = "request_policy:multi_shard "
	ownRoute   = "request_policy:special "
	allOK      = "response_policy:all_succeeded "
	oneOK      = "response_policy:one_succeeded "
	sumOf      = "response_policy:agg_sum "
	minOf      = "response_policy:agg_min "
	andOf      = "response_policy:agg_logical_and "
	ownMerge   = "response_policy:special "
)

// Tips lists the hints for clients that COMMAND reports.
func (c *Command) Tips() []string { return strings.Fields(c.tips) }

// Random reports whether two servers with the same data may reply differently.
func (c *Command) Random() bool { return strings.Contains(c.tips, random) }

// Unordered reports whether the order of the reply's elements means nothing.
func (c *Command) Unordered() bool { return strings.Contains(c.tips, unordered) }
