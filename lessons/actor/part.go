package actor

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/blank"
	"kvtutor/lessons/skew"
)

// part is one Traffic as it runs.
type part struct {
	Traffic
	commands      []form
	needs, leaves form
	popularity    *skew.Table
	random        *rand.Rand
	client        *engine.Client
	banned        core.Bans

	sent    int64
	due     time.Duration
	service Service // in the second that is under way
}

// form is a command with its blanks still open.
type form []blank.Form

func formOf(args []string) (f form) {
	for _, arg := range args {
		f = append(f, blank.Parse(arg))
	}
	return f
}

func (f form) fill(source blank.Source) []string {
	args := make([]string, len(f))
	for i, arg := range f {
		args[i] = arg.Fill(source)
	}
	return args
}

func (p *part) use(commands [][]string) {
	p.Send, p.commands = commands, nil
	for _, args := range commands {
		p.commands = append(p.commands, formOf(args))
	}
}

// schedule puts the next request somewhere in its share of the second.
func (p *part) schedule() {
	p.due = time.Duration((p.sent*1000+p.random.Int64N(1000))/int64(p.PerSecond)) * time.Millisecond
}

// request sends the commands up to the first that fails.
func (p *part) request(e *engine.Engine) (steps int64, failure text.Message) {
	if p.client == nil || p.client.Closed() {
		p.client = e.Connect()
		p.client.Name, p.client.Banned = p.Name, p.banned
	}
	defer p.client.Inbox()
	defer p.client.Reset()
	key, drawn := strconv.Itoa(p.popularity.Draw(p.random)), blank.Drawn(p.random)
	source := func(name string, size int64) (string, bool) {
		switch name {
		case "key":
			return key, size == 0
		case "new":
			return strconv.FormatInt(int64(p.Keys)+p.sent, 10), size == 0
		}
		return drawn(name, size)
	}
	var reply resp.Value
	for _, command := range p.commands {
		reply = p.client.Run(command.fill(source))
		cost := p.client.Steps()
		steps += cost.Total()
		if p.client.Cancel() {
			return steps, say("timed_out")
		}
		if reply.IsError() {
			code, _, _ := strings.Cut(reply.Str, " ")
			return steps, say("error_reply", "code", resp.Quote(code))
		}
	}
	switch {
	case p.needs != nil && !holds(reply, e.Look(0, p.needs.fill(source)...)):
		return steps, say("wrong_reply")
	case p.leaves != nil && isNothing(e.Look(0, p.leaves.fill(source)...)):
		return steps, say("not_stored")
	}
	return steps, text.Message{}
}

// holds reports whether every item of one reply is somewhere in another.
func holds(reply, needed resp.Value) bool {
	if needed.IsError() {
		return false
	}
	missing := map[string]bool{}
	everyItem(needed, func(item string) bool { missing[item] = true; return true })
	everyItem(reply, func(item string) bool { delete(missing, item); return len(missing) > 0 })
	return len(missing) == 0
}

func everyItem(v resp.Value, goOn func(item string) bool) bool {
	switch {
	case v.Kind == resp.KindInt:
		return goOn(strconv.FormatInt(v.Int, 10))
	case v.Str != "":
		return goOn(v.Str)
	}
	return !slices.ContainsFunc(v.Items, func(item resp.Value) bool { return !everyItem(item, goOn) })
}

func isNothing(v resp.Value) bool {
	return v.IsError() || v.Int <= 0 && v.Str == "" && len(v.Items) == 0
}

func (a *Application) names() string {
	names := make([]string, len(a.parts))
	for i, p := range a.parts {
		names[i] = p.Name
	}
	return strings.Join(names, ", ")
}

func (a *Application) index(name string) int {
	return slices.IndexFunc(a.parts, func(p *part) bool { return strings.EqualFold(p.Name, name) })
}

// Direct says what a part of the application sends, after replacing that with a command if one is given.
// The bans bind only a replacement.
func (a *Application) Direct(name string, command []string, banned core.Bans) ([]text.Message, error) {
	at := a.index(name)
	if at < 0 {
		return nil, text.Fail("actor.no_such_part", "name", resp.Quote(name), "names", a.names())
	}
	p := a.parts[at]
	if len(command) > 0 {
		known := table.Find(command...)
		switch {
		case p.needs == nil && p.leaves == nil:
			return nil, text.Fail("actor.fixed", "name", p.Name)
		case known == nil:
			return nil, text.Fail("actor.no_such_command", "command", resp.Quote(command[0]))
		case !known.Accepts(len(command)):
			return nil, text.Fail("attempt.usage", "usage", known.Synopsis())
		}
		// A new connection leaves behind whatever the old command did to its own.
		if p.client != nil {
			p.client.Close()
		}
		p.banned = banned
		p.use([][]string{command})
	}
	var notes []text.Message
	for _, args := range p.Send {
		notes = append(notes, say("sends", "name", p.Name, "count", text.Number(p.PerSecond*p.Burst), "command", resp.Quote(args...)))
	}
	return notes, nil
}
