package core

import (
	"slices"

	"kvtutor/engine/table"
)

// Bans are commands that a client may not run, in a transaction or a script
// either. A container, such as CONFIG, stands for all of its subcommands.
type Bans []*table.Command

func (b Bans) refuse(command *table.Command) error {
	if len(b) == 0 || !slices.Contains(b, command) && !slices.Contains(b, command.Parent) {
		return nil
	}
	// The words of a real server whose access list takes the command away.
	return Errorf("NOPERM User default has no permissions to run the '%s' command", command.Name)
}
