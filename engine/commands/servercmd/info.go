package servercmd

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// report is INFO's text. It has only the fields that the engine models.
type report struct {
	strings.Builder
	*core.Engine
}

func (r *report) field(name string, value any) { fmt.Fprintf(r, "%s:%v\r\n", name, value) }

func (r *report) size(name string, bytes int64) {
	r.field(name, bytes)
	r.field(name+"_human", human(bytes))
}

func info(c *core.Call) (resp.Value, error) {
	asked := map[string]bool{"default": len(c.Args) == 1}
	for _, word := range c.Args[1:] {
		asked[arg.Keyword(word)] = true
	}
	r := &report{Engine: c.Engine}
	for _, section := range []struct {
		title string
		write func()
	}{
		{"Server", r.server}, {"Clients", r.clients}, {"Memory", r.memory}, {"Persistence", r.persistence},
		{"Stats", r.stats}, {"Replication", r.replication}, {"Commandstats", r.commands}, {"Errorstats", r.errors},
		{"Cluster", r.cluster}, {"Keyspace", r.keyspace},
	} {
		name := strings.ToLower(section.title)
		if !asked[name] && !asked["all"] && !asked["everything"] && (!asked["default"] || name == "commandstats") {
			continue
		}
		if r.Len() > 0 {
			r.WriteString("\r\n")
		}
		r.WriteString("# " + section.title + "\r\n")
		section.write()
	}
	c.Meter.AddBytes(r.Len())
	return resp.Text(r.String()), nil
}

func (r *report) server() {
	uptime := int64(r.Now().Sub(r.Options().Start) / time.Second)
	r.field("redis_version", core.RedisVersion)
	r.field("server_name", "kvtutor")
	r.field("redis_mode", "standalone")
	r.field("arch_bits", 64)
	r.field("server_time_usec", r.Now().UnixMicro())
	r.field("uptime_in_seconds", uptime)
	r.field("uptime_in_days", uptime/(24*60*60))
	r.field("hz", 10)
}

func (r *report) clients() {
	var blocked, subscribed, watching int
	clients := r.Clients()
	for _, client := range clients {
		if client.Blocked() != nil {
			blocked++
		}
		if client.Subscribed() {
			subscribed++
		}
		watching += min(len(client.Watched()), 1)
	}
	blockingKeys, watchedKeys := r.Waited()
	r.field("connected_clients", len(clients))
	r.field("blocked_clients", blocked)
	r.field("pubsub_clients", subscribed)
	r.field("watching_clients", watching)
	r.field("total_watched_keys", watchedKeys)
	r.field("total_blocking_keys", blockingKeys)
}

func (r *report) memory() {
	m := sharesOf(r.Engine)
	r.size("used_memory", m.used)
	r.size("used_memory_peak", m.peak)
	r.field("used_memory_peak_perc", fmt.Sprintf("%.2f%%", percent(m.used, m.peak)))
	r.field("used_memory_overhead", m.overhead)
	r.field("used_memory_startup", core.BaseMemory)
	r.field("used_memory_dataset", m.dataset())
	r.field("used_memory_dataset_perc", fmt.Sprintf("%.2f%%", m.datasetPercent()))
	r.size("maxmemory", r.Config.MaxMemory)
	r.field("maxmemory_policy", r.Config.Policy)
	r.field("lazyfreed_objects", r.Stats.LazyFreed)
}

// Clients read the next three sections to learn what kind of server this is.
func (r *report) persistence() {
	r.field("loading", 0)
	r.field("aof_enabled", 0)
}

func (r *report) replication() {
	r.field("role", "master")
	r.field("connected_slaves", 0)
}

func (r *report) cluster() { r.field("cluster_enabled", 0) }

func (r *report) stats() {
	s := &r.Stats
	r.field("total_connections_received", s.Connections)
	r.field("total_commands_processed", s.Commands)
	r.field("expired_subkeys", s.ExpiredFields)
	r.field("expired_keys", s.Expired)
	r.field("expired_keys_active", s.ExpiredActively)
	r.field("evicted_keys", s.Evicted)
	r.field("keyspace_hits", s.Hits)
	r.field("keyspace_misses", s.Misses)
	r.field("pubsub_channels", r.ChannelCount(core.Channel))
	r.field("pubsub_patterns", r.ChannelCount(core.Pattern))
	r.field("pubsubshard_channels", r.ChannelCount(core.ShardChannel))
	r.field("total_error_replies", s.TotalErrors)
}

func (r *report) commands() {
	for _, command := range table.All() {
		if s := r.Stats.Of(command); s.Calls+s.Rejected > 0 {
			perCall := float64(s.Time) / float64(time.Microsecond) / float64(max(s.Calls, 1))
			r.field("cmdstat_"+command.Name, fmt.Sprintf("calls=%d,usec=%d,usec_per_call=%.2f,rejected_calls=%d,failed_calls=%d",
				s.Calls, s.Time.Microseconds(), perCall, s.Rejected, s.Failed))
		}
	}
}

func (r *report) errors() {
	for _, code := range slices.Sorted(maps.Keys(r.Stats.Errors)) {
		r.field("errorstat_"+code, fmt.Sprint("count=", r.Stats.Errors[code]))
	}
}

func (r *report) keyspace() {
	for index := range core.Databases {
		if db := r.DB(index); db.Len() > 0 {
			r.field(fmt.Sprint("db", index), fmt.Sprintf("keys=%d,expires=%d,avg_ttl=%d,subexpiry=%d",
				db.Len(), db.Volatile(), db.AverageTTL(r.Now().UnixMilli()), db.Perishable()))
		}
	}
}
