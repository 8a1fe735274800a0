package commandcmd

import (
	"slices"
	"strings"

	"kvtutor/content/help"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

// manual answers COMMAND DOCS in Redis's shape, with the tutor's words.
type manual struct{ book *help.Book }

func (m manual) docs(c *core.Call) (resp.Value, error) {
	commands, err := asked(c)
	if err != nil {
		return resp.Value{}, err
	}
	return m.pages(commands), nil
}

func (m manual) pages(commands []*table.Command) resp.Value {
	var pages fields
	for _, command := range commands {
		if command != nil {
			pages = pages.with(reportedName(command).Str, m.page(command))
		}
	}
	return pages.reply()
}

func (m manual) page(command *table.Command) resp.Value {
	page := fields{}.
		text("summary", m.book.Entry(command.Group, command.Name).Summary).
		text("since", command.Since).
		text("group", command.Group).
		text("complexity", command.Complexity().String())
	if command.Has(table.Module) {
		page = page.text("module", vectorSets)
	}
	var flags []string
	if command.Deprecated != "" {
		flags = append(flags, "deprecated")
	}
	if command.Has(table.Internal) {
		flags = append(flags, "syscmd")
	}
	page = page.flags("doc_flags", flags).text("deprecated_since", command.Deprecated).text("replaced_by", command.ReplacedBy)
	if args := command.Args(); len(args) > 0 {
		page = page.with("arguments", (&grammar{specs: command.Specs}).arguments(args))
	}
	if command.Subs != nil {
		page = page.with("subcommands", m.pages(command.Subs))
	}
	return page.reply()
}

// grammar writes one command's arguments, matching its keys to its key specs in order.
type grammar struct {
	specs []table.KeySpec
	keys  int
}

func (g *grammar) arguments(args []*table.Arg) resp.Value {
	items := make([]resp.Value, len(args))
	for i, a := range args {
		items[i] = g.argument(a)
	}
	return resp.Array(items...)
}

func (g *grammar) argument(a *table.Arg) resp.Value {
	var flags []string
	if a.Optional {
		flags = append(flags, "optional")
	}
	if a.Repeated {
		flags = append(flags, "multiple")
	}
	page := fields{}.text("name", nameOf(a)).text("type", a.Kind.String())
	if a.Args != nil {
		return page.flags("flags", flags).with("arguments", g.arguments(a.Args)).reply()
	}
	page = page.text("display_text", nameOf(a))
	switch a.Kind {
	case table.Token:
		page = page.text("token", a.Name)
	case table.Key:
		page = page.number("key_spec_index", g.nextSpec())
	}
	return page.flags("flags", flags).reply()
}

// nextSpec passes over SORT's spec for the keys that its patterns lead to.
func (g *grammar) nextSpec() int {
	rest := g.specs[min(g.keys, len(g.specs)):]
	g.keys += 1 + max(0, slices.IndexFunc(rest, func(s table.KeySpec) bool { return s.Start > 0 || s.Flags.Writes() }))
	return min(g.keys, len(g.specs)) - 1
}

// nameOf names a block or a choice after its first argument.
func nameOf(a *table.Arg) string {
	if a.Args != nil {
		return nameOf(a.Args[0]) + "-" + a.Kind.String()
	}
	return strings.ToLower(a.Name)
}
