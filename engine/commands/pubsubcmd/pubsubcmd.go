// Package pubsubcmd holds the Pub/Sub commands.
package pubsubcmd

import (
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

// Handlers lists the commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"subscribe": subscribe(core.Channel), "psubscribe": subscribe(core.Pattern), "ssubscribe": subscribe(core.ShardChannel),
		"unsubscribe": unsubscribe(core.Channel), "punsubscribe": unsubscribe(core.Pattern), "sunsubscribe": unsubscribe(core.ShardChannel),
		"publish": publish(core.Channel), "spublish": publish(core.ShardChannel),
		"pubsub|channels": channels(core.Channel), "pubsub|shardchannels": channels(core.ShardChannel),
		"pubsub|numsub": subscribers(core.Channel), "pubsub|shardnumsub": subscribers(core.ShardChannel),
		"pubsub|numpat": patterns, "pubsub|help": arg.Help,
	}
}

func confirmation(c *core.Call, kind core.Subscription, verb string, name resp.Value) resp.Value {
	count := c.Client.SubscriptionCount(core.Channel) + c.Client.SubscriptionCount(core.Pattern)
	if kind == core.ShardChannel {
		count = c.Client.SubscriptionCount(kind)
	}
	return resp.Push(resp.Bulk(kind.Prefix()+verb), name, resp.Int(count))
}

// confirmEach changes one subscription after another. Each has a confirmation:
// the first is the reply, and the rest follow as messages.
func confirmEach(c *core.Call, kind core.Subscription, verb string, names []string, change func(core.Subscription, string)) (reply resp.Value) {
	for i, name := range core.Own(names) {
		change(kind, name)
		c.Meter.Add(meter.Write, 1)
		if confirmed := confirmation(c, kind, verb, resp.Bulk(name)); i == 0 {
			reply = confirmed
		} else {
			c.Client.Push(confirmed)
		}
	}
	return reply
}

func subscribe(kind core.Subscription) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		if kind == core.ShardChannel && c.Nested() {
			return resp.Value{}, resp.Error("ERR SSUBSCRIBE isn't allowed for a DENY BLOCKING client")
		}
		return confirmEach(c, kind, "subscribe", c.Args[1:], c.Client.Subscribe), nil
	}
}

func unsubscribe(kind core.Subscription) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		names := c.Args[1:]
		if len(names) == 0 {
			names = c.Client.Subscriptions(kind)
		}
		if len(names) == 0 {
			return confirmation(c, kind, "unsubscribe", resp.Null()), nil
		}
		return confirmEach(c, kind, "unsubscribe", names, c.Client.Unsubscribe), nil
	}
}

func publish(kind core.Subscription) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		return resp.Int(c.Engine.Publish(kind, c.Args[1], c.Args[2])), nil
	}
}

func channels(kind core.Subscription) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		if len(c.Args) > 3 {
			return resp.Value{}, arg.BadSubcommand(c)
		}
		filter := arg.NewFilter(c, "*")
		if len(c.Args) == 3 {
			filter = arg.NewFilter(c, c.Args[2])
		}
		names := c.Engine.Channels(kind)
		c.Meter.Add(meter.Walk, len(names))
		names = slices.DeleteFunc(names, func(name string) bool { return !filter.Match(name) })
		c.Meter.Add(meter.Return, len(names))
		return resp.Bulks(names), filter.Err
	}
}

func subscribers(kind core.Subscription) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		var items []resp.Value
		for _, name := range c.Args[2:] {
			c.Meter.Add(meter.Return, 1)
			items = append(items, resp.Bulk(name), resp.Int(len(c.Engine.Subscribers(kind, name))))
		}
		return resp.Array(items...), nil
	}
}

func patterns(c *core.Call) (resp.Value, error) {
	return resp.Int(c.Engine.ChannelCount(core.Pattern)), nil
}
