package advice

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
	"kvtutor/lessons/review"
)

func failedWith(e *review.Event, start string) bool {
	return e.Facts.Reply.IsError() && strings.HasPrefix(e.Facts.Reply.Str, start)
}

// counterparts gives each type's commands to read, to add, to count and to remove.
var counterparts = map[value.Type][4]string{
	value.TypeString: {"GET", "SET", "STRLEN", "DEL"},
	value.TypeList:   {"LRANGE", "RPUSH", "LLEN", "LREM"},
	value.TypeHash:   {"HGET", "HSET", "HLEN", "HDEL"},
	value.TypeSet:    {"SMEMBERS", "SADD", "SCARD", "SREM"},
	value.TypeZSet:   {"ZRANGE", "ZADD", "ZCARD", "ZREM"},
	value.TypeStream: {"XRANGE", "XADD", "XLEN", "XDEL"},
}

func wrongType(a *Adviser, e *review.Event) text.Message {
	if !failedWith(e, string(core.ErrWrongType)) || e.Command.KeyType() == "" {
		return text.Message{}
	}
	for _, use := range e.Command.KeyUses(e.Args) {
		key := e.Args[use.At]
		held := a.engine.Describe(e.DB, key).Type
		if held == value.TypeNone || held.String() == e.Command.KeyType() || use.Flags&table.OW != 0 {
			continue
		}
		fits := counterparts[held]
		instead := fits[0]
		switch name := e.Command.Name; {
		case use.Flags&table.Delete != 0:
			instead = fits[3]
		case use.Flags.Writes():
			instead = fits[1]
		case strings.HasSuffix(name, "len") || strings.HasSuffix(name, "card"):
			instead = fits[2]
		}
		return say("wrong_type", "key", review.Shown(key), "type", say("type_"+held.String()),
			"command", e.Command.Title(), "wanted", say("type_"+e.Command.KeyType()), "instead", instead)
	}
	return text.Message{}
}

func bareTTL(_ *Adviser, e *review.Event) text.Message {
	if e.Command.Name != "set" || len(e.Args) != 4 || e.Args[2] == "=" || !e.Facts.Reply.IsError() {
		return text.Message{}
	}
	if seconds, ok := e.Number(3); ok && seconds > 0 {
		return say("bare_ttl", "key", review.Shown(e.Args[1]), "value", review.Shown(e.Args[2]), "seconds", seconds)
	}
	return text.Message{}
}

func equalsSign(_ *Adviser, e *review.Event) text.Message {
	if e.Facts.Reply.IsError() && slices.Contains(e.Args, "=") {
		return say("equals_sign")
	}
	return text.Message{}
}

// unquotedSpace knows a value of several words by the lack of any option among them.
func unquotedSpace(_ *Adviser, e *review.Event) text.Message {
	if e.Command.Name != "set" || !failedWith(e, "ERR syntax") || slices.Contains(e.Args, "=") {
		return text.Message{}
	}
	if _, isNumber := e.Number(3); isNumber || slices.Contains(table.Read(e.Args).Roles[3:], table.RoleOption) {
		return text.Message{}
	}
	return say("unquoted_space", "key", review.Shown(e.Args[1]), "value", review.Shown(strings.Join(e.Args[2:], " ")))
}

func commas(_ *Adviser, e *review.Event) text.Message {
	at := slices.IndexFunc(e.Args[:len(e.Args)-1], func(word string) bool { return strings.HasSuffix(word, ",") && !strings.Contains(word, " ") })
	if at < 0 {
		return text.Message{}
	}
	return say("commas", "word", review.Shown(e.Args[at]))
}

func sortWithoutAlpha(_ *Adviser, e *review.Event) text.Message {
	if strings.HasPrefix(e.Command.Name, "sort") && failedWith(e, "ERR One or more scores") {
		return say("sort_alpha")
	}
	return text.Message{}
}

func globInDelete(_ *Adviser, e *review.Event) text.Message {
	if name, reply := e.Command.Name, e.Facts.Reply; name != "del" && name != "unlink" || reply.IsError() || reply.Int == int64(len(e.Args)-1) {
		return text.Message{}
	}
	if at := slices.IndexFunc(e.Args[1:], func(key string) bool { return strings.Contains(key, "*") }); at >= 0 {
		return say("delete_glob", "command", e.Command.Title(), "pattern", review.Shown(e.Args[1+at]))
	}
	return text.Message{}
}

