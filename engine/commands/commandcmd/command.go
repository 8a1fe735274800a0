// Package commandcmd is COMMAND, which reports the command table. It describes
// all of Redis's commands, embedded or not, so that a client routes and hints
// as it would on a real server.
package commandcmd

import (
	"slices"
	"strings"

	"kvtutor/content/help"
	"kvtutor/content/text"
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// Handlers are COMMAND and its subcommands.
func Handlers() core.Handlers {
	return core.Handlers{
		"command":                 info,
		"command|count":           count,
		"command|docs":            manual{help.New(text.English)}.docs,
		"command|getkeys":         getKeys,
		"command|getkeysandflags": getKeys,
		"command|help":            arg.Help,
		"command|info":            info,
		"command|list":            list,
	}
}

// vectorSets is the module that Redis has built in.
const vectorSets = "vectorset"

// reportedName is in capitals for that module's commands, as it registers them so.
func reportedName(command *table.Command) resp.Value {
	if command.Has(table.Module) {
		return resp.Bulk(command.Title())
	}
	return resp.Bulk(command.Name)
}

func topLevel() (commands []*table.Command) {
	for _, group := range table.Groups() {
		commands = append(commands, group.Commands...)
	}
	return commands
}

// asked is the commands that the line names, with nil for an unknown one, or else all.
func asked(c *core.Call) ([]*table.Command, error) {
	const itemsEach = 64 // about, in the reply
	var commands []*table.Command
	items := 0
	for _, name := range c.Args[c.Command.Words():] {
		words := strings.SplitN(name, "|", 3)
		command := table.Find(words...)
		if command != nil && command.Words() == len(words) {
			items += itemsEach * (1 + len(command.Subs))
		} else {
			command = nil
		}
		commands = append(commands, command)
	}
	if commands == nil {
		commands = topLevel()
	}
	c.Meter.Add(meter.Return, len(commands))
	return commands, c.ReserveReply(int64(items), 0)
}

func count(*core.Call) (resp.Value, error) { return resp.Int(len(topLevel())), nil }

func list(c *core.Call) (resp.Value, error) {
	keep, filter := func(*table.Command) bool { return true }, new(arg.Filter)
	if words := c.Args[2:]; len(words) > 0 {
		if len(words) != 3 || !arg.Is(words[0], "filterby") {
			return resp.Value{}, arg.ErrSyntax
		}
		switch wanted := strings.ToLower(words[2]); arg.Keyword(words[1]) {
		case "module":
			keep = func(command *table.Command) bool { return command.Has(table.Module) && wanted == vectorSets }
		case "aclcat":
			keep = func(command *table.Command) bool { return slices.Contains(command.Categories(), wanted) }
		case "pattern":
			filter = arg.NewFilter(c, wanted)
			keep = func(command *table.Command) bool { return filter.Match(command.Name) }
		default:
			return resp.Value{}, arg.ErrSyntax
		}
	}
	var names []resp.Value
	for _, command := range table.All() {
		if c.Meter.Add(meter.Walk, 1); keep(command) {
			names = append(names, reportedName(command))
		}
	}
	c.Meter.Add(meter.Return, len(names))
	return resp.Array(names...), filter.Err
}

func getKeys(c *core.Call) (resp.Value, error) {
	line := c.Args[2:]
	command := table.Find(line...)
	switch {
	case command == nil || command.Subs != nil && len(line) > 1:
		return resp.Value{}, resp.Error("ERR Invalid command specified")
	case !slices.ContainsFunc(command.Specs, func(s table.KeySpec) bool { return s.Flags&table.NotKey == 0 }):
		return resp.Value{}, resp.Error("ERR The command has no key arguments")
	case !command.Accepts(len(line)):
		return resp.Value{}, resp.Error("ERR Invalid number of arguments specified for command")
	}
	uses := command.KeyUses(line)
	if len(uses) == 0 && !command.Has(table.NoMandatoryKeys) {
		return resp.Value{}, resp.Error("ERR Invalid arguments specified for command")
	}
	c.Meter.Add(meter.Return, len(uses))
	keys := make([]resp.Value, len(uses))
	for i, use := range uses {
		keys[i] = resp.Bulk(strings.Clone(line[use.At]))
		if c.Command.Word() == "getkeysandflags" {
			keys[i] = resp.Array(keys[i], statuses("", use.Flags.Names()))
		}
	}
	return resp.Array(keys...), nil
}

func statuses(prefix string, names []string) resp.Value {
	items := make([]resp.Value, len(names))
	for i, name := range names {
		items[i] = resp.Status(prefix + name)
	}
	return resp.Set(items...)
}

// fields builds a map reply.
type fields []resp.Value

func (f fields) with(name string, v resp.Value) fields { return append(f, resp.Bulk(name), v) }
func (f fields) number(name string, n int) fields      { return f.with(name, resp.Int(n)) }
func (f fields) reply() resp.Value                     { return resp.Map(f...) }

// text leaves out an empty string.
func (f fields) text(name, s string) fields {
	if s == "" {
		return f
	}
	return f.with(name, resp.Bulk(s))
}

// flags leaves out an empty set.
func (f fields) flags(name string, names []string) fields {
	if len(names) == 0 {
		return f
	}
	return f.with(name, statuses("", names))
}
