package server

import (
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"kvtutor/engine"
	"kvtutor/engine/fidelity"
)

func TestReadonlyGetsTheErrorThatToolsExpect(t *testing.T) {
	start(t, engine.Options{}).dial().sends("READONLY\n").gets("-ERR This instance has cluster support disabled\r\n")
}

// The tools are those beside the redis-server that the environment names.
func TestRedisOwnTools(t *testing.T) {
	if os.Getenv(fidelity.RedisVariable) == "" {
		t.Skip(fidelity.RedisVariable + " does not name redis-server")
	}
	server := start(t, engine.Options{})
	server.dial().sends("DEBUG POPULATE 500\nRPUSH jobs a b c\n").gets("+OK\r\n:3\r\n")
	host, port, _ := net.SplitHostPort(server.addr)
	for _, c := range []struct {
		line, want string
		times      int
	}{
		{"redis-cli --scan --pattern key:*", "key:", 500},
		{"redis-cli --bigkeys", `list found "jobs" has 3 items`, 1},
		{"redis-cli --memkeys", "500 strings with", 1},
		{"redis-cli -3 --no-raw CONFIG GET maxmemory", `1# "maxmemory" => "0"`, 1},
		{"redis-benchmark -q -n 200 -c 4 -P 8 -t ping,set,incr,zadd", "requests per second", 5},
	} {
		words := strings.Fields(c.line)
		tool := exec.Command(fidelity.Tool(words[0]), append([]string{"-h", host, "-p", port}, words[1:]...)...)
		out, err := tool.CombinedOutput()
		if err != nil || strings.Count(string(out), c.want) != c.times || strings.Contains(string(out), "WARNING") {
			t.Errorf("%s: %v\n%.2000s", c.line, err, out)
		}
	}
}
