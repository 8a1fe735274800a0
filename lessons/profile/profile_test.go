package profile_test

import (
	"errors"
	"strconv"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/lessons/profile"
)

// client stops after so many commands, if that is not 0.
type client struct {
	*engine.Client
	trips, sent, most int
}

func (c *client) Send(args []string, pipelined bool) (resp.Value, bool) {
	if c.sent++; !pipelined {
		c.trips++
	}
	return c.Run(args), c.sent != c.most
}

func TestPrefix(t *testing.T) {
	for key, want := range map[string]string{
		"": profile.Other, "plain": profile.Other, "user:7": "user:", "user:7:cart": "user:",
		"v2:user:7": "v2:user:", "a:b:c:d:e": "a:b:c:", "page:home": "page:",
	} {
		if got := profile.Prefix(key); got != want {
			t.Errorf("%q: got %q, want %q", key, got, want)
		}
	}
}

func TestAWalkAddsUpEveryType(t *testing.T) {
	c := &client{Client: engine.New(engine.Options{}).Connect()}
	for _, args := range [][]string{
		{"SET", "a:string", "12345", "EX", "9"}, {"RPUSH", "a:list", "1", "2"}, {"HSET", "b:hash", "f", "v"},
		{"SADD", "b:set", "x", "y", "z"}, {"ZADD", "b:zset", "1", "m"}, {"XADD", "b:stream", "*", "f", "v"},
	} {
		c.Do(args...)
	}
	got, err := profile.Walk(c, profile.Options{Scan: []string{"COUNT", "100"}, Items: true, Bytes: true})
	if err != nil || c.trips != 3 || len(got.Types) != 6 || got.All.Items != 13 || got.All.NoTTL != 5 {
		t.Fatalf("%v after %d round trips: %+v", err, c.trips, got.All)
	}
	if top := got.Heaviest[0]; top.Name != "b:stream" || top.Bytes != c.Do("MEMORY", "USAGE", top.Name).Reply.Int || got.Prefixes[0].Name != "b:" {
		t.Errorf("heaviest %+v, under %+v", top, got.Prefixes[0])
	}
	c.sent, c.most = 0, 3
	if _, err := profile.Walk(c, profile.Options{}); !errors.Is(err, profile.ErrStopped) || c.sent != 3 {
		t.Errorf("%v after %d commands", err, c.sent)
	}
}

func TestEndlessPrefixesAreCountedTogether(t *testing.T) {
	c := &client{Client: engine.New(engine.Options{}).Connect()}
	for i := range 1500 {
		c.Run([]string{"SET", strconv.Itoa(i) + ":x", "1"})
	}
	got, _ := profile.Walk(c, profile.Options{})
	if rest := got.Prefixes[0]; len(got.Prefixes) != 1001 || rest.Name != profile.Other || rest.Keys != 500 {
		t.Errorf("%d prefixes, the first %+v", len(got.Prefixes), rest)
	}
}
