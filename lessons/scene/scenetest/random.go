package scenetest

import (
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// In a pattern, K is a key, T any text, N a small number and F a score. Keys are
// named for their type, so that most commands succeed.
var patterns = strings.Split(`SET sK T|SET sK T EX 5|SET sK N|APPEND sK T|GET sK|GETRANGE sK N N|SETRANGE sK 700 T|INCR sK|GETDEL sK|MSET T T T T T T T T T T T T|MGET sK sK T
SETBIT bK 77 1|SETBIT bK 90000 1|BITCOUNT bK|BITPOS bK 1|BITFIELD bK SET u8 60 N|PFADD pK T T T|PFCOUNT pK|PFMERGE pK pK
RPUSH lK T T T|LPUSH lK T T|LPOP lK|RPOP lK 2|LPOP lK 3|LINDEX lK N|LSET lK N T|LRANGE lK N N|LTRIM lK N N|LREM lK N T|LINSERT lK BEFORE T T|LMOVE lK lK LEFT RIGHT|LPOS lK T
HSET hK T T T T|HGET hK T|HDEL hK T T|HGETALL hK|HEXPIRE hK 5 FIELDS 1 T|HSCAN hK 0 COUNT 2|HINCRBY hK T N|HRANDFIELD hK 2
SADD eK T T T|SADD eK N N N|SADD eK 70000|SREM eK T N|SPOP eK 2|SISMEMBER eK N|SINTER eK eK|SDIFF eK eK eK|SUNIONSTORE eK eK eK|SINTERCARD 2 eK eK|SSCAN eK 0
ZADD zK F T F T F T|ZINCRBY zK F T|ZREM zK T T|ZRANK zK T|ZSCORE zK T|ZRANGE zK N N|ZRANGE zK F F BYSCORE REV|ZPOPMAX zK 2|ZREMRANGEBYRANK zK N N|ZCOUNT zK F F|ZUNIONSTORE zK 2 zK zK
GEOADD gK N N T N N T|GEOSEARCH gK FROMLONLAT 0 0 BYRADIUS 500 km|GEOPOS zK T
XADD xK * T T|XADD xK MAXLEN 2 * T T T T|XRANGE xK - +|XGROUP CREATE xK T 0 MKSTREAM|XREADGROUP GROUP T T COUNT 2 STREAMS xK >|XDEL xK 1798761600000-1|XACK xK T 1798761600000-0
DEL sK lK hK eK zK T|EXPIRE lK 3|RENAME zK T|COPY hK T|TYPE T|KEYS *|SCAN N COUNT 2|RANDOMKEY|SORT lK ALPHA STORE lK|MOVE eK 1|SELECT 0
MULTI|EXEC|EXEC|WATCH sK|PUBLISH T T|NOSUCH T`, "|")

// texts are few, so that commands meet each other's elements, and awkward.
var texts = []string{
	"a", "b", "c", "d", "e", "7", "", " ", "user:1", "user:2:name", ":", "::", "寿司", "天ぷら定食の大盛りをください", "👩‍👩‍👧", "e\u0301",
	"\x1b[2J", "\x1b]0;x\a", "\x9b31m", "\u009b1m", "\u202eab", "\r\n", "\x00\xff", "{{.count}}", strings.Repeat("長い", 200), strings.Repeat("x", 70),
}

// Shrunk lowers every threshold, so that a few elements reach each encoding.
const Shrunk = "CONFIG SET list-max-listpack-size 3 hash-max-listpack-entries 2 set-max-listpack-entries 3 set-max-intset-entries 4 " +
	"zset-max-listpack-entries 2 stream-node-max-entries 2 hll-sparse-max-bytes 30"

// Commands draws commands on a few keys of every type. With prefixes, it draws
// only those that start with one.
func Commands(prefixes ...string) *rapid.Generator[[]string] {
	var chosen []string
	for _, group := range patterns {
		for pattern := range strings.SplitSeq(group, "\n") {
			wanted := len(prefixes) == 0
			for _, prefix := range prefixes {
				wanted = wanted || strings.HasPrefix(pattern, prefix)
			}
			if wanted {
				chosen = append(chosen, pattern)
			}
		}
	}
	return rapid.Custom(func(t *rapid.T) []string {
		words := strings.Fields(rapid.SampledFrom(chosen).Draw(t, "command"))
		for i, word := range words {
			switch {
			case word == "T":
				words[i] = rapid.SampledFrom(texts).Draw(t, "text")
			case word == "N":
				words[i] = strconv.Itoa(rapid.IntRange(-4, 6).Draw(t, "number"))
			case word == "F":
				words[i] = rapid.SampledFrom([]string{"1", "2", "3", "0", "-2.5", "1e308", "-1e308", "inf", "-inf"}).Draw(t, "score")
			case len(word) == 2 && word[1] == 'K':
				words[i] = word[:1] + rapid.SampledFrom([]string{"", "", ":2"}).Draw(t, "key")
			}
		}
		return words
	})
}
