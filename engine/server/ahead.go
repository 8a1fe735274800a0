package server

import "kvtutor/engine/keyspace"

// lookahead holds a pipeline's next few commands, so that the keys of all of
// them can be fetched from memory at once.
type lookahead struct {
	words []string
	lines [][]string
	taken int
	err   error // what follows the lines
}

// next returns the next command, or nil if it has not all arrived.
func (c *connection) next() ([]string, error) {
	a := &c.ahead
	if a.taken == len(a.lines) && a.err == nil {
		c.readAhead()
	}
	if a.taken == len(a.lines) {
		return nil, a.err
	}
	a.taken++
	return a.lines[a.taken-1], nil
}

func (c *connection) readAhead() {
	const manyWords = 1024
	a := &c.ahead
	clear(a.words)
	clear(a.lines)
	if a.words, a.lines, a.taken = a.words[:0], a.lines[:0], 0; cap(a.words) > 2*manyWords {
		a.words = nil
	}
	// A guest's limits may end with any command.
	c.in.Guest = c.client.Guest()
	for more := true; more; more = !c.in.Guest && len(a.lines) < keyspace.MaxPrefetch && len(a.words) < manyWords {
		var args []string
		if args, a.err = c.in.Next(); args == nil {
			break
		}
		a.words = append(a.words, args...)
		a.lines = append(a.lines, a.words[len(a.words)-len(args):len(a.words):len(a.words)])
	}
	if len(a.lines) > 1 {
		c.server.engine.DB(c.client.DB).Prefetch(a.lines)
	}
}
