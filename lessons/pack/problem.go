package pack

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"kvtutor/content/text"
)

// Problem is one mistake in a pack.
type Problem struct {
	File string // within the pack
	Line int    // from 1
	// What names the mistake and its fix.
	What text.Message
}

// Say writes the problem as compilers do, so that an editor can jump to it.
func (p Problem) Say(words *text.Catalog) string {
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, words.Say(p.What))
}

// Problems is every mistake that was found.
type Problems []Problem

// Say writes one problem on each line.
func (ps Problems) Say(words *text.Catalog) string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Say(words)
	}
	return strings.Join(lines, "\n")
}

func (ps Problems) Error() string { return ps.Say(text.New(text.English)) }

// Err returns the problems as an error, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

// ProblemsOf returns the problems that an error holds, if any.
func ProblemsOf(err error) Problems {
	problems, _ := errors.AsType[Problems](err)
	return problems
}

// quoted makes a name from outside safe to print.
func quoted(name string) string { return strconv.Quote(name[:min(len(name), 80)]) }
