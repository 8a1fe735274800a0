package line

import (
	"strings"

	"kvtutor/content/text"
)

// SQL answers words that are a statement of SQL with what Redis has in its place.
// For any others the message is zero.
func SQL(words []string) text.Message {
	if len(words) < 2 {
		return text.Message{}
	}
	verb, second := strings.ToLower(words[0]), strings.ToLower(strings.TrimSuffix(words[1], ";"))
	switch {
	case verb == "select" && strings.Trim(second, "-0123456789") != "":
		return text.M("line.sql_read")
	case verb == "insert" || verb == "update":
		return text.M("line.sql_write")
	case verb == "delete" && second == "from", (verb == "drop" || verb == "truncate") && second == "table":
		return text.M("line.sql_delete")
	case verb == "create" && second == "table", verb == "show" && second == "tables":
		return text.M("line.sql_tables")
	}
	return text.Message{}
}
