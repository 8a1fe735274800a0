package streamcmd

import (
	"cmp"
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	usualClaims = 100
	// XAUTOCLAIM looks at this many pending entries for each that it may claim.
	attemptsPerClaim = 10
	// Redis makes room for COUNT IDs at the start. Above the first of these that
	// passes a process's address space, and above the second, an integer.
	mostAllocatedClaims = 1 << 47 / stream.IDSize
	mostClaims          = math.MaxInt64 / stream.IDSize
)

// claimer gathers the reply while a consumer takes entries over.
type claimer struct {
	consumer value.Consumer
	rule     value.ClaimRule
	room     allowance
	claimed  []resp.Value
	vanished []resp.Value
}

func newClaimer(c *core.Call, g value.Group, rule value.ClaimRule) *claimer {
	return &claimer{consumer: attend(c, c.Args[1], g, c.Args[3]), rule: rule, room: allowance{c: c}}
}

func (k *claimer) claim(id stream.ID) error {
	e, outcome := k.consumer.Claim(id, k.rule)
	switch {
	case outcome == value.NotClaimed:
		return nil
	case outcome == value.Vanished:
		k.vanished = append(k.vanished, idReply(id))
	case k.rule.JustID:
		k.claimed = append(k.claimed, idReply(id))
	default:
		k.claimed = append(k.claimed, entryReply(e))
	}
	if c := k.room.c; k.settled() == 1 {
		c.Wrote(c.Args[1])
	}
	return k.room.admit(e)
}

func (k *claimer) settled() int64 { return int64(len(k.claimed) + len(k.vanished)) }

// intFor reads an integer, and names it in the error.
func intFor(word, what string) (int64, error) {
	n, err := arg.Int(word)
	if err != nil {
		return 0, core.Errorf("ERR Invalid %s", what)
	}
	return n, nil
}

// parseClaim reads XCLAIM's words from min-idle-time on. The IDs end at the first word that is none.
func parseClaim(words []string, now int64) (ids []stream.ID, rule value.ClaimRule, lastID stream.ID, err error) {
	rule = value.ClaimRule{DeliveredAt: now, Deliveries: stream.Unknown}
	rule.MinIdle, err = intFor(words[0], "min-idle-time argument for XCLAIM")
	for words = words[1:]; len(words) > 0; words = words[1:] {
		id, invalid := parseID(words[0])
		if invalid != nil {
			break
		}
		ids = append(ids, id)
	}
	for len(words) > 0 && err == nil {
		used := 2
		switch keyword, more := arg.Keyword(words[0]), len(words) > 1; {
		case keyword == "force":
			rule.Force, used = true, 1
		case keyword == "justid":
			rule.JustID, used = true, 1
		case keyword == "idle" && more:
			rule.DeliveredAt, err = intFor(words[1], "IDLE option argument for XCLAIM")
			rule.DeliveredAt = now - rule.DeliveredAt
		case keyword == "time" && more:
			rule.DeliveredAt, err = intFor(words[1], "TIME option argument for XCLAIM")
		case keyword == "retrycount" && more:
			rule.Deliveries, err = intFor(words[1], "RETRYCOUNT option argument for XCLAIM")
		case keyword == "lastid" && more:
			lastID, err = parseID(words[1])
		default:
			used, err = 1, core.Errorf("ERR Unrecognized XCLAIM option '%s'", arg.Quoted(words[0]))
		}
		words = words[used:]
	}
	// The client's clock may be off, which is no reason to fail.
	if rule.DeliveredAt < 0 || rule.DeliveredAt > now {
		rule.DeliveredAt = now
	}
	return ids, rule, lastID, err
}

func xclaim(c *core.Call) (resp.Value, error) {
	g, err := groupOf(c, open)
	if err != nil {
		return resp.Value{}, err
	}
	ids, rule, lastID, err := parseClaim(c.Args[4:], c.Now())
	if err != nil {
		return resp.Value{}, err
	}
	if g.SkipTo(lastID) {
		c.Wrote(c.Args[1])
	}
	k := newClaimer(c, g, rule)
	for _, id := range ids {
		if err := k.claim(id); err != nil {
			return resp.Value{}, err
		}
	}
	if rule.Force && len(k.claimed) > 0 {
		c.Signal(c.Args[1]) // consumers that wait to claim may have a new entry to wait for
	}
	return resp.Array(k.claimed...), nil
}

// parseSweep reads XAUTOCLAIM's words from min-idle-time on.
func parseSweep(words []string, now int64) (start stream.ID, rule value.ClaimRule, count int64, err error) {
	rule, count = value.ClaimRule{DeliveredAt: now, Deliveries: stream.Unknown}, usualClaims
	if rule.MinIdle, err = intFor(words[0], "min-idle-time argument for XAUTOCLAIM"); err == nil {
		start, err = parseLow(words[1])
	}
	for words = words[2:]; len(words) > 0 && err == nil; words = words[1:] {
		switch {
		case arg.Is(words[0], "justid"):
			rule.JustID = true
		case len(words) > 1 && arg.Is(words[0], "count"):
			words = words[1:]
			count, err = arg.IntIn(words[0], 1, mostClaims, resp.Error("ERR COUNT must be > 0"))
		default:
			err = arg.ErrSyntax
		}
	}
	return start, rule, count, err
}

func xautoclaim(c *core.Call) (resp.Value, error) {
	g, errGroup := groupOf(c, open)
	start, rule, count, err := parseSweep(c.Args[4:], c.Now())
	if err := cmp.Or(err, errGroup); err != nil {
		return resp.Value{}, err
	}
	if count >= mostAllocatedClaims {
		return resp.Value{}, resp.Error("ERR Insufficient memory, failed allocating transient memory, COUNT too high.")
	}
	k := newClaimer(c, g, rule)
	cursor, more := g.NextPending(start)
	for attempts := count * attemptsPerClaim; more && attempts > 0 && k.settled() < count; attempts-- {
		if err := k.claim(cursor); err != nil {
			return resp.Value{}, err
		}
		if cursor, more = cursor.Next(); more {
			cursor, more = g.NextPending(cursor)
		}
	}
	return resp.Array(idReply(cursor), resp.Array(k.claimed...), resp.Array(k.vanished...)), nil
}
