package generate

import (
	"fmt"
	"strconv"
	"strings"

	"kvtutor/engine/table"
)

// thresholds are the settings that a round may lower, so that small values cross them.
var thresholds = []struct{ name, usual, low string }{
	{"list-max-listpack-size", "-2", "4"},
	{"hash-max-listpack-entries", "512", "4"},
	{"hash-max-listpack-value", "64", "8"},
	{"set-max-intset-entries", "512", "4"},
	{"set-max-listpack-entries", "128", "5"},
	{"set-max-listpack-value", "64", "8"},
	{"zset-max-listpack-entries", "128", "4"},
	{"zset-max-listpack-value", "64", "8"},
	{"stream-node-max-entries", "100", "3"},
	{"hll-sparse-max-bytes", "3000", "40"},
}

// usualSettings undoes whatever a round has set.
func usualSettings() []string {
	args := []string{"CONFIG", "SET", "notify-keyspace-events", ""}
	for _, t := range thresholds {
		args = append(args, t.name, t.usual)
	}
	return args
}

func (g *generator) setUp() []move {
	var moves []move
	add := func(format string, args ...any) { moves = append(moves, move{fmt.Sprintf(format, args...)}) }
	low := g.oneIn(2)
	for _, t := range thresholds {
		if low {
			add("CONFIG SET %s %s", t.name, t.low)
		}
	}
	size := func(limit int) int {
		if low || !g.oneIn(3) {
			return 1 + g.IntN(8)
		}
		return limit - 2 + g.IntN(4)
	}
	for n := 1; n <= 2; n++ {
		add("SET string%d %s", n, g.pick("10", "-3", "1.5", "hello", "9223372036854775806", "{ab*17}", "{v*100}"))
		add("RPUSH list%d {1..%d} %s", n, size(127), g.pick("m{i}", "{i}", "{v*61}"))
		add("HSET hash%d {1..%d} m{i} %s", n, size(512), g.pick("v{i}", "{i}"))
		if g.oneIn(2) {
			add("SADD set%d {1..%d} {i}", n, size(512))
		} else {
			add("SADD set%d {1..%d} m{i}", n, size(128))
		}
		// Ranges by name are defined only where all the scores are equal.
		add("ZADD sorted-set%d {1..%d} %s m{i}", n, size(128), g.pick("{i}", "{i}.5", "0"))
		add("ZADD %s%d {1..%d} 0 m{i}", lexKey, n, size(128))
		add("PFADD hyperloglog%d {1..%d} m{i}", n, size(1650))
		add("GEOADD geo%d {1..%d} 13.{i} 38.{i}1 m{i}", n, size(128))
		add("{1..%d} XADD stream%d {i}-0 m1 v{i}", size(100), n)
		add("XGROUP CREATE stream%d g1 0", n)
		add("XREADGROUP GROUP g1 c1 COUNT 3 STREAMS stream%d >", n)
	}
	add("MSET weight:m1 3 weight:m2 1 weight:m3 2 weight:1 9 weight:2 8")
	if g.listened = g.oneIn(5); g.listened {
		moves = append(moves, move{"CONFIG SET notify-keyspace-events KEAnmoc", "@3 PSUBSCRIBE __keyevent*"})
	}
	return moves
}

const helloDigest = "9555e8555c62dcfd"

// lexKey starts the names of the sorted sets that only ranges by name use.
const lexKey = "lex"

func (g *generator) key(group string) string {
	if group == "bitmap" {
		group = "string"
	}
	types := []string{"string", "list", "hash", "set", "sorted-set", "hyperloglog", "geo", "stream"}
	if group == "generic" || group == "transactions" || g.oneIn(12) {
		group = g.pick(types...)
	}
	return group + g.pick("1", "1", "1", "2", "2", "3")
}

func (g *generator) value(c *table.Command, a *table.Arg) string {
	if a.Kind == table.Key {
		return g.key(c.Group)
	}
	if !g.oneIn(25) {
		if word, known := g.named(c, a.Name); known {
			return word
		}
	}
	switch a.Kind {
	case table.Integer:
		return g.integer()
	case table.Double:
		return g.float()
	case table.UnixTime:
		return g.pick("4102444800", "4102444801", "4102444800000", "4102444800999", "281474976710655", "281474976710656", g.integer())
	case table.Pattern:
		return g.pick("*", "m*", "m?", "*1", "[a-m]*", "[^m]*", `m\1`, "s*[12]", "[", "weight:*", "weight:*", "hash1->m1", "hash*->m1", "#", "nosort")
	}
	return g.element()
}

