// Package clientcmd holds the commands about connections.
package clientcmd

import (
	"crypto/sha256"
	"crypto/subtle"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// Handlers lists the commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"ping": ping, "echo": echo, "select": selectDB, "auth": auth, "hello": hello, "quit": quit, "reset": reset,
		"client|id": id, "client|getname": getName, "client|setname": setName, "client|setinfo": setInfo,
		"client|no-evict": noEvict, "client|no-touch": noTouch, "client|reply": replyMode,
		"client|info": info, "client|list": list, "client|kill": kill, "client|unblock": unblock,
		"client|pause": pause, "client|unpause": unpause, "client|help": arg.Help,
	}
}

// The one user that there is.
const user = "default"

func ping(c *core.Call) (resp.Value, error) {
	switch subscribed := c.Client.Subscribed() && !c.RESP3(); {
	case len(c.Args) > 2:
		return resp.Value{}, core.WrongArity(c.Command)
	case len(c.Args) == 2 && subscribed:
		return resp.Array(resp.Bulk("pong"), resp.Bulk(c.Args[1])), nil
	case subscribed:
		return resp.Array(resp.Bulk("pong"), resp.Bulk("")), nil
	case len(c.Args) == 2:
		return echo(c)
	}
	return resp.Status("PONG"), nil
}

func echo(c *core.Call) (resp.Value, error) {
	c.Meter.AddBytes(len(c.Args[1]))
	return resp.Bulk(c.Args[1]), nil
}

func selectDB(c *core.Call) (resp.Value, error) {
	index, err := arg.Database(c.Args[1])
	if err == nil {
		c.Client.DB = index
	}
	return resp.OK(), err
}

func auth(c *core.Call) (resp.Value, error) {
	switch {
	case len(c.Args) > 3:
		return resp.Value{}, arg.ErrSyntax
	case len(c.Args) == 3:
		return resp.OK(), logIn(c, c.Args[1], c.Args[2])
	case c.Engine.Config.Password == "":
		return resp.Value{}, resp.Error("ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?")
	}
	return resp.OK(), logIn(c, user, c.Args[1])
}

func logIn(c *core.Call, name, password string) error {
	wanted := c.Engine.Config.Password
	// Comparing digests keeps even the password's length out of the timing.
	a, b := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(wanted))
	if name != user || wanted != "" && subtle.ConstantTimeCompare(a[:], b[:]) == 0 {
		return resp.Error("WRONGPASS invalid username-password pair or user is disabled.")
	}
	c.Client.Authenticated = true
	return nil
}

func hello(c *core.Call) (resp.Value, error) {
	client, protocol := c.Client, c.Client.Protocol
	if len(c.Args) > 1 {
		version, err := arg.Int(c.Args[1])
		if err != nil {
			return resp.Value{}, resp.Error("ERR Protocol version is not an integer or out of range")
		}
		if version != resp.RESP2 && version != resp.RESP3 {
			return resp.Value{}, resp.Error("NOPROTO unsupported protocol version")
		}
		protocol = int(version)
	}
	name, credentials := client.Name, []string(nil)
	for words := c.Args[min(2, len(c.Args)):]; len(words) > 0; {
		var err error
		switch {
		case arg.Is(words[0], "auth") && len(words) > 2:
			credentials, words = words[1:3], words[3:]
		case arg.Is(words[0], "setname") && len(words) > 1:
			err, words = setLabel(&name, "Client names", words[1]), words[2:]
		default:
			err = core.Errorf("ERR Syntax error in HELLO option '%s'", arg.Quoted(words[0]))
		}
		if err != nil {
			return resp.Value{}, err
		}
	}
	if credentials != nil {
		if err := logIn(c, credentials[0], credentials[1]); err != nil {
			return resp.Value{}, err
		}
	}
	if client.Guest() {
		return resp.Value{}, resp.Error("NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time")
	}
	client.Name, client.Protocol = name, protocol
	return resp.Map(
		resp.Bulk("server"), resp.Bulk("redis"), resp.Bulk("version"), resp.Bulk(core.RedisVersion),
		resp.Bulk("proto"), resp.Int(protocol), resp.Bulk("id"), resp.Int(client.ID),
		resp.Bulk("mode"), resp.Bulk("standalone"), resp.Bulk("role"), resp.Bulk("master"),
		resp.Bulk("modules"), resp.Array(),
	), nil
}

func quit(c *core.Call) (resp.Value, error) {
	c.Client.Close()
	return resp.OK(), nil
}

func reset(c *core.Call) (resp.Value, error) {
	client := c.Client
	client.Reset()
	client.DB, client.Protocol, client.Name, client.Replies = 0, resp.RESP2, "", core.RepliesOn
	client.NoEvict, client.NoTouch, client.Authenticated = false, false, c.Engine.Config.Password == ""
	return resp.Status("RESET"), nil
}
