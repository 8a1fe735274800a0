package generate

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// tame turns a command into lines on which two real servers would agree. It
// works on the finished words, since a spoilt command may still be a valid one.
func (g *generator) tame(c *table.Command, args []string) move {
	w := words(args)
	g.tameClock(c, w)
	tameSize(c, w)
	if strings.Contains(c.Name, "lex") || w.has("BYLEX") {
		useLexKey(c, w)
	}
	relaxation, randomKey := relax(c, w)
	if strings.HasPrefix(c.Name, "sort") && g.listened && w.has("BY") {
		relaxation = "~any" // it misses keys in the order of a hash table
	}
	randomKey = append(randomKey, avoidKnownDifferences(c, w)...)
	if strings.HasSuffix(c.Name, "scan") && w.at(len(c.Keys(w))+1) == "0" && g.oneIn(2) {
		w, relaxation = append(w, "COUNT", "100000"), "~unordered=2" // the whole of it in one page
	}
	m := move{strings.TrimSpace(relaxation + " " + resp.Quote(w...))}
	for _, key := range randomKey {
		m = append(m, resp.Quote("TYPE", key), resp.Quote("DEL", key))
	}
	return m
}

type words []string

func (w words) at(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i]
}

// after lists the positions that follow any of these keywords.
func (w words) after(keywords ...string) []int {
	var found []int
	for i := 1; i < len(w); i++ {
		if slices.Contains(keywords, strings.ToUpper(w[i])) {
			found = append(found, i+1)
		}
	}
	return found
}

func (w words) has(keyword string) bool { return len(w.after(keyword)) > 0 }

// avoid replaces the numbers at these positions that lie strictly between low and high.
func (w words) avoid(low, high float64, instead int64, positions ...int) {
	for _, i := range positions {
		// Redis reads a timeout as a long double, in which 1e-400 is not zero.
		n, _, err := big.ParseFloat(w.at(i), 0, 64, big.ToNearestEven)
		if err == nil && n.Cmp(big.NewFloat(low)) > 0 && n.Cmp(big.NewFloat(high)) < 0 {
			w[i] = strconv.FormatInt(instead, 10)
		}
	}
}

// tameClock keeps outcomes from depending on the millisecond in which a command runs.
func (g *generator) tameClock(c *table.Command, w words) {
	// No deadline is near, and no two are equal, which would leave GT and LT to chance.
	lifetimes := w.after("EX", "PX")
	switch c.Name {
	case "expire", "pexpire", "hexpire", "hpexpire", "setex", "psetex", "restore":
		lifetimes = append(lifetimes, 2)
	}
	for _, i := range lifetimes {
		w.avoid(0, 9e18, 1e7+g.Int64N(1e11), i)
	}

	const never = 1e13 // milliseconds
	switch c.Name {
	case "msetex": // stores keys whose deadline has passed, for the next background cycle to find
		const future = 4102444800000
		w.avoid(0, future/1000, future/1000, w.after("EXAT")...)
		w.avoid(0, future, future, w.after("PXAT")...)
	case "blmpop", "bzmpop":
		w.avoid(0, 1000, 1000, 1)
	case "xread", "xreadgroup":
		w.avoid(0, never, never, w.after("BLOCK", "CLAIM")...)
		w.avoid(math.Inf(-1), 1, never, w.after("CLAIM")...) // what it claims comes in the order of delivery times
	case "xclaim", "xautoclaim":
		w.avoid(0, never, never, 4)
	case "xpending":
		w.avoid(0, never, never, w.after("IDLE")...)
	case "xadd":
		for _, i := range w.after("*") {
			w[i-1] = g.newID() + "-*"
		}
	default:
		if c.Has(table.Blocking) {
			w.avoid(0, 1000, 1000, len(w)-1)
		}
	}
}

// tameSize keeps a valid command from making half a gigabyte, or an endless reply.
func tameSize(c *table.Command, w words) {
	switch c.Name {
	case "setrange", "setbit":
		w.avoid(1000, 1<<32, 1000, 2)
	case "bitfield":
		for _, i := range w.after("SET", "INCRBY") {
			w.avoid(1000, 1<<32, 1000, i+1)
		}
	case "srandmember", "hrandfield", "zrandmember":
		if w.at(2) != strconv.Itoa(math.MinInt64) {
			w.avoid(math.Inf(-1), -1000, -1000, 2)
		}
	}
}

// avoidKnownDifferences steers round those in docs/compatibility.md, and names
// any key that may now hold one.
func avoidKnownDifferences(c *table.Command, w words) (keys []string) {
	switch {
	case c.Name == "set" && w.has("GET"):
		// Redis answers a digest of the wrong length twice.
		for _, i := range w.after("IFDEQ", "IFDNE") {
			if i < len(w) && len(w[i]) != len(helloDigest) {
				w[i] = helloDigest
			}
		}
	// A stored distance's last digit depends on the C library's sine.
	case c.Name == "geosearchstore" && w.has("STOREDIST"):
		keys = append(keys, w.at(1))
	case c.Group == "geo":
		for _, i := range w.after("STOREDIST") {
			keys = append(keys, w.at(i))
		}
	}
	return keys
}

// useLexKey points a range by name at a sorted set whose scores are all equal.
func useLexKey(c *table.Command, w words) {
	source := 1
	if c.Name == "zrangestore" {
		source = 2
	}
	for _, group := range []string{"sorted-set", "geo"} {
		if n, found := strings.CutPrefix(w.at(source), group); found {
			w[source] = lexKey + n
		}
	}
}

// relax names the relaxation that a command's reply needs, and any key whose
// value it leaves to chance.
func relax(c *table.Command, w words) (relaxation string, randomKeys []string) {
	switch c.Name {
	case "smembers", "sinter", "sunion", "sdiff", "hkeys", "hvals", "keys":
		return "~unordered", nil
	case "hgetall":
		return "~unordered-pairs", nil
	case "srandmember", "hrandfield", "zrandmember", "randomkey", "dump":
		return "~random", nil
	case "spop":
		return "~random", []string{w.at(1)}
	case "scan", "sscan", "hscan", "zscan":
		return "~any", nil
	case "ttl", "pttl", "expiretime", "pexpiretime", "httl", "hpttl", "hexpiretime", "hpexpiretime", "object|idletime":
		return "~time", nil
	case "xpending":
		return "~time=3", nil
	case "xinfo|consumers":
		return "~time=idle,inactive", nil
	case "xinfo|stream":
		if w.has("FULL") {
			return "~time", nil
		}
	case "sort", "sort_ro":
		return relaxSort(w)
	}
	return "", nil
}

// relaxSort allows for ties under BY with ALPHA, and for a set that BY leaves unsorted.
func relaxSort(w words) (relaxation string, randomKeys []string) {
	unsorted := slices.ContainsFunc(w.after("BY"), func(i int) bool { return w.has("ALPHA") || !strings.Contains(w.at(i), "*") })
	if !unsorted {
		return "", nil
	}
	for _, i := range w.after("STORE") {
		randomKeys = append(randomKeys, w.at(i))
	}
	if w.has("LIMIT") {
		return "~any", randomKeys
	}
	return "~unordered", randomKeys
}
