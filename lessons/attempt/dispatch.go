package attempt

import (
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
)

// maxHeld bounds the lines of one pipeline.
const maxHeld = 1_000_000

// dispatch runs a line, or changes nothing and says why not.
func (t *turn) dispatch(l line.Line) (refusal text.Message) {
	if refusal = t.rules.refusal(l); !refusal.IsZero() {
		return refusal
	}
	if !l.IsColon() {
		return t.submit(l)
	}
	known, ok := colon.Lookup(l.Args[0])
	switch {
	case !ok:
		return say("unknown_colon", "name", resp.Quote(l.Args[0]))
	case !known.Acts:
		return say("not_here", "name", ":"+known.Name)
	case l.Repeat > 1:
		return say("repeat_colon")
	case t.holding && known.Name != "end" && known.Name != "repeat":
		return say("in_pipeline")
	case known.Name == "db" && t.database == nil:
		return text.M("actor.no_database")
	}
	args := l.Args[1:]
	switch known.Name {
	case "wait":
		ok = t.wait(args)
	case "clock":
		ok = t.clock(args)
	case "client":
		return t.switchClient(args)
	case "lab":
		return t.changeLab(args)
	case "app":
		return t.directApplication(args)
	case "pipeline":
		if ok = len(args) == 0; ok {
			t.holding = true
		}
	case "end":
		if ok = len(args) == 0; ok {
			return t.end()
		}
	default:
		return t.submit(l)
	}
	if !ok {
		return usage(l)
	}
	return text.Message{}
}

func usage(l line.Line) text.Message {
	known, _ := colon.Lookup(l.Args[0])
	return known.Misuse()
}

// partOf reads a line that sends commands, or returns nil if its arguments are wrong.
func partOf(l line.Line) func(*turn) {
	if !l.IsColon() {
		return func(t *turn) { t.command(l) }
	}
	switch strings.ToLower(l.Args[0]) {
	case ":fill":
		return parseFill(l.Args[1:])
	case ":repeat":
		return parseRepeat(l)
	case ":scan":
		return parseScan(l.Args)
	case ":db":
		return parseDatabase(l.Args[1:])
	case ":bigkeys", ":memkeys":
		return parseProfile(l.Args)
	}
	return nil
}

func (t *turn) submit(l line.Line) text.Message {
	part := partOf(l)
	client, _ := t.Client()
	switch {
	case part == nil:
		return usage(l)
	case client.Blocked() != nil:
		return say("still_blocked", "other", 1+t.current%2)
	case client.InMulti() && l.IsColon() && !strings.EqualFold(l.Args[0], ":repeat"):
		return say("in_multi")
	case t.holding && len(t.held) == maxHeld:
		return say("pipeline_full", "limit", text.Number(maxHeld))
	case t.holding:
		t.held = append(t.held, part)
	default:
		t.pace()
		t.perform(work{name: resp.Quote(l.Args[0]), parts: []func(*turn){part}})
		t.provoke()
	}
	return text.Message{}
}

func (t *turn) pace() {
	if t.paced && !t.running {
		t.pass(Pace)
		t.collect()
	}
}

func (t *turn) command(l line.Line) {
	for i := range l.Repeat {
		reply, sent := t.send(l.Args, i == l.Repeat-1)
		if !sent {
			return
		}
		t.answer(l.Args, reply)
		if t.Advise != nil && i == l.Repeat-1 {
			if note := t.Advise(t.entry.Result); !note.IsZero() {
				t.entry.Notes = append(t.entry.Notes, note)
			}
		}
	}
}

func (t *turn) end() text.Message {
	if !t.holding {
		return say("no_pipeline")
	}
	held := t.held
	t.held, t.holding = nil, false
	t.pace()
	t.perform(work{name: ":pipeline", parts: held, pipelined: true})
	t.entry.note("pipelined", "count", text.Number(t.sent))
	t.provoke()
	return text.Message{}
}

func (t *turn) wait(args []string) bool {
	d, ok := colon.Duration(strings.Join(args, ""))
	if ok {
		t.wake()
		t.pass(d)
		t.collect()
		t.entry.note("waited", "time", colon.Span(d))
	}
	return ok
}

func (t *turn) clock(args []string) bool {
	word := strings.ToLower(strings.Join(args, " "))
	if word != "run" && word != "pause" {
		return false
	}
	t.running = word == "run"
	t.entry.note("clock_" + word)
	return true
}

func (t *turn) switchClient(args []string) text.Message {
	number, err := strconv.Atoi(strings.Join(args, " "))
	if err != nil || number < 1 || number > MaxClients {
		return say("client_range", "limit", MaxClients)
	}
	t.sit(number)
	t.entry.note("client", "client", number)
	return text.Message{}
}

// suggestColon helps someone who typed "hint" for ":hint".
func (t *turn) suggestColon(word string) {
	if known, ok := colon.Lookup(":" + word); ok {
		t.entry.note("nearest", "command", ":"+known.Name)
	}
}
