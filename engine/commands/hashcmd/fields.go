package hashcmd

import (
	"math"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errFieldsMisplaced = resp.Error("ERR Mandatory argument FIELDS is missing or not at the right position")
	errFieldCount      = resp.Error("ERR Number of fields must be a positive integer")
	errCountMismatch   = resp.Error("ERR The `numfields` parameter must match the number of arguments")
	errFieldsTwice     = resp.Error("ERR FIELDS keyword specified multiple times")
	errNoFields        = resp.Error("ERR missing FIELDS argument")
	errTooFewFields    = resp.Error("ERR wrong number of arguments")
)

func unknownArgument(word string) error {
	return core.Errorf("ERR unknown argument: %s", arg.Quoted(word))
}

// hashAndFields serves the commands that read "key FIELDS n field…" and no more.
func hashAndFields(c *core.Call, open func(*core.Call) (*value.Hash, error)) (*value.Hash, []string, error) {
	hash, err := open(c)
	if err != nil {
		return nil, nil, err
	}
	if !arg.Is(c.Args[2], "fields") {
		return nil, nil, errFieldsMisplaced
	}
	n, err := arg.AtLeast(c.Args[3], 1, errFieldCount)
	if err != nil {
		return nil, nil, err
	}
	if n != int64(len(c.Args[4:])) {
		return nil, nil, errCountMismatch
	}
	return hash, c.Args[4:], nil
}

// cutFields reads what follows FIELDS where options may come after it too: a
// count, then width arguments for each field.
func cutFields(args []string, width int64, badCount resp.Error) (fields, rest []string, err error) {
	n, err := arg.Int(args[0])
	if err != nil || n < 1 || n > math.MaxInt32 {
		return nil, nil, badCount
	}
	if args = args[1:]; n*width > int64(len(args)) {
		return nil, nil, errTooFewFields
	}
	return args[:n*width], args[n*width:], nil
}
