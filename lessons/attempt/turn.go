package attempt

import (
	"context"
	"slices"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/line"
)

// turn is one line while it runs.
type turn struct {
	*Runner
	ctx    context.Context
	gate   gate
	entry  *Entry
	record *Record // nil unless the runner records

	sent     int64
	piped    int64 // of those, how many shared a round trip with the one before
	dropped  int64 // replies that the entry had no room for
	failures int64
	failure  string // the first error reply
	misspelt bool
	inLab    bool // it was a :lab line
	measured bool
	// torn is true if a command was stopped inside, where no replay could stop it again.
	torn bool
}

// work is what a line, or a pipeline of them, sends. It can be performed on any runner.
type work struct {
	name      string
	parts     []func(*turn)
	pipelined bool
}

func (r *Runner) begin(ctx context.Context, typed string) *turn {
	return &turn{Runner: r, ctx: ctx, entry: &Entry{Line: typed, Client: r.current}}
}

// measuring starts to measure the entry's time and memory, and returns how to
// stop. The first to stop counts, so that a line's commands are not charged for
// the clock's tick before them or a rival's write after.
func (t *turn) measuring() (stop func()) {
	started, memory := time.Now(), t.engine.Memory()
	return func() {
		if !t.measured {
			t.measured, t.entry.Took, t.entry.MemoryDelta = true, time.Since(started), t.engine.Memory()-memory
		}
	}
}

// perform does some work as the current client.
func (t *turn) perform(w work) {
	client := t.sit(t.current).client
	inMulti, watched := client.InMulti(), client.Watched()
	if t.recording {
		t.record = &Record{Client: t.current, At: t.Now(), Group: len(t.records) + 1, work: w}
		t.records = append(t.records, t.record)
	}
	t.engine.SetContext(t.ctx)
	client.Banned = t.rules.bansFor(t.entry.Line)
	measure := t.measuring()
	for _, part := range w.parts {
		part(t)
	}
	measure()
	client.Banned = nil
	t.engine.SetContext(context.Background())
	if t.entry.Cost.RoundTrips = t.sent - t.piped; w.pipelined {
		t.entry.Cost.RoundTrips = min(t.sent, 1)
	}
	s := t.sit(t.current)
	if t.record != nil {
		t.record.Cost, t.record.Sent, t.record.stopped = t.entry.Cost, max(t.record.Sent, t.sent), t.entry.Stopped
		s.join(t.record, inMulti, watched)
	}
	if s.client.Blocked() != nil {
		if s.waiting = t.record; t.record != nil {
			t.record.Waited = true
		}
		t.noteBlocked(s.client)
	}
	if t.dropped > 0 {
		t.entry.note("dropped", "count", text.Number(t.dropped))
	}
	if t.entry.Stopped {
		t.entry.note("stopped", "count", text.Number(t.sent))
	}
}

func (t *turn) noteBlocked(client *engine.Client) {
	other := 1 + t.current%2
	if client.Blocked().Deadline != 0 && !t.running {
		t.entry.note("blocked_paused", "other", other)
	} else {
		t.entry.note("blocked", "other", other)
	}
}

// may reports whether the line may send another command.
func (t *turn) may() bool {
	if t.entry.Stopped || t.Blocked(t.current) {
		return false
	}
	t.entry.Stopped = t.ctx.Err() != nil || t.gate != nil && !t.gate()
	return !t.entry.Stopped
}

// send sends one command. If shown, it becomes the entry's command, with its trace.
func (t *turn) send(args []string, shown bool) (reply resp.Value, sent bool) {
	if !t.may() {
		return reply, false
	}
	client, command := t.sit(t.current).client, table.Find(args...)
	if t.Sending != nil {
		t.Sending(t.current, args)
	}
	nests := command != nil && (command.Name == "exec" || command.Group == "scripting")
	queueing := client.InMulti()
	var result *engine.Result
	if shown || nests && t.record != nil {
		done := client.Do(args...)
		result, reply = &done, done.Reply
	} else {
		reply = client.Run(args)
	}
	if t.ctx.Err() != nil && (nests || reply.IsError()) {
		t.entry.Stopped, t.torn = true, command != nil && !command.Has(table.ReadOnly)
		return reply, false
	}
	t.sent++
	steps := client.Steps()
	Charge(t.ctx, commandCharge+steps.Total())
	if t.application != nil {
		t.application.Stall(steps)
	}
	t.entry.Cost = t.entry.Cost.Plus(Cost{Steps: steps, ReplyBytes: int64(resp.Size(reply, client.Protocol))})
	if queued := queueing && client.InMulti(); t.record != nil && !queued {
		if t.record.noteCommand(command, args, reply); result != nil {
			t.record.noteResult(result)
		}
	}
	if reply.IsError() {
		t.fail(command, args, reply.Str)
	}
	if shown {
		if t.entry.show(result); !t.Unseen {
			t.entry.fillFormula()
		}
	}
	return reply, true
}

