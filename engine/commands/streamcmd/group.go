package streamcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// The subcommands of XGROUP have the key in Args[2] and the group in Args[3].

const errGroupNeedsKey = resp.Error("ERR The XGROUP subcommand requires the key to exist. " +
	"Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.")

// The most words that Redis takes, although an option may be repeated.
const (
	longestCreate = 8
	longestSetID  = 7
)

func parseGroupOptions(c *core.Call, mayMake bool) (entriesRead int64, makes bool, err error) {
	entriesRead = stream.Unknown
	for words := c.Args[5:]; len(words) > 0 && err == nil; words = words[1:] {
		switch {
		case mayMake && arg.Is(words[0], "mkstream"):
			makes = true
		case len(words) > 1 && arg.Is(words[0], "entriesread"):
			words = words[1:]
			if entriesRead, err = arg.Int(words[0]); err == nil && entriesRead < stream.Unknown {
				err = resp.Error("ERR value for ENTRIESREAD must be positive or -1")
			}
		default:
			err = arg.BadSubcommand(c)
		}
	}
	return entriesRead, makes, err
}

func existingStream(c *core.Call) (*value.Stream, error) {
	s, err := core.Write[*value.Stream](c, c.Args[2])
	if s == nil && err == nil {
		err = errGroupNeedsKey
	}
	return s, err
}

func existingGroup(c *core.Call) (*value.Stream, value.Group, error) {
	s, err := existingStream(c)
	g, found := s.Group(c.Args[3])
	if !found && err == nil {
		err = errNoGroupIn(c.Args[2], c.Args[3])
	}
	return s, g, err
}

func createGroup(c *core.Call) (resp.Value, error) {
	entriesRead, makes, err := parseGroupOptions(c, true)
	if err != nil {
		return resp.Value{}, err
	}
	key := c.Args[2]
	s, err := core.Write[*value.Stream](c, key)
	var id stream.ID
	switch {
	case err != nil:
	case s == nil && !makes:
		err = errGroupNeedsKey
	case len(c.Args) > longestCreate:
		err = arg.BadSubcommand(c)
	case !arg.Is(c.Args[4], "$"):
		id, err = parseID(c.Args[4])
	case s != nil:
		id = s.Log().LastID
	}
	if err != nil {
		return resp.Value{}, err
	}
	if s == nil {
		s = value.NewStream(c.Env(key))
		c.Put(key, s)
		c.Modified(key)
	}
	if !s.AddGroup(c.Args[3], id, entriesRead) {
		return resp.Value{}, resp.Error("BUSYGROUP Consumer Group name already exists")
	}
	announce(c, "xgroup-create", key)
	return resp.OK(), nil
}

func moveGroup(c *core.Call) (resp.Value, error) {
	entriesRead, _, err := parseGroupOptions(c, false)
	if err != nil {
		return resp.Value{}, err
	}
	s, g, err := existingGroup(c)
	var id stream.ID
	switch {
	case err != nil:
	case len(c.Args) > longestSetID:
		err = arg.BadSubcommand(c)
	case arg.Is(c.Args[4], "$"):
		id = s.Log().LastID
	default:
		id, err = parsePlace(c.Args[4], 0)
	}
	if err != nil {
		return resp.Value{}, err
	}
	g.MoveTo(id, entriesRead)
	announce(c, "xgroup-setid", c.Args[2])
	return resp.OK(), nil
}

func destroyGroup(c *core.Call) (resp.Value, error) {
	s, err := existingStream(c)
	g, found := s.Group(c.Args[3])
	if found {
		g.Destroy()
		announce(c, "xgroup-destroy", c.Args[2])
		c.Signal(c.Args[2]) // its blocked consumers get an error
	}
	return resp.Flag(found), err
}

func createConsumer(c *core.Call) (resp.Value, error) {
	_, g, err := existingGroup(c)
	if err != nil {
		return resp.Value{}, err
	}
	added := g.AddConsumer(c.Args[4])
	if added {
		announce(c, "xgroup-createconsumer", c.Args[2])
	}
	return resp.Flag(added), nil
}

func deleteConsumer(c *core.Call) (resp.Value, error) {
	_, g, err := existingGroup(c)
	if err != nil {
		return resp.Value{}, err
	}
	pending, found := g.RemoveConsumer(c.Args[4])
	if found {
		announce(c, "xgroup-delconsumer", c.Args[2])
	}
	return resp.Int(pending), nil
}
