package attempt

import (
	"errors"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/profile"
)

// parseProfile reads :bigkeys or :memkeys.
func parseProfile(args []string) func(*turn) {
	for pair := range slices.Chunk(args[1:], 2) {
		if len(pair) < 2 || !slices.Contains([]string{"MATCH", "COUNT"}, strings.ToUpper(pair[0])) {
			return nil
		}
	}
	return func(t *turn) { t.profile(args, strings.EqualFold(args[0], ":memkeys")) }
}

// profiler lets a walk send its commands as part of a line.
type profiler struct{ *turn }

func (p profiler) Send(args []string, pipelined bool) (resp.Value, bool) {
	reply, sent := p.send(args, p.sent == 0)
	if sent && pipelined {
		p.piped++
	}
	return reply, sent
}

func (t *turn) profile(args []string, byBytes bool) {
	client, _ := t.Client()
	total, reported := int64(t.engine.DB(client.DB).Len()), int64(0)
	found, err := profile.Walk(profiler{t}, profile.Options{Scan: args[1:], Items: !byBytes, Bytes: byBytes, Page: func(p *profile.Profile) {
		if t.sent-reported >= reportEvery {
			reported = t.sent
			Report(t.ctx, Progress{text.M("profile.walking"), min(p.All.Keys, total), total})
		}
	}})
	if failure, ok := errors.AsType[resp.Error](err); ok {
		t.answer(args, resp.Err(failure))
		return
	}
	t.collect()
	t.entry.Notes = append(t.entry.Notes, text.M("profile.walked", "keys", text.M("unit.keys", "count", text.Number(found.All.Keys))))
	if byBytes {
		t.entry.Notes = append(t.entry.Notes, found.ByBytes()...)
	} else {
		t.entry.Notes = append(t.entry.Notes, found.ByItems()...)
	}
}