// fail counts an error reply, and helps with the line's first.
func (t *turn) fail(command *table.Command, args []string, reply string) {
	if t.failures++; t.failures > 1 {
		return
	}
	t.failure = reply
	if instead := line.SQL(args); !instead.IsZero() {
		t.misspelt, t.entry.Notes = true, append(t.entry.Notes, instead)
		return
	}
	var nearest *table.Command
	switch {
	case len(t.rules.Banned) > 0 && strings.HasPrefix(reply, "NOPERM "):
		t.entry.note("banned")
	case command == nil && moduleOf(args[0]) != "":
		t.misspelt = true
		t.entry.note("module", "module", moduleOf(args[0]))
	case command == nil:
		t.misspelt, nearest = true, table.Nearest(args[0])
	case command.Subs != nil && len(args) > 1:
		t.misspelt, nearest = true, command.NearestSub(args[1])
	case !command.Accepts(len(args)) && command.Subs == nil:
		t.misspelt = true
		t.entry.note("usage", "usage", command.Synopsis())
	case reply == core.WrongArity(command).Error(): // as when a field has no value
		t.entry.note("usage", "usage", command.Synopsis())
	}
	if nearest != nil {
		t.entry.note("nearest", "command", nearest.Title())
	} else if command == nil {
		t.suggestColon(args[0])
	}
}

// moduleOf names the module that a command such as JSON.SET comes from, or gives "".
func moduleOf(name string) string {
	prefix, _, dotted := strings.Cut(strings.ToLower(name), ".")
	switch {
	case !dotted:
		return ""
	case slices.Contains([]string{"bf", "cf", "cms", "topk", "tdigest"}, prefix):
		return "RedisBloom"
	}
	return map[string]string{"json": "RedisJSON", "ft": "RediSearch", "ts": "RedisTimeSeries"}[prefix]
}

func (e *Entry) show(result *engine.Result) {
	e.Command, e.Args, e.Result = result.Command, result.Args, result
	e.Formula, e.Amounts = table.Formula{}, nil
	if result.Command == nil || result.Queued || result.Reply.IsError() {
		return
	}
	encoding := ""
	if at := slices.IndexFunc(result.Touched, func(t engine.Touch) bool { return t.Before.Exists() }); at >= 0 {
		encoding = result.Touched[at].Before.Encoding.String()
	}
	e.Formula = result.Command.Complexity().In(encoding)
}

func (e *Entry) fillFormula() {
	if !e.Formula.IsZero() {
		e.Amounts = e.Formula.Fill(e.Result.Facts())
	}
}

// answer puts a reply to the current client into the entry and the record, and
// then whatever its command caused any client to get.
func (t *turn) answer(args []string, v resp.Value) {
	client, _ := t.Client()
	if v.Kind != resp.KindNone {
		reply := Reply{Client: t.current, Args: args, Value: v, Protocol: client.Protocol}
		t.list(reply)
		command := table.Find(args...)
		saysNothing := v.Kind == resp.KindStatus && (client.InMulti() || command != nil && isTransactional(command))
		if t.record != nil && !saysNothing && len(t.record.Replies) < defaultKeep && t.keeps(v) {
			t.record.Replies = append(t.record.Replies, reply)
		}
	}
	t.collect()
}

func (t *turn) list(reply Reply) {
	if len(t.entry.Replies) == t.KeepReplies || !t.shows(reply.Value) {
		t.dropped++
		return
	}
	t.entry.Replies = append(t.entry.Replies, reply)
}

// collect empties every client's inbox.
func (t *turn) collect() {
	for i := range t.seats {
		s := &t.seats[i]
		if s.client == nil {
			continue
		}
		for _, result := range s.client.Inbox() {
			reply := Reply{Client: i + 1, Args: result.Args, Value: result.Reply, Protocol: result.Protocol, Late: !confirms(result)}
			t.list(reply)
			if !reply.Late || !t.recording {
				continue
			}
			if t.keeps(reply.Value) {
				t.late = append(t.late, reply)
			}
			if t.record != nil {
				t.record.Woke = true
				t.record.noteResult(&result)
			}
			if waited := s.waiting; waited != nil && result.Command != nil {
				waited.Cost = waited.Cost.Plus(Cost{Steps: result.Steps, ReplyBytes: result.ReplyBytes})
				waited.Replies, waited.WokenBy, s.waiting = append(waited.Replies, reply), t.record, nil
				waited.noteResult(&result)
			}
		}
	}
}

// confirms reports whether a push is the answer to SUBSCRIBE or one of its kind.
func confirms(result engine.Result) bool {
	if result.Command != nil || len(result.Reply.Items) == 0 {
		return false
	}
	command := table.Lookup(result.Reply.Items[0].Str)
	return command != nil && command.Group == "pubsub"
}
