package commandcmd_test

import (
	"testing"

	"github.com/redis/go-redis/v9"

	"kvtutor/engine"
	"kvtutor/engine/server"
)

func TestGoRedisReadsTheTable(t *testing.T) {
	s := server.New(engine.New(engine.Options{}), server.Options{})
	listener, err := s.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go s.Serve(t.Context(), listener)
	for _, protocol := range []int{2, 3} {
		client := redis.NewClient(&redis.Options{Addr: listener.Addr().String(), Protocol: protocol})
		defer client.Close()
		commands, err := client.Command(t.Context()).Result()
		if mset := commands["mset"]; err != nil || mset.Arity != -3 || mset.StepCount != 2 || !commands["get"].ReadOnly {
			t.Errorf("RESP%d: MSET is %+v; error %v", protocol, mset, err)
		}
		keys, err := client.CommandGetKeysAndFlags(t.Context(), "rename", "a", "b").Result()
		if err != nil || len(keys) != 2 || keys[1].Key != "b" {
			t.Errorf("RESP%d: keys %v; error %v", protocol, keys, err)
		}
		// Run tries EVALSHA first, and sends the script on NOSCRIPT.
		if n, err := redis.NewScript("return ARGV[1] + 1").Run(t.Context(), client, nil, 41).Int(); err != nil || n != 42 {
			t.Errorf("RESP%d: script gave %d; error %v", protocol, n, err)
		}
	}
}
