package clientcmd

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

func info(c *core.Call) (resp.Value, error) { return resp.Text(describe(c.Client)), nil }

func secondsSince(client *core.Client, t time.Time) int64 {
	return int64(client.Engine().Now().Sub(t) / time.Second)
}

// describe leaves out the fields about sockets and buffers, which the engine does not have.
func describe(client *core.Client) string {
	var flags string
	for i, on := range []bool{client.Monitoring(), client.Subscribed(), client.InMulti(), client.Blocked() != nil, client.Disturbed(), client.NoEvict, client.NoTouch} {
		if on {
			flags += "OPxbdeT"[i : i+1]
		}
	}
	queued, last := -1, "NULL"
	if client.InMulti() {
		queued = len(client.Queue())
	}
	if client.LastCommand != nil {
		last = client.LastCommand.Name
	}
	return fmt.Sprintf("id=%d addr=%s laddr=%s name=%s age=%d idle=%d flags=%s db=%d sub=%d psub=%d ssub=%d multi=%d watch=%d cmd=%s user=%s redir=-1 resp=%d lib-name=%s lib-ver=%s tot-cmds=%d\n",
		client.ID, client.Addr, client.LocalAddr, client.Name, secondsSince(client, client.Connected), secondsSince(client, client.Active),
		cmp.Or(flags, "N"), client.DB, client.SubscriptionCount(core.Channel), client.SubscriptionCount(core.Pattern),
		client.SubscriptionCount(core.ShardChannel), queued, len(client.Watched()), last, user, client.Protocol,
		client.Library, client.LibraryVersion, client.Commands)
}

// filter picks clients.
type filter func(*core.Client) bool

func matching(c *core.Call, filters ...filter) []*core.Client {
	clients := c.Engine.Clients()
	c.Meter.Add(meter.Walk, len(clients))
	return slices.DeleteFunc(clients, func(client *core.Client) bool {
		return slices.ContainsFunc(filters, func(fits filter) bool { return fits != nil && !fits(client) })
	})
}

func ofType(word string) (filter, error) {
	switch kind := arg.Keyword(word); kind {
	case "normal", "pubsub":
		return func(client *core.Client) bool { return client.Subscribed() == (kind == "pubsub") }, nil
	case "master", "slave", "replica":
		return func(*core.Client) bool { return false }, nil
	}
	return nil, core.Errorf("ERR Unknown client type '%s'", arg.Quoted(word))
}

func list(c *core.Call) (resp.Value, error) {
	var clients []*core.Client
	switch words := c.Args[2:]; {
	case len(words) == 0:
		clients = matching(c)
	case len(words) == 2 && arg.Is(words[0], "type"):
		fits, err := ofType(words[1])
		if err != nil {
			return resp.Value{}, err
		}
		clients = matching(c, fits)
	case len(words) > 1 && arg.Is(words[0], "id"):
		for _, word := range words[1:] {
			id, err := arg.Int(word)
			if err != nil {
				return resp.Value{}, resp.Error("ERR Invalid client ID")
			}
			if client := c.Engine.Client(id); client != nil {
				clients = append(clients, client)
			}
		}
	default:
		return resp.Value{}, arg.ErrSyntax
	}
	var lines strings.Builder
	for _, client := range clients {
		lines.WriteString(describe(client))
	}
	return resp.Text(lines.String()), nil
}

func killFilter(c *core.Call, option, word string) (filter, error) {
	switch option {
	case "id":
		id, err := arg.IntIn(word, 1, math.MaxInt64, resp.Error("ERR client-id should be greater than 0"))
		return func(client *core.Client) bool { return client.ID == id }, err
	case "maxage":
		age, err := arg.Int(word)
		if err != nil {
			err = resp.Error("ERR maxage is not an integer or out of range")
		} else if age <= 0 {
			err = resp.Error("ERR maxage should be greater than 0")
		}
		return func(client *core.Client) bool { return secondsSince(client, client.Connected) >= age }, err
	case "type":
		return ofType(word)
	case "addr":
		return func(client *core.Client) bool { return client.Addr == word }, nil
	case "laddr":
		return func(client *core.Client) bool { return client.LocalAddr == word }, nil
	case "user":
		if word != user {
			return nil, core.Errorf("ERR No such user '%s'", arg.Quoted(word))
		}
		return nil, nil
	case "skipme":
		if arg.Is(word, "yes") {
			return func(client *core.Client) bool { return client != c.Client }, nil
		}
		if arg.Is(word, "no") {
			return nil, nil
		}
	}
	return nil, arg.ErrSyntax
}

func kill(c *core.Call) (resp.Value, error) {
	oldForm, words := len(c.Args) == 3, append([]string{"skipme", "yes"}, c.Args[2:]...)
	if oldForm {
		words = []string{"addr", c.Args[2]}
	}
	// A repeated option replaces the earlier one.
	filters := map[string]filter{}
	for pair := range slices.Chunk(words, 2) {
		if len(pair) < 2 {
			return resp.Value{}, arg.ErrSyntax
		}
		option := arg.Keyword(pair[0])
		fits, err := killFilter(c, option, pair[1])
		if err != nil {
			return resp.Value{}, err
		}
		filters[option] = fits
	}
	victims := matching(c, slices.Collect(maps.Values(filters))...)
	for _, client := range victims {
		client.Close()
	}
	switch {
	case !oldForm:
		return resp.Int(len(victims)), nil
	case len(victims) == 0:
		return resp.Value{}, resp.Error("ERR No such client")
	}
	return resp.OK(), nil
}

func unblock(c *core.Call) (resp.Value, error) {
	var reason error
	switch {
	case len(c.Args) > 4:
		return resp.Value{}, arg.BadSubcommand(c)
	case len(c.Args) == 3 || arg.Is(c.Args[3], "timeout"):
	case arg.Is(c.Args[3], "error"):
		reason = resp.Error("UNBLOCKED client unblocked via CLIENT UNBLOCK")
	default:
		return resp.Value{}, resp.Error("ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR")
	}
	id, err := arg.Int(c.Args[2])
	client := c.Engine.Client(id)
	if err != nil || client == nil || client.Blocked() == nil || client.Blocked().Paused {
		return resp.Int(0), err
	}
	client.Unblock(reason)
	return resp.Int(1), nil
}

func pause(c *core.Call) (resp.Value, error) {
	if len(c.Args) > 4 {
		return resp.Value{}, arg.BadSubcommand(c)
	}
	all := len(c.Args) == 3 || arg.Is(c.Args[3], "all")
	if !all && !arg.Is(c.Args[3], "write") {
		return resp.Value{}, resp.Error("ERR CLIENT PAUSE mode must be WRITE or ALL")
	}
	until, err := arg.TimeoutMillis(c.Args[2], c.Now())
	if until != 0 {
		c.Engine.Pause(until, all)
	}
	return resp.OK(), err
}

func unpause(c *core.Call) (resp.Value, error) {
	c.Engine.Unpause()
	return resp.OK(), nil
}
