package servercmd

import (
	"slices"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/config"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
)

func configGet(c *core.Call) (resp.Value, error) {
	var items []resp.Value
	settings, seen := c.Engine.Config.Settings(), map[string]bool{"": true}
	for _, word := range c.Args[2:] {
		filter, literal := arg.NewFilter(c, strings.ToLower(word)), !strings.ContainsAny(word, "[*?")
		for _, setting := range settings {
			for _, name := range []string{setting.Name, setting.Alias} {
				if seen[name] || !filter.Match(name) {
					continue
				}
				if seen[name] = true; literal {
					name = word
				}
				items = append(items, resp.Bulk(name), resp.Bulk(setting.Get()))
			}
		}
		if filter.Err != nil {
			return resp.Value{}, filter.Err
		}
	}
	c.Meter.Add(meter.Return, len(items)/2)
	return resp.Map(items...), nil
}

// configSet changes every setting or none.
func configSet(c *core.Call) (resp.Value, error) {
	words := c.Args[2:]
	if len(words)%2 != 0 {
		return resp.Value{}, arg.ErrSyntax
	}
	refuse := func(name string, reason any) (resp.Value, error) {
		return resp.Value{}, core.Errorf("ERR CONFIG SET failed (possibly related to argument '%s') - %v", arg.Quoted(name), reason)
	}
	draft := c.Engine.Config
	settings := draft.Settings()
	var names []string
	var chosen []config.Setting
	for pair := range slices.Chunk(words, 2) {
		name := strings.ToLower(pair[0])
		at := slices.IndexFunc(settings, func(s config.Setting) bool { return name == s.Name || name != "" && name == s.Alias })
		switch {
		case at < 0 && config.Real(name):
			return refuse(pair[0], config.ErrNotModelled)
		case at < 0:
			return resp.Value{}, core.Errorf("ERR Unknown option or number of arguments for CONFIG SET - '%s'", arg.Quoted(pair[0]))
		case slices.Contains(names, name):
			return refuse(pair[0], "duplicate parameter")
		}
		names, chosen = append(names, name), append(chosen, settings[at])
	}
	for i, setting := range chosen {
		c.Meter.Add(meter.Write, 1)
		if err := setting.Set(words[2*i+1]); err != nil {
			return refuse(names[i], err)
		}
	}
	c.Engine.Config = draft
	c.Engine.Reconfigured()
	return resp.OK(), nil
}

func resetStats(c *core.Call) (resp.Value, error) {
	c.Engine.Stats = core.Stats{Changes: c.Engine.Stats.Changes}
	return resp.OK(), nil
}
