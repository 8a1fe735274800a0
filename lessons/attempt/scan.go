package attempt

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/blank"
)

// maxListed is how many keys the reply to :scan lists.
const maxListed = 1_000_000

// scanLoop is a whole iteration of SCAN, as an application would write it.
type scanLoop struct {
	line    []string
	options []string
	each    []string
}

func parseScan(args []string) func(*turn) {
	loop := scanLoop{line: args}
	for rest := args[1:]; len(rest) > 0; rest = rest[2:] {
		word := strings.ToUpper(rest[0])
		if len(rest) < 2 || !slices.Contains([]string{"MATCH", "COUNT", "TYPE", "EACH"}, word) {
			return nil
		}
		if word == "EACH" {
			loop.each = rest[1:]
			break
		}
		loop.options = append(loop.options, rest[:2]...)
	}
	return loop.run
}

// commandFor puts a key where {key} stands, or else right after the command's name.
func (s scanLoop) commandFor(key string) []string {
	args := make([]string, len(s.each))
	source := blank.Values(map[string]string{"key": key})
	for i, arg := range s.each {
		args[i] = blank.Parse(arg).Fill(source)
	}
	if !slices.Equal(args, s.each) {
		return args
	}
	words := 1
	if command := table.Find(args...); command != nil {
		words = command.Words()
	}
	return slices.Insert(args, words, key)
}

// run replies with the distinct keys found or, given EACH, with each key beside its reply.
func (s scanLoop) run(t *turn) {
	args := append([]string{"SCAN", "0"}, s.options...)
	var listed []resp.Value
	var calls, empty, found, repeats, reported int64
	seen := map[string]bool{}
	for calls == 0 || args[1] != "0" {
		page, ok := t.send(args, calls == 0)
		if !ok {
			break
		}
		if len(page.Items) != 2 {
			t.answer(args, page)
			return
		}
		if calls, args[1] = calls+1, page.Items[0].Str; len(page.Items[1].Items) == 0 {
			empty++
		}
		for _, item := range page.Items[1].Items {
			key := item.Str
			if seen[key] {
				repeats++
				continue
			}
			if s.each != nil {
				command := s.commandFor(key)
				reply, ok := t.send(command, false)
				if !ok {
					break
				} else if t.misspelt {
					t.answer(command, reply)
					return
				}
				item = resp.Array(item, reply)
			}
			if found++; len(listed) < maxListed {
				seen[key], listed = true, append(listed, item)
			}
		}
		if work := t.sent + found; work-reported >= reportEvery {
			reported = work
			Report(t.ctx, Progress{What: say("scanning"), Done: calls})
		}
	}
	t.answer(s.line, resp.Array(listed...))
	t.entry.note("scanned", "count", text.Number(calls), "empty", text.Number(empty), "keys", text.M("unit.keys", "count", text.Number(found)))
	if repeats > 0 {
		t.entry.note("scan_repeats", "count", text.Number(repeats))
	}
	if found > maxListed {
		t.entry.note("scan_listed", "count", text.Number(maxListed))
	}
	t.noteFailures(0)
}
