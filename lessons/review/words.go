package review

import (
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Shown is as much of a key or a value as suits a message, and is safe to print.
func Shown(s string) string {
	const most = 48
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return resp.Quote(s)
}

// What says what was seen of the sighting's key, in a command.
func (s Sighting) What(command *table.Command) text.Message { return s.what(command, Shown(s.Key)) }

func (s Sighting) what(command *table.Command, keys string) text.Message {
	amount := s.Amount
	if s.Cause == FarDeadline {
		const day = 24 * 3600 * 1000
		amount = (amount + day/2) / day
	}
	return text.M("review."+causes[s.Cause].message, "command", command.Title(), "keys", keys, "amount", text.Number(amount))
}

// Fix says what to do instead of the command.
func (s Sighting) Fix(command *table.Command) text.Message {
	id := strings.ReplaceAll(string(s.Cause.Rule()), "-", "_")
	switch s.Cause {
	case ScanForOneKey, ScanOverAndOver:
		id = causes[s.Cause].message
	case ReadMany, ReadGrown, ReadWhole, ReadWholeHash:
		id = "read_" + collectionLesson(command)
	}
	return text.M("review.fix_" + id)
}

// Lesson is the id of the built-in lesson that teaches about the sighting.
func (s Sighting) Lesson(command *table.Command) string {
	switch s.Cause.Rule() {
	case KeysCommand, ScanLoop:
		return "scan"
	case UnboundedRead:
		return collectionLesson(command)
	case ReadModifyWrite:
		return "atomicity"
	case BigDelete:
		return "keys"
	}
	return "expire"
}

func collectionLesson(command *table.Command) string {
	switch command.Group {
	case "list", "set", "stream":
		return command.Group + "s"
	case "hash":
		return "hashes"
	case "sorted-set":
		return "zsets"
	}
	return "keys"
}
