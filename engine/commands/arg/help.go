package arg

import (
	"strings"

	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// Help handles any command's HELP subcommand, from the table.
func Help(c *core.Call) (resp.Value, error) {
	parent := c.Command.Parent
	lines := []resp.Value{resp.Status(parent.Title() + " <subcommand> [<arg> [value] [opt] ...]. Subcommands are:")}
	for _, sub := range parent.Subs {
		lines = append(lines, resp.Status(strings.TrimPrefix(sub.Synopsis(), parent.Title()+" ")))
	}
	return resp.Array(lines...), nil
}
