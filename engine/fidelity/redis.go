package fidelity

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// RedisVersion is the release whose behaviour is the truth.
const RedisVersion = "8.8.0"

// RedisVariable names the environment variable that holds redis-server's path.
const RedisVariable = "KVTUTOR_REDIS_SERVER"

// patience is how long Redis may take over anything before it counts as stuck.
const patience = time.Minute

// Redis is a real server that was started for one comparison.
type Redis struct {
	process  *exec.Cmd
	dir      string
	addr     string
	protocol int
	watcher  *connection // asks CLIENT LIST what the others have been sent
	clients  map[int]*connection
	// pushes is set once a client may get something other than one reply to each command.
	pushes bool
}

// StartRedis runs the redis-server at path on loopback. Its clients speak protocol.
func StartRedis(path string, protocol int) (*Redis, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &Redis{addr: free.Addr().String(), protocol: protocol, clients: map[int]*connection{}}
	free.Close()
	if r.dir, err = os.MkdirTemp("", "kvtutor-redis"); err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(r.addr)
	r.process = exec.Command(path, "--bind", host, "--port", port, "--dir", r.dir,
		"--save", "", "--enable-debug-command", "yes", "--locale-collate", "C")
	if err = r.launch(); err == nil {
		r.watcher, err = dial(r.addr)
	}
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return r, nil
}

// launch waits for the server's own word that it listens, so that no command
// can reach another program that took the port first.
func (r *Redis) launch() error {
	out, err := r.process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := r.process.Start(); err != nil {
		return err
	}
	var log strings.Builder
	for lines := bufio.NewScanner(out); lines.Scan(); {
		log.WriteString(lines.Text() + "\n")
		if !strings.Contains(lines.Text(), "Ready to accept connections") {
			continue
		}
		if !strings.Contains(log.String(), "version="+RedisVersion+",") {
			return errors.New("it is not Redis " + RedisVersion)
		}
		go func() { _, _ = io.Copy(io.Discard, out) }()
		return nil
	}
	return errors.New("it stopped:\n" + log.String())
}

// Addr is where the server listens.
func (r *Redis) Addr() string { return r.addr }

// Close ends the server.
func (r *Redis) Close() {
	if r.process.Process != nil {
		_ = r.process.Process.Kill()
		_ = r.process.Wait() // reports the kill
	}
	for _, c := range r.clients {
		c.Close()
	}
	if r.watcher != nil {
		r.watcher.Close()
	}
	os.RemoveAll(r.dir)
}

// Reset drops the clients and the data, but not the settings. New clients speak protocol.
func (r *Redis) Reset(protocol int) error {
	for client := range r.clients {
		if _, err := r.HangUp(client); err != nil {
			return err
		}
	}
	r.protocol, r.pushes = protocol, false
	_, err := r.watcher.ask("FLUSHALL")
	return err
}

// Send implements Server.
func (r *Redis) Send(client int, args []string) ([]Arrival, error) {
	c, err := r.connect(client)
	if err != nil {
		return nil, err
	}
	if c.blocked {
		return nil, fmt.Errorf("client %d is blocked", client)
	}
	command := table.Find(args...)
	r.pushes = r.pushes || command != nil && startsPushes(command)
	if r.quiet() && (command == nil || !command.Has(table.Blocking)) {
		reply, err := c.ask(args...)
		return []Arrival{{Client: client, Value: reply}}, err
	}
	if err := c.send(args); err != nil {
		return nil, err
	}
	return r.settle("")
}

// quiet reports whether there is no need to settle, which would show in the
// server's statistics and slow log.
func (r *Redis) quiet() bool {
	for _, c := range r.clients {
		if c.blocked {
			return false
		}
	}
	return !r.pushes
}

func startsPushes(command *table.Command) bool {
	switch command.Name {
	case "monitor", "quit", "client|reply", "client|kill", "client|tracking":
		return true
	}
	return strings.HasSuffix(command.Name, "subscribe")
}

