package commandcmd

import (
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

func info(c *core.Call) (resp.Value, error) {
	commands, err := asked(c)
	if err != nil {
		return resp.Value{}, err
	}
	return resp.Array(rows(commands)...), nil
}

func rows(commands []*table.Command) []resp.Value {
	items := make([]resp.Value, len(commands))
	for i, command := range commands {
		items[i] = row(command)
	}
	return items
}

func row(command *table.Command) resp.Value {
	if command == nil {
		return resp.Null()
	}
	specs := make([]resp.Value, len(command.Specs))
	for i, s := range command.Specs {
		specs[i] = fields{}.with("flags", statuses("", s.Flags.Names())).with("begin_search", beginSearch(s)).with("find_keys", findKeys(s)).reply()
	}
	subs := resp.Set()
	if command.Subs != nil {
		subs = resp.Array(rows(command.Subs)...)
	}
	first, last, step := keyRange(command.Specs)
	return resp.Array(
		reportedName(command), resp.Int(command.Arity), statuses("", command.Flags.Names()),
		resp.Int(first), resp.Int(last), resp.Int(step),
		statuses("@", command.Categories()), resp.Set(resp.Bulks(command.Tips()).Items...), resp.Set(specs...), subs,
	)
}

// keyRange is the older way to give the keys, as one run: the specs at fixed positions that follow each other.
func keyRange(specs []table.KeySpec) (first, last, step int) {
	for _, s := range specs {
		if s.Start == 0 || s.Keyword != "" || s.Counted || first > 0 && s.Start != last+1 {
			continue
		}
		if first == 0 {
			first, step = s.Start, s.Step
		}
		if last = s.Last; last >= 0 {
			last += s.Start
		}
	}
	return first, last, step
}

func typed(kind string, spec fields) resp.Value {
	return fields{}.text("type", kind).with("spec", spec.reply()).reply()
}

func beginSearch(s table.KeySpec) resp.Value {
	switch {
	case s.Start == 0:
		return typed("unknown", nil)
	case s.Keyword != "":
		return typed("keyword", fields{}.text("keyword", s.Keyword).number("startfrom", s.Start))
	}
	return typed("index", fields{}.number("index", s.Start))
}

func findKeys(s table.KeySpec) resp.Value {
	switch {
	case s.Start == 0:
		return typed("unknown", nil)
	case s.Counted:
		return typed("keynum", fields{}.number("keynumidx", 0).number("firstkey", 1).number("keystep", s.Step))
	}
	return typed("range", fields{}.number("lastkey", s.Last).number("keystep", s.Step).number("limit", s.Limit))
}
