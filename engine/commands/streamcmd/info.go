package streamcmd

import (
	"iter"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// usualDetail is how many entries of each list XINFO STREAM FULL shows.
const usualDetail = 10

// rowItems is about how many elements of a reply describe one group, consumer or pending entry.
const rowItems = 8

// facts are the names and values of a map, in turn.
type facts []resp.Value

func (f facts) with(name string, v resp.Value) facts { return append(f, resp.Bulk(name), v) }

func (f facts) number(name string, n int64) facts { return f.with(name, resp.Int(n)) }

func (f facts) count(name string, n int) facts { return f.with(name, resp.Int(n)) }

func named(name string) facts { return facts{}.with("name", resp.Bulk(name)) }

// position adds how far a group has read.
func (f facts) position(g *stream.Group) facts {
	read, lag := resp.Null(), resp.Null()
	if g.EntriesRead() != stream.Unknown {
		read = resp.Int(g.EntriesRead())
	}
	if n, known := g.Lag(); known {
		lag = resp.Int(n)
	}
	return f.with("last-delivered-id", idReply(g.LastID())).with("entries-read", read).with("lag", lag)
}

// rows describes up to limit things, or all if limit is 0.
func rows[T any](c *core.Call, things iter.Seq[T], limit int64, describe func(T) resp.Value) resp.Value {
	var items []resp.Value
	for thing := range things {
		if items = append(items, describe(thing)); int64(len(items)) == limit {
			break
		}
	}
	c.Meter.Add(meter.Return, len(items))
	return resp.Array(items...)
}

// inspected is the stream of an XINFO line.
func inspected(c *core.Call) (*value.Stream, error) {
	s, err := core.Read[*value.Stream](c, c.Args[2])
	if s == nil && err == nil {
		err = arg.ErrNoSuchKey
	}
	return s, err
}

func groupsInfo(c *core.Call) (resp.Value, error) {
	s, err := inspected(c)
	if err != nil {
		return resp.Value{}, err
	}
	return rows(c, s.Log().Groups(0), 0, func(g *stream.Group) resp.Value {
		return resp.Map(named(g.Name()).count("consumers", g.ConsumerCount()).count("pending", g.PendingCount()).position(g)...)
	}), nil
}

func consumersInfo(c *core.Call) (resp.Value, error) {
	s, err := inspected(c)
	if err != nil {
		return resp.Value{}, err
	}
	g, found := s.Group(c.Args[3])
	if !found {
		return resp.Value{}, errNoGroupIn(c.Args[2], c.Args[3])
	}
	return rows(c, g.State().Consumers(0), 0, func(consumer *stream.Consumer) resp.Value {
		inactive := c.Now() - consumer.ActiveAt
		if consumer.ActiveAt == stream.Unknown {
			inactive = stream.Unknown
		}
		return resp.Map(named(consumer.Name()).count("pending", consumer.PendingCount()).
			number("idle", max(c.Now()-consumer.SeenAt, 0)).number("inactive", inactive)...)
	}), nil
}

func streamInfo(c *core.Call) (resp.Value, error) {
	s, err := inspected(c)
	if err != nil {
		return resp.Value{}, err
	}
	if s.Receipts().Len() > 0 && c.Meter != nil {
		// Redis lets old receipts go in the background; here they go when they would show.
		s = c.Open(c.Find(c.Args[2], core.ForPeek)).(*value.Stream)
		s.ExpireReceipts()
	}
	switch words := c.Args[3:]; {
	case len(words) == 0:
		f := outline(s).count("groups", s.Log().GroupCount())
		return resp.Map(f.with("first-entry", edgeEntry(s, false)).with("last-entry", edgeEntry(s, true))...), nil
	case len(words) == 1 && arg.Is(words[0], "full"):
		return fullInfo(c, s, usualDetail)
	case len(words) == 3 && arg.Is(words[0], "full") && arg.Is(words[1], "count"):
		limit, err := arg.Int(words[2])
		if err != nil {
			return resp.Value{}, err
		} else if limit < 0 {
			limit = usualDetail
		}
		return fullInfo(c, s, limit)
	default:
		return resp.Value{}, arg.BadSubcommand(c)
	}
}

func outline(s *value.Stream) facts {
	log, receipts := s.Log(), s.Receipts()
	return facts{}.count("length", log.Len()).
		count("radix-tree-keys", log.NodeCount()).
		count("radix-tree-nodes", log.IndexSize()).
		with("last-generated-id", idReply(log.LastID)).
		with("max-deleted-entry-id", idReply(log.MaxDeleted)).
		number("entries-added", log.Added).
		with("recorded-first-entry-id", idReply(log.FirstID())).
		number("idmp-duration", s.Repeats.Seconds).
		number("idmp-maxsize", s.Repeats.PerProducer).
		count("pids-tracked", receipts.Producers()).
		count("iids-tracked", receipts.Len()).
		number("iids-added", s.Repeats.Recorded).
		number("iids-duplicates", s.Repeats.Caught)
}

func edgeEntry(s *value.Stream, last bool) resp.Value {
	for e := range s.Range(stream.ID{}, stream.MaxID(), 1, last) {
		return entryReply(e)
	}
	return resp.Null()
}

func fullInfo(c *core.Call, s *value.Stream, limit int64) (resp.Value, error) {
	size := s.Log().Footprint()
	holders, pending := int64(size.Groups+size.Consumers), 2*int64(size.Pending)
	if limit > 0 {
		pending = min(pending, holders*min(limit, pending))
	}
	if err := c.ReserveReply(rowItems*(holders+pending), 0); err != nil {
		return resp.Value{}, err
	}
	room := allowance{c: c}
	entries, err := room.collect(s.Range(stream.ID{}, stream.MaxID(), limit, false))
	if err != nil {
		return resp.Value{}, err
	}
	groups := rows(c, s.Log().Groups(0), 0, func(g *stream.Group) resp.Value { return groupInFull(c, g, limit) })
	return resp.Map(outline(s).with("entries", resp.Array(entries...)).with("groups", groups)...), nil
}

func groupInFull(c *core.Call, g *stream.Group, limit int64) resp.Value {
	pending := rows(c, g.PendingFrom(0), limit, func(p stream.Pending) resp.Value {
		return resp.Array(idReply(p.ID), resp.Bulk(p.Consumer), resp.Int(p.DeliveredAt), resp.Int(p.Deliveries))
	})
	consumers := rows(c, g.Consumers(0), 0, func(consumer *stream.Consumer) resp.Value {
		own := rows(c, g.PendingRange(nil, consumer, stream.ID{}), limit, func(p stream.Pending) resp.Value {
			return resp.Array(idReply(p.ID), resp.Int(p.DeliveredAt), resp.Int(p.Deliveries))
		})
		return resp.Map(named(consumer.Name()).number("seen-time", consumer.SeenAt).number("active-time", consumer.ActiveAt).
			count("pel-count", consumer.PendingCount()).with("pending", own)...)
	})
	return resp.Map(named(g.Name()).position(g).count("pel-count", g.PendingCount()).count("nacked-count", g.ReleasedCount()).
		with("pending", pending).with("consumers", consumers)...)
}
