package scene

import (
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// Waiting is the clients that are blocked.
type Waiting struct {
	Clients []Waiter // in the order in which they will be served
	More    int
}

// Waiter is a blocked client.
type Waiter struct {
	Client int
	Line   string // its command, quoted
	// Timeout is unset if it will wait for ever.
	Timeout TTL
}

// Channels is who listens to what.
type Channels struct {
	Topics []Topic
	More   int
	// Channel and Message are what the last command published, if Published.
	Channel, Message string
	Published        bool
}

// Topic is a channel or a pattern, with its subscribers.
type Topic struct {
	Name    string
	Pattern bool
	Clients []int
	More    int
	Reached bool // the last message went to it
}

// Queue is the commands of a MULTI that wait for EXEC.
type Queue struct {
	Row[struct{}] // of quoted lines
	Watched       []string
	// Spoiled is true if a watched key has changed, and Refused if a command was
	// not accepted. Either way EXEC will run nothing.
	Spoiled, Refused bool
}

// mostListed is how many clients, channels or watched keys a picture holds.
const mostListed = 24

// number is what the learner calls a client.
func (b *build) number(id int64) int {
	if n, ok := b.request.Names[id]; ok {
		return n
	}
	return int(id)
}

func (b *build) waiting() (Panel, bool) {
	parked := b.engine.Parked()
	b.waits = map[int64]*core.Wait{}
	if len(parked) == 0 {
		return Panel{}, false
	}
	p := Waiting{More: max(len(parked)-mostListed, 0)}
	for _, id := range parked[:len(parked)-p.More] {
		wait := b.engine.Client(id).Blocked()
		b.waits[id] = wait
		p.Clients = append(p.Clients, Waiter{b.number(id), line(wait.Args), b.timers.ttl("", wait.Deadline)})
	}
	caption := counted("scene.waiting", len(parked))
	if len(parked) == 1 {
		caption = text.M("scene.waiting_one", "client", p.Clients[0].Client, "line", p.Clients[0].Line)
	}
	return Panel{Title: text.M("scene.waiting_title"), Picture: p, Caption: []text.Message{caption}, News: true}, true
}

// wokenClients lists those that waited for a key which the last command wrote, and wait no more.
func (b *build) wokenClients() (woken []int) {
	for id, wait := range b.waits {
		wrote := slices.ContainsFunc(wait.Keys, func(key string) bool { return b.touched[key] != nil && b.touched[key].Wrote })
		if client := b.engine.Client(id); wrote && id != b.last.Client && client != nil && client.Blocked() == nil {
			woken = append(woken, b.number(id))
		}
	}
	slices.Sort(woken)
	return woken
}

func (b *build) channels() (Panel, bool) {
	var p Channels
	sent := core.Channel
	if b.ran("publish", "spublish") {
		p.Channel, p.Message, p.Published = clip(b.last.Args[1]), clip(b.last.Args[2]), true
		if b.ran("spublish") {
			sent = core.ShardChannel
		}
	}
	var others []Topic
	total := 0
	for _, kind := range []core.Subscription{core.Channel, core.ShardChannel, core.Pattern} {
		var reached, rest []string
		for name := range b.engine.EachChannel(kind) {
			total++
			if p.Published && (kind == sent && name == b.last.Args[1] || kind == core.Pattern && sent == core.Channel && matches(name, b.last.Args[1])) {
				reached = keepFirst(reached, name)
			} else {
				rest = keepFirst(rest, name)
			}
		}
		p.Topics, others = append(p.Topics, b.topics(kind, reached, true)...), append(others, b.topics(kind, rest, false)...)
	}
	p.Topics = append(p.Topics, others...)
	panel := Panel{Title: text.M("scene.channels_title"), Caption: []text.Message{counted("scene.channels", total)}}
	switch {
	case p.Published && b.last.Reply.Int == 0:
		panel.Caption[0] = text.M("scene.published_to_nobody")
	case p.Published:
		panel.Caption[0] = counted("scene.published", int(b.last.Reply.Int))
	case p.Topics == nil:
		panel.Caption[0] = text.M("scene.channels_none")
		return panel, b.group() == "pubsub"
	}
	p.More = max(total-mostListed, 0)
	p.Topics = p.Topics[:total-p.More]
	panel.Picture = p
	return panel, true
}

// keepFirst adds a name to a sorted list of those that a picture has room for.
func keepFirst(names []string, name string) []string {
	if len(names) == mostListed && name > names[mostListed-1] {
		return names
	}
	at, _ := slices.BinarySearch(names, name)
	return slices.Insert(names[:min(len(names), mostListed-1)], at, name)
}

func (b *build) topics(kind core.Subscription, names []string, reached bool) (topics []Topic) {
	for _, name := range names {
		ids := b.engine.Subscribers(kind, name)
		t := Topic{Name: clip(name), Pattern: kind == core.Pattern, More: max(len(ids)-mostListed, 0), Reached: reached}
		for _, id := range ids[:len(ids)-t.More] {
			t.Clients = append(t.Clients, b.number(id))
		}
		topics = append(topics, t)
	}
	return topics
}

func (b *build) queue() (Panel, bool) {
	client := b.engine.Client(b.request.Client)
	if client == nil {
		return Panel{}, false
	}
	queued := client.Queue()
	p := Queue{Spoiled: client.Disturbed(), Refused: client.Refused()}
	for _, key := range client.Watched() {
		if len(p.Watched) < mostListed {
			p.Watched = append(p.Watched, clip(key))
		}
	}
	p.Row = gather(len(queued), len(queued)-1, nil, each(func(at int) Cell[struct{}] { return Cell[struct{}]{Text: line(queued[at].Args)} }))
	if b.last.Queued {
		p.touch(p.Focus, p.Focus, Added)
	}
	panel := Panel{Title: text.M("scene.queue_title"), News: true}
	say := func(holds bool, m text.Message) {
		if holds {
			panel.Caption = append(panel.Caption, m)
		}
	}
	say(p.Refused, text.M("scene.queue_refused"))
	say(p.Spoiled, text.M("scene.queue_spoiled"))
	say(client.InMulti() && p.Len == 0, text.M("scene.queue_empty"))
	say(p.Len > 0, counted("scene.queue", p.Len))
	say(p.Watched != nil && !p.Spoiled, text.M("scene.watching", "keys", quotedAll(p.Watched)))
	if client.InMulti() {
		panel.Picture = p
	}
	return panel, panel.Caption != nil
}

// line is a command as it could be typed, cut short.
func line(args []string) string {
	var words []string
	for _, arg := range args[:min(len(args), 12)] {
		words = append(words, arg[:runeStart(arg, min(len(arg), 64))])
	}
	return resp.Quote(words...)
}

func numbers(clients []int) string {
	all := make([]string, len(clients))
	for i, n := range clients {
		all[i] = strconv.Itoa(n)
	}
	return strings.Join(all, ", ")
}

func (p Waiting) describe() []text.Message {
	var said []text.Message
	for _, w := range p.Clients {
		id := "describe.waiter"
		if w.Timeout.IsSet() {
			id = "describe.waiter_until"
		}
		said = append(said, text.M(id, "client", w.Client, "line", w.Line, "ttl", Duration(w.Timeout.Left)))
	}
	return said
}

func (p Channels) describe() []text.Message {
	var said []text.Message
	for _, t := range p.Topics {
		id := "describe.channel"
		if t.Pattern {
			id = "describe.pattern"
		}
		said = append(said, counted(id, len(t.Clients), "name", quoted(t.Name), "clients", numbers(t.Clients)))
	}
	return said
}

func (p Queue) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[struct{}]) text.Message {
		return text.M("describe.queued", "nth", text.Number(c.At+1), "line", c.Text)
	})
}
