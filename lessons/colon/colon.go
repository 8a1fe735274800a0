// Package colon is the table of lines that start with a colon: those meant for
// the tutor instead of Redis. Dispatch, help and completion all read it.
package colon

import (
	"slices"
	"strings"

	"kvtutor/content/text"
)

// Takes says what a line's first argument is, for completion.
type Takes uint8

// What a first argument can be.
const (
	TakesWords   Takes = iota // one of Line.Words, if any
	TakesKey                  // a key
	TakesCommand              // a Redis command
	TakesStep                 // LESSON or LESSON/STEP
)

// Line is one kind of colon line.
type Line struct {
	Name  string // without the colon
	Usage string // the arguments, as help shows them
	Takes Takes
	Words []string // its keywords
	// Acts is true for a line that acts on the engine. Such a line is part of
	// the transcript, can be undone, and may stand in a lesson's set-up.
	Acts bool
	// Screen is true for a line that the front end carries out, and Panes for one of those that line mode has no use for.
	Screen, Panes bool
}

// Summary says what the line does.
func (l Line) Summary() text.Message { return text.M("colon." + l.Name) }

// Synopsis is the name with its arguments, as in ":wait DURATION".
func (l Line) Synopsis() string { return strings.TrimSpace(":" + l.Name + " " + l.Usage) }

// Misuse is what to say when the line's arguments are wrong.
func (l Line) Misuse() text.Message {
	return text.M("attempt.colon_usage", "usage", l.Synopsis(), "summary", l.Summary())
}

var lines = []Line{
	{Name: "help", Usage: "[COMMAND]", Takes: TakesCommand},
	{Name: "hint"},
	{Name: "solution"},
	{Name: "next"},
	{Name: "back"},
	{Name: "lessons", Usage: "[LESSON[/STEP]]", Takes: TakesStep},
	{Name: "undo"},
	{Name: "reset"},
	{Name: "lang", Usage: "en|ja", Words: []string{"en", "ja"}},
	{Name: "quit"},
	{Name: "hand"},
	{Name: "whoami"},
	{Name: "data", Usage: "[KEY]", Takes: TakesKey},
	{Name: "xray", Usage: "[KEY]", Takes: TakesKey},
	{Name: "keys", Usage: "[TEXT]"},
	{Name: "replay", Usage: "[next|back|play]", Words: []string{"next", "back", "play"}},
	{Name: "grow", Usage: "[million] [COMMAND...] [vs [COMMAND...]]", Takes: TakesCommand, Words: []string{"million", "vs"}},
	{Name: "wait", Usage: "DURATION", Acts: true},
	{Name: "clock", Usage: "run|pause", Words: []string{"run", "pause"}, Acts: true},
	{Name: "client", Usage: "N", Acts: true},
	{Name: "fill", Usage: "keys N | list|hash|set|zset|stream KEY N", Words: []string{"keys", "list", "hash", "set", "zset", "stream"}, Acts: true},
	{Name: "repeat", Usage: "N COMMAND [ARG...]", Acts: true},
	{Name: "scan", Usage: "[MATCH pattern] [COUNT n] [TYPE type] [EACH COMMAND [ARG...]]", Words: []string{"MATCH", "COUNT", "TYPE", "EACH"}, Acts: true},
	{Name: "bigkeys", Usage: "[MATCH pattern] [COUNT n]", Words: []string{"MATCH", "COUNT"}, Acts: true},
	{Name: "memkeys", Usage: "[MATCH pattern] [COUNT n]", Words: []string{"MATCH", "COUNT"}, Acts: true},
	{Name: "lab", Usage: "[pareto|scan|bigkeys] [SETTING VALUE|next|back]...", Words: []string{"pareto", "scan", "bigkeys", "chart", "next", "back"}, Acts: true},
	{Name: "app", Usage: "[NAME [COMMAND [ARG...]]]", Acts: true},
	{Name: "db", Usage: "select | update ROW VALUE | commit | rollback | read ROW", Words: []string{"select", "update", "commit", "rollback", "read"}, Acts: true},
	{Name: "pipeline", Acts: true},
	{Name: "end", Acts: true},
	{Name: "task", Screen: true},
	{Name: "cost", Screen: true},
	{Name: "sandbox", Screen: true},
	{Name: "zoom", Usage: "[task|data|console|cost]", Words: []string{"task", "data", "console", "cost"}, Screen: true, Panes: true},
	{Name: "focus", Usage: "[task|data|console|cost]", Words: []string{"task", "data", "console", "cost"}, Screen: true, Panes: true},
	{Name: "scroll", Usage: "up|down|top|bottom|ROWS", Words: []string{"up", "down", "top", "bottom"}, Screen: true, Panes: true},
	{Name: "clear", Screen: true, Panes: true},
	{Name: "close", Screen: true, Panes: true},
}

// All lists the lines in the order of the help page. The result is shared.
func All() []Line { return lines }

// Lookup finds a line by its first word, colon included, in any letter case.
func Lookup(word string) (Line, bool) {
	name, ok := strings.CutPrefix(word, ":")
	if !ok {
		return Line{}, false
	}
	at := slices.IndexFunc(lines, func(l Line) bool { return strings.EqualFold(l.Name, name) })
	if at < 0 {
		return Line{}, false
	}
	return lines[at], true
}

// Acting names the lines that act on the engine, each with its colon.
func Acting() []string {
	var names []string
	for _, l := range lines {
		if l.Acts {
			names = append(names, ":"+l.Name)
		}
	}
	return names
}