func swappedRange(_ *Adviser, e *review.Event) text.Message {
	if e.Facts.Reply.IsError() || len(e.Facts.Reply.Items) > 0 {
		return text.Message{}
	}
	reversed := e.Command.Name == "zrange" && e.Has(4, "REV")
	ascends := false
	switch name := e.Command.Name; {
	case name == "zrevrangebyscore" || reversed && e.Has(4, "BYSCORE"):
		ascends = score(e.Args[2]) < score(e.Args[3])
	case name == "zrevrangebylex" || reversed && e.Has(4, "BYLEX"):
		low, high := e.Args[2], e.Args[3]
		ascends = low != high && (low == "-" || high == "+" || low != "+" && high != "-" && low[1:] < high[1:])
	case name == "xrevrange":
		ascends = e.Args[2] == "-" || e.Args[3] == "+"
	}
	if !ascends {
		return text.Message{}
	}
	return say("swapped_range", "high", review.Shown(e.Args[3]), "low", review.Shown(e.Args[2]))
}

func score(bound string) float64 {
	// The engine has accepted it, and one out of range comes back as an infinity.
	f, _ := strconv.ParseFloat(strings.TrimPrefix(bound, "("), 64)
	return f
}

func roundedScore(_ *Adviser, e *review.Event) text.Message {
	if e.Command.Name != "zadd" && e.Command.Name != "zincrby" || e.Facts.Reply.IsError() {
		return text.Message{}
	}
	const exact = 1 << 53
	// Options stand before the pairs, so the scores are found from the end.
	for i := len(e.Args) - 2; i >= 2; i -= 2 {
		typed := e.Args[i]
		stored := score(typed)
		if math.Abs(stored) < exact || math.IsInf(stored, 0) {
			continue
		}
		if whole, ok := new(big.Int).SetString(typed, 10); ok && whole.CmpAbs(big.NewInt(exact)) > 0 {
			return say("big_score", "typed", review.Shown(typed), "stored", review.Shown(strconv.FormatFloat(stored, 'f', 0, 64)))
		}
	}
	return text.Message{}
}

// millisecondTTL knows a time by its size: a round number of seconds, minutes or
// hours once divided by 1,000, and no round number of days as it stands.
func millisecondTTL(_ *Adviser, e *review.Event) text.Message {
	x, ok := e.Expiry()
	if !ok || !x.Seconds || e.Facts.Reply.IsError() {
		return text.Message{}
	}
	const hour, day, year = 3600, 24 * 3600, 365 * 24 * 3600
	switch days := x.Amount / day; {
	case !x.Relative && x.Amount > 1000*year:
		return say("millisecond_time", "amount", x.Amount, "years", text.Number((x.Amount-e.At/1000)/year))
	case !x.Relative || x.Amount%1000 != 0:
	case x.Amount >= 30_000 && x.Amount%30_000 == 0 && (x.Amount%day != 0 || days >= 500):
		span := say("days", "count", text.Number(days))
		if days < 2 {
			span = say("hours", "count", x.Amount/hour)
		}
		return say("millisecond_ttl", "amount", x.Amount, "span", span, "seconds", x.Amount/1000)
	}
	return text.Message{}
}

func (a *Adviser) followScan(e *review.Event) {
	if scan, ok := e.Scan(); ok && len(e.Facts.Reply.Items) == 2 {
		a.matches[e.Client] = loop{scan, e.Facts.Reply.Items[0].Str}
	}
}

func lostMatch(a *Adviser, e *review.Event) text.Message {
	scan, ok := e.Scan()
	last := a.matches[e.Client]
	if !ok || scan.Match != "" || scan.Cursor == "0" || scan.Cursor != last.next || scan.Key != last.Key || cmp.Or(last.Match, "*") == "*" {
		return text.Message{}
	}
	return say("lost_match", "pattern", review.Shown(last.Match))
}

func emptyPage(_ *Adviser, e *review.Event) text.Message {
	page := e.Facts.Reply.Items
	if _, ok := e.Scan(); !ok || len(page) != 2 || page[0].Str == "0" || len(page[1].Items) > 0 {
		return text.Message{}
	}
	return say("empty_page", "cursor", page[0].Str)
}

func noRollback(_ *Adviser, e *review.Event) text.Message {
	replies := e.Facts.Reply.Items
	if e.Command.Name != "exec" || !slices.ContainsFunc(replies, func(v resp.Value) bool { return !v.IsError() }) {
		return text.Message{}
	}
	if at := slices.IndexFunc(replies, resp.Value.IsError); at >= 0 {
		return say("no_rollback", "number", at+1)
	}
	return text.Message{}
}

func nothingToEvict(a *Adviser, e *review.Event) text.Message {
	policy := a.engine.Config.Policy
	chosen := e.Command.Name == "config|set" && e.Has(2, "maxmemory-policy") && !e.Facts.Reply.IsError()
	if !policy.Volatile() || !chosen && !failedWith(e, string(core.ErrOutOfMemory)) {
		return text.Message{}
	}
	for db := range core.Databases {
		if a.engine.DB(db).Volatile() > 0 {
			return text.Message{}
		}
	}
	return say("volatile", "policy", string(policy))
}
