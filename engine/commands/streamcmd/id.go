package streamcmd

import (
	"math"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
)

const errInvalidID = resp.Error("ERR Invalid stream ID specified as stream command argument")

const longestID = 127

// parseID reads "ms-seq", or "ms" for the sequence number 0.
func parseID(word string) (stream.ID, error) { return parseIDOr(word, 0) }

func parseIDOr(word string, missingSeq uint64) (id stream.ID, err error) {
	if len(word) > longestID {
		return id, errInvalidID
	}
	// Redis reads each half as laxly as it reads a cursor.
	ms, seq, hasSeq := strings.Cut(arg.Quoted(word), "-")
	id.Seq = missingSeq
	if id.Ms, err = arg.Cursor(ms); err == nil && hasSeq {
		id.Seq, err = arg.Cursor(seq)
	}
	if err != nil {
		return id, errInvalidID
	}
	return id, nil
}

func parseIDs(words []string) ([]stream.ID, error) {
	ids := make([]stream.ID, len(words))
	for i, word := range words {
		var err error
		if ids[i], err = parseID(word); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// parsePlace also takes "-" and "+" for the least and the greatest ID.
func parsePlace(word string, missingSeq uint64) (stream.ID, error) {
	switch {
	case len(word) <= longestID && arg.Is(word, "-"):
		return stream.ID{}, nil
	case len(word) <= longestID && arg.Is(word, "+"):
		return stream.MaxID(), nil
	default:
		return parseIDOr(word, missingSeq)
	}
}

// parseLow reads the start of a range, which "(" makes exclusive.
func parseLow(word string) (stream.ID, error) {
	return parseBound(word, 0, stream.ID.Next, resp.Error("ERR invalid start ID for the interval"))
}

func parseBound(word string, missingSeq uint64, inward func(stream.ID) (stream.ID, bool), errEdge error) (stream.ID, error) {
	rest, exclusive := strings.CutPrefix(word, "(")
	if !exclusive {
		return parsePlace(word, missingSeq)
	}
	id, err := parseIDOr(rest, missingSeq)
	if err != nil {
		return id, err
	}
	id, ok := inward(id)
	if !ok {
		return id, errEdge
	}
	return id, nil
}

// parseRange gives both ends inclusive.
func parseRange(start, end string) (low, high stream.ID, err error) {
	if low, err = parseLow(start); err == nil {
		high, err = parseBound(end, math.MaxUint64, stream.ID.Prev, resp.Error("ERR invalid end ID for the interval"))
	}
	return low, high, err
}
