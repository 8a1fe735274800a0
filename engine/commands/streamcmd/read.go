package streamcmd

import (
	"math"
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// reading is an XREAD or XREADGROUP line, read.
type reading struct {
	count           int64 // 0 for all
	blocks          bool
	deadline        int64
	group, consumer string
	grouped, noAck  bool
	claims          bool
	minIdle         int64
	keys, ids       []string
}

// parseReading takes the options of groups only if forGroup is set.
func parseReading(c *core.Call, forGroup bool) (r reading, err error) {
	for words := c.Args[1:]; r.keys == nil; {
		if len(words) == 0 {
			return r, arg.ErrSyntax
		}
		used, groupOption := 2, ""
		switch keyword := arg.Keyword(words[0]); {
		case keyword == "noack":
			r.noAck, used, groupOption = true, 1, "NOACK"
		case len(words) == 1:
			err = arg.ErrSyntax
		case keyword == "count":
			r.count, err = arg.Int(words[1])
			r.count = max(r.count, 0)
		case keyword == "block":
			r.blocks = true
			r.deadline, err = arg.TimeoutMillis(words[1], c.Now())
		case keyword == "claim":
			r.claims, groupOption = true, "CLAIM"
			if r.minIdle, err = arg.Int(words[1]); err != nil {
				err = resp.Error("ERR min-idle-time is not an integer or out of range")
			} else if r.minIdle < 0 {
				err = resp.Error("ERR min-idle-time must be a positive integer")
			}
		case keyword == "group" && len(words) > 2:
			r.grouped, r.group, r.consumer, used, groupOption = true, words[1], words[2], 3, "GROUP"
		case keyword == "streams" && len(words)%2 == 0:
			err = errUnbalanced(c, forGroup)
		case keyword == "streams":
			r.keys, r.ids = words[1:1+len(words)/2], words[1+len(words)/2:]
		default:
			err = arg.ErrSyntax
		}
		if groupOption != "" && !forGroup {
			err = core.Errorf("ERR The %s option is only supported by XREADGROUP. You called XREAD instead.", groupOption)
		}
		if err != nil {
			return r, err
		}
		words = words[used:]
	}
	if forGroup && !r.grouped {
		return r, resp.Error("ERR Missing GROUP option for XREADGROUP")
	}
	return r, nil
}

func errUnbalanced(c *core.Call, forGroup bool) error {
	ids := "ID, '+', or '$'"
	if forGroup {
		ids = "ID or '>'"
	}
	return core.Errorf("ERR Unbalanced '%s' list of streams: for each stream key an %s must be specified.", c.Command.Name, ids)
}

// streamsReply takes keys and their entries in turn.
func streamsReply(c *core.Call, served []resp.Value) resp.Value {
	if c.RESP3() {
		return resp.Map(served...)
	}
	pairs := make([]resp.Value, 0, len(served)/2)
	for pair := range slices.Chunk(served, 2) {
		pairs = append(pairs, resp.Array(pair...))
	}
	return resp.Array(pairs...)
}

func xread(c *core.Call) (resp.Value, error) {
	r, err := parseReading(c, false)
	if err != nil {
		return resp.Value{}, err
	}
	after := make([]stream.ID, len(r.keys))
	for i, key := range r.keys {
		s, err := core.Read[*value.Stream](c, key)
		if err != nil {
			return resp.Value{}, err
		}
		if after[i], err = startIn(s, r.ids[i]); err != nil {
			return resp.Value{}, err
		}
	}
	var served []resp.Value
	room := allowance{c: c}
	for i, key := range r.keys {
		// Redis also looks twice, which shows in its hits and misses.
		s, _ := core.Read[*value.Stream](c, key)
		if s == nil {
			continue
		}
		items, err := room.collect(s.After(after[i], r.count))
		if err != nil {
			return resp.Value{}, err
		} else if len(items) > 0 {
			served = append(served, resp.Bulk(key), resp.Array(items...))
		}
	}
	if served != nil {
		return streamsReply(c, served), nil
	}
	if r.blocks {
		// When the command runs again, "$" must still mean the end as it is now.
		c.Args = slices.Clone(c.Args)
		for i, word := range r.ids {
			if arg.Is(word, "$") {
				c.Args[len(c.Args)-len(r.ids)+i] = after[i].String()
			}
		}
		if c.Block(r.keys, value.TypeStream, r.deadline) {
			return resp.Value{}, nil
		}
	}
	return resp.NullArray(), nil
}

// startIn is the ID after which XREAD reads a stream, which may be nil.
func startIn(s *value.Stream, word string) (id stream.ID, err error) {
	switch arg.Keyword(word) {
	case ">":
		err = resp.Error("ERR The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.")
	case "$":
		if s != nil {
			id = s.Log().LastID
		}
	case "+":
		if s != nil && s.Len() > 0 {
			id, _ = s.TopID().Prev()
		}
	default:
		id, err = parseID(word)
	}
	return id, err
}

// source is one stream of an XREADGROUP.
type source struct {
	key   string
	group value.Group
	// after is where the consumer's history is read from, or MaxID for new entries.
	after stream.ID
}

func (r *reading) source(c *core.Call, key, word string) (src source, err error) {
	s, err := open(c, key)
	if err != nil {
		return src, err
	}
	g, found := s.Group(r.group)
	if !found {
		return src, core.Errorf("NOGROUP No such key '%s' or consumer group '%s' in XREADGROUP with GROUP option", arg.Quoted(key), arg.Quoted(r.group))
	}
	src = source{key, g, stream.MaxID()}
	switch keyword := arg.Keyword(word); keyword {
	case ">":
	case "$", "+":
		err = core.Errorf("ERR The %[1]s ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer by "+
			"specifying a proper ID, or use the > ID to get new messages. The %[1]s ID would just return an empty result set.", keyword)
	default:
		src.after, err = parseID(word)
	}
	return src, err
}

func xreadgroup(c *core.Call) (resp.Value, error) {
	r, err := parseReading(c, true)
	if err != nil {
		return resp.Value{}, err
	}
	sources := make([]source, len(r.keys))
	for i, key := range r.keys {
		if sources[i], err = r.source(c, key, r.ids[i]); err != nil {
			return resp.Value{}, err
		}
	}
	room := allowance{c: c}
	if err := r.admitNew(&room, sources); err != nil {
		return resp.Value{}, err
	}
	var served []resp.Value
	for _, src := range sources {
		c.Find(src.key, core.ForRead) // the second hit, as in xread
		items, err := r.serve(&room, src)
		if err != nil {
			return resp.Value{}, err
		}
		if len(items) > 0 {
			c.Wrote(src.key)
		}
		if len(items) > 0 || src.after != stream.MaxID() {
			served = append(served, resp.Bulk(src.key), resp.Array(items...))
		}
	}
	if served != nil {
		return streamsReply(c, served), nil
	}
	if !r.blocks || !c.Block(r.keys, value.TypeStream, r.deadline) {
		return resp.NullArray(), nil
	}
	if at, found := r.nextClaim(sources); found {
		c.RetryAt(at)
	}
	return resp.Value{}, nil
}

// admitNew finds room for all the new entries before a group moves past any,
// so that an error loses none of them.
func (r *reading) admitNew(room *allowance, sources []source) error {
	for _, src := range sources {
		if src.after != stream.MaxID() {
			continue
		}
		left := r.count
		for e := range src.group.State().Unread() {
			if err := room.admit(e); err != nil {
				return err
			}
			if left--; left == 0 {
				break
			}
		}
	}
	return nil
}

func (r *reading) serve(room *allowance, src source) (items []resp.Value, err error) {
	consumer := attend(room.c, src.key, src.group, r.consumer)
	if src.after != stream.MaxID() {
		r.claims = false // in Redis, also for the streams that follow
		return room.collect(slices.Values(consumer.ReadAgain(src.after, r.count)))
	}
	// With CLAIM, each entry also says how long it was idle and how often it had been delivered.
	var fresh []resp.Value
	left := r.count
	if r.claims {
		for _, taken := range consumer.ReadIdle(r.minIdle, r.count) {
			if err := room.admit(taken.Entry); err != nil {
				return nil, err
			}
			items = append(items, entryReply(taken.Entry, resp.Int(taken.Idle), resp.Int(taken.Deliveries)))
			if left--; left == 0 {
				return items, nil
			}
		}
		fresh = []resp.Value{resp.Int(0), resp.Int(0)}
	}
	for e := range consumer.ReadNew(max(left, 0), r.noAck) {
		items = append(items, entryReply(e, fresh...))
	}
	return items, nil
}

// nextClaim is when a pending entry will first have been idle long enough to claim.
func (r *reading) nextClaim(sources []source) (at int64, found bool) {
	if !r.claims {
		return 0, false
	}
	at = math.MaxInt64
	for _, src := range sources {
		if delivered, pending := src.group.LongestIdle(); pending && r.minIdle < at-delivered {
			at, found = delivered+r.minIdle, true
		}
	}
	return at, found
}
