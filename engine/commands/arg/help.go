package arg

import (
	"strings"

	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// BadSubcommand is the error for a subcommand with too many or too few words.
func BadSubcommand(c *core.Call) error {
	return core.Errorf("ERR unknown subcommand or wrong number of arguments for '%.128s'. Try %s HELP.", Quoted(c.Args[1]), strings.ToUpper(c.Args[0]))
}

// Help handles any command's HELP subcommand, from the table.
func Help(c *core.Call) (resp.Value, error) {
	parent := c.Command.Parent
	lines := []resp.Value{resp.Status(parent.Title() + " <subcommand> [<arg> [value] [opt] ...]. Subcommands are:")}
	for _, sub := range parent.Subs {
		lines = append(lines, resp.Status(strings.TrimPrefix(sub.Synopsis(), parent.Title()+" ")))
	}
	return resp.Array(lines...), nil
}
