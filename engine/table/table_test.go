package table

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

func TestEveryRowIsFoundInAnyCase(t *testing.T) {
	for id, c := range All() {
		for _, name := range []string{c.Title(), strings.ToLower(c.Title())} {
			if found := Find(strings.Fields(name)...); found != c || c.ID != id {
				t.Errorf("%s is not found as row %d", name, id)
			}
		}
	}
	for _, name := range []string{"", "ge", "\u212aeys", "sort\x7fro", "config|get"} {
		if c := Lookup(name); c != nil {
			t.Errorf("%q finds %s", name, c.Name)
		}
	}
}

// shortest counts the fewest words that a grammar takes, and says whether that is also the most.
func shortest(args []*Arg) (words int, fixed bool) {
	fixed = true
	for _, a := range args {
		n, same := 1, true
		switch a.Kind {
		case Block:
			n, same = shortest(a.Args)
		case OneOf:
			n, same = shortest(a.Args[:1])
			for i := range a.Args {
				other, otherSame := shortest(a.Args[i : i+1])
				n, same = min(n, other), same && otherSame && n == other
			}
		}
		if !a.Optional {
			words += n
		}
		fixed = fixed && same && !a.Optional && !a.Repeated
	}
	return words, fixed
}

func TestGrammarsAgreeWithArities(t *testing.T) {
	for _, c := range All() {
		words, fixed := shortest(c.Args())
		if c.Subs != nil || !c.Embedded() {
			continue
		}
		if words += c.Words(); !c.Accepts(words) || c.Arity > 0 && !fixed {
			t.Errorf("%s has arity %d", c.Synopsis(), c.Arity)
		}
	}
}

// draw makes words that follow a grammar, and notes where its keys are.
type draw struct {
	t     *rapid.T
	words []string
	keys  []int
}

func (d *draw) sequence(args []*Arg) {
	counted := 0
	for _, a := range args {
		rounds := counted
		if counted = 0; a.Counts {
			counted = 2
		}
		if rounds == 0 && (!a.Optional || rapid.Bool().Draw(d.t, "present")) {
			if rounds = 1; a.Repeated {
				rounds = 2
			}
		}
		for range rounds {
			d.one(a)
		}
	}
}

func (d *draw) one(a *Arg) {
	word := "v"
	switch {
	case a.Kind == Block:
		d.sequence(a.Args)
		return
	case a.Kind == OneOf:
		d.sequence([]*Arg{rapid.SampledFrom(a.Args).Draw(d.t, "choice")})
		return
	case a.Kind == Token:
		word = a.Name
	case a.Kind == Key:
		d.keys = append(d.keys, len(d.words))
	case a.numeric() || a.Name == "id":
		word = "2"
	}
	d.words = append(d.words, word)
}

func TestGrammarKeySpecsAndReadingAgreeOnKeys(t *testing.T) {
	embedded := slices.DeleteFunc(slices.Clone(All()), func(c *Command) bool { return !c.Embedded() || c.Subs != nil })
	rapid.Check(t, func(t *rapid.T) {
		for _, c := range embedded {
			d := draw{t: t, words: strings.Fields(c.Title())}
			d.sequence(c.Args())
			reading := Read(d.words)
			var read []int
			for i, role := range reading.Roles {
				if role == RoleKey {
					read = append(read, i)
				}
			}
			if slices.Contains(reading.Args[c.Words():], nil) || !slices.Equal(read, d.keys) || !slices.Equal(c.Keys(d.words), d.keys) {
				t.Fatalf("%v: keys at %v, read at %v, specs at %v, roles %v", d.words, d.keys, read, c.Keys(d.words), reading.Roles)
			}
		}
	})
}

func TestNoLinePanics(t *testing.T) {
	word := rapid.SampledFrom([]string{"", "0", "1", "2", "-1", "9223372036854775807", "k", "STREAMS", "COUNT", "STORE", "KEYS", "FIELDS", "LIMIT", "GET"})
	rapid.Check(t, func(t *rapid.T) {
		rest := rapid.SliceOfN(word, 0, 8).Draw(t, "words")
		for _, c := range All() {
			line := append(strings.Fields(c.Title()), rest...)
			if r := Read(line); len(r.Roles) != len(line) || len(r.Args) != len(line) {
				t.Fatalf("%v has %d roles", line, len(r.Roles))
			}
			if keys := c.Keys(line); len(keys) > 0 && slices.Max(keys) >= len(line) {
				t.Fatalf("%v has keys at %v", line, keys)
			}
			c.Complexity().Fill(Facts{Args: line})
		}
	})
}

func TestHints(t *testing.T) {
	for line, want := range map[string]string{
		"del":                      "key [key ...]",
		"hset h f":                 "value [field value ...]",
		"expire k 10":              "[NX|XX|GT|LT]",
		"expire k 10 nx":           "",
		"scan 0 count 5":           "[MATCH pattern] [TYPE type]",
		"zrange k 0 1 limit":       "offset count [BYSCORE|BYLEX] [REV] [WITHSCORES]",
		"sintercard 2":             "key key [LIMIT limit]",
		"eval s 0":                 "[arg [arg ...]]",
		"linsert k":                "<BEFORE|AFTER> pivot element",
		"slowlog":                  "<GET|HELP|LEN|RESET>",
		"get a b":                  "",
		"hpersist h fields 9":      "field ...",
		"xgroup createconsumer s ": "group consumer",
	} {
		if got := Read(strings.Fields(line)).Hint; got != want {
			t.Errorf("%s: hint %q, want %q", line, got, want)
		}
	}
}

