package attempt

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"kvtutor/content/text"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
	"kvtutor/lessons/blank"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
)

// reportEvery is how many commands a loop sends between reports of its progress.
const reportEvery = 2048

func parseFill(args []string) func(*turn) {
	if len(args) < 2 {
		return nil
	}
	n, ok := colon.Count(args[len(args)-1])
	what := strings.ToLower(args[0])
	if ok && what == "keys" && len(args) == 2 {
		return func(t *turn) { t.fill(value.TypeNone, "", n) }
	}
	for _, kind := range []value.Type{value.TypeList, value.TypeHash, value.TypeSet, value.TypeZSet, value.TypeStream} {
		if ok && what == kind.String() && len(args) == 3 {
			return func(t *turn) { t.fill(kind, args[1], n) }
		}
	}
	return nil
}

// fill makes n elements in a key or, for no type, n keys. It is the tutor's doing, so it costs nothing.
func (t *turn) fill(kind value.Type, key string, n int) {
	if Charge(t.ctx, fillCharge*int64(n)); !t.may() {
		return
	}
	client, _ := t.Client()
	progress := func(done int) { Report(t.ctx, Progress{say("filling"), int64(done), int64(n)}) }
	var err error
	if kind == value.TypeNone {
		err = t.engine.FillKeys(client.DB, n, progress)
	} else {
		err = t.engine.Fill(client.DB, kind, key, n, progress)
	}
	if t.record != nil {
		t.record.Sent++
		if t.record.filledKeys = kind == value.TypeNone; !t.record.filledKeys {
			t.record.noteKey(key, true)
		}
	}
	switch {
	case errors.Is(err, core.ErrStopped):
		t.entry.Stopped, t.torn = true, true
	case err != nil:
		t.failures, t.failure = 1, err.Error()
		t.list(Reply{Client: t.current, Args: []string{":fill"}, Value: resp.Err(err), Protocol: client.Protocol})
	case kind == value.TypeNone:
		t.entry.note("filled_keys", "count", text.Number(n))
	default:
		t.entry.Filled = key
		t.entry.note("filled", "count", text.Number(n), "key", resp.Quote(key))
	}
	t.collect()
}

func parseRepeat(l line.Line) func(*turn) {
	if len(l.Args) < 3 || strings.HasPrefix(l.Args[2], ":") {
		return nil
	}
	n, ok := colon.Count(l.Args[1])
	if !ok || n == 0 {
		return nil
	}
	forms := make([]blank.Form, len(l.Args)-2)
	for i, arg := range l.Args[2:] {
		forms[i] = blank.Parse(arg)
	}
	return func(t *turn) { t.repeat(n, forms, xxh3.HashString(l.Text)) }
}

// repeat sends a command n times, and shows its last reply. The same line draws the same numbers.
func (t *turn) repeat(n int, forms []blank.Form, stream uint64) {
	drawn := blank.Drawn(rand.New(rand.NewPCG(t.engine.Options().Seed, stream)))
	i, sent, failed := 0, t.sent, t.failures
	source := func(name string, size int64) (string, bool) {
		if name == "i" && size == 0 {
			return strconv.Itoa(i), true
		}
		return drawn(name, size)
	}
	args := make([]string, len(forms))
	for ; i < n; i++ {
		for at, form := range forms {
			args[at] = form.Fill(source)
		}
		reply, ok := t.send(args, i == n-1)
		if !ok {
			break
		}
		if i == n-1 || t.misspelt && failed == 0 {
			t.answer(args, reply)
			break
		}
		if t.collect(); i%reportEvery == reportEvery-1 {
			Report(t.ctx, Progress{say("repeating"), int64(i), int64(n)})
		}
	}
	if t.sent-sent > 1 && !t.entry.Stopped {
		t.entry.note("repeated", "count", text.Number(t.sent-sent))
		t.noteFailures(failed)
	}
}

func (t *turn) noteFailures(before int64) {
	if t.failures > before {
		t.entry.note("failures", "count", text.Number(t.failures-before), "error", resp.Quote(t.failure))
	}
}