func (r *Redis) connect(client int) (*connection, error) {
	if c := r.clients[client]; c != nil {
		return c, nil
	}
	c, err := dial(r.addr)
	if err != nil {
		return nil, err
	}
	r.clients[client] = c
	_, err = c.ask(greeting(r.protocol)...)
	return c, err
}

// HangUp implements Server.
func (r *Redis) HangUp(client int) ([]Arrival, error) {
	c := r.clients[client]
	if c == nil {
		return nil, nil
	}
	c.Close()
	delete(r.clients, client)
	return r.settle(c.LocalAddr().String())
}

// Wait implements Server.
func (r *Redis) Wait(d time.Duration) ([]Arrival, error) {
	time.Sleep(d)
	if r.quiet() {
		return nil, nil
	}
	return r.settle("")
}

// settle collects everything that Redis has to say, with no guess at how long
// that takes: CLIENT LIST tells how many bytes it has read from each client,
// written to it, and still holds. It also waits for the address gone to vanish.
func (r *Redis) settle(gone string) ([]Arrival, error) {
	var arrivals []Arrival
	for settled := false; !settled; {
		states, err := r.watcher.clientList()
		if err != nil {
			return nil, err
		}
		settled = states[gone] == nil
		for _, client := range slices.Sorted(maps.Keys(r.clients)) {
			c := r.clients[client]
			state := states[c.LocalAddr().String()]
			values, err := c.catchUp(state)
			if err != nil {
				return nil, err
			}
			for _, v := range values {
				arrivals = append(arrivals, Arrival{Client: client, Value: v})
			}
			if state == nil {
				c.Close()
				delete(r.clients, client)
				arrivals = append(arrivals, Arrival{Client: client, Closed: true})
				continue
			}
			c.blocked = strings.Contains(state["flags"], "b")
			closing := strings.ContainsAny(state["flags"], "cA")
			settled = settled && !closing && state.number("tot-net-in") == c.written && state["obl"] == "0" && state["oll"] == "0"
		}
	}
	slices.SortStableFunc(arrivals, func(a, b Arrival) int { return a.Client - b.Client })
	return arrivals, nil
}

// clientState is one line of CLIENT LIST.
type clientState map[string]string

func (s clientState) number(field string) int {
	n, _ := strconv.Atoi(s[field])
	return n
}

// connection is a client of real Redis that counts its bytes.
type connection struct {
	net.Conn
	replies       *bufio.Reader
	read, written int
	blocked       bool
}

func dial(addr string) (*connection, error) {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return nil, err
	}
	c := &connection{Conn: conn}
	c.replies = bufio.NewReader(c)
	return c, nil
}

func (c *connection) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return 0, err
	}
	n, err := c.Conn.Read(p)
	c.read += n
	return n, err
}

func (c *connection) send(args []string) error {
	n, err := c.Write(resp.AppendCommand(nil, args...))
	c.written += n
	return err
}

func (c *connection) ask(args ...string) (resp.Value, error) {
	if err := c.send(args); err != nil {
		return resp.Value{}, err
	}
	return resp.ReadReply(c.replies)
}

// clientList gives each client's state by its address.
func (c *connection) clientList() (map[string]clientState, error) {
	list, err := c.ask("CLIENT", "LIST")
	if err != nil {
		return nil, err
	}
	if list.IsError() {
		return nil, resp.Error(list.Str)
	}
	states := map[string]clientState{}
	for line := range strings.Lines(list.Str) {
		state := clientState{}
		for field := range strings.FieldsSeq(line) {
			name, value, _ := strings.Cut(field, "=")
			state[name] = value
		}
		states[state["addr"]] = state
	}
	return states, nil
}

// catchUp reads what Redis has written; with no state, up to the connection's end.
func (c *connection) catchUp(state clientState) ([]resp.Value, error) {
	var values []resp.Value
	for state == nil || c.read-c.replies.Buffered() < state.number("tot-net-out") {
		v, err := resp.ReadReply(c.replies)
		if state == nil && errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}