func TestRoles(t *testing.T) {
	for line, want := range map[string]string{
		"set ex ex ex 5":          "ckvon",
		"blpop a 1":               "ckn",
		"config get x":            "ccv",
		"get a b":                 "ck?",
		"nope a":                  "?v",
		"zadd z nx 1 nx":          "ckonv",
		"xread streams a b 0 0":   "cokkvv",
		"zrangebyscore z (1 +inf": "cknn",
	} {
		var got []byte
		for _, role := range Read(strings.Fields(line)).Roles {
			got = append(got, "vckon?"[role])
		}
		if string(got) != want {
			t.Errorf("%s: roles %s, want %s", line, got, want)
		}
	}
}

func TestNext(t *testing.T) {
	for line, want := range map[string]Next{
		"lpush":           {Key: true, KeyType: "list"},
		"hget h":          {Values: []string{"field"}, Of: "h"},
		"geodist g a":     {Values: []string{"member"}, Of: "g"},
		"zrank z m":       {Words: []string{"WITHSCORE"}, Of: "z"},
		"sintercard 1 a ": {Words: []string{"LIMIT"}, Of: "a"},
	} {
		if got := Read(strings.Fields(line)).Next; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: next %+v, want %+v", line, got, want)
		}
	}
	if words := Read(nil).Next.Words; !slices.Contains(words, "GET") || slices.Contains(words, "CLUSTER") {
		t.Error("an empty line should offer the embedded commands and no others")
	}
}

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{
		"gte": "get", "STE": "set", "hgetal": "hgetall", "lpsuh": "lpush", "zrnage": "zrange", "expier": "expire",
		"smember": "smembers", "delete": "del", "banana": "", "x": "", "": "", strings.Repeat("a", 1<<16): "",
	} {
		got := ""
		if c := Nearest(word); c != nil {
			got = c.Name
		}
		if got != want {
			t.Errorf("%.20q: nearest %q, want %q", word, got, want)
		}
	}
	for word, name := range guesses {
		if Lookup(word) != nil || Lookup(name) == nil {
			t.Errorf("the guess %s for %s should lead from no command to a real one", name, word)
		}
	}
	if c := Lookup("object").NearestSub("encodng"); c == nil || c.Name != "object|encoding" {
		t.Errorf("encodng: nearest %v", c)
	}
}

func TestEveryComplexityIsExplained(t *testing.T) {
	words := text.New(text.English)
	for _, c := range All() {
		x := c.Complexity()
		if x.IsZero() && c.Embedded() && c.Subs == nil {
			t.Errorf("%s has no complexity", c.Name)
		}
		messages := x.Notes
		for _, f := range []Formula{x.Formula, x.Listpack, x.Intset} {
			for _, word := range strings.Fields(f.text) {
				if !slices.Contains([]string{"1", "+", "*", "log"}, word) && !slices.ContainsFunc(f.Letters, func(l Letter) bool { return l.Name == word && l.Measure != 0 }) {
					t.Errorf("%s: %s in %s has no meaning", c.Name, word, f)
				}
			}
			for _, l := range f.Letters {
				messages = append(messages, l.Meaning(), l.Unit())
			}
		}
		for _, id := range messages {
			if words.T(id) == id {
				t.Errorf("%s: no text for %s", c.Name, id)
			}
		}
	}
}

func TestFill(t *testing.T) {
	keys := map[string]KeyFacts{"big": {"zset", 1024, 1000}, "small": {"zset", 8, 8}, "text": {"string", 500, 0}}
	three := resp.Bulks([]string{"a", "b", "c"})
	for _, test := range []struct {
		line  string
		reply resp.Value
		want  []int64
	}{
		{"zrange big 0 2", three, []int64{1024, 3}},
		{"zrange big 0 0 withscores", resp.Pairs(resp.Bulk("a"), resp.Double(1)), []int64{1024, 1}},
		{"zadd small nx 1 a 2 b", resp.Int(2), []int64{2, 8}},
		{"zinterstore text 2 big small", resp.Int(5), []int64{8, 2, 5}},
		{"del big text none", resp.Int(2), []int64{3, 1025}},
		{"lindex big -3", resp.Bulk("a"), []int64{2}},
		{"lindex big 500", resp.Bulk("a"), []int64{500}},
		{"ltrim big 0 999", resp.OK(), []int64{24}},
		{"lmpop 2 none big left count 3", resp.Array(resp.Bulk("big"), three), []int64{2, 3}},
		{"xread streams big 0", resp.Array(resp.Array(resp.Bulk("big"), three)), []int64{1, 1024, 3}},
		{"scan 0", three, []int64{10}},
		{"scan 0 match count count 500", three, []int64{500}},
		{"keys *", three, []int64{77}},
		{"memory usage big samples 0", resp.Int(1), []int64{1024}},
		{"eval s 0", three, []int64{40}},
		{"publish news hi", resp.Int(2), []int64{2, 9}},
		{"zrange big", three, nil},
	} {
		line := strings.Fields(test.line)
		var got []int64
		for _, amount := range Find(line...).Complexity().Fill(Facts{Args: line, Reply: test.reply, Keys: keys, Database: 77, Steps: 40, Census: 9}) {
			if amount.Known {
				got = append(got, amount.Count)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: amounts %v, want %v", test.line, got, test.want)
		}
	}
}

func TestFormulas(t *testing.T) {
	x := Lookup("zrange").Complexity()
	amounts := []Amount{{Letter: x.Letters[0], Count: 1024}, {Letter: x.Letters[1], Count: 3}}
	if f := x.In("skiplist"); f.String() != "O(log N + M)" || f.Eval(amounts) != 13 {
		t.Errorf("in a skiplist, %s = %v", f, f.Eval(amounts))
	}
	if f := x.In("listpack"); f.String() != "O(N)" || f.Eval(amounts) != 1024 {
		t.Errorf("in a listpack, %s = %v", f, f.Eval(amounts))
	}
}
