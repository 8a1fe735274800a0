package review

import (
	"strconv"
	"strings"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// monitored reads the head of a line that MONITOR wrote, and returns its quoted words:
//
//	1799103383.167915 [0 127.0.0.1:39860] "get" "a"
//
// What a logger put before the time is passed over.
func monitored(s string, e *Event) (words string, ok bool) {
	head, _, _ := strings.Cut(s, `"`)
	words = s[len(head):]
	head, closed := strings.CutSuffix(strings.TrimRight(head, " \t"), "]")
	open := strings.LastIndex(head, " [")
	if open > 0 && open+2 < len(head) && strings.Contains(head[open:], "]") { // an IPv6 address
		open = strings.LastIndex(head[:open], " [")
	}
	if !closed || open < 0 {
		return "", false
	}
	database, client, _ := strings.Cut(head[open+len(" ["):], " ")
	stamp := strings.TrimRight(head[:open], " ")
	stamp = stamp[len(strings.TrimRight(stamp, "0123456789.")):]
	seconds, fraction, _ := strings.Cut(stamp, ".")
	db, badDB := strconv.ParseUint(database, 10, 31)
	whole, badTime := strconv.ParseUint(seconds, 10, 40)
	if badDB != nil || badTime != nil {
		return "", false
	}
	e.At, e.DB, e.Client, e.Excerpt = int64(whole)*1000, int(db), client, true
	for i, weight := 0, int64(100); i < len(fraction) && weight > 0; i, weight = i+1, weight/10 {
		e.At += int64(fraction[i]-'0') * weight
	}
	return words, true
}

// unquoted takes off the quotes that redis-cli --csv and --json put around a whole line.
func unquoted(s string) string {
	if len(s) > 1 && s[0] == '"' && s[1] >= '0' && s[1] <= '9' {
		if words, err := resp.Split(s); err == nil && len(words) == 1 {
			return words[0]
		}
	}
	return s
}

// appendWords is resp.Split, without copying the words that hold no escape.
func appendWords(args []string, s string) ([]string, error) {
	for strings.HasPrefix(s, `"`) {
		word, rest, closed := strings.Cut(s[1:], `"`)
		if !closed || strings.IndexByte(word, '\\') >= 0 || rest != "" && rest[0] != ' ' {
			break
		}
		args, s = append(args, word), strings.TrimPrefix(rest, " ")
	}
	if s == "" {
		return args, nil
	}
	rest, err := resp.Split(s)
	return append(args, rest...), err
}

// isReply reports whether a line is what redis-cli prints in answer, as a saved session holds them.
func isReply(s string) bool {
	s = strings.TrimSpace(s)
	if oneOf(s, "OK", "+OK", `"OK"`, "QUEUED", "PONG", "^C") || strings.HasPrefix(s, "(") {
		return true
	}
	if rest := strings.TrimLeft(s, "0123456789"); len(rest) < len(s) && rest != "" && strings.IndexByte(")#~", rest[0]) >= 0 {
		return true
	}
	return strings.HasPrefix(s, `"`) && resp.QuotedLen(s) == len(s) && table.Lookup(s[1:len(s)-1]) == nil
}
