package streamcmd

import (
	"math"
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// What XDELEX and XACKDEL reply for each ID.
const (
	codeUnknown     = -1
	codeDeleted     = 1
	codeStillNeeded = 2
)

func xdel(c *core.Call) (resp.Value, error) {
	s, err := core.Write[*value.Stream](c, c.Args[1])
	if s == nil {
		return resp.Int(0), err
	}
	ids, err := parseIDs(c.Args[2:])
	if err != nil {
		return resp.Value{}, err
	}
	before := s.Len()
	for _, id := range ids {
		s.Delete(id, stream.KeepRefs)
	}
	return resp.Int(announceDeleted(c, s, before)), nil
}

func announceDeleted(c *core.Call, s *value.Stream, before int) int {
	if s.Len() < before {
		c.Changed(core.StreamEvent, "xdel", c.Args[1])
	}
	return before - s.Len()
}

// parseDeletion reads a policy and "IDS numids id…", in either order.
func parseDeletion(words []string) (ids []string, _ stream.Policy, err error) {
	var refs policyOption
	for len(words) > 0 {
		switch keyword := arg.Keyword(words[0]); {
		case refs.take(keyword):
			words = words[1:]
		case keyword == "ids" && len(words) > 1:
			ids, words, err = takeCounted(words[1:], math.MaxInt64, resp.Error("ERR Number of IDs must be a positive integer"),
				resp.Error("ERR The `numids` parameter must match the number of arguments"))
			if err != nil {
				return nil, 0, err
			}
		default:
			return nil, 0, arg.ErrSyntax
		}
	}
	if ids == nil {
		return nil, 0, resp.Error("ERR IDS option is required")
	}
	return ids, refs.policy, nil
}

// takeCounted splits off a count and that many words.
func takeCounted(words []string, most int64, errCount, errTooFew error) (taken, rest []string, err error) {
	n, err := arg.IntIn(words[0], 1, most, errCount)
	if err != nil {
		return nil, nil, err
	} else if n >= int64(len(words)) {
		return nil, nil, errTooFew
	}
	return words[1 : 1+n], words[1+n:], nil
}

func xdelex(c *core.Call) (resp.Value, error) {
	s, err := core.Write[*value.Stream](c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	return deleteEach(c, s, c.Args[2:], func(id stream.ID, policy stream.Policy) int {
		return [...]int{value.NoSuchEntry: codeUnknown, value.Deleted: codeDeleted, value.StillNeeded: codeStillNeeded}[s.Delete(id, policy)]
	})
}

func xackdel(c *core.Call) (resp.Value, error) {
	s, err := open(c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	g, found := s.Group(c.Args[2])
	if !found {
		s = nil
	}
	return deleteEach(c, s, c.Args[3:], func(id stream.ID, policy stream.Policy) int {
		if !g.Ack(id) {
			return codeUnknown
		}
		if s.Delete(id, policy) == value.StillNeeded {
			return codeStillNeeded
		}
		return codeDeleted
	})
}

// deleteEach replies with a code for each ID. A nil stream knows none of them.
func deleteEach(c *core.Call, s *value.Stream, options []string, remove func(stream.ID, stream.Policy) int) (resp.Value, error) {
	words, policy, err := parseDeletion(options)
	if err != nil {
		return resp.Value{}, err
	}
	codes := slices.Repeat([]resp.Value{resp.Int(codeUnknown)}, len(words))
	if s == nil {
		return resp.Array(codes...), nil
	}
	ids, err := parseIDs(words)
	if err != nil {
		return resp.Value{}, err
	}
	before, pending := s.Len(), s.Log().Footprint().Pending
	for i, id := range ids {
		codes[i] = resp.Int(remove(id, policy))
	}
	if announceDeleted(c, s, before) == 0 && s.Log().Footprint().Pending < pending {
		c.Wrote(c.Args[1])
	}
	return resp.Array(codes...), nil
}
