package zsetcmd

import (
	"cmp"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errScoreBound = resp.Error("ERR min or max is not a float")
	errLexBound   = resp.Error("ERR min or max not valid string range item")
)

// axis is what a range's two bounds are.
type axis uint8

const (
	byRank axis = iota
	byScore
	byLex
)

func (by axis) between(low, high string) (value.ZRange, error) {
	switch by {
	case byScore:
		from, fromErr := scoreBound(low)
		to, toErr := scoreBound(high)
		return value.ByScore(from, to), cmp.Or(fromErr, toErr)
	case byLex:
		from, fromErr := lexBound(low)
		to, toErr := lexBound(high)
		return value.ByLex(from, to), cmp.Or(fromErr, toErr)
	default:
		start, stop, err := arg.IntPair(low, high)
		return value.ByRank(start, stop), err
	}
}

// scoreBound is laxer than a score, as in Redis: it ends at a zero byte, may
// start with spaces, may overflow, and is 0 if empty.
func scoreBound(word string) (value.ScoreBound, error) {
	word, _, _ = strings.Cut(word, "\x00")
	word, exclusive := strings.CutPrefix(word, "(")
	score, _, ok := arg.ParseDouble(strings.TrimLeft(word, " \t\n\v\f\r"))
	if !ok && word != "" {
		return value.ScoreBound{}, errScoreBound
	}
	return value.ScoreBound{Score: score, Exclusive: exclusive}, nil
}

func lexBound(word string) (value.LexBound, error) {
	switch {
	case arg.Is(word, "-"):
		return value.LexBound{Infinity: -1}, nil
	case arg.Is(word, "+"):
		return value.LexBound{Infinity: 1}, nil
	case strings.HasPrefix(word, "["), strings.HasPrefix(word, "("):
		return value.LexBound{Member: word[1:], Exclusive: word[0] == '('}, nil
	default:
		return value.LexBound{}, errLexBound
	}
}
