package streamcmd

import (
	"math"
	"strconv"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func xack(c *core.Call) (resp.Value, error) {
	s, err := open(c, c.Args[1])
	g, found := s.Group(c.Args[2])
	if !found {
		return resp.Int(0), err
	}
	ids, err := parseIDs(c.Args[3:])
	acked := 0
	for _, id := range ids {
		if g.Ack(id) {
			acked++
		}
	}
	if acked > 0 {
		c.Wrote(c.Args[1])
	}
	return resp.Int(acked), err
}

// release is the mode and options of an XNACK line, read.
type release struct {
	ids     []string
	force   bool
	recount func(deliveries int64) int64
}

func parseRelease(words []string) (r release, err error) {
	switch arg.Keyword(words[0]) {
	case "silent":
		r.recount = func(n int64) int64 { return max(n-1, 0) }
	case "fail":
		r.recount = func(n int64) int64 { return n }
	case "fatal":
		r.recount = func(int64) int64 { return math.MaxInt64 }
	default:
		return r, resp.Error("ERR mode must be SILENT, FAIL, or FATAL")
	}
	for words = words[1:]; len(words) > 0 && err == nil; {
		switch keyword := arg.Keyword(words[0]); {
		case keyword == "force":
			r.force, words = true, words[1:]
		case keyword == "ids" && len(words) > 1:
			r.ids, words, err = takeCounted(words[1:], math.MaxInt32, resp.Error("ERR numids must be a positive integer"),
				resp.Error("ERR number of IDs doesn't match numids"))
		case keyword == "retrycount" && len(words) > 1:
			var count int64
			count, err = notNegative(words[1], resp.Error("ERR Invalid RETRYCOUNT value, must be >= 0"))
			r.recount, words = func(int64) int64 { return count }, words[2:]
		default:
			err = core.Errorf("ERR Unrecognized XNACK option '%s'", arg.Quoted(words[0]))
		}
	}
	if err == nil && r.ids == nil {
		err = resp.Error("ERR syntax error, expected IDS keyword")
	}
	return r, err
}

func xnack(c *core.Call) (resp.Value, error) {
	g, err := groupOf(c, core.Write[*value.Stream])
	if err != nil {
		return resp.Value{}, err
	}
	r, err := parseRelease(c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	ids, err := parseIDs(r.ids)
	released := 0
	for _, id := range ids {
		if g.Release(id, r.force, r.recount) {
			released++
		}
	}
	if released > 0 {
		c.Signal(c.Args[1]) // for consumers that wait to claim
	}
	return resp.Int(released), err
}

// The numbers of words in XPENDING's two forms.
const (
	summaryWords                    = 3
	shortestListing, longestListing = 6, 9
)

func xpending(c *core.Call) (resp.Value, error) {
	var query value.PendingQuery
	var err error
	if len(c.Args) > summaryWords {
		if len(c.Args) < shortestListing || len(c.Args) > longestListing {
			return resp.Value{}, arg.ErrSyntax
		}
		if query, err = parsePendingQuery(c.Args[summaryWords:]); err != nil {
			return resp.Value{}, err
		}
	}
	g, err := groupOf(c, core.Read[*value.Stream])
	if err != nil {
		return resp.Value{}, err
	}
	if len(c.Args) == summaryWords {
		return pendingSummary(c, g.State()), nil
	}
	const rowItems = 6 // with room for the ID's text
	if err := c.ReserveReply(rowItems*max(min(query.Count, int64(g.State().PendingCount())), 0), 0); err != nil {
		return resp.Value{}, err
	}
	var rows []resp.Value
	for _, p := range g.Pending(query) {
		idle := max(c.Now()-p.DeliveredAt, 0)
		if p.Released {
			idle = stream.Unknown
		}
		rows = append(rows, resp.Array(idReply(p.ID), resp.Bulk(p.Consumer), resp.Int(idle), resp.Int(p.Deliveries)))
	}
	return resp.Array(rows...), nil
}

// parsePendingQuery takes three words or more. Like Redis, it ignores any after the consumer.
func parsePendingQuery(words []string) (q value.PendingQuery, err error) {
	if arg.Is(words[0], "idle") {
		if q.MinIdle, err = arg.Int(words[1]); err != nil {
			return q, err
		}
		if words = words[2:]; len(words) < 3 {
			return q, arg.ErrSyntax
		}
	}
	if q.Count, err = arg.Int(words[2]); err != nil {
		return q, err
	}
	if len(words) > 3 {
		q.Consumer = &words[3]
	}
	q.Low, q.High, err = parseRange(words[0], words[1])
	return q, err
}

func pendingSummary(c *core.Call, g *stream.Group) resp.Value {
	if g.PendingCount() == 0 {
		return resp.Array(resp.Int(0), resp.Null(), resp.Null(), resp.NullArray())
	}
	var holders []resp.Value
	for consumer := range g.Consumers(0) {
		if n := consumer.PendingCount(); n > 0 {
			holders = append(holders, resp.Array(resp.Bulk(consumer.Name()), resp.Bulk(strconv.Itoa(n))))
		}
	}
	c.Meter.Add(meter.Walk, g.ConsumerCount())
	c.Meter.Add(meter.Return, len(holders))
	low, high := g.PendingBounds(c.Meter)
	return resp.Array(resp.Int(g.PendingCount()), idReply(low), idReply(high), resp.Array(holders...))
}