// named makes a value for an argument whose name says more than its kind.
func (g *generator) named(c *table.Command, name string) (word string, known bool) {
	isRange := name == "min" || name == "max" || name == "start" || name == "stop" || name == "end"
	switch {
	case c.Group == "stream" && (isRange || strings.HasSuffix(name, "id") && name != "pid" && name != "iid"):
		if c.Name == "xreadgroup" && !g.oneIn(3) {
			return ">", true
		}
		if (c.Name == "xadd" || name == "last-id") && !g.oneIn(4) {
			return g.newID() + g.pick("", "-0", "-1", "-*"), true
		}
		return g.streamID(name), true
	case isRange && strings.Contains(c.Name, "lex"):
		return g.lexBound(), true
	case isRange && (strings.Contains(c.Name, "score") || c.Name == "zcount"):
		return g.pick("", "", "(") + g.float(), true
	case isRange && (c.Name == "zrange" || c.Name == "zrangestore"):
		return g.pick(g.integer(), g.integer(), g.integer(), "("+g.float(), g.lexBound()), true
	case name == "offset" && strings.HasPrefix(c.Name, "bitfield"):
		return g.pick("#0", "#1", "#-1", "#", g.integer(), g.integer()), true
	case name == "bit", name == "value" && c.Name == "setbit", strings.HasSuffix(name, "db"), strings.HasPrefix(name, "index") && c.Group != "list":
		return g.pick("0", "0", "1"), true
	}
	switch name {
	case "group":
		return g.pick("g1", "g1", "g1", "g2"), true
	case "consumer":
		return g.pick("c1", "c1", "c2"), true
	case "threshold":
		return g.pick(g.integer(), g.streamID(name)), true
	case "cursor":
		return "0", true
	case "type":
		return g.pick("string", "list", "hash", "set", "zset", "stream"), true
	case "encoding":
		return g.pick("u1", "u8", "i8", "i5", "u16", "i32", "u63", "i64", "u64", "i0", "I4"), true
	case "longitude":
		return g.pick("13.1", "13.361389", "15.087269", "0", "-122.27", "180", "-180", "179.99"), true
	case "latitude":
		return g.pick("38.11", "38.115556", "37.502669", "0", "-33.9", "85.05112878", "-85", "86"), true
	case "radius", "width", "height":
		return g.pick("0", "1", "50", "200.5", "5000", "100000", "40000000"), true
	case "comparison":
		return g.pick("10", "hello", g.element()), true
	case "serialized-value": // Redis's DUMP of "hello" and of 10
		return g.pick("\x00\x05hello\x0e\x00\x11)\a\t6\a4{", "\x00\xc0\n\x0e\x00\x1c\xc4\x8f:]\x9dw\xca"), true
	case "digest":
		return g.pick(helloDigest, "0000000000000000"), true
	}
	return "", false
}

func (g *generator) integer() string {
	switch g.IntN(12) {
	case 0:
		return g.pick("9223372036854775807", "-9223372036854775808", "9223372036854775806", "-9223372036854775807",
			"9223372036854775808", "4611686018427387904", "2147483647", "2147483648", "-2147483649", "4294967296")
	case 1:
		return g.pick("63", "64", "100", "127", "128", "129", "255", "512", "-128", "1000")
	case 2, 3:
		return strconv.Itoa(-1 - g.IntN(4))
	}
	return strconv.Itoa(g.IntN(7))
}

func (g *generator) float() string {
	switch g.IntN(8) {
	case 0:
		return g.pick("inf", "-inf", "+inf", "-inf", "+inf", "nan", "-0", "1e308", "-1.7976931348623157e308", "5e-324", "1e400", "1e-400",
			"0x10", "1e17", "1e23", ".5", "5.", "1e", "infinity", "9007199254740993", "3.0e3")
	case 1:
		return strconv.FormatFloat(g.NormFloat64()*100, 'g', 1+g.IntN(17), 64)
	case 2, 3:
		return g.pick("0.1", "0.2", "1.5", "2.5", "-1.5", "3.14")
	}
	return g.integer()
}

func (g *generator) element() string {
	switch g.IntN(12) {
	case 0:
		return fmt.Sprintf("{v*%s}", g.pick("8", "9", "33", "34", "35", "44", "45", "64", "65", "65", "9000"))
	case 1:
		return g.junk()
	case 2, 3, 4:
		return g.integer()
	case 5:
		return "m" + strconv.Itoa(g.IntN(600))
	}
	return "m" + strconv.Itoa(1+g.IntN(6))
}

func (g *generator) lexBound() string {
	return g.pick("-", "+", "["+g.element(), "("+g.element(), "[m", "(n")
}

func (g *generator) streamID(name string) string {
	n := strconv.Itoa(g.IntN(10))
	switch {
	case name == "start" && g.oneIn(2):
		return "-"
	case name == "end" && g.oneIn(2):
		return "+"
	case g.oneIn(8):
		return g.pick("-", "+", "$", ">", "("+n, "("+n+"-0", "0-0", "1-", "-1", "1-2-3", n+"-18446744073709551615",
			"18446744073709551615-18446744073709551615", "18446744073709551616")
	}
	return g.pick(n, n+"-0", n+"-0", n+"-0", n+"-1", n+"-*", strconv.Itoa(g.latest-g.IntN(5)))
}

func (g *generator) newID() string {
	g.latest += g.IntN(3)
	return strconv.Itoa(g.latest)
}

func (g *generator) junk() string {
	return g.pick("", " ", "x", "1 ", " 1", "+1", "01", "-0", "1.0", "1e2", "-", "(", "a b", "\xff\r\n", "日本",
		"NX", "COUNT", "LIMIT", "WITHSCORES", "FIELDS", g.integer(), g.float())
}
