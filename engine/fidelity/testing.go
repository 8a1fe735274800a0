package fidelity

import (
	"os"
	"path/filepath"
	"testing"

	"kvtutor/engine/resp"
)

// RedisFor starts a real server that speaks RESP2 and lasts as long as a test.
// It skips the test if the environment names none.
func RedisFor(tb testing.TB) *Redis {
	tb.Helper()
	path := os.Getenv(RedisVariable)
	if path == "" {
		tb.Skip(RedisVariable + " does not name redis-server")
	}
	redis, err := StartRedis(path, resp.RESP2)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(redis.Close)
	return redis
}

// Tool is the path of a program that comes with that server, such as redis-cli.
func Tool(name string) string { return filepath.Join(filepath.Dir(os.Getenv(RedisVariable)), name) }
