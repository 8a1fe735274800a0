package listcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// popFirst takes up to n elements from the first of the keys that exists. If
// none does, there are no elements.
func popFirst(c *core.Call, keys []string, end value.End, n int64) (key string, elements []string, err error) {
	for _, key := range keys {
		list, err := core.Write[*value.List](c, key)
		if err != nil {
			return "", nil, err
		}
		if list != nil {
			if err := c.ReserveElements(list, n); err != nil {
				return "", nil, err
			}
			if elements = list.Pop(end, int(n)); n > 0 {
				shortened(c, popEvent(end), key, list)
			}
			return key, elements, nil
		}
	}
	return "", nil, nil
}

// wait parks the client until one of the keys is a list. Where it can't, the
// reply is the one given.
func wait(c *core.Call, keys []string, deadline int64, otherwise resp.Value) resp.Value {
	if c.Block(keys, value.TypeList, deadline) {
		return resp.Value{}
	}
	return otherwise
}

func pop(end value.End) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		switch len(c.Args) {
		case 2:
			_, elements, err := popFirst(c, c.Args[1:], end, 1)
			if elements == nil {
				return resp.Null(), err
			}
			return resp.Bulk(elements[0]), nil
		case 3:
			n, err := arg.Count(c.Args[2])
			if err != nil {
				return resp.Value{}, err
			}
			_, elements, err := popFirst(c, c.Args[1:2], end, n)
			if elements == nil {
				return resp.NullArray(), err
			}
			return resp.Bulks(elements), nil
		default:
			return resp.Value{}, core.WrongArity(c.Command)
		}
	}
}

func blockingPop(end value.End) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		last := len(c.Args) - 1
		deadline, err := arg.Timeout(c.Args[last], c.Now())
		if err != nil {
			return resp.Value{}, err
		}
		key, elements, err := popFirst(c, c.Args[1:last], end, 1)
		switch {
		case err != nil:
			return resp.Value{}, err
		case elements == nil:
			return wait(c, c.Args[1:last], deadline, resp.NullArray()), nil
		default:
			return resp.Array(resp.Bulk(key), resp.Bulk(elements[0])), nil
		}
	}
}

func popMany(c *core.Call, request arg.MultiPop) (resp.Value, error) {
	key, elements, err := popFirst(c, request.Keys, value.End(request.Second), request.Count)
	if elements == nil {
		return resp.NullArray(), err
	}
	return resp.Array(resp.Bulk(key), resp.Bulks(elements)), nil
}
