package core

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"kvtutor/engine/ds/glob"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Subscription is a kind of subscription.
type Subscription uint8

// The kinds.
const (
	Channel Subscription = iota
	Pattern
	ShardChannel
	subscriptionKinds
)

// Prefix is what the kind puts before "subscribe" and "message".
func (s Subscription) Prefix() string { return [...]string{"", "p", "s"}[s] }

func runsWhileSubscribed(command *table.Command) bool {
	return strings.HasSuffix(command.Name, "subscribe") || command.Name == "ping" || command.Name == "quit" || command.Name == "reset"
}

// Subscribe adds a subscription, unless the client has it.
func (c *Client) Subscribe(kind Subscription, name string) {
	if _, already := c.subscriptions[kind][name]; already {
		return
	}
	if c.subscriptions[kind] == nil {
		c.subscriptions[kind] = map[string]struct{}{}
	}
	name = strings.Clone(name)
	c.subscriptions[kind][name] = struct{}{}
	c.engine.channels[kind].add(name, c.ID)
	c.engine.Hold(subscriptionSize(name))
}

// Unsubscribe drops a subscription, if the client has it.
func (c *Client) Unsubscribe(kind Subscription, name string) {
	if _, had := c.subscriptions[kind][name]; had {
		delete(c.subscriptions[kind], name)
		c.engine.channels[kind].remove(name, c.ID)
		c.engine.Hold(-subscriptionSize(name))
	}
}

func subscriptionSize(name string) int64 {
	const mapEntries = 96
	return int64(len(name) + mapEntries)
}

// Subscriptions lists the client's subscriptions of one kind, sorted.
func (c *Client) Subscriptions(kind Subscription) []string {
	return slices.Sorted(maps.Keys(c.subscriptions[kind]))
}

// SubscriptionCount is the length of Subscriptions.
func (c *Client) SubscriptionCount(kind Subscription) int { return len(c.subscriptions[kind]) }

// Subscribed reports whether the client has any subscription.
func (c *Client) Subscribed() bool {
	return len(c.subscriptions[Channel])+len(c.subscriptions[Pattern])+len(c.subscriptions[ShardChannel]) > 0
}

// Channels lists what has a subscriber, sorted.
func (e *Engine) Channels(kind Subscription) []string {
	return slices.Sorted(maps.Keys(e.channels[kind]))
}

// EachChannel yields what Channels lists, in no order.
func (e *Engine) EachChannel(kind Subscription) iter.Seq[string] { return maps.Keys(e.channels[kind]) }

// ChannelCount is the length of Channels.
func (e *Engine) ChannelCount(kind Subscription) int { return len(e.channels[kind]) }

// Subscribers lists the IDs of the clients with this subscription. It is shared.
func (e *Engine) Subscribers(kind Subscription, name string) []int64 { return e.channels[kind][name] }

// Publish sends a message to a channel's subscribers and, for a plain channel,
// to those of each matching pattern. It returns how many got it.
func (e *Engine) Publish(kind Subscription, channel, message string) (receivers int) {
	send := func(ids []int64, words ...string) {
		if len(ids) == 0 {
			return
		}
		push := resp.Push(resp.Bulks(Own(words)).Items...)
		// A client that is too far behind is closed, which changes the list.
		for _, id := range slices.Clone(ids) {
			e.counter.Add(meter.Return, 1)
			e.counter.AddBytes(len(message))
			e.clients[id].Push(push)
			receivers++
		}
	}
	e.counter.Add(meter.Bucket, 1)
	send(e.channels[kind][channel], kind.Prefix()+"message", channel, message)
	if kind != Channel {
		return receivers
	}
	var matched []string
	for pattern := range e.channels[Pattern] {
		if fits, _ := Match(e.counter, pattern, channel); fits {
			matched = append(matched, pattern)
		}
	}
	slices.Sort(matched)
	for _, pattern := range matched {
		send(e.channels[Pattern][pattern], "pmessage", pattern, channel, message)
	}
	return receivers
}

// maxMatchWork bounds one match, at about a tenth of a second.
const maxMatchWork = 1 << 25

// Match is a counted glob match. It fails on a pattern that is too much work for this text.
func Match(m *meter.Meter, pattern, s string) (bool, error) {
	fits, work := glob.MatchWithin(pattern, s, maxMatchWork+2*len(s))
	m.Add(meter.Compare, 1)
	m.AddBytes(work)
	if !fits && work > maxMatchWork+2*len(s) {
		return false, resp.Error("ERR this pattern takes too much work to match (a limit of this engine, not of Redis)")
	}
	return fits, nil
}
