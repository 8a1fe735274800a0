package advice_test

import (
	"strings"
	"testing"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/lessons/advice"
)

// notes runs lines on a new engine. NEXT stands for the cursor of the reply before.
func notes(t *testing.T, a *advice.Adviser, lines string) (said []string) {
	e, words, cursor := engine.New(engine.Options{}), text.New(text.English), ""
	client := e.Connect()
	for l := range strings.SplitSeq(lines, ";") {
		args, err := resp.Split(strings.Replace(l, "NEXT", cursor, 1))
		if err != nil {
			t.Fatal(err)
		}
		result := client.Do(args...)
		if len(result.Reply.Items) > 0 {
			cursor = result.Reply.Items[0].Str
		}
		if note := a.Advise(e, &result); !note.IsZero() {
			said = append(said, words.Say(note))
		}
	}
	return said
}

func TestEachNoteIsGivenOnce(t *testing.T) {
	many := strings.Repeat(" x", 1000)
	for lines, want := range map[string]string{
		"SET a 1 EX 60;SET a 2":                            "SET overwrote a and dropped its TTL",
		"SET a 1 EX 60;MULTI;SET a 2;EXEC":                 "KEEPTTL",
		"HSET u f v;GET u":                                 "u holds a hash, and GET is for a string. Try HGET.",
		"RPUSH l x;SADD l y":                               "Try RPUSH.",
		"SADD s x;RPUSH l x;SINTER s l":                    "l holds a list",
		"SADD \"\\x1b[2J\" x;LLEN \"\\x1b[2J\"":            `"\x1b[2J" holds a set, and LLEN is for a list. Try SCARD.`,
		"DEBUG POPULATE 200;SCAN 0 MATCH none*":            "An empty page is not the end",
		"DEBUG POPULATE 200;SCAN 0 MATCH key:*;SCAN NEXT":  "Repeat MATCH key:*",
		"ZADD z 5 a;ZRANGE z 1 (9 BYSCORE REV":             "Write (9 1.",
		"ZADD z 0 a;ZRANGE z - + BYLEX REV":                "Write + -.",
		"XADD s * a 1;XREVRANGE s - +":                     "Write + -.",
		"SET a 1;DEL *":                                    ":scan MATCH * EACH UNLINK",
		"SET k = 1":                                        "no = between",
		"SET k New York":                                   `SET k "New York"`,
		"RPUSH l a, b":                                     "the comma in a, was",
		"SET k v 60":                                       "SET k v EX 60",
		"SET k v EX 60000":                                 "16 hours. If you meant milliseconds, write 60,",
		"SET k v;EXPIRE k 86400000":                        "1,000 days",
		"SET k v;EXPIREAT k 1893456000000":                 "PEXPIREAT",
		"ZADD z NX 9007199254740993 a":                     "stored as 9007199254740992",
		"RPUSH l b a;SORT l":                               "Add ALPHA",
		"MULTI;SET a x;INCR a;EXEC":                        "Command 2 of the transaction failed",
		"SET a 1;CONFIG SET maxmemory-policy volatile-lru": "volatile-lru evicts only keys that have a TTL",
		"HMSET u f v":                                      "New code writes HSET.",
		"DEBUG POPULATE 1000;KEYS a*":                      "walks every key",
		"RPUSH l" + many + ";LRANGE l 0 -1":                "returned 1,000 elements of l",
		"RPUSH l" + many + ";DEL l":                        "UNLINK",
		"SET k v EX 31536000":                              "365 days",
	} {
		var a advice.Adviser
		if said := notes(t, &a, lines); len(said) != 1 || !strings.Contains(said[0], want) {
			t.Errorf("%.60s: said %q, want %q", lines, said, want)
		}
		if again := notes(t, &a, lines); len(again) > 0 {
			t.Errorf("%.60s: went on to say %q", lines, again)
		}
	}
}

func TestSoundCommandsGetNoNote(t *testing.T) {
	for _, lines := range []string{
		"SET a 1;GET a;SET a 2;KEYS *;HSET u f v;HGETALL u;DEL a u",
		"SET a 1 EX 60;SET a 2 KEEPTTL;SET a 3 NX;MULTI;SET a 4;EXPIRE a 9;EXEC",
		"SET a 1 EX 3600;EXPIRE a 86400;EXPIRE a 2160000;EXPIRE a 2592000;PEXPIRE a 60000",
		"SET * 1;DEL *",
		"ZADD z 9007199254740992 a 1 9007199254740993;ZRANGE z 9 5 BYSCORE REV;ZRANGE z 5 9 REV",
		"DEBUG POPULATE 200;SCAN 0 MATCH key:*;SCAN NEXT MATCH key:*;SCAN 0;SCAN NEXT",
		"SET a 1 EX 60;CONFIG SET maxmemory-policy volatile-ttl",
		"MULTI;GET;EXEC;NOSUCH;SET a",
	} {
		if said := notes(t, new(advice.Adviser), lines); len(said) > 0 {
			t.Errorf("%s: said %q", lines, said)
		}
	}
}
