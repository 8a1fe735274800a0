// Package txcmd holds the commands of transactions.
package txcmd

import (
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// Handlers lists the commands.
func Handlers() core.Handlers {
	return core.Handlers{"multi": multi, "exec": exec, "discard": discard, "watch": watch, "unwatch": unwatch}
}

func multi(c *core.Call) (resp.Value, error) {
	if c.Client.InMulti() {
		return resp.Value{}, resp.Error("ERR MULTI calls can not be nested")
	}
	c.Client.Multi()
	return resp.OK(), nil
}

func exec(c *core.Call) (resp.Value, error) {
	if !c.Client.InMulti() {
		return resp.Value{}, resp.Error("ERR EXEC without MULTI")
	}
	return c.Exec()
}

func discard(c *core.Call) (resp.Value, error) {
	if !c.Client.InMulti() {
		return resp.Value{}, resp.Error("ERR DISCARD without MULTI")
	}
	c.Client.Discard()
	return resp.OK(), nil
}

func watch(c *core.Call) (resp.Value, error) {
	if c.Client.InMulti() {
		return resp.Value{}, resp.Error("ERR WATCH inside MULTI is not allowed")
	}
	for _, key := range c.Args[1:] {
		c.Watch(key)
	}
	return resp.OK(), nil
}

func unwatch(c *core.Call) (resp.Value, error) {
	c.Client.Unwatch()
	return resp.OK(), nil
}
