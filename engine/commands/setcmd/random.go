package setcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func spop(c *core.Call) (resp.Value, error) {
	switch len(c.Args) {
	case 2:
		members, err := popMembers(c, 1)
		if len(members) == 0 {
			return resp.Null(), err
		}
		return resp.Bulk(members[0]), nil
	case 3:
		n, err := arg.Count(c.Args[2])
		if err != nil {
			return resp.Value{}, err
		}
		members, err := popMembers(c, int(n))
		return resp.Set(resp.Bulks(members).Items...), err
	default:
		return resp.Value{}, arg.ErrSyntax
	}
}

func popMembers(c *core.Call, n int) ([]string, error) {
	key := c.Args[1]
	set, err := core.Write[*value.Set](c, key)
	if set == nil || n == 0 {
		return nil, err
	}
	if err := c.ReserveElements(set, int64(n)); err != nil {
		return nil, err
	}
	members := set.Pop(n)
	shrunk(c, "spop", key, set)
	return members, nil
}

func srandmember(c *core.Call) (resp.Value, error) {
	switch len(c.Args) {
	case 2:
		set, err := core.Read[*value.Set](c, c.Args[1])
		reply := resp.Null()
		if set != nil {
			for member := range set.Draw(1) {
				reply = resp.Bulk(member)
			}
		}
		return reply, err
	case 3:
		return randomMembers(c)
	default:
		return resp.Value{}, arg.ErrSyntax
	}
}

// randomMembers lets members repeat if the count is negative.
func randomMembers(c *core.Call) (resp.Value, error) {
	count, err := arg.Negatable(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	set, err := core.Read[*value.Set](c, c.Args[1])
	switch {
	case set == nil || count == 0:
		return resp.Array(), err
	case count > 0:
		return resp.Bulks(set.Sample(int(count))), nil
	}
	if err := c.ReserveReply(-count, 0); err != nil {
		return resp.Value{}, err
	}
	items, bytes := make([]resp.Value, 0, -count), int64(0)
	for member := range set.Draw(int(-count)) {
		if err := c.Check(); err != nil {
			return resp.Value{}, err
		}
		items, bytes = append(items, resp.Bulk(member)), bytes+int64(len(member))
	}
	// Repeats share their text until the reply is written out.
	return resp.Array(items...), c.ReserveReply(0, bytes)
}
