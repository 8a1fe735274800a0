package clientcmd

import (
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

func id(c *core.Call) (resp.Value, error) { return resp.Int(c.Client.ID), nil }

func getName(c *core.Call) (resp.Value, error) {
	return resp.BulkOrNull(c.Client.Name, c.Client.Name != ""), nil
}

// setLabel takes only what CLIENT LIST can print as one word.
func setLabel(label *string, what, text string) error {
	if strings.ContainsFunc(text, func(r rune) bool { return r < '!' || r > '~' }) {
		return core.Errorf("ERR %s cannot contain spaces, newlines or special characters.", what)
	}
	*label = strings.Clone(text)
	return nil
}

func setName(c *core.Call) (resp.Value, error) {
	return resp.OK(), setLabel(&c.Client.Name, "Client names", c.Args[2])
}

func setInfo(c *core.Call) (resp.Value, error) {
	attribute := arg.Quoted(c.Args[2])
	switch arg.Keyword(attribute) {
	case "lib-name":
		return resp.OK(), setLabel(&c.Client.Library, attribute, c.Args[3])
	case "lib-ver":
		return resp.OK(), setLabel(&c.Client.LibraryVersion, attribute, c.Args[3])
	}
	return resp.Value{}, core.Errorf("ERR Unrecognized option '%s'", attribute)
}

func noEvict(c *core.Call) (resp.Value, error) { return toggle(&c.Client.NoEvict, c.Args[2]) }
func noTouch(c *core.Call) (resp.Value, error) { return toggle(&c.Client.NoTouch, c.Args[2]) }

func toggle(flag *bool, word string) (resp.Value, error) {
	if !arg.Is(word, "on") && !arg.Is(word, "off") {
		return resp.Value{}, arg.ErrSyntax
	}
	*flag = arg.Is(word, "on")
	return resp.OK(), nil
}

func replyMode(c *core.Call) (resp.Value, error) {
	switch mode := &c.Client.Replies; arg.Keyword(c.Args[2]) {
	case "on":
		*mode = core.RepliesOn
	case "off":
		*mode = core.RepliesOff
	case "skip":
		if *mode != core.RepliesOff {
			*mode = core.SkipNextReply
		}
	default:
		return resp.Value{}, arg.ErrSyntax
	}
	return resp.OK(), nil
}
